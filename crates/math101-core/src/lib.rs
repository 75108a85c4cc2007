//! Game math in 2D: poses, rays, convex shapes and a camera.
//!
//! y is up, angles are radians and turn counter-clockwise, and no unit of length is assumed.
//!
//! ```
//! use math101_core::prelude::*;
//!
//! let crate_shape = Aabb::from_center_size(Vec2::ZERO, vec2(2.0, 2.0));
//! let placed = crate_shape.at(vec2(10.0, 0.0));
//! assert_eq!(placed.bounds().min(), vec2(9.0, -1.0));
//! assert_eq!(placed.area(), 4.0);
//! ```
//!
//! Without the default `std` feature the crate needs only `alloc`, and gives the same results.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod camera;
mod halfspace;
mod pose;
mod precise;
mod ray;
mod rot2;
mod shape;
mod timestep;

#[doc(hidden)]
pub mod raw;

pub use glam::{self, Vec2, vec2};

pub use camera::Camera;
pub use halfspace::Halfspace;
pub use pose::Pose;
pub use ray::Ray;
pub use rot2::Rot2;
pub use shape::{Aabb, Capsule, Circle, Convex, Polygon, PolygonError, Posed, Segment, Shape};
pub use timestep::FixedTimestep;

/// The everyday names, for `use math101_core::prelude::*`.
pub mod prelude {
    pub use crate::{
        Aabb, Camera, Capsule, Circle, FixedTimestep, Halfspace, Polygon, Pose, Ray, Rot2, Segment,
        Shape, Vec2, vec2,
    };
}
