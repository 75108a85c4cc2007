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
use super::chosen::{Chosen, keep_nearer};
use super::edge::{Edge, are_parallel};
use super::exits::{nearest_exits, shortest_way};
use super::touch::{Contact, Pair};
use crate::math::scalar::{max, min};

/// One or more bodies, and the edges round them.
pub(crate) trait Pairs {
    /// Visits each body, moved by `push`, with every edge within `margin` of it, and maybe others.
    fn each(&self, push: Vec2, margin: f32, visit: &mut dyn FnMut(&Body<'_>, &Edge));

    /// The width plus the height of all bodies.
    fn size(&self) -> f32;

    /// How far to look for the mouth of a slot whose sides the body is `depth` deep in. `None` to
    /// report both sides.
    fn reach_out_of_slot(&self, _depth: f32) -> Option<f32> {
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
    match &overlap.nearest {
        Some(contact) if overlap.is_settled(contact) => visit(contact),
        Some(_) => overlap.resolve(pairs).contacts().for_each(|contact| visit(&contact)),
        None => {}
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

    /// Whether `nearest` is the only plane, and one edge proves its depth.
    #[inline]
    fn is_settled(&self, nearest: &Contact) -> bool {
        self.is_one_plane && nearest.depth <= self.depth && self.touched[0] == Vec2::ZERO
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
        let is_opposed = |a: Vec2| normals().chain(self.touched).any(|b| are_parallel(a, -b));
        if normals().any(is_opposed)
            && let Some(reach) =
                pairs.reach_out_of_slot(self.depth).filter(|&reach| !pairs.is_too_wide(reach))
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
