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
//! | When do they meet, if they turn too? | [`time_of_impact()`] |
//! | Where do two segments cross? | [`crossing()`] |
//! | Which parts or tiles does it touch? | [`contacts()`], [`overlapping_parts()`] |
//! | Which of this list does it touch, or hit? | [`overlapping_among()`], [`raycast_among()`], [`raycast_many()`] |
//!
//! | to make | start at |
//! |---|---|
//! | concave shapes, terrain, tile maps | [`Compound`], [`TileGrid`] |
//! | shapes from points | [`convex_hull()`], [`simplify_outline()`] |
//! | shapes from shapes | [`split()`], [`clip()`], [`grow()`] |
//! | many colliders, with events | [`World`] |
//! | a character that walks among them | [`Mover`] |
//! | a broad phase for your own objects | [`PairFinder`], [`BoxTree`] |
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
//! `serde` saves shapes, levels and colliders, `parallel` puts a [`World`] on rayon's threads,
//! `mint` converts vectors, and `libm` gives glam's own trigonometry the same bits everywhere.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod batch;
mod bounds;
mod collidable;
mod compound;
mod contact;
mod crossing;
mod decompose;
mod geometry;
mod grid;
mod impact;
mod kernel;
mod manifold;
mod mover;
mod overlap;
mod pairs;
mod point;
mod posed_parts;
mod quick;
mod raycast;
mod separation;
mod solid;
mod sweep;
mod tree;
mod world;

pub use math101_core::{
    Aabb, Capsule, Circle, Convex, Halfspace, Polygon, PolygonError, Pose, Posed, Ray, Rot2,
    Segment, Shape, TransformError, Vec2, glam, vec2,
};

pub use batch::{overlapping_among, raycast_among, raycast_many};
pub use collidable::Collidable;
pub use compound::{Compound, CompoundError};
pub use contact::{contact, contact_within, contacts, contacts_within};
pub use crossing::{Crossing, crossing};
pub use geometry::{
    Split, clip, clip_segment, convex_hull, grow, outline_contains, simplify_outline,
    simplify_polyline, split,
};
pub use grid::{GridError, Tile, TileGrid};
pub use impact::time_of_impact;
pub use manifold::{ContactPoint, Manifold};
pub use mover::{Ground, Mover, Step, Surface};
pub use overlap::{overlapping_parts, overlaps};
pub use pairs::PairFinder;
pub use point::{closest_point, contains};
pub use posed_parts::PosedParts;
pub use raycast::{RayHit, raycast};
pub use separation::{Separation, separation};
pub use sweep::{SweepHit, sweep};
pub use tree::{BoxTree, TreeError};
pub use world::{
    Collider, ColliderId, DebugLine, Event, EventKind, Filter, Geometry, LineKind, Touch, World,
    WorldError, WorldRayHit, WorldSeparation, WorldSweepHit,
};

/// The shapes, the queries and their results, for `use math101_collide::prelude::*`.
pub mod prelude {
    pub use crate::{
        Aabb, BoxTree, Capsule, Circle, Collider, ColliderId, Compound, ContactPoint, Crossing,
        Event, EventKind, Filter, Halfspace, Manifold, Mover, PairFinder, Polygon, Pose, Ray,
        RayHit, Rot2, Segment, Separation, Shape, Split, Step, SweepHit, Tile, TileGrid, Touch,
        Vec2, World, clip, clip_segment, closest_point, contact, contact_within, contacts,
        contacts_within, contains, convex_hull, crossing, grow, outline_contains,
        overlapping_among, overlapping_parts, overlaps, raycast, raycast_among, raycast_many,
        separation, simplify_outline, simplify_polyline, split, sweep, time_of_impact, vec2,
    };
}
