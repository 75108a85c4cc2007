//! Easings, Béziers and paths.

mod bezier;
mod catmull_rom;
mod ease;
mod roots;
mod span;
mod spline;
mod track;

pub use bezier::{CubicBezier, QuadraticBezier};
pub use catmull_rom::{CatmullRom, PathError};
pub use ease::Ease;
pub use track::Track;
