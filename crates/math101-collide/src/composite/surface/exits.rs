//! Ways out that lead over edges which the body does not touch.
//!
//! Each plane that the body is behind is an *exit*. The nearest few are tried: the body is pushed
//! through one, and on out of what it is then in, until it is free.

use math101_core::Vec2;

use super::chosen::{Chosen, insert_ranked, is_nearer, keep_nearer};
use super::edge::End;
use super::planes::Pairs;
use super::touch::{Contact, Pair};
use crate::math::scalar::{max, min};

/// How many other ways out are tried, where the first may not be the shortest.
const MAX_TRIES: usize = 6;

/// How many planes such a way may need.
const MAX_TURNS: usize = 4;

/// Visits the planes within `reach` that the body is behind after `push`, whether it touches their
/// edges or not.
fn each_exit(pairs: &dyn Pairs, push: Vec2, reach: f32, mut visit: impl FnMut(Contact)) {
    pairs.each(push, reach, &mut |body, edge| {
        let pair = Pair::new(body, edge);
        let mut offer = |axis: Vec2, gap: f32, is_real: &dyn Fn() -> bool| {
            if gap <= pair.tolerance(axis) && -gap <= reach && is_real() {
                visit(pair.on_axis(axis, gap));
            }
        };
        // Each corner is the start of one edge, and a sharp one turns only a flat side of the body.
        if edge.is_convex(End::From) && (edge.radius > 0.0 || body.has_faces()) {
            pair.axes(offer);
        } else {
            offer(edge.normal, pair.face_gap(), &|| body.has(-edge.normal));
        }
    });
}

/// The nearest different exits within `reach`, nearest first.
pub(super) fn nearest_exits(
    pairs: &dyn Pairs,
    push: Vec2,
    reach: f32,
) -> [Option<Contact>; MAX_TRIES] {
    let mut exits: [Option<Contact>; MAX_TRIES] = [None; MAX_TRIES];
    each_exit(pairs, push, reach, |exit| {
        let limit = exits[MAX_TRIES - 1].map_or(reach, |last| last.distance());
        if exit.distance() <= limit {
            let is_same = |own: &Contact| {
                own.is_parallel(&exit) && (own.depth - exit.depth).abs() <= exit.tolerance
            };
            insert_ranked(&mut exits, exit, is_nearer, is_same);
        }
    });
    exits
}

/// The shortest way out that starts through one of `exits`, if any is no longer than `limit`.
pub(super) fn shortest_way(
    pairs: &dyn Pairs,
    exits: &[Option<Contact>],
    mut limit: f32,
) -> Option<Chosen> {
    let mut best = None;
    for exit in exits.iter().flatten() {
        if exit.distance() <= limit
            && let Some((chosen, length)) = way_through(pairs, *exit, limit)
        {
            (best, limit) = (Some(chosen), length - exit.tolerance);
        }
    }
    best
}

/// Pushes the body out through `exit`, and on out of what it is then in.
fn way_through(pairs: &dyn Pairs, exit: Contact, limit: f32) -> Option<(Chosen, f32)> {
    let (mut chosen, mut next) = (Chosen::NONE, exit);
    for _ in 0..MAX_TURNS {
        chosen.add(next).then_some(())?;
        let push = chosen.push()?;
        let length = Some(push.as_dvec2().length() as f32).filter(|&length| length <= limit)?;
        let (mut overlapped, mut is_touching) = (None, false);
        pairs.each(push, 0.0, &mut |body, edge| match Pair::new(body, edge).contact(0.0) {
            Some((contact, distance)) if distance < -contact.tolerance => {
                keep_nearer(&mut overlapped, contact)
            }
            contact => is_touching |= contact.is_some(),
        });
        if overlapped.is_none() && is_touching {
            let mut pressed = Chosen::NONE;
            let is_pressed = |own: &Contact| own.depth >= -own.tolerance;
            chosen.contacts().filter(is_pressed).for_each(|own| _ = pressed.add(own));
            return pressed.0[0].is_some().then_some((pressed, length));
        }
        // A body that touches nothing has slid past the edge's end, behind a concave corner.
        let beyond = || {
            let mut exits = nearest_exits(pairs, push, limit).into_iter().flatten();
            exits.find(|exit| exit.depth > exit.tolerance)
        };
        next = overlapped.or_else(beyond)?;
        next.depth += next.normal.dot(push);
    }
    None
}

/// The way out for a body that is wholly below the surface, if an edge is within `limit` of it. The
/// search widens in steps, so that it costs what the depth does.
pub(crate) fn way_to_surface(pairs: &dyn Pairs, limit: f32) -> Option<Chosen> {
    let (mut reach, farthest) = (max(pairs.size(), limit / 256.0), limit + pairs.size());
    loop {
        (!pairs.is_too_wide(reach)).then_some(())?;
        let exits = nearest_exits(pairs, Vec2::ZERO, reach);
        let is_last = !(0.0 < reach && reach < farthest);
        if let Some(way) = shortest_way(pairs, &exits, reach) {
            return Some(way);
        }
        if is_last || exits[0].is_some_and(|exit| 4.0 * exit.distance() < reach) {
            // No way out is shorter than this one, though it may not be enough.
            let mut chosen = Chosen::NONE;
            return chosen.add(exits[0]?).then_some(chosen);
        }
        reach = min(4.0 * reach, farthest);
    }
}
