//! `visible_area`, `visible_cone` and `triangle_fan`.

mod cases;
mod judge;
mod properties;

use math101_collide::prelude::*;

fn world_of(colliders: impl IntoIterator<Item = Collider>) -> World<()> {
    let mut world = World::new();
    colliders.into_iter().for_each(|collider| _ = world.insert(collider, ()).unwrap());
    world
}

fn edges(ring: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

/// Positive where `ring` runs counter-clockwise.
fn area(ring: &[Vec2]) -> f64 {
    let offset = |point: Vec2| point.as_dvec2() - ring[0].as_dvec2();
    edges(ring).map(|(a, b)| offset(a).perp_dot(offset(b))).sum::<f64>() / 2.0
}
