//! The core crate, through its public API.

mod angles;
mod chasing;
mod coordinates;
mod curves;
mod frame_rate;
mod integers;
mod measures;
mod motion;
mod no_nan;
mod outlines;
mod round;
mod scrolling;
mod transforms;

use math101_core::Vec2;
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, RngSeed};

/// Set `MATH101_SEED` to a number, to try other cases.
fn seeded(cases: u32) -> ProptestConfig {
    let parse = |text: String| text.parse().expect("MATH101_SEED is an integer");
    let other: u64 = std::env::var("MATH101_SEED").map_or(0, parse);
    let (rng_seed, failure_persistence) = (RngSeed::Fixed(101 + (other << 16)), None);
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

fn point(extent: f32) -> impl Strategy<Value = Vec2> + Clone {
    (-extent..extent, -extent..extent).prop_map(Vec2::from)
}
