//! What a collider that the game has moved does to an actor in its way.

use math101_core::{Aabb, Vec2};

use super::Solver;
use super::push::{Drive, Force, Hidden};
use super::trial::Goal;
use crate::math::aabb::Bounds;
use crate::mover::neighborhood::Neighborhood;
use crate::mover::platforms::{Shove, shift_of};
use crate::mover::tuning::CONTACT_RANGE;
use crate::world::{ColliderId, Ignoring, Only, Pending, Surface};

/// How many shoves one actor takes at a time, from as many sides of moved colliders.
const MAX_SHOVES: usize = 8;

pub(super) enum Shoved {
    /// No collider has moved near it, but for ground that it has ridden without a turn.
    Untouched,
    Clear,
    HeldBack,
}

impl<T> Solver<'_, T> {
    /// Visits the moved colliders that may have run into a member since it joined, each with its
    /// displacement there. Returns false if none is near but ground that it rode without a turn.
    fn each_pusher(
        &self,
        member: usize,
        mut visit: impl FnMut(&Neighborhood<'_>, ColliderId, Vec2),
    ) -> bool {
        let (own, mut is_near) = (&self.group.members[member], false);
        let Some(Pending { since, shifts }) = self.pending(own.id) else { return false };
        let ridden = self.carrier(own.id).filter(|_| own.failures == 0 && own.pushed == Vec2::ZERO);
        self.with_nearby(member, |nearby| {
            let (source, start) = (nearby.colliders.source, nearby.local_bounds.moved(own.start));
            let passed = Aabb::from_ordered(start.min() + shifts.min(), start.max() + shifts.max());
            let area = passed.union(&nearby.local_bounds.moved(own.position)).padded();
            source.within(&area, &mut |near| {
                match shift_of(source, near.id, start.center(), since) {
                    Some(shift) if ridden == Some(near.id) => is_near |= shift != own.ride,
                    Some(shift) if self.world.actor(near.id).is_none() => {
                        is_near = true;
                        visit(nearby, near.id, shift);
                    }
                    _ => {}
                }
                true
            });
        });
        is_near
    }

    /// The first collider that has run into a member, other than those `done`. `None` if none is near.
    fn first_shove(
        &self,
        member: usize,
        done: &[ColliderId],
        ignoring: Ignoring,
    ) -> Option<Option<Shove>> {
        let (own, mut first) = (&self.group.members[member], None::<Shove>);
        // The normal settles a tie, so that the order of insertion does not.
        let order = |own: &Shove| [own.fraction, own.normal.x, own.normal.y].map(f32::to_bits);
        let is_near = self.each_pusher(member, |nearby, id, shift| {
            if !done.contains(&id) {
                let shove = nearby.shove(id, shift, [own.start, own.position], ignoring);
                first = first.into_iter().chain(shove).min_by_key(order);
            }
        });
        is_near.then_some(first)
    }

    /// Has a member give way to all that has run into it.
    pub(super) fn be_shoved(&mut self, member: usize) -> Shoved {
        let id = self.group.members[member].id;
        let (mut done, mut count, mut is_held_back) = ([id; MAX_SHOVES], 0, false);
        for _ in 0..MAX_SHOVES {
            let Some(first) = self.first_shove(member, &done[..count], Ignoring::Nothing) else {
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
                (done[count], count, is_held_back) = (by, count + 1, true);
                continue;
            }
            self.group.members[member].is_caught_up |= is_carried;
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
                if self.start(member, Drive { goal: Goal::Reach(back), ..drive }) {
                    (done[count], count) = (by, count + 1);
                }
            }
        }
        if is_held_back { Shoved::HeldBack } else { Shoved::Clear }
    }

    /// Notes what has run into a member and found no room, so that no one pushes it back through that.
    pub(super) fn note_crusher(&mut self, member: usize) {
        let shove = self.first_shove(member, &[], Ignoring::OneWay).flatten();
        let actor = self.world.actor_mut(self.group.members[member].id);
        if let Some(last) = actor.and_then(|actor| actor.last.as_mut()) {
            last.crusher = last.crusher.or(shove.map(|shove| (shove.by, shove.normal)));
        }
    }

    /// Returns whether the actor is inside nothing now.
    pub(super) fn free(&mut self, id: ColliderId) -> bool {
        let member = self.group.join(self.world, id);
        let crusher = self.escape(member, self.crusher(id));
        if let Some(last) = self.world.actor_mut(id).and_then(|actor| actor.last.as_mut()) {
            last.crusher = crusher;
        }
        crusher.is_none()
    }

    /// A fast collider that has reached a member's centre has crushed it, even if it has gone right
    /// through and left it free.
    pub(super) fn note_run_over(&mut self, member: usize) {
        let (own, mut is_run_over) = (self.group.members[member], false);
        self.each_pusher(member, |nearby, id, shift| {
            let keep = |other: ColliderId| other == id;
            let pusher = Only::new(nearby.colliders.source, &keep);
            let (center, motion) =
                (own.start + nearby.local_bounds.center(), own.position - own.start);
            let path =
                nearby.seeing(&pusher).cast_point(center + shift, motion - shift, Ignoring::OneWay);
            // That path is a chord, which may cut a corner that the member went round.
            is_run_over |= path.is_some_and(|Surface { normal, .. }| {
                let depth = (shift - motion).dot(normal);
                nearby.is_in_collider(own.position, id)
                    || nearby.way_to(own.position, id, normal, depth).is_some()
            });
        });
        self.world.actor_mut(own.id).into_iter().for_each(|actor| actor.is_run_over |= is_run_over);
    }
}
