//! math101, through its public API.

use std::hint::black_box;

use math101_collide::prelude::*;

use crate::movers::Walkers;
use crate::scene::{RAY_LENGTH, Scene, WALKER};
use crate::work::{Distances, Rollback, Work};

pub(crate) fn pairs(frames: &[Vec<Aabb>]) -> Work<'_> {
    let mut finder = PairFinder::new();
    Box::new(move || frames.iter().map(|boxes| black_box(finder.find(boxes)).len()).sum())
}

/// Counts the touches of the shapes that move, in the last frame.
pub(crate) fn frames(scene: &Scene) -> Work<'_> {
    let (mut world, ids) = scene.world();
    Box::new(move || {
        for poses in &scene.frames {
            ids.iter().zip(poses).for_each(|(&id, &pose)| world.set_pose(id, pose).unwrap());
            black_box(world.update());
        }
        let moving = &ids[..scene.frames[0].len()];
        if moving.len() == ids.len() {
            return world.touching().count();
        }
        let touches = moving.iter().flat_map(|&id| world.touches_of(id));
        touches.filter(|touch| touch.a < touch.b).count()
    })
}

/// The rays are built here, where it is timed, since that normalizes them.
fn cast(world: &World<u32>, rays: &[(Vec2, Vec2)]) -> Distances {
    let cast = |&(from, way): &(Vec2, Vec2)| {
        Some(black_box(world.raycast(&Ray::new(from, way, RAY_LENGTH), Filter::ALL))?.distance)
    };
    rays.iter().map(cast).collect()
}

pub(crate) fn rays<'a>(scene: &Scene, rays: &'a [(Vec2, Vec2)]) -> Work<'a, Distances> {
    let world = scene.world().0;
    Box::new(move || cast(&world, rays))
}

/// A world, with a mover and a collider for each walker.
pub(crate) struct Crowd {
    world: World<u32>,
    walkers: Vec<(Mover, ColliderId)>,
}

impl Crowd {
    pub(crate) fn new(scene: &Scene, places: &[(Vec2, Vec2)]) -> Self {
        let mut world = scene.world().0;
        let add = |&(place, _): &(Vec2, Vec2)| {
            (Mover::top_down(), world.insert(Collider::new(WALKER).at(place), 0).unwrap())
        };
        Self { walkers: places.iter().map(add).collect(), world }
    }
}

impl Walkers for Crowd {
    fn slide(&mut self, walker: usize, from: Vec2, motion: Vec2) -> Vec2 {
        let (mover, id) = &mut self.walkers[walker];
        mover.slide(&self.world, &WALKER, from, motion, Filter::SOLID.without(*id)).position
    }

    fn place(&mut self, walker: usize, position: Vec2) {
        self.world.set_pose(self.walkers[walker].1, position).unwrap();
    }

    fn reset(&mut self) {
        self.walkers.iter_mut().for_each(|(mover, _)| mover.reset());
    }
}

/// A world, and its clone.
pub(crate) struct Saved {
    world: World<u32>,
    copy: World<u32>,
}

impl Saved {
    pub(crate) fn new(scene: &Scene) -> Self {
        Self { world: scene.world().0, copy: World::new() }
    }
}

impl Rollback for Saved {
    fn save(&mut self) {
        self.copy.clone_from(&self.world);
        black_box(&self.copy);
    }

    fn cast_at_copy(&self, rays: &[(Vec2, Vec2)]) -> Distances {
        cast(&self.copy, rays)
    }
}
