//! No arguments make a constructor panic, or a query on what it made.

#![no_main]

use libfuzzer_sys::arbitrary::Unstructured;
use math101_collide::prelude::*;
use math101_fuzz::{number, point, points, probe};

fn shape(bytes: &mut Unstructured<'_>) -> Option<Shape> {
    Some(match bytes.arbitrary::<u8>().ok()? % 7 {
        0 => Circle::new(point(bytes), number(bytes)).into(),
        1 => Aabb::from_center_size(point(bytes), point(bytes)).into(),
        2 => Capsule::new(point(bytes), point(bytes), number(bytes)).into(),
        3 => Polygon::new(&points(bytes, 12)).ok()?.into(),
        4 => convex_hull(&points(bytes, 24)).ok()?.rounded(number(bytes)).into(),
        5 => grow(&convex_hull(&points(bytes, 8)).ok()?, number(bytes) - 2.0)?.into(),
        _ => {
            let polygon = convex_hull(&points(bytes, 8)).ok()?;
            split(&polygon, &Halfspace::new(point(bytes) - 4.0, point(bytes))).front?.into()
        }
    })
}

fn tile(bytes: &mut Unstructured<'_>) -> Tile {
    match bytes.arbitrary::<u8>().unwrap_or(0) % 5 {
        0 => Tile::SOLID,
        1 => Tile::EMPTY,
        2 => Tile::slope(number(bytes) / 8.0, number(bytes) / 8.0).flip_y(),
        3 => Tile::SOLID.one_way(point(bytes)),
        _ => Tile::convex(&points(bytes, 9).iter().map(|p| p / 8.0).collect::<Vec<_>>())
            .unwrap_or_default(),
    }
}

fn collider(bytes: &mut Unstructured<'_>) -> Option<Collider> {
    let kind: u8 = bytes.arbitrary().ok()?;
    let collider = match kind % 5 {
        0 => Collider::new(Compound::new((0..3).filter_map(|_| shape(bytes))).ok()?),
        1 => Collider::new(Compound::from_polyline(&points(bytes, 8)).ok()?),
        2 => Collider::new(TileGrid::from_fn(3, 2, point(bytes), |_, _| tile(bytes)).ok()?),
        _ => Collider::new(shape(bytes)?),
    };
    let pose = Pose::new(point(bytes), Rot2::from_direction(point(bytes)));
    Some(if kind < 128 { collider } else { collider.at(pose) })
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let bytes = &mut Unstructured::new(data);
    let (Some(a), Some(b), motion) = (collider(bytes), collider(bytes), point(bytes) - 4.0) else {
        return;
    };
    probe(&a, &b, motion);

    let mut world = World::new();
    let taken = [a, b].into_iter().filter_map(|collider| world.insert(collider, ()).ok()).count();
    assert_eq!(world.len(), taken);
    world.update();
    if let Some(body) = shape(bytes) {
        Mover::platformer(Vec2::Y).step_height(0.5).slide(
            &world,
            &body,
            point(bytes),
            motion,
            Filter::SOLID,
        );
    }
});
