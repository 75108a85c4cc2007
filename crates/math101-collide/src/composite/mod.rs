//! Shapes made of convex parts, and the queries that make them act as one solid.
//!
//! Tested part by part, a box that slides along a floor catches on the seams: these are *ghost
//! collisions*. So casts and contacts run on the [`surface`]: the exposed edges, each knowing its
//! neighbours. A compound stores its own, and a grid reads them from a table for each kind of
//! tile. The parts remain for overlaps, and for what lies deep inside.

pub(crate) mod cast;
pub(crate) mod compound;
pub(crate) mod contact;
pub(crate) mod distance;
pub(crate) mod grid;
pub(crate) mod meeting;
pub(crate) mod outline;
pub(crate) mod part;
pub(crate) mod part_set;
mod pinch;
pub(crate) mod posed;
pub(crate) mod solid;
pub(crate) mod surface;
