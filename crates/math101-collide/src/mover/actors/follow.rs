//! Takes riders to where their ground has gone.

use math101_core::Vec2;
use math101_core::raw::direction_and_length;

use super::Solver;
use super::push::{Drive, Force, Hidden};
use super::trial::Goal;
use crate::mover::Mover;
use crate::mover::slide::SlideState;
use crate::world::ColliderId;

/// How often a rider that is held back tries again, after others have moved.
const MAX_RETRIES: u8 = 2;

/// Sorts what goes along `heading` so that the front comes first, and by nothing but its place.
pub(super) fn front_first(center: Vec2, heading: Vec2) -> impl Ord + use<> {
    // Maps a float to an integer of the same order.
    let ordered = |value: f32| {
        let bits = (value + 0.0).to_bits() as i32;
        bits ^ ((bits >> 31) as u32 >> 1) as i32
    };
    [-center.dot(direction_and_length(heading, Vec2::ZERO).0), center.y, center.x].map(ordered)
}

impl<T> Solver<'_, T> {
    pub(super) fn queue(&mut self, member: usize) {
        if !core::mem::replace(&mut self.group.members[member].is_queued, true) {
            self.group.queue.push(member);
        }
    }

    pub(super) fn queue_riders(&mut self, id: ColliderId) {
        let (first, mut next) = (self.group.queue.len(), self.world.riders(id).next());
        while let Some(rider) = next {
            next = self.world.next_rider(rider);
            let member = self.group.join(self.world, rider);
            self.queue(member);
        }
        let (heading, members) = (self.displacement_of(id), &self.group.members);
        self.group.queue[first..].sort_unstable_by_key(|&member| {
            front_first(self.world.bounds_of(members[member].id).center(), heading)
        });
    }

    /// Has every queued member follow its ground, and their riders in turn.
    pub(super) fn follow(&mut self) {
        let mut next = 0;
        while let Some(&member) = self.group.queue.get(next) {
            next += 1;
            if self.group.members[member].is_queued {
                self.follow_ground(member, 0);
            }
        }
        self.group.queue.clear();
    }

    /// The queued member that `id` is, or rides on. None counts whose own ground is still on its way.
    pub(super) fn next_to_follow(&self, id: ColliderId) -> Option<usize> {
        if self.group.queue.is_empty() {
            return None;
        }
        let supports = self.world.supports(id).take(Mover::MAX_CHAIN);
        let members = supports.filter_map(|own| self.group.find(self.world, own));
        let mut found = None;
        for (place, member) in members.map(|place| (place, &self.group.members[place])) {
            if member.is_busy {
                return None;
            }
            found = if member.is_queued && member.failures == 0 { Some(place) } else { found };
        }
        found
    }

    pub(super) fn follow_ground(&mut self, member: usize, depth: usize) {
        self.group.members[member].is_queued = false;
        let own = self.group.members[member];
        let Some(carrier) = self.carrier(own.id).filter(|_| !own.is_busy) else { return };
        let ride = own.ride + self.displacement_of(carrier);
        // What has pushed both the rider and its ground must not move the rider twice.
        let (way, pushed) = direction_and_length(own.pushed, Vec2::ZERO);
        let target = own.start + (ride + way * (pushed - ride.dot(way).clamp(0.0, pushed)));
        if target == own.position {
            return;
        }
        let Some(actor) = self.world.actor(own.id) else { return };
        let (goal, hidden) = match (actor.settings, actor.pending) {
            (Some(settings), _) if self.is_conveying && own.ride != Vec2::ZERO => {
                (Goal::Walk(settings.level(target - own.position)), Hidden::Nothing)
            }
            (_, Some(pending))
                if own.ride != Vec2::ZERO && !(self.is_conveying || own.is_caught_up) =>
            {
                let convoy =
                    self.with_nearby(member, |own| own.convoy(carrier, own.origin, pending.since));
                (Goal::Reach(target), convoy.map_or(Hidden::Nothing, Hidden::Convoy))
            }
            _ if pushed == 0.0 && self.world.actor(carrier).is_some() => {
                (Goal::Reach(target), Hidden::Carrier(carrier))
            }
            _ => (Goal::Reach(target), Hidden::Nothing),
        };
        let drive = Drive { goal, force: Force::Push(0), hidden, is_carried: true, depth };
        let has_arrived =
            if depth == 0 { self.start(member, drive) } else { self.drive(member, &drive) };
        if !has_arrived {
            let failures = &mut self.group.members[member].failures;
            *failures = failures.saturating_add(1);
            if *failures <= MAX_RETRIES
                && self.group.queue.last().is_some_and(|&last| last != member)
            {
                self.queue(member);
            }
        }
    }

    fn displacement_of(&self, id: ColliderId) -> Vec2 {
        let member = self.group.find(self.world, id).map(|place| &self.group.members[place]);
        member.map_or(Vec2::ZERO, |member| member.position - member.start)
    }

    /// Ends the group. Those that did not simply ride along may stand on something else now.
    pub(super) fn finish(&mut self) {
        for member in 0..self.group.members.len() {
            let own = self.group.members[member];
            let has_walked = self.is_conveying && own.ride != Vec2::ZERO;
            if !own.is_busy && (own.pushed != Vec2::ZERO || own.failures > 0 || has_walked) {
                let raft_bits = self.world.actor(own.id).map_or(0, |actor| actor.raft_bits);
                let ground = self.with_nearby(member, |nearby| {
                    let Some(settings) = nearby.settings else {
                        return nearby.raft(own.position, raft_bits);
                    };
                    let mut body = SlideState::new(nearby, nearby.settings, own.position);
                    body.ground = self.ground(own.id);
                    body.snap_to_ground(settings, Vec2::ZERO, 0.0);
                    body.ground
                });
                self.world.set_carrier(own.id, ground.flatten().map(|ground| ground.collider));
            }
        }
        self.group.clear();
    }
}
