//! Rotations, poses, rays, halfspaces and the camera.

use std::f32::consts::PI;

use math101_core::prelude::*;
use proptest::prelude::*;

use crate::{point, seeded};

fn camera() -> impl Strategy<Value = Camera> {
    (point(100.0), 0.5_f32..50.0, -PI..PI).prop_map(|(center, zoom, angle)| {
        let mut camera = Camera::new(vec2(800.0, 600.0));
        (camera.center, camera.zoom, camera.rotation) = (center, zoom, Rot2::from_angle(angle));
        camera
    })
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn rotations_add_their_angles(a in -1.5_f32..1.5, b in -1.5_f32..1.5) {
        prop_assert!(((Rot2::from_angle(a) * Rot2::from_angle(b)).angle() - (a + b)).abs() < 1e-6);
    }

    #[test]
    fn poses_compose_and_invert(
        p in point(9.0),
        q in point(9.0),
        at in point(9.0),
        a in -PI..PI,
        b in -PI..PI,
    ) {
        let (parent, child) =
            (Pose::new(p, Rot2::from_angle(a)), Pose::new(q, Rot2::from_angle(b)));
        let world = parent.transform_point(child.transform_point(at));
        prop_assert!((parent * child).transform_point(at).abs_diff_eq(world, 2e-5));
        prop_assert!((parent * child).inverse().transform_point(world).abs_diff_eq(at, 2e-5));
    }

    #[test]
    fn a_crossing_is_on_the_line_and_the_segment(
        normal in point(1.0),
        a in point(9.0),
        b in point(9.0),
    ) {
        let line = Halfspace::new(normal, Vec2::ONE);
        let crossing = line.crossing(&Segment::new(a, b));
        prop_assert_eq!(crossing.is_some(), normal.dot(a - 1.0) * normal.dot(b - 1.0) <= 0.0);
        if let Some(point) = crossing {
            prop_assert!(line.signed_distance(point).abs() < 1e-5);
            prop_assert!(point.distance(a) + point.distance(b) - a.distance(b) < 1e-5);
        }
    }

    #[test]
    fn screen_and_world_coordinates_round_trip(camera in camera(), pixel in point(400.0)) {
        let pixel = pixel.abs();
        let world = camera.screen_to_world(pixel);
        prop_assert!(camera.world_to_screen(world).abs_diff_eq(pixel, 2e-3));
        let visible = camera.visible_bounds();
        prop_assert!(world.clamp(visible.min(), visible.max()).abs_diff_eq(world, 1e-3));
    }

    #[test]
    fn the_world_follows_a_pan_and_holds_still_under_a_zoom(
        mut camera in camera(),
        pixel in point(400.0),
        by in point(99.0),
        factor in 0.5_f32..2.0,
    ) {
        let world = camera.screen_to_world(pixel);
        camera.pan(by);
        camera.zoom_at(pixel + by, factor);
        prop_assert!(camera.world_to_screen(world).abs_diff_eq(pixel + by, 1e-2));
    }
}

#[test]
fn a_million_rotations_do_not_drift_into_a_scaling() {
    let step = Rot2::from_angle(0.01);
    let total = (0..1_000_000).fold(Rot2::IDENTITY, |total, _| total * step);
    assert!((total.direction().length() - 1.0).abs() <= f32::EPSILON);
}

#[test]
fn a_turned_camera_turns_the_world_the_other_way() {
    let mut camera =
        Camera::fit(vec2(200.0, 100.0), &Aabb::from_center_size(Vec2::ZERO, vec2(4.0, 10.0)));
    camera.rotation = Rot2::from_direction(Vec2::Y);
    assert_eq!(camera.world_to_screen(Vec2::Y), vec2(110.0, 50.0));
    let before = camera;
    [0.0, -1.0, f32::NAN, f32::INFINITY]
        .into_iter()
        .for_each(|factor| camera.zoom_at(Vec2::ZERO, factor));
    assert_eq!(camera, before);
}

#[test]
fn directions_of_any_length_are_normalized_exactly() {
    for length in [1e-45, 1e-30, 49.0, 1e38] {
        assert_eq!(Ray::new(Vec2::ZERO, vec2(0.0, length), 1.0).direction(), Vec2::Y);
        assert_eq!(Halfspace::new(vec2(-length, 0.0), Vec2::ZERO).normal(), Vec2::NEG_X);
    }
    assert_eq!(Ray::new(Vec2::ONE, Vec2::ZERO, f32::INFINITY), Ray::between(Vec2::ONE, Vec2::ONE));
    assert_eq!(Rot2::from_direction(Vec2::ZERO), Rot2::IDENTITY);
}

#[test]
fn a_segment_on_or_beside_the_line() {
    let line = Halfspace::new(Vec2::Y, Vec2::ZERO);
    assert_eq!(line.crossing(&Segment::new(Vec2::X, Vec2::NEG_X)), Some(Vec2::X));
    assert_eq!(line.crossing(&Segment::new(Vec2::Y, Vec2::ONE)), None);
    assert_eq!(line.crossing(&Segment::new(Vec2::NAN, Vec2::ONE)), None);
}
