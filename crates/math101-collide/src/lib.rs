//! 2D collision without a physics engine.
//!
//! | question | call |
//! |---|---|
//! | Do they touch? | [`overlaps()`] |
//! | Where, how deep, and which way is out? | [`contact()`], [`contact_within()`] |
//! | How far apart are they? | [`separation()`] |
//! | Is this point in it? What is nearest to it? | [`contains()`], [`closest_point()`] |
//! | What does this ray hit? | [`raycast()`] |
//! | How far can it move? | [`sweep()`] |
//! | Where do two segments cross? | [`crossing()`] |
//!
//! The queries take every kind of shape in every pairing, as it is or `.at(pose)`.
//!
//! ```
//! use math101_collide::prelude::*;
//!
//! let floor = Aabb::from_corners(vec2(-10.0, -1.0), vec2(10.0, 0.0));
//! let ball = Circle::new(Vec2::ZERO, 1.0);
//! let sunk = contact(&ball.at(vec2(0.0, 0.75)), &floor).unwrap();
//! assert_eq!(sunk.push_out(), vec2(0.0, 0.25));
//! ```
//!
//! Results are in world space, and normals are unit vectors. Shapes are closed, so touching is an
//! overlap of depth 0. A shape with a NaN or an infinity in it touches nothing.
//!
//! Without the default `std` feature the crate needs only `alloc`, and gives the same results.

#![no_std]
#![forbid(unsafe_code)]

mod collidable;
mod contact;
mod crossing;
mod hull;
mod kernel;
mod manifold;
mod overlap;
mod point;
mod raycast;
mod separation;
mod sweep;

pub use math101_core::{
    Aabb, Capsule, Circle, Convex, Halfspace, Polygon, PolygonError, Pose, Posed, Ray, Rot2,
    Segment, Shape, Vec2, glam, vec2,
};

pub use collidable::Collidable;
pub use contact::{contact, contact_within};
pub use crossing::{Crossing, crossing};
pub use hull::convex_hull;
pub use manifold::{ContactPoint, Manifold};
pub use overlap::overlaps;
pub use point::{closest_point, contains};
pub use raycast::{RayHit, raycast};
pub use separation::{Separation, separation};
pub use sweep::{SweepHit, sweep};

/// The shapes, the queries and their results, for `use math101_collide::prelude::*`.
pub mod prelude {
    pub use crate::{
        Aabb, Capsule, Circle, ContactPoint, Crossing, Halfspace, Manifold, Polygon, Pose, Ray,
        RayHit, Rot2, Segment, Separation, Shape, SweepHit, Vec2, closest_point, contact,
        contact_within, contains, convex_hull, crossing, overlaps, raycast, separation, sweep,
        vec2,
    };
}
