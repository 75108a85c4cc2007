//! Chooses the contact planes of a body among the edges round it.
//!
//! An edge that the body only touches, or is near, gives its contact as it is. Edges that it
//! overlaps compete: a box that has sunk into a block's corner can leave upwards or sideways, and
//! one on a thin wall by either side. So the nearest way out is taken first, and then the nearest
//! among the edges that the pushes so far do not clear, until none is left.
//!
//! Each round passes over the edges again, since a list of them would allocate.

use math101_core::Vec2;

use super::body::Body;
use super::edge::{Edge, End};
use super::touch::{Contact, Pair};
use crate::math::plane_set::PlaneSet;
use crate::math::scalar::{max, min};
use crate::math::tolerance::NEARLY_PARALLEL_COS;

/// How many overlapped planes are resolved together.
const MAX_PLANES: usize = 12;

/// How many other ways out are tried, where the first may not be the shortest.
const MAX_TRIES: usize = 6;

/// How many planes such a way may need.
const MAX_TURNS: usize = 4;

/// One or more bodies, and the edges round them.
pub(crate) trait Pairs {
    /// Visits each body, moved by `push`, with every edge within `margin` of it, and maybe others.
    fn each(&self, push: Vec2, margin: f32, visit: &mut dyn FnMut(&Body<'_>, &Edge));

    /// The width plus the height of all bodies.
    fn size(&self) -> f32;

    /// How far to look for the mouth of a slot that is too narrow for the body. `None` to report both
    /// of its sides.
    fn reach_out_of_slot(&self) -> Option<f32> {
        None
    }

    /// Whether the bodies are the parts of a solid.
    fn has_parts(&self) -> bool {
        false
    }

    /// Whether a search within `reach` would meet too many pairs to be worth a shorter way out.
    fn is_too_wide(&self, _reach: f32) -> bool {
        false
    }
}

/// Visits the contacts within `margin`. Several may lie in one plane.
#[inline(always)]
pub(crate) fn each_contact(pairs: &impl Pairs, margin: f32, mut visit: impl FnMut(&Contact)) {
    let mut overlap =
        Overlap { nearest: None, depth: 0.0, is_one_plane: true, touched: [Vec2::ZERO; 2] };
    pairs.each(Vec2::ZERO, margin, &mut |body, edge| match Pair::new(body, edge).contact(margin) {
        Some((contact, distance)) if distance >= -contact.tolerance => {
            if distance <= contact.tolerance {
                overlap.touched = [contact.normal, overlap.touched[0]];
            }
            visit(&contact)
        }
        Some((contact, distance)) => overlap.add(contact, distance),
        None => {}
    });
    if overlap.nearest.is_some() {
        overlap.resolve(pairs).contacts().for_each(|contact| visit(&contact));
    }
}

/// What the first pass learns about the edges that are overlapped.
struct Overlap {
    nearest: Option<Contact>,
    /// The deepest overlap with any one edge. No way out is shorter.
    depth: f32,
    is_one_plane: bool,
    /// The normals of the last edges that are only touched.
    touched: [Vec2; 2],
}

impl Overlap {
    fn add(&mut self, contact: Contact, distance: f32) {
        self.depth = max(self.depth, -distance);
        self.is_one_plane &= self.nearest.is_none_or(|nearest| {
            nearest.is_parallel(&contact)
                && (nearest.depth - contact.depth).abs() <= contact.tolerance
        });
        keep_nearer(&mut self.nearest, contact);
    }

    #[inline(never)]
    fn resolve(&self, pairs: &dyn Pairs) -> Chosen {
        let (mut chosen, mut next) = (Chosen::NONE, self.nearest);
        while let Some(contact) = next.take()
            && chosen.add(contact)
            && !self.is_one_plane
        {
            let together = chosen.push();
            pairs.each(Vec2::ZERO, 0.0, &mut |body, edge| {
                let clears = |push: Vec2| !Pair::new(&body.moved(push), edge).penetrates();
                let mut alone = chosen.contacts().map(|contact| contact.normal * contact.depth);
                if !(together.is_some_and(clears) || alone.any(clears))
                    && let Some((contact, distance)) = Pair::new(body, edge).contact(0.0)
                    && distance < -contact.tolerance
                {
                    keep_nearer(&mut next, contact);
                }
            });
        }
        // In a slot that is too narrow, each side pushes the body into the other for ever.
        let normals = || chosen.contacts().map(|own| own.normal);
        let is_opposed =
            |a: Vec2| normals().chain(self.touched).any(|b| a.dot(b) < -NEARLY_PARALLEL_COS);
        if normals().any(is_opposed)
            && let Some(reach) =
                pairs.reach_out_of_slot().filter(|&reach| !pairs.is_too_wide(reach))
            && let Some(way) = shortest_way(pairs, &nearest_exits(pairs, Vec2::ZERO, reach), reach)
        {
            return way;
        }
        let doubt = |contact: Contact| contact.depth - 2.0 * contact.tolerance;
        let deepest = chosen.contacts().map(doubt).fold(0.0, max);
        if deepest <= self.depth {
            return chosen;
        }
        // No one edge proves that depth. A shorter way may lead over edges that are not touched.
        let exits =
            (!pairs.is_too_wide(deepest)).then(|| nearest_exits(pairs, Vec2::ZERO, deepest));
        exits.and_then(|exits| shortest_way(pairs, &exits, deepest)).unwrap_or_else(|| {
            // The parts of a body have only some of their normals, so the search may miss a way.
            for contact in chosen.0.iter_mut().flatten().filter(|_| pairs.has_parts()) {
                contact.depth = min(contact.depth, self.depth);
            }
            chosen
        })
    }
}

fn is_nearer(own: &Contact, other: &Contact) -> bool {
    let lead = other.distance() - own.distance();
    if lead.abs() > own.tolerance { lead > 0.0 } else { own.outranks(other) }
}

fn keep_nearer(nearest: &mut Option<Contact>, contact: Contact) {
    if nearest.is_none_or(|nearest| is_nearer(&contact, &nearest)) {
        *nearest = Some(contact);
    }
}

/// The planes of one way out.
pub(crate) struct Chosen([Option<Contact>; MAX_PLANES]);

impl Chosen {
    const NONE: Self = Self([None; MAX_PLANES]);

    pub(crate) fn contacts(&self) -> impl Iterator<Item = Contact> + Clone {
        self.0.iter().map_while(|contact| *contact)
    }

    /// Whether that changed anything. A deeper plane replaces a parallel one.
    fn add(&mut self, contact: Contact) -> bool {
        let slot = self.0.iter_mut().find(|slot| slot.is_none_or(|own| own.is_parallel(&contact)));
        let slot = slot.filter(|slot| slot.is_none_or(|own| contact.depth > own.depth));
        slot.map(|slot| *slot = Some(contact)).is_some()
    }

    /// The shortest push that clears all planes. `None` where they oppose each other.
    fn push(&self) -> Option<Vec2> {
        let (mut planes, mut slack) = (PlaneSet::<MAX_PLANES>::EMPTY, f32::INFINITY);
        for contact in self.contacts() {
            planes.add(contact.normal, contact.depth);
            slack = min(slack, contact.tolerance / 2.0);
        }
        planes.shortest_push(0.0, slack, f32::MAX)
    }
}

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
fn nearest_exits(pairs: &dyn Pairs, push: Vec2, reach: f32) -> [Option<Contact>; MAX_TRIES] {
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

/// Puts `new` into a list that is sorted by `is_better`. Of two that are the same, the better stays.
#[inline]
pub(crate) fn insert_ranked(
    list: &mut [Option<Contact>],
    mut new: Contact,
    is_better: impl Fn(&Contact, &Contact) -> bool,
    is_same: impl Fn(&Contact) -> bool,
) {
    for slot in list {
        let Some(own) = slot else { return *slot = Some(new) };
        let is_last = is_same(own);
        if is_better(&new, own) {
            core::mem::swap(own, &mut new);
        }
        if is_last {
            return;
        }
    }
}

/// The shortest way out that starts through one of `exits`, if any is no longer than `limit`.
fn shortest_way(pairs: &dyn Pairs, exits: &[Option<Contact>], mut limit: f32) -> Option<Chosen> {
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
