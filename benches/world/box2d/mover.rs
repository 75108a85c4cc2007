//! Box2D's character mover.

use std::ffi::c_void;
use std::ptr;

use boxdd_sys::ffi::*;
use math101_collide::prelude::*;

use super::world::Bodies;
use crate::movers::Walkers;
use crate::peers::box2d::{Convert, SLOP, vector};
use crate::scene::{Scene, WALKER};

/// A world, with a kinematic body for each walker.
pub(crate) struct Crowd {
    world: Bodies,
    bodies: Vec<b2BodyId>,
}

/// Two category bits that no other walker has both of. A query that masks them out skips this
/// walker alone, and does so in the BVH, before any narrow phase.
fn category(walker: usize) -> u64 {
    (1 << (walker % 32)) | (1 << (32 + walker / 32))
}

impl Crowd {
    pub(crate) fn new(scene: &Scene, places: &[(Vec2, Vec2)]) -> Self {
        assert!(places.len() <= 32 * 32, "there are too few categories for so many walkers");
        let world = Bodies::new(scene);
        let add = |(walker, &(place, _)): (usize, &(Vec2, Vec2))| {
            let body = world.add(place.into(), b2BodyType_b2_kinematicBody);
            // SAFETY: the body is alive.
            unsafe {
                let mut definition = b2DefaultShapeDef();
                definition.filter.categoryBits = category(walker);
                b2CreateCapsuleShape(body, &definition, &WALKER.peer());
            }
            body
        };
        Self { bodies: places.iter().enumerate().map(add).collect(), world }
    }
}

type Planes = ([b2CollisionPlane; 8], usize);

unsafe extern "C" fn keep(_: b2ShapeId, found: *const b2PlaneResult, context: *mut c_void) -> bool {
    // SAFETY: the result is Box2D's own, and the context is the one in `slide`.
    let (plane, (planes, count)) = unsafe { ((*found).plane, &mut *context.cast::<Planes>()) };
    if let Some(slot) = planes.get_mut(*count) {
        *slot = b2CollisionPlane { plane, pushLimit: f32::MAX, push: 0.0, clipVelocity: true };
        *count += 1;
    }
    true
}

impl Walkers for Crowd {
    /// The loop that Box2D's manual gives: collide, solve the planes, cast. It also stops on
    /// reaching the target, which saves a second round where nothing is in the way.
    fn slide(&mut self, walker: usize, mut position: Vec2, motion: Vec2) -> Vec2 {
        let (world, target, capsule) = (self.world.0, position + motion, WALKER.peer());
        let filter = b2QueryFilter { categoryBits: 1, maskBits: !category(walker) };
        // SAFETY: all zeros are valid planes.
        let mut planes: Planes = unsafe { std::mem::zeroed() };
        for _ in 0..5 {
            planes.1 = 0;
            let (from, context) = (vector(position), ptr::from_mut(&mut planes).cast());
            // SAFETY: the world is alive, and the planes outlive the calls.
            let moved = unsafe {
                b2World_CollideMover(world, from, &capsule, filter, Some(keep), context);
                let wanted = vector(target - position);
                let way = b2SolvePlanes(wanted, planes.0.as_mut_ptr(), planes.1 as i32).translation;
                vec2(way.x, way.y) * b2World_CastMover(world, from, &capsule, way, filter)
            };
            position += moved;
            if moved.length() < 2.0 * SLOP || position.distance(target) < SLOP {
                break;
            }
        }
        position
    }

    fn place(&mut self, walker: usize, position: Vec2) {
        let upright = b2Rot { c: 1.0, s: 0.0 };
        // SAFETY: the body is alive.
        unsafe { b2Body_SetTransform(self.bodies[walker], vector(position), upright) };
    }
}
