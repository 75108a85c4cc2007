//! Checks that the libraries agree on each row, and times it.

use std::fmt;

use crate::common::{Pass, Race};
use crate::entry::Entry;

const LIBRARIES: [&str; 3] = ["math101", "parry2d", "Box2D"];

pub(crate) struct Table {
    pub(crate) race: Race<3>,
    notes: Vec<String>,
}

impl Table {
    pub(crate) fn new() -> Self {
        Self { race: Race::new("ns per query", LIBRARIES), notes: Vec::new() }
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
        let pass = |mut entry: Box<dyn Entry>| -> (usize, Pass<'_>) {
            (count, Box::new(move || entry.run()))
        };
        self.race.row(work, entries.map(|entry| entry.map(pass)));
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
        writeln!(out, "{}\nThe ratio is the faster peer's time over math101's.", self.race)?;
        self.notes.iter().try_for_each(|note| writeln!(out, "{note}."))
    }
}
