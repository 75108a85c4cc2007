//! Time steps, cameras, and worlds that wrap or are tiled.

mod approx;
mod camera;
mod follow;
mod tile;
mod timestep;
mod wrap;

pub use approx::{approx_eq, approx_eq_relative};
pub use camera::Camera;
pub use tile::tile_and_offset;
pub use timestep::FixedTimestep;
pub use wrap::WrapAround;
