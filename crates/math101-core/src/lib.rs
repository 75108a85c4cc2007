//! Game math in 2D.
//!
//! | topic | start at |
//! |---|---|
//! | shapes | [`Shape`], [`Polygon`], [`Ray`], [`Halfspace`] |
//! | angles | [`wrap_angle`], [`shortest_turn`], [`turn_towards`], [`heading`], [`Polar`] |
//! | directions | [`direction_to`], [`snap_direction`], [`side_of`], [`is_in_view`] |
//! | transforms | [`Rot2`], [`Pose`], [`Hierarchy`], [`two_bone_ik`] |
//! | curves | [`Ease`], [`CubicBezier`], [`CatmullRom`], [`Track`] |
//! | motion | [`accelerate`], [`bounce`], [`Friction`], [`Attractor`], [`Jump`], [`launch_at_speed`] |
//! | chasing | [`seek`], [`intercept`], [`move_towards`], [`smooth_towards`], [`Spring`] |
//! | time and space | [`FixedTimestep`], [`Camera`], [`WrapAround`], [`tile_and_offset`], [`approx_eq`] |
//! | integer math | [`ByteAngle`], [`mul_div`], [`octagonal_length`]; with the `fixed` feature, `FixedVec2` |
//! | vectors and 3D | [`glam`], [`turn_about_axis`], [`slerp`] |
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
//! `serde` saves shapes and poses, `mint` converts vectors, and `libm` gives glam's own
//! trigonometry the same bits everywhere.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod angle;
mod approx;
mod camera;
mod chase;
mod curve;
mod halfspace;
mod integer;
mod motion;
mod predicates;
mod ray;
#[cfg(feature = "serde")]
mod saved;
mod scalar;
mod shape;
mod tile;
mod timestep;
mod transform;
mod value;
mod vector_f64;
mod wrap_around;

#[doc(hidden)]
pub mod raw;

#[cfg(feature = "fixed")]
pub use fixed;
pub use glam::{self, Affine2, IVec2, Mat2, Mat3, Mat4, Quat, Vec2, Vec3, ivec2, vec2, vec3};

pub use angle::*;
pub use approx::{approx_eq, approx_eq_relative};
pub use camera::Camera;
pub use chase::*;
pub use curve::*;
pub use halfspace::Halfspace;
pub use integer::*;
pub use motion::*;
pub use ray::Ray;
pub use shape::{
    Aabb, Capsule, Circle, Convex, Polygon, PolygonError, Posed, Segment, Shape, TransformError,
};
pub use tile::tile_and_offset;
pub use timestep::FixedTimestep;
pub use transform::*;
pub use value::Value;
pub use wrap_around::WrapAround;

/// Everything but the errors and the traits, for `use math101_core::prelude::*`.
pub mod prelude {
    pub use crate::angle::*;
    pub use crate::chase::*;
    pub use crate::integer::*;
    pub use crate::motion::*;
    pub use crate::{
        Aabb, Affine2, Camera, Capsule, CatmullRom, Circle, CubicBezier, Ease, FixedTimestep,
        Halfspace, Hierarchy, IVec2, Limb, Mat2, Mat3, Mat4, NodeId, Polygon, Pose,
        QuadraticBezier, Quat, Ray, Rot2, Segment, Shape, Track, Vec2, Vec3, WrapAround, approx_eq,
        approx_eq_relative, ivec2, slerp, tile_and_offset, turn_about_axis, two_bone_ik, vec2,
        vec3,
    };
}
