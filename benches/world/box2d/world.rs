//! Box2D's world, and snapshots of it.

use std::ptr;

use boxdd_sys::ffi::*;
use math101_collide::prelude::*;

use super::bodies;
use crate::peers::box2d::{AnyShape, transform, vector};
use crate::scene::{RAY_LENGTH, Scene};
use crate::work::{Distances, Rollback};

/// A world of static bodies, which is the least that it can hold.
pub(super) struct Bodies(pub(super) b2WorldId);

impl Bodies {
    pub(super) fn new(scene: &Scene) -> Self {
        // SAFETY: the definitions are Box2D's defaults, and the ids are fresh.
        unsafe {
            let world = Self(b2CreateWorld(&b2DefaultWorldDef()));
            // In every category, so that no walker's filter leaves these out.
            let mut definition = b2DefaultShapeDef();
            definition.filter.categoryBits = u64::MAX;
            for (body, pose) in bodies(scene) {
                let id = world.add(pose, b2BodyType_b2_staticBody);
                match body {
                    AnyShape::Circle(circle) => b2CreateCircleShape(id, &definition, &circle),
                    AnyShape::Capsule(capsule) => b2CreateCapsuleShape(id, &definition, &capsule),
                    AnyShape::Polygon(polygon) => b2CreatePolygonShape(id, &definition, &polygon),
                };
            }
            b2World_RebuildStaticTree(world.0);
            b2World_Step(world.0, 1.0 / 60.0, 1);
            world
        }
    }

    pub(super) fn add(&self, pose: Pose, kind: b2BodyType) -> b2BodyId {
        let b2Transform { p: position, q: rotation } = transform(pose);
        // SAFETY: the world is alive.
        unsafe {
            b2CreateBody(
                self.0,
                &b2BodyDef { position, rotation, type_: kind, ..b2DefaultBodyDef() },
            )
        }
    }
}

impl Drop for Bodies {
    fn drop(&mut self) {
        // SAFETY: it is not used again.
        unsafe { b2DestroyWorld(self.0) }
    }
}

/// A world, and a buffer for its snapshot.
pub(crate) struct Saved {
    world: Bodies,
    image: Vec<u8>,
}

impl Saved {
    pub(crate) fn new(scene: &Scene) -> Self {
        let world = Bodies::new(scene);
        // SAFETY: with no buffer, it only measures.
        let size = unsafe { b2World_Snapshot(world.0, ptr::null_mut(), 0) };
        Self { world, image: vec![0; size as usize] }
    }
}

impl Rollback for Saved {
    fn save(&mut self) {
        // SAFETY: it writes no more than the buffer's length.
        unsafe { b2World_Snapshot(self.world.0, self.image.as_mut_ptr(), self.image.len() as i32) };
    }

    fn cast_at_copy(&self, rays: &[(Vec2, Vec2)]) -> Distances {
        // SAFETY: it validates the image, and the new world is used only if it is valid.
        unsafe {
            let id = b2CreateWorldFromSnapshot(self.image.as_ptr(), self.image.len() as i32, 0);
            assert!(b2World_IsValid(id), "Box2D cannot load its snapshot");
            let (copy, filter) = (Bodies(id), b2DefaultQueryFilter());
            let cast = |&(from, way): &(Vec2, Vec2)| {
                let motion = vector(way * RAY_LENGTH);
                let found = b2World_CastRayClosest(copy.0, vector(from), motion, filter);
                found.hit.then_some(found.fraction * RAY_LENGTH)
            };
            rays.iter().map(cast).collect()
        }
    }
}
