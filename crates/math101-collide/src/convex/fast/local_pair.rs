//! Two cores in the local coordinates of the one with more edges, so that only the other is
//! rotated.

use math101_core::raw::View;
use math101_core::{Pose, Vec2};

use super::cores::FastCore;
use crate::convex::general::frame::Frame;
use crate::convex::general::pair::Pair;
use crate::math::tolerance::{FAST_MAX_LENGTH, FAST_MIN_LENGTH, TIE_TOLERANCE};

pub(crate) struct LocalPair<A, B> {
    pub(super) a: A,
    pub(super) b: B,
    frame: Frame,
    /// From those local coordinates to the world's.
    pub(crate) pose: Pose,
    /// Lengths that differ by less count as a tie.
    pub(crate) tie_tolerance: f32,
}

/// A view as a pose and a first vertex, whether it was posed or not.
struct Placement {
    pose: Pose,
    /// The first vertex, before the pose.
    local_anchor: Vec2,
    /// Subtracted from the core's vertices before the pose.
    pivot: Vec2,
    /// How far the vertices lie from the pose's position, at most.
    extent: f32,
}

impl Placement {
    #[inline(always)]
    fn of<S: FastCore>(view: &View<'_>) -> Self {
        let (anchor, size) = S::measure(&view.core);
        match view.pose {
            Some(pose) => {
                let extent = size + anchor.abs().element_sum();
                Self { pose, local_anchor: anchor, pivot: Vec2::ZERO, extent }
            }
            None => {
                Self { pose: anchor.into(), local_anchor: Vec2::ZERO, pivot: anchor, extent: size }
            }
        }
    }
}

impl<A: FastCore, B: FastCore> LocalPair<A, B> {
    #[inline(always)]
    pub(crate) fn new(a: &View<'_>, b: &View<'_>) -> Self {
        let is_a_fixed = A::MAX_EDGES > B::MAX_EDGES;
        let (of_a, of_b) = (Placement::of::<A>(a), Placement::of::<B>(b));
        let (fixed, moved) = if is_a_fixed { (of_a, of_b) } else { (of_b, of_a) };
        let to_local = fixed.pose.rotation.inverse();
        let shift = moved.pose.position - fixed.pose.position;
        let start = to_local * (moved.pose.rotation * moved.local_anchor + shift);
        let direction = to_local * moved.pose.rotation.direction();
        let size =
            start.abs().element_sum() + (fixed.extent + moved.extent + (a.radius + b.radius));
        Self {
            a: if is_a_fixed {
                A::in_own_frame(&a.core, fixed.pivot)
            } else {
                A::in_other_frame(&a.core, start, direction)
            },
            b: if is_a_fixed {
                B::in_other_frame(&b.core, start, direction)
            } else {
                B::in_own_frame(&b.core, fixed.pivot)
            },
            frame: Frame::at_origin([start.x, start.y, fixed.extent, moved.extent], a, b),
            pose: fixed.pose,
            tie_tolerance: TIE_TOLERANCE * size + FAST_MIN_LENGTH,
        }
    }

    /// False if a core is too short to have a direction, or a length is huge or NaN.
    #[inline(always)]
    pub(crate) fn is_in_range(&self) -> bool {
        self.tie_tolerance < TIE_TOLERANCE * FAST_MAX_LENGTH
    }

    #[inline(always)]
    pub(crate) const fn pair(&self) -> Pair<'_, A, B> {
        Pair { a: &self.a, b: &self.b, frame: &self.frame }
    }

    /// Both radii together.
    #[inline(always)]
    pub(crate) const fn radius(&self) -> f32 {
        self.frame.radius
    }
}
