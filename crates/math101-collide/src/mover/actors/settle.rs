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
use super::shove::Shoved;
use crate::math::aabb::Bounds;
use crate::math::tolerance::CONTACT_TOLERANCE;
use crate::mover::platforms::displacement;
use crate::mover::tuning::CONTACT_RANGE;
use crate::world::{ColliderId, Ignoring, Only, Pending};

/// How often the actors that are stuck try again, after others have got out.
const MAX_ROUNDS: usize = 8;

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

    pub(super) fn pending(&self, id: ColliderId) -> Option<Pending> {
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
            if self.has_gone_along(other, shift) && self.carrier(other) != Some(id) {
                continue;
            }
            let Some(actor) = self.world.actor_mut(other) else { continue };
            let shifts = Aabb::from_ordered(shift.min(Vec2::ZERO), shift.max(Vec2::ZERO));
            let pending = actor.pending.get_or_insert(Pending { since, shifts });
            pending.shifts = pending.shifts.union(&shifts);
            if other == self.caller || !actor.has_closure {
                due.push(other);
            }
        }
    }

    /// Whether the game has moved an actor by `shift` too, as it does with all of a room. What kept
    /// its distance has not run into it.
    fn has_gone_along(&self, id: ColliderId, shift: Vec2) -> bool {
        let moved = self.world.move_since(id, self.world.actors.settled);
        moved.zip(self.world.collider(id)).is_some_and(|(moved, own)| {
            let scale = own.bounds().magnitude() + shift.abs().max_element();
            (own.pose().position - moved.from.position)
                .abs_diff_eq(shift, CONTACT_TOLERANCE * scale)
        })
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
                Shoved::Clear => pressed.push(id),
                Shoved::HeldBack => {
                    self.note_crusher(member);
                    self.group.members[member].is_pressed = true;
                    pressed.push(id);
                }
            }
        }
        // One that gets out may make room for another.
        for _ in 0..MAX_ROUNDS {
            let moves = self.group.moves();
            pressed.retain(|&id| !self.free(id));
            if self.group.moves() == moves {
                break;
            }
        }
        pressed.clear();
        self.follow();
        for member in 0..due.len() {
            if self.group.members[member].is_pressed {
                self.note_run_over(member);
            }
        }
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
