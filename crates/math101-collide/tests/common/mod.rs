//! Seeded random shapes, for tests that run too many cases for proptest.

#![allow(dead_code, reason = "each test binary uses only some of these")]

pub(crate) mod exact;

use std::f32::consts::TAU;

use math101_collide::prelude::*;

/// A test's own `seed`, mixed with `MATH101_SEED`. Set that to a number, to try other cases.
pub(crate) fn mixed_seed(seed: u64) -> u64 {
    let parse = |text: String| text.parse().expect("MATH101_SEED is an integer");
    let other: u64 = std::env::var("MATH101_SEED").map_or(0, parse);
    seed + (other << 16)
}

pub(crate) struct Rng(pub(crate) fastrand::Rng);

impl Rng {
    pub(crate) fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(mixed_seed(seed)))
    }

    pub(crate) fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.f32()
    }

    pub(crate) fn point(&mut self, extent: f32) -> Vec2 {
        vec2(self.between(-extent, extent), self.between(-extent, extent))
    }

    pub(crate) fn rotation(&mut self) -> Rot2 {
        Rot2::from_angle(self.between(0.0, TAU))
    }

    pub(crate) fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.0.usize(..options.len())].clone()
    }

    pub(crate) fn polygon(&mut self, points: usize, extent: f32) -> Polygon {
        let mut attempts = std::iter::repeat_with(|| {
            convex_hull(&(0..points).map(|_| self.point(extent)).collect::<Vec<_>>())
        });
        attempts.find_map(Result::ok).unwrap()
    }

    /// Any kind of shape, around the origin.
    pub(crate) fn shape(&mut self, extent: f32) -> Shape {
        let (a, b, radius) =
            (self.point(extent), self.point(extent), self.between(0.1, 0.6) * extent);
        match self.0.u8(..6) {
            0 => Circle::new(a / 4.0, radius).into(),
            1 => Aabb::from_corners(a, b).into(),
            2 => Segment::new(a, b).into(),
            3 => Capsule::new(a / 2.0, b / 2.0, radius).into(),
            4 => self.polygon(5, extent / 2.0).rounded(radius).into(),
            _ => self.polygon(7, extent).into(),
        }
    }

    /// A star-shaped outline: concave, but every ray from the origin crosses it once.
    pub(crate) fn star(&mut self, points: usize, inner: f32, outer: f32) -> Vec<Vec2> {
        let corner = |index: usize| {
            let angle = (index as f32 + self.between(0.0, 0.4)) / points as f32 * TAU;
            Rot2::from_angle(angle).direction() * self.between(inner, outer)
        };
        (0..points).map(corner).collect()
    }

    /// A solid or a sloped tile, randomly flipped.
    pub(crate) fn tile(&mut self) -> Tile {
        let slopes =
            [(1.0, 1.0), (1.0, 1.0), (1.0, 1.0), (0.0, 1.0), (0.0, 0.5), (0.5, 1.0), (0.5, 0.5)];
        let (left, right) = self.pick(&slopes);
        let tile = Tile::slope(left, right);
        self.pick(&[tile, tile.flip_x(), tile.flip_y(), tile.flip_x().flip_y()])
    }
}

pub(crate) fn points<const N: usize>(integers: [(i16, i16); N]) -> Vec<Vec2> {
    integers.map(|(x, y)| vec2(x.into(), y.into())).to_vec()
}

pub(crate) fn block(min: (f32, f32), max: (f32, f32)) -> Aabb {
    Aabb::from_corners(min.into(), max.into())
}

/// A box, a circle and a capsule around the origin, all `height` tall.
pub(crate) fn bodies(height: f32) -> [Shape; 3] {
    let quarter = vec2(0.0, height / 4.0);
    [
        Aabb::from_center_size(Vec2::ZERO, vec2(0.75, 1.0) * height).into(),
        Circle::new(Vec2::ZERO, height / 2.0).into(),
        Capsule::new(-quarter, quarter, height / 4.0).into(),
    ]
}

pub(crate) fn corners(shape: &Shape) -> Vec<Vec2> {
    match shape {
        Shape::Polygon(polygon) => polygon.vertices().collect(),
        Shape::Aabb(aabb) => aabb.corners().to_vec(),
        _ => panic!("{shape:?} has no corners"),
    }
}
