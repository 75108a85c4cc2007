use super::cores::FastCore;
use super::local_pair::LocalPair;

impl<A: FastCore, B: FastCore> LocalPair<A, B> {
    /// `None` where the shapes just touch.
    #[inline(always)]
    pub(crate) fn overlaps(&self) -> Option<bool> {
        let separations = self.separations();
        if self.radius() == 0.0 {
            let is_apart = separations.any_over(self.tie_tolerance);
            (is_apart == separations.any_over(-self.tie_tolerance)).then_some(!is_apart)
        } else {
            // The edges' normals are not the only separating axes of a rounded corner.
            Some(self.contact(&separations, 0.0)?.is_some())
        }
    }
}
