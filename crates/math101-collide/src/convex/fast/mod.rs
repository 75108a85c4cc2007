//! The fast path, for pairs that are nowhere near a tie, which is nearly all of them.
//!
//! The [`general`](super::general) path spends much of its time on being right where shapes just
//! touch or edges are parallel. The code here assumes neither: it is the textbook separating axis
//! test and clipping, in the coordinates of one shape. Wherever two choices lie within rounding of
//! each other it gives `None`, and the general path decides.

pub(super) mod bounding_circle;
pub(super) mod boxes;
pub(super) mod circles;
mod contact;
pub(super) mod cores;
pub(super) mod local_pair;
mod overlap;
pub(super) mod ray;
mod sat;
