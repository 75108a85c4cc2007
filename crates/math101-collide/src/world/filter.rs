use core::fmt;

use super::ColliderId;
use super::collider::Collider;
use super::union::Ignoring;
use crate::composite::part_set::PartSet;
use crate::query::collidable::sealed::Sealed;

type Predicate<'a, T> = &'a (dyn Fn(ColliderId, &T) -> bool + Sync);

/// Which colliders a query of a [`World`](crate::World) sees. None sees those that are switched
/// off.
///
/// ```
/// # use math101_collide::prelude::*;
/// let mut world = World::new();
/// let [me, friend, foe] = [(0.0, "red"), (3.0, "red"), (6.0, "blue")]
///     .map(|(x, team)| world.insert(Collider::new(Circle::new(vec2(x, 0.0), 1.0)), team).unwrap());
/// let shot = Ray::new(Vec2::ZERO, Vec2::X, 99.0);
/// assert_eq!(world.raycast(&shot, Filter::SOLID.without(me)).unwrap().collider, friend);
/// let foes = Filter::SOLID.only(&|_, team| *team != "red");
/// assert_eq!(world.raycast(&shot, foes).unwrap().collider, foe);
/// ```
#[doc(alias("QueryFilter", "b2QueryFilter", "ContactFilter2D", "LayerMask"))]
pub struct Filter<'a, T> {
    mask_bits: u32,
    is_solid_only: bool,
    excluded: Option<ColliderId>,
    predicate: Option<Predicate<'a, T>>,
}

impl<'a, T> Filter<'a, T> {
    /// Sees everything.
    pub const ALL: Self =
        Self { mask_bits: u32::MAX, is_solid_only: false, excluded: None, predicate: None };

    /// Leaves out sensors. Its overlaps and distances also leave out whatever is one-way.
    pub const SOLID: Self = Self { is_solid_only: true, ..Self::ALL };

    /// Sees only the colliders that are in one of these layers. It replaces any earlier mask.
    #[must_use]
    pub const fn mask(self, mask_bits: u32) -> Self {
        Self { mask_bits, ..self }
    }

    /// Leaves out one collider, such as the asker's own. It replaces any earlier one.
    #[must_use]
    pub const fn without(self, id: ColliderId) -> Self {
        Self { excluded: Some(id), ..self }
    }

    /// Sees only the colliders for which `keep(id, data)` is true. It replaces any earlier closure.
    #[must_use]
    pub const fn only(self, keep: Predicate<'a, T>) -> Self {
        Self { predicate: Some(keep), ..self }
    }

    #[inline]
    pub(super) fn accepts<'w>(
        &self,
        id: ColliderId,
        collider: &Collider,
        data: impl FnOnce() -> Option<&'w T>,
    ) -> bool
    where
        T: 'w,
    {
        // A collider in no layer is still seen by a filter that has no mask.
        (self.mask_bits == u32::MAX || self.mask_bits & collider.member_bits() != 0)
            && !(self.is_solid_only && collider.is_sensor())
            && self.excluded != Some(id)
            && collider.is_enabled()
            && self.predicate.is_none_or(|keep| data().is_some_and(|data| keep(id, data)))
    }

    /// What its closure says, if it has one.
    #[inline]
    pub(crate) fn keeps(&self, id: ColliderId, data: &T) -> bool {
        self.predicate.is_none_or(|keep| keep(id, data))
    }

    #[inline]
    pub(crate) const fn rules(&self) -> Rules {
        let Self { mask_bits, is_solid_only, excluded, .. } = *self;
        Rules { mask_bits, is_solid_only, excluded }
    }

    #[inline]
    pub(crate) const fn has_closure(&self) -> bool {
        self.predicate.is_some()
    }

    pub(super) const fn without_sensors(self) -> Self {
        Self { is_solid_only: true, ..self }
    }

    pub(crate) const fn has_sensors(&self) -> bool {
        !self.is_solid_only
    }

    /// What overlaps and contacts leave out.
    #[inline]
    pub(super) const fn for_overlaps(&self) -> Ignoring {
        if self.is_solid_only { Ignoring::OneWay } else { Ignoring::Direction }
    }

    /// The parts of `collider` that count for overlaps and distances.
    #[inline]
    pub(super) fn overlap_parts<'c>(&self, collider: &'c Collider) -> PartSet<'c> {
        if self.is_solid_only { collider.part_set().without_one_way() } else { collider.part_set() }
    }
}

/// A filter without its closure, which can be kept.
#[derive(Clone, Copy)]
pub(crate) struct Rules {
    mask_bits: u32,
    is_solid_only: bool,
    excluded: Option<ColliderId>,
}

impl Rules {
    pub(super) const SOLID: Self = Filter::<()>::SOLID.rules();

    pub(crate) const fn filter<'a, T>(self) -> Filter<'a, T> {
        let Self { mask_bits, is_solid_only, excluded } = self;
        Filter { mask_bits, is_solid_only, excluded, predicate: None }
    }
}

// Not derived: that would ask the same of `T`.
impl<T> Clone for Filter<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Filter<'_, T> {}

impl<T> fmt::Debug for Filter<'_, T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Filter")
            .field("mask_bits", &self.mask_bits)
            .field("is_solid_only", &self.is_solid_only)
            .field("left_out", &self.excluded)
            .finish_non_exhaustive()
    }
}
