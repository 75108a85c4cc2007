//! Random walks of a mover among random shapes and tiles.

use math101_collide::prelude::*;

use crate::common::Rng;

/// A closed room of 16 by 16, full of things.
fn room(rng: &mut Rng, scale: f32, corner: Vec2) -> World<()> {
    let tile = |x: u32, y: u32| match rng.0.u8(..12) {
        _ if x.is_multiple_of(15) || y.is_multiple_of(15) => Tile::SOLID,
        0 => rng.tile(),
        1 => rng.tile().one_way(Vec2::Y),
        _ => Tile::EMPTY,
    };
    let mut world = World::new();
    let tiles = TileGrid::from_fn(16, 16, Vec2::splat(scale), tile).unwrap();
    world.insert(Collider::new(tiles).at(corner), ()).unwrap();
    for _ in 0..16 {
        let star = rng.star(9, 0.3 * scale, 1.5 * scale);
        let rock = match rng.0.u8(..5) {
            0 => Collider::new(Compound::from_outline(&star, &[]).unwrap()),
            1 => Collider::new(Compound::from_polyline(&star[..6]).unwrap()),
            _ => Collider::new(rng.shape(1.3 * scale)),
        };
        world
            .insert(rock.at(Pose::new(corner + (rng.point(7.0) + 8.0) * scale, rng.rotation())), ())
            .unwrap();
    }
    world
}

#[test]
fn a_million_moves_never_end_inside() {
    let (mut rng, mut moves, mut travelled) = (Rng::new(36), 0, 0.0);
    while moves < 1_000_000 {
        let (scale, far) = rng.pick(&[(1.0, 0.0), (32.0, 0.0), (1.0, 20_000.0)]);
        let (world, body) = (room(&mut rng, scale, Vec2::splat(far)), rng.shape(0.6 * scale));
        let middle = Vec2::splat(far + 8.0 * scale);
        let mut position = middle + rng.point(6.0 * scale);
        if world.overlapping(&body.at(position), Filter::SOLID).count() > 0 {
            continue;
        }
        let walker = Mover::platformer(Vec2::Y);
        let mut mover = rng.pick(&[Mover::top_down(), walker, walker.step_height(0.3 * scale)]);
        // A quarter of the skin width: the overlap that a mover in an exact fit counts as touching.
        let tolerance =
            (body.bounds().size().max_element() / 8000.0).max(f32::EPSILON * (far + 16.0 * scale));
        let mut motion = Vec2::ZERO;
        for _ in 0..1000 {
            if rng.0.u8(..4) == 0 {
                motion = rng.point(scale) * rng.pick(&[0.001, 0.1, 0.3, 1.0, 30.0]);
            }
            let step = mover.slide(&world, &body, position, motion, Filter::SOLID);
            let nearest = world.nearest(&body.at(step.position), 0.0, Filter::SOLID);
            let is_in_room = (step.position - middle).abs().max_element() < 7.7 * scale;
            assert!(
                !step.crushed && is_in_room && nearest.is_none_or(|own| own.distance >= -tolerance),
                "{body:?} from {position} by {motion}: {step:?} {nearest:?} {mover:?}"
            );
            travelled += step.position.distance(position) / scale;
            (position, moves) = (step.position, moves + 1);
        }
    }
    assert!(travelled > 200_000.0, "{travelled}");
}

#[test]
fn from_any_start_it_depenetrates_or_reports_being_crushed() {
    let (mut rng, mut inside, mut crushed) = (Rng::new(37), 0, 0);
    for _ in 0..100 {
        let world = room(&mut rng, 1.0, Vec2::ZERO);
        for _ in 0..100 {
            let (body, start) = (rng.shape(0.5), rng.point(6.5) + 8.0);
            let step = Mover::top_down().slide(&world, &body, start, Vec2::ZERO, Filter::SOLID);
            let depth = |at: Vec2| {
                world.nearest(&body.at(at), 0.0, Filter::SOLID).map_or(0.0, |own| -own.distance)
            };
            assert!(if step.crushed {
                step.position == start
            } else {
                depth(step.position) < 2e-4
            });
            (inside, crushed) =
                (inside + u32::from(depth(start) > 0.0), crushed + u32::from(step.crushed));
        }
    }
    assert!(inside > 2000 && crushed * 100 < inside, "{crushed} of {inside}");
}

#[test]
fn rounding_in_a_long_move_does_not_sink_it() {
    let (mut rng, far) = (Rng::new(38), Vec2::splat(20_000.0));
    for _ in 0..300 {
        let (mut world, slope) = (World::new(), Rot2::from_angle(rng.between(-0.7, 0.7)));
        let ramp = Aabb::from_corners(vec2(-40.0, -1.0), vec2(40.0, 0.0));
        world.insert(Collider::new(ramp).at(Pose::new(far, slope)), ()).unwrap();
        let (mut mover, body) = (Mover::platformer(Vec2::Y), rng.shape(0.4));
        let mut position = far + Vec2::Y;
        for motion in [vec2(0.0, -3.0), vec2(rng.between(-25.0, 25.0), -0.1)] {
            position = mover.slide(&world, &body, position, motion, Filter::SOLID).position;
        }
        let gap = separation(&body.at(position - far), &ramp.at(Pose::new(Vec2::ZERO, slope)));
        assert!(gap.distance > 0.0, "{body:?} at {position}: {gap:?}");
    }
}
