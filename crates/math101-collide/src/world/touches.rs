//! The touches. A hash table finds one by its pair. Each is also in a doubly linked list for both
//! of its colliders, so that an update can visit only those of the colliders that changed.

use alloc::vec::Vec;
use core::{iter, mem};

use math101_core::Vec2;

use super::ColliderId;
use super::event::{Event, EventKind, Touch};
use crate::broad::pairs::Pair;
use crate::convex::manifold::Manifold;
use crate::math::buffer::Buffer;

/// One collider's side of a touch: the record's place times 2, plus 1 for `b`.
pub(super) type End = u32;

/// Ends every kind of list.
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq)]
enum State {
    Unused,
    Touching,
    /// The update that is under way has found that they touch.
    Confirmed,
}

#[derive(Clone, Copy)]
pub(super) struct Record {
    pub(super) touch: Touch,
    member_bits: [u32; 2],
    next: [End; 2],
    previous: [End; 2],
    /// The next place in its bucket, or among the unused records.
    chain: u32,
    state: State,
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

#[derive(Clone)]
pub(super) struct Touches {
    records: Vec<Record>,
    unused: u32,
    /// The first place in each bucket. There are two or three for each record.
    buckets: Vec<u32>,
    /// The head of each collider's list, by its index. A list may still hold touches of a removed
    /// collider with that index.
    heads: Vec<End>,
    /// The places of the touches that the update under way has ended and begun.
    ended: Vec<u32>,
    begun: Vec<u32>,
}

impl Touches {
    pub(super) fn new() -> Self {
        let (buckets, heads, ended, begun) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        Self { records: Vec::new(), unused: NONE, buckets, heads, ended, begun }
    }

    pub(super) fn resize(&mut self, colliders: usize) {
        self.heads.resize_sparingly(colliders, NONE);
    }

    pub(super) fn shift(&mut self, by: Vec2) {
        for Record { touch, .. } in &mut self.records {
            touch.manifold = touch.manifold.posed(by.into());
        }
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Touch> + Clone {
        self.records.iter().filter(|own| own.state != State::Unused).map(|own| &own.touch)
    }

    #[inline]
    pub(super) fn of(&self, index: u32) -> impl Iterator<Item = (End, &Record)> + Clone {
        let follow = |end: End| Some((end, self.records.get(end as usize / 2)?));
        let first = self.heads.get(index as usize).and_then(|&end| follow(end));
        iter::successors(first, move |&(end, record)| follow(record.next[end as usize % 2]))
    }

    /// By Fibonacci hashing.
    #[inline]
    const fn bucket(&self, pair: Pair) -> usize {
        let hash = key(pair).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        ((hash * self.buckets.len() as u64) >> 32) as usize
    }

    /// Reads the records that these pairs are likely to confirm, so that the cache misses overlap.
    pub(super) fn prefetch(&self, pairs: &[Pair]) {
        let Some(last) = self.records.len().checked_sub(1) else { return };
        let read = |&pair: &Pair| {
            let record = &self.records[last.min(self.buckets[self.bucket(pair)] as usize)];
            record.touch.a.index ^ record.touch.manifold.normal.x.to_bits() ^ record.state as u32
        };
        core::hint::black_box(pairs.iter().fold(0, |sum, pair| sum ^ read(pair)));
    }

    /// Renews a touch, or begins it.
    #[inline(always)]
    pub(super) fn confirm(&mut self, touch: Touch, member_bits: [u32; 2]) {
        let mut place = self.buckets.get(self.bucket(pair(&touch))).copied().unwrap_or(NONE);
        while let Some(record) = self.records.get(place as usize)
            && (record.touch.a, record.touch.b) != (touch.a, touch.b)
        {
            place = record.chain;
        }
        if place == NONE {
            place = self.begin(touch.a, touch.b);
        }
        let record = &mut self.records[place as usize];
        (record.touch.manifold, record.member_bits) = (touch.manifold, member_bits);
        record.state = State::Confirmed;
    }

    /// Links a new record into its three lists, and returns its place.
    #[inline(never)]
    fn begin(&mut self, a: ColliderId, b: ColliderId) -> u32 {
        debug_assert!(a.index < b.index);
        if self.unused == NONE {
            self.grow();
        }
        let place = self.unused;
        let next = [(a, 0), (b, 1)].map(|(id, side)| {
            let next = mem::replace(&mut self.heads[id.index as usize], 2 * place + side);
            self.set_previous(next, 2 * place + side);
            next
        });
        let record = &mut self.records[place as usize];
        (record.touch.a, record.touch.b, record.next, record.previous) = (a, b, next, [NONE; 2]);
        self.unused = record.chain;
        self.add_to_bucket(place);
        self.begun.push(place);
        place
    }

    /// Adds an unused record.
    fn grow(&mut self) {
        let (a, b) = (ColliderId::NONE, ColliderId::NONE);
        self.unused = self.records.len() as u32;
        self.records.push_sparingly(Record {
            touch: Touch { a, b, manifold: Manifold::NONE },
            member_bits: [0; 2],
            next: [NONE; 2],
            previous: [NONE; 2],
            chain: NONE,
            state: State::Unused,
        });
        let capacity = self.records.capacity();
        if self.buckets.len() < 2 * capacity {
            self.buckets = alloc::vec![NONE; 5 * capacity / 2];
            (0..self.unused).for_each(|place| self.add_to_bucket(place));
        }
        self.begun.reserve_for(capacity);
    }

    fn add_to_bucket(&mut self, place: u32) {
        let bucket = self.bucket(pair(&self.records[place as usize].touch));
        self.records[place as usize].chain = mem::replace(&mut self.buckets[bucket], place);
    }

    /// Ends the unconfirmed touches that have a collider whose index `is_changed`.
    pub(super) fn end_among_all(&mut self, is_changed: impl Fn(u32) -> bool) {
        for (place, record) in (0..).zip(&mut self.records) {
            match record.state {
                State::Confirmed => record.state = State::Touching,
                State::Touching
                    if is_changed(record.touch.a.index) || is_changed(record.touch.b.index) =>
                {
                    self.ended.push(place);
                }
                _ => {}
            }
        }
    }

    /// Ends the unconfirmed touches of one collider, with those others whose index it `owns`.
    pub(super) fn end_of(&mut self, index: u32, owns: impl Fn(u32) -> bool) {
        let mut end = self.heads[index as usize];
        while let Some(record) = self.records.get_mut(end as usize / 2) {
            if owns(record.id(end ^ 1).index)
                && mem::replace(&mut record.state, State::Touching) == State::Touching
            {
                self.ended.push(end / 2);
            }
            end = record.next[end as usize % 2];
        }
    }

    /// Finishes an update. Endings come first, and each kind is in order of its ids.
    pub(super) fn take_events(&mut self) -> Vec<Event> {
        let mut events = Vec::with_capacity(self.ended.len() + self.begun.len());
        for (places, kind) in [(&self.ended, EventKind::Ended), (&self.begun, EventKind::Began)] {
            let start = events.len();
            events.extend(places.iter().map(|&place| self.records[place as usize].event(kind)));
            // Among the events of one kind, an index stands for only one id.
            events[start..].sort_unstable_by_key(|event| key((event.a.index, event.b.index)));
        }
        self.begun.clear();
        while let Some(place) = self.ended.pop() {
            self.unlink(place);
        }
        events
    }

    fn unlink(&mut self, place: u32) {
        let record = self.records[place as usize];
        debug_assert!(record.state == State::Touching, "a touch ends twice");
        for side in 0..2 {
            let (previous, next) = (record.previous[side as usize], record.next[side as usize]);
            match self.records.get_mut(previous as usize / 2) {
                Some(before) => before.next[previous as usize % 2] = next,
                None => self.heads[record.id(side).index as usize] = next,
            }
            self.set_previous(next, previous);
        }
        let bucket = self.bucket(pair(&record.touch));
        let mut link = &mut self.buckets[bucket];
        while *link != place {
            let before = *link as usize;
            link = &mut self.records[before].chain;
        }
        *link = record.chain;
        let own = &mut self.records[place as usize];
        (own.state, own.chain) = (State::Unused, mem::replace(&mut self.unused, place));
    }

    fn set_previous(&mut self, of: End, to: End) {
        if let Some(record) = self.records.get_mut(of as usize / 2) {
            record.previous[of as usize % 2] = to;
        }
    }
}

#[inline]
const fn pair(touch: &Touch) -> Pair {
    (touch.a.index, touch.b.index)
}

#[inline]
const fn key((a, b): Pair) -> u64 {
    (a as u64) << 32 | b as u64
}
