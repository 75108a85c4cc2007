//! What `Polygon::new` accepts and rejects.

use std::f32::consts::TAU;

use math101_core::PolygonError::{self, Concave, Flat, NotFinite, SelfCrossing};
use math101_core::prelude::*;
use proptest::prelude::*;

use crate::{point, seeded};

fn polygon(points: &[(i8, i8)]) -> Result<Polygon, PolygonError> {
    Polygon::new(&points.iter().map(|&(x, y)| vec2(x.into(), y.into())).collect::<Vec<_>>())
}

fn around(count: u16, step: f32) -> Vec<Vec2> {
    (0..count).map(|i| Rot2::from_angle(f32::from(i) * step).direction()).collect()
}

#[test]
fn winding_repeats_and_collinear_points_make_no_difference() {
    let square = polygon(&[(0, 0), (4, 0), (4, 4), (0, 4)]).unwrap();
    assert!(square.vertices().eq([Vec2::ZERO, vec2(4.0, 0.0), vec2(4.0, 4.0), vec2(0.0, 4.0)]));
    for outline in [
        &[(0, 0), (0, 4), (4, 4), (4, 0)][..],
        &[(0, 0), (0, 0), (4, 0), (4, 4), (4, 4), (0, 4), (0, 0)],
        &[(0, 2), (0, 0), (1, 0), (2, 0), (4, 0), (4, 4), (0, 4), (0, 3)],
        &[(0, 0), (0, 2), (0, 4), (4, 4), (4, 0), (0, 0)],
    ] {
        assert_eq!(polygon(outline).as_ref(), Ok(&square), "{outline:?}");
    }
}

#[test]
fn each_invalid_outline_gets_its_own_error() {
    for (outline, error) in [
        (&[][..], Flat),
        (&[(1, 1), (2, 5), (1, 1)], Flat),
        (&[(0, 0), (1, 1), (3, 3), (2, 2)], Flat),
        (&[(0, 0), (4, 0), (4, 4), (2, 1), (0, 4)], Concave { index: 3 }),
        (&[(0, 4), (2, 1), (4, 4), (4, 0), (0, 0)], Concave { index: 1 }),
        (&[(0, 0), (4, 0), (2, 0), (4, 2), (4, 4), (0, 4)], Concave { index: 2 }),
        (&[(0, 0), (0, 4), (4, 0), (4, 4)], SelfCrossing),
        (&[(0, 0), (4, 0), (0, 4), (0, 0), (4, 0), (0, 4)], SelfCrossing),
    ] {
        assert_eq!(polygon(outline), Err(error), "{outline:?}");
    }
    assert_eq!(Polygon::new(&around(5, 0.4 * TAU)), Err(SelfCrossing));
    for bad in [f32::NAN, f32::INFINITY] {
        assert_eq!(Polygon::new(&[Vec2::X, vec2(0.0, bad), Vec2::Y]), Err(NotFinite { index: 1 }));
    }
    assert!(Concave { index: 3 }.to_string().contains("convex_hull"));
}

#[test]
fn a_concavity_is_accepted_only_within_rounding_error() {
    let dented = |depth: f32| {
        Polygon::new(&[vec2(0.0, 1.0), vec2(1.0, 1.0 + depth), vec2(2.0, 1.0), vec2(1.0, 2.0)])
    };
    assert_eq!(dented(f32::EPSILON).unwrap().vertices().len(), 3);
    assert_eq!(dented(1e-5), Err(Concave { index: 1 }));
}

#[test]
fn needles_and_huge_outlines_are_kept() {
    let needle = [Vec2::ZERO, vec2(1.0, 0.0), vec2(0.5, 1e-12)];
    assert!(Polygon::new(&needle).unwrap().vertices().eq(needle));
    let circle = Polygon::new(&around(60_001, TAU / 60_000.0)).unwrap();
    assert!((circle.area() - TAU / 2.0).abs() < 1e-5);
}

#[test]
fn a_shape_stays_small() {
    assert!(size_of::<Shape>() <= 160);
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_convex_outline_survives_being_moved(
        position in point(5000.0),
        angle in 0.0..TAU,
        sides in 3..40_u16,
    ) {
        let corners = around(sides + 1, TAU / f32::from(sides));
        let pose = Pose::new(position, Rot2::from_angle(angle));
        let with_midpoints =
            corners.windows(2).flat_map(|edge| [edge[0], edge[0].lerp(edge[1], 0.3), edge[1]]);
        let mut outline: Vec<Vec2> = with_midpoints.map(|p| pose.transform_point(p)).collect();
        let forwards = Polygon::new(&outline)?;
        outline.reverse();
        prop_assert!((Polygon::new(&outline)?.area() - forwards.area()).abs() < 1e-5);
    }
}
