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
use super::edge::Edge;
use super::touch::{Contact, Pair};
use crate::math::plane_set::PlaneSet;
use crate::math::scalar::{max, min};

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
}

/// Visits the contacts within `margin`. Several may lie in one plane.
#[inline(always)]
pub(crate) fn each_contact(pairs: &impl Pairs, margin: f32, mut visit: impl FnMut(&Contact)) {
    let mut overlap = Overlap { nearest: None, depth: 0.0, is_one_plane: true };
    pairs.each(Vec2::ZERO, margin, &mut |body, edge| match Pair::new(body, edge).contact(margin) {
        Some((contact, distance)) if distance >= -contact.tolerance => visit(&contact),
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
        let doubt = |contact: Contact| contact.depth - 2.0 * contact.tolerance;
        let deepest = chosen.contacts().map(doubt).fold(0.0, max);
        if deepest > self.depth { shorter_way(pairs, deepest).unwrap_or(chosen) } else { chosen }
    }
}

fn keep_nearer(nearest: &mut Option<Contact>, contact: Contact) {
    let is_nearer = |nearest: Contact| {
        let lead = nearest.distance() - contact.distance();
        if lead.abs() > contact.tolerance { lead > 0.0 } else { contact.outranks(&nearest) }
    };
    if nearest.is_none_or(is_nearer) {
        *nearest = Some(contact);
    }
}

/// The planes of one way out.
struct Chosen([Option<Contact>; MAX_PLANES]);

impl Chosen {
    const NONE: Self = Self([None; MAX_PLANES]);

    fn contacts(&self) -> impl Iterator<Item = Contact> + Clone {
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

/// Visits the planes within `reach` that the body is behind, whether it touches their edges or not.
fn each_exit(pairs: &dyn Pairs, reach: f32, mut visit: impl FnMut(Contact)) {
    pairs.each(Vec2::ZERO, reach, &mut |body, edge| {
        let pair = Pair::new(body, edge);
        pair.axes(|axis, gap, is_real| {
            if gap <= pair.tolerance(axis) && -gap <= reach && is_real() {
                visit(pair.on_axis(axis, gap));
            }
        });
    });
}

/// A way out that is shorter than `limit`. It may lead over edges that the body does not touch.
fn shorter_way(pairs: &dyn Pairs, limit: f32) -> Option<Chosen> {
    let mut exits: [Option<Contact>; MAX_TRIES] = [None; MAX_TRIES];
    each_exit(pairs, limit, |exit| {
        let distance = |slot: &Option<Contact>| slot.map_or(limit, |own| own.distance());
        let same = exits.iter().position(|slot| {
            slot.is_some_and(|own| {
                own.is_parallel(&exit) && (own.depth - exit.depth).abs() <= exit.tolerance
            })
        });
        let farthest =
            (0..MAX_TRIES).max_by(|&a, &b| distance(&exits[a]).total_cmp(&distance(&exits[b])));
        if let Some(slot) =
            same.or(farthest).filter(|&slot| exit.distance() < distance(&exits[slot]))
        {
            exits[slot] = Some(exit);
        }
    });
    let (mut best, mut limit) = (None, limit);
    for exit in exits.into_iter().flatten() {
        if let Some((chosen, length)) = way_through(pairs, exit, limit) {
            (best, limit) = (Some(chosen), length);
        }
    }
    best
}

/// Pushes the body out through `exit`, and on out of what it then overlaps.
fn way_through(pairs: &dyn Pairs, exit: Contact, limit: f32) -> Option<(Chosen, f32)> {
    let (mut chosen, mut next) = (Chosen::NONE, Some(exit));
    for _ in 0..MAX_TURNS {
        chosen.add(next.take()?).then_some(())?;
        let push = chosen.push()?;
        let length = Some(push.as_dvec2().length() as f32).filter(|&length| length < limit)?;
        let mut is_touching = false;
        pairs.each(push, 0.0, &mut |body, edge| match Pair::new(body, edge).contact(0.0) {
            Some((contact, distance)) if distance < -contact.tolerance => {
                keep_nearer(&mut next, contact)
            }
            contact => is_touching |= contact.is_some(),
        });
        let Some(contact) = &mut next else {
            // A body that touches nothing may have been pushed right into the solid.
            let mut pressed = Chosen::NONE;
            chosen.contacts().filter(|own| own.depth >= 0.0).for_each(|own| _ = pressed.add(own));
            return (is_touching && pressed.0[0].is_some()).then_some((pressed, length));
        };
        contact.depth += contact.normal.dot(push);
    }
    None
}

/// The nearest way out for a body that is wholly below the surface, if an edge is within `limit`
/// of it. The search widens in steps, so that it costs what the depth does.
pub(crate) fn nearest_exit(pairs: &dyn Pairs, limit: f32) -> Option<Contact> {
    let mut reach = max(pairs.size(), limit / 256.0);
    loop {
        let mut nearest = None;
        each_exit(pairs, reach, |exit| keep_nearer(&mut nearest, exit));
        let nearest = nearest.filter(|exit| exit.distance() <= reach);
        let farthest = limit + pairs.size();
        if nearest.is_some() || !(0.0 < reach && reach < farthest) {
            return nearest;
        }
        reach = min(4.0 * reach, farthest);
    }
}
