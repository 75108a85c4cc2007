//! Updates the touches of the colliders that changed.
//!
//! 1. The broad phase finds candidate pairs: by a BVH query for each changed collider if they are
//!    few, and otherwise by a search of all that are near them.
//! 2. The narrow phase tests each candidate. A contact confirms a touch, or begins one.
//! 3. A changed collider's touches that no contact has confirmed end.

use alloc::vec::Vec;

use super::arena::Arena;
use super::event::{Event, Touch};
use super::touches::Touches;
use super::{ColliderId, World, narrow_phase};
use crate::broad::pairs::{Chunks, Pair, Search, Vicinity};
use crate::math::aabb::Bounds;

/// Once more than one collider in this many has changed, a search of all beats querying the BVH.
const BULK_RATIO: usize = 12;

/// Up to one in this many, that search gains by first leaving out what is far from them.
const VICINITY_RATIO: usize = 4;

/// The search also takes over once the queries have found this many times all colliders. Only the search passes
/// over a crowd whose layers do not meet.
const MAX_FOUND: usize = 4;

/// Buffers that hold nothing between updates.
#[derive(Default)]
pub(super) struct Scratch(Search, Vicinity);

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

fn update(arena: &mut Arena, touches: &mut Touches, scratch: &mut Scratch) -> Vec<Event> {
    let Scratch(search, near) = scratch;
    arena.tree.rebuild_if_grown();
    let take = &mut |candidates: &[Pair]| narrow_phase::test(arena, candidates, touches);
    let (changed, all) = (arena.changed.len(), arena.proxies.len());
    let layers = &|index: u32| arena.proxies[index as usize].layers;
    if changed * VICINITY_RATIO > all {
        search.candidates(&arena.bounds, layers, take);
        touches.end_among_all(|index| arena.proxies[index as usize].is_changed);
    } else {
        let are_few = changed * BULK_RATIO <= all;
        if !(are_few && Chunks::with(take, |found| query_changed(arena, found))) {
            search.candidates_of((&arena.bounds, &arena.changed), near, layers, take);
        }
        for &own in &arena.changed {
            touches.end_of(own, |other| owns(arena, own, other));
        }
    }
    arena.forget_changes();
    touches.take_events()
}

/// Finds the candidates of each changed collider. False if it gives up on a crowd.
fn query_changed(arena: &Arena, found: &mut Chunks<'_>) -> bool {
    let mut count = 0;
    arena.changed.iter().all(|&own| {
        let bounds = &arena.bounds[own as usize];
        for other in arena.tree.overlapping(bounds) {
            let is_near = arena.bounds[other as usize].intersects(bounds);
            found.push_if(is_near & owns(arena, own, other), (own, other));
            count += 1;
        }
        count <= MAX_FOUND * arena.proxies.len()
    })
}

/// So that a pair is handled once, it belongs to the collider that changed, or to the lower index
/// if both did.
#[inline]
fn owns(arena: &Arena, changed: u32, other: u32) -> bool {
    (changed < other) | !arena.proxies[other as usize].is_changed
}

impl<T> World<T> {
    /// Finds what touches now, and returns what began and ended since the last update.
    ///
    /// Endings come first, and each kind is in order of its ids. Colliders that have not changed
    /// cost nothing.
    #[doc(alias("step", "b2World_Step"))]
    pub fn update(&mut self) -> Vec<Event> {
        update(&mut self.arena, &mut self.touches, &mut self.scratch)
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
