//! Wrapping, tiles and scrolling, against integer arithmetic.

use math101_core::prelude::*;
use proptest::prelude::*;

use crate::{point, seeded};

fn integer_point() -> impl Strategy<Value = IVec2> {
    (-500..500, -500..500).prop_map(IVec2::from)
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn wrapping_matches_integers(
        min in integer_point(),
        from in integer_point(),
        to in integer_point(),
    ) {
        let size = ivec2(37, 64);
        let world = WrapAround::new(Aabb::from_min_size(min.as_vec2(), size.as_vec2()));
        prop_assert_eq!(
            world.wrap(from.as_vec2()),
            (min + (from - min).rem_euclid(size)).as_vec2()
        );
        let offset = world.offset(from.as_vec2(), to.as_vec2()).as_ivec2();
        prop_assert_eq!((from + offset - to).rem_euclid(size), IVec2::ZERO);
        prop_assert!((2 * offset.abs()).cmple(size).all());
    }

    #[test]
    fn tiles_match_integers(at in integer_point()) {
        let size = ivec2(16, 7);
        let expected = (at.div_euclid(size), at.rem_euclid(size).as_vec2());
        prop_assert_eq!(tile_and_offset(at.as_vec2(), size.as_vec2()), expected);
    }

    #[test]
    fn a_snapped_camera_puts_the_origin_on_a_pixel(
        center in point(9.0),
        zoom in 1.0_f32..9.0,
        angle in -3.0_f32..3.0,
    ) {
        let mut camera = Camera::new(vec2(321.0, 180.0));
        (camera.center, camera.zoom, camera.rotation) = (center, zoom, Rot2::from_angle(angle));
        let (before, after) =
            (camera.world_to_screen(Vec2::ZERO), camera.snapped().world_to_screen(Vec2::ZERO));
        prop_assert!(after.abs_diff_eq(after.round(), 1e-3) && after.abs_diff_eq(before, 0.501));
    }
}

#[test]
fn just_below_zero_stays_in_range() {
    let (at, size) = (vec2(-1e-20, -0.0), vec2(16.0, 16.0));
    assert_eq!(tile_and_offset(at, size), (ivec2(-1, 0), vec2(16_f32.next_down(), 0.0)));
    assert_eq!(WrapAround::new(Aabb::from_min_size(Vec2::ZERO, size)).wrap(at), Vec2::ZERO);
}

#[test]
fn nothing_is_near_nan_or_infinity() {
    for bad in [f32::NAN, f32::INFINITY] {
        assert!(!approx_eq(bad, bad, f32::INFINITY) && !approx_eq_relative(bad, 1.0, 0.5));
    }
}
