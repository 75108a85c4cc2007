//! Box2D as a subject, through its C API. Its queries work in the first shape's coordinates.

use std::{array, ptr};

use boxdd_sys::ffi::*;
use math101_collide::{Pose, Vec2, vec2};
use math101_referee::{Body, Hit, Manifold, Point, Ray, Separation, Subject, subject};

use crate::peers::box2d::{SLOP, relative};
use crate::unit;

pub(crate) struct Box2d;

/// Box2D's `B2_HUGE`. Past that, its hull can recurse for ever.
const HUGE: f32 = 1e5;

enum Native {
    Circle(b2Circle),
    Capsule(b2Capsule),
    Polygon(b2Polygon),
}

pub(crate) fn takes(body: &Body) -> bool {
    let numbers = body.points.iter().chain(body.pose.iter().map(|pose| &pose.0)).flatten();
    numbers.chain([&body.radius]).all(|number| number.abs() < HUGE) && native(body).is_some()
}

fn pose(body: &Body) -> Pose {
    subject::pose(body).unwrap_or(Pose::IDENTITY)
}

fn theirs(from: impl Into<Vec2>) -> b2Vec2 {
    let Vec2 { x, y } = from.into();
    b2Vec2 { x, y }
}

fn ours(from: b2Vec2) -> Vec2 {
    vec2(from.x, from.y)
}

fn proxy(body: &Body) -> b2ShapeProxy {
    let points =
        array::from_fn(|index| theirs(body.points.get(index).copied().unwrap_or_default()));
    b2ShapeProxy { points, count: body.points.len() as i32, radius: body.radius }
}

fn native(body: &Body) -> Option<Native> {
    let b2ShapeProxy { points, count, radius } = proxy(body);
    match count {
        1 => Some(Native::Circle(b2Circle { center: points[0], radius })),
        // Box2D refuses a segment or capsule that is shorter than its slop.
        2 => (ours(points[0]).distance(ours(points[1])) > SLOP).then_some(Native::Capsule(
            b2Capsule { center1: points[0], center2: points[1], radius },
        )),
        // SAFETY: it reads `count` points of the eight, and the polygon is made from a valid hull.
        3..=8 => unsafe {
            let hull = b2ComputeHull(points.as_ptr(), count);
            (hull.count == count).then(|| Native::Polygon(b2MakePolygon(&hull, radius)))
        },
        _ => None,
    }
}

fn distance(a: &Body, b: &Body) -> b2DistanceOutput {
    let transform = relative(pose(a), pose(b));
    let input = b2DistanceInput { proxyA: proxy(a), proxyB: proxy(b), transform, useRadii: true };
    let mut cache = b2SimplexCache { count: 0, indexA: [0; 3], indexB: [0; 3] };
    // SAFETY: both references are valid, and a capacity of 0 allows a null list.
    unsafe { b2ShapeDistance(&input, &mut cache, ptr::null_mut(), 0) }
}

fn hit(found: b2CastOutput, pose: Pose, length: f32) -> Option<Hit> {
    found.hit.then(|| Hit {
        at: found.fraction * length,
        point: pose.transform_point(ours(found.point)).into(),
        normal: unit(pose.rotation * ours(found.normal)),
        started_inside: false,
    })
}

impl Subject for Box2d {
    fn overlaps(&self, a: &Body, b: &Body) -> bool {
        // As its own sensors decide.
        distance(a, b).distance < 10.0 * f32::EPSILON
    }

    fn contact(&self, a: &Body, b: &Body) -> Option<Manifold> {
        use Native::{Capsule, Circle, Polygon};
        let (pose_a, at) = (pose(a), relative(pose(a), pose(b)));
        // SAFETY: the `b2Collide` functions only read the two shapes.
        let found = unsafe {
            match (&native(a)?, &native(b)?) {
                (Circle(a), Circle(b)) => b2CollideCircles(a, b, at),
                (Capsule(a), Circle(b)) => b2CollideCapsuleAndCircle(a, b, at),
                (Capsule(a), Capsule(b)) => b2CollideCapsules(a, b, at),
                (Polygon(a), Circle(b)) => b2CollidePolygonAndCircle(a, b, at),
                (Polygon(a), Capsule(b)) => b2CollidePolygonAndCapsule(a, b, at),
                (Polygon(a), Polygon(b)) => b2CollidePolygons(a, b, at),
                _ => {
                    let swapped = self.contact(b, a)?;
                    return Some(Manifold { normal: swapped.normal.map(|x| -x), ..swapped });
                }
            }
        };
        // It also gives points that are about to touch.
        let points =
            found.points[..found.pointCount as usize].iter().filter(|p| p.separation <= 0.0);
        let points: Vec<(Point, f32)> =
            points.map(|p| (pose_a.transform_point(ours(p.point)).into(), -p.separation)).collect();
        let depth = points.iter().map(|point| point.1).reduce(f32::max)?;
        Some(Manifold { normal: unit(pose_a.rotation * ours(found.normal)), depth, points })
    }

    fn separation(&self, a: &Body, b: &Body) -> Separation {
        let (found, pose) = (distance(a, b), pose(a));
        let [point_a, point_b] =
            [found.pointA, found.pointB].map(|p| pose.transform_point(ours(p)).into());
        let normal = unit(pose.rotation * ours(found.normal));
        Separation { distance: found.distance, normal, point_a, point_b }
    }

    fn raycast(&self, ray: Ray, body: &Body) -> Option<Hit> {
        let (pose, motion) = (pose(body), Vec2::from(ray.direction).normalize() * ray.length);
        let input = &b2RayCastInput {
            origin: theirs(pose.inverse_transform_point(ray.origin.into())),
            translation: theirs(pose.rotation.inverse() * motion),
            maxFraction: 1.0,
        };
        // SAFETY: the `b2RayCast` functions only read their arguments.
        let found = unsafe {
            match &native(body)? {
                Native::Circle(circle) => b2RayCastCircle(circle, input),
                &Native::Capsule(b2Capsule { center1, center2, radius: 0.0 }) => {
                    b2RayCastSegment(&b2Segment { point1: center1, point2: center2 }, input, false)
                }
                Native::Capsule(capsule) => b2RayCastCapsule(capsule, input),
                Native::Polygon(polygon) => b2RayCastPolygon(polygon, input),
            }
        };
        hit(found, pose, ray.length)
    }

    fn sweep(&self, a: &Body, motion: Point, b: &Body) -> Option<Hit> {
        // Box2D moves the second shape.
        let input = b2ShapeCastPairInput {
            proxyA: proxy(b),
            proxyB: proxy(a),
            transform: relative(pose(b), pose(a)),
            translationB: theirs(pose(b).rotation.inverse() * Vec2::from(motion)),
            maxFraction: 1.0,
            canEncroach: false,
        };
        // SAFETY: it only reads its argument.
        hit(unsafe { b2ShapeCast(&input) }, pose(b), 1.0)
    }
}
