//! Gaps and ways out by brute force in `f64`, with none of the library's queries.

use math101_collide::glam::DVec2;
use math101_collide::prelude::*;

/// All points within `radius` of a convex polygon, which runs counter-clockwise.
#[derive(Clone)]
pub(crate) struct Exact {
    points: Vec<DVec2>,
    pub(crate) radius: f64,
}

impl Exact {
    pub(crate) fn new(shape: &Shape, pose: Pose) -> Self {
        let (points, radius) = match shape {
            Shape::Circle(circle) => (vec![circle.center], circle.radius),
            Shape::Capsule(capsule) => (vec![capsule.a, capsule.b], capsule.radius),
            Shape::Segment(segment) => (vec![segment.a, segment.b], 0.0),
            Shape::Polygon(polygon) => (polygon.vertices().collect(), polygon.radius()),
            _ => (super::corners(shape), 0.0),
        };
        let turn = pose.rotation.direction().as_dvec2();
        let place = |point: Vec2| pose.position.as_dvec2() + turn.rotate(point.as_dvec2());
        Self { points: hull(points.into_iter().map(place).collect()), radius: radius.into() }
    }

    /// The Minkowski difference: the motions of `body` that end in an overlap with this.
    pub(crate) fn obstacle_to(&self, body: &Self) -> Self {
        let differences =
            self.points.iter().flat_map(|own| body.points.iter().map(move |p| own - p));
        Self { points: hull(differences.collect()), radius: self.radius + body.radius }
    }

    fn edges(&self) -> impl Iterator<Item = (DVec2, DVec2)> {
        let ends = self.points.iter().copied();
        ends.clone().zip(ends.cycle().skip(1)).filter(|(a, b)| a != b)
    }

    /// Negative inside.
    pub(crate) fn distance(&self, point: DVec2) -> f64 {
        let to_edge = |(a, b): (DVec2, DVec2)| {
            point.distance(
                a.lerp(b, ((point - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0)),
            )
        };
        let nearest = self.edges().map(to_edge).fold(point.distance(self.points[0]), f64::min);
        let is_inside =
            self.points.len() > 2 && self.edges().all(|(a, b)| (b - a).perp_dot(point - a) > 0.0);
        (if is_inside { -nearest } else { nearest }) - self.radius
    }

    /// Where the line through the origin along the unit vector `way` enters and leaves.
    fn chord(&self, way: DVec2) -> [f64; 2] {
        let mut chord = [f64::INFINITY, f64::NEG_INFINITY];
        let mut include = |at: f64| chord = [chord[0].min(at), chord[1].max(at)];
        for (a, b) in self.edges() {
            let out = (a - b).perp().normalize() * self.radius;
            let [left, right] = [a, b].map(|end| way.perp_dot(end + out));
            if (left > 0.0) != (right > 0.0) {
                include(way.dot(a.lerp(b, left / (left - right)) + out));
            }
        }
        for &corner in &self.points {
            let aside = way.perp_dot(corner);
            if aside.abs() < self.radius {
                let half = (self.radius * self.radius - aside * aside).sqrt();
                include(way.dot(corner) - half);
                include(way.dot(corner) + half);
            }
        }
        chord
    }
}

/// Andrew's monotone chain.
fn hull(mut points: Vec<DVec2>) -> Vec<DVec2> {
    points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    points.dedup();
    let half = |points: &mut dyn Iterator<Item = &DVec2>| {
        let mut chain: Vec<DVec2> = Vec::new();
        for &point in points {
            while let [.., a, b] = chain[..]
                && (b - a).perp_dot(point - a) <= 1e-12 * a.distance_squared(b).min(1.0)
            {
                chain.pop();
            }
            chain.push(point);
        }
        chain.pop();
        chain
    };
    match points.len() {
        1 => points,
        _ => [half(&mut points.iter()), half(&mut points.iter().rev())].concat(),
    }
}

/// The distance from `point` to the nearest of `solids`. Negative inside any.
pub(crate) fn gap(solids: &[Exact], point: DVec2) -> f64 {
    solids.iter().map(|solid| solid.distance(point)).fold(f64::INFINITY, f64::min)
}

/// The shortest motion that leaves all `obstacles`. It is a real way out, so it can only err by
/// being too long.
pub(crate) fn way_out(obstacles: &[Exact]) -> DVec2 {
    let along = |angle: f32| {
        let way = Rot2::from_angle(angle).direction().as_dvec2().normalize();
        let mut chords: Vec<[f64; 2]> = obstacles.iter().map(|own| own.chord(way)).collect();
        chords.sort_by(|a, b| a[0].total_cmp(&b[0]));
        let leave =
            |at: f64, &[entry, exit]: &[f64; 2]| if entry <= at { at.max(exit) } else { at };
        (angle, way * chords.iter().fold(0.0, leave))
    };
    let (mut best, mut step) = (along(0.0), std::f32::consts::TAU / 180.0);
    for count in [90_i16, 8, 8, 8] {
        let tries = (-count..=count).map(|index| along(best.0 + f32::from(index) * step));
        best = tries.min_by(|a, b| a.1.length().total_cmp(&b.1.length())).unwrap();
        step /= 8.0;
    }
    best.1
}
