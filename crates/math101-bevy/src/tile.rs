use bevy_math::{Dir2, Vec2};
use math101_collide as collide;

use crate::convert::{all_to_math, to_bevy, to_math};
use crate::fault::ColliderError;

/// What fills one cell of a [`Collider::grid`](crate::Collider::grid).
///
/// It is described in a cell from (0, 0) to (1, 1), and stretched to the grid's tile size. It
/// converts to and from [`collide::Tile`], which a level's rules take.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tile(collide::Tile);

impl Tile {
    /// Nothing to collide with.
    pub const EMPTY: Self = Self(collide::Tile::EMPTY);

    /// The whole cell.
    pub const SOLID: Self = Self(collide::Tile::SOLID);

    /// Solid from the bottom of the cell up to these heights at its sides, each from 0 to 1.
    #[must_use]
    pub const fn slope(left: f32, right: f32) -> Self {
        Self(collide::Tile::slope(left, right))
    }

    /// A convex outline of your own.
    ///
    /// # Errors
    ///
    /// If it is not convex, has no area, leaves the cell, or has more than 8 corners.
    pub fn convex(outline: &[Vec2]) -> Result<Self, ColliderError> {
        let tile = collide::Tile::convex(&all_to_math(outline));
        tile.map(Self).map_err(|error| ColliderError(error.into()))
    }

    /// This tile as a [one-way](crate::OneWay) platform that faces `direction`.
    #[must_use]
    pub fn one_way(self, direction: Dir2) -> Self {
        Self(self.0.one_way(to_math(*direction)))
    }

    /// This tile with left and right swapped.
    #[must_use]
    pub fn flip_x(self) -> Self {
        Self(self.0.flip_x())
    }

    /// This tile upside down.
    #[must_use]
    pub fn flip_y(self) -> Self {
        Self(self.0.flip_y())
    }

    /// This tile with x and y swapped.
    #[must_use]
    pub fn flip_diagonal(self) -> Self {
        Self(self.0.flip_diagonal())
    }

    /// This tile with a number for the game's own use, such as ice or water.
    #[must_use]
    pub const fn with_tag(self, tag: u16) -> Self {
        Self(self.0.with_tag(tag))
    }

    /// The number from [`with_tag`](Self::with_tag), or 0.
    #[must_use]
    pub const fn tag(&self) -> u16 {
        self.0.tag()
    }

    /// The way that a one-way tile faces.
    #[must_use]
    pub fn one_way_direction(&self) -> Option<Dir2> {
        Dir2::new(to_bevy(self.0.one_way_direction()?)).ok()
    }

    /// Whether there is nothing to collide with, whatever the tag.
    #[must_use]
    pub const fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl From<collide::Tile> for Tile {
    fn from(tile: collide::Tile) -> Self {
        Self(tile)
    }
}

impl From<Tile> for collide::Tile {
    fn from(tile: Tile) -> Self {
        tile.0
    }
}
