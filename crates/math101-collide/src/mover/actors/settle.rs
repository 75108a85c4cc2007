//! Brings the actors up to date with the colliders that the game has moved.
//!
//! 1. Riders follow their ground. That pushes no one: whoever is in the way scrapes them off.
//! 2. What has run into an actor shoves it, and all in its way.
//! 3. An actor that is still inside something squeezes out, or is crushed.
//! 4. Surfaces that moved in place carry their riders.

use alloc::vec::Vec;
use core::mem;

use math101_core::{Aabb, Vec2};

use super::Solver;
use super::follow::front_first;
use super::push::{Drive, Force, Hidden};
use super::trial::Goal;
use crate::math::aabb::Bounds;
use crate::mover::platforms::{Shove, displacement, shift_of};
use crate::mover::tuning::CONTACT_RANGE;
use crate::world::{ColliderId, Ignoring, LastSlide, Only, Pending};

/// How many shoves one actor takes at a time, from as many sides of moved colliders.
const MAX_SHOVES: usize = 8;

enum Shoved {
    /// No collider has moved near it, but for ground that it has ridden without a turn.
    Untouched,
    Clear,
    HeldBack,
}

impl<T> Solver<'_, T> {
    pub(super) fn settle(&mut self) {
        let [mut due, mut found] = mem::take(&mut self.group.lists);
        if self.world.actor(self.caller).is_some_and(|actor| actor.pending.is_some()) {
            due.push(self.caller);
        }
        while let Some(moved) = self.world.take_moved() {
            self.note_move(moved, &mut due, &mut found);
        }
        self.follow();
        self.finish();
        if !due.is_empty() {
            due.sort_unstable_by_key(|&id| {
                let heading = self.pending(id).map_or(Vec2::ZERO, |own| own.shifts.center());
                (front_first(self.world.bounds_of(id).center(), heading), id)
            });
            due.dedup();
            let is_waiting = self.give_way(&due, &mut found);
            self.convey(&due);
            for id in due.drain(..).filter(|&id| id != self.caller || !is_waiting) {
                self.world.actor_mut(id).into_iter().for_each(|actor| actor.pending = None);
            }
        }
        self.group.lists = [due, found];
    }

    fn pending(&self, id: ColliderId) -> Option<Pending> {
        self.world.actor(id)?.pending
    }

    /// Adds to `due` the actors that a collider's move concerns.
    fn note_move(
        &mut self,
        id: ColliderId,
        due: &mut Vec<ColliderId>,
        found: &mut Vec<ColliderId>,
    ) {
        let since = self.world.actors.settled;
        let Some((moved, collider)) = self.world.move_since(id, since).zip(self.world.collider(id))
        else {
            return;
        };
        let to = collider.pose();
        found.extend(self.world.riders(id));
        if self.world.actor(id).is_some() {
            self.note_set_pose(id, to.position);
        } else {
            self.world.actors_in_way(id, moved.from, found);
        }
        for other in found.drain(..) {
            let shift = displacement(self.world.bounds_of(other).center(), moved.from, to);
            let Some(actor) = self.world.actor_mut(other) else { continue };
            let shifts = Aabb::from_ordered(shift.min(Vec2::ZERO), shift.max(Vec2::ZERO));
            let pending = actor.pending.get_or_insert(Pending { since, shifts });
            pending.shifts = pending.shifts.union(&shifts);
            if other == self.caller || !actor.has_closure {
                due.push(other);
            }
        }
    }

    /// An actor that the game has moved takes its riders along.
    fn note_set_pose(&mut self, id: ColliderId, position: Vec2) {
        let (member, size) = (self.group.join(self.world, id), self.world.bounds_of(id).size());
        let Some(actor) = self.world.actor_mut(id) else { return };
        let start = mem::replace(&mut actor.position, position);
        let own = &mut self.group.members[member];
        (own.start, own.pushed) = (start, position - start);
        if !start.abs_diff_eq(position, size.max_element()) {
            self.world.set_carrier(id, None);
        }
        self.queue_riders(id);
    }

    /// Returns whether the caller must wait for those in its way to become actors.
    fn give_way(&mut self, due: &[ColliderId], pressed: &mut Vec<ColliderId>) -> bool {
        // The group is empty, so each one's place in it is that in `due`.
        for &id in due {
            let member = self.group.join(self.world, id);
            self.group.members[member].ride = self.ride(member).unwrap_or_default();
            if self.group.members[member].ride != Vec2::ZERO {
                self.queue(member);
            }
        }
        self.follow();
        let is_held_back = |solver: &Self, member: usize| solver.group.members[member].failures > 0;
        if (0..due.len()).any(|member| is_held_back(self, member)) {
            // A lift shoves aside what held its rider down, which may then catch up.
            (0..due.len()).for_each(|member| _ = self.be_shoved(member));
            for member in 0..due.len() {
                if is_held_back(self, member) {
                    self.queue(member);
                }
            }
            self.follow();
        }
        let mut is_waiting = false;
        for (member, &id) in due.iter().enumerate() {
            let is_new = self.world.actor(id).is_some_and(|actor| actor.last.is_none());
            match self.be_shoved(member) {
                Shoved::Untouched => {}
                Shoved::HeldBack if is_new => is_waiting = true,
                Shoved::HeldBack | Shoved::Clear => pressed.push(id),
            }
        }
        // One that gets out may make room for another.
        for _ in 0..MAX_SHOVES {
            let moves = self.group.moves();
            pressed.retain(|&id| !self.free(id));
            if self.group.moves() == moves {
                break;
            }
        }
        pressed.clear();
        self.follow();
        self.finish();
        is_waiting
    }

    /// How far a member's ground has taken it along, unless that is an actor.
    fn ride(&self, member: usize) -> Option<Vec2> {
        let id = self.group.members[member].id;
        let carrier = self.carrier(id).filter(|&carrier| self.world.actor(carrier).is_none())?;
        let from = self.world.move_since(carrier, self.pending(id)?.since)?.from;
        let to = self.world.collider(carrier).filter(|own| own.is_enabled())?.pose();
        self.with_nearby(member, |nearby| {
            let (motion, lifted) = nearby.ride(nearby.origin, from, to);
            let Some(settings) = nearby.settings.filter(|_| lifted > 0.0) else { return motion };
            // It comes down again on ground that has turned.
            let keep = |own| own == carrier;
            let ground = Only::new(nearby.colliders.source, &keep);
            let reach = 2.0 * lifted + CONTACT_RANGE * nearby.skin_width(nearby.origin);
            let above = nearby.origin + motion;
            let stop =
                nearby.seeing(&ground).stop_along(above, -settings.up, reach, Ignoring::Nothing);
            motion - settings.up * stop.map_or(lifted, |stop| reach * stop.fraction)
        })
    }

    /// The first collider that has run into a member since it joined, other than those `done`.
    /// `None` if none is near that could have, or that has turned.
    fn first_shove(
        &self,
        member: usize,
        done: &[ColliderId],
        ignoring: Ignoring,
    ) -> Option<Option<Shove>> {
        let own = &self.group.members[member];
        let (Pending { since, shifts }, carrier) = (self.pending(own.id)?, self.carrier(own.id));
        let has_ridden = own.failures == 0 && own.pushed == Vec2::ZERO;
        self.with_nearby(member, |nearby| {
            let (source, mut first) = (nearby.colliders.source, None::<Option<Shove>>);
            let start = nearby.local_bounds.moved(own.start);
            let passed = Aabb::from_ordered(start.min() + shifts.min(), start.max() + shifts.max());
            let area = passed.union(&nearby.local_bounds.moved(own.position)).padded();
            source.within(&area, &mut |near| {
                let shift = shift_of(source, near.id, start.center(), since);
                let Some(shift) = shift.filter(|_| self.world.actor(near.id).is_none()) else {
                    return true;
                };
                let is_ridden = has_ridden && carrier == Some(near.id);
                if is_ridden && shift == own.ride {
                    return true;
                }
                let is_done = is_ridden || done.contains(&near.id);
                let way = [own.start, own.position];
                let shove =
                    (!is_done).then(|| nearby.shove(near.id, shift, way, ignoring)).flatten();
                let order =
                    |own: &Shove| [own.fraction, own.normal.x, own.normal.y].map(f32::to_bits);
                first = Some(first.flatten().into_iter().chain(shove).min_by_key(order));
                true
            });
            first
        })?
    }

    /// Has a member give way to all that has run into it.
    fn be_shoved(&mut self, member: usize) -> Shoved {
        let id = self.group.members[member].id;
        let (mut unmet, mut count) = ([id; MAX_SHOVES], 0);
        for _ in 0..MAX_SHOVES {
            let Some(first) = self.first_shove(member, &unmet[..count], Ignoring::Nothing) else {
                return Shoved::Untouched;
            };
            let Some((Shove { by, normal, distance, .. }, pending)) = first.zip(self.pending(id))
            else {
                break;
            };
            let is_carried =
                self.carrier(id) == Some(by) && self.group.members[member].failures > 0;
            let convoy = self.with_nearby(member, |own| own.convoy(by, own.origin, pending.since));
            let drive = Drive {
                goal: self.goal_of_push(id, normal, distance, Force::Shove, is_carried),
                force: Force::Shove,
                hidden: convoy.map_or(Hidden::Nothing, Hidden::Convoy),
                is_carried,
                depth: 0,
            };
            let (from, moves) = (self.group.members[member].position, self.group.moves());
            if !self.start(member, drive) {
                (unmet[count], count) = (by, count + 1);
                continue;
            }
            // A shove goes by the plane of the contact, and so too far where that is round.
            let back = self.with_nearby(member, |own| {
                let keep = |id| id == by;
                let pusher = Only::new(own.colliders.source, &keep);
                let stop =
                    own.seeing(&pusher).stop(own.origin, from - own.origin, Ignoring::Nothing)?;
                let excess = stop.position.distance(own.origin);
                (excess > CONTACT_RANGE * own.skin_width(from)).then_some(stop.position)
            });
            if let Some(back) = back.flatten() {
                self.group.undo(self.world, moves);
                self.start(member, Drive { goal: Goal::Reach(back), ..drive });
            }
        }
        if count > 0 { Shoved::HeldBack } else { Shoved::Clear }
    }

    /// Returns whether the actor is inside nothing now.
    fn free(&mut self, id: ColliderId) -> bool {
        let member = self.group.join(self.world, id);
        let shove = self.first_shove(member, &[], Ignoring::OneWay).flatten();
        let known = self.world.actor(id).and_then(|actor| actor.last?.crusher);
        let crusher = known.or(shove.map(|shove| (shove.by, shove.normal)));
        let pressed = self.escape(member, crusher);
        // A fast collider may have gone right through, or so far that others could push it out behind.
        let is_passed = |Shove { by, normal, distance, .. }| {
            let is_passed = self.with_nearby(member, |own| match pressed {
                Some(_) => 2.0 * distance > own.body.width(normal),
                None => own.way_to(own.origin, by, normal, distance).is_some(),
            });
            is_passed == Some(true)
        };
        let is_run_over = shove.is_some_and(is_passed);
        let crusher = pressed.or(crusher.filter(|_| is_run_over));
        if let Some(actor) = self.world.actor_mut(id) {
            actor.is_run_over = is_run_over;

            actor.last = actor.last.map(|last| LastSlide { crusher, ..last });
        }
        crusher.is_none()
    }

    fn convey(&mut self, due: &[ColliderId]) {
        for &id in due {
            let belt = self.carrier(id).zip(self.pending(id));
            let moved = belt.and_then(|(belt, pending)| self.world.move_since(belt, pending.since));
            if let Some(moved) = moved.filter(|moved| moved.surface != Vec2::ZERO) {
                let slope = self.ground(id).filter(|ground| ground.normal != Vec2::ZERO);
                let member = self.group.join(self.world, id);
                self.group.members[member].ride =
                    slope.map_or(moved.surface, |own| own.along(moved.surface));
                self.queue(member);
            }
        }
        self.is_conveying = true;
        self.follow();
        self.finish();
        self.is_conveying = false;
    }
}
