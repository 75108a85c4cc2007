//! The touches, in a doubly linked list for each collider, so that an update visits only those of
//! the colliders that changed.

use alloc::vec::Vec;

use math101_core::Vec2;

use super::ColliderId;
use super::event::{Event, EventKind, Touch};

/// One collider's side of a touch: the record's index times 2, plus 1 for `b`.
pub(super) type End = u32;

pub(super) const NONE: End = End::MAX;

#[derive(Clone, Copy)]
pub(super) struct Record {
    pub(super) touch: Touch,
    pub(super) member_bits: [u32; 2],
    next: [End; 2],
    previous: [End; 2],
    is_live: bool,
}

impl Record {
    #[inline]
    pub(super) const fn id(&self, side: u32) -> ColliderId {
        if side.is_multiple_of(2) { self.touch.a } else { self.touch.b }
    }

    const fn event(&self, kind: EventKind) -> Event {
        let [member_bits_a, member_bits_b] = self.member_bits;
        Event { kind, a: self.touch.a, b: self.touch.b, member_bits_a, member_bits_b }
    }
}

#[derive(Clone, Default)]
pub(super) struct Touches {
    records: Vec<Record>,
    unused: Vec<u32>,
    /// The head of each collider's list, by its index. A list may still hold touches of a removed
    /// collider with that index.
    heads: Vec<End>,
}

impl Touches {
    pub(super) fn resize(&mut self, colliders: usize) {
        self.heads.resize(colliders, NONE);
    }

    pub(super) fn shift(&mut self, by: Vec2) {
        for Record { touch, .. } in &mut self.records {
            touch.manifold = touch.manifold.posed(by.into());
        }
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Touch> + Clone {
        self.records.iter().filter(|record| record.is_live).map(|record| &record.touch)
    }

    #[inline]
    pub(super) fn of(&self, index: u32) -> impl Iterator<Item = (End, &Record)> + Clone {
        let follow = |end: End| Some((end, self.records.get(end as usize / 2)?));
        let first = self.heads.get(index as usize).and_then(|&end| follow(end));
        core::iter::successors(first, move |&(end, record)| follow(record.next[end as usize % 2]))
    }

    /// Reads a collider's first touch, to bring it into the cache.
    #[inline]
    pub(super) fn prefetch(&self, index: usize) -> u32 {
        let place = (self.heads[index] as usize / 2).min(self.records.len().saturating_sub(1));
        self.records.get(place).map_or(0, |record| record.touch.a.index ^ record.next[0])
    }

    #[inline]
    pub(super) fn get_mut(&mut self, end: End) -> Option<&mut Record> {
        self.records.get_mut(end as usize / 2)
    }

    pub(super) fn begin(&mut self, touch: Touch, member_bits: [u32; 2]) -> Event {
        debug_assert!(touch.a.index < touch.b.index);
        let next = [touch.a, touch.b].map(|id| self.heads[id.index as usize]);
        let record = Record { touch, member_bits, next, previous: [NONE; 2], is_live: true };
        let place = self.unused.pop().unwrap_or(self.records.len() as u32);
        match self.records.get_mut(place as usize) {
            Some(old) => *old = record,
            None => {
                self.records.push(record);
                self.unused.reserve(self.records.capacity());
            }
        }
        for side in 0..2 {
            self.heads[record.id(side).index as usize] = 2 * place + side;
            self.set_previous(next[side as usize], 2 * place + side);
        }
        record.event(EventKind::Began)
    }

    pub(super) fn end(&mut self, end: End) -> Event {
        let record = self.records[end as usize / 2];
        debug_assert!(record.is_live, "a touch ends twice");
        for side in 0..2 {
            let (previous, next) = (record.previous[side as usize], record.next[side as usize]);
            match self.get_mut(previous) {
                Some(before) => before.next[previous as usize % 2] = next,
                None => self.heads[record.id(side).index as usize] = next,
            }
            self.set_previous(next, previous);
        }
        self.records[end as usize / 2].is_live = false;
        self.unused.push(end / 2);
        record.event(EventKind::Ended)
    }

    fn set_previous(&mut self, of: End, to: End) {
        if let Some(record) = self.get_mut(of) {
            record.previous[of as usize % 2] = to;
        }
    }
}
