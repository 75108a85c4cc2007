//! Box2D, through its C API. Results stay in local space.

use std::ptr;

use boxdd_sys::ffi::*;
use math101_collide::prelude::*;

use crate::entry::{Entry, entry};
use crate::inputs::Case;
use crate::peers::box2d::{Convert, proxy, relative, vector};

pub(crate) fn distance(cases: &[Case<Polygon, Polygon>]) -> Box<dyn Entry> {
    let inputs = cases.iter().map(|case| {
        let (proxy_a, proxy_b) = (proxy(&case.a), proxy(&case.b));
        let transform = relative(Pose::IDENTITY, Pose::IDENTITY);
        let input =
            b2DistanceInput { proxyA: proxy_a, proxyB: proxy_b, transform, useRadii: false };
        (input, case.pose_a, case.pose_b)
    });
    entry(
        inputs,
        |(input, p, q)| {
            input.transform = relative(*p, *q);
            let mut cache = b2SimplexCache { count: 0, indexA: [0; 3], indexB: [0; 3] };
            // SAFETY: both references are valid, and a capacity of 0 allows a null list.
            unsafe { b2ShapeDistance(input, &mut cache, ptr::null_mut(), 0) }
        },
        |found| found.distance <= 0.0,
    )
}

type Collide<A, B> = unsafe extern "C" fn(*const A, *const B, b2Transform) -> b2LocalManifold;

pub(crate) fn manifold<A: Convert, B: Convert>(
    cases: &[Case<A, B>],
    collide: Collide<A::Peer, B::Peer>,
) -> Box<dyn Entry> {
    entry(
        cases.iter().map(|case| (case.a.peer(), case.pose_a, case.b.peer(), case.pose_b)),
        // SAFETY: the `b2Collide` functions only read the two shapes.
        move |(a, p, b, q)| unsafe { collide(a, b, relative(*p, *q)) },
        |found| found.points[..found.pointCount as usize].iter().any(|p| p.separation <= 0.0),
    )
}

pub(crate) fn point(cases: &[Case<Circle, Polygon>]) -> Box<dyn Entry> {
    entry(
        cases.iter().map(|case| (case.pose_a.position, case.b.peer(), case.pose_b)),
        // SAFETY: it only reads the polygon.
        |(point, b, q)| unsafe { b2PointInPolygon(b, vector(q.inverse_transform_point(*point))) },
        |&hit| hit,
    )
}

type RayCast<S> = unsafe extern "C" fn(*const S, *const b2RayCastInput) -> b2CastOutput;

pub(crate) fn ray<B: Convert>(cases: &[Case<Circle, B>], cast: RayCast<B::Peer>) -> Box<dyn Entry> {
    entry(
        cases.iter().map(|case| (case.pose_a.position, case.motion, case.b.peer(), case.pose_b)),
        move |(from, motion, b, q)| {
            let input = b2RayCastInput {
                origin: vector(q.inverse_transform_point(*from)),
                translation: vector(q.rotation.inverse() * *motion),
                maxFraction: 1.0,
            };
            // SAFETY: the `b2RayCast` functions only read their arguments.
            unsafe { cast(b, &input) }
        },
        |found| found.hit,
    )
}

pub(crate) fn cast(cases: &[Case<Polygon, Polygon>]) -> Box<dyn Entry> {
    let inputs = cases.iter().map(|case| {
        // Box2D moves the second shape.
        let input = b2ShapeCastPairInput {
            proxyA: proxy(&case.b),
            proxyB: proxy(&case.a),
            transform: relative(Pose::IDENTITY, Pose::IDENTITY),
            translationB: vector(Vec2::ZERO),
            maxFraction: 1.0,
            canEncroach: false,
        };
        (input, case.pose_a, case.pose_b, case.motion)
    });
    entry(
        inputs,
        |(input, p, q, motion)| {
            input.transform = relative(*q, *p);
            input.translationB = vector(q.rotation.inverse() * *motion);
            // SAFETY: it only reads its argument.
            unsafe { b2ShapeCast(input) }
        },
        |found| found.hit,
    )
}
