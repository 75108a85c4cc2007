//! Checks and times each row, and prints the ratios.

use std::fmt;
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode, Throughput};

use crate::entry::Entry;

const LIBRARIES: [&str; 3] = ["math101", "parry2d", "Box2D"];

pub(crate) struct Table {
    criterion: Criterion,
    /// Nanoseconds per query, for each library that was timed.
    rows: Vec<(String, [Option<f64>; 3])>,
    notes: Vec<String>,
}

impl Table {
    pub(crate) fn new(criterion: Criterion) -> Self {
        Self { criterion, rows: Vec::new(), notes: Vec::new() }
    }

    /// Times math101 and those peers that can do the work.
    pub(crate) fn row(
        &mut self,
        work: &str,
        ours: Box<dyn Entry>,
        parry: impl Into<Option<Box<dyn Entry>>>,
        box2d: impl Into<Option<Box<dyn Entry>>>,
    ) {
        let mut entries = [Some(ours), parry.into(), box2d.into()];
        let hits = entries.each_mut().map(|entry| entry.as_mut().map(|entry| entry.hits()));
        let count = self.check(work, &hits);
        let mut group = self.criterion.benchmark_group(work);
        group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(count as u64));
        let mut times = [None; 3];
        for (column, entry) in entries.into_iter().enumerate() {
            let (Some(mut entry), library) = (entry, LIBRARIES[column]) else { continue };
            // The quickest pass: whatever else the machine is doing can only add time.
            let mut quickest: Option<Duration> = None;
            let mut pass = || {
                let start = Instant::now();
                entry.run();
                let elapsed = start.elapsed();
                quickest = Some(quickest.map_or(elapsed, |quickest| quickest.min(elapsed)));
                elapsed
            };
            group.bench_function(library, |bencher| {
                bencher.iter_custom(|passes| (0..passes).map(|_| pass()).sum());
            });
            times[column] = quickest.map(|time| time.as_nanos() as f64 / count as f64);
        }
        group.finish();
        if times.iter().any(Option::is_some) {
            self.rows.push((work.to_owned(), times));
        }
    }

    /// Returns the number of inputs. A peer may be outvoted by the other two on a few of them,
    /// which is noted. Any other difference means a fault in math101 or in the benchmark.
    fn check(&mut self, work: &str, [ours, peers @ ..]: &[Option<Vec<bool>>; 3]) -> usize {
        let ours = ours.as_ref().expect("math101 is in every row");
        for (index, hit) in ours.iter().enumerate() {
            let is_backed = peers.iter().flatten().any(|peer| peer[index] == *hit);
            assert!(is_backed, "{work}: no peer agrees with math101 on input {index}");
        }
        for (library, peer) in LIBRARIES[1..].iter().zip(peers) {
            let differing = peer.iter().flatten().zip(ours).filter(|(a, b)| a != b).count();
            let note = format!("{work}: {library} is outvoted on {differing} of {}", ours.len());
            assert!(differing <= ours.len() / 10_000, "{note}");
            if differing > 0 {
                self.notes.push(note);
            }
        }
        ours.len()
    }
}

impl fmt::Display for Table {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [ours, parry, box2d] = LIBRARIES;
        writeln!(out, "| {:34} | {ours:>8} | {parry:>8} | {box2d:>8} | ratio |", "ns per query")?;
        writeln!(out, "|{:-<36}|---------:|---------:|---------:|------:|", "")?;
        for (work, times) in &self.rows {
            let best_peer = times[1..].iter().flatten().copied().reduce(f64::min);
            let ratio = best_peer.zip(times[0]).map(|(peer, ours)| format!("{:.2}×", peer / ours));
            let [ours, parry, box2d] = times.map(|t| t.map_or("-".into(), |t| format!("{t:.1}")));
            let ratio = ratio.as_deref().unwrap_or("-");
            writeln!(out, "| {work:34} | {ours:>8} | {parry:>8} | {box2d:>8} | {ratio:>5} |")?;
        }
        writeln!(out, "\nThe ratio is the faster peer's time over math101's.")?;
        self.notes.iter().try_for_each(|note| writeln!(out, "{note}."))
    }
}
