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
//! | Which way is out of a whole level? | [`World::contacts`] |
//! | What can be seen from here? | [`World::visible_area`], [`World::visible_cone`], [`triangle_fan()`] |
//! | Which tile is this? Which are here? | [`World::tile`], [`World::tiles_in`], [`TileGrid::cells_in`] |
//! | Which of this list does it touch, or hit? | [`overlapping_among()`], [`raycast_among()`], [`raycast_many()`] |
//!
//! | to make | start at |
//! |---|---|
//! | concave shapes, terrain, tile maps | [`Compound`], [`TileGrid`] |
//! | shapes from points | [`convex_hull()`], [`simplify_outline()`] |
//! | shapes from shapes | [`split()`], [`clip()`], [`grow()`] |
//! | outlines and hitboxes from a picture | [`trace_outlines()`], [`trace_hitbox()`] |
//! | craters, booleans and offsets | `Compound::carve`, `union` and `grown`, with the `booleans` feature |
//! | many colliders, with events | [`World`] |
//! | a character that walks among them | [`Mover`] |
//! | a grenade or a ball that bounces among them | [`Projectile`] |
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
//! The queries on two shapes are the narrow phase, and [`sweep()`] prevents tunnelling. Levels have
//! no ghost collisions at their seams. All is deterministic: within a release, the same input
//! gives the same bits on every target.
//!
//! Results are in world space, and normals are unit vectors. Shapes are closed, so touching is an
//! overlap of depth 0. A shape with a NaN or an infinity in it touches nothing.
//!
//! Without the default `std` feature the crate needs only `alloc`, and gives the same results.
//! `booleans` changes terrain, `serde` saves shapes, levels and colliders, `parallel` puts [`World::raycast_many`] on rayon's
//! threads, `mint` converts vectors, and `libm` gives glam's own trigonometry the same bits
//! everywhere.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

// The layers, lowest first. Each imports only from lower ones, which `tests/layers.rs` checks.
mod math;

mod broad;
mod convex;

mod polygon;

mod composite;

mod query;

mod world;

mod mover;

pub use math101_core::{
    Aabb, Capsule, Circle, Convex, Halfspace, Polygon, PolygonError, Pose, Posed, Ray, Rot2,
    Segment, Shape, TransformError, Vec2, glam, vec2,
};

pub use broad::bvh::{BoxTree, TreeError};
pub use broad::pairs::PairFinder;
pub use composite::compound::{Compound, CompoundError};
pub use composite::grid::{GridError, Tile, TileGrid};
pub use composite::posed::PosedParts;
pub use convex::hit::{RayHit, SweepHit};
pub use convex::manifold::{ContactPoint, Manifold};
pub use convex::separation::Separation;
pub use mover::{Flight, Ground, Mover, Projectile, Step};
#[cfg(feature = "booleans")]
pub use polygon::boolean::offset::Corners;
pub use polygon::clip::{Split, clip, clip_segment, grow, split};
pub use polygon::hull::convex_hull;
pub use polygon::point_in_polygon::outline_contains;
pub use polygon::segment_intersection::{Crossing, crossing};
pub use polygon::simplify::{simplify_outline, simplify_polyline};
pub use polygon::trace::{TraceError, trace_hitbox, trace_outlines};
pub use query::batch::{overlapping_among, raycast_among, raycast_many};
pub use query::collidable::Collidable;
pub use query::contact::{contact, contact_within, contacts, contacts_within};
pub use query::overlap::{overlapping_parts, overlaps};
pub use query::point::{closest_point, contains};
pub use query::raycast::raycast;
pub use query::separation::separation;
pub use query::sweep::sweep;
pub use query::time_of_impact::time_of_impact;
pub use world::{
    Collider, ColliderId, DebugLine, Event, EventKind, Filter, Geometry, LineKind, Surface, Touch,
    World, WorldContact, WorldError, WorldRayHit, WorldSeparation, WorldSweepHit, triangle_fan,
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
