//! Particles.

use math101_draw::prelude::*;

use crate::rng::Rng;

struct Spark {
    position: Vec2,
    velocity: Vec2,
    seconds_left: f32,
    color: Color,
}

pub(super) struct Sparks {
    sparks: Vec<Spark>,
    /// Separate from the game's, so that particles do not affect play.
    rng: Rng,
}

impl Sparks {
    pub(super) fn new(seed: u64) -> Self {
        Self { sparks: Vec::new(), rng: Rng::new(seed) }
    }

    pub(super) fn burst(
        &mut self,
        count: u8,
        position: Vec2,
        drift: Vec2,
        speed: f32,
        color: Color,
    ) {
        for _ in 0..count {
            let velocity = drift + self.rng.direction() * self.rng.between(0.2, 1.0) * speed;
            self.sparks.push(Spark {
                position,
                velocity,
                seconds_left: self.rng.between(0.4, 1.2),
                color,
            });
        }
    }

    /// `pull` gives the acceleration at a place.
    pub(super) fn update(&mut self, seconds: f32, pull: impl Fn(Vec2) -> Vec2) {
        self.sparks.retain_mut(|Spark { position, velocity, seconds_left, .. }| {
            (*position, *velocity) = accelerate(*position, *velocity, pull(*position), seconds);
            *seconds_left -= seconds;
            *seconds_left > 0.0
        });
    }

    pub(super) fn draw(&self, world: &mut Painter<'_>) {
        for spark in &self.sparks {
            world.point(spark.position, 3.0, spark.color.with_alpha(spark.seconds_left * 1.5));
        }
    }
}
