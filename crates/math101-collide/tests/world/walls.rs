//! Sliding, wedges, tunnelling and getting out.

use math101_collide::prelude::*;

use crate::common::{block, points};
use crate::stage::on_every_stage;

#[test]
fn it_slides_along_a_wall_into_a_corner() {
    on_every_stage(|stage| {
        stage.mover = Mover::top_down();
        let wall = stage.block((2.0, -9.0), (3.0, 9.0));
        stage.block((-9.0, 6.0), (9.0, 7.0));
        let step = stage.slide(4.0, 2.0);
        stage.assert_at(2.0 - stage.half_width, 2.0);
        assert_eq!((step.hits().len(), step.hits()[0].collider, step.ground), (1, wall, None));
        assert_eq!(step.clip_velocity(vec2(4.0, 2.0)), vec2(0.0, 2.0));
        let step = stage.press(0.125, 0.125);
        stage.assert_at(2.0 - stage.half_width, 5.0);
        assert_eq!(step.clip_velocity(stage.vector(Vec2::ONE)), Vec2::ZERO);
    });
}

#[test]
fn it_rests_in_any_wedge_without_jitter() {
    for (opening, drift) in [(0.1, 0.0), (0.3, 0.02), (1.0, -0.03), (4.0, 0.01)] {
        for is_top_down in [true, false] {
            on_every_stage(|stage| {
                if is_top_down {
                    stage.mover = Mover::top_down();
                }
                for side in [-1.0, 1.0] {
                    let wall = Segment::new(vec2(0.0, -10.0), vec2(side * opening * 20.0, 10.0));
                    stage.insert(Collider::new(stage.shape(wall)));
                }
                let step = stage.press(if is_top_down { drift } else { 0.0 }, -0.25);
                assert!(stage.feet().y < -2.0 && !step.crushed);
                assert_eq!(step.ground.is_some(), !is_top_down);
            });
        }
    }
}

#[test]
fn it_never_tunnels() {
    on_every_stage(|stage| {
        stage.insert(Collider::new(stage.shape(Segment::new(vec2(5.0, -9.0), vec2(5.0, 9.0)))));
        for (start, speed) in [(0.0, 10.0), (0.0, 1e4), (0.0, 1e20), (-15_000.0, 1e5)] {
            stage.put(start, 0.0);
            stage.slide(speed, 0.0);
            stage.assert_at(5.0 - stage.half_width, 0.0);
        }
    });
}

#[test]
fn it_passes_through_an_opening_of_its_own_size() {
    on_every_stage(|stage| {
        stage.floor();
        stage.block((3.0, 1.0), (6.0, 5.0));
        stage.put(0.0, 0.5);
        stage.press(0.0, -0.125);
        for _ in 0..64 {
            let step = stage.slide(0.125, -0.01);
            assert!(step.ground.is_some() && !step.crushed);
        }
        stage.assert_at(8.0, 0.0);
    });
}

#[test]
fn it_bumps_its_head_and_feels_a_wall_without_pressing() {
    on_every_stage(|stage| {
        let (wall, ceiling) =
            (stage.block((2.0, -9.0), (3.0, 9.0)), stage.block((-9.0, 3.0), (9.0, 4.0)));
        let step = stage.slide(0.5, 4.0);
        stage.assert_at(0.5, 2.0);
        assert_eq!((step.ceiling.unwrap().collider, step.wall, step.ground), (ceiling, None, None));
        assert_eq!(step.clip_velocity(stage.vector(vec2(1.0, 8.0))), stage.vector(Vec2::X));

        stage.slide(5.0, -1.0);
        let step = stage.slide(0.0, -1.0);
        assert_eq!((step.wall.unwrap().collider, step.wall.unwrap().normal), (wall, Vec2::NEG_X));
        assert!(
            step.hits().is_empty()
                && step.ceiling.is_none()
                && stage.slide(-0.25, 0.0).wall.is_none()
        );
    });
}

#[test]
fn it_knows_where_it_could_stand_up() {
    on_every_stage(|stage| {
        stage.floor();
        stage.block((2.0, 1.5), (4.0, 3.0));
        stage.block((6.0, 2.0), (8.0, 3.0));
        stage.platform(block((10.0, 1.25), (12.0, 1.5)));
        let tall = stage.shape(block((-0.25, 0.0), (0.25, 2.0)));
        for (x, has_room) in [(0.0, true), (3.0, false), (7.0, true), (11.0, true)] {
            stage.put(x, 0.125);
            let position = stage.press(0.0, -0.125).position;
            assert_eq!(
                stage.mover.fits(&stage.world, &tall, position, Filter::SOLID),
                has_room,
                "{x}"
            );
        }
    });
}

#[test]
fn it_gets_out_of_what_it_starts_in() {
    on_every_stage(|stage| {
        stage.floor();
        stage.block((2.0, 0.0), (3.0, 9.0));
        stage.put(2.125 - stage.half_width, -0.25);
        assert!(!stage.slide(0.0, 0.0).crushed);
        stage.assert_at(2.0 - stage.half_width, 0.0);

        // Each of these pushes it into the other, but there is room above.
        stage.block((-11.0, 0.0), (-10.125, 0.75));
        stage.block((-9.875, 0.0), (-9.0, 0.75));
        stage.put(-10.0, 0.0);
        assert!(!stage.slide(0.0, 0.0).crushed && stage.feet().y > 0.5);

        let rock =
            TileGrid::from_fn(9, 9, stage.vector(Vec2::ONE).abs(), |_, _| Tile::SOLID).unwrap();
        let rock = stage.insert(Collider::new(rock));
        stage.move_to(rock, vec2(20.0, 20.0));
        let middle = stage.metres(
            stage.world.collider(rock).unwrap().bounds().center() - stage.place(Vec2::ZERO),
        );
        stage.put(middle.x + 0.25, middle.y);
        assert!(!stage.slide(0.0, 0.0).crushed);
    });
}

#[test]
fn it_is_crushed_and_not_squeezed_through() {
    for speed in [0.03125, 0.75] {
        on_every_stage(|stage| {
            let floor = points([(-9, 0), (0, 0), (9, 0)])
                .iter()
                .map(|&p| stage.vector(p))
                .collect::<Vec<_>>();
            stage.insert(Collider::new(Compound::from_polyline(&floor).unwrap()));
            let press = stage.block((-9.0, 0.0), (9.0, 3.0));
            for frame in 0..(1.625 / speed) as u8 + 1 {
                let height = 1.75 - speed * f32::from(frame);
                stage.move_to(press, vec2(0.0, height));
                assert_eq!(stage.slide(0.0, -0.01).crushed, height < 1.0, "{height}");
                stage.assert_at(0.0, 0.0);
            }
            stage.move_to(press, vec2(0.0, 2.0));
            assert!(!stage.slide(1.0, 0.0).crushed);
            stage.assert_at(1.0, 0.0);
        });
    }
}

#[test]
fn a_thin_fast_wall_shoves_it_ahead() {
    on_every_stage(|stage| {
        stage.floor();
        let wall = stage.block((-0.0625, 0.0), (0.0, 3.0));
        let speed = 1.5 * stage.half_width;
        stage.move_to(wall, vec2(-stage.half_width, 0.0));
        stage.slide(0.0, -0.01);
        for frame in 1..20_u8 {
            stage.move_to(wall, vec2(speed * f32::from(frame) - stage.half_width, 0.0));
            stage.walk(1, 0.0);
            stage.assert_at(speed * f32::from(frame), 0.0);
        }
    });
}

#[test]
fn movers_block_each_other_but_not_themselves() {
    on_every_stage(|stage| {
        stage.floor();
        let [own, other] = [0, 1].map(|_| stage.insert(Collider::new(stage.body.clone())));
        stage.own = Some(own);
        stage.mover = Mover::top_down();
        stage.move_to(other, vec2(4.0, 0.0));
        stage.insert(Collider::new(stage.shape(block((1.0, 0.0), (2.0, 2.0)))).sensor());
        stage.world.update();
        let step = stage.slide(9.0, 0.0);
        stage.assert_at(4.0 - 2.0 * stage.half_width, 0.0);
        assert_eq!(step.hits()[0].collider, other);
        stage.world.set_pose(own, step.position).unwrap();
        assert!(stage.world.update().iter().all(|event| event.kind == EventKind::Ended));
    });
}
