//! Easings, Béziers and paths.

mod bezier;
mod catmull_rom;
mod cubic;
mod ease;
mod roots;
mod spline;
mod track;

pub use bezier::{CubicBezier, QuadraticBezier};
pub use catmull_rom::{CatmullRom, PathError};
pub use ease::Ease;
pub use track::Track;
