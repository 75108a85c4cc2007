//! Two cores in the coordinates of one of them, the *host*, which then needs no turning.

use math101_core::raw::View;
use math101_core::{Pose, Vec2};

use super::side::Side;
use crate::kernel::Pair;
use crate::kernel::frame::Frame;

/// Between these lengths, no square overflows or underflows.
pub(super) const SMALLEST: f32 = 1e-15;
pub(super) const LARGEST: f32 = 1e15;

/// Times a pair's size, this is more than the rounding here and in the kernel together.
pub(super) const DOUBT: f32 = 32.0 * f32::EPSILON;

pub(crate) struct Meeting<A, B> {
    pub(super) a: A,
    pub(super) b: B,
    frame: Frame,
    /// From the host's coordinates to the world's.
    pub(crate) pose: Pose,
    /// Lengths that differ by less count as a tie.
    pub(crate) doubt: f32,
}

/// A view as a pose and a first point, whether it was posed or not.
struct Stance {
    pose: Pose,
    /// The first point, before the pose.
    lever: Vec2,
    /// What to take off the core's points before the pose.
    pivot: Vec2,
    reach: f32,
}

impl Stance {
    #[inline(always)]
    fn of<S: Side>(view: &View<'_>) -> Self {
        let (anchor, size) = S::measure(&view.core);
        match view.pose {
            Some(pose) => {
                let reach = size + anchor.abs().element_sum();
                Self { pose, lever: anchor, pivot: Vec2::ZERO, reach }
            }
            None => Self { pose: anchor.into(), lever: Vec2::ZERO, pivot: anchor, reach: size },
        }
    }
}

impl<A: Side, B: Side> Meeting<A, B> {
    #[inline(always)]
    pub(super) fn new(a: &View<'_>, b: &View<'_>) -> Self {
        let is_a_host = A::MOST_EDGES > B::MOST_EDGES;
        let (of_a, of_b) = (Stance::of::<A>(a), Stance::of::<B>(b));
        let (host, guest) = if is_a_host { (of_a, of_b) } else { (of_b, of_a) };
        let back = host.pose.rotation.inverse();
        let shift = guest.pose.position - host.pose.position;
        let start = back * (guest.pose.rotation * guest.lever + shift);
        let direction = back * guest.pose.rotation.direction();
        let size = start.abs().element_sum() + (host.reach + guest.reach + (a.radius + b.radius));
        Self {
            a: if is_a_host {
                A::host(&a.core, host.pivot)
            } else {
                A::guest(&a.core, start, direction)
            },
            b: if is_a_host {
                B::guest(&b.core, start, direction)
            } else {
                B::host(&b.core, host.pivot)
            },
            frame: Frame::at_origin([start.x, start.y, host.reach, guest.reach], a, b),
            pose: host.pose,
            doubt: DOUBT * size + SMALLEST,
        }
    }

    /// False if a core is too short to have a direction, or a length is huge or NaN.
    #[inline(always)]
    pub(super) fn is_sound(&self) -> bool {
        self.doubt < DOUBT * LARGEST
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
