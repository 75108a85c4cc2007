//! Checks that the libraries agree on each row, and times it.

use std::fmt;

use crate::common::{Pass, Race};
use crate::entry::{Answer, Entry};
use crate::peers::box2d::SLOP;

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
        let answers = entries.each_mut().map(|entry| entry.as_mut().map(|entry| entry.answers()));
        let count = self.check(work, &answers);
        let pass = |mut entry: Box<dyn Entry>| -> (usize, Pass<'_>) {
            (count, Box::new(move || entry.run()))
        };
        self.race.row(work, entries.map(|entry| entry.map(pass)));
    }

    /// Returns the number of inputs. On each, some peer must give math101's answer. A peer may be
    /// outvoted on hit or miss for a few, which is noted. Any more means a fault in the benchmark.
    fn check(&mut self, work: &str, [ours, peers @ ..]: &[Option<Vec<Answer>>; 3]) -> usize {
        let ours = ours.as_ref().expect("math101 is in every row");
        for (index, &answer) in ours.iter().enumerate() {
            let theirs = || peers.iter().flatten().map(|peer| peer[index]);
            assert!(
                theirs().any(|other| agree(answer, other)),
                "{work}: on input {index}, math101 has {answer:?} and the peers {:?}",
                theirs().collect::<Vec<_>>()
            );
        }
        for (library, peer) in LIBRARIES[1..].iter().zip(peers) {
            let answers = peer.iter().flatten().zip(ours);
            let differing = answers.filter(|(a, b)| a.is_some() != b.is_some()).count();
            let note = format!("{work}: {library} is outvoted on {differing} of {}", ours.len());
            assert!(differing <= ours.len() / 10_000, "{note}");
            if differing > 0 {
                self.notes.push(note);
            }
        }
        ours.len()
    }
}

/// Box2D's slop is the loosest tolerance that a peer has.
fn agree(a: Answer, b: Answer) -> bool {
    a.zip(b).map_or(a == b, |(a, b)| (a - b).abs() <= SLOP)
}

impl fmt::Display for Table {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{}\nThe ratio is the faster peer's time over math101's.", self.race)?;
        self.notes.iter().try_for_each(|note| writeln!(out, "{note}."))
    }
}
