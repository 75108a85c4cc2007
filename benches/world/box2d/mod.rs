//! Box2D. Pairs, frames and rays use its BVH alone; movers and snapshots need its whole world.

mod mover;
mod tree;
mod world;

use std::ffi::c_void;
use std::hint::black_box;
use std::ptr;

use boxdd_sys::ffi::*;
use math101_collide::prelude::*;

use crate::peers::box2d::{AnyShape, Convert, depth, local_ray, vector};
use crate::scene::{RAY_LENGTH, Scene};
use crate::work::{Distances, Work};
pub(crate) use mover::Crowd;
use tree::Tree;
pub(crate) use world::Saved;

type Body = (AnyShape, Pose);

fn bodies(scene: &Scene) -> Vec<Body> {
    scene.shapes.iter().map(Convert::peer).zip(scene.start.iter().copied()).collect()
}

fn bounds((shape, pose): &Body) -> b2AABB {
    shape.bounds(*pose)
}

fn touch((a, p): &Body, (b, q): &Body) -> bool {
    depth(black_box(&a.collide(*p, b, *q))).is_some()
}

pub(crate) fn pairs<'a>(frames: &[Vec<Aabb>]) -> Work<'a> {
    let aabb =
        |from: &Aabb| b2AABB { lowerBound: vector(from.min()), upperBound: vector(from.max()) };
    let frames: Vec<Vec<b2AABB>> =
        frames.iter().map(|boxes| boxes.iter().map(aabb).collect()).collect();
    let (mut tree, mut pairs) = (Tree::new(frames[0].iter().copied()), Vec::new());
    Box::new(move || {
        let find = |boxes: &Vec<b2AABB>| {
            pairs.clear();
            tree.step(boxes.iter().copied(), |a, b| pairs.push((a as u32, b as u32)));
            black_box(&pairs).len()
        };
        frames.iter().map(find).sum()
    })
}

/// Counts the touches of the last frame. It stores none, so it makes no events.
pub(crate) fn frames(scene: &Scene) -> Work<'_> {
    let mut bodies = bodies(scene);
    let mut tree = Tree::new(bodies.iter().map(bounds));
    Box::new(move || {
        let play = |poses: &Vec<Pose>| {
            bodies.iter_mut().zip(poses).for_each(|(body, &pose)| body.1 = pose);
            let (boxes, mut touches) = (bodies[..poses.len()].iter().map(bounds), 0);
            tree.step(boxes, |a, b| touches += usize::from(touch(&bodies[a], &bodies[b])));
            touches
        };
        scene.frames.iter().map(play).fold(0, |_, last| last)
    })
}

pub(crate) fn rays<'a>(scene: &Scene, rays: &'a [(Vec2, Vec2)]) -> Work<'a, Distances> {
    type Context<'a> = (&'a [Body], Option<b2CastOutput>);

    unsafe extern "C" fn test(
        ray: *const b2RayCastInput,
        _: i32,
        index: u64,
        context: *mut c_void,
    ) -> f32 {
        // SAFETY: the ray is Box2D's own, and the context is the one below.
        unsafe {
            let (ray, (bodies, first)) = (*ray, &mut *context.cast::<Context<'_>>());
            let (body, pose) = &bodies[index as usize];
            let [from, motion] = [ray.origin, ray.translation].map(|v| vec2(v.x, v.y));
            let local = local_ray(from, motion, *pose);
            let found = body.raycast(&b2RayCastInput { maxFraction: ray.maxFraction, ..local });
            if found.hit { first.insert(found).fraction } else { ray.maxFraction }
        }
    }

    let bodies = bodies(scene);
    let tree = Tree::new(bodies.iter().map(bounds));
    Box::new(move || {
        let tree = &tree;
        let cast = |&(from, way): &(Vec2, Vec2)| {
            let ray = b2RayCastInput {
                origin: vector(from),
                translation: vector(way * RAY_LENGTH),
                maxFraction: 1.0,
            };
            let mut context: Context<'_> = (&bodies, None);
            // SAFETY: the context outlives the call.
            unsafe {
                b2DynamicTree_RayCast(
                    &tree.tree,
                    &ray,
                    1,
                    Some(test),
                    ptr::from_mut(&mut context).cast(),
                )
            };
            Some(black_box(context.1)?.fraction * RAY_LENGTH)
        };
        rays.iter().map(cast).collect()
    })
}
