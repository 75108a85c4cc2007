//! Actors: colliders that a mover moves, and that push, carry and stand on each other.
//!
//! One rule keeps them out of everything: an actor moves only by a slide that the others block. To
//! get through, it first has those in its way move, and they those in theirs.
//!
//! 1. [`settle`]: the first slide after the game has moved colliders brings all actors up to date,
//!    in an order that depends only on where they are. [`shove`] takes them out of the way,
//!    and [`escape`] frees those that are pinned.
//! 2. [`push`]: an actor makes a [`trial`] move, pushes whom it meets, and tries again.
//! 3. [`follow`]: riders go where their ground has gone.

mod escape;
mod follow;
mod push;
mod settle;
mod shove;
mod trial;

use core::mem;

use math101_core::raw::View;
use math101_core::{Aabb, Vec2};
use push::Force;
use trial::Goal;

use super::Mover;
use super::neighborhood::Neighborhood;
use super::stages::{Request, Start};
use super::step::Step;
use crate::math::aabb::Bounds;
use crate::world::{
    Actor, ColliderId, Filter, Filtered, Group, LastSlide, Source, Surface, World, WorldError,
};

/// How many actors a push may reach, for each that it could pass through in a straight chain. It
/// bounds the work in a pile, where a push reaches one actor by many ways.
const PUSHES_PER_LINK: usize = 16;

/// A step, and what the next slide must know of it.
type Outcome = (Step, Option<LastSlide>);

impl Mover {
    /// The longest row or stack of actors that one push moves. The next one blocks it, as a wall
    /// does.
    pub const MAX_CHAIN: usize = 512;

    /// Moves a collider of the world by as much of `motion` as there is room for, and sets its pose.
    ///
    /// It moves by its own shape, and meets what both its layers and `filter` allow. From its first
    /// slide on it is an *actor*, which gives way: lifts raise it, walls shove it, and movers that
    /// [push](Self::pushes) its layers push it, each through whole rows and stacks. It carries the
    /// actors that stand on it.
    ///
    /// So later slides of others may move it again. Draw it where [`World::collider`] says.
    ///
    /// ```
    /// # use math101_collide::prelude::*;
    /// const CRATE: u32 = 2;
    /// let mut world = World::new();
    /// let block = Collider::new(Aabb::from_min_size(Vec2::ZERO, Vec2::ONE));
    /// let hero = world.insert(block.clone(), ())?;
    /// let load = world.insert(block.at(vec2(2.0, 0.0)).layers(CRATE, u32::MAX), ())?;
    /// Mover::top_down().slide_collider(&mut world, load, Vec2::ZERO, Filter::SOLID)?;
    ///
    /// let mut mover = Mover::top_down().pushes(CRATE);
    /// let step = mover.slide_collider(&mut world, hero, vec2(3.0, 0.0), Filter::SOLID)?;
    /// assert_eq!((step.position, step.pushed()), (vec2(3.0, 0.0), &[load][..]));
    /// assert!(world.collider(load).unwrap().pose().position.abs_diff_eq(vec2(4.0, 0.0), 0.001));
    /// # Ok::<(), math101_collide::WorldError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the id is stale, the collider is a compound or a grid, or the motion holds a NaN or an
    /// infinity. Nothing moves then.
    #[doc(alias("actor", "move_and_slide", "move_and_collide", "push"))]
    pub fn slide_collider<T>(
        &mut self,
        world: &mut World<T>,
        id: ColliderId,
        motion: Vec2,
        filter: Filter<'_, T>,
    ) -> Result<Step, WorldError> {
        let collider = world.collider(id).ok_or(WorldError::StaleId(id))?;
        let (shape, position) = (collider.body(), collider.pose().position);
        let shape = shape.ok_or(WorldError::NotConvex(id))?;
        if !Aabb::from_ordered(position, position).moved(motion).is_in_range() {
            return Err(WorldError::MotionNotFinite);
        }
        // Most slides meet no other actor, and follow no move.
        if let Some(actor) = world.idle_actor(id) {
            let source = Filtered::new(world, filter).for_actor(id, collider);
            let yields =
                &|hit: &Surface| self.push_bits != 0 && world.actor(hit.collider).is_some();
            let (request, mut last) =
                (Request { shape, position, motion, clock: world.clock(), yields }, actor.last);
            let step = self.slide_in(&source, &request, Start::Settled, &mut last);
            if !step.crushed && (self.push_bits == 0 || !step.hits().iter().any(yields)) {
                self.end_slide(world, id, filter, &step, &last);
                return Ok(step);
            }
        }
        let (step, last) = self.slide_among(world, id, motion, filter);
        self.end_slide(world, id, filter, &step, &last);
        Ok(step)
    }

    /// Tells the world how the actor moves.
    #[inline]
    fn introduce<T>(&self, actor: &mut Actor, filter: Filter<'_, T>) {
        (actor.settings, actor.raft_bits) = (self.settings, self.raft_bits);
        (actor.filter, actor.has_closure) = (filter.rules(), filter.has_closure());
    }

    /// A lone actor spends much of its extra time on lookups, so this makes as few as it can.
    #[inline]
    fn end_slide<T>(
        &mut self,
        world: &mut World<T>,
        id: ColliderId,
        filter: Filter<'_, T>,
        step: &Step,
        last: &Option<LastSlide>,
    ) {
        world.place_actor(id, step.position);
        let (clock, carrier) = (world.clock(), step.ground.as_ref().map(|ground| ground.collider));
        world.actors.settled = clock;
        world.actors.see_sensors |= filter.has_sensors();
        self.wants_to_drop = false;
        let Some(actor) = world.actor_mut(id) else { return };
        self.introduce(actor, filter);
        actor.last = *last;
        actor.last.iter_mut().for_each(|last| last.clock = clock);
        if actor.carrier() != carrier {
            world.set_carrier(id, carrier);
        }
    }

    #[inline(never)]
    fn slide_among<T>(
        &self,
        world: &mut World<T>,
        id: ColliderId,
        motion: Vec2,
        filter: Filter<'_, T>,
    ) -> Outcome {
        if world.actor(id).is_none() {
            world.add_actor(id);
        }
        world.actors.see_sensors |= filter.has_sensors();
        world.actor_mut(id).into_iter().for_each(|actor| self.introduce(actor, filter));
        let (group, step) = (mem::take(&mut world.actors.group), Step::free(Vec2::ZERO, None));
        let mut solver = Solver {
            world,
            group,
            caller: id,
            mover: self,
            filter,
            start: Start::Settled,
            result: (step, None),
            is_conveying: false,
            pushes_left: 0,
        };
        solver.settle();
        solver.make_own_move(motion);
        solver.world.actors.group = solver.group;
        solver.result
    }
}

/// Moves the actors of a world during one call of [`Mover::slide_collider`].
struct Solver<'a, T> {
    world: &'a mut World<T>,
    group: Group,
    /// The actor whose slide this is, and how it slides.
    caller: ColliderId,
    mover: &'a Mover,
    filter: Filter<'a, T>,
    start: Start,
    /// Of the caller's latest trial.
    result: Outcome,
    /// Whether a member's `ride` is the motion of a surface in place.
    is_conveying: bool,
    pushes_left: usize,
}

impl<T> Solver<'_, T> {
    fn make_own_move(&mut self, motion: Vec2) {
        let crusher = self.crusher(self.caller);
        let Some(actor) = self.world.actor_mut(self.caller) else { return };
        let is_waiting = actor.pending.is_some();
        let is_held = mem::take(&mut actor.is_run_over) || is_waiting;
        let (own, force) =
            (self.group.join(self.world, self.caller), Force::Push(self.mover.push_bits));
        let is_stuck = is_held || crusher.is_some() && self.escape(own, crusher).is_some();
        self.start = if is_stuck { Start::Crushed } else { Start::Settled };
        self.lead(own, Goal::Own(motion), force);
        if self.result.0.crushed && !is_stuck {
            // Something has appeared or grown here. Those round it may make room.
            let is_free = self.escape(own, None).is_none();
            self.start = if is_free { Start::Settled } else { Start::MaySearch };
            self.lead(own, Goal::Own(motion), force);
        }
        self.result.0.crushed &= !is_waiting;

        let others = self.group.members.iter().filter(|other| other.id != self.caller);
        let pushed = others.filter(|other| other.pushed != Vec2::ZERO).map(|other| other.id);
        self.result.0.pushed.iter_mut().zip(pushed).for_each(|(slot, id)| *slot = id);
        // Its own move is final, even if it has pushed its own ground by way of others.
        self.group.members[own].is_busy = true;
        self.follow();
        self.finish();
    }

    /// Calls `work` with the world as an actor sees it, and with that actor's shape.
    fn with_source<R>(
        &self,
        id: ColliderId,
        work: impl FnOnce(&dyn Source, View<'_>) -> R,
    ) -> Option<R> {
        let (actor, collider) = self.world.actor(id).zip(self.world.collider(id))?;
        let filter = if id == self.caller { self.filter } else { actor.filter.filter() };
        Some(work(&Filtered::new(self.world, filter).for_actor(id, collider), collider.body()?))
    }

    /// Calls `work` with what is round a member, with no edges gathered.
    fn with_nearby<R>(
        &self,
        member: usize,
        work: impl FnOnce(&Neighborhood<'_>) -> R,
    ) -> Option<R> {
        let (id, position) = (self.group.members[member].id, self.group.members[member].position);
        let actor = self.world.actor(id)?;
        self.with_source(id, |source, shape| {
            let nearby = Neighborhood::new(source, shape, position, actor.settings);

            if let Some(platform) = actor.last.and_then(|last| last.dropping) {
                nearby.go_on_dropping(platform);
            }
            work(&nearby)
        })
    }
}
