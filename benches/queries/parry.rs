//! parry2d, through the calls that skip its dynamic dispatch. Results stay in local space.

use math101_collide as ours;
use parry2d::bounding_volume::{Aabb, BoundingVolume};
use parry2d::math::{Pose, Vector};
use parry2d::query::sweep_toi::{SimplexCache, ToiProxy, proxy_distance};
use parry2d::query::{ContactManifold, PointQuery, Ray, RayCast, ShapeCastOptions, details};

use crate::entry::{Entry, entry};
use crate::inputs::Case;
use crate::peers::parry::{Convert, pose, vector};

type Manifold = ContactManifold<(), ()>;

fn pairs<A: Convert, B: Convert>(
    cases: &[Case<A, B>],
) -> impl Iterator<Item = (A::Peer, Pose, B::Peer, Pose)> {
    cases.iter().map(|case| (case.a.peer(), pose(case.pose_a), case.b.peer(), pose(case.pose_b)))
}

pub(crate) fn distance(cases: &[Case<ours::Polygon, ours::Polygon>]) -> Box<dyn Entry> {
    entry(
        pairs(cases),
        |(a, p, b, q)| {
            let [a, b] = [a, b].map(|polygon| ToiProxy::from_points(polygon.points(), 0.0));
            proxy_distance(&p.inv_mul(q), &a, &b, false, &mut SimplexCache::default())
        },
        |found| found.distance <= 0.0,
    )
}

pub(crate) fn circle_overlap(cases: &[Case<ours::Circle, ours::Circle>]) -> Box<dyn Entry> {
    entry(
        pairs(cases).map(|(a, p, b, q)| (a, p.translation, b, q.translation)),
        |(a, p, b, q)| details::intersection_test_ball_ball(*q - *p, a, b),
        |&hit| hit,
    )
}

pub(crate) fn box_overlap(cases: &[(ours::Aabb, ours::Aabb)]) -> Box<dyn Entry> {
    let aabb = |from: &ours::Aabb| Aabb::new(vector(from.min()), vector(from.max()));
    entry(cases.iter().map(|(a, b)| (aabb(a), aabb(b))), |(a, b)| a.intersects(b), |&hit| hit)
}

/// One manifold serves all pairs, so its storage stays warm.
fn manifolds<A: Convert, B: Convert>(
    cases: &[Case<A, B>],
    collide: impl Fn(&Pose, &A::Peer, &B::Peer, &mut Manifold) + 'static,
) -> Box<dyn Entry> {
    let mut manifold = Manifold::new();
    let query = move |(a, p, b, q): &mut (A::Peer, Pose, B::Peer, Pose)| {
        manifold.clear();
        // The last pair's normal would be taken as a first guess, and is a bad one.
        manifold.local_n1 = Vector::ZERO;
        collide(&p.inv_mul(q), a, b, &mut manifold);
        std::hint::black_box(&manifold).points.iter().any(|point| point.dist <= 0.0)
    };
    entry(pairs(cases), query, |&hit| hit)
}

pub(crate) fn polygons(cases: &[Case<ours::Polygon, ours::Polygon>]) -> Box<dyn Entry> {
    manifolds(cases, |pose, a, b, out| {
        details::contact_manifold_pfm_pfm(pose, a, 0.0, None, b, 0.0, None, 0.0, out);
    })
}

pub(crate) fn polygon_circle(cases: &[Case<ours::Polygon, ours::Circle>]) -> Box<dyn Entry> {
    manifolds(cases, |pose, a, b, out| {
        details::contact_manifold_convex_ball(pose, a, b, None, None, 0.0, out, false);
    })
}

pub(crate) fn polygon_capsule(cases: &[Case<ours::Polygon, ours::Capsule>]) -> Box<dyn Entry> {
    manifolds(cases, |pose, a, b, out| {
        details::contact_manifold_pfm_pfm(pose, a, 0.0, None, &b.segment, b.radius, None, 0.0, out);
    })
}

pub(crate) fn capsules(cases: &[Case<ours::Capsule, ours::Capsule>]) -> Box<dyn Entry> {
    manifolds(cases, |pose, a, b, out| {
        details::contact_manifold_capsule_capsule(pose, a, b, 0.0, out);
    })
}

pub(crate) fn circles(cases: &[Case<ours::Circle, ours::Circle>]) -> Box<dyn Entry> {
    entry(
        pairs(cases),
        |(a, p, b, q)| details::contact_ball_ball(&p.inv_mul(q), a, b, 0.0),
        Option::is_some,
    )
}

pub(crate) fn point(cases: &[Case<ours::Circle, ours::Polygon>]) -> Box<dyn Entry> {
    let inputs = pairs(cases).map(|(_, p, b, q)| (p.translation, b, q));
    entry(inputs, |(point, b, q)| b.contains_point(q, *point), |&hit| hit)
}

pub(crate) fn ray<B: Convert<Peer: RayCast>>(cases: &[Case<ours::Circle, B>]) -> Box<dyn Entry> {
    let inputs = pairs(cases)
        .zip(cases)
        .map(|((_, p, b, q), case)| (Ray::new(p.translation, vector(case.motion)), b, q));
    entry(
        inputs,
        |(ray, b, q)| b.cast_local_ray_and_get_normal(&ray.inverse_transform_by(q), 1.0, true),
        Option::is_some,
    )
}

pub(crate) fn cast(cases: &[Case<ours::Polygon, ours::Polygon>]) -> Box<dyn Entry> {
    entry(
        pairs(cases).zip(cases.iter().map(|case| vector(case.motion))),
        |((a, p, b, q), motion)| {
            let (motion, options) =
                (q.rotation.inverse() * *motion, ShapeCastOptions::with_max_time_of_impact(1.0));
            details::cast_shapes_support_map_support_map(&q.inv_mul(p), motion, b, a, options)
        },
        Option::is_some,
    )
}
