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
    /// Where it is on a joint with no corner, or a ray is on any: the cosine between the way back and the edge, as that
    /// leads off from there. Of edges that meet in a point, the greatest belongs to one that is in
    /// sight. Elsewhere it is more than any cosine.
    pub(super) sight: f32,
}

impl Hit {
    #[inline]
    pub(crate) const fn new(toi: f32, contact: Contact) -> Self {
        Self { toi, contact, is_real: true, sight: f32::MAX }
    }

    /// Becomes the earlier of the two.
    #[inline(never)]
    pub(super) fn merge(&mut self, other: &Self, path: &Path) {
        // Two edges on one line are in sight together, whichever of them is kept.
        let is_parallel = are_parallel(self.contact.normal, other.contact.normal);
        let (toi, sight) = (min(self.toi, other.toi), max(self.sight, other.sight));
        if is_better(other, self, path) {
            *self = *other;
        }
        (self.toi, self.sight) = (toi, if is_parallel { sight } else { self.sight });
    }

    /// With the normal of `contact` in place of its own.
    pub(crate) const fn standing_in(self, contact: Contact) -> Self {
        Self { contact, is_real: false, ..self }
    }
}

/// Whether `hit` comes before `other`. In a tie a sweep takes the normal that opposes it least, so
/// that it cannot snag, and a ray the one that opposes it most.
fn is_better(hit: &Hit, other: &Hit, path: &Path) -> bool {
    let (new, old) = (&hit.contact, &other.contact);
    let [closing, old_closing] = [new, old].map(|own| -own.normal.dot(path.direction));
    let is_parallel = are_parallel(new.normal, old.normal);
    // At a shallow angle, a small error across an edge is a large one along the path.
    let is_joint = max(hit.sight, other.sight) < f32::MAX;
    let scale = if is_parallel || is_joint { min(closing, old_closing) } else { 1.0 };
    let lead = (other.toi - hit.toi) * path.speed * scale;
    if lead.abs() > max(new.tolerance, old.tolerance) {
        lead > 0.0
    } else if hit.is_real != other.is_real {
        hit.is_real
    } else if !is_parallel && (hit.sight - other.sight).abs() > PARALLEL_NORMALS {
        hit.sight > other.sight
    } else if is_parallel || closing == old_closing {
        bears_more((new.bearing, new.point), (old.bearing, old.point))
    } else {
        (closing < old_closing) == (path.kind == CastKind::Sweep)
    }
}
