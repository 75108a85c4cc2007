//! Slopes and steps.

use math101_collide::prelude::*;

use crate::common::bodies;
use crate::stage::on_every_stage;

#[test]
fn it_keeps_to_the_ground_and_its_pace_over_hills() {
    for (frames, pace) in [(480, 0.0625), (60, 0.5), (4, 7.5)] {
        on_every_stage(|stage| {
            let hills =
                [(-5, 0), (2, 0), (6, 4), (10, 0), (13, -1), (15, 1), (19, 1), (23, -2), (40, -2)];
            stage.terrain(&hills.map(|(x, y)| (x as f32, y as f32)));
            stage.walk(frames, pace);
            // Far out, each frame's position is rounded.
            assert!(
                (stage.feet() - vec2(30.0, -2.0))
                    .abs()
                    .cmple(vec2(20.0, 1.0) * stage.tolerance)
                    .all(),
                "{}",
                stage.feet()
            );
            stage.walk(frames, -pace);
            assert!(stage.feet().y.abs() < stage.tolerance);
        });
    }
}

#[test]
fn it_stands_still_on_a_slope_and_slides_off_a_steep_one() {
    on_every_stage(|stage| {
        stage.terrain(&[(-10.0, 8.0), (-2.0, 0.0), (2.0, 0.0), (6.0, 8.0)]);
        stage.put(-6.0, 6.0);
        let step = stage.press(0.0, -0.125);
        assert!(step.ground.is_some() && (stage.feet().x + 6.0).abs() < stage.tolerance);
        assert_eq!(
            step.clip_velocity(stage.vector(vec2(-2.0, -9.0))),
            stage.vector(vec2(-2.0, 0.0))
        );

        for push in [0.0, 0.25] {
            stage.put(4.0, 6.0);
            let step = (0..20).map(|_| stage.slide(push, -0.125)).last().unwrap();
            assert!(step.ground.is_none() && step.wall.is_some());
            assert!(stage.press(push, -0.125).ground.is_some());
            assert!(stage.feet().y.abs() < stage.tolerance);
        }
        stage.set_step_height(0.3);
        stage.press(0.25, -0.01);
        assert!(stage.feet().y.abs() < stage.tolerance);

        stage.mover = stage.mover.max_slope(1.2);
        stage.walk(16, 0.125);
        assert!(stage.feet().y > 3.0);
    });
}

#[test]
fn it_walks_up_and_down_stairs_at_any_pace() {
    for (frames, pace) in [(512, 0.015_625), (64, 0.125), (2, 4.0)] {
        on_every_stage(|stage| {
            stage.floor();
            for stair in 1..=8_u8 {
                stage.block((1.0 + 0.5 * f32::from(stair), 0.0), (20.0, 0.25 * f32::from(stair)));
            }
            stage.set_step_height(0.3);
            stage.walk(frames, pace);
            assert!(
                (stage.feet() - vec2(8.0, 2.0))
                    .abs()
                    .cmple(vec2(10.0, 1.0) * stage.tolerance)
                    .all(),
                "{}",
                stage.feet()
            );
            stage.walk(frames, -pace);
            assert!(stage.feet().y.abs() < stage.tolerance);
        });
    }
}

#[test]
fn a_step_that_is_too_high_or_too_low_a_gap_stops_it() {
    for (height, ceiling) in [(0.375, 9.0), (0.25, 1.125)] {
        on_every_stage(|stage| {
            stage.floor();
            stage.block((2.0, 0.0), (9.0, height));
            stage.block((-9.0, ceiling), (9.0, 10.0));
            stage.set_step_height(0.3);
            let step = stage.press(0.125, -0.01);
            assert!(
                stage.feet().x < 2.0 && stage.feet().y < 0.13 && step.ground.is_some(),
                "{}",
                stage.feet()
            );
        });
    }
}

#[test]
fn it_leaves_the_ground_at_a_ledge_and_in_a_jump() {
    on_every_stage(|stage| {
        stage.floor();
        stage.block((-9.0, 0.0), (1.0, 1.0));
        stage.set_step_height(0.3);
        stage.put(0.0, 1.0);
        assert!(
            stage.slide(0.0, 0.125).ground.is_none() && stage.slide(0.0, -0.5).ground.is_some()
        );
        assert!(stage.slide(4.0, -0.01).ground.is_none());
        assert!(stage.feet().y > 0.6 && (stage.feet().x - 4.0).abs() < stage.tolerance);
    });
}

#[test]
fn up_may_point_anywhere() {
    for (body, angle) in
        bodies(1.0).into_iter().flat_map(|body| [0.5, 2.0, 4.0].map(|a| (body.clone(), a)))
    {
        let turn = Pose::new(Vec2::ZERO, Rot2::from_angle(angle));
        let line =
            [(-5.0, 0.0), (2.0, 0.0), (2.0, 0.2), (4.0, 0.2), (6.0, 1.5), (8.0, 0.0), (20.0, 0.0)];
        let mut world = World::new();
        world
            .insert(
                Collider::new(Compound::from_polyline(&line.map(Vec2::from)).unwrap()).at(turn),
                (),
            )
            .unwrap();
        let mut hero = Mover::platformer(turn.rotation * Vec2::Y).step_height(0.25);
        let mut position = turn.rotation * vec2(0.0, 0.5);
        for _ in 0..100 {
            let step = hero.slide(
                &world,
                &body.at(turn),
                position,
                turn.rotation * vec2(0.1, 0.0),
                Filter::SOLID,
            );
            assert!(
                step.ground.is_some(),
                "{body:?} {angle} {}",
                turn.inverse_transform_point(position)
            );
            position = step.position;
        }
        assert!(turn.inverse_transform_point(position).abs_diff_eq(vec2(10.0, 0.5), 0.005));
    }
}

#[test]
fn a_very_long_floor_holds_it() {
    for (body, (reach, angle)) in bodies(1.0)
        .into_iter()
        .flat_map(|body| [(1e5, 0.0), (1e3, 0.3), (1e4, 0.3)].map(|floor| (body.clone(), floor)))
    {
        let (mut world, turn) = (World::new(), Rot2::from_angle(angle));
        let floor = Aabb::from_corners(vec2(-reach, -1.0), vec2(reach, 0.0));
        world.insert(Collider::new(floor).at(Pose::new(Vec2::ZERO, turn)), ()).unwrap();
        let (mut hero, mut position) = (Mover::platformer(Vec2::Y), vec2(0.0, 1.0));
        for frame in 0..600 {
            let step = hero.slide(
                &world,
                &body,
                position,
                vec2(if frame < 300 { 0.05 } else { -0.05 }, -0.1),
                Filter::SOLID,
            );
            position = step.position;
            assert!(
                !step.crushed && (frame < 10 || step.ground.is_some()),
                "{body:?} {reach} {frame} {step:?}"
            );
        }
        assert!(position.x.abs() < 0.01 && position.y > 0.49, "{body:?} {reach} {position}");
    }
}
