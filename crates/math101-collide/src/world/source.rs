//! A world as one query or one mover sees it.

use alloc::borrow::Cow;

use math101_core::{Aabb, Circle, Pose, Vec2};

use super::collider::Collider;
use super::filter::Filter;
use super::history::Move;
use super::memory::Surface;
use super::{ColliderId, World};
use crate::broad::bvh::Bvh;
use crate::math::aabb::Bounds;
use crate::math::tolerance::{CONTACT_TOLERANCE, SNUG_FIT};
use crate::query::contact::contact;
use crate::query::overlap::overlaps;

/// A filtered world without its type of data, so that what uses it is compiled once.
pub(crate) trait Source {
    /// Visits the colliders that `start` could meet as it moves by `motion * limit`. `visit`
    /// returns the limit from there on.
    fn along<'w>(
        &'w self,
        start: &Aabb,
        motion: Vec2,
        limit: f32,
        visit: &mut dyn FnMut(Near<'w>) -> f32,
    );

    /// Visits the colliders that could touch `area`, for as long as `visit` returns true.
    fn within<'w>(&'w self, area: &Aabb, visit: &mut dyn FnMut(Near<'w>) -> bool);

    fn collider(&self, id: ColliderId) -> Option<&Collider>;

    /// The id of the collider at an edge's `owner`.
    fn id(&self, index: u32) -> ColliderId;

    /// The actor that asks, or an id of nothing.
    fn asker(&self) -> ColliderId;

    fn whole(&self) -> &dyn WholeWorld;
}

/// What a mover asks of a world whatever its filter is.
pub(crate) trait WholeWorld {
    /// See [`World::move_since`].
    fn move_since(&self, id: ColliderId, since: u64) -> Option<Move>;

    /// See [`World::start_of_move`].
    fn start_of_move(&self, id: ColliderId, pose: Pose, since: u64) -> Option<Pose>;

    fn is_actor(&self, id: ColliderId) -> bool;

    /// The pose of any collider that is switched on.
    fn pose(&self, id: ColliderId) -> Option<Pose>;

    /// The smallest sensor in these layers that holds `point`, other than `without` and its own.
    fn sensor_at(&self, point: Vec2, mask_bits: u32, without: ColliderId) -> Option<Surface>;
}

#[derive(Clone, Copy)]
pub(crate) struct Near<'w> {
    pub(crate) id: ColliderId,
    pub(crate) collider: &'w Collider,
    pub(super) bounds: &'w Aabb,
    /// Whether it hides the surfaces of other colliders that lie in or against it.
    pub(super) hides: bool,
}

pub(crate) struct Filtered<'a, T> {
    world: &'a World<T>,
    bvh: &'a Bvh,
    filter: Filter<'a, T>,
    /// The actor that asks. It meets only what its layers do, and never itself or what it owns.
    actor: Option<(ColliderId, &'a Collider)>,
}

impl<'a, T> Filtered<'a, T> {
    #[inline]
    pub(crate) const fn new(world: &'a World<T>, filter: Filter<'a, T>) -> Self {
        Self { world, bvh: world.bvh(), filter, actor: None }
    }

    /// Searches `bvh` in place of the world's. It must hold all that the filter accepts.
    #[inline]
    pub(crate) const fn searching(self, bvh: &'a Bvh) -> Self {
        Self { bvh, ..self }
    }

    #[inline]
    pub(crate) const fn for_actor(self, id: ColliderId, collider: &'a Collider) -> Self {
        Self { actor: Some((id, collider)), ..self }
    }

    #[inline]
    fn near(&self, index: u32) -> Option<Near<'_>> {
        if self.actor.is_some_and(|(own, _)| own.index == index) {
            return None;
        }
        let (id, collider) = self.world.filtered(index, self.filter)?;
        let is_met = self.actor.is_none_or(|(own_id, own)| {
            let is_open = own.is_sensor || own.one_way.is_some();
            own.own_layers().meets(collider.own_layers())
                && !self.world.actors.is_owned_by(index, own_id)
                && !(is_open && self.world.actor(id).is_some() && lets_in(own, collider))
        });
        is_met.then(|| Near {
            id,
            collider,
            bounds: self.world.bounds_at(index),
            hides: !collider.is_sensor,
        })
    }
}

impl<T> World<T> {
    /// A BVH of only the colliders that `filter` accepts, or else the world's own if it has more
    /// than `most` places to look through.
    pub(crate) fn bvh_for(&self, filter: Filter<'_, T>, most: usize) -> Cow<'_, Bvh> {
        if self.arena.bounds.len() > most {
            return Cow::Borrowed(self.bvh());
        }
        let all = (0..).zip(self.arena.bounds.iter().copied());
        Cow::Owned(Bvh::of_items(all.filter(|&(index, _)| self.filtered(index, filter).is_some())))
    }
}

/// Other actors walk into a one-way actor or a sensor, and must not push it away from inside. A
/// sensor still lands on those that it only touches.
#[inline(never)]
fn lets_in(own: &Collider, other: &Collider) -> bool {
    if own.one_way.is_some() {
        return true;
    }
    // The other takes up its own skin width without a look at the sensor.
    let bounds = own.bounds().union(&other.bounds());
    let tolerance = SNUG_FIT * bounds.size().max_element()
        + CONTACT_TOLERANCE * bounds.center().abs().max_element();
    contact(own, other).is_some_and(|own| own.depth > tolerance)
}

impl<T> Source for Filtered<'_, T> {
    fn along<'w>(
        &'w self,
        start: &Aabb,
        motion: Vec2,
        mut limit: f32,
        visit: &mut dyn FnMut(Near<'w>) -> f32,
    ) {
        self.bvh.along(start, motion, limit, &mut |index| {
            limit = self.near(index).map_or(limit, &mut *visit);
            limit
        });
    }

    fn within<'w>(&'w self, area: &Aabb, visit: &mut dyn FnMut(Near<'w>) -> bool) {
        for index in self.bvh.overlapping(*area) {
            if self.world.bounds_at(index).intersects(area)
                && self.near(index).is_some_and(|near| !visit(near))
            {
                return;
            }
        }
    }

    fn collider(&self, id: ColliderId) -> Option<&Collider> {
        self.near(id.index).filter(|near| near.id == id).map(|near| near.collider)
    }

    fn id(&self, index: u32) -> ColliderId {
        self.world.arena.id(index)
    }

    fn asker(&self) -> ColliderId {
        self.actor.map_or(ColliderId::NONE, |(id, _)| id)
    }

    fn whole(&self) -> &dyn WholeWorld {
        self.world
    }
}

impl<T> WholeWorld for World<T> {
    fn move_since(&self, id: ColliderId, since: u64) -> Option<Move> {
        self.move_since(id, since)
    }

    fn start_of_move(&self, id: ColliderId, pose: Pose, since: u64) -> Option<Pose> {
        self.start_of_move(id, pose, since)
    }

    fn is_actor(&self, id: ColliderId) -> bool {
        self.actor(id).is_some()
    }

    fn pose(&self, id: ColliderId) -> Option<Pose> {
        self.collider(id).filter(|own| own.is_enabled).map(Collider::pose)
    }

    fn sensor_at(&self, point: Vec2, mask_bits: u32, without: ColliderId) -> Option<Surface> {
        let dot = Circle::new(point, 0.0);
        let near = self.near(&dot.bounds(), Filter::ALL.mask(mask_bits));
        let is_other =
            |id: ColliderId| id != without && !self.actors.is_owned_by(id.index, without);
        let sensors =
            near.filter(|&(id, own)| own.is_sensor && is_other(id) && overlaps(&dot, own));
        // The position settles a tie, so that the order of insertion does not.
        let (collider, sensor) = sensors.min_by_key(|(_, own)| {
            let (size, Vec2 { x, y }) = (own.bounds().half_perimeter(), own.bounds().center());
            [size, x, y].map(f32::to_bits)
        })?;
        let part = contact(&dot, sensor).map_or(0, |manifold| manifold.part);
        Some(Surface { collider, part, point, normal: Vec2::ZERO })
    }
}

/// A source with only the colliders that `keep` accepts.
pub(crate) struct Only<'a> {
    pub(crate) source: &'a dyn Source,
    pub(crate) keep: &'a dyn Fn(ColliderId) -> bool,
    /// Which of them hide the surfaces of others.
    pub(crate) hides: &'a dyn Fn(&Collider) -> bool,
}

impl<'a> Only<'a> {
    pub(crate) const fn new(source: &'a dyn Source, keep: &'a dyn Fn(ColliderId) -> bool) -> Self {
        Self { source, keep, hides: &|_| true }
    }
}

impl Source for Only<'_> {
    fn along<'w>(
        &'w self,
        start: &Aabb,
        motion: Vec2,
        mut limit: f32,
        visit: &mut dyn FnMut(Near<'w>) -> f32,
    ) {
        self.source.along(start, motion, limit, &mut |near| {
            limit = if (self.keep)(near.id) { visit(near) } else { limit };
            limit
        });
    }

    fn within<'w>(&'w self, area: &Aabb, visit: &mut dyn FnMut(Near<'w>) -> bool) {
        self.source.within(area, &mut |near| {
            !(self.keep)(near.id)
                || visit(Near { hides: near.hides && (self.hides)(near.collider), ..near })
        });
    }

    fn collider(&self, id: ColliderId) -> Option<&Collider> {
        self.source.collider(id).filter(|_| (self.keep)(id))
    }

    fn id(&self, index: u32) -> ColliderId {
        self.source.id(index)
    }

    fn asker(&self) -> ColliderId {
        self.source.asker()
    }

    fn whole(&self) -> &dyn WholeWorld {
        self.source.whole()
    }
}
