//! Seeded scenes of many colliders.

use std::f32::consts::TAU;

use fastrand::Rng;
use math101_collide::prelude::*;

/// A pass plays this many frames, out and back, so that the cost of updating a BVH is included.
pub(crate) const FRAMES: usize = 16;

pub(crate) const RAY_LENGTH: f32 = 50.0;

/// What a scene's shapes are.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Circles,
    UprightBoxes,
    /// Circles and turned polygons, half of each.
    Mixed,
}

/// Shapes of about unit size, whose bounding boxes each overlap about one other.
pub(crate) struct Scene {
    pub(crate) kind: Kind,
    pub(crate) shapes: Vec<Shape>,
    /// For each frame, the poses of the shapes that move, which come first.
    pub(crate) frames: Vec<Vec<Pose>>,
    pub(crate) start: Vec<Pose>,
    pub(crate) side: f32,
}

fn towards(turns: f32) -> Vec2 {
    Rot2::from_angle(turns * TAU).direction()
}

impl Scene {
    /// Mixed shapes, of which the first `moving` cover up to a tenth of their size in a frame.
    pub(crate) fn new(count: usize, moving: usize) -> Self {
        Self::of(Kind::Mixed, count, moving)
    }

    pub(crate) fn of(kind: Kind, count: usize, moving: usize) -> Self {
        Self::with(kind, count, moving, 0.1, FRAMES)
    }

    /// Circles that leave their neighbours behind, so that a BVH needs more than a refit.
    pub(crate) fn travelling(count: usize) -> Self {
        Self::with(Kind::Circles, count, count, 0.3, 4 * FRAMES)
    }

    fn with(kind: Kind, count: usize, moving: usize, top_speed: f32, frames: usize) -> Self {
        let (mut rng, side) = (Rng::with_seed(5), 2.0 * (count as f32).sqrt());
        let mut shape = |index: usize| -> Shape {
            let (radius, corners) = (0.3 + 0.4 * rng.f32(), rng.u8(3..=8));
            let corner =
                |i: u8| towards((f32::from(i) + 0.5 * rng.f32()) / f32::from(corners)) * radius;
            let polygon = Polygon::new(&(0..corners).map(corner).collect::<Vec<_>>()).unwrap();
            match kind {
                Kind::UprightBoxes => {
                    let half = vec2(radius, 0.3 + 0.4 * rng.f32());
                    Aabb::from_corners(-half, half).into()
                }
                Kind::Mixed if index % 2 == 1 => polygon.into(),
                _ => Circle::new(Vec2::ZERO, radius).into(),
            }
        };
        let shapes = (0..count).map(&mut shape).collect();
        let place = |_| {
            let (position, turns) = (vec2(rng.f32(), rng.f32()) * side, rng.f32());
            match kind {
                Kind::UprightBoxes => position.into(),
                _ => Pose::new(position, Rot2::from_direction(towards(turns))),
            }
        };
        let start: Vec<Pose> = (0..count).map(place).collect();
        let velocities: Vec<Vec2> =
            (0..moving).map(|_| towards(rng.f32()) * top_speed * rng.f32()).collect();
        let frame = |frame: usize| {
            let time = frame.min(frames - frame) as f32;
            let moved = |(pose, &velocity): (&Pose, &Vec2)| Pose::from(velocity * time) * *pose;
            start.iter().zip(&velocities).map(moved).collect()
        };
        Self { kind, shapes, frames: (1..=frames).map(frame).collect(), start, side }
    }

    pub(crate) fn boxes(&self, poses: &[Pose]) -> Vec<Aabb> {
        self.shapes.iter().zip(poses).map(|(shape, pose)| shape.at(*pose).bounds()).collect()
    }

    pub(crate) fn world(&self) -> (World<u32>, Vec<ColliderId>) {
        let mut world = World::new();
        let colliders =
            self.shapes.iter().zip(&self.start).map(|(s, p)| Collider::new(s.clone()).at(*p));
        let ids = colliders
            .zip(0..)
            .map(|(collider, index)| world.insert(collider, index).unwrap())
            .collect();
        world.update();
        (world, ids)
    }

    /// Places that are `clearance` from all shapes, each with a direction. Where the clearance
    /// is large enough for a walker, they are also that far from each other.
    pub(crate) fn free_places(&self, count: usize, clearance: f32) -> Vec<(Vec2, Vec2)> {
        let (mut rng, mut world) = (Rng::with_seed(6), self.world().0);
        let probe = Circle::new(Vec2::ZERO, clearance);
        let mut places = Vec::new();
        while places.len() < count {
            let place = vec2(rng.f32(), rng.f32()) * self.side;
            if world.overlapping(&probe.at(place), Filter::ALL).next().is_none() {
                places.push((place, towards(rng.f32())));
                if clearance > 0.1 {
                    world.insert(Collider::new(probe).at(place), 0).unwrap();
                }
            }
        }
        places
    }
}

pub(crate) const WALKER: Capsule = Capsule::new(vec2(0.0, -0.1), vec2(0.0, 0.1), 0.15);
