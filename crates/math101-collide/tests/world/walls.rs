//! Sliding, wedges, tunnelling and depenetration.

use math101_collide::prelude::*;

use crate::common::{block, points};
use crate::fixture::for_each_fixture;

#[test]
fn it_slides_along_a_wall_into_a_corner() {
    for_each_fixture(|fixture| {
        fixture.mover = Mover::top_down();
        let wall = fixture.block((2.0, -9.0), (3.0, 9.0));
        fixture.block((-9.0, 6.0), (9.0, 7.0));
        let step = fixture.slide(4.0, 2.0);
        fixture.assert_at(2.0 - fixture.half_width, 2.0);
        assert_eq!((step.hits().len(), step.hits()[0].collider, step.ground), (1, wall, None));
        assert_eq!(step.clip_velocity(vec2(4.0, 2.0)), vec2(0.0, 2.0));
        let step = fixture.press(0.125, 0.125);
        fixture.assert_at(2.0 - fixture.half_width, 5.0);
        assert_eq!(step.clip_velocity(fixture.vector(Vec2::ONE)), Vec2::ZERO);
    });
}

#[test]
fn it_rests_in_any_wedge_without_jitter() {
    for (opening, drift) in [(0.1, 0.0), (0.3, 0.02), (1.0, -0.03), (4.0, 0.01)] {
        for is_top_down in [true, false] {
            for_each_fixture(|fixture| {
                if is_top_down {
                    fixture.mover = Mover::top_down();
                }
                for side in [-1.0, 1.0] {
                    let wall = Segment::new(vec2(0.0, -10.0), vec2(side * opening * 20.0, 10.0));
                    fixture.insert(Collider::new(fixture.shape(wall)));
                }
                let step = fixture.press(if is_top_down { drift } else { 0.0 }, -0.25);
                assert!(fixture.feet().y < -2.0 && !step.crushed);
                assert_eq!(step.ground.is_some(), !is_top_down);
            });
        }
    }
}

#[test]
fn it_never_tunnels() {
    for_each_fixture(|fixture| {
        fixture.insert(Collider::new(fixture.shape(Segment::new(vec2(5.0, -9.0), vec2(5.0, 9.0)))));
        for (start, speed) in [(0.0, 10.0), (0.0, 1e4), (0.0, 1e20), (-15_000.0, 1e5)] {
            fixture.put(start, 0.0);
            fixture.slide(speed, 0.0);
            fixture.assert_at(5.0 - fixture.half_width, 0.0);
        }
    });
}

#[test]
fn it_passes_through_an_opening_of_its_own_size() {
    for_each_fixture(|fixture| {
        fixture.floor();
        fixture.block((3.0, 1.0), (6.0, 5.0));
        fixture.put(0.0, 0.5);
        fixture.press(0.0, -0.125);
        for _ in 0..64 {
            let step = fixture.slide(0.125, -0.01);
            assert!(step.ground.is_some() && !step.crushed);
        }
        fixture.assert_at(8.0, 0.0);
    });
}

#[test]
fn it_reports_a_ceiling_and_a_wall_that_it_only_touches() {
    for_each_fixture(|fixture| {
        let (wall, ceiling) =
            (fixture.block((2.0, -9.0), (3.0, 9.0)), fixture.block((-9.0, 3.0), (9.0, 4.0)));
        let step = fixture.slide(0.5, 4.0);
        fixture.assert_at(0.5, 2.0);
        assert_eq!((step.ceiling.unwrap().collider, step.wall, step.ground), (ceiling, None, None));
        assert_eq!(step.clip_velocity(fixture.vector(vec2(1.0, 8.0))), fixture.vector(Vec2::X));

        fixture.slide(5.0, -1.0);
        let step = fixture.slide(0.0, -1.0);
        assert_eq!((step.wall.unwrap().collider, step.wall.unwrap().normal), (wall, Vec2::NEG_X));
        assert!(
            step.hits().is_empty()
                && step.ceiling.is_none()
                && fixture.slide(-0.25, 0.0).wall.is_none()
        );
    });
}

#[test]
fn it_knows_where_it_could_stand_up() {
    for_each_fixture(|fixture| {
        fixture.floor();
        fixture.block((2.0, 1.5), (4.0, 3.0));
        fixture.block((6.0, 2.0), (8.0, 3.0));
        fixture.platform(block((10.0, 1.25), (12.0, 1.5)));
        let tall = fixture.shape(block((-0.25, 0.0), (0.25, 2.0)));
        for (x, has_room) in [(0.0, true), (3.0, false), (7.0, true), (11.0, true)] {
            fixture.put(x, 0.125);
            let position = fixture.press(0.0, -0.125).position;
            assert_eq!(
                fixture.mover.fits(&fixture.world, &tall, position, Filter::SOLID),
                has_room,
                "{x}"
            );
        }
    });
}

#[test]
fn it_depenetrates_from_what_it_starts_in() {
    for_each_fixture(|fixture| {
        fixture.floor();
        fixture.block((2.0, 0.0), (3.0, 9.0));
        fixture.put(2.125 - fixture.half_width, -0.25);
        assert!(!fixture.slide(0.0, 0.0).crushed);
        fixture.assert_at(2.0 - fixture.half_width, 0.0);

        // Each of these pushes it into the other, but there is room above.
        fixture.block((-11.0, 0.0), (-10.125, 0.75));
        fixture.block((-9.875, 0.0), (-9.0, 0.75));
        fixture.put(-10.0, 0.0);
        assert!(!fixture.slide(0.0, 0.0).crushed && fixture.feet().y > 0.5);

        let rock =
            TileGrid::from_fn(9, 9, fixture.vector(Vec2::ONE).abs(), |_, _| Tile::SOLID).unwrap();
        let rock = fixture.insert(Collider::new(rock));
        fixture.move_to(rock, vec2(20.0, 20.0));
        let middle = fixture.metres(
            fixture.world.collider(rock).unwrap().bounds().center() - fixture.place(Vec2::ZERO),
        );
        fixture.put(middle.x + 0.25, middle.y);
        assert!(!fixture.slide(0.0, 0.0).crushed);
    });
}

#[test]
fn it_is_crushed_and_not_squeezed_through() {
    for speed in [0.03125, 0.75] {
        for_each_fixture(|fixture| {
            let floor = points([(-9, 0), (0, 0), (9, 0)])
                .iter()
                .map(|&p| fixture.vector(p))
                .collect::<Vec<_>>();
            fixture.insert(Collider::new(Compound::from_polyline(&floor).unwrap()));
            let press = fixture.block((-9.0, 0.0), (9.0, 3.0));
            for frame in 0..(1.625 / speed) as u8 + 1 {
                let height = 1.75 - speed * f32::from(frame);
                fixture.move_to(press, vec2(0.0, height));
                assert_eq!(fixture.slide(0.0, -0.01).crushed, height < 1.0, "{height}");
                fixture.assert_at(0.0, 0.0);
            }
            fixture.move_to(press, vec2(0.0, 2.0));
            assert!(!fixture.slide(1.0, 0.0).crushed);
            fixture.assert_at(1.0, 0.0);
        });
    }
}

#[test]
fn a_thin_fast_wall_shoves_it_ahead() {
    for_each_fixture(|fixture| {
        fixture.floor();
        let wall = fixture.block((-0.0625, 0.0), (0.0, 3.0));
        let speed = 1.5 * fixture.half_width;
        fixture.move_to(wall, vec2(-fixture.half_width, 0.0));
        fixture.slide(0.0, -0.01);
        for frame in 1..20_u8 {
            fixture.move_to(wall, vec2(speed * f32::from(frame) - fixture.half_width, 0.0));
            fixture.walk(1, 0.0);
            fixture.assert_at(speed * f32::from(frame), 0.0);
        }
    });
}

#[test]
fn movers_block_each_other_but_not_themselves() {
    for_each_fixture(|fixture| {
        fixture.floor();
        let [own, other] = [0, 1].map(|_| fixture.insert(Collider::new(fixture.body.clone())));
        fixture.own = Some(own);
        fixture.mover = Mover::top_down();
        fixture.move_to(other, vec2(4.0, 0.0));
        fixture.insert(Collider::new(fixture.shape(block((1.0, 0.0), (2.0, 2.0)))).sensor());
        fixture.world.update();
        let step = fixture.slide(9.0, 0.0);
        fixture.assert_at(4.0 - 2.0 * fixture.half_width, 0.0);
        assert_eq!(step.hits()[0].collider, other);
        fixture.world.set_pose(own, step.position).unwrap();
        assert!(fixture.world.update().iter().all(|event| event.kind == EventKind::Ended));
    });
}
