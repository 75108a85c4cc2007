//! Computational geometry: making shapes out of points and out of other shapes.

#[cfg(feature = "booleans")]
pub(crate) mod boolean;
pub(crate) mod clip;
pub(crate) mod decompose;
mod halfplane_clip;
pub(crate) mod hull;
pub(crate) mod point_in_polygon;
pub(crate) mod segment_intersection;
pub(crate) mod simplify;
pub(crate) mod trace;

/// How many crossings one boolean operation may store.
pub(crate) const MAX_CROSSINGS: usize = 1 << 20;
