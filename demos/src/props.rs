//! Seeded chance, and the shapes and paths that several demos use.

use std::f32::consts::TAU;

use math101_draw::prelude::*;

pub(crate) struct Dice(fastrand::Rng);

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    pub(crate) fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.f32()
    }

    pub(crate) fn rotation(&mut self) -> Rot2 {
        Rot2::from_angle(self.between(0.0, TAU))
    }

    pub(crate) fn direction(&mut self) -> Vec2 {
        self.rotation().direction()
    }

    pub(crate) fn point_in(&mut self, area: &Aabb) -> Vec2 {
        area.min() + area.size() * vec2(self.0.f32(), self.0.f32())
    }
}

/// Corners evenly round the origin from straight up, each as far out as `radius` says.
pub(crate) fn ring(corners: u8, mut radius: impl FnMut(u8) -> f32) -> Vec<Vec2> {
    let turn = |index: u8| Rot2::from_angle(TAU * f32::from(index) / f32::from(corners));
    (0..corners).map(|index| turn(index) * Vec2::Y * radius(index)).collect()
}

pub(crate) fn regular(sides: u8, radius: f32) -> Polygon {
    Polygon::new(&ring(sides, |_| radius)).expect("a regular polygon is convex")
}

/// After this long, [`wander`] is back where it started.
pub(crate) const LAP_SECONDS: f32 = 60.0;

/// A closed path within the unit square, from its middle: a different one for each `index`.
pub(crate) fn wander(index: usize, seconds: f32) -> Vec2 {
    let wave =
        |laps: usize| Rot2::from_angle(TAU * laps as f32 * seconds / LAP_SECONDS).direction().y;
    let flip = if index.is_multiple_of(2) { 1.0 } else { -1.0 };
    vec2(flip * wave(4 + index % 3), wave(3 + index % 5))
}
