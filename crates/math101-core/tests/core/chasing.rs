//! Chasing, against sampling over time.

use math101_core::prelude::*;
use proptest::prelude::*;

use crate::{point, seeded};

fn times() -> impl Iterator<Item = f32> {
    (0..3000_u16).map(|step| f32::from(step) / 100.0)
}

#[test]
fn five_steps_towards_a_point_at_any_scale() {
    for scale in [1.0, 1.0 / 1_048_576.0, -4096.0] {
        let mut at = Vec2::ZERO;
        for expected in [0.375, 0.75, 1.0, 1.0, 1.0] {
            at = move_towards(at, Vec2::X * scale, 0.375 * f32::abs(scale));
            assert_eq!(at, Vec2::X * expected * scale);
        }
    }
}

#[test]
fn equal_speeds_meet_only_if_the_target_is_coming_nearer() {
    let time =
        |velocity: Vec2| intercept(Vec2::ZERO, 5.0, vec2(6.0, 0.0), velocity).map(|it| it.time);
    let velocities = [vec2(-5.0, 0.0), vec2(-3.0, 4.0), vec2(0.0, 5.0), vec2(3.0, 4.0)];
    assert_eq!(velocities.map(time), [Some(0.6), Some(1.0), None, None]);
    for x in 1..50_u8 {
        let target = vec2(x.into(), 1.0);
        assert_eq!(intercept(Vec2::ZERO, 5.0, target, vec2(3.0, 4.0)), None);
    }
    assert_eq!(intercept(Vec2::ZERO, 0.0, Vec2::X, Vec2::NEG_X).unwrap().time, 1.0);
    assert_eq!(intercept(Vec2::ZERO, 0.0, Vec2::X, Vec2::ZERO), None);
}

#[test]
fn pursuit_catches_sooner_than_seeking_and_arriving_never_passes() {
    let drift = vec2(0.0, 3.0);
    let frames_to_catch = |chase: &dyn Fn(Vec2, Vec2) -> Vec2| {
        let (mut at, mut target) = (Vec2::ZERO, vec2(8.0, 0.0));
        (0..999).position(|_| {
            (at, target) = (at + chase(at, target) / 60.0, target + drift / 60.0);
            at.distance(target) < 0.05
        })
    };
    // In closed form they take 2 and 2.5 seconds.
    assert_eq!(frames_to_catch(&|at, target| pursue(at, 5.0, target, drift)), Some(119));
    assert!(
        frames_to_catch(&|at, target| seek(at, 5.0, target)).is_some_and(|n| n.abs_diff(149) <= 2)
    );

    let path = (0..600).scan(Vec2::ZERO, |at, _| {
        *at += arrive(*at, 5.0, vec2(8.0, 0.0), 1.0) / 60.0;
        Some(at.x)
    });
    assert!((7.9999..=8.0).contains(&path.fold(0.0, f32::max)));
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn an_intercept_is_the_earliest_there_is(
        from in point(9.0),
        speed in 0.0_f32..6.0,
        target in point(9.0),
        drift in point(5.0),
    ) {
        let found = intercept(from, speed, target, drift);
        let earliest = found.map_or(f32::MAX, |it| it.time);
        let lead = |time: f32| (target + drift * time).distance(from) - speed * time;
        prop_assert!(times().take_while(|&time| time < earliest).all(|time| lead(time) > -1e-4));
        if let Some(it) = found {
            let within = 1e-5 * (10.0 + it.point.length());
            prop_assert!((it.velocity.length() - speed).abs() < 1e-5 && it.time >= 0.0);
            prop_assert!((from + it.velocity * it.time).distance(it.point) < within);
            prop_assert!((target + drift * it.time).distance(it.point) < within);
        }
    }

    #[test]
    fn nothing_is_closer_than_the_closest_approach(
        a in point(9.0),
        u in point(3.0),
        b in point(9.0),
        v in point(3.0),
    ) {
        let (pass, apart) =
            (closest_approach(a, u, b, v), |time: f32| (b - a + (v - u) * time).length());
        prop_assert!(pass.time >= 0.0 && (apart(pass.time) - pass.distance).abs() < 1e-5);
        prop_assert!(times().all(|time| apart(time) > pass.distance - 1e-5));
    }
}
