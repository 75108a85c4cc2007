//! Which colliders are actors, who rides on what, and whom the moved colliders may have reached.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::num::NonZeroU32;
use core::{iter, mem};

use math101_core::{Aabb, Pose, Vec2};

use super::arena::bounds_at;
use super::filter::Rules;
use super::group::Group;
use super::memory::{GroundSettings, LastSlide};
use super::{Collider, ColliderId, NO_BOUNDS, World, WorldError};
use crate::math::aabb::Bounds;
use crate::math::buffer::Buffer;

/// Up to this many actors are each tested against a moved collider. More are found in the BVH.
const FEW_ACTORS: usize = 8;

/// A collider that gives way.
#[derive(Clone)]
pub(crate) struct Actor {
    /// Those of its last slide, for when others move it.
    pub(crate) settings: Option<GroundSettings>,
    pub(crate) raft_bits: u32,
    pub(crate) filter: Rules,
    /// A filter's closure cannot be kept, so only the actor's own slide can tell what shoves it.
    pub(crate) has_closure: bool,
    pub(crate) last: Option<LastSlide>,
    /// Where a slide left it. If it is elsewhere, the game has set its pose.
    pub(crate) position: Vec2,
    pub(crate) pending: Option<Pending>,
    /// Whether a collider has reached its centre since its last slide, for lack of room.
    pub(crate) is_run_over: bool,
    /// Its place in the [`Group`], if that names it back.
    pub(super) member: u32,
    /// What it rides on. The riders of one collider form a doubly linked list.
    carrier: Option<ColliderId>,
    previous_rider: Option<ColliderId>,
    next_rider: Option<ColliderId>,
}

/// Moves that an actor has yet to ride along with, or to give way to.
#[derive(Clone, Copy)]
pub(crate) struct Pending {
    /// They came after the clock read this.
    pub(crate) since: u64,
    /// The least and the greatest displacement among them, on each axis.
    pub(crate) shifts: Aabb,
}

impl Actor {
    #[inline]
    pub(crate) const fn carrier(&self) -> Option<ColliderId> {
        self.carrier
    }

    #[inline]
    pub(crate) fn is_crushed(&self) -> bool {
        self.is_run_over || self.last.as_ref().is_some_and(|last| last.crusher.is_some())
    }
}

/// What actors need of any collider.
#[derive(Clone, Default)]
struct Links {
    actor: Option<Box<Actor>>,
    /// The index of the head of the list of the actors that ride on it, plus 1.
    first_rider: Option<NonZeroU32>,
    is_moved: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Actors {
    all: Vec<ColliderId>,
    /// The indices of the colliders that the game has moved since the clock read `settled`.
    moved: Vec<u32>,
    /// By index. It is empty until the first actor comes.
    links: Vec<Links>,
    /// By index, as far as the last collider that was given one.
    owners: Vec<Option<ColliderId>>,
    pub(crate) settled: u64,
    /// Whether any actor has had a filter that sees sensors.
    pub(crate) see_sensors: bool,
    /// Holds nothing between slides. It is kept for its buffers.
    pub(crate) group: Group,
}

impl Actors {
    pub(super) fn resize(&mut self, colliders: usize) {
        if !self.links.is_empty() {
            self.links.resize_sparingly(colliders, Links::default());
        }
    }

    pub(super) fn shift(&mut self, by: Vec2) {
        let all = self.links.iter_mut().filter_map(|links| links.actor.as_mut());
        all.for_each(|actor| actor.position += by);
    }

    #[inline]
    pub(super) fn is_owned_by(&self, index: u32, owner: ColliderId) -> bool {
        self.owners.get(index as usize) == Some(&Some(owner))
    }

    pub(super) fn disown(&mut self, index: u32) {
        self.owners.get_mut(index as usize).into_iter().for_each(|owner| *owner = None);
    }

    #[inline]
    pub(super) fn note_moved(&mut self, index: u32) {
        if !self.all.is_empty() && !mem::replace(&mut self.links[index as usize].is_moved, true) {
            self.moved.push(index);
        }
    }
}

impl<T> World<T> {
    /// Says which actor a collider belongs to, as a shield or a carried crate does. That actor then
    /// never meets it: not in its own slides, and not when others push or carry it.
    ///
    /// Nothing else changes. You still move the collider, and touches and queries still see it.
    ///
    /// ```
    /// # use math101_collide::prelude::*;
    /// let (mut world, ball) = (World::new(), Collider::new(Circle::new(Vec2::ZERO, 1.0)));
    /// let hero = world.insert(ball.clone(), ())?;
    /// let shield = world.insert(ball.at(Vec2::X), ())?;
    /// world.set_owner(shield, Some(hero))?;
    /// let step = Mover::top_down().slide_collider(&mut world, hero, Vec2::X, Filter::SOLID)?;
    /// assert_eq!(step.position, Vec2::X);
    /// # Ok::<(), math101_collide::WorldError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If either id is stale.
    #[doc(alias("add_collision_exception_with", "IgnoreCollision"))]
    pub fn set_owner(
        &mut self,
        id: ColliderId,
        owner: Option<ColliderId>,
    ) -> Result<(), WorldError> {
        let index = self.arena.find(id)?;
        let Some(owner) = owner else {
            self.actors.disown(id.index);
            return Ok(());
        };
        self.arena.find(owner)?;
        if index >= self.actors.owners.len() {
            self.actors.owners.resize_sparingly(index + 1, None);
        }
        self.actors.owners[index] = Some(owner);
        Ok(())
    }

    #[inline]
    fn links(&self, id: ColliderId) -> Option<&Links> {
        self.actors.links.get(id.index as usize).filter(|_| self.arena.id(id.index) == id)
    }

    #[inline]
    fn links_mut(&mut self, id: ColliderId) -> Option<&mut Links> {
        self.actors.links.get_mut(id.index as usize).filter(|_| self.arena.id(id.index) == id)
    }

    #[inline]
    pub(crate) fn actor(&self, id: ColliderId) -> Option<&Actor> {
        self.links(id)?.actor.as_deref()
    }

    #[inline]
    pub(crate) fn actor_mut(&mut self, id: ColliderId) -> Option<&mut Actor> {
        self.links_mut(id)?.actor.as_deref_mut()
    }

    /// An actor that carries no one, and has no move of another collider to catch up with.
    #[inline]
    pub(crate) fn idle_actor(&self, id: ColliderId) -> Option<&Actor> {
        let links = self.links(id).filter(|links| links.first_rider.is_none())?;
        let is_idle = |actor: &&Actor| actor.pending.is_none() && !actor.is_crushed();
        links.actor.as_deref().filter(is_idle).filter(|_| self.actors.moved.is_empty())
    }

    /// Makes an actor of a collider that is none.
    #[inline(never)]
    pub(crate) fn add_actor(&mut self, id: ColliderId) {
        let Ok(index) = self.arena.find(id) else { return };
        let track = &self.history.tracks[index];
        self.actors.links.resize_sparingly(self.data.len(), Links::default());
        self.actors.links[index].actor = Some(Box::new(Actor {
            settings: None,
            raft_bits: 0,
            filter: Rules::SOLID,
            has_closure: false,
            last: None,
            position: self.arena.colliders[index].pose.position,
            pending: Some(Pending {
                since: track.placed.max(track.time),
                shifts: Aabb::from_ordered(Vec2::ZERO, Vec2::ZERO),
            }),
            is_run_over: false,
            member: 0,
            carrier: None,
            previous_rider: None,
            next_rider: None,
        }));
        self.actors.all.push(id);
    }

    /// Parts a collider from its riders and its carrier, and makes it no actor.
    pub(super) fn remove_actor(&mut self, id: ColliderId) {
        self.restart_actor(id);
        if self.links_mut(id).is_some_and(|links| links.actor.take().is_some()) {
            self.actors.all.retain(|&other| other != id);
        }
    }

    /// Parts a collider from its riders and its carrier, and forgets its past as an actor.
    pub(super) fn restart_actor(&mut self, id: ColliderId) {
        while let Some(rider) = self.first_rider(id) {
            self.set_carrier(rider, None);
        }
        self.set_carrier(id, None);
        let index = id.index as usize;
        let (position, placed) =
            (self.arena.colliders[index].pose.position, self.history.tracks[index].placed);
        if let Some(actor) = self.actor_mut(id) {
            (actor.position, actor.pending, actor.is_run_over) = (position, None, false);
            actor.last = Some(LastSlide::free(position, placed));
        }
    }

    #[inline]
    fn first_rider(&self, id: ColliderId) -> Option<ColliderId> {
        Some(self.arena.id(self.links(id)?.first_rider?.get() - 1))
    }

    #[inline]
    pub(crate) fn riders(&self, id: ColliderId) -> impl Iterator<Item = ColliderId> {
        iter::successors(self.first_rider(id), |&rider| self.next_rider(rider))
    }

    #[inline]
    pub(crate) fn next_rider(&self, rider: ColliderId) -> Option<ColliderId> {
        self.actor(rider)?.next_rider
    }

    /// The box round a collider, even if that is switched off.
    pub(crate) fn bounds_of(&self, id: ColliderId) -> Aabb {
        self.collider(id).map_or(NO_BOUNDS, Collider::bounds)
    }

    /// `id` itself, what it rides on, what that rides on, and so on.
    pub(crate) fn supports(&self, id: ColliderId) -> impl Iterator<Item = ColliderId> {
        iter::successors(Some(id), |&rider| self.actor(rider)?.carrier)
    }

    /// An actor never rides on its own rider, or a ring of them would carry itself off.
    pub(crate) fn set_carrier(&mut self, id: ColliderId, carrier: Option<ColliderId>) {
        if self.actor(id).is_none_or(|actor| actor.carrier == carrier) {
            return;
        }
        let carrier = carrier.filter(|&carrier| {
            self.riders(id).next().is_none() || self.supports(carrier).all(|own| own != id)
        });
        let Some(actor) = self.actor_mut(id) else { return };
        let old = mem::replace(&mut actor.carrier, carrier);
        let (previous, next) = (actor.previous_rider.take(), actor.next_rider.take());
        match previous.and_then(|previous| self.actor_mut(previous)) {
            Some(previous) => previous.next_rider = next,
            None => _ = self.replace_first_rider(old, next),
        }
        self.set_previous_rider(next, previous);

        let next = self.replace_first_rider(carrier, Some(id));
        self.set_previous_rider(next, Some(id));
        self.actor_mut(id).into_iter().for_each(|actor| actor.next_rider = next);
    }

    fn replace_first_rider(
        &mut self,
        of: Option<ColliderId>,
        rider: Option<ColliderId>,
    ) -> Option<ColliderId> {
        let old = self.first_rider(of?);
        self.links_mut(of?)?.first_rider = rider.and_then(|own| NonZeroU32::new(own.index + 1));
        old
    }

    fn set_previous_rider(&mut self, of: Option<ColliderId>, rider: Option<ColliderId>) {
        if let Some(actor) = of.and_then(|of| self.actor_mut(of)) {
            actor.previous_rider = rider;
        }
    }

    /// The next collider that the game has moved since the last slide of an actor.
    pub(crate) fn take_moved(&mut self) -> Option<ColliderId> {
        loop {
            let index = self.actors.moved.pop()?;
            self.actors.links[index as usize].is_moved = false;
            if self.data[index as usize].is_some() {
                return Some(self.arena.id(index));
            }
        }
    }

    /// Adds to `found` the actors that a collider may have run into on its way here `from` a pose.
    pub(crate) fn actors_in_way(&self, id: ColliderId, from: Pose, found: &mut Vec<ColliderId>) {
        let Some(collider) = self.collider(id) else { return };
        if collider.pose == from || collider.is_sensor && !self.actors.see_sensors {
            return;
        }
        let now = self.bounds_at(id.index);
        let area = bounds_at(collider, from).map_or(*now, |before| before.union(now));
        let is_in_way = |id: &ColliderId| self.bounds_at(id.index).intersects(&area);
        if self.actors.all.len() <= FEW_ACTORS {
            found.extend(self.actors.all.iter().copied().filter(is_in_way));
        } else {
            let is_actor = |&index: &u32| self.actors.links[index as usize].actor.is_some();
            let actors = self.bvh().overlapping(area).filter(is_actor);
            found.extend(actors.map(|index| self.arena.id(index)).filter(is_in_way));
        }
    }
}
