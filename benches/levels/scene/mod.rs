//! The levels and what is asked of them. The instruction counts use these too.

pub(crate) mod crowd;
pub(crate) mod hills;
pub(crate) mod inputs;
pub(crate) mod replay;
pub(crate) mod tiles;

use math101_collide::prelude::*;

/// The side of a tile.
pub(crate) const TILE: f32 = 16.0;
pub(crate) const BODY_SIZE: Vec2 = vec2(12.0, 24.0);

pub(crate) fn box_body() -> Aabb {
    Aabb::from_center_size(Vec2::ZERO, BODY_SIZE)
}

/// Just fits in the box, so it has room wherever the box has.
pub(crate) fn capsule_body() -> Capsule {
    let end = vec2(0.0, (BODY_SIZE.y - BODY_SIZE.x) / 2.0);
    Capsule::new(-end, end, BODY_SIZE.x / 2.0)
}

pub(crate) fn world_of(colliders: impl IntoIterator<Item = Collider>) -> World<()> {
    let mut world = World::new();
    colliders.into_iter().for_each(|collider| _ = world.insert(collider, ()).unwrap());
    world.update();
    world
}
