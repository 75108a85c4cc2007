//! parry2d. Only the rows for `Shape` use its dynamic dispatch. Results stay in local space.

use std::hint::black_box;

use math101_collide as ours;
use parry2d::bounding_volume::{Aabb, BoundingVolume};
use parry2d::math::{Pose, Vector};
use parry2d::query::sweep_toi::{SimplexCache, ToiProxy, proxy_distance};
use parry2d::query::{
    self, Contact, ContactManifold, DefaultQueryDispatcher, PersistentQueryDispatcher, Ray,
    RayCast, RayIntersection, ShapeCastOptions, details,
};
use parry2d::shape::{ConvexPolygon, Cuboid};
use parry2d::utils::point_in_convex_poly2d;

use crate::entry::{Answer, Entry, entry, faster, gap, yes_or_no};
use crate::inputs::Case;
use crate::peers::parry::{Convert, pose, vector};

type Manifold = ContactManifold<(), ()>;
type Polygons = [Case<ours::Polygon, ours::Polygon>];
type Circles = [Case<ours::Circle, ours::Circle>];
type Shapes = [Case<ours::Shape, ours::Shape>];

fn pairs<A: Convert, B: Convert>(
    cases: &[Case<A, B>],
) -> impl Iterator<Item = (A::Peer, Pose, B::Peer, Pose)> {
    cases.iter().map(|case| (case.a.peer(), pose(case.pose_a), case.b.peer(), pose(case.pose_b)))
}

fn depth<I>(_: &I, found: Option<Contact>) -> Answer {
    Some(-found?.dist)
}

fn fraction<I>(_: &I, hit: Option<RayIntersection>) -> Answer {
    Some(hit?.time_of_impact)
}

/// The GJK that parry2d uses for its time of impact.
fn by_proxies(cases: &Polygons, answer: fn(f32) -> Answer) -> Box<dyn Entry> {
    entry(
        pairs(cases),
        |(a, p, b, q)| {
            let [a, b] = [a, b].map(|polygon| ToiProxy::from_points(polygon.points(), 0.0));
            proxy_distance(&p.inv_mul(q), &a, &b, false, &mut SimplexCache::default())
        },
        move |_, found| answer(found.distance),
    )
}

pub(crate) fn overlap(cases: &Polygons) -> Box<dyn Entry> {
    let by_support_maps = entry(
        pairs(cases),
        |(a, p, b, q)| details::intersection_test_support_map_support_map(&p.inv_mul(q), a, b),
        yes_or_no,
    );
    faster([by_support_maps, by_proxies(cases, |distance| (distance <= 0.0).then_some(0.0))])
}

pub(crate) fn distance(cases: &Polygons) -> Box<dyn Entry> {
    let by_support_maps = entry(
        pairs(cases),
        |(a, p, b, q)| details::distance_support_map_support_map(&p.inv_mul(q), a, b),
        |_, distance| gap(distance),
    );
    faster([by_support_maps, by_proxies(cases, gap)])
}

pub(crate) fn circle_overlap(cases: &Circles) -> Box<dyn Entry> {
    entry(
        pairs(cases).map(|(a, p, b, q)| (a, p.translation, b, q.translation)),
        |(a, p, b, q)| details::intersection_test_ball_ball(*q - *p, a, b),
        yes_or_no,
    )
}

pub(crate) fn box_overlap(cases: &[(ours::Aabb, ours::Aabb)]) -> Box<dyn Entry> {
    let aabb = |from: &ours::Aabb| Aabb::new(vector(from.min()), vector(from.max()));
    entry(cases.iter().map(|(a, b)| (aabb(a), aabb(b))), |(a, b)| a.intersects(b), yes_or_no)
}

pub(crate) fn shape_overlap(cases: &Shapes) -> Box<dyn Entry> {
    entry(
        pairs(cases),
        |(a, p, b, q)| query::intersection_test(p, &**a, q, &**b),
        |input, found| yes_or_no(input, found.expect("a supported pair").intersecting),
    )
}

/// Queries that write into a manifold. One serves all pairs, so nothing is allocated.
struct Manifolds<I, C> {
    inputs: Vec<I>,
    collide: C,
    manifold: Manifold,
}

impl<I, C: Fn(&I, &mut Manifold)> Manifolds<I, C> {
    fn each(&mut self, mut visit: impl FnMut(&Manifold)) {
        for input in &self.inputs {
            self.manifold.clear();
            // The last pair's normal would be taken as a first guess, and is a bad one.
            self.manifold.local_n1 = Vector::ZERO;
            (self.collide)(input, &mut self.manifold);
            visit(&self.manifold);
        }
    }
}

impl<I, C: Fn(&I, &mut Manifold)> Entry for Manifolds<I, C> {
    fn run(&mut self) {
        self.each(|manifold| _ = black_box(manifold));
    }

    fn answers(&mut self) -> Vec<Answer> {
        let mut answers = Vec::new();
        self.each(|manifold| {
            let depths = manifold.points.iter().map(|point| -point.dist);
            answers.push(depths.filter(|&depth| depth >= 0.0).reduce(f32::max));
        });
        answers
    }
}

fn manifolds<I: 'static>(
    inputs: impl Iterator<Item = I>,
    collide: impl Fn(&I, &mut Manifold) + 'static,
) -> Box<dyn Entry> {
    Box::new(Manifolds { inputs: inputs.collect(), collide, manifold: Manifold::new() })
}

pub(crate) fn polygons(cases: &Polygons) -> Box<dyn Entry> {
    manifolds(pairs(cases), |(a, p, b, q), out| {
        details::contact_manifold_pfm_pfm(&p.inv_mul(q), a, 0.0, None, b, 0.0, None, 0.0, out);
    })
}

pub(crate) fn polygon_circle(cases: &[Case<ours::Polygon, ours::Circle>]) -> Box<dyn Entry> {
    let as_manifold = manifolds(pairs(cases), |(a, p, b, q), out| {
        details::contact_manifold_convex_ball(&p.inv_mul(q), a, b, None, None, 0.0, out, false);
    });
    let as_contact = entry(
        pairs(cases),
        |(a, p, b, q)| details::contact_convex_polyhedron_ball(&p.inv_mul(q), a, b, 0.0),
        depth,
    );
    faster([as_manifold, as_contact])
}

pub(crate) fn polygon_capsule(cases: &[Case<ours::Polygon, ours::Capsule>]) -> Box<dyn Entry> {
    manifolds(pairs(cases), |(a, p, b, q), out| {
        let at = &p.inv_mul(q);
        details::contact_manifold_pfm_pfm(at, a, 0.0, None, &b.segment, b.radius, None, 0.0, out);
    })
}

pub(crate) fn capsules(cases: &[Case<ours::Capsule, ours::Capsule>]) -> Box<dyn Entry> {
    manifolds(pairs(cases), |(a, p, b, q), out| {
        details::contact_manifold_capsule_capsule(&p.inv_mul(q), a, b, 0.0, out);
    })
}

pub(crate) fn circles(cases: &Circles) -> Box<dyn Entry> {
    entry(pairs(cases), |(a, p, b, q)| details::contact_ball_ball(&p.inv_mul(q), a, b, 0.0), depth)
}

pub(crate) fn unturned_circles(cases: &Circles) -> Box<dyn Entry> {
    entry(
        pairs(cases).map(|(a, p, b, q)| (a, p.translation, b, q.translation)),
        |(a, p, b, q)| details::contact_ball_ball(&Pose::from_translation(*q - *p), a, b, 0.0),
        depth,
    )
}

pub(crate) fn boxes(cases: &[(ours::Aabb, ours::Aabb)]) -> Box<dyn Entry> {
    let cuboid =
        |from: &ours::Aabb| (Cuboid::new(vector(from.size() / 2.0)), vector(from.center()));
    manifolds(cases.iter().map(|(a, b)| (cuboid(a), cuboid(b))), |((a, p), (b, q)), out| {
        details::contact_manifold_cuboid_cuboid(&Pose::from_translation(*q - *p), a, b, 0.0, out);
    })
}

pub(crate) fn shapes(cases: &Shapes) -> Box<dyn Entry> {
    let as_manifold = manifolds(pairs(cases), |(a, p, b, q), out| {
        DefaultQueryDispatcher
            .contact_manifold_convex_convex(&p.inv_mul(q), &**a, &**b, None, None, 0.0, out)
            .expect("a supported pair");
    });
    let as_contact = entry(
        pairs(cases),
        |(a, p, b, q)| query::contact(p, &**a, q, &**b, 0.0).expect("a supported pair"),
        depth,
    );
    // A contact is one point, which is the whole manifold only for circles.
    let are_circles = cases.iter().all(|case| matches!(case.a, ours::Shape::Circle(_)));
    if are_circles { faster([as_manifold, as_contact]) } else { as_manifold }
}

pub(crate) fn point(cases: &[Case<ours::Circle, ours::Polygon>]) -> Box<dyn Entry> {
    entry(
        pairs(cases).map(|(_, p, b, q)| (p.translation, b, q)),
        |(point, b, q): &mut (Vector, ConvexPolygon, Pose)| {
            point_in_convex_poly2d(q.inverse_transform_point(*point), b.points())
        },
        yes_or_no,
    )
}

fn rays<B: Convert>(cases: &[Case<ours::Circle, B>]) -> impl Iterator<Item = (Ray, B::Peer, Pose)> {
    let ray = |case: &Case<_, B>| Ray::new(vector(case.pose_a.position), vector(case.motion));
    cases.iter().map(move |case| (ray(case), case.b.peer(), pose(case.pose_b)))
}

pub(crate) fn ray<B: Convert<Peer: RayCast>>(cases: &[Case<ours::Circle, B>]) -> Box<dyn Entry> {
    entry(
        rays(cases),
        |(ray, b, q)| b.cast_local_ray_and_get_normal(&ray.inverse_transform_by(q), 1.0, true),
        fraction,
    )
}

pub(crate) fn unturned_ray(cases: &Circles) -> Box<dyn Entry> {
    entry(
        rays(cases).map(|(ray, b, q)| (ray, b, q.translation)),
        |(ray, b, center)| b.cast_local_ray_and_get_normal(&ray.translate_by(-*center), 1.0, true),
        fraction,
    )
}

pub(crate) fn shape_ray(cases: &[Case<ours::Circle, ours::Shape>]) -> Box<dyn Entry> {
    entry(
        rays(cases),
        |(ray, b, q)| b.cast_local_ray_and_get_normal(&ray.inverse_transform_by(q), 1.0, true),
        fraction,
    )
}

pub(crate) fn cast(cases: &Polygons) -> Box<dyn Entry> {
    entry(
        pairs(cases).zip(cases.iter().map(|case| vector(case.motion))),
        |((a, p, b, q), motion)| {
            let (motion, options) =
                (q.rotation.inverse() * *motion, ShapeCastOptions::with_max_time_of_impact(1.0));
            details::cast_shapes_support_map_support_map(&q.inv_mul(p), motion, b, a, options)
        },
        |_, hit| Some(hit?.time_of_impact),
    )
}
