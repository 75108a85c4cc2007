//! The public queries. Each sends two convex shapes to `convex`, and all else to `composite`.

pub(crate) mod batch;
#[cfg(feature = "booleans")]
mod booleans;
pub(crate) mod collidable;
pub(crate) mod contact;
pub(crate) mod overlap;
pub(crate) mod point;
pub(crate) mod raycast;
pub(crate) mod separation;
pub(crate) mod sweep;
pub(crate) mod time_of_impact;
