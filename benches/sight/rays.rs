//! The usual recipe: three rays at every corner, sorted by angle.

use std::f32::consts::TAU;

use math101_collide::prelude::*;

use crate::scene::Scene;

/// How far the outer two rays are turned, in radians.
const ASIDE: f32 = 1e-4;

/// What does not depend on the eye is made once.
pub(crate) struct Rays<'a> {
    scene: &'a Scene,
    /// The corners, and then the circles.
    tree: BoxTree,
    rim: Vec<Vec2>,
    ways: Vec<(f32, Vec2)>,
}

impl<'a> Rays<'a> {
    pub(crate) fn new(scene: &'a Scene) -> Self {
        let corners = scene.corners.iter().map(|&corner| Aabb::from_corners(corner, corner));
        let boxes: Vec<Aabb> = corners.chain(scene.circles.iter().map(Circle::bounds)).collect();
        let rim = (0..64_u8).map(|step| Rot2::from_angle(f32::from(step) / 64.0 * TAU).direction());
        Self {
            scene,
            tree: BoxTree::from_boxes(&boxes).unwrap(),
            rim: rim.collect(),
            ways: Vec::new(),
        }
    }

    pub(crate) fn visible_area(&mut self, eye: Vec2, reach: f32) -> Vec<Vec2> {
        let Self { scene, tree, rim, ways } = self;
        ways.clear();
        let mut aim = |way: Vec2| ways.push((pseudo_angle(way), way));
        let three = |way: Vec2| [way - way.perp() * ASIDE, way, way + way.perp() * ASIDE];
        rim.iter().copied().for_each(&mut aim);
        for index in tree.overlapping(&Aabb::from_center_size(eye, Vec2::splat(2.0 * reach))) {
            if let Some(corner) = scene.corners.get(index as usize) {
                if corner.distance_squared(eye) <= reach * reach {
                    three(corner - eye).into_iter().for_each(&mut aim);
                }
                continue;
            }
            // A circle's corners are its two tangent points. One more ray stands in for its arc.
            let Circle { center, radius } = scene.circles[index as usize - scene.corners.len()];
            let (way, distance) = (center - eye, center.distance(eye));
            if distance - radius <= reach {
                let aside = way.perp() * (radius / (distance * distance - radius * radius).sqrt());
                [three(way - aside), three(way + aside)].into_iter().flatten().for_each(&mut aim);
                aim(way);
            }
        }
        ways.sort_unstable_by_key(|(angle, _)| angle.to_bits());
        let end = |&(_, way): &(f32, Vec2)| {
            let ray = Ray::new(eye, way, reach);
            scene.world.raycast(&ray, Filter::SOLID).map_or(ray.at(reach), |hit| hit.point)
        };
        ways.iter().map(end).collect()
    }
}

/// From 0 to 4. It sorts as the angle does, and is quicker than `atan2`.
fn pseudo_angle(way: Vec2) -> f32 {
    let share = way.x / way.abs().element_sum();
    if way.y < 0.0 { 3.0 + share } else { 1.0 - share }
}
