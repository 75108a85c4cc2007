//! The narrow phase: queries on two convex shapes, each given as a `View`.
//!
//! A shape is a convex *core* (a point, a segment or a polygon) plus a radius. A query first tries
//! the [`fast`] path, which gives up near a tie, and then the [`general`] path, which is right for
//! any input. Distances and sweeps have only the general path.
//!
//! The entry points are inlined only without debug assertions. In a debug build, that would cost
//! the caller compile time and gain nothing.

mod cast;
mod contact;
mod dispatch;
mod fast;
mod general;
pub(crate) mod hit;
pub(crate) mod manifold;
mod overlap;
pub(crate) mod separation;
#[cfg(test)]
mod tests;
mod time_of_impact;

pub(crate) use cast::{raycast, sweep};
pub(crate) use contact::contact;
pub(crate) use fast::boxes::BoxPair;
pub(crate) use fast::circles::CirclePair;
pub(crate) use general::cast::CastKind;
pub(crate) use general::separation;
pub(crate) use overlap::{contains, overlaps};
pub(crate) use time_of_impact::time_of_impact;
