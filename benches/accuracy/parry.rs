//! parry2d as a subject, through the functions in its `query` module.

use math101_referee::{Body, Hit, Kind, Manifold, Point, Separation, Subject};
use parry2d::math::{Pose, Vector};
use parry2d::query::{self, Contact, Ray, ShapeCastOptions};
use parry2d::shape::SharedShape;

use crate::unit;

pub(crate) struct Parry;

pub(crate) fn takes(body: &Body) -> bool {
    shape(body).is_some()
}

fn shape(body: &Body) -> Option<(Pose, SharedShape)> {
    let points: Vec<Vector> = body.points.iter().copied().map(Vector::from).collect();
    let pose = body.pose.map_or(Pose::IDENTITY, |(at, angle)| Pose::new(at.into(), angle));
    // Balls and cuboids have no centre of their own.
    let centred = |center: Vector, shape: SharedShape| (pose * Pose::new(center, 0.0), shape);
    Some(match body.kind {
        Kind::Circle => centred(points[0], SharedShape::ball(body.radius)),
        Kind::Aabb => {
            let half = (points[2] - points[0]) / 2.0;
            centred(points[0] + half, SharedShape::cuboid(half.x, half.y))
        }
        Kind::Segment => (pose, SharedShape::segment(points[0], points[1])),
        Kind::Capsule => (pose, SharedShape::capsule(points[0], points[1], body.radius)),
        Kind::Polygon if body.radius == 0.0 => (pose, SharedShape::convex_polyline(points)?),
        Kind::Polygon => (pose, SharedShape::round_convex_polyline(points, body.radius)?),
    })
}

fn contact(a: &Body, b: &Body, prediction: f32) -> Option<Contact> {
    let ((pose_a, a), (pose_b, b)) = (shape(a)?, shape(b)?);
    query::contact(&pose_a, &*a, &pose_b, &*b, prediction).unwrap()
}

impl Subject for Parry {
    fn overlaps(&self, a: &Body, b: &Body) -> bool {
        let ((pose_a, a), (pose_b, b)) = (shape(a).unwrap(), shape(b).unwrap());
        query::intersection_test(&pose_a, &*a, &pose_b, &*b).unwrap().intersecting
    }

    fn contact(&self, a: &Body, b: &Body) -> Option<Manifold> {
        let found = contact(a, b, 0.0).filter(|found| found.dist <= 0.0)?;
        let (middle, depth) = (found.point1.midpoint(found.point2), -found.dist);
        Some(Manifold { normal: unit(found.normal1), depth, points: vec![(middle.into(), depth)] })
    }

    fn separation(&self, a: &Body, b: &Body) -> Separation {
        let found = contact(a, b, 1e15).unwrap();
        let [normal, point_a, point_b] =
            [found.normal1, found.point1, found.point2].map(Point::from);
        Separation { distance: found.dist, normal: unit(normal), point_a, point_b }
    }

    fn raycast(&self, ray: math101_referee::Ray, body: &Body) -> Option<Hit> {
        let (pose, shape) = shape(body)?;
        let line = Ray::new(ray.origin.into(), Vector::from(ray.direction).normalize());
        let hit = shape.cast_ray_and_get_normal(&pose, &line, ray.length, true)?;
        let (at, normal) = (hit.time_of_impact, unit(hit.normal));
        Some(Hit { at, point: line.point_at(at).into(), normal, started_inside: false })
    }

    fn sweep(&self, a: &Body, motion: Point, b: &Body) -> Option<Hit> {
        let ((pose_a, a), (pose_b, b)) = (shape(a)?, shape(b)?);
        let options = ShapeCastOptions::with_max_time_of_impact(1.0);
        let hit =
            query::cast_shapes(&pose_a, motion.into(), &*a, &pose_b, Vector::ZERO, &*b, options)
                .unwrap()?;
        let (point, normal) = (pose_b * hit.witness2, pose_b.rotation * hit.normal2);
        Some(Hit {
            at: hit.time_of_impact,
            point: point.into(),
            normal: unit(normal),
            started_inside: false,
        })
    }
}
