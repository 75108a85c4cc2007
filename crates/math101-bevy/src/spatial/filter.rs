use std::fmt;

use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;
use math101_collide::{ColliderId, Filter};

use crate::colliders::Entry;
use crate::layers::LayerMask;

type Predicate<'a> = &'a (dyn Fn(Entity) -> bool + Sync);

/// Which colliders a [`SpatialQuery`](crate::SpatialQuery) sees. By default that is all, sensors
/// too.
///
/// ```
/// # use bevy::prelude::*;
/// # use math101_bevy::prelude::*;
/// # #[derive(Component)]
/// # struct Glass;
/// fn shoot(spatial: SpatialQuery, hero: Single<Entity, With<Character>>, glass: Query<&Glass>) {
///     let is_opaque = |entity| !glass.contains(entity);
///     let filter = SpatialQueryFilter::SOLID.with_excluded_entities([*hero]).with_predicate(&is_opaque);
///     let hit = spatial.cast_ray(Vec2::ZERO, Dir2::X, 500.0, &filter);
/// }
/// ```
#[derive(Clone)]
pub struct SpatialQueryFilter<'a> {
    mask: LayerMask,
    excluded: EntityHashSet,
    predicate: Option<Predicate<'a>>,
    is_solid_only: bool,
}

impl<'a> SpatialQueryFilter<'a> {
    /// Sees everything.
    pub const DEFAULT: Self = Self::new(false);

    /// Sees what would stop a character. It leaves out sensors, and its overlaps, contacts and
    /// distances leave out whatever is one-way.
    pub const SOLID: Self = Self::new(true);

    const fn new(is_solid_only: bool) -> Self {
        Self {
            mask: LayerMask::ALL,
            excluded: EntityHashSet::new(),
            predicate: None,
            is_solid_only,
        }
    }

    /// Sees the colliders that are in one of these layers.
    #[must_use]
    pub fn from_mask(mask: impl Into<LayerMask>) -> Self {
        Self::DEFAULT.with_mask(mask)
    }

    /// Sees all but [these](Self::with_excluded_entities).
    #[must_use]
    pub fn from_excluded_entities(entities: impl IntoIterator<Item = Entity>) -> Self {
        Self::DEFAULT.with_excluded_entities(entities)
    }

    /// Sees only the colliders that are in one of these layers. It replaces any earlier mask.
    #[must_use]
    pub fn with_mask(self, mask: impl Into<LayerMask>) -> Self {
        Self { mask: mask.into(), ..self }
    }

    /// Leaves out these entities, and with a [`Character`](crate::Character) the colliders of its
    /// descendants. It replaces any earlier ones.
    #[must_use]
    pub fn with_excluded_entities(self, entities: impl IntoIterator<Item = Entity>) -> Self {
        Self { excluded: entities.into_iter().collect(), ..self }
    }

    /// Sees only the entities for which `keep` is true. It replaces any earlier closure.
    #[must_use]
    pub fn with_predicate(self, keep: Predicate<'a>) -> Self {
        Self { predicate: Some(keep), ..self }
    }

    pub(super) fn apply<R>(&self, query: impl FnOnce(Filter<'_, Entry>) -> R) -> R {
        self.apply_as(self.is_solid_only, query)
    }

    pub(super) fn apply_as<R>(
        &self,
        is_solid_only: bool,
        query: impl FnOnce(Filter<'_, Entry>) -> R,
    ) -> R {
        let filter = if is_solid_only { Filter::SOLID } else { Filter::ALL }.mask(self.mask.0);
        let keep = |_: ColliderId, entry: &Entry| {
            !self.excluded.contains(&entry.holder.entity)
                && entry.holder.body.is_none_or(|body| !self.excluded.contains(&body))
                && self.predicate.is_none_or(|keep| keep(entry.holder.entity))
        };
        let keeps_all = self.excluded.is_empty() && self.predicate.is_none();
        query(if keeps_all { filter } else { filter.only(&keep) })
    }
}

impl Default for SpatialQueryFilter<'_> {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl fmt::Debug for SpatialQueryFilter<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("SpatialQueryFilter")
            .field("mask", &self.mask)
            .field("excluded", &self.excluded)
            .field("is_solid_only", &self.is_solid_only)
            .finish_non_exhaustive()
    }
}
