//! What the queries return. All of it is in world space.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;

use crate::tile::Tile;

/// Where a ray or a moving shape meets a collider, or where the nearest collider is.
#[doc(alias("RayHitData", "ShapeHitData", "PointProjection"))]
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// Whose collider it is.
    pub entity: Entity,
    /// Its piece or [tile](crate::SpatialQuery::tile), if it has parts. Otherwise 0.
    pub part: u32,
    /// How far away it is. From inside, a cast gives 0, and the nearest gives minus the depth.
    pub distance: f32,
    /// On the collider. For a ray from inside, it is the origin.
    pub point: Vec2,
    /// The unit vector out of the collider; from inside, along the shortest way out.
    pub normal: Vec2,
    /// Whether the point or the shape started inside the collider, and not just on its surface.
    pub is_inside: bool,
}

/// How a shape touches a collider.
#[doc(alias("ContactPair", "ContactManifold"))]
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// Whose collider it is.
    pub entity: Entity,
    /// Its piece or [tile](crate::SpatialQuery::tile), if it has parts. Otherwise 0.
    pub part: u32,
    /// Where they overlap most, midway between their surfaces.
    pub point: Vec2,
    /// The unit vector out of that collider. A move by `normal * depth` frees the shape.
    pub normal: Vec2,
    /// How far they overlap: 0 where they just touch.
    #[doc(alias = "penetration")]
    pub depth: f32,
}

/// A cell of a grid, counted as its [`Collider`](crate::Collider) does, however it is mirrored.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileHit {
    /// Whose grid it is.
    pub entity: Entity,
    /// Its column, as [`set_tile`](crate::CollisionCommands::set_tile) takes it.
    pub column: u32,
    /// Its row, likewise.
    pub row: u32,
    /// What is in it.
    pub tile: Tile,
}
