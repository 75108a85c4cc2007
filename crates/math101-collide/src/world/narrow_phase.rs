//! Tests a chunk of the broad phase's candidates.
//!
//! Which kinds of shape a pair has, and whether it is worth a test, are unpredictable. So the pairs
//! are first dealt into a list for each kind without a branch, and each list has a loop of its own.

use math101_core::raw::{Core, View};
use math101_core::{Pose, Vec2};

use super::ColliderId;
use super::arena::{Arena, Kind, Proxy};
use super::event::Touch;
use super::touches::Touches;
use crate::broad::pairs::{CHUNK, Pair};
use crate::convex::manifold::Manifold;
use crate::convex::{BoxPair, CirclePair};
use crate::math::tolerance::OUTER_CIRCLE_SCALE;
use crate::query::contact::contact;

/// In place of a [`Kind`], for a pair that needs no test.
const DROPPED: u8 = 3;

/// Confirms in `touches` those of the `candidates` that touch, if either has changed.
pub(super) fn test(arena: &Arena, candidates: &[Pair], touches: &mut Touches) {
    // Stores whose addresses depend on these loads would keep the cache misses from overlapping.
    // So the dealing has a loop of its own.
    let (proxies, mut places) = (&arena.proxies[..], [0_u8; CHUNK]);
    for (&(a, b), place) in candidates.iter().zip(&mut places) {
        let (a, b) = (&proxies[a as usize], &proxies[b as usize]);
        let is_kept = (a.is_changed | b.is_changed) & a.layers.meets(b.layers) & may_touch(a, b);
        *place = a.kind as u8 & b.kind as u8 | if is_kept { 0 } else { DROPPED };
    }
    let (mut lists, mut counts) = ([[(0, 0); CHUNK]; 3], [0_usize; 3]);
    for (&(a, b), place) in candidates.iter().zip(places) {
        for (kind, (list, count)) in (0..).zip(lists.iter_mut().zip(&mut counts)) {
            list[*count % CHUNK] = (a.min(b), a.max(b));
            *count += usize::from(place == kind);
        }
    }
    let list = |kind: Kind| &lists[kind as usize][..counts[kind as usize]];
    lists.iter().zip(counts).for_each(|(list, count)| touches.prefetch(&list[..count]));
    each(arena, list(Kind::Circle), touches, circles);
    each(arena, list(Kind::Box), touches, boxes);
    prefetch(arena, list(Kind::Other));
    list(Kind::Other).iter().for_each(|&pair| from_colliders(arena, pair, touches));
}

/// False if their bounding circles are apart. A box's proxy has none.
#[inline(always)]
fn may_touch(a: &Proxy, b: &Proxy) -> bool {
    let reach = OUTER_CIRCLE_SCALE * (a.local.max().x + b.local.max().x);
    let are_apart = a.position.distance_squared(b.position) > reach * reach + f32::MIN_POSITIVE;
    !are_apart | ((a.kind as u8 | b.kind as u8) & Kind::Box as u8 != 0)
}

/// `from_proxies` gives the same as `contact`, or `None` if it takes the colliders to tell.
#[inline(always)]
fn each(
    arena: &Arena,
    pairs: &[Pair],
    touches: &mut Touches,
    from_proxies: impl Fn(&Proxy, &Proxy) -> Option<Option<Manifold>>,
) {
    for &(a, b) in pairs {
        match from_proxies(&arena.proxies[a as usize], &arena.proxies[b as usize]) {
            Some(Some(manifold)) => confirm(arena, (a, b), manifold, touches),
            Some(None) => {}
            None => from_colliders(arena, (a, b), touches),
        }
    }
}

#[inline(always)]
fn confirm(arena: &Arena, (a, b): Pair, manifold: Manifold, touches: &mut Touches) {
    let (of_a, of_b) = (&arena.proxies[a as usize], &arena.proxies[b as usize]);
    let a = ColliderId { index: a, generation: of_a.generation };
    let b = ColliderId { index: b, generation: of_b.generation };
    touches.confirm(Touch { a, b, manifold }, [of_a.layers.member_bits, of_b.layers.member_bits]);
}

#[inline(always)]
fn circles(a: &Proxy, b: &Proxy) -> Option<Option<Manifold>> {
    let (core_a, core_b) = (Core::Point(&a.position), Core::Point(&b.position));
    let view = |core, own: &Proxy| View { core, radius: own.local.max().x, pose: None };
    CirclePair::new(&view(core_a, a), &view(core_b, b))?.contact(0.0)
}

#[inline(always)]
fn boxes(a: &Proxy, b: &Proxy) -> Option<Option<Manifold>> {
    // At (0, 0) a collider has no pose, which changes the rounding.
    if b.position == Vec2::ZERO {
        return None;
    }
    let [(min_a, max_a), (min_b, max_b)] = [a, b].map(|own| (own.local.min(), own.local.max()));
    let view = |min, max, own: &Proxy| View {
        core: Core::Box { min, max },
        radius: 0.0,
        pose: Some(Pose::from(own.position)),
    };
    BoxPair::new(&view(&min_a, &max_a, a), &view(&min_b, &max_b, b))?.contact(0.0)
}

#[inline(never)]
fn from_colliders(arena: &Arena, (a, b): Pair, touches: &mut Touches) {
    if let Some(manifold) = contact(&arena.colliders[a as usize], &arena.colliders[b as usize]) {
        confirm(arena, (a, b), manifold, touches);
    }
}

/// Reads the colliders that are about to be tested. These cache misses overlap, where those of the
/// tests would come one after another. Safe Rust has no prefetch instruction.
fn prefetch(arena: &Arena, pairs: &[Pair]) {
    let read = |index: u32| arena.colliders[index as usize].prefetch();
    core::hint::black_box(pairs.iter().fold(0, |sum, &(a, b)| sum ^ read(a) ^ read(b)));
}
