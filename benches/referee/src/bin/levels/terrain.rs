//! The exact geometry of a level's solid parts, in world space.

use std::f32::consts::TAU;

use math101_collide::prelude::*;
use math101_referee::exact::{Solid, V, along, cross, dot, length, sub, unit, wide};

/// The least and the greatest corner.
type Bounds = [V; 2];

fn bounds(solid: &Solid) -> Bounds {
    let extreme = |pick: fn(f64, f64) -> f64, pad: f64| {
        [0, 1].map(|axis| solid.points.iter().map(|p| p[axis]).reduce(pick).unwrap() + pad)
    };
    [extreme(f64::min, -solid.radius), extreme(f64::max, solid.radius)]
}

pub(crate) fn edges(ring: &[V]) -> impl Iterator<Item = (V, V)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

fn is_near(a: &Bounds, b: &Bounds, reach: f64) -> bool {
    (0..2).all(|axis| a[0][axis] - b[1][axis] <= reach && b[0][axis] - a[1][axis] <= reach)
}

/// Whether `point` is on the convex `part`, with `normal` that of a face or in a corner's cone.
pub(crate) fn has_normal(part: &Solid, point: V, normal: V, margin: f64) -> bool {
    // The sine of the angle that a normal may be off by.
    const SLACK: f64 = 0.1;
    let mut spokes = part.points.iter().map(|&corner| sub(corner, point));
    spokes.all(|spoke| dot(spoke, normal) <= margin + SLACK * length(spoke))
        && part.gap(&Solid::point(point)) <= margin
}

pub(crate) struct Terrain {
    /// Convex tiles, or the segments of a cave's wall.
    parts: Vec<(Bounds, Solid)>,
    is_cave: bool,
    /// Half a tile.
    max_gap: f64,
}

impl Terrain {
    pub(crate) fn new(parts: impl Iterator<Item = Solid>, is_cave: bool, unit: f32) -> Self {
        let parts = parts.map(|part| (bounds(&part), part)).collect();
        Self { parts, is_cave, max_gap: f64::from(unit / 2.0) }
    }

    /// At least the parts that are within `reach` of `solid`.
    pub(crate) fn near(&self, solid: &Solid, reach: f64) -> impl Iterator<Item = &Solid> + use<'_> {
        let own = bounds(solid);
        self.parts.iter().filter(move |part| is_near(&own, &part.0, reach)).map(|part| &part.1)
    }

    /// The gap between `solid` and the nearest part, up to half a tile.
    pub(crate) fn gap(&self, solid: &Solid) -> f64 {
        self.near(solid, self.max_gap).map(|part| solid.gap(part)).fold(self.max_gap, f64::min)
    }

    pub(crate) fn is_solid(&self, point: V) -> bool {
        let crosses = |a: V, b: V| {
            (a[1] > point[1]) != (b[1] > point[1])
                && (cross(sub(b, a), sub(point, a)) > 0.0) == (b[1] > a[1])
        };
        let crossings = |ring: &[V], edges: usize| {
            (0..edges).filter(|&i| crosses(ring[i], ring[(i + 1) % ring.len()])).count()
        };
        if self.is_cave {
            self.parts.iter().map(|part| crossings(&part.1.points, 1)).sum::<usize>() % 2 == 0
        } else {
            let near = self.parts.iter().filter(|part| is_near(&[point; 2], &part.0, 0.0));
            near.map(|part| &part.1.points).any(|ring| crossings(ring, ring.len()) % 2 == 1)
        }
    }

    /// The surface's normal at `point`, if it is straight for `radius` to both sides.
    pub(crate) fn flat_normal(&self, point: Vec2, radius: f32) -> Option<Vec2> {
        let open: Vec<Vec2> = self.open_directions(point, radius).collect();
        let sum: Vec2 = open.iter().sum();
        // Half a turn of neighbouring samples adds up to SAMPLES / π.
        (open.len().abs_diff(SAMPLES / 2) <= 1 && sum.length() > 20.0).then(|| sum.normalize())
    }

    /// Whether an exposed edge with this normal is within `radius` of `point`, however short it is.
    pub(crate) fn has_facet(&self, point: Vec2, normal: Vec2, radius: f32) -> bool {
        let (at, normal, radius) = (wide(point.to_array()), wide(normal.to_array()), radius.into());
        let mut edges = self.near(&Solid::point(at), radius).flat_map(|part| edges(&part.points));
        edges.any(|(a, b)| {
            let way = unit(sub(b, a));
            let is_exposed = |step: i8| {
                let distance = dot(sub(at, a), way) + radius * f64::from(step) / 16.0;
                let on_edge = along(a, way, distance.clamp(0.0, length(sub(b, a))));
                length(sub(on_edge, at)) <= radius
                    && !self.is_solid(along(on_edge, normal, self.max_gap * 1e-6))
            };
            cross(normal, way) > 0.999 && (-16..=16).any(is_exposed)
        })
    }

    /// Whether `point` is within `radius` of the open, and a part there has this normal.
    pub(crate) fn is_surface(&self, point: Vec2, normal: Vec2, radius: f32) -> bool {
        let (at, normal, margin) = (wide(point.to_array()), wide(normal.to_array()), radius.into());
        self.near(&Solid::point(at), margin).any(|part| has_normal(part, at, normal, margin))
            && self.open_directions(point, radius).next().is_some()
    }

    fn open_directions(&self, point: Vec2, radius: f32) -> impl Iterator<Item = Vec2> {
        let way = |index: usize| Vec2::from_angle((index as f32 + 0.5) * TAU / SAMPLES as f32);
        let [x, y] = wide(point.to_array());
        (0..SAMPLES).map(way).filter(move |way| {
            !self.is_solid([x + f64::from(way.x * radius), y + f64::from(way.y * radius)])
        })
    }
}

/// How many directions round a point are tested.
const SAMPLES: usize = 64;
