//! NaN, infinity and the extremes of `f32`.

use math101_collide::prelude::*;
use proptest::prelude::*;
use proptest::sample::select;

use crate::shapes::{regular, seeded};

fn kinds(a: Vec2, b: Vec2, radius: f32) -> [Shape; 6] {
    [
        Circle::new(a, radius).into(),
        Capsule::new(a, b, radius).into(),
        regular(5, 1.0).rounded(radius).into(),
        regular(20, 1.0).rounded(radius).into(),
        Aabb::from_corners(a, b).into(),
        Segment::new(a, b).into(),
    ]
}

fn assert_touches_nothing(bad: &impl math101_collide::Collidable) {
    for good in &kinds(Vec2::NEG_ONE, Vec2::ONE, 5.0) {
        assert!(!overlaps(bad, good) && !overlaps(good, bad));
        assert_eq!((contact(bad, good), contact_within(good, bad, 1.0)), (None, None));
        assert_eq!((sweep(bad, Vec2::X, good), sweep(good, Vec2::X, bad)), (None, None));
        assert!(separation(bad, good).distance.is_nan() && separation(good, bad).distance.is_nan());
    }
    assert!(!contains(bad, Vec2::ZERO) && closest_point(bad, Vec2::ZERO).is_nan());
    assert_eq!(raycast(&Ray::new(vec2(-9.0, 0.0), Vec2::X, 99.0), bad), None);
}

#[test]
fn what_is_not_finite_touches_nothing() {
    for bad in [f32::NAN, f32::INFINITY] {
        kinds(Vec2::ZERO, Vec2::ONE, bad)[..4].iter().for_each(assert_touches_nothing);
        for point in [vec2(bad, 0.0), vec2(0.0, -bad)] {
            assert_touches_nothing(&Circle::new(point, 1.0));
            for (a, b) in [(point, Vec2::ZERO), (Vec2::ZERO, point)] {
                assert_touches_nothing(&Aabb::from_corners(a, b));
                assert_touches_nothing(&Capsule::new(a, b, 1.0));
                assert_eq!(
                    crossing(&Segment::new(a, b), &Segment::new(Vec2::ZERO, Vec2::ONE)),
                    None
                );
            }
            for good in &kinds(Vec2::NEG_ONE, Vec2::ONE, 5.0) {
                assert_touches_nothing(&good.at(point));
                assert_touches_nothing(&good.at(Pose::new(Vec2::ZERO, Rot2::from_angle(bad))));
                assert!(!contains(good, point));
                assert_eq!(sweep(good, point, good), None);
                assert_eq!(raycast(&Ray::new(point, Vec2::X, 9.0), good), None);
                assert_eq!(raycast(&Ray::new(Vec2::ZERO, point, 9.0), good), None);
                assert_eq!(raycast(&Ray::new(Vec2::ZERO, Vec2::X, f32::NAN), good), None);
            }
        }
    }
}

#[test]
fn a_negative_radius_counts_as_zero() {
    let probe = Circle::new(vec2(4.0, 3.0), 1.0);
    for (negative, zero) in
        kinds(Vec2::ZERO, Vec2::X, -2.0).iter().zip(&kinds(Vec2::ZERO, Vec2::X, 0.0))
    {
        assert_eq!(separation(negative, &probe), separation(zero, &probe));
    }
}

fn number() -> impl Strategy<Value = f32> {
    let sizes = [0.0, 1e-45, 1e-38, 1e-20, 1e20, 1e36, 9e36, f32::MAX, f32::INFINITY, f32::NAN];
    prop_oneof![3 => -2.0_f32..2.0, 1 => select(sizes.to_vec()), 1 => select(sizes.map(|x| -x).to_vec())]
}

fn vector() -> impl Strategy<Value = Vec2> {
    (number(), number()).prop_map(Vec2::from)
}

fn shape() -> impl Strategy<Value = Shape> {
    (0..7_usize, vector(), vector(), vector(), number()).prop_map(|(kind, a, b, c, radius)| {
        match Polygon::new(&[a, b, c]) {
            Ok(triangle) if kind == 6 => triangle.into(),
            _ => kinds(a, b, radius)[kind % 6].clone(),
        }
    })
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn whatever_comes_back_is_usable(a in shape(), b in shape(), v in vector(), x in number()) {
        let is_unit = |normal: Vec2| (normal.length() - 1.0).abs() < 1e-5;
        let manifold = contact(&a, &b);
        prop_assert_eq!(overlaps(&a, &b), manifold.is_some());
        for manifold in [manifold, contact_within(&a.at(v), &b, x)].into_iter().flatten() {
            prop_assert!(is_unit(manifold.normal) && manifold.depth.is_finite());
            prop_assert!(manifold.points().iter().all(|point| !point.position.is_nan()));
        }
        prop_assert!(is_unit(separation(&a, &b).normal));
        if let Some(hit) = sweep(&a, v, &b) {
            prop_assert!(
                is_unit(hit.normal) && (0.0..=1.0).contains(&hit.fraction) && !hit.point.is_nan()
            );
        }
        if let Some(hit) = raycast(&Ray::new(a.centroid(), v, x), &b) {
            prop_assert!(is_unit(hit.normal) && hit.distance >= 0.0 && !hit.point.is_nan());
        }
    }
}

#[test]
fn overlaps_and_contact_agree_on_where_the_range_ends() {
    let far = Circle::new(vec2(3e37, 0.0), 1.0);
    let vast = Polygon::new(&[vec2(-3e37, -3e37), vec2(3e37, -3e37), vec2(0.0, 3e37)]).unwrap();
    let quarter = Pose::new(Vec2::ZERO, Rot2::from_direction(Vec2::Y));
    let (far, upright, turned) = (&far.at(Vec2::ZERO), &vast.at(Vec2::ZERO), &vast.at(quarter));
    assert_eq!((overlaps(far, far), contact(far, far)), (false, None));
    assert_eq!((overlaps(upright, turned), contact(upright, turned)), (false, None));
    let speck = Circle::new(vec2(3e37, 0.0), 0.0);
    assert_eq!(raycast(&Ray::new(Vec2::Y, Vec2::Y, 1.0), &speck.at(Vec2::ZERO)), None);
}
