//! Everything that claims to ignore the frame rate, at 30, 60 and 240 Hz and in one long step.

use std::time::Duration;

use math101_core::prelude::*;

type State = (Vec2, Vec2);

/// The state after one second of `step`, which must be the same at every rate.
fn after_a_second(start: State, step: impl Fn(State, f32) -> State) -> State {
    let at_once = step(start, 1.0);
    for hz in [30_u8, 60, 240] {
        let end = (0..hz).fold(start, |state, _| step(state, 1.0 / f32::from(hz)));
        assert!(
            end.0.abs_diff_eq(at_once.0, 2e-4) && end.1.abs_diff_eq(at_once.1, 2e-4),
            "{hz}: {end:?} {at_once:?}"
        );
    }
    at_once
}

const START: State = (vec2(1.0, 2.0), vec2(3.0, 4.0));

#[test]
fn constant_acceleration() {
    let end = after_a_second(START, |(p, v), dt| accelerate(p, v, vec2(0.0, -10.0), dt));
    assert_eq!(end, (vec2(4.0, 1.0), vec2(3.0, -6.0)));
}

#[test]
fn friction_and_drag() {
    for (friction, stops) in [
        (Friction::new(2.0), false),
        (Friction::new(7.0), true),
        (Friction::with_drag(1e-3, 1000.0), false),
        (Friction::with_drag(2.0, 0.0), false),
        (Friction::with_drag(6.0, 0.1), true),
    ] {
        assert_eq!(
            after_a_second(START, |(p, v), dt| friction.step(p, v, dt)).1 == Vec2::ZERO,
            stops
        );
    }
}

#[test]
fn jumps_across_their_peak() {
    let jump = Jump::new(2.0, 0.37).tap_height(0.7).held_height(3.0);
    for is_held in [false, true] {
        let end = after_a_second((Vec2::ZERO, Vec2::Y * jump.speed()), |(p, v), dt| {
            let (height, velocity) = jump.step(p.y, v.y, is_held, dt);
            (Vec2::Y * height, Vec2::Y * velocity)
        });
        assert!(end.1.y < 0.0);
    }
}

#[test]
fn springs_at_every_damping() {
    for ratio in [0.0, 0.3, 0.999_999, 1.0, 1.000_001, 4.0, 1000.0] {
        let end =
            after_a_second(START, |(p, v), dt| Spring::new(1.3, ratio).step(p, v, Vec2::X, dt));
        assert_ne!(end, START);
    }
}

#[test]
fn smoothing_moving_and_turning() {
    let end = after_a_second(START, |(a, b), dt| {
        (smooth_towards(a, vec2(9.0, 2.0), 0.5, dt), move_towards(b, Vec2::ZERO, 2.5 * dt))
    });
    assert_eq!(end, (vec2(7.0, 2.0), vec2(1.5, 2.0)));
    let end = after_a_second(START, |(a, _), dt| {
        (vec2(turn_towards(a.x, -2.5, 2.5 * dt), turn_towards(a.y, 2.5, 2.5 * dt)), Vec2::ZERO)
    });
    assert!(end.0.abs_diff_eq(vec2(wrap_angle(3.5), 2.5), 1e-6));
}

#[test]
fn a_camera_that_follows() {
    let end = after_a_second(START, |(center, target), dt| {
        let mut camera = Camera::new(Vec2::ONE);
        camera.center = center;
        camera.follow(target, vec2(2.0, 6.0), 0.5, dt);
        (camera.center, target)
    });
    assert_eq!(end.0, vec2(1.75, 2.0));
}

#[test]
fn a_fixed_timestep_loses_no_time_in_an_hour() {
    for hz in [30_u32, 60, 240] {
        let mut clock = FixedTimestep::from_hz(60);
        let time = |frame: u32| Duration::from_secs(frame.into()) / hz;
        let steps: u32 =
            (0..3600 * hz).map(|frame| clock.advance(time(frame + 1) - time(frame))).sum();
        assert_eq!((steps, clock.blend()), (3600 * 60, 0.0));
    }
    assert_eq!(FixedTimestep::from_hz(60).advance(Duration::MAX), 60);
    assert_eq!(FixedTimestep::from_hz(u32::MAX).advance(Duration::MAX), u32::MAX);
}
