//! Judges the project's queries. Arguments: cases per family, then a seed.

use std::process::ExitCode;

use math101_referee::cases::{FAMILIES, Rng};
use math101_referee::{Tally, subject};

fn main() -> ExitCode {
    let mut numbers = std::env::args().skip(1).map(|word| word.parse().expect("a whole number"));
    let count: u32 = numbers.next().unwrap_or(20_000);
    let mut rng = Rng(numbers.next().unwrap_or(1).into());
    let subject = subject::Math101::default();
    let mut tally = Tally::new(&subject, 1.0);
    tally.families(FAMILIES, &mut rng, count);
    tally.tiles(&mut rng, count);
    tally.report()
}
