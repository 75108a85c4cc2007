//! Random shapes of every kind, degenerate ones included.

use std::f32::consts::{FRAC_PI_2, TAU};

use math101_collide::prelude::*;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{RngAlgorithm, RngSeed};

use crate::brute_force::{Body, gap, parts};
use crate::common::mixed_seed;

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    let (rng_seed, failure_persistence) = (RngSeed::Fixed(mixed_seed(101)), None);
    // The default, ChaCha, is slow when unoptimized.
    let rng_algorithm = RngAlgorithm::XorShift;
    ProptestConfig {
        cases,
        rng_algorithm,
        rng_seed,
        failure_persistence,
        ..ProptestConfig::default()
    }
}

pub(crate) fn point(extent: f32) -> impl Strategy<Value = Vec2> + Clone {
    (-extent..extent, -extent..extent).prop_map(Vec2::from)
}

pub(crate) fn integer_point(extent: i8) -> impl Strategy<Value = Vec2> + Clone {
    (-extent..=extent, -extent..=extent).prop_map(|(x, y)| vec2(x.into(), y.into()))
}

pub(crate) fn rotation() -> impl Strategy<Value = Rot2> {
    prop_oneof![0.0..TAU, select(&[0.0, 1e-7, 1e-4, FRAC_PI_2][..])].prop_map(Rot2::from_angle)
}

pub(crate) fn regular(sides: u16, radius: f32) -> Polygon {
    let corner =
        |i: u16| Rot2::from_angle(TAU * f32::from(i) / f32::from(sides)).direction() * radius;
    Polygon::new(&(0..sides).map(corner).collect::<Vec<_>>()).unwrap()
}

fn hull(points: &[Vec2], radius: f32) -> Shape {
    convex_hull(points)
        .map_or(Circle::new(points[0], radius).into(), |hull| hull.rounded(radius).into())
}

/// `shape` with each point put through `map`, which multiplies all lengths by `scale`.
pub(crate) fn mapped(shape: &Shape, scale: f32, map: impl Fn(Vec2) -> Vec2) -> Shape {
    let (points, radius) = parts(shape);
    let (points, radius): (Vec<Vec2>, f32) =
        (points.into_iter().map(map).collect(), radius * scale);
    match shape {
        Shape::Aabb(_) => Aabb::from_corners(points[0], points[2]).into(),
        Shape::Segment(_) => Segment::new(points[0], points[1]).into(),
        Shape::Capsule(_) => Capsule::new(points[0], points[1], radius).into(),
        _ => hull(&points, radius),
    }
}

fn shape_of(point: impl Strategy<Value = Vec2>) -> impl Strategy<Value = Shape> {
    let radius = select(&[0.0, 0.0, 0.0, 1e-6, 0.25, 1.0][..]);
    (0..8, vec(point, 3..12), radius).prop_map(|(kind, p, radius)| match kind {
        0 => Circle::new(p[0], radius).into(),
        1 => Aabb::from_corners(p[0], p[1]).into(),
        2 => Segment::new(p[0], p[1]).into(),
        3 => Capsule::new(p[0], p[1], radius).into(),
        4 => regular(6 + p.len() as u16, 1.0).rounded(radius).into(),
        _ => hull(&p, radius),
    })
}

pub(crate) fn body() -> impl Strategy<Value = Body> {
    let needle = (shape_of(point(1.0)), select(&[1e-3, 1e-7][..]))
        .prop_map(|(shape, thin)| mapped(&shape, thin, |p| p * vec2(1.0, thin)));
    // Corners with bevels as small as the rounding error.
    let chipped = (integer_point(1), point(3e-7)).prop_map(|(corner, chip)| corner + chip);
    let shape = prop_oneof![4 => shape_of(point(1.0)), 1 => needle, 1 => shape_of(chipped)];
    let anywhere = (shape, point(1.2), rotation())
        .prop_map(|(shape, position, turn)| Body { shape, pose: Pose::new(position, turn) });
    let on_lattice = (shape_of(integer_point(2)), integer_point(1))
        .prop_map(|(shape, position)| Body { shape, pose: position.into() });
    prop_oneof![3 => anywhere, 1 => on_lattice]
}

/// Two bodies at any scale and place, a third of them barely touching, and a motion to match.
pub(crate) fn scene() -> impl Strategy<Value = (Body, Body, Vec2)> {
    let worlds = [(1.0, 0.0), (1.0, 0.0), (32.0, 30.0), (1e-20, 0.0), (1e20, 0.0), (1.0, 20_000.0)];
    let wanted_gap =
        select(vec![None, None, None, None, None, None, Some(0.0), Some(1e-6), Some(-1e-6)]);
    let motion = prop_oneof![point(4.0), integer_point(3), point(2000.0)];
    (body(), body(), wanted_gap, select(worlds.to_vec()), motion).prop_map(
        |(a, b, wanted_gap, (scale, far), motion)| {
            let normal = separation(&a.posed(), &b.posed()).normal;
            let a = wanted_gap.map_or(a.clone(), |wanted_gap| {
                a.moved(normal * (gap(&a, &b) as f32 - wanted_gap))
            });
            let [a, b] = [a, b].map(|Body { shape, pose }| Body {
                shape: mapped(&shape, scale, |p| p * scale),
                pose: Pose::new((pose.position + far) * scale, pose.rotation),
            });
            (a, b, motion * scale)
        },
    )
}
