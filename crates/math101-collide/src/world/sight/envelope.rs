//! The nearest of many spans at every bearing: their upper envelope.
//!
//! It is built as a merge sort is. Two envelopes are merged by one angular sweep, which keeps the
//! nearer span and cuts both where they cross. That takes about n log n steps on any input, and
//! needs no ordered set of active walls, which walls that cross would upset.

use alloc::vec::Vec;

use super::span::{Span, side};

pub(super) struct Envelope {
    /// In order of bearing, and not overlapping.
    pub(super) spans: Vec<Span>,
    merged: Vec<Span>,
}

impl Envelope {
    pub(super) fn with_capacity(capacity: usize) -> Self {
        Self { spans: Vec::with_capacity(capacity), merged: Vec::with_capacity(capacity) }
    }

    /// Adds `spans`, and leaves that list empty.
    pub(super) fn take(&mut self, spans: &mut Vec<Span>) {
        // Floats that are not negative sort as their bits do.
        spans.sort_unstable_by_key(|span| (span.start + 1.0).to_bits());
        self.add_from(0, spans);
        spans.clear();
    }

    /// Adds `sorted` to the envelope that starts at the index `first`.
    fn add_from(&mut self, first: usize, sorted: &[Span]) {
        let middle = self.spans.len();
        if sorted.is_sorted_by(|a, b| a.end <= b.start) {
            self.spans.extend_from_slice(sorted);
        } else {
            let (left, right) = sorted.split_at(sorted.len() / 2);
            self.add_from(middle, left);
            self.add_from(middle, right);
        }
        self.merge(first, middle);
    }

    /// Merges the envelopes before and after the index `middle`.
    #[inline]
    fn merge(&mut self, first: usize, middle: usize) {
        let (left, right) = self.spans[first..].split_at(middle - first);
        let Some(next) = right.first() else { return };
        // The spans were sorted, so the two mostly overlap only where they meet.
        let overlap = left.iter().rev().take_while(|span| span.end > next.start).count();
        if overlap > 0 {
            self.merged.clear();
            sweep(&left[left.len() - overlap..], right, &mut self.merged);
            self.spans.truncate(middle - overlap);
            self.spans.extend_from_slice(&self.merged);
        }
    }
}

/// Writes the envelope of two envelopes.
fn sweep(mut left: &[Span], mut right: &[Span], merged: &mut Vec<Span>) {
    let mut keep = |span: &Span, start: f64, end: f64| {
        let piece = Span { start, end, ..*span };
        match merged.last_mut() {
            Some(last) if last.leads_to(&piece) && side(last.start) == side(start) => {
                last.end = end
            }
            _ if start < end => merged.push(piece),
            _ => {}
        }
    };
    let mut at = f64::MIN;
    while let ([a, ..], [b, ..]) = (left, right) {
        let (start, other_start) = (greater(a.start, at), greater(b.start, at));
        if start < other_start {
            at = lesser(a.end, other_start);
            keep(a, start, at);
        } else if other_start < start {
            at = lesser(b.end, start);
            keep(b, other_start, at);
        } else {
            at = lesser(a.end, b.end);
            let [before, after] = [start, at].map(|at| a.nearness(at) - b.nearness(at));
            if before * after >= 0.0 {
                keep(if before + after >= 0.0 { a } else { b }, start, at);
            } else {
                let crossing = lesser(start + (at - start) * (before / (before - after)), at);
                let (first, second) = if before > 0.0 { (a, b) } else { (b, a) };
                keep(first, start, crossing);
                keep(second, crossing, at);
            }
        }
        (left, right) = (&left[usize::from(a.end <= at)..], &right[usize::from(b.end <= at)..]);
    }
    if let [next, rest @ ..] = if left.is_empty() { right } else { left } {
        keep(next, greater(next.start, at), next.end);
        merged.extend_from_slice(rest);
    }
}

// Quicker than `f64::min` and `f64::max`, which look out for NaN.
fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}
