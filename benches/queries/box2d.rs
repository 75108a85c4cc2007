//! Box2D, through its C API. Results stay in local space.

use std::ptr;

use boxdd_sys::ffi::*;
use math101_collide::prelude::*;

use crate::entry::{Answer, Entry, entry, faster, gap, yes_or_no};
use crate::inputs::{Case, as_shapes};
use crate::peers::box2d::{Convert, depth, local_ray, proxy, relative, transform, vector};

fn pairs<A: Convert, B: Convert>(
    cases: &[Case<A, B>],
) -> impl Iterator<Item = (A::Peer, Pose, B::Peer, Pose)> {
    cases.iter().map(|case| (case.a.peer(), case.pose_a, case.b.peer(), case.pose_b))
}

fn world_circle(circle: &Circle, pose: Pose) -> b2Circle {
    Circle::new(pose.position, circle.radius).peer()
}

fn fraction<I>(_: &I, found: b2CastOutput) -> Answer {
    found.hit.then_some(found.fraction)
}

fn by_distance(cases: &[Case<Shape, Shape>], answer: fn(f32) -> Answer) -> Box<dyn Entry> {
    let inputs = cases.iter().map(|case| {
        let (a, b) = (proxy(&case.a), proxy(&case.b));
        let (transform, is_round) = (transform(Pose::IDENTITY), a.radius + b.radius > 0.0);
        let input = b2DistanceInput { proxyA: a, proxyB: b, transform, useRadii: is_round };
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
        move |_, found| answer(found.distance),
    )
}

pub(crate) fn distance(cases: &[Case<Polygon, Polygon>]) -> Box<dyn Entry> {
    by_distance(&as_shapes(cases), gap)
}

/// Box2D has no overlap test for a pair, so this takes a manifold or a distance.
fn overlap_by<A: Convert, B: Convert>(
    cases: &[Case<A, B>],
    shapes: &[Case<Shape, Shape>],
    collide: impl Fn(&A::Peer, Pose, &B::Peer, Pose) -> b2LocalManifold + 'static,
) -> Box<dyn Entry> {
    let by_manifold = entry(
        pairs(cases),
        move |(a, p, b, q)| collide(a, *p, b, *q),
        |input, found| yes_or_no(input, depth(&found).is_some()),
    );
    faster([by_manifold, by_distance(shapes, |distance| yes_or_no(&(), gap(distance).is_none()))])
}

pub(crate) fn overlap(cases: &[Case<Polygon, Polygon>]) -> Box<dyn Entry> {
    // SAFETY: it only reads the two polygons.
    overlap_by(cases, &as_shapes(cases), |a, p, b, q| unsafe {
        b2CollidePolygons(a, b, relative(p, q))
    })
}

pub(crate) fn shape_overlap(cases: &[Case<Shape, Shape>]) -> Box<dyn Entry> {
    overlap_by(cases, cases, |a, p, b, q| a.collide(p, b, q))
}

type Collide<A, B> = unsafe extern "C" fn(*const A, *const B, b2Transform) -> b2LocalManifold;

pub(crate) fn manifold<A: Convert, B: Convert>(
    cases: &[Case<A, B>],
    collide: Collide<A::Peer, B::Peer>,
) -> Box<dyn Entry> {
    entry(
        pairs(cases),
        // SAFETY: the `b2Collide` functions only read the two shapes.
        move |(a, p, b, q)| unsafe { collide(a, b, relative(*p, *q)) },
        |_, found| depth(&found),
    )
}

pub(crate) fn unturned_circles(cases: &[Case<Circle, Circle>]) -> Box<dyn Entry> {
    entry(
        cases.iter().map(|c| (world_circle(&c.a, c.pose_a), world_circle(&c.b, c.pose_b))),
        // SAFETY: it only reads the two circles.
        |(a, b)| unsafe { b2CollideCircles(a, b, transform(Pose::IDENTITY)) },
        |_, found| depth(&found),
    )
}

pub(crate) fn boxes(cases: &[(Aabb, Aabb)]) -> Box<dyn Entry> {
    let polygon = |from: &Aabb| {
        let half = from.size() / 2.0;
        // SAFETY: it takes only numbers.
        (unsafe { b2MakeBox(half.x, half.y) }, from.center())
    };
    entry(
        cases.iter().map(|(a, b)| (polygon(a), polygon(b))),
        // SAFETY: it only reads the two polygons.
        |((a, p), (b, q))| unsafe { b2CollidePolygons(a, b, transform((*q - *p).into())) },
        |_, found| depth(&found),
    )
}

pub(crate) fn shapes(cases: &[Case<Shape, Shape>]) -> Box<dyn Entry> {
    entry(pairs(cases), |(a, p, b, q)| a.collide(*p, b, *q), |_, found| depth(&found))
}

pub(crate) fn point(cases: &[Case<Circle, Polygon>]) -> Box<dyn Entry> {
    entry(
        cases.iter().map(|case| (case.pose_a.position, case.b.peer(), case.pose_b)),
        // SAFETY: it only reads the polygon.
        |(point, b, q)| unsafe { b2PointInPolygon(b, vector(q.inverse_transform_point(*point))) },
        yes_or_no,
    )
}

fn rays<B: Convert>(
    cases: &[Case<Circle, B>],
    cast: impl Fn(&B::Peer, &b2RayCastInput) -> b2CastOutput + 'static,
) -> Box<dyn Entry> {
    entry(
        cases.iter().map(|case| (case.pose_a.position, case.motion, case.b.peer(), case.pose_b)),
        move |(from, motion, b, q)| cast(b, &local_ray(*from, *motion, *q)),
        fraction,
    )
}

type RayCast<S> = unsafe extern "C" fn(*const S, *const b2RayCastInput) -> b2CastOutput;

pub(crate) fn ray<B: Convert>(cases: &[Case<Circle, B>], cast: RayCast<B::Peer>) -> Box<dyn Entry> {
    // SAFETY: the `b2RayCast` functions only read their arguments.
    rays(cases, move |shape, ray| unsafe { cast(shape, ray) })
}

pub(crate) fn shape_ray(cases: &[Case<Circle, Shape>]) -> Box<dyn Entry> {
    rays(cases, |shape, ray| shape.raycast(ray))
}

pub(crate) fn unturned_ray(cases: &[Case<Circle, Circle>]) -> Box<dyn Entry> {
    let inputs = cases.iter().map(|case| {
        let ray = local_ray(case.pose_a.position, case.motion, Pose::IDENTITY);
        (ray, world_circle(&case.b, case.pose_b))
    });
    // SAFETY: it only reads its arguments.
    entry(inputs, |(ray, circle)| unsafe { b2RayCastCircle(circle, ray) }, fraction)
}

pub(crate) fn cast(cases: &[Case<Polygon, Polygon>]) -> Box<dyn Entry> {
    let inputs = as_shapes(cases).into_iter().map(|case| {
        // Box2D moves the second shape.
        let input = b2ShapeCastPairInput {
            proxyA: proxy(&case.b),
            proxyB: proxy(&case.a),
            transform: transform(Pose::IDENTITY),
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
        fraction,
    )
}
