//! Rolling hills with a rough surface, as a thin line and as a solid.

use fastrand::Rng;
use math101_collide::prelude::*;

use super::inputs::RAY_LENGTH;

pub(crate) const POINTS: usize = 1024;
/// Under a body's width, so that a body spans two or three segments.
const SPACING: f32 = 8.0;

/// Without the roughness.
fn height(x: f32) -> f32 {
    200.0 + 80.0 * libm::sinf(x / 230.0) + 20.0 * libm::sinf(x / 61.0)
}

pub(crate) fn surface(points: usize) -> Vec<Vec2> {
    let mut rng = Rng::with_seed(2);
    (0..points)
        .map(|index| index as f32 * SPACING)
        .map(|x| vec2(x, height(x) + rng.f32()))
        .collect()
}

/// The surface, closed by two corners below it.
pub(crate) fn outline(points: usize) -> Vec<Vec2> {
    let mut ring = surface(points);
    ring.extend([vec2(ring[points - 1].x, 0.0), Vec2::ZERO]);
    ring
}

pub(crate) fn polyline() -> Compound {
    Compound::from_polyline(&surface(POINTS)).unwrap()
}

pub(crate) fn solid() -> Compound {
    Compound::from_outline(&outline(POINTS), &[]).unwrap()
}

/// From 32 below the surface to 96 above it. Nothing gets from there to an end of the hills, where
/// the line and the solid differ.
pub(crate) fn near_surface(rng: &mut Rng) -> Vec2 {
    let x = RAY_LENGTH + rng.f32() * ((POINTS - 1) as f32 * SPACING - 2.0 * RAY_LENGTH);
    vec2(x, height(x) - 32.0 + 128.0 * rng.f32())
}
