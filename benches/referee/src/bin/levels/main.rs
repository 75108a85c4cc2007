//! Walks characters through random levels, and holds each step to exact geometry. However a level
//! was built, it must behave as the one solid that it looks like. Arguments: levels, then a seed.

#![allow(clippy::disallowed_methods, reason = "no check depends on the last bits of an angle")]

mod body;
mod cave;
mod frame;
mod level;
mod one_way_checks;
mod one_way_level;
mod platform;
mod solid_checks;
mod terrain;
mod tiles;
mod walk;

use std::collections::BTreeMap;
use std::process::ExitCode;

use level::{Family, Level};
use math101_referee::cases::Rng;
use math101_referee::count_and_seed;
use walk::walk;

fn main() -> ExitCode {
    let (levels, first_seed) = count_and_seed(500);
    let (mut faults, mut totals) = (BTreeMap::new(), BTreeMap::new());
    // Each level has a seed of its own, so `run-levels 1 SEED` repeats one.
    for seed in (0..levels).map(|index| first_seed.wrapping_add(index.into())) {
        for (family, mut rng) in Family::of_seed(seed) {
            let level = Level::random(family, &mut rng);
            let (wrong, walks) = totals.entry(family).or_insert((0_u64, 0_u64));
            for (form, colliders) in &level.forms {
                *walks += 1;
                if let Some((fault, details)) = walk(&level, colliders, &mut Rng(rng.0)) {
                    *wrong += 1;
                    faults.entry((family, fault, *form)).or_insert((0, seed, details)).0 += 1;
                }
            }
        }
    }
    for ((family, fault, form), (count, seed, details)) in &faults {
        println!("{count} x {fault}, on {form} ({})\n    seed {seed}, {details}", family.name());
    }
    for (family, (wrong, walks)) in &totals {
        println!("{}: {wrong} of {walks}", family.name());
    }
    let (wrong, walks) = totals.values().fold((0, 0), |sum, own| (sum.0 + own.0, sum.1 + own.1));
    println!("{wrong} wrong of {walks} walks");
    if wrong == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
