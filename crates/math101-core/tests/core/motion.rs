//! Motion, against many tiny steps in `f64` and against conservation laws.

use math101_core::prelude::*;
use proptest::prelude::*;

use crate::{point, seeded};

/// The position and velocity after a second of `acceleration`, by the midpoint method.
fn integrate(start: (f32, f32), acceleration: impl Fn(f64, f64) -> f64) -> (f32, f32) {
    const STEP: f64 = 2e-5;
    let (p, v) = (0..50_000).fold((f64::from(start.0), f64::from(start.1)), |(p, v), _| {
        let (half_p, half_v) = (p + v * STEP / 2.0, v + acceleration(p, v) * STEP / 2.0);
        (p + half_v * STEP, v + acceleration(half_p, half_v) * STEP)
    });
    (p as f32, v as f32)
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_spring_solves_its_equation(
        hz in 0.0_f32..3.0,
        ratio in prop_oneof![Just(0.0), Just(1.0), 0.0_f32..1.0, 1.0_f32..30.0],
    ) {
        let rate = std::f64::consts::TAU * f64::from(hz);
        let expected = integrate((1.0, 2.0), |p, v| {
            rate * rate * (3.0 - p) - 2.0 * f64::from(ratio) * rate * v
        });
        prop_assert!(
            Vec2::from(Spring::new(hz, ratio).step(1.0, 2.0, 3.0, 1.0))
                .abs_diff_eq(expected.into(), 1e-4)
        );
    }

    #[test]
    fn drag_solves_its_equation(
        rate in 0.0_f32..5.0,
        crawl in 0.0_f32..2.0,
        speed in 0.0_f32..9.0,
    ) {
        let expected = integrate((0.0, speed), |_, v| {
            if v > 0.0 { -f64::from(rate) * (v + f64::from(crawl)) } else { 0.0 }
        });
        prop_assert!(
            Vec2::from(Friction::with_drag(rate, crawl).step(0.0, speed, 1.0))
                .abs_diff_eq(expected.into(), 2e-4)
        );
    }

    #[test]
    fn a_bounce_keeps_the_tangent_velocity_and_scales_the_normal_one(
        velocity in point(9.0),
        normal in point(3.0),
        restitution in 0.0_f32..1.0,
    ) {
        let (after, unit) = (bounce(velocity, normal, restitution), normal.normalize());
        let before = velocity.dot(unit);
        prop_assert!((after - velocity).perp_dot(unit).abs() < 1e-5);
        prop_assert!((after.dot(unit) - before.max(-before * restitution)).abs() < 1e-5);
    }

    #[test]
    fn throws_land_on_their_target(
        from in point(9.0),
        to in point(9.0),
        gravity in point(9.0),
        speed in 0.1_f32..20.0,
    ) {
        let lands = |throw: &Launch| {
            let end = from + throw.velocity * throw.time + gravity * throw.time * throw.time / 2.0;
            end.distance(to) < 1e-5 * (1.0 + throw.velocity.length() * throw.time)
        };
        prop_assert!(lands(&launch_in_time(from, to, gravity, speed / 4.0).unwrap()));
        match launch_at_speed(from, to, gravity, speed) {
            Some(throws) => {
                prop_assert!(throws[0].time <= throws[1].time);
                prop_assert!(throws.iter().all(|throw| lands(throw) && (throw.velocity.length() - speed).abs() < 1e-4));
            }
            None => {
                let needed = |time: f32| ((to - from) / time - gravity * time / 2.0).length();
                prop_assert!((1..2000_u16).all(|step| needed(f32::from(step) / 100.0) > speed));
            }
        }
    }
}

#[test]
fn an_elliptic_orbit_keeps_its_energy_for_thousands_of_periods() {
    let sun = Attractor::new(Vec2::ZERO, 100.0, 0.5);
    let energy = |(p, v): (Vec2, Vec2)| v.length_squared() / 2.0 - 100.0 / p.length();
    let start = (vec2(5.0, 0.0), vec2(0.0, 3.5));
    let mut state = start;
    for _ in 0..600_000 {
        state = sun.step(state.0, state.1, 1.0 / 60.0);
        assert!((energy(state) / energy(start) - 1.0).abs() < 2e-3, "{state:?}");
    }
}

#[test]
fn a_fall_through_the_centre_comes_back_no_higher() {
    let sun = Attractor::new(Vec2::ZERO, 100.0, 1.0);
    let fall = std::iter::successors(Some((vec2(4.0, 0.0), Vec2::ZERO)), |&(p, v)| {
        Some(sun.step(p, v, 1.0 / 240.0))
    });
    let farthest = fall.take(2400).map(|(p, _)| -p.x).fold(0.0, f32::max);
    assert!((farthest - 4.0).abs() < 0.05, "{farthest}");
}

#[test]
fn a_later_release_jumps_higher() {
    let jump = Jump::new(2.0, 0.4).tap_height(0.5).held_height(3.0);
    let peak = |held_frames: u8| {
        let flight = (0..120).scan((0.0, jump.speed()), |state, frame| {
            *state = jump.step(state.0, state.1, frame < held_frames, 1.0 / 60.0);
            Some(state.0)
        });
        flight.fold(0.0, f32::max)
    };
    let peaks = [0, 5, 10, 20, 100].map(peak);
    assert!(
        peaks.is_sorted_by(|a, b| a < b)
            && (peaks[0] - 0.5).abs() < 1e-3
            && (peaks[4] - 3.0).abs() < 1e-3
    );
}
