//! The bottom layer: arithmetic and tolerances, with no knowledge of shapes beyond their boxes.

pub(crate) mod aabb;
pub(crate) mod buffer;
pub(crate) mod plane_set;
pub(crate) mod scalar;
pub(crate) mod simd;
pub(crate) mod tolerance;
