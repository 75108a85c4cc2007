//! Short lists of contacts, which allocate nothing.

use math101_core::Vec2;

use super::touch::Contact;
use crate::math::plane_set::PlaneSet;
use crate::math::scalar::min;
use crate::math::tolerance::PARALLEL_NORMALS;

/// How many overlapped planes are resolved together.
const MAX_PLANES: usize = 12;

pub(super) fn is_nearer(own: &Contact, other: &Contact) -> bool {
    let lead = other.distance() - own.distance();
    if lead.abs() > own.tolerance { lead > 0.0 } else { own.outranks(other) }
}

pub(super) fn keep_nearer(nearest: &mut Option<Contact>, contact: Contact) {
    if nearest.is_none_or(|nearest| is_nearer(&contact, &nearest)) {
        *nearest = Some(contact);
    }
}

/// The planes of one way out.
pub(crate) struct Chosen(pub(super) [Option<Contact>; MAX_PLANES]);

impl Chosen {
    pub(super) const NONE: Self = Self([None; MAX_PLANES]);

    pub(crate) fn contacts(&self) -> impl Iterator<Item = Contact> + Clone {
        self.0.iter().map_while(|contact| *contact)
    }

    /// Whether that changed anything. A deeper plane replaces a parallel one.
    pub(super) fn add(&mut self, contact: Contact) -> bool {
        let slot = self.0.iter_mut().find(|slot| slot.is_none_or(|own| own.is_parallel(&contact)));
        let slot = slot.filter(|slot| slot.is_none_or(|own| contact.depth > own.depth));
        slot.map(|slot| *slot = Some(contact)).is_some()
    }

    /// The shortest push that clears all planes. `None` where they oppose each other.
    pub(super) fn push(&self) -> Option<Vec2> {
        let (mut planes, mut slack) = (PlaneSet::<MAX_PLANES>::EMPTY, f32::INFINITY);
        for contact in self.contacts() {
            planes.add(contact.normal, contact.depth);
            slack = min(slack, contact.tolerance / 2.0);
        }
        // A longer one would lead out of a wedge that only rounding has opened.
        planes.shortest_push(0.0, slack, planes.deepest() / PARALLEL_NORMALS + slack)
    }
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
