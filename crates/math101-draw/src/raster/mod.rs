//! The rasterizer: turns geometry in pixel coordinates into each pixel's coverage.
//!
//! It uses only arithmetic that IEEE 754 defines, so a picture is the same on every target.

mod fill;
mod scanline;
mod sdf;
mod stroke;

pub(crate) use fill::fill;
pub(crate) use scanline::Scanline;
pub(crate) use sdf::fill_small;
pub(crate) use stroke::stroke;
