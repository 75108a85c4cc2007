//! Polygons that follow round shapes, against the closed forms of those shapes.

use std::f32::consts::{PI, TAU};

use math101_core::prelude::*;
use math101_core::{PolygonError, TransformError};
use proptest::prelude::*;

use crate::{point, seeded};

/// Each vertex, and the middle of the edge that starts there.
fn corners_and_middles(polygon: &Polygon) -> impl Iterator<Item = (Vec2, Vec2)> {
    let next = polygon.vertices().cycle().skip(1);
    polygon.vertices().zip(next).map(|(own, next)| (own, own.midpoint(next)))
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn an_ellipse_is_followed_within_one_percent(center in point(9.0), x in 0.5..9.0_f32, y in 0.5..9.0_f32) {
        let radii = vec2(x, y);
        for (corner, middle) in corners_and_middles(&Polygon::ellipse(center, radii).unwrap()) {
            let [corner, middle] = [corner, middle].map(|at| ((at - center) / radii).length());
            prop_assert!((corner - 1.0).abs() < 1e-5 && middle > 0.99);
        }
    }

    #[test]
    fn a_pie_slice_has_the_area_and_centroid_of_a_sector(way in point(9.0), angle in 0.05..=PI) {
        let slice = Polygon::pie_slice(Vec2::ONE, 3.0, way, angle).unwrap();
        prop_assert!((0.99..1.0001).contains(&(slice.area() / (4.5 * angle))));
        let arm = 4.0 * Rot2::from_angle(angle / 2.0).direction().y / angle;
        prop_assert!(slice.centroid().distance(Vec2::ONE + way.normalize() * arm) < 0.01);
    }

    #[test]
    fn a_stretched_capsule_is_followed_within_one_percent(
        end in point(3.0), x in 0.3..3.0_f32, y in 4.0..9.0_f32, angle in 0.0..TAU, is_mirrored: bool
    ) {
        let scale = Affine2::from_scale(vec2(if is_mirrored { -x } else { x }, y));
        let by = scale * Affine2::from(Pose::new(Vec2::ONE, Rot2::from_angle(angle)));
        let capsule = Capsule::new(Vec2::ZERO, end, 1.0);
        let Ok(Shape::Polygon(polygon)) = capsule.stretched(by) else { panic!("it is no polygon") };
        for (corner, middle) in corners_and_middles(&polygon) {
            let [corner, middle] = [corner, middle].map(|at| {
                let at = by.inverse().transform_point2(at);
                at.distance(end * (at.dot(end) / end.length_squared()).clamp(0.0, 1.0))
            });
            prop_assert!((corner - 1.0).abs() < 1e-4 && middle > 0.99, "{corner} {middle}");
        }
    }
}

#[test]
fn stretching_keeps_what_can_stay_exact() {
    let ball = Circle::new(Vec2::X, 1.0);
    let by = |x: f32, y: f32| ball.stretched(Affine2::from_scale(vec2(x, y)));
    assert_eq!(by(-2.0, 2.0), Ok(Circle::new(vec2(-2.0, 0.0), 2.0).into()));
    assert_eq!(by(2.0, 0.0).unwrap().bounds(), Aabb::from_corners(Vec2::ZERO, vec2(4.0, 0.0)));
    assert_eq!(
        [by(f32::NAN, 1.0), by(3e38, 1.0)],
        [(); 2].map(|()| Err(TransformError::NotFinite))
    );
}

#[test]
fn slices_and_ellipses_that_are_no_polygons_are_refused() {
    let slice =
        |radius: f32, way: Vec2, angle: f32| Polygon::pie_slice(Vec2::ZERO, radius, way, angle);
    assert_eq!(slice(1.0, Vec2::X, TAU), Polygon::ellipse(Vec2::ZERO, Vec2::ONE));
    assert_eq!(slice(1.0, Vec2::X, PI).unwrap().bounds().max(), Vec2::ONE);
    assert_eq!(
        [4.0, 90.0].map(|angle| slice(1.0, Vec2::X, angle)),
        [(); 2].map(|()| Err(PolygonError::TooWide))
    );
    assert_eq!(slice(1.0, Vec2::X, f32::NAN), Err(PolygonError::NotFinite { index: 0 }));
    let flat = [slice(-1.0, Vec2::X, 1.0), slice(1.0, Vec2::ZERO, 1.0), slice(1.0, Vec2::X, 0.0)];
    assert_eq!(flat, [(); 3].map(|()| Err(PolygonError::Flat)));
    assert_eq!(Polygon::ellipse(Vec2::ONE, Vec2::X), Err(PolygonError::Flat));
}
