//! The sweep line's status: the edges that it crosses, from bottom to top.

use alloc::vec::Vec;

/// A run is halved when it grows past this.
const MAX_RUN: usize = 256;

/// A sorted list in short runs, so that a change moves few items however long it is.
///
/// A `BTreeMap` cannot be used, since the order depends on the sweep line's position.
#[derive(Default)]
pub(super) struct SweepStatus {
    /// No run is empty.
    runs: Vec<Vec<u32>>,
}

/// A position between two items.
#[derive(Clone, Copy)]
pub(super) struct Cursor {
    run: usize,
    index: usize,
}

impl SweepStatus {
    /// The position after all items for which `is_below` holds.
    pub(super) fn seek(&self, is_below: impl Fn(u32) -> bool) -> Cursor {
        let run = self.runs.partition_point(|run| is_below(run[0])).saturating_sub(1);
        let index = self.runs.get(run).map_or(0, |run| run.partition_point(|&id| is_below(id)));
        Cursor { run, index }
    }

    pub(super) fn before(&self, at: Cursor) -> Option<u32> {
        Some(self.runs.get(at.run)?[at.index.checked_sub(1)?])
    }

    pub(super) fn after(&self, at: Cursor) -> impl Iterator<Item = u32> {
        self.runs[at.run..].iter().flatten().skip(at.index).copied()
    }

    /// Replaces the `count` items after `at`.
    pub(super) fn replace(&mut self, at: Cursor, count: usize, items: &[u32]) {
        if self.runs.is_empty() {
            self.runs.push(Vec::new());
        }
        while self.runs[at.run].len() < at.index + count {
            let next = self.runs.remove(at.run + 1);
            self.runs[at.run].extend(next);
        }
        let run = &mut self.runs[at.run];
        run.splice(at.index..at.index + count, items.iter().copied());
        if run.is_empty() {
            self.runs.remove(at.run);
        } else if run.len() > MAX_RUN {
            let upper = run.split_off(run.len() / 2);
            self.runs.insert(at.run + 1, upper);
        }
    }
}
