//! Integer math, against `f64` and `i128`.

use std::f64::consts::TAU;

use math101_core::prelude::*;
use proptest::prelude::*;

use crate::seeded;

fn number() -> impl Strategy<Value = i32> {
    prop_oneof![any::<i32>(), -300..300, Just(i32::MIN), Just(i32::MAX), Just(0)]
}

#[test]
fn every_byte_angle_is_right_and_round_trips() {
    for angle in (0..=255).map(ByteAngle) {
        let (sin, cos) = libm::sincos(f64::from(angle.0) * TAU / 256.0);
        assert_eq!([angle.cos(), angle.sin()], [cos, sin].map(|x| (x * 16_384.0).round() as i32));
        assert_eq!(ByteAngle::from_direction(angle.direction()), angle);
        assert_eq!(ByteAngle::from_radians(angle.to_radians()), angle);
        assert_eq!(ByteAngle::asin(angle.sin()).sin(), angle.sin());
        assert_eq!(ByteAngle::acos(angle.cos()).cos(), angle.cos());
    }
    assert_eq!([i32::MIN, i32::MAX].map(ByteAngle::asin), [ByteAngle(192), ByteAngle(64)]);
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn a_direction_gets_the_nearest_step(x in number(), y in number()) {
        let steps = libm::atan2(y.into(), x.into()) * 256.0 / TAU;
        let off =
            libm::remainder(f64::from(ByteAngle::from_direction(ivec2(x, y)).0) - steps, 256.0);
        prop_assert!(off.abs() < 0.502);
    }

    #[test]
    fn mul_div_matches_wider_integers(a in number(), b in number(), c in number()) {
        let exact = (i128::from(a) * i128::from(b)).checked_div(c.into());
        prop_assert_eq!(mul_div(a, b, c), exact.and_then(|exact| exact.try_into().ok()));
    }

    #[test]
    fn octagonal_length_is_within_its_stated_error(x in number(), y in number()) {
        let exact = libm::hypot(x.into(), y.into());
        prop_assert!(
            (f64::from(octagonal_length(ivec2(x, y))) - exact).abs() <= 0.041 * exact + 0.5
        );
    }

    #[test]
    #[cfg(feature = "fixed")]
    fn fixed_vectors_match_floats_and_saturate(
        bits in [number(), number(), number()],
        step: u8,
    ) {
        let [x, y, factor] = bits.map(math101_core::fixed::types::I16F16::from_bits);
        let (vector, other) = (FixedVec2::new(x, y), FixedVec2::new(factor, x));
        let (float, other_float) = (vector.to_vec2(), other.to_vec2());
        let matches = |fixed: FixedVec2, float: Vec2, within: f32| {
            fixed
                .to_vec2()
                .abs_diff_eq(float.clamp(Vec2::splat(-32_768.0), Vec2::splat(32_768.0)), within)
        };
        prop_assert!(
            matches(vector + other, float + other_float, 0.01) && matches(-vector, -float, 0.01)
        );
        prop_assert!(matches(vector * factor, float * other_float.x, 0.01));
        prop_assert!(matches(vector.normalize_or_zero(), float.normalize_or_zero(), 2e-5));
        let turned = Rot2::from_angle(ByteAngle(step).to_radians()) * float;
        prop_assert!(matches(vector.rotate(ByteAngle(step)), turned, 2e-5 + 5e-5 * float.length()));
        prop_assert!((vector.length().to_num::<f32>() - float.length().min(32_768.0)).abs() < 0.01);
        let within = 1e-9 + 1e-6 * float.length() * other_float.length();
        prop_assert!((vector.dot(other).to_num::<f32>() - float.dot(other_float)).abs() <= within);
        prop_assert!(
            (vector.perp_dot(other).to_num::<f32>() - float.perp_dot(other_float)).abs() <= within
        );
    }
}
