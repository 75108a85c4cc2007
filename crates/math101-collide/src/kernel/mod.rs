//! The geometry that all queries share. It is right for any input, ties included.
//!
//! A shape is a convex core plus a radius, and all there is to know about two of them can be read
//! off one polygon: the *ring*, their cores' Minkowski difference. It is never built. Every query
//! takes the same steps:
//!
//! 1. [`frame`] and [`outline`] move both cores next to the origin, into a [`Pair`].
//! 2. [`axes`] (for large polygons, [`lap`]) scores all the ring's edges, and picks the most
//!    promising.
//! 3. [`ring`] walks from there to the edge or corner that really holds the answer. The pick alone
//!    is not enough: near a corner, or among nearly parallel edges, it is a neighbour's.
//! 4. [`nearest`] or [`cast`] reads the answer off that place.

pub(crate) mod axes;
pub(crate) mod cast;
pub(crate) mod frame;
pub(crate) mod lanes;
mod lap;
pub(crate) mod listed;
pub(crate) mod nearest;
pub(crate) mod outline;
pub(crate) mod ring;

use frame::Frame;
use math101_core::Vec2;

/// Two cores in one frame.
pub(crate) struct Pair<'a, A, B> {
    pub(crate) a: &'a A,
    pub(crate) b: &'a B,
    pub(crate) frame: &'a Frame,
}

/// Defines `fn $name(a: &View, b: &View, arguments)`, which evaluates `$query` on the views'
/// [`Pair`], or gives `$otherwise` where they are not finite.
///
/// There is a kernel for each pairing of layouts, compiled once, in this crate. Only the frame
/// and the choice among them are inlined: most of that folds away for concrete shape types.
macro_rules! pair_query {
    ($visibility:vis fn $name:ident($pair:ident $(, $argument:ident: $type:ty)*) -> $output:ty
        $query:block else $otherwise:block) => {
        #[inline(always)]
        $visibility fn $name(a: &View<'_>, b: &View<'_> $(, $argument: $type)*) -> $output {
            use $crate::kernel::outline::{Dot, Lanes, is_point};
            use $crate::kernel::listed::{Listed, is_large};
            use $crate::kernel::{Pair, frame::Frame, frame::Placed};

            let frame = &Frame::new(a, b);
            if !frame.is_finite {
                return $otherwise;
            }
            let (a, b) = (&frame.placed(a), &frame.placed(b));
            macro_rules! kernel {
                ($kernel:ident, $a:ident, $b:ident, $inline:meta) => {{
                    #[$inline]
                    fn $kernel(
                        frame: &Frame, a: &Placed<'_>, b: &Placed<'_> $(, $argument: $type)*
                    ) -> $output {
                        let (mut spare_a, mut spare_b) = (None, None);
                        let (a, b) = (&$a::new(a, &mut spare_a), &$b::new(b, &mut spare_b));
                        let $pair = &Pair { a, b, frame };
                        $query
                    }
                    $kernel(frame, a, b $(, $argument)*)
                }};
            }
            match (is_point(&a.core), is_point(&b.core)) {
                _ if is_large(&a.core) || is_large(&b.core) => {
                    kernel!(large, Listed, Listed, inline(never))
                }
                // Less work than a call.
                (true, true) => kernel!(dots, Dot, Dot, inline(always)),
                (true, false) => kernel!(dot_lanes, Dot, Lanes, inline(never)),
                (false, true) => kernel!(lanes_dot, Lanes, Dot, inline(never)),
                (false, false) => kernel!(lanes, Lanes, Lanes, inline(never)),
            }
        }
    };
}

pub(crate) use pair_query;

// `f32::max` and `f32::min` cost more, and differ between platforms on zeros of opposite sign.
#[inline(always)]
pub(crate) fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
pub(crate) fn min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

// On x86-64 a choice between floats compiles to a branch, which here would be a coin toss.
#[inline(always)]
pub(crate) fn sign(positive: bool) -> f32 {
    const SIGNS: &[f32; 2] = &[-1.0, 1.0];
    SIGNS[usize::from(positive)]
}

#[inline(always)]
pub(crate) fn choose(condition: bool, if_true: Vec2, if_false: Vec2) -> Vec2 {
    [if_false, if_true][usize::from(condition)]
}
