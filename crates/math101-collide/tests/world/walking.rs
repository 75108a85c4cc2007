//! Slopes and steps.

use math101_collide::prelude::*;

use crate::common::bodies;
use crate::fixture::for_each_fixture;

#[test]
fn it_stays_grounded_and_keeps_its_speed_over_hills() {
    for (frames, speed) in [(480, 0.0625), (60, 0.5), (4, 7.5)] {
        for_each_fixture(|fixture| {
            let hills =
                [(-5, 0), (2, 0), (6, 4), (10, 0), (13, -1), (15, 1), (19, 1), (23, -2), (40, -2)];
            fixture.terrain(&hills.map(|(x, y)| (x as f32, y as f32)));
            fixture.walk(frames, speed);
            // Far from the origin, each frame's position is rounded.
            assert!(
                (fixture.feet() - vec2(30.0, -2.0))
                    .abs()
                    .cmple(vec2(20.0, 1.0) * fixture.tolerance)
                    .all(),
                "{}",
                fixture.feet()
            );
            fixture.walk(frames, -speed);
            assert!(fixture.feet().y.abs() < fixture.tolerance);
        });
    }
}

#[test]
fn it_stands_still_on_a_slope_and_slides_off_a_steep_one() {
    for_each_fixture(|fixture| {
        fixture.terrain(&[(-10.0, 8.0), (-2.0, 0.0), (2.0, 0.0), (6.0, 8.0)]);
        fixture.put(-6.0, 6.0);
        let step = fixture.press(0.0, -0.125);
        assert!(step.ground.is_some() && (fixture.feet().x + 6.0).abs() < fixture.tolerance);
        assert_eq!(
            step.clip_velocity(fixture.vector(vec2(-2.0, -9.0))),
            fixture.vector(vec2(-2.0, 0.0))
        );

        for push in [0.0, 0.25] {
            fixture.put(4.0, 6.0);
            let step = (0..20).map(|_| fixture.slide(push, -0.125)).last().unwrap();
            assert!(step.ground.is_none() && step.wall.is_some());
            assert!(fixture.press(push, -0.125).ground.is_some());
            assert!(fixture.feet().y.abs() < fixture.tolerance);
        }
        fixture.set_step_height(0.3);
        fixture.press(0.25, -0.01);
        assert!(fixture.feet().y.abs() < fixture.tolerance);

        fixture.mover = fixture.mover.max_slope(1.2);
        fixture.walk(16, 0.125);
        assert!(fixture.feet().y > 3.0);
    });
}

#[test]
fn it_walks_up_and_down_stairs_at_any_speed() {
    for (frames, speed) in [(512, 0.015_625), (64, 0.125), (2, 4.0)] {
        for_each_fixture(|fixture| {
            fixture.floor();
            for stair in 1..=8_u8 {
                fixture.block((1.0 + 0.5 * f32::from(stair), 0.0), (20.0, 0.25 * f32::from(stair)));
            }
            fixture.set_step_height(0.3);
            fixture.walk(frames, speed);
            assert!(
                (fixture.feet() - vec2(8.0, 2.0))
                    .abs()
                    .cmple(vec2(10.0, 1.0) * fixture.tolerance)
                    .all(),
                "{}",
                fixture.feet()
            );
            fixture.walk(frames, -speed);
            assert!(fixture.feet().y.abs() < fixture.tolerance);
        });
    }
}

#[test]
fn a_high_step_or_a_low_ceiling_stops_it() {
    for (height, ceiling) in [(0.375, 9.0), (0.25, 1.125)] {
        for_each_fixture(|fixture| {
            fixture.floor();
            fixture.block((2.0, 0.0), (9.0, height));
            fixture.block((-9.0, ceiling), (9.0, 10.0));
            fixture.set_step_height(0.3);
            let step = fixture.press(0.125, -0.01);
            assert!(
                fixture.feet().x < 2.0 && fixture.feet().y < 0.13 && step.ground.is_some(),
                "{}",
                fixture.feet()
            );
        });
    }
}

#[test]
fn it_leaves_the_ground_at_a_ledge_and_in_a_jump() {
    for_each_fixture(|fixture| {
        fixture.floor();
        fixture.block((-9.0, 0.0), (1.0, 1.0));
        fixture.set_step_height(0.3);
        fixture.put(0.0, 1.0);
        assert!(
            fixture.slide(0.0, 0.125).ground.is_none() && fixture.slide(0.0, -0.5).ground.is_some()
        );
        assert!(fixture.slide(4.0, -0.01).ground.is_none());
        assert!(fixture.feet().y > 0.6 && (fixture.feet().x - 4.0).abs() < fixture.tolerance);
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
    for (body, (half_length, angle)) in bodies(1.0)
        .into_iter()
        .flat_map(|body| [(1e5, 0.0), (1e3, 0.3), (1e4, 0.3)].map(|floor| (body.clone(), floor)))
    {
        let (mut world, turn) = (World::new(), Rot2::from_angle(angle));
        let floor = Aabb::from_corners(vec2(-half_length, -1.0), vec2(half_length, 0.0));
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
                "{body:?} {half_length} {frame} {step:?}"
            );
        }
        assert!(position.x.abs() < 0.01 && position.y > 0.49, "{body:?} {half_length} {position}");
    }
}
