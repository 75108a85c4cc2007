//! Traced outlines, booleans and offsets, and a walk on terrain that changes.

use math101_collide::prelude::*;
use math101_collide::{Corners, trace_hitbox, trace_outlines};
use math101_core::Affine2;

use crate::Script;
use crate::collision::shape;

pub(crate) fn booleans(script: &mut Script) {
    for round in 0..24 {
        let (a, b, pose) = (shape(script), shape(script), script.pose(1.0));
        script.record(Compound::union(&a, &b.at(pose)));
        script.record(Compound::intersection(&a, &b.at(pose)));
        script.record(Compound::difference(&a, &b.at(pose)));

        let corners = if round % 2 == 0 { Corners::Round } else { Corners::Sharp };
        let (scribble, by) =
            ((0..7).map(|_| script.point(4.0)).collect::<Vec<_>>(), script.number());
        script.record(Compound::from_thick_line(&scribble, by, corners));
        script.record(Compound::from_rings(&[scribble]).and_then(|own| own.grown(by, corners)));

        let (radii, way) = (script.point(3.0), script.point(1.0));
        script.record(a.stretched(Affine2::from_scale(radii)));
        script.record(Polygon::ellipse(way, radii));
        script.record(Polygon::pie_slice(radii, 2.0, way, 3.0 * by.abs()));
    }
}

pub(crate) fn craters(script: &mut Script) {
    let tops: Vec<u32> = (0..48).map(|_| 12 + u32::from(script.below(4))).collect();
    let is_solid = |column: u32, row: u32| row < tops[column as usize] && (column * row) % 23 != 7;
    script.record(trace_hitbox(48, 16, 5, |column, row| is_solid(column, row) && row < column));
    let rings = trace_outlines(48, 16, 1.0, is_solid).expect("it is small");
    let terrain = Collider::new(Compound::from_rings(&rings).expect("they were traced"));

    let mut world = World::new();
    let id = world.insert(terrain.at(vec2(-24.0, -12.0)), ()).expect("it is finite");
    let bedrock = Aabb::from_corners(vec2(-99.0, -99.0), vec2(99.0, -11.5));
    let (mut mover, mut at, mut fallen) = (Mover::platformer(Vec2::Y), vec2(0.0, 6.0), 0);
    for edit in 0..120 {
        let (brush, pose) = (shape(script), script.pose(7.0));
        let brush = brush.at(pose);
        script.record(if edit % 4 == 0 { world.fill(id, &brush) } else { world.carve(id, &brush) });
        let loose = world.take_loose(id, &brush, &bedrock).expect("they are finite");
        fallen += loose.len();
        script.record(loose);
        let motion = vec2(script.number() / 2.0, -0.3);
        let step = mover.slide(&world, &Circle::new(Vec2::ZERO, 0.5), at, motion, Filter::SOLID);
        at = step.position;
        script.record(step);
    }
    assert!(fallen > 0, "no island came loose");
    script.record(world.collider(id));
}
