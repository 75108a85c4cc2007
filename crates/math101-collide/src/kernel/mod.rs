//! The geometry that all queries share.
//!
//! A shape is a convex core plus a radius, and all there is to know about two of them can be read
//! off one polygon: the *ring*, their cores' Minkowski difference. It is never built. Every query
//! takes the same steps:
//!
//! 1. [`frame`] and [`outline`] move both cores next to the origin, into a [`Pair`].
//! 2. [`axes`] scores all the ring's edges at once, and picks the most promising.
//! 3. [`ring`] walks from there to the edge or corner that really holds the answer. The pick alone
//!    is not enough: near a corner, or among nearly parallel edges, it is a neighbour's.
//! 4. [`nearest`] or [`cast`] reads the answer off that place.

pub(crate) mod axes;
pub(crate) mod cast;
pub(crate) mod frame;
mod lanes;
pub(crate) mod nearest;
pub(crate) mod outline;
pub(crate) mod ring;

use frame::Frame;

/// Two cores in one frame.
pub(crate) struct Pair<'a, A, B> {
    pub(crate) a: &'a A,
    pub(crate) b: &'a B,
    pub(crate) frame: &'a Frame,
}

/// Evaluates `$query` on the [`Pair`] of two views, in the layout that suits each. Gives `None`
/// where they are not finite.
macro_rules! with_pair {
    ($a:expr, $b:expr, |$pair:ident| $query:expr) => {{
        use math101_core::raw::Core::Point;
        use $crate::kernel::frame::Frame;
        use $crate::kernel::outline::{Dot, Lanes, Listed, SPARE, is_large};

        let (a, b): (&View<'_>, &View<'_>) = ($a, $b);
        let frame = &Frame::new(a, b);
        let (at_a, at_b) = (frame.pose_of(a), frame.pose_of(b));
        macro_rules! run {
            ($outline_a:expr, $outline_b:expr) => {{
                let $pair = &$crate::kernel::Pair { a: &$outline_a, b: &$outline_b, frame };
                $query
            }};
        }
        match (&a.core, &b.core) {
            _ if !frame.is_finite => None,
            (a, b) if is_large(a) || is_large(b) => {
                let [mut spare_a, mut spare_b] = [SPARE; 2];
                run!(Listed::new(a, at_a, &mut spare_a), Listed::new(b, at_b, &mut spare_b))
            }
            (&Point(a), &Point(b)) => run!(Dot::new(a, at_a), Dot::new(b, at_b)),
            (&Point(a), b) => run!(Dot::new(a, at_a), Lanes::new(b, at_b)),
            (a, &Point(b)) => run!(Lanes::new(a, at_a), Dot::new(b, at_b)),
            (a, b) => run!(Lanes::new(a, at_a), Lanes::new(b, at_b)),
        }
    }};
}

pub(crate) use with_pair;

// `f32::max` and `f32::min` cost more, and differ between platforms on zeros of opposite sign.
#[inline(always)]
pub(crate) fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
pub(crate) fn min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}
