//! math101's public API as a [`Subject`].

use std::cell::Cell;

use crate::{Body, Hit, Kind, Point, Subject};
use math101_collide::prelude::*;

/// Asks through the concrete shape types and through the `Shape` enum in turn.
#[derive(Debug, Default)]
pub struct Math101 {
    calls: Cell<u32>,
}

impl Math101 {
    /// Alternates by the Thue-Morse sequence. It has no period, so every query is asked both ways,
    /// however many calls a case makes.
    fn concrete(&self) -> bool {
        self.calls.replace(self.calls.get().wrapping_add(1)).count_ones().is_multiple_of(2)
    }
}

fn shape(body: &Body) -> Shape {
    let points: Vec<Vec2> = body.points.iter().map(|&p| p.into()).collect();
    match body.kind {
        Kind::Circle => Circle::new(points[0], body.radius).into(),
        Kind::Aabb => Aabb::from_corners(points[0], points[2]).into(),
        Kind::Segment => Segment::new(points[0], points[1]).into(),
        Kind::Capsule => Capsule::new(points[0], points[1], body.radius).into(),
        Kind::Polygon => Polygon::new(&points).expect("convex").rounded(body.radius).into(),
    }
}

/// The body's pose, if it has one.
pub fn pose(body: &Body) -> Option<Pose> {
    body.pose.map(|(position, angle)| Pose::new(position.into(), Rot2::from_angle(angle)))
}

macro_rules! concrete {
    ($shape:expr, |$x:ident| $query:expr) => {
        match $shape {
            Shape::Circle($x) => $query,
            Shape::Aabb($x) => $query,
            Shape::Segment($x) => $query,
            Shape::Capsule($x) => $query,
            Shape::Polygon($x) => $query,
            _ => unreachable!("`shape` makes no other kind"),
        }
    };
}

macro_rules! pair {
    ($subject:expr, |$a:ident, $b:ident| $query:expr) => {{
        let (poses, $a, $b) = ((pose($a), pose($b)), &shape($a), &shape($b));
        match (poses, $subject.concrete()) {
            ((None, None), true) => concrete!($a, |$a| concrete!($b, |$b| $query)),
            ((Some(p), Some(q)), true) => concrete!($a, |$a| concrete!($b, |$b| {
                let ($a, $b) = (&$a.at(p), &$b.at(q));
                $query
            })),
            ((p, q), _) => placed!($a, p, placed!($b, q, $query)),
        }
    }};
}

macro_rules! placed {
    ($x:ident, $pose:expr, $query:expr) => {
        match $pose {
            None => $query,
            Some(pose) => {
                let $x = &$x.at(pose);
                $query
            }
        }
    };
}

// These methods expand to hundreds of typed queries. With `#[inline]`, only the programs that use
// them spend the time to compile them.
impl Subject for Math101 {
    #[inline]
    fn overlaps(&self, a: &Body, b: &Body) -> bool {
        pair!(self, |a, b| overlaps(a, b))
    }

    #[inline]
    fn contact(&self, a: &Body, b: &Body) -> Option<crate::Manifold> {
        let manifold = pair!(self, |a, b| contact(a, b))?;
        let points = manifold.points().iter().map(|p| (p.position.into(), p.depth)).collect();
        Some(crate::Manifold { normal: manifold.normal.into(), depth: manifold.depth, points })
    }

    #[inline]
    fn separation(&self, a: &Body, b: &Body) -> crate::Separation {
        let found = pair!(self, |a, b| separation(a, b));
        crate::Separation {
            distance: found.distance,
            normal: found.normal.into(),
            point_a: found.point_a.into(),
            point_b: found.point_b.into(),
        }
    }

    #[inline]
    fn raycast(&self, ray: crate::Ray, body: &Body) -> Option<Hit> {
        let ray = Ray::new(ray.origin.into(), ray.direction.into(), ray.length);
        let x = &shape(body);
        let hit = if self.concrete() {
            concrete!(x, |x| placed!(x, pose(body), raycast(&ray, x)))
        } else {
            placed!(x, pose(body), raycast(&ray, x))
        }?;
        let (point, normal) = (hit.point.into(), hit.normal.into());
        Some(Hit { at: hit.distance, point, normal, started_inside: hit.started_inside })
    }

    #[inline]
    fn sweep(&self, a: &Body, motion: Point, b: &Body) -> Option<Hit> {
        let hit = pair!(self, |a, b| sweep(a, motion.into(), b))?;
        let (point, normal) = (hit.point.into(), hit.normal.into());
        Some(Hit { at: hit.fraction, point, normal, started_inside: hit.started_inside })
    }
}
