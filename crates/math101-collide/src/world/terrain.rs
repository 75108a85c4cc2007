//! Carves and fills the world's colliders.

use alloc::sync::Arc;
use alloc::vec::Vec;

use math101_core::Pose;

use super::collider::Geometry;
use super::error::WorldError;
use super::{ColliderId, World};
use crate::composite::compound::{Compound, CompoundError, Edit};
use crate::math::aabb::Bounds;
use crate::polygon::boolean::Operation;
use crate::query::collidable::Collidable;

/// These need the `booleans` feature.
///
/// Their shapes are in world space, wherever the collider stands. A convex collider becomes a
/// compound. A compound that a clone of the world or another collider shares is copied first.
///
/// # Errors
///
/// If the id is stale, the collider is a grid, or the compound refuses. Nothing changes then.
impl<T> World<T> {
    /// Takes `shape` away from a collider, as [`Compound::carve`] does.
    ///
    /// ```
    /// # use math101_collide::prelude::*;
    /// let mut world = World::new();
    /// let wall = Aabb::from_center_size(Vec2::ZERO, vec2(1.0, 10.0));
    /// let wall = world.insert(Collider::new(wall).at(vec2(5.0, 0.0)), ())?;
    /// world.carve(wall, &Circle::new(vec2(5.0, 0.0), 1.0))?;
    /// assert!(world.raycast(&Ray::new(Vec2::ZERO, Vec2::X, 99.0), Filter::SOLID).is_none());
    /// # Ok::<(), math101_collide::WorldError>(())
    /// ```
    pub fn carve(&mut self, id: ColliderId, shape: &impl Collidable) -> Result<(), WorldError> {
        let shape = shape.part_set();
        self.edit(id, |own, pose| Ok((own.plan(pose, Operation::Difference, &shape)?, ())))
    }

    /// Adds `shape` to a collider, as [`Compound::fill`] does.
    pub fn fill(&mut self, id: ColliderId, shape: &impl Collidable) -> Result<(), WorldError> {
        let shape = shape.part_set();
        self.edit(id, |own, pose| Ok((own.plan(pose, Operation::Union, &shape)?, ())))
    }

    /// Takes loose islands out of a collider, as [`Compound::take_loose`] does. They are in its
    /// coordinates, so insert them at its pose.
    pub fn take_loose(
        &mut self,
        id: ColliderId,
        near: &impl Collidable,
        anchor: &impl Collidable,
    ) -> Result<Vec<Compound>, WorldError> {
        self.edit(id, |own, pose| own.plan_loose(pose, &near.part_set(), &anchor.part_set()))
    }

    fn edit<R>(
        &mut self,
        id: ColliderId,
        plan: impl FnOnce(&Compound, Option<Pose>) -> Result<(Edit, R), CompoundError>,
    ) -> Result<R, WorldError> {
        let index = self.arena.find(id)?;
        let collider = &mut self.arena.colliders[index];
        let pose = collider.placement();
        let mut converted = None;
        let compound = match &mut collider.geometry {
            Geometry::Compound(compound) => compound,
            Geometry::Shape(shape) => {
                converted.insert(Arc::new(Compound::of_parts(alloc::vec![shape.clone()])))
            }
            Geometry::Grid(_) => return Err(WorldError::IsAGrid(id)),
        };
        let (edit, result) = plan(compound, pose).map_err(WorldError::Compound)?;
        if !edit.enlarge(compound.bounds()).to_world(pose).padded().is_in_range() {
            return Err(WorldError::ShapeNotFinite);
        }
        if !edit.is_empty() {
            Arc::make_mut(compound).apply(edit);
            let changed = Arc::clone(compound);
            self.set_shape(id, changed)?;
        }
        Ok(result)
    }
}
