//! math101, through its public API.

use std::hint::black_box;

use math101_collide::prelude::*;

use crate::scene::{FRAMES, RAY_LENGTH, Scene, WALKER, Work, stride};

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
        let touches = ids[..scene.frames[0].len()].iter().flat_map(|&id| world.touches_of(id));
        touches.filter(|touch| touch.a < touch.b).count()
    })
}

pub(crate) fn rays<'a>(scene: &Scene, rays: &[(Vec2, Vec2)]) -> Work<'a> {
    let world = scene.world().0;
    let rays: Vec<Ray> = rays.iter().map(|&(from, way)| Ray::new(from, way, RAY_LENGTH)).collect();
    Box::new(move || {
        rays.iter().filter_map(|ray| black_box(world.raycast(ray, Filter::ALL))).count()
    })
}

pub(crate) fn movers<'a>(scene: &Scene, places: &'a [(Vec2, Vec2)]) -> Work<'a> {
    let mut world = scene.world().0;
    let walker = |&(place, _): &(Vec2, Vec2)| {
        (Mover::top_down(), place, world.insert(Collider::new(WALKER).at(place), 0).unwrap())
    };
    let mut walkers: Vec<_> = places.iter().map(walker).collect();
    Box::new(move || {
        for frame in 0..FRAMES {
            for ((mover, position, id), &(_, way)) in walkers.iter_mut().zip(places) {
                let others = Filter::SOLID.without(*id);
                *position =
                    mover.slide(&world, &WALKER, *position, stride(way, frame), others).position;
                world.set_pose(*id, *position).unwrap();
            }
        }
        walkers.len()
    })
}

pub(crate) fn snapshot<'a>(scene: &Scene) -> Work<'a> {
    let (world, mut saved) = (scene.world().0, World::new());
    Box::new(move || {
        saved.clone_from(&world);
        black_box(&saved).len()
    })
}
