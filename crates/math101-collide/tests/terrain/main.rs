//! Booleans, offsets, and terrain that changes.

mod booleans;
mod carving;
#[path = "../common/mod.rs"]
mod common;
mod errors;
mod mosaic;
mod offsets;
mod traces;
mod worlds;

use common::Rng;
use common::exact::Exact;
use math101_collide::glam::{Affine2, DVec2};
use math101_collide::prelude::*;

/// The size and the place of a test that is written in units round the origin.
#[derive(Clone, Copy, Debug)]
struct Site {
    unit: f32,
    origin: Vec2,
}

/// Metres, pixels, tiny and huge units, and far from the origin.
const SITES: [Site; 6] = [
    Site { unit: 1.0, origin: Vec2::ZERO },
    Site { unit: 16.0, origin: vec2(320.0, -240.0) },
    Site { unit: 1e-6, origin: Vec2::ZERO },
    Site { unit: 3e9, origin: Vec2::ZERO },
    Site { unit: 1.0, origin: vec2(-8000.0, 3000.0) },
    Site { unit: 32.0, origin: vec2(100_000.0, 100_000.0) },
];

impl Site {
    fn point(&self, units: Vec2) -> Vec2 {
        self.origin + units * self.unit
    }

    /// Each of an edit's two welds moves a surface by up to 4 ε of the coordinates, and rounding by 1.
    fn margin(&self) -> f64 {
        f64::from(9.0 * f32::EPSILON * (self.origin.abs().max_element() + 16.0 * self.unit))
    }

    /// A random shape with an area. A `whole` one has whole numbers for all its measures.
    fn shape(&self, rng: &mut Rng, size: f32, is_whole: bool) -> (Shape, Pose) {
        let fit = |point: Vec2| if is_whole { point.round() } else { point };
        let shape = loop {
            let corners = [(); 4].map(|()| fit(rng.point(size)));
            let radius = fit(Vec2::splat(rng.between(0.2, 0.7) * size)).x;
            let shape: Option<Shape> = match rng.0.u8(..7) {
                0 => Some(Circle::new(Vec2::ZERO, radius).into()),
                1 => Some(Capsule::new(corners[0], corners[1], radius).into()),
                2 => convex_hull(&corners).ok().map(|own| own.rounded(radius).into()),
                3 | 4 => Some(Aabb::from_corners(corners[0], corners[1]).into()),
                _ => convex_hull(&corners).ok().map(Shape::from),
            };
            if let Some(shape) = shape.filter(|own| own.area() > 0.2) {
                break shape.transformed(Affine2::from_scale(Vec2::splat(self.unit))).unwrap();
            }
        };
        let rotation = if is_whole { Rot2::IDENTITY } else { rng.rotation() };
        (shape, Pose::new(self.point(fit(rng.point(6.0))), rotation))
    }

    /// Whether `point` is in `shape`. `None` if it is too near to the surface to say.
    fn side(&self, shape: &Exact, point: DVec2) -> Option<bool> {
        let distance = shape.distance(point);
        let doubt = -self.margin()..=self.margin() + 0.01 * shape.radius;
        (!doubt.contains(&distance)).then_some(distance < 0.0)
    }
}

/// The parts, for tests that do not rest on the library's queries.
fn exact_parts(compound: &Compound) -> Vec<Exact> {
    compound.parts().map(|part| Exact::new(part, Pose::IDENTITY)).collect()
}

/// The surface as the queries see it.
fn exposed_edges(compound: &Compound) -> Vec<[DVec2; 2]> {
    let mut world = World::new();
    world.insert(Collider::new(compound.clone()), ()).unwrap();
    let lines = world.debug_lines(&compound.bounds());
    lines.iter().map(|line| [line.from, line.to].map(|end| end.as_dvec2())).collect()
}

/// Holds `compound` to `model`, which says whether a point is solid wherever it can. Returns how
/// many points it could say that of.
fn assert_matches(
    compound: &Compound,
    site: &Site,
    rng: &mut Rng,
    model: impl Fn(DVec2) -> Option<bool>,
) -> usize {
    let parts = exact_parts(compound);
    let mut judged = 0;
    for _ in 0..100 {
        let (random, is_tied) = (rng.point(10.0), rng.0.bool());
        let point = site.point(if is_tied { (random * 2.0).round() / 2.0 } else { random });
        let Some(is_solid) = model(point.as_dvec2()) else { continue };
        assert_eq!(contains(compound, point), is_solid, "{point} at {site:?}");
        let deep_in = parts.iter().filter(|part| part.distance(point.as_dvec2()) < -site.margin());
        assert!(deep_in.count() <= usize::from(is_solid), "parts overlap at {point}");
        judged += 1;
    }
    for [from, to] in exposed_edges(compound) {
        assert_eq!(model(from.midpoint(to)), None, "a false edge from {from} to {to} at {site:?}");
    }
    judged
}

/// Logic in which `None` is unknown.
fn either(a: Option<bool>, b: Option<bool>) -> Option<bool> {
    if a == Some(true) || b == Some(true) { Some(true) } else { a.and(b) }
}

fn not(a: Option<bool>) -> Option<bool> {
    a.map(|a| !a)
}

fn both(a: Option<bool>, b: Option<bool>) -> Option<bool> {
    not(either(not(a), not(b)))
}
