//! Computational geometry: making shapes out of points and out of other shapes.

pub(crate) mod clip;
pub(crate) mod decompose;
mod halfplane_clip;
pub(crate) mod hull;
pub(crate) mod point_in_polygon;
pub(crate) mod segment_intersection;
pub(crate) mod simplify;
