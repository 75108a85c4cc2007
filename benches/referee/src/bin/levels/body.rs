//! The shapes that walk, with their exact geometry.

use std::f32::consts::TAU;

use math101_collide::prelude::*;
use math101_referee::cases::Rng;
use math101_referee::exact::{Solid, wide};

use crate::level::{Family, Site};

/// It holds its own origin.
pub(crate) struct Body {
    pub(crate) shape: Shape,
    exact: Solid,
    pub(crate) size: f32,
}

impl Body {
    pub(crate) fn random(rng: &mut Rng, site: &Site) -> Self {
        let half = Vec2::new(rng.range(0.2, 0.45), rng.range(0.46, 0.8)) * site.unit;
        let (block, spine) = (Aabb::from_corners(-half, half), Vec2::Y * (half.y - half.x));
        let capsule = |end: Vec2| (Capsule::new(-end, end, half.x).into(), vec![-end, end], half.x);
        let polygon = |points: Vec<Vec2>| (Polygon::new(&points).unwrap().into(), points, 0.0);
        // Half of the turned bodies stand square to the level, so that faces meet faces.
        let turn = |rng: &mut Rng| match rng.below(2) {
            0 => site.pose.rotation,
            _ => Rot2::from_angle(rng.range(0.0, TAU)),
        };
        let kinds = if site.family == Family::Upright { 3 } else { 6 };
        let (shape, points, radius): (Shape, _, _) = match rng.below(kinds) {
            0 => (block.into(), block.corners().to_vec(), 0.0),
            1 => (Circle::new(Vec2::ZERO, half.x).into(), vec![Vec2::ZERO], half.x),
            2 => capsule(spine),
            3 => capsule(turn(rng) * spine),
            4 => {
                let turn = turn(rng);
                polygon(block.corners().map(|corner| turn * corner).to_vec())
            }
            _ => {
                let (turn, count) = (turn(rng), rng.whole(3, 6));
                let corner = |index: u8| {
                    let angle = (f32::from(index) + rng.range(0.0, 0.3)) * TAU / count;
                    turn * (Vec2::from_angle(angle) * half)
                };
                polygon((0..count as u8).map(corner).collect())
            }
        };
        let points = points.iter().map(|p| wide(p.to_array())).collect();
        Self { shape, exact: Solid { points, radius: radius.into() }, size: 2.0 * half.x }
    }

    pub(crate) fn at(&self, position: Vec2) -> Solid {
        self.exact.moved(wide(position.to_array()), 1.0)
    }
}
