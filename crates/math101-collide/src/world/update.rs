//! Updates the touches of the colliders that changed.
//!
//! 1. The broad phase finds candidate pairs: by a BVH query for each changed collider if they are
//!    few, and otherwise by sweep and prune over all.
//! 2. The narrow phase tests each candidate. A new contact begins a touch, and a touch that no
//!    contact confirms ends.
//!
//! So that a pair is tested once, it has an *owner*: the collider that changed, or the lower index
//! if both did.

use alloc::vec::Vec;
use core::mem;

use math101_core::Aabb;

use super::event::{Event, EventKind, Touch};
use super::touches::{End, NONE};
use super::{ColliderId, World};
use crate::broad::sweep_and_prune::PairFinder;
use crate::convex::manifold::Manifold;
use crate::math::aabb::Bounds;
use crate::math::radix_sort::exclusive_prefix_sum;

/// Once more than one collider in this many has changed, sweep and prune beats querying the BVH.
const BULK_RATIO: usize = 6;

/// How many owners' data is prefetched at a time.
const PREFETCH_OWNERS: usize = 32;

/// Buffers that hold nothing between updates.
#[derive(Default)]
pub(super) struct Scratch {
    finder: PairFinder,
    boxes: Vec<Aabb>,
    /// By owner: where its candidates end in `others`.
    ends: Vec<u32>,
    others: Vec<u32>,
    /// One for each of `others`, if threads have run the narrow phase.
    manifolds: Vec<Option<Manifold>>,
    /// The owner's touches so far, with the other's index.
    known: Vec<(u32, End)>,
    /// The same, by the other's index, until a contact confirms the touch.
    unconfirmed: Vec<End>,
    events: Vec<Event>,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<T> World<T> {
    /// Finds what touches now, and returns what began and ended since the last update.
    ///
    /// Endings come first, and each kind is in order of its ids. Colliders that have not changed
    /// cost nothing. With the `parallel` feature, a large update finds its contacts on rayon's
    /// threads.
    #[doc(alias("step", "b2World_Step"))]
    pub fn update(&mut self) -> Vec<Event> {
        self.tree.rebuild_if_degraded();
        let mut scratch = mem::take(&mut self.scratch);
        scratch.unconfirmed.resize(self.slots.len(), NONE);
        if self.changed.len() * BULK_RATIO > self.slots.len() {
            self.find_all_candidates(&mut scratch);
            #[cfg(feature = "parallel")]
            self.test_in_parallel(&scratch.ends, &scratch.others, &mut scratch.manifolds);
            let mut start = 0;
            for owner in 0..self.slots.len() {
                let end = scratch.ends[owner] as usize;
                if owner % PREFETCH_OWNERS == 0 {
                    self.prefetch(owner, &scratch);
                }
                if self.is_changed[owner] {
                    self.update_touches(owner as u32, start..end, &mut scratch);
                }
                start = end;
            }
            scratch.manifolds.clear();
        } else {
            for place in 0..self.changed.len() {
                let owner = self.changed[place];
                scratch.others.clear();
                let bounds = self.bounds_at(owner);
                let near = self.tree.overlapping(bounds).filter(|&other| self.owns(owner, other));
                scratch
                    .others
                    .extend(near.filter(|&other| self.bounds_at(other).intersects(bounds)));
                self.update_touches(owner, 0..scratch.others.len(), &mut scratch);
            }
        }
        self.changed.drain(..).for_each(|index| self.is_changed[index as usize] = false);
        let mut events = scratch.events.clone();
        scratch.events.clear();
        self.scratch = scratch;
        events.sort_unstable_by_key(|event: &Event| {
            (event.kind == EventKind::Began, event.a, event.b)
        });
        events
    }

    /// Reads the memory that the next few owners will need. These cache misses overlap, where those
    /// of the narrow phase would come one after another.
    fn prefetch(&self, first: usize, scratch: &Scratch) {
        let owners = first..self.slots.len().min(first + PREFETCH_OWNERS);
        let start = first.checked_sub(1).map_or(0, |before| scratch.ends[before] as usize);
        let others = &scratch.others[start..scratch.ends[owners.end - 1] as usize];
        let mut sum = owners.fold(0, |sum, owner| sum ^ self.touches.prefetch(owner));
        for (id, entry) in others.iter().filter_map(|&other| self.at(other)) {
            sum ^=
                id.generation ^ entry.collider.prefetch() ^ scratch.unconfirmed[id.index as usize];
        }
        core::hint::black_box(sum);
    }

    /// Whether `changed` is the owner of its pair with `other`.
    #[inline]
    fn owns(&self, changed: u32, other: u32) -> bool {
        (changed < other) | !self.is_changed[other as usize]
    }

    fn find_all_candidates(&self, scratch: &mut Scratch) {
        let Scratch { finder, boxes, ends, others, .. } = scratch;
        boxes.clear();
        boxes.extend(self.boxes.iter().map(|boxes| boxes.tight));
        let owner_first = |&(low, high): &(u32, u32)| {
            if self.is_changed[low as usize] { (low as usize, high) } else { (high as usize, low) }
        };
        let pairs = finder.find(boxes).iter().map(owner_first);
        ends.clear();
        ends.resize(self.slots.len(), 0);
        pairs.clone().for_each(|(owner, _)| ends[owner] += 1);
        others.resize(exclusive_prefix_sum(ends), 0);
        for (owner, other) in pairs {
            others[ends[owner] as usize] = other;
            ends[owner] += 1;
        }
    }

    /// Replaces the touches that `owner` owns by those with its `candidates` in `scratch.others`.
    #[inline]
    fn update_touches(
        &mut self,
        owner: u32,
        candidates: core::ops::Range<usize>,
        scratch: &mut Scratch,
    ) {
        let Scratch { others, manifolds, known, unconfirmed, events, .. } = scratch;
        debug_assert!(self.is_changed[owner as usize] && known.is_empty());
        for (end, record) in self.touches.of(owner) {
            let other = record.id(end ^ 1).index;
            if self.owns(owner, other) {
                known.push((other, end));
                unconfirmed[other as usize] = end;
            }
        }
        for (place, &other) in candidates.clone().zip(&others[candidates]) {
            let [first, second] = [owner.min(other), owner.max(other)];
            let (Some((a, of_a)), Some((b, of_b))) = (self.at(first), self.at(second)) else {
                continue;
            };
            let (of_a, of_b) = (&of_a.collider, &of_b.collider);
            let found = manifolds.get(place).filter(|_| cfg!(feature = "parallel"));
            let Some(manifold) = found.map_or_else(|| of_a.manifold_with(of_b), |found| *found)
            else {
                continue;
            };
            let (touch, bits) =
                (Touch { a, b, manifold }, [of_a.member_bits(), of_b.member_bits()]);
            match self.touches.get_mut(unconfirmed[other as usize]) {
                Some(record) if (record.touch.a, record.touch.b) == (a, b) => {
                    (record.touch, record.member_bits) = (touch, bits);
                    unconfirmed[other as usize] = NONE;
                }
                _ => events.push(self.touches.begin(touch, bits)),
            }
        }
        for (other, end) in known.drain(..) {
            if mem::replace(&mut unconfirmed[other as usize], NONE) != NONE {
                events.push(self.touches.end(end));
            }
        }
    }

    /// Every two colliders that touched at the last [`update`](Self::update), with `a` the lesser.
    pub fn touching(&self) -> impl Iterator<Item = Touch> + Clone {
        self.touches.all().copied()
    }

    /// The touches of one collider at the last [`update`](Self::update), with that one as `a`.
    #[doc(alias("contact_pairs_with", "get_overlapping_bodies", "GetContacts"))]
    pub fn touches_of(&self, id: ColliderId) -> impl Iterator<Item = Touch> + Clone {
        let own = self.touches.of(id.index).filter(move |(end, record)| record.id(*end) == id);
        own.map(move |(end, record)| {
            let manifold = record.touch.manifold;
            let manifold = if record.touch.a == id { manifold } else { manifold.reversed() };
            Touch { a: id, b: record.id(end ^ 1), manifold }
        })
    }
}
