//! Short cuts for the cases that are nowhere near a tie, which is nearly all of them.
//!
//! The [`kernel`](crate::kernel) spends much of its time on being right where shapes just touch or
//! edges are parallel. The code here assumes neither, and works in the coordinates of one shape.
//! Wherever two choices lie within rounding of each other it gives `None`, and the kernel decides.

mod circles;
mod contact;
pub(crate) mod discs;
mod gaps;
mod meeting;
pub(crate) mod ray;
mod side;
#[cfg(test)]
mod tests;

use math101_core::raw::{Core, CoreKind, View};

use crate::Collidable;
use crate::kernel::listed::is_large;
use crate::kernel::outline::{Dot, Lanes};
pub(crate) use circles::Circles;
pub(crate) use meeting::Meeting;
use side::Rod;
pub(crate) use side::Side;

/// A query about two shapes at rest.
pub(crate) trait Question: Copy {
    type Answer;

    /// Whether two parallel edges are a tie that [`Self::quickly`] would give up on.
    const MINDS_PARALLELS: bool;

    fn quickly<A: Side, B: Side>(self, meeting: &Meeting<A, B>) -> Option<Self::Answer>;

    fn carefully(self, a: &View<'_>, b: &View<'_>) -> Self::Answer;

    /// Calls [`ask_any`] without being inlined, so that it is compiled once, in this crate.
    fn in_crate(self, a: &View<'_>, b: &View<'_>) -> Self::Answer;
}

/// Whether to compile a query for the caller's own types. Unoptimized, that would be far slower
/// than calling this crate's copy, which a profile override can optimize.
pub(crate) const fn is_inlined<S: Collidable>() -> bool {
    S::Kind::EDGES.is_some() && !cfg!(debug_assertions)
}

/// Calls `$then!(A, B)` for each pairing of layouts but two circles.
macro_rules! each_pairing {
    ($then:ident) => {
        $then!(Dot, Rod);
        $then!(Dot, Lanes);
        $then!(Rod, Dot);
        $then!(Rod, Rod);
        $then!(Rod, Lanes);
        $then!(Lanes, Dot);
        $then!(Lanes, Rod);
        $then!(Lanes, Lanes);
    };
}

/// `a` and `b` are views of an `A` and a `B`.
#[inline(always)]
pub(crate) fn ask<Q: Question, A: Collidable, B: Collidable>(
    question: Q,
    a: &View<'_>,
    b: &View<'_>,
) -> Q::Answer {
    const fn is<S: Collidable, L: Side>() -> bool {
        is_inlined::<S>() && matches!(S::Kind::EDGES, Some(edges) if edges == L::MOST_EDGES)
    }
    macro_rules! inlined {
        ($a:ty, $b:ty) => {
            if const { is::<A, $a>() && is::<B, $b>() } {
                return answer::<Q, $a, $b>(question, a, b);
            }
        };
    }
    each_pairing!(inlined);
    // Copies, so that the views need to be in memory only on the way that makes a call.
    question.in_crate(&{ *a }, &{ *b })
}

#[inline(always)]
pub(crate) fn ask_any<Q: Question>(question: Q, a: &View<'_>, b: &View<'_>) -> Q::Answer {
    #[inline(never)]
    fn call<Q: Question, A: Side, B: Side>(question: Q, a: &View<'_>, b: &View<'_>) -> Q::Answer {
        answer::<Q, A, B>(question, a, b)
    }
    let most_edges = |view: &View<'_>| match view.core {
        Core::Point(_) => Dot::MOST_EDGES,
        Core::Line(..) => Rod::MOST_EDGES,
        _ => Lanes::MOST_EDGES,
    };
    macro_rules! called {
        ($a:ty, $b:ty) => {
            if most_edges(a) == <$a>::MOST_EDGES && most_edges(b) == <$b>::MOST_EDGES {
                return call::<Q, $a, $b>(question, a, b);
            }
        };
    }
    each_pairing!(called);
    question.carefully(a, b)
}

#[inline(always)]
fn answer<Q: Question, A: Side, B: Side>(question: Q, a: &View<'_>, b: &View<'_>) -> Q::Answer {
    // Shapes that are not turned are mostly boxes and floors, whose edges are parallel.
    let is_turned = |view: &View<'_>| view.pose.is_some_and(|p| p.rotation.direction().y != 0.0);
    let may_tie = Q::MINDS_PARALLELS && A::MOST_EDGES > 0 && B::MOST_EDGES > 0;
    if !(is_large(&a.core) || is_large(&b.core))
        && (!may_tie || is_turned(a) || is_turned(b))
        && let meeting = &Meeting::<A, B>::new(a, b)
        && meeting.is_sound()
        && let Some(answer) = question.quickly(meeting)
    {
        return answer;
    }
    question.carefully(&{ *a }, &{ *b })
}
