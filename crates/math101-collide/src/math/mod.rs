//! The bottom layer: arithmetic and tolerances, with no knowledge of shapes beyond their boxes.

pub(crate) mod aabb;
pub(crate) mod plane_set;
pub(crate) mod radix_sort;
pub(crate) mod scalar;
pub(crate) mod simd;
pub(crate) mod tolerance;
