//! Walks characters through random levels, and holds each step to exact geometry. However a level
//! was built, it must behave as the one solid that it looks like. Each level also has a game of
//! [`actors`]. Arguments: levels, then a seed.

#![allow(clippy::disallowed_methods, reason = "no check depends on the last bits of an angle")]

mod actors;
mod body;
mod cave;
mod craters;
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
use std::thread;

use level::{Family, Level};
use math101_referee::cases::Rng;
use math101_referee::count_and_seed;
use walk::walk;

/// What is wrong, and the details.
type Fault = (&'static str, String);

/// A walk's family and form, its level's seed, and its fault if it has one.
type Verdict = (&'static str, &'static str, u64, Option<Fault>);

/// Each level has a seed of its own, so `run-levels 1 SEED` repeats one.
fn judge(seed: u64) -> Vec<Verdict> {
    let mut verdicts = Vec::new();
    for (family, mut rng) in Family::of_seed(seed) {
        let level = Level::random(family, &mut rng);
        for (form, colliders) in &level.forms {
            verdicts.push((family.name(), *form, seed, walk(&level, colliders, &mut Rng(rng.0))));
        }
    }
    let (kind, fault) = actors::play(seed);
    verdicts.push((kind, "loose colliders", seed, fault));
    verdicts
}

fn main() -> ExitCode {
    let (levels, first_seed) = count_and_seed(500);
    let seeds: Vec<u64> = (0..levels).map(|index| first_seed.wrapping_add(index.into())).collect();
    let share = seeds.len().div_ceil(thread::available_parallelism().map_or(1, usize::from));
    let verdicts: Vec<Verdict> = thread::scope(|scope| {
        let judge_all = |seeds: &[u64]| seeds.iter().copied().flat_map(judge).collect::<Vec<_>>();
        let shares = seeds.chunks(share.max(1));
        let threads: Vec<_> = shares.map(|seeds| scope.spawn(move || judge_all(seeds))).collect();
        threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
    });

    let (mut faults, mut totals) = (BTreeMap::new(), BTreeMap::new());
    for (family, form, seed, fault) in verdicts {
        let (wrong, walks) = totals.entry(family).or_insert((0_u64, 0_u64));
        *walks += 1;
        if let Some((fault, details)) = fault {
            *wrong += 1;
            faults.entry((family, fault, form)).or_insert((0, seed, details)).0 += 1;
        }
    }
    for ((family, fault, form), (count, seed, details)) in &faults {
        println!("{count} x {fault}, on {form} ({family})\n    seed {seed}, {details}");
    }
    for (family, (wrong, walks)) in &totals {
        println!("{family}: {wrong} of {walks}");
    }
    let (wrong, walks) = totals.values().fold((0, 0), |sum, own| (sum.0 + own.0, sum.1 + own.1));
    let frames = u64::from(levels) * u64::from(actors::FRAMES);
    println!("{wrong} wrong of {walks} walks and games, with {frames} frames of actors");
    if wrong == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
