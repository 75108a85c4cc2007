//! Slow geometry in `f64` that shares no method with the library: it tries every candidate
//! separating axis.

use math101_collide::prelude::*;

type Point = [f64; 2];

#[derive(Clone, Debug)]
pub(crate) struct Body {
    pub(crate) shape: Shape,
    pub(crate) pose: Pose,
}

impl Body {
    pub(crate) fn point(at: Vec2) -> Self {
        Self { shape: Circle::new(at, 0.0).into(), pose: Pose::IDENTITY }
    }

    pub(crate) fn posed(&self) -> math101_collide::Posed<'_, Shape> {
        self.shape.at(self.pose)
    }

    pub(crate) fn moved(&self, by: Vec2) -> Self {
        Self { shape: self.shape.clone(), pose: Pose::from(by) * self.pose }
    }

    fn points_and_radius(&self) -> (Vec<Point>, f64) {
        let (points, radius) = parts(&self.shape);
        let ([cos, sin], [x, y]) =
            (to_f64(self.pose.rotation.direction()), to_f64(self.pose.position));
        let place = |[u, v]: Point| [x + cos * u - sin * v, y + sin * u + cos * v];
        (points.into_iter().map(to_f64).map(place).collect(), radius.into())
    }
}

pub(crate) fn parts(shape: &Shape) -> (Vec<Vec2>, f32) {
    match shape {
        Shape::Circle(circle) => (vec![circle.center], circle.radius),
        Shape::Aabb(aabb) => (aabb.corners().to_vec(), 0.0),
        Shape::Segment(segment) => (vec![segment.a, segment.b], 0.0),
        Shape::Capsule(capsule) => (vec![capsule.a, capsule.b], capsule.radius),
        Shape::Polygon(polygon) => (polygon.vertices().collect(), polygon.radius()),
        _ => unreachable!("a new kind of shape"),
    }
}

fn to_f64(point: Vec2) -> Point {
    [point.x.into(), point.y.into()]
}

fn core_gap(a: &[Point], b: &[Point], [x, y]: Point) -> f64 {
    let length = (x * x + y * y).sqrt();
    let height = |point: &Point| (point[0] * x + point[1] * y) / length;
    b.iter().map(height).fold(f64::MAX, f64::min) - a.iter().map(height).fold(f64::MIN, f64::max)
}

/// The gap from `a` to `b` along `direction`.
pub(crate) fn gap_along(a: &Body, b: &Body, direction: Vec2) -> f64 {
    let ((a, radius_a), (b, radius_b)) = (a.points_and_radius(), b.points_and_radius());
    core_gap(&a, &b, to_f64(direction)) - radius_a - radius_b
}

/// The signed distance: negative by the penetration depth where they overlap.
pub(crate) fn gap(a: &Body, b: &Body) -> f64 {
    swept_gap(a, Vec2::ZERO, b)
}

/// The signed distance from the area that `a` sweeps as it moves by `motion`.
pub(crate) fn swept_gap(a: &Body, motion: Vec2, b: &Body) -> f64 {
    let ((mut a, radius_a), (b, radius_b)) = (a.points_and_radius(), b.points_and_radius());
    let [x, y] = to_f64(motion);
    let mut directions = vec![[1.0, 0.0], [-y, x]];
    for ring in [&a, &b] {
        let edges = ring.iter().zip(ring.iter().cycle().skip(1));
        directions.extend(edges.map(|(p, q)| [p[1] - q[1], q[0] - p[0]]));
    }
    a.extend(a.clone().iter().map(|p| [p[0] + x, p[1] + y]).filter(|_| motion != Vec2::ZERO));
    directions.extend(a.iter().flat_map(|p| b.iter().map(|q| [q[0] - p[0], q[1] - p[1]])));
    let both_signs =
        directions.into_iter().filter(|&d| d != [0.0; 2]).flat_map(|[x, y]| [[x, y], [-x, -y]]);
    both_signs.map(|direction| core_gap(&a, &b, direction)).fold(f64::MIN, f64::max)
        - radius_a
        - radius_b
}

/// The documented accuracy: of distances, and of points and casts.
pub(crate) fn tolerances(a: &Body, b: &Body) -> (f64, f64) {
    let corners = [a, b].map(|body| {
        let bounds = body.posed().bounds();
        [bounds.min(), bounds.max(), body.pose.position]
    });
    let corners = corners.as_flattened().iter().copied();
    let (min, max) = corners.fold((Vec2::MAX, Vec2::MIN), |(min, max), p| (min.min(p), max.max(p)));
    let [x, y] = to_f64(max - min);
    let local = 32.0 * f64::from(f32::EPSILON) * (x * x + y * y).sqrt();
    (local, local + f64::from(8.0 * f32::EPSILON * min.abs().max(max.abs()).max_element()))
}
