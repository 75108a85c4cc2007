//! The component that gives an entity a shape.

mod constructors;
mod drawing;
mod primitives;
mod stretch;

use std::sync::atomic::{AtomicU64, Ordering};

use bevy_ecs::prelude::*;
use bevy_math::{Rect, UVec2, Vec2};
use bevy_transform::components::Transform;
use math101_collide::glam::Mat2;
use math101_collide::{self as collide, Geometry, Pose, Shape, TileGrid, WorldError};
pub(crate) use stretch::{Cells, Stretched, stretch_normal, stretch_tile};

use crate::colliders::Link;
use crate::convert::{Rotation2d, to_math, to_pose, to_rect};
use crate::fault::{ColliderError, Fault};
use crate::tile::Tile;

/// An entity's shape. It moves, turns, scales and mirrors with the entity and its ancestors.
///
/// It is solid unless it is a [`Sensor`](crate::Sensor), and needs nothing else: to move it, change
/// its `Transform`. Bevy's 2D primitives convert into it, and so do math101's shapes, compounds and
/// grids. Clones share large shapes.
///
/// ```
/// # use bevy::prelude::*;
/// # use math101_bevy::prelude::*;
/// assert_eq!(Collider::from(Rectangle::new(4.0, 2.0)), Collider::rectangle(4.0, 2.0));
/// assert!(Collider::circle(-1.0).error().is_some());
/// ```
///
/// No constructor fails. A bad shape logs one warning once it is on an entity, and touches nothing.
#[derive(Component, Clone, Debug)]
#[component(summary_tick)]
#[require(Transform, Link)]
pub struct Collider {
    pub(crate) geometry: Result<Geometry, Fault>,
    /// The stretch that `geometry` already has. Terrain is carved as it stands in the world, and
    /// to undo the stretch each time would cost what the terrain does.
    pub(crate) baked: Mat2,
    /// Where a grid's origin is. Other shapes are moved themselves.
    offset: collide::Vec2,
    pub(crate) revision: Revision,
}

/// Colliders with the same revision have the same shape, so large ones need not be compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Revision(u64);

impl Revision {
    pub(crate) fn new() -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        Self(COUNT.fetch_add(1, Ordering::Relaxed))
    }
}

impl Collider {
    fn new(geometry: Result<impl Into<Geometry>, impl Into<Fault>>) -> Self {
        Self {
            geometry: geometry.map_err(Into::into).and_then(|geometry| checked(geometry.into())),
            baked: Mat2::IDENTITY,
            offset: collide::Vec2::ZERO,
            revision: Revision::new(),
        }
    }

    fn bad(fault: Fault) -> Self {
        Self::new(Err::<Geometry, _>(fault))
    }

    /// A collider of `geometry`, which already has the stretch of its entity.
    pub(crate) fn baked(geometry: impl Into<Geometry>, stretch: Mat2) -> Self {
        Self { baked: stretch, ..Self::from(geometry.into()) }
    }

    /// This shape, moved by `offset` from its entity's origin. It can place a character by its
    /// feet, or a grid by its centre.
    #[doc(alias("offset", "anchor"))]
    #[must_use]
    pub fn translated(self, offset: Vec2) -> Self {
        let offset = to_math(offset);
        if self.as_grid().is_some() && offset.is_finite() {
            return Self { offset: self.offset + offset, revision: Revision::new(), ..self };
        }
        let moved = |own: Stretched| match own.geometry {
            Geometry::Shape(shape) => Ok(shape.transformed(Pose::from(offset))?.into()),
            Geometry::Compound(parts) => Ok(parts.transformed(Pose::from(offset))?.into()),
            _ => Err::<Geometry, Fault>(WorldError::ShapeNotFinite.into()),
        };
        Self::new(self.stretched(Mat2::IDENTITY).and_then(moved))
    }

    /// What is wrong with the shape, if anything.
    #[must_use]
    pub fn error(&self) -> Option<ColliderError> {
        self.geometry.as_ref().err().copied().map(ColliderError)
    }

    /// The area of its parts, before the entity's scale. It is 0 for a bad shape.
    #[must_use]
    pub fn area(&self) -> f32 {
        let parts = self.geometry.iter().flat_map(stretch::convex_parts);
        let area: f64 = parts.map(|(_, part)| f64::from(part.area())).sum();
        (area / self.baked.as_dmat2().determinant().abs()) as f32
    }

    /// An upright box round it at this place, before the entity's scale. `None` for a bad shape.
    #[doc(alias = "bounds")]
    #[must_use]
    pub fn aabb(&self, position: Vec2, rotation: impl Rotation2d) -> Option<Rect> {
        self.to_collide(position, rotation).map(|own| to_rect(own.bounds()))
    }

    /// A grid's columns and rows. `None` for other shapes.
    #[must_use]
    pub fn grid_size(&self) -> Option<UVec2> {
        self.as_grid().map(|grid| UVec2::new(grid.columns(), grid.rows()))
    }

    /// The tile in a cell. `None` outside the grid, and for other shapes.
    #[must_use]
    pub fn tile(&self, column: u32, row: u32) -> Option<Tile> {
        self.as_grid()?.get(column, row).map(Tile::from)
    }

    /// The shape as math101's own queries take it and its `serde` feature saves it, at this place.
    /// `None` if it is bad.
    #[must_use]
    pub fn to_collide(
        &self,
        position: Vec2,
        rotation: impl Rotation2d,
    ) -> Option<collide::Collider> {
        self.posed(to_pose(position, rotation)).ok()
    }

    pub(crate) fn posed(&self, pose: Pose) -> Result<collide::Collider, Fault> {
        let own = self.stretched(Mat2::IDENTITY)?;
        let pose = Pose::new(pose.transform_point(own.offset), pose.rotation);
        Ok(collide::Collider::new(own.geometry).at(pose))
    }

    fn as_grid(&self) -> Option<&TileGrid> {
        if let Ok(Geometry::Grid(grid)) = &self.geometry { Some(grid) } else { None }
    }
}

/// Compounds and grids check themselves. A shape is checked here, since a stretch hides its faults.
fn checked(geometry: Geometry) -> Result<Geometry, Fault> {
    let Geometry::Shape(shape) = &geometry else { return Ok(geometry) };
    let radius = match shape {
        Shape::Circle(circle) => circle.radius,
        Shape::Capsule(capsule) => capsule.radius,
        Shape::Polygon(polygon) => polygon.radius(),
        _ => 0.0,
    };
    if radius < 0.0 {
        Err(Fault::NegativeSize)
    } else if !shape.bounds().size().is_finite() {
        Err(WorldError::ShapeNotFinite.into())
    } else {
        Ok(geometry)
    }
}

/// A square of size 1.
impl Default for Collider {
    fn default() -> Self {
        Self::rectangle(1.0, 1.0)
    }
}

impl PartialEq for Collider {
    fn eq(&self, other: &Self) -> bool {
        (&self.geometry, self.baked, self.offset) == (&other.geometry, other.baked, other.offset)
    }
}

macro_rules! collider_from {
    ($($geometry:ident),*) => {$(
        impl From<collide::$geometry> for Collider {
            fn from(geometry: collide::$geometry) -> Self {
                Self::new(Ok::<_, Fault>(geometry))
            }
        }
    )*};
}

collider_from!(Aabb, Capsule, Circle, Compound, Geometry, Polygon, Segment, Shape, TileGrid);
