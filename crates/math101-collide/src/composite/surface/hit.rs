use super::edge::are_parallel;
use super::path::Path;
use super::touch::{Contact, bears_more};
use crate::convex::CastKind;
use crate::math::scalar::{max, min};
use crate::math::tolerance::PARALLEL_NORMALS;

/// Where a cast meets an edge.
#[derive(Clone, Copy)]
pub(crate) struct Hit {
    pub(crate) toi: f32,
    pub(crate) contact: Contact,
    /// False where the normal stands in for one that the surface does not have.
    pub(crate) is_real: bool,
    /// For a hit on a joint, other than a sweep's on a corner: the cosine between the way back and
    /// the edge, as that leads off from there. Of edges that meet in a point, the greatest belongs to
    /// one that is in sight. Elsewhere it is more than any cosine.
    pub(super) sight: f32,
}

impl Hit {
    #[inline]
    pub(crate) const fn new(toi: f32, contact: Contact) -> Self {
        Self { toi, contact, is_real: true, sight: f32::MAX }
    }

    #[inline]
    pub(crate) fn is_on_joint(&self) -> bool {
        self.sight < f32::MAX
    }

    /// Becomes the earlier of the two.
    #[inline(never)]
    pub(super) fn merge(&mut self, other: &Self, path: &Path) {
        let (toi, sight) = (min(self.toi, other.toi), max(self.sight, other.sight));
        let order = clear_order(other, self, path);
        // Two edges on one line are in sight together, whichever of them is kept.
        let is_one_line =
            order.is_none() && are_parallel(self.contact.normal, other.contact.normal);
        if order.unwrap_or_else(|| wins_tie(other, self, path)) {
            *self = *other;
        }
        (self.toi, self.sight) = (toi, if is_one_line { sight } else { self.sight });
    }

    /// With the normal of `contact` in place of its own.
    pub(crate) const fn standing_in(self, contact: Contact) -> Self {
        Self { contact, is_real: false, ..self }
    }
}

/// Whether `hit` comes before `other`. `None` if only rounding lies between them.
fn clear_order(hit: &Hit, other: &Hit, path: &Path) -> Option<bool> {
    let (new, old) = (&hit.contact, &other.contact);
    // At a shallow angle, a small error across an edge is a large one along the path.
    let scale = if are_parallel(new.normal, old.normal) || hit.is_on_joint() && other.is_on_joint()
    {
        min(-new.normal.dot(path.direction), -old.normal.dot(path.direction))
    } else {
        1.0
    };
    let lead = (other.toi - hit.toi) * path.speed * scale;
    (lead.abs() > max(new.tolerance, old.tolerance)).then_some(lead > 0.0)
}

/// A sweep takes the normal that opposes it least, so that it cannot snag, and a ray the one that
/// opposes it most.
fn wins_tie(hit: &Hit, other: &Hit, path: &Path) -> bool {
    let (new, old) = (&hit.contact, &other.contact);
    let [closing, old_closing] = [new, old].map(|own| -own.normal.dot(path.direction));
    let is_parallel = are_parallel(new.normal, old.normal);
    if hit.is_real != other.is_real {
        hit.is_real
    } else if !is_parallel && (hit.sight - other.sight).abs() > PARALLEL_NORMALS {
        hit.sight > other.sight
    } else if is_parallel || closing == old_closing {
        bears_more((new.bearing, new.point), (old.bearing, old.point))
    } else {
        (closing < old_closing) == (path.kind == CastKind::Sweep)
    }
}
