//! math101 as a subject.

use math101_collide::prelude::*;
use referee::{Body, Hit, Kind, Point, Subject};

pub struct Math101;

pub fn pose(body: &Body) -> Pose {
    body.pose.map_or(Pose::IDENTITY, |(at, angle)| Pose::new(at.into(), Rot2::from_angle(angle)))
}

fn collider(body: &Body) -> Collider {
    let points: Vec<Vec2> = body.points.iter().copied().map(Vec2::from).collect();
    let collider = match body.kind {
        Kind::Circle => Collider::new(Circle::new(points[0], body.radius)),
        Kind::Aabb => Collider::new(Aabb::from_corners(points[0], points[2])),
        Kind::Segment | Kind::Capsule => {
            Collider::new(Capsule::new(points[0], points[1], body.radius))
        }
        Kind::Polygon => Collider::new(Polygon::new(&points).unwrap().rounded(body.radius)),
    };
    collider.at(pose(body))
}

impl Subject for Math101 {
    fn overlaps(&self, a: &Body, b: &Body) -> bool {
        overlaps(&collider(a), &collider(b))
    }

    fn contact(&self, a: &Body, b: &Body) -> Option<referee::Manifold> {
        contact(&collider(a), &collider(b)).map(|found| referee::Manifold {
            normal: found.normal.into(),
            depth: found.depth,
            points: found
                .points()
                .iter()
                .map(|point| (point.position.into(), point.depth))
                .collect(),
        })
    }

    fn separation(&self, a: &Body, b: &Body) -> referee::Separation {
        let Separation { distance, normal, point_a, point_b, .. } =
            separation(&collider(a), &collider(b));
        let [normal, point_a, point_b] = [normal, point_a, point_b].map(Point::from);
        referee::Separation { distance, normal, point_a, point_b }
    }

    fn raycast(&self, ray: referee::Ray, body: &Body) -> Option<Hit> {
        let ray = Ray::new(ray.origin.into(), ray.direction.into(), ray.length);
        let RayHit { distance, point, normal, started_inside, .. } =
            raycast(&ray, &collider(body))?;
        Some(Hit { at: distance, point: point.into(), normal: normal.into(), started_inside })
    }

    fn sweep(&self, a: &Body, motion: Point, b: &Body) -> Option<Hit> {
        let SweepHit { fraction, point, normal, started_inside, .. } =
            sweep(&collider(a), motion.into(), &collider(b))?;
        Some(Hit { at: fraction, point: point.into(), normal: normal.into(), started_inside })
    }
}
