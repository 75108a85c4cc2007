//! Colliders from Bevy's primitives, against Bevy's own areas and bounds.

use std::f32::consts::PI;

use bevy::prelude::*;
use math101_bevy::prelude::*;

fn area(collider: &Collider) -> f32 {
    let area = |own: &Triangle2d| {
        let [a, b, c] = own.vertices;
        (b - a).perp_dot(c - a) / 2.0
    };
    collider.triangles().iter().map(area).sum()
}

#[track_caller]
fn check_bounds(primitive: impl Bounded2d + Clone + Into<Collider>) {
    let (collider, theirs): (Collider, _) =
        (primitive.clone().into(), primitive.aabb_2d(Vec2::ZERO));
    let ours = Aabb2d::from_point_cloud(Vec2::ZERO, &collider.outlines().concat());
    assert_eq!(
        collider.aabb(Vec2::X, 0.0).map(|own| own.contains(ours.center() + Vec2::X)),
        Some(true)
    );
    let doubt = 0.01 * theirs.half_size().max_element();
    assert!(
        ours.min.abs_diff_eq(theirs.min, doubt) && ours.max.abs_diff_eq(theirs.max, doubt),
        "{ours:?}"
    );
}

#[track_caller]
fn check(primitive: impl Bounded2d + Measured2d + Clone + Into<Collider>) {
    let ratio = area(&primitive.clone().into()) / primitive.area();
    assert!((0.93..1.001).contains(&ratio), "{ratio}");
    check_bounds(primitive);
}

#[test]
fn primitives_have_the_areas_and_bounds_that_bevy_gives_them() {
    check(Circle::new(2.0));
    check(Ellipse::new(3.0, 1.0));
    check(Rectangle::new(3.0, 1.0));
    check(Capsule2d::new(0.5, 3.0));
    check(Rhombus::new(3.0, 1.0));
    check(Annulus::new(1.0, 2.0));
    check(Triangle2d::new(Vec2::Y, Vec2::X * 3.0, Vec2::NEG_ONE));
    (3..9).for_each(|sides| check(RegularPolygon::new(2.0, sides)));
    for half_angle in [0.1, 0.3, 1.0, PI / 2.0, 2.0, 3.1, PI] {
        check(CircularSector::new(2.0, half_angle));
        check(CircularSegment::new(2.0, half_angle));
        check_bounds(Arc2d::new(2.0, half_angle));
    }
    let dart = [vec2(0.0, 0.0), vec2(3.0, 1.0), vec2(0.0, 2.0), vec2(1.0, 1.0)];
    check_bounds(Polygon::new(dart));
    check_bounds(Polyline2d::new(dart));
    check_bounds(ConvexPolygon::new(dart[..3].to_vec()).unwrap());
    check_bounds(Segment2d::new(dart[1], dart[2]));
    assert_eq!(area(&Polygon::new(dart).into()), 2.0);
}

#[test]
fn constructors_make_the_areas_that_their_sizes_say() {
    let square = |half: f32| {
        [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
            .map(|own| Vec2::from(own) * half)
            .to_vec()
    };
    let pair = [
        (Vec2::ZERO, 0.0, Rectangle::new(2.0, 1.0)),
        (Vec2::X * 5.0, 1.0, Rectangle::new(1.0, 3.0)),
    ];
    let cases = [
        (Collider::round_rectangle(2.0, 3.0, 1.0), 6.0 + 10.0 + PI),
        (Collider::round_rectangle(0.0, 3.0, 1.0), 6.0 + PI),
        (Collider::capsule_endpoints(1.0, Vec2::ZERO, vec2(3.0, 4.0)), 10.0 + PI),
        (Collider::from_rings(&[square(2.0), square(1.0)]), 12.0),
        (Collider::from_bitmap(9, 9, 0.0, |x, y| x < 4 && y < 5), 20.0),
        (Collider::compound(pair), 5.0),
        (Collider::grid(3, 2, vec2(2.0, 1.0), |_, _| Tile::slope(0.0, 1.0)), 6.0),
        (Aabb2d::new(Vec2::ONE, vec2(1.0, 2.0)).into(), 8.0),
        (BoundingCircle::new(Vec2::ONE, 1.0).into(), PI),
    ];
    for (collider, right) in cases {
        assert!((area(&collider) / right - 1.0).abs() < 0.005, "{collider:?}");
        assert!((collider.area() / right - 1.0).abs() < 1e-5, "{collider:?}");
    }
}

#[test]
fn layer_masks_are_sets() {
    let mut mask = LayerMask::from([1, 4]);
    mask.add(8);
    mask.remove(1);
    assert_eq!(mask, 4 | LayerMask(8));
    assert!(mask.has_all([4, 8]) && !mask.has_all([4, 1]));
}
