use std::ops::Range;

use math101_collide::{Aabb, Vec2};

use crate::names::are_same;
use crate::piece::EditorTile;
use crate::properties::Properties;

/// A Tiled object or an LDtk entity, with a collider or without: a place to spawn at, a path to
/// follow, a door. Its lengths are in the level's units, as the colliders' are.
#[doc(alias("Entity", "EntityInstance", "MapObject", "spawn"))]
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Object {
    /// Tiled's id, which is unique in its map, or LDtk's iid.
    pub id: String,
    /// Its name. For an entity, its identifier.
    pub name: String,
    /// Its class, or else its template's or its tile's. For an entity, its identifier.
    pub class: String,
    /// An entity's tags.
    pub tags: Vec<String>,
    /// The name of its layer.
    pub layer: String,
    /// Its properties or fields, with those that it inherits.
    pub properties: Properties,
    /// An index into [`Level::maps`](crate::Level::maps).
    pub map: usize,
    /// Its colliders, as indices into [`Level::pieces`](crate::Level::pieces).
    pub pieces: Range<usize>,
    /// The point that the editor places it by: a shape's top left corner, a tile object's bottom
    /// left or its tileset's alignment, an entity's pivot. Its collider's pose is here too.
    pub position: Vec2,
    /// How far it is turned about its position, in radians from x towards y. Its collider's shape
    /// and its points are already turned.
    pub angle: f32,
    /// The upright box round it, as the editor draws it. A point's has no size.
    pub bounds: Aabb,
    /// Where a polyline's or a polygon's points are, in order. Empty for other objects.
    #[doc(alias = "path")]
    pub points: Vec<Vec2>,
    /// A tile object's tile.
    pub tile: Option<EditorTile>,
}

impl Object {
    /// Whether this is its name, its class or one of its tags, in any letter case.
    #[must_use]
    pub fn is(&self, name: &str) -> bool {
        let mut names = [&self.name, &self.class].into_iter().chain(&self.tags);
        !name.is_empty() && names.any(|own| are_same(own, name))
    }
}
