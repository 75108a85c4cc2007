use math101_core::Vec2;

use super::frame::Frame;

/// Two cores in one frame.
pub(crate) struct Pair<'a, A, B> {
    pub(crate) a: &'a A,
    pub(crate) b: &'a B,
    pub(crate) frame: &'a Frame,
}

impl<A, B> Pair<'_, A, B> {
    /// Moves a point of each core out to its shape's surface, along `normal`.
    #[inline(always)]
    pub(crate) fn on_surfaces(&self, (a, b): (Vec2, Vec2), normal: Vec2) -> (Vec2, Vec2) {
        (a + normal * self.frame.radius_a, b - normal * self.frame.radius_b)
    }
}
