//! Angles and directions, against sines and cosines in `f64`.

use std::f32::consts::{PI, TAU};

use math101_core::prelude::*;
use proptest::prelude::*;

use crate::{point, seeded};

fn unit(radians: f32) -> Vec2 {
    vec2(libm::cos(radians.into()) as f32, libm::sin(radians.into()) as f32)
}

#[test]
fn the_angle_across_the_negative_x_axis() {
    let (from, to) = (vec2(-0.96, -0.28), vec2(-0.97, 0.26));
    for scale in [1.0, 1e-30, 1e30] {
        assert!((angle_between(from * scale, to * scale) + 0.545679).abs() < 1e-6);
        assert!((angle_between(to * scale, from) - 0.545679).abs() < 1e-6);
    }
}

#[test]
fn halfway_across_a_full_turn() {
    assert!((lerp_angle(6.0, 0.2, 0.5) + 0.041593).abs() < 1e-6);
    assert!((lerp_angle(0.2, 6.0, 0.5) + 0.041593).abs() < 1e-6);
}

#[test]
fn the_ends_of_the_ranges() {
    assert_eq!([PI, -PI, 1e-30].map(wrap_angle), [PI, PI, 1e-30]);
    assert_eq!(
        [vec2(1.0, -1e-20), vec2(-0.0, -0.0), vec2(-1.0, -0.0)].map(heading),
        [0.0, 0.0, PI]
    );
    assert_eq!(angle_between(Vec2::NEG_X, Vec2::X), PI);
    assert_eq!(angle_between(Vec2::ZERO, Vec2::NEG_ONE), 0.0);
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn wrapping_keeps_the_direction(angle in prop_oneof![-20.0_f32..20.0, -1e7_f32..1e7]) {
        let wrapped = wrap_angle(angle);
        prop_assert!(
            wrapped > -PI && wrapped <= PI && unit(wrapped).abs_diff_eq(unit(angle), 1e-6)
        );
    }

    #[test]
    fn turning_gets_nearer_by_its_limit_and_never_passes(
        from in -9.0_f32..9.0,
        to in -9.0_f32..9.0,
        limit in 0.0_f32..4.0,
    ) {
        let apart = |angle: f32| angle_between(unit(angle), unit(to)).abs();
        prop_assert!(
            (apart(turn_towards(from, to, limit)) - (apart(from) - limit).max(0.0)).abs() < 1e-5
        );
    }

    #[test]
    fn headings_bearings_and_polar_form_round_trip(vector in point(9.0)) {
        prop_assert!(
            (0.0..TAU).contains(&heading(vector)) && (0.0..TAU).contains(&bearing(vector))
        );
        prop_assert!(unit(heading(vector)).abs_diff_eq(vector.normalize(), 1e-6));
        prop_assert!(from_bearing(bearing(vector)).abs_diff_eq(vector.normalize(), 1e-6));
        prop_assert!(Vec2::from(Polar::from(vector)).abs_diff_eq(vector, 1e-5));
    }

    #[test]
    fn snapping_takes_the_nearest_direction(vector in point(9.0), count in 1..40_u16) {
        let direction = |index: u32| unit(TAU * index as f32 / f32::from(count));
        let best =
            (0..count.into()).map(|index| direction(index).dot(vector)).fold(f32::MIN, f32::max);
        let snapped = snap_direction(vector, count.into());
        prop_assert!(snapped.dot(vector) > best - 1e-4);
        prop_assert!(snapped.abs_diff_eq(direction(direction_index(vector, count.into())), 2e-6));
    }

    #[test]
    fn sides_and_views_follow_the_angle(
        facing in -PI..PI,
        turn in -3.1_f32..3.1,
        view in 0.0..TAU,
    ) {
        let (ahead, offset) = (unit(facing) * 3.0, unit(facing + turn) * 0.1);
        prop_assert_eq!(
            side_of(ahead, offset),
            Some(if turn > 0.0 { Side::Left } else { Side::Right })
        );
        prop_assert_eq!(is_in_front(ahead, offset), turn.abs() < PI / 2.0);
        prop_assert_eq!(is_in_view(ahead, offset, view), turn.abs() < view / 2.0);
    }
}
