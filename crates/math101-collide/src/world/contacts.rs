use alloc::vec::Vec;

use super::filter::Filter;
use super::nearby::Nearby;
use super::source::{Filtered, Source};
use super::union::Union;
use super::{ColliderId, World};
use crate::composite;
use crate::composite::surface::body::Rounding;
use crate::convex::manifold::Manifold;
use crate::math::aabb::Bounds;
use crate::math::scalar::{max, min};
use crate::math::tolerance::MAX_MARGIN;
use crate::query::collidable::Collidable;
use crate::query::contact::contacts_within;

/// Where a shape touches a collider: an item of [`World::contacts`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WorldContact {
    /// Which collider.
    pub collider: ColliderId,
    /// Its normal points from the shape to the collider, and its `part` is the collider's.
    pub manifold: Manifold,
}

impl<T> World<T> {
    /// The contacts of `shape` with all colliders as one solid, deepest first.
    ///
    /// It is for games that push shapes out by themselves. Where colliders touch or overlap, the
    /// edges between them give no contact, so nothing catches on a seam. A sensor is no part of
    /// the solid, and gives its own contacts.
    ///
    /// ```
    /// # use math101_collide::prelude::*;
    /// let mut world = World::new();
    /// let block = Aabb::from_min_size(Vec2::ZERO, Vec2::ONE);
    /// for x in [0.0, 1.0] {
    ///     world.insert(Collider::new(block).at(vec2(x, 0.0)), ())?;
    /// }
    /// // Alone, the second block would push it to the left.
    /// let sunk = block.at(vec2(0.125, 0.75));
    /// for contact in world.contacts(&sunk, Filter::SOLID) {
    ///     assert_eq!(contact.manifold.push_out(), vec2(0.0, 0.25));
    /// }
    /// # Ok::<(), math101_collide::WorldError>(())
    /// ```
    #[doc(alias("collide_shape", "get_rest_info", "b2World_CollideMover", "depenetrate"))]
    #[must_use]
    pub fn contacts(&self, shape: &impl Collidable, filter: Filter<'_, T>) -> Vec<WorldContact> {
        self.contacts_within(shape, 0.0, filter)
    }

    /// [`contacts`](Self::contacts), with the `margin` of
    /// [`contact_within()`](crate::contact_within()).
    #[must_use]
    pub fn contacts_within(
        &self,
        shape: &impl Collidable,
        margin: f32,
        filter: Filter<'_, T>,
    ) -> Vec<WorldContact> {
        let (parts, margin) = (shape.part_set(), max(margin, 0.0));
        let (source, bounds) = (Filtered::new(self, filter.without_sensors()), parts.bounds());
        let nearby = &Nearby::new(&source);
        let union = Union { nearby, ignoring: filter.for_overlaps(), origin: bounds.center() };
        let with_solid = composite::contact::manifolds(&parts, &union, margin, Rounding::World);
        let mut all: Vec<WorldContact> = with_solid
            .into_iter()
            .map(|(owner, manifold)| WorldContact { collider: source.id(owner), manifold })
            .collect();
        if filter.has_sensors() {
            let near = self.near(&bounds.grown(min(margin, MAX_MARGIN)), filter);
            for (collider, sensor) in near.filter(|(_, own)| own.is_sensor) {
                let manifolds = contacts_within(shape, sensor, margin).into_iter();
                all.extend(manifolds.map(|manifold| WorldContact { collider, manifold }));
            }
            all.sort_by(|a, b| a.manifold.rank(&b.manifold).then(a.collider.cmp(&b.collider)));
        }
        all
    }
}
