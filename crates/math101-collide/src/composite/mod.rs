//! Shapes made of convex parts, and the queries that make them act as one solid.
//!
//! Tested part by part, a box that slides along a floor catches on the seams: these are *ghost
//! collisions*. So each query runs the narrow phase on the parts nearby, in world space, and then
//! checks the answer against the [`exposed_edges`]. A normal that only an internal edge or vertex
//! could give is replaced or dropped. Nothing about the surface is stored, so a tile changes in
//! O(1).
//!
//! A convex shape counts as a [`part_set`] of one, so each query is written once for all pairings.

pub(crate) mod cast;
pub(crate) mod compound;
pub(crate) mod contact;
pub(crate) mod distance;
mod exposed_edges;
pub(crate) mod grid;
pub(crate) mod outline;
mod part;
pub(crate) mod part_set;
pub(crate) mod posed;
