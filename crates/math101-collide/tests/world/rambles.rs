//! Random moves among random rocks and tiles.

use math101_collide::prelude::*;

use crate::common::Dice;

/// A closed room of 16 by 16, full of things.
fn room(dice: &mut Dice, scale: f32, corner: Vec2) -> World<()> {
    let tile = |x: u32, y: u32| match dice.0.u8(..12) {
        _ if x.is_multiple_of(15) || y.is_multiple_of(15) => Tile::SOLID,
        0 => dice.tile(),
        1 => dice.tile().one_way(Vec2::Y),
        _ => Tile::EMPTY,
    };
    let mut world = World::new();
    let tiles = TileGrid::from_fn(16, 16, Vec2::splat(scale), tile).unwrap();
    world.insert(Collider::new(tiles).at(corner), ()).unwrap();
    for _ in 0..16 {
        let star = dice.star(9, 0.3 * scale, 1.5 * scale);
        let rock = match dice.0.u8(..5) {
            0 => Collider::new(Compound::from_outline(&star, &[]).unwrap()),
            1 => Collider::new(Compound::from_polyline(&star[..6]).unwrap()),
            _ => Collider::new(dice.shape(1.3 * scale)),
        };
        world
            .insert(
                rock.at(Pose::new(corner + (dice.point(7.0) + 8.0) * scale, dice.rotation())),
                (),
            )
            .unwrap();
    }
    world
}

#[test]
fn a_million_moves_never_end_inside() {
    let (mut dice, mut moves, mut travelled) = (Dice::new(36), 0, 0.0);
    while moves < 1_000_000 {
        let (scale, far) = dice.pick(&[(1.0, 0.0), (32.0, 0.0), (1.0, 20_000.0)]);
        let (world, body) = (room(&mut dice, scale, Vec2::splat(far)), dice.shape(0.6 * scale));
        let middle = Vec2::splat(far + 8.0 * scale);
        let mut position = middle + dice.point(6.0 * scale);
        if world.overlapping(&body.at(position), Filter::SOLID).count() > 0 {
            continue;
        }
        let walker = Mover::platformer(Vec2::Y);
        let mut mover = dice.pick(&[Mover::top_down(), walker, walker.step_height(0.3 * scale)]);
        // A quarter of the resting gap: what a mover that fits exactly takes for touching.
        let touch =
            (body.bounds().size().max_element() / 8000.0).max(f32::EPSILON * (far + 16.0 * scale));
        let mut motion = Vec2::ZERO;
        for _ in 0..1000 {
            if dice.0.u8(..4) == 0 {
                motion = dice.point(scale) * dice.pick(&[0.001, 0.1, 0.3, 1.0, 30.0]);
            }
            let step = mover.slide(&world, &body, position, motion, Filter::SOLID);
            let nearest = world.nearest(&body.at(step.position), 0.0, Filter::SOLID);
            let is_in_room = (step.position - middle).abs().max_element() < 7.7 * scale;
            assert!(
                !step.crushed && is_in_room && nearest.is_none_or(|own| own.distance >= -touch),
                "{body:?} from {position} by {motion}: {step:?} {nearest:?} {mover:?}"
            );
            travelled += step.position.distance(position) / scale;
            (position, moves) = (step.position, moves + 1);
        }
    }
    assert!(travelled > 200_000.0, "{travelled}");
}

#[test]
fn from_any_start_it_gets_out_or_says_that_it_cannot() {
    let (mut dice, mut inside, mut crushed) = (Dice::new(37), 0, 0);
    for _ in 0..100 {
        let world = room(&mut dice, 1.0, Vec2::ZERO);
        for _ in 0..100 {
            let (body, start) = (dice.shape(0.5), dice.point(6.5) + 8.0);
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
