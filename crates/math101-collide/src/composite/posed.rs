use math101_core::{Aabb, Pose};

use super::compound::Compound;
use super::grid::TileGrid;
use crate::math::aabb::Bounds;

/// A borrowed [`Compound`] or [`TileGrid`] at a pose, as its `.at(pose)` returns it.
///
/// ```
/// # use math101_collide::prelude::*;
/// let raft = TileGrid::from_fn(4, 1, Vec2::ONE, |_, _| Tile::SOLID)?;
/// assert!(contains(&raft.at(vec2(50.0, 0.0)), vec2(53.5, 0.5)));
/// # Ok::<(), math101_collide::GridError>(())
/// ```
#[derive(Debug, PartialEq)]
pub struct PosedParts<'a, S> {
    shape: &'a S,
    pose: Pose,
}

impl Compound {
    /// This compound turned and moved by a [`Pose`], or just moved by a [`Vec2`](crate::Vec2).
    #[must_use]
    pub fn at(&self, pose: impl Into<Pose>) -> PosedParts<'_, Self> {
        PosedParts { shape: self, pose: pose.into() }
    }
}

impl TileGrid {
    /// This grid turned and moved by a [`Pose`], or just moved by a [`Vec2`](crate::Vec2).
    #[must_use]
    pub fn at(&self, pose: impl Into<Pose>) -> PosedParts<'_, Self> {
        PosedParts { shape: self, pose: pose.into() }
    }
}

impl<'a, S> PosedParts<'a, S> {
    /// The compound or grid, in its own coordinates.
    #[must_use]
    pub const fn shape(&self) -> &'a S {
        self.shape
    }

    /// Where it stands.
    #[must_use]
    pub const fn pose(&self) -> Pose {
        self.pose
    }
}

impl PosedParts<'_, Compound> {
    /// The smallest axis-aligned box that holds all parts.
    #[must_use]
    pub fn bounds(&self) -> Aabb {
        let boxes = self.shape.parts().map(|part| part.at(self.pose).bounds());
        boxes.reduce(|a, b| a.union(&b)).unwrap_or(self.shape.bounds())
    }
}

impl PosedParts<'_, TileGrid> {
    /// The smallest axis-aligned box that holds all cells, empty ones too.
    #[must_use]
    pub fn bounds(&self) -> Aabb {
        self.shape.bounds().to_world(Some(self.pose))
    }
}

// Not derived: that would ask for a shape that is `Copy`.
impl<S> Clone for PosedParts<'_, S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S> Copy for PosedParts<'_, S> {}
