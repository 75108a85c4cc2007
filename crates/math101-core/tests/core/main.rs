//! The core crate, through its public API.

mod angles;
mod chasing;
mod curves;
mod frame_rate;
mod measures;
mod motion;
mod no_nan;
mod outlines;
mod space;
mod transforms;
mod whole_numbers;
mod worlds;

use math101_core::Vec2;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Set `MATH101_SEED` to a number, to try other cases.
fn seeded(cases: u32) -> ProptestConfig {
    let parse = |text: String| text.parse().expect("MATH101_SEED is a whole number");
    let other: u64 = std::env::var("MATH101_SEED").map_or(0, parse);
    let (rng_seed, failure_persistence) = (RngSeed::Fixed(101 + (other << 16)), None);
    ProptestConfig { cases, rng_seed, failure_persistence, ..ProptestConfig::default() }
}

fn point(reach: f32) -> impl Strategy<Value = Vec2> + Clone {
    (-reach..reach, -reach..reach).prop_map(Vec2::from)
}
