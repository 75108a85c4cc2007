//! Actors that push, stack and are crushed, with grenades among them, and a horde.

use math101_collide::Projectile;
use math101_collide::prelude::*;

use crate::Script;
use crate::collision::shape;

pub(crate) fn actors(script: &mut Script) {
    let mut world = World::new();
    let mut insert = |collider: Collider| world.insert(collider, ()).expect("it is finite");
    let block = |x: f32, y: f32, size: Vec2| Collider::new(Aabb::from_min_size(vec2(x, y), size));
    let belt = insert(block(-9.0, -1.0, vec2(18.0, 1.0)));
    insert(block(6.0, 0.0, vec2(1.0, 30.0)));
    let wall = insert(block(-8.0, 0.0, vec2(1.0, 30.0)));
    let lift = insert(block(-2.0, -0.5, vec2(4.0, 0.25)).one_way(Vec2::Y));
    let mover = Mover::platformer(Vec2::Y).step_height(0.2).corner_nudge(0.2).pushes(u32::MAX);
    let actor = |index: u8| {
        let body =
            if index < 6 { block(0.0, 0.0, Vec2::ONE) } else { Collider::new(shape(script)) };
        let at = vec2(f32::from(index % 3) * 3.0 - 4.0, f32::from(index / 3) * 3.0);
        (insert(body.at(at)), mover, f32::from(index % 2) * script.number() / 8.0)
    };
    let mut actors: Vec<_> = (0..12).map(actor).collect();
    let mut grenades = [0.0, 0.5, 0.9].map(|restitution| {
        (
            Projectile::new(vec2(0.0, -30.0)).restitution(restitution),
            Vec2::Y * 12.0,
            script.point(20.0),
        )
    });

    let (mut has_pushed, mut has_crushed) = (false, false);
    for frame in 0..160_u8 {
        let time = f32::from(frame);
        world.set_pose(lift, vec2(0.0, time / 40.0)).expect("it is finite");
        world.set_pose(wall, vec2(time / 13.0, 0.0)).expect("it is finite");
        world.move_surface(belt, vec2(-0.02, 0.0)).expect("it is finite");
        for (id, mover, speed) in &mut actors {
            let step = mover.slide_collider(&mut world, *id, vec2(*speed, -0.2), Filter::SOLID);
            let step = step.expect("it is convex");
            has_pushed |= !step.pushed().is_empty();
            has_crushed |= step.crushed;
            script.record(step);
        }
        for (grenade, position, velocity) in &mut grenades {
            let ball = Circle::new(Vec2::ZERO, 0.2);
            let flight = grenade.fly(&world, &ball, *position, *velocity, 0.02, Filter::SOLID);
            let flight = flight.expect("it is finite");
            (*position, *velocity) = (flight.position, flight.velocity);
            script.record(flight);
        }
    }
    assert!(has_pushed && has_crushed, "the scene leaves out a part of the solver");
}

/// It starts as a pile in a corner, with many in the same spot.
pub(crate) fn horde(script: &mut Script) {
    let mut world = World::new();
    let mut insert = |collider: Collider| world.insert(collider, ()).expect("it is finite");
    for end in [Vec2::X, Vec2::Y] {
        insert(Collider::new(Segment::new(Vec2::ZERO, end * 50.0)));
    }
    let member = |index: u8| match index % 4 {
        0 => Collider::new(Circle::new(Vec2::ZERO, 0.5)).at(Vec2::splat(2.0)),
        _ => Collider::new(shape(script)).at(Pose::from(Vec2::splat(4.0)) * script.pose(2.0)),
    };
    let ids: Vec<ColliderId> = (0..40).map(member).map(insert).collect();
    for _ in 0..10 {
        world.push_apart(&ids, Filter::SOLID).expect("they are convex");
        ids.iter().for_each(|&id| script.record(world.collider(id).map(Collider::pose)));
    }
}
