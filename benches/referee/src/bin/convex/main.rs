//! Judges math101's convex queries. Arguments: cases per family, then a seed.

use std::process::ExitCode;

use math101_referee::cases::{FAMILIES, Rng};
use math101_referee::{Tally, count_and_seed, subject};

fn main() -> ExitCode {
    let (count, seed) = count_and_seed(20_000);
    let mut rng = Rng(seed);
    let subject = subject::Math101::default();
    let mut tally = Tally::new(&subject, 1.0);
    tally.families(FAMILIES, &mut rng, count);
    tally.tiles(&mut rng, count);
    tally.report()
}
