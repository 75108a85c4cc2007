//! Hashes a long scripted scene. `.ci/targets` runs it in other profiles and on other targets.

mod actors;
mod collision;
mod game_math;
mod sight;
mod terrain;

use std::fmt::{self, Debug, Write};

use math101_core::prelude::*;

/// The same on every target. Update it only for a change that is meant to alter results.
const EXPECTED: u64 = 0xa571_c7ef_23a0_a0ed;

/// The scene's hash, XOR the expected one: zero where this build has the same bits.
#[unsafe(no_mangle)]
pub extern "C" fn math101_difference() -> u64 {
    let script = &mut Script { hash: 0xcbf2_9ce4_8422_2325, rng: 1 };
    collision::queries(script);
    collision::levels(script);
    collision::crowd(script);
    terrain::booleans(script);
    terrain::craters(script);
    game_math::game_math(script);
    actors::actors(script);
    actors::horde(script);
    sight::sight(script);
    script.hash ^ EXPECTED
}

/// Generates the random inputs, and hashes the results.
struct Script {
    hash: u64,
    /// The state of a linear congruential generator.
    rng: u64,
}

impl Script {
    /// `Debug` prints every field, and prints two floats the same only if they have the same bits
    /// or are both NaN.
    fn record(&mut self, result: impl Debug) {
        write!(self, "{result:?}").expect("hashing cannot fail");
    }

    fn below(&mut self, count: u16) -> u16 {
        self.rng = self.rng.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.rng >> 40) as u16 % count
    }

    /// From -1 to 1. One in four is a multiple of a half, so that there are ties too.
    fn number(&mut self) -> f32 {
        let steps = if self.below(4) == 0 { 2 } else { 9973 };
        f32::from(self.below(2 * steps + 1)) / f32::from(steps) - 1.0
    }

    fn point(&mut self, extent: f32) -> Vec2 {
        vec2(self.number(), self.number()) * extent
    }

    fn pose(&mut self, extent: f32) -> Pose {
        let angle = if self.below(3) == 0 { 0.0 } else { 9.0 * self.number() };
        Pose::new(self.point(extent), Rot2::from_angle(angle))
    }
}

/// FNV-1a.
impl Write for Script {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for byte in text.bytes() {
            self.hash = (self.hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
        Ok(())
    }
}

#[test]
fn the_scene_has_the_same_bits() {
    let hash = math101_difference() ^ EXPECTED;
    assert!(hash == EXPECTED, "the hash is {hash:#018x}");
}
