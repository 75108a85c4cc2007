//! Seeded random numbers.

use std::f32::consts::TAU;

use math101_draw::prelude::*;

pub(crate) struct Rng(fastrand::Rng);

impl Rng {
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
