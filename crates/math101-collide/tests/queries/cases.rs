//! Regression cases for bugs that users of other libraries met. Each runs mirrored, rotated by
//! multiples of 90° and scaled, with and without a rotated pose, and with the shapes swapped.

use math101_collide::prelude::*;

use crate::shapes::mapped;

fn aabb(x0: f32, y0: f32, x1: f32, y1: f32) -> Shape {
    Aabb::from_corners(vec2(x0, y0), vec2(x1, y1)).into()
}

fn circle(x: f32, y: f32, radius: f32) -> Shape {
    Circle::new(vec2(x, y), radius).into()
}

fn capsule(x0: f32, y0: f32, x1: f32, y1: f32) -> Shape {
    Capsule::new(vec2(x0, y0), vec2(x1, y1), 1.0).into()
}

fn polygon(points: &[Vec2]) -> Shape {
    Polygon::new(points).unwrap().into()
}

/// A mirror, quarter turn and power-of-two scale, which is exact in floating point.
#[derive(Clone, Copy, Debug)]
struct Variant {
    x_axis: Vec2,
    y_axis: Vec2,
    scale: f32,
}

impl Variant {
    fn all() -> impl Iterator<Item = Self> {
        let axes = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
        let frames = axes.into_iter().flat_map(|x| [(x, x.perp()), (x, -x.perp())]);
        frames.flat_map(|(x_axis, y_axis)| {
            [1.0, 1.0 / 65_536.0, 4096.0].map(|scale| Self { x_axis, y_axis, scale })
        })
    }

    fn direction(self, direction: Vec2) -> Vec2 {
        self.x_axis * direction.x + self.y_axis * direction.y
    }

    fn point(self, point: Vec2) -> Vec2 {
        self.direction(point) * self.scale
    }

    fn shape(self, shape: &Shape) -> Shape {
        mapped(shape, self.scale, |point| self.point(point))
    }
}

/// `distance` is negative for a depth. `normal` is left out where there is a tie.
fn assert_pair(a: &Shape, b: &Shape, distance: f32, normal: Option<Vec2>, within: f32) {
    let slanted = Pose::new(Vec2::ZERO, Rot2::from_angle(0.7));
    for (variant, flip) in Variant::all().flat_map(|variant| [(variant, 1.0), (variant, -1.0)]) {
        let (a, b) = if flip > 0.0 { (a, b) } else { (b, a) };
        let (a, b) = (variant.shape(a), variant.shape(b));
        let found = separation(&a, &b);
        assert!(
            (found.distance / variant.scale - distance).abs() <= within,
            "{variant:?} {found:?}"
        );
        assert!(found.normal.is_normalized());
        assert!(
            normal.is_none_or(|n| found.normal.abs_diff_eq(variant.direction(n) * flip, within))
        );
        assert_eq!(overlaps(&a, &b), distance <= 0.0);
        let manifold = contact(&a, &b).map(|manifold| (-manifold.depth, manifold.normal));
        assert_eq!(manifold, (distance <= 0.0).then_some((found.distance, found.normal)));

        let turned = separation(&a.at(slanted), &b.at(slanted)).distance / variant.scale;
        assert!((turned - distance).abs() <= within + 1e-4, "{variant:?} {turned}");
    }
}

fn assert_points(a: &Shape, b: &Shape, expected: [Vec2; 2]) {
    for variant in Variant::all() {
        let (a, b, [p, q]) =
            (variant.shape(a), variant.shape(b), expected.map(|p| variant.point(p)));
        for manifold in [contact(&a, &b), contact(&b, &a)] {
            let points: Vec<Vec2> = manifold.unwrap().points().iter().map(|p| p.position).collect();
            assert!(points == [p, q] || points == [q, p], "{variant:?} {points:?}");
        }
    }
}

/// The hit in each variant, with the variant.
fn rays(from: Vec2, along: Vec2, at: &Shape) -> impl Iterator<Item = (Variant, Option<RayHit>)> {
    Variant::all().map(move |v| {
        (v, raycast(&Ray::new(v.point(from), v.direction(along), f32::INFINITY), &v.shape(at)))
    })
}

/// The fraction, the normal, and whether it started inside.
fn assert_sweep(a: &Shape, motion: Vec2, b: &Shape, expected: Option<(f32, Vec2, bool)>) {
    for variant in Variant::all() {
        let (a, motion, b) = (variant.shape(a), variant.point(motion), variant.shape(b));
        for (hit, flip) in [(sweep(&a, motion, &b), 1.0), (sweep(&b, -motion, &a), -1.0)] {
            assert_eq!(
                hit.map(|hit| (hit.fraction, hit.normal * flip, hit.started_inside)),
                expected.map(|(fraction, normal, inside)| (
                    fraction,
                    variant.direction(normal),
                    inside
                )),
            );
        }
    }
}

#[test]
fn boxes_that_share_part_of_a_face() {
    let boxes = [aabb(-50.0, -200.0, 50.0, -100.0), aabb(-10.0, -225.0, 49.0, -200.0)];
    let polygons = boxes.each_ref().map(|shape| polygon(&shape.bounds().corners()));
    for [a, b] in [boxes, polygons] {
        assert_pair(&a, &b, 0.0, Some(Vec2::NEG_Y), 0.0);
        assert_points(&a, &b, [vec2(-10.0, -200.0), vec2(49.0, -200.0)]);
    }
}

#[test]
fn boxes_side_by_side() {
    let (a, b) = (aabb(0.0, 0.0, 1.0, 1.0), aabb(1.0, 0.0, 2.0, 1.0));
    assert_pair(&a, &b, 0.0, Some(Vec2::X), 0.0);
    assert_points(&a, &b, [vec2(1.0, 0.0), vec2(1.0, 1.0)]);
}

#[test]
fn circles_with_one_centre() {
    let (a, b) = (circle(3.0, 4.0, 1.0), circle(3.0, 4.0, 2.0));
    assert_pair(&a, &b, -3.0, None, 0.0);
    assert_eq!(contact(&a, &b).unwrap().normal, Vec2::Y);
}

#[test]
fn a_box_of_no_height_far_from_a_circle() {
    assert_pair(
        &aabb(1000.0, 1000.0, 1020.0, 1000.0),
        &circle(50.0, 50.0, 20.0),
        1323.503,
        None,
        5e-4,
    );
}

#[test]
fn capsules_on_one_line() {
    assert_pair(&capsule(3.0, 3.0, -3.0, 3.0), &capsule(3.0, 3.0, 0.0, 3.0), -2.0, None, 0.0);
}

#[test]
fn capsules_that_cross() {
    assert_pair(
        &capsule(3.0, 1.0, -3.0, 1.0),
        &capsule(0.0, 3.0, 1.0, -2.0),
        -4.0,
        Some(Vec2::NEG_Y),
        0.0,
    );
}

#[test]
fn a_circle_centred_on_an_edge() {
    let triangle = polygon(&[vec2(-2.0, -2.0), vec2(3.0, 0.0), vec2(0.0, 3.0)]);
    assert_pair(&triangle, &circle(1.0, 2.0, 1.0), -1.0, Some(Vec2::ONE.normalize()), 1e-6);
}

#[test]
fn a_circle_wholly_inside_a_box() {
    assert_pair(
        &circle(3.0, 0.5, 0.25),
        &aabb(-10.0, -1.0, 10.0, 1.0),
        -0.75,
        Some(Vec2::NEG_Y),
        0.0,
    );
}

#[test]
fn a_circle_past_the_end_of_a_segment() {
    let segment = Segment::new(Vec2::ZERO, vec2(4.0, 0.0)).into();
    assert_pair(&circle(4.3, 0.4, 0.6), &segment, -0.1, Some(vec2(-0.6, -0.8)), 1e-6);
}

#[test]
fn a_turned_clockwise_triangle_far_from_a_circle() {
    let corners = [vec2(1.0, -70.0), vec2(-60.0, 46.0), vec2(60.0, 46.0)];
    let (pose, ball) =
        (Pose::new(vec2(750.0, 294.0), Rot2::from_angle(2.7173982)), circle(444.0, 571.0, 67.0));
    assert!((separation(&polygon(&corners).at(pose), &ball).distance - 307.919).abs() < 5e-4);
    assert_pair(&polygon(&corners.map(|p| pose.transform_point(p))), &ball, 307.919, None, 5e-4);
}

#[test]
fn a_ray_parallel_to_a_box_misses() {
    assert!(
        rays(vec2(6.0, 0.0), Vec2::Y, &aabb(21.0, 14.0, 23.0, 16.0)).all(|(_, hit)| hit.is_none())
    );
}

#[test]
fn a_ray_from_inside_hits_at_once() {
    for shape in [circle(0.0, 0.0, 1.0), aabb(-1.0, -1.0, 1.0, 1.0)] {
        for (variant, hit) in rays(vec2(0.0, 0.5), Vec2::Y, &shape) {
            let RayHit { distance, normal, started_inside, .. } = hit.unwrap();
            assert_eq!((distance, normal, started_inside), (0.0, variant.y_axis, true));
        }
    }
}

#[test]
fn a_ray_hits_a_corner_head_on_and_grazing() {
    for shape in [aabb(2.0, 2.0, 4.0, 4.0), aabb(2.0, 0.0, 4.0, 2.0)] {
        for (variant, hit) in rays(Vec2::ZERO, Vec2::ONE, &shape) {
            assert!(
                hit.unwrap().point.abs_diff_eq(variant.point(vec2(2.0, 2.0)), 1e-6 * variant.scale)
            );
        }
    }
}

#[test]
fn a_resting_box_slides_and_leaves_but_does_not_sink() {
    let (body, floor) = (aabb(0.0, 0.0, 1.0, 1.0), aabb(-5.0, -1.0, 5.0, 0.0));
    assert_sweep(&body, vec2(3.0, 0.0), &floor, None);
    assert_sweep(&body, Vec2::Y, &floor, None);
    assert_sweep(&body, Vec2::NEG_Y, &floor, Some((0.0, Vec2::Y, false)));
}

#[test]
fn a_sweep_from_inside_gives_the_penetration_normal() {
    let (a, b) = (aabb(0.0, 0.0, 2.0, 2.0), aabb(1.5, 0.0, 3.5, 2.0));
    assert_sweep(&a, vec2(5.0, 0.0), &b, Some((0.0, Vec2::NEG_X, true)));
}

#[test]
fn a_fast_ball_does_not_tunnel() {
    let (ball, motion, wall) =
        (circle(0.0, 0.0, 0.5), vec2(100.0, 0.0), aabb(50.0, -10.0, 50.1, 10.0));
    assert_sweep(&ball, motion, &wall, Some((0.495, Vec2::NEG_X, false)));
    assert_eq!(sweep(&ball, motion, &wall).unwrap().point, vec2(50.0, 0.0));
}
