//! Bounds, area, centroid and inertia.

use std::f32::consts::PI;

use math101_core::prelude::*;

#[test]
fn areas_match_closed_forms() {
    let block = Aabb::from_corners(vec2(1.0, 1.0), vec2(4.0, 3.0));
    let shapes: [(Shape, f32); 6] = [
        (Circle::new(vec2(5.0, 5.0), 2.0).into(), 4.0 * PI),
        (Circle::new(Vec2::ZERO, -2.0).into(), 0.0),
        (block.into(), 6.0),
        (Segment::new(Vec2::ZERO, Vec2::ONE).into(), 0.0),
        (Capsule::new(Vec2::ZERO, vec2(3.0, 4.0), 1.0).into(), 10.0 + PI),
        (Polygon::new(&block.corners()).unwrap().rounded(1.0).into(), 16.0 + PI),
    ];
    for (shape, area) in shapes {
        assert!((shape.area() - area).abs() < 1e-5, "{shape:?}");
    }
}

#[test]
fn inertias_match_closed_forms_wherever_the_shape_is() {
    for at in [Vec2::ZERO, vec2(-1_000_000.0, 500_000.0)] {
        let block = Aabb::from_min_size(at, vec2(3.0, 2.0));
        let triangle = Polygon::new(&[at, at + vec2(4.0, 0.0), at + vec2(0.0, 3.0)]).unwrap();
        // A bar of 5 by 2, and two half discs whose centroids lie 4 / 3π beyond its ends.
        let pill = 10.0 * 29.0 / 12.0 + PI * (0.5 + 6.25 + 5.0 * 4.0 / (3.0 * PI));
        let shapes: [(Shape, f32); 5] = [
            (Circle::new(at, 2.0).into(), 8.0 * PI),
            (block.into(), 6.0 * 13.0 / 12.0),
            (triangle.into(), 6.0 * 25.0 / 18.0),
            (Segment::new(at, at + 1.0).into(), 0.0),
            (Capsule::new(at, at + vec2(3.0, 4.0), 1.0).into(), pill),
        ];
        for (shape, inertia) in shapes {
            assert!((shape.inertia() - inertia).abs() <= 1e-6 * inertia, "{shape:?}");
        }
    }
}

#[test]
fn a_rounded_triangle_matches_a_count_of_grid_points() {
    let corners = [Vec2::ZERO, vec2(6.0, 0.0), vec2(0.0, 2.3)];
    let is_inside = |point: Vec2| {
        let edges = [0, 1, 2].map(|i| (point - corners[i], corners[(i + 1) % 3] - corners[i]));
        let is_near = |&(to, edge): &(Vec2, Vec2)| {
            to.distance(edge * (to.dot(edge) / edge.dot(edge)).clamp(0.0, 1.0)) <= 1.5
        };
        edges.iter().all(|(to, edge)| edge.perp_dot(*to) >= 0.0) || edges.iter().any(is_near)
    };
    let cell = |i: i16| (f32::from(i) + 0.5) / 50.0;
    let grid = (-100..400).flat_map(|x| (-100..200).map(move |y| vec2(cell(x), cell(y))));
    let inside: Vec<Vec2> = grid.filter(|&point| is_inside(point)).collect();
    let count = inside.len() as f32;

    let shape = Polygon::new(&corners).unwrap().rounded(1.5);
    assert!((shape.area() - count / 2500.0).abs() < 0.02);
    assert!(shape.centroid().abs_diff_eq(inside.iter().sum::<Vec2>() / count, 3e-3));
    let squares = inside.iter().map(|point| f64::from(point.distance_squared(shape.centroid())));
    assert!((f64::from(shape.inertia()) / (squares.sum::<f64>() / 2500.0) - 1.0).abs() < 1e-3);
    assert_eq!(shape.bounds(), Aabb::from_corners(vec2(-1.5, -1.5), vec2(7.5, 3.8)));
}

#[test]
fn a_small_square_far_from_the_origin() {
    let center = Vec2::splat(-15_000.0);
    let square =
        Polygon::new(&Aabb::from_center_size(center, Vec2::splat(0.72)).corners()).unwrap();
    assert!((square.area() - 0.52).abs() < 0.005);
    assert_eq!(square.centroid(), center);
}

#[test]
fn a_pose_moves_the_centroid_and_bounds() {
    let triangle = Polygon::new(&[Vec2::ZERO, vec2(6.0, 0.0), vec2(0.0, 3.0)]).unwrap();
    let posed = triangle.at(Pose::new(vec2(10.0, 0.0), Rot2::from_direction(Vec2::Y)));
    assert_eq!((posed.area(), posed.centroid()), (9.0, vec2(9.0, 2.0)));
    assert_eq!(posed.bounds(), Aabb::from_corners(vec2(7.0, 0.0), vec2(10.0, 6.0)));
}

#[test]
fn bounds_do_not_hide_a_nan() {
    for (a, b) in [(Vec2::NAN, Vec2::ONE), (Vec2::ONE, Vec2::NAN)] {
        assert!(Segment::new(a, b).bounds().size().is_nan());
        assert!(Aabb::from_corners(a, b).bounds().size().is_nan());
        assert!(Aabb::from_corners(a, b).at(Vec2::ZERO).bounds().size().is_nan());
    }
}
