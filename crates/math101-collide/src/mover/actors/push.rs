//! Moves one actor, after those in its way have made what room they can.

use math101_core::Vec2;

use super::trial::{Advance, Blocker, Goal, Trial};
use super::{PUSHES_PER_LINK, Solver};
use crate::mover::Mover;
use crate::mover::crush::Crusher;
use crate::mover::neighborhood::Neighborhood;
use crate::mover::platforms::Convoy;
use crate::mover::slide::Yields;
use crate::mover::stages::Request;
use crate::mover::tuning::{
    CONTACT_RANGE, MIN_PUSH_COS, MIN_SHOVE_COS, MIN_SQUEEZE_COS, PUSHED_GAP, SAME_PUSH_COS,
};
use crate::world::{Collider, ColliderId, Only, Push, Source, Surface};

/// How often one actor tries again after a push. It bounds how many it pushes side by side.
const MAX_TRIALS: usize = 64;

/// Who yields to a move. An actor's riders always do.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Force {
    /// The actors in these layers.
    Push(u32),
    /// All actors.
    Shove,
    /// All actors, and they give up their skins.
    Squeeze { may_sidestep: bool },
}

/// What does not block a move.
#[derive(Clone, Copy)]
pub(super) enum Hidden {
    Nothing,
    /// What drives it, and may be inside it already.
    Convoy(Convoy),
    /// Its carrier, if it gets all the way: it then stands on that as it did before.
    Carrier(ColliderId),
    Riders,
}

#[derive(Clone, Copy)]
pub(super) struct Drive {
    pub(super) goal: Goal,
    pub(super) force: Force,
    pub(super) hidden: Hidden,
    /// Whether its own ground moves it.
    pub(super) is_carried: bool,
    /// How many are waiting for it.
    pub(super) depth: usize,
}

impl<T> Solver<'_, T> {
    /// Starts a chain at `member`, with nothing hidden.
    pub(super) fn lead(&mut self, member: usize, goal: Goal, force: Force) -> bool {
        self.start(
            member,
            Drive { goal, force, hidden: Hidden::Nothing, is_carried: false, depth: 0 },
        )
    }

    /// Starts a chain at `member`. Returns whether that got all the way.
    pub(super) fn start(&mut self, member: usize, drive: Drive) -> bool {
        for blocked in self.group.blocked.drain(..) {
            self.group.members[blocked].blocked = Vec2::ZERO;
        }
        self.pushes_left = PUSHES_PER_LINK * Mover::MAX_CHAIN;
        self.drive(member, &drive)
    }

    pub(super) fn drive(&mut self, member: usize, drive: &Drive) -> bool {
        let (id, start) = (self.group.members[member].id, self.group.members[member].position);
        let (moves, pushes) = (self.group.moves(), self.group.pushes.len());
        self.group.members[member].is_busy = true;
        if matches!(drive.goal, Goal::Own(_) | Goal::Walk(_)) {
            self.lift_riders(member, drive);
        }
        let mut trial = self.clear_way(member, drive);
        if let Some(sidestep) = trial.sidestep {
            trial = self.step_aside(member, drive, sidestep).unwrap_or(trial);
        }
        if trial.is_short && self.take_back_excess(member, drive, &trial, [moves, pushes]) {
            trial = self.trial(member, drive, false);
        }
        self.group.pushes.truncate(pushes);
        self.group.members[member].is_busy = false;
        self.group.place(self.world, member, trial.end, drive.is_carried);
        if trial.end != start || self.group.moves() != moves {
            self.queue_riders(id);
        }
        !trial.is_short
    }

    /// Pushes whoever yields, and returns the trial that no one is left to yield to.
    pub(super) fn clear_way(&mut self, member: usize, drive: &Drive) -> Trial {
        for _ in 0..MAX_TRIALS {
            let may_push = drive.depth < Mover::MAX_CHAIN && self.pushes_left > 0;
            let trial = self.trial(member, drive, may_push);
            let Some(blocker) = trial.blocker else { return trial };
            self.pushes_left -= 1;
            match self.next_to_follow(blocker.surface.collider) {
                // It is about to move anyway.
                Some(rider) => self.follow_ground(rider, drive.depth + 1),
                None => self.push_blocker(member, &blocker, trial.end, drive),
            }
        }
        self.trial(member, drive, false)
    }

    /// Makes headroom for a walk uphill or up a step, which a rider would block as a ceiling does.
    fn lift_riders(&mut self, member: usize, drive: &Drive) {
        let id = self.group.members[member].id;
        let Some(settings) = self.world.actor(id).and_then(|actor| actor.settings) else { return };
        if self.world.riders(id).next().is_none() {
            return;
        }
        let trial = self.clear_way(member, &Drive { hidden: Hidden::Riders, ..*drive });
        let mut next = self.world.riders(id).next().filter(|_| trial.headroom > 0.0);
        while let Some(rider) = next {
            next = self.world.next_rider(rider);
            let rider = self.group.join(self.world, rider);
            let distance = trial.headroom + CONTACT_RANGE * trial.skin;
            self.push(member, rider, settings.up, distance, drive);
        }
    }

    fn push_blocker(&mut self, member: usize, blocker: &Blocker, pusher: Vec2, drive: &Drive) {
        let &Blocker { surface, gap, distance } = blocker;
        let (other, direction) = (self.group.join(self.world, surface.collider), -surface.normal);
        let from = self.group.members[other].position;
        self.group.pushes.push(Push { member: other, direction, gap, distance, pusher, from });
        self.push(member, other, direction, distance, drive);
    }

    /// Has `other` go `distance` along the unit vector `normal`, out of the way of `member`.
    fn push(&mut self, member: usize, other: usize, normal: Vec2, distance: f32, drive: &Drive) {
        let (id, from) = (self.group.members[other].id, self.group.members[other].position);
        if self.group.members[other].is_busy || drive.depth >= Mover::MAX_CHAIN {
            return;
        }
        let is_carried = self.carrier(id) == Some(self.group.members[member].id);
        if is_carried {
            // Before its own riders, or each would follow once for every actor under it.
            self.queue(other);
        }
        let goal = self.goal_of_push(id, normal, distance, drive.force, is_carried);
        let (hidden, depth) = (Hidden::Nothing, drive.depth + 1);
        let has_arrived = self.drive(other, &Drive { goal, hidden, is_carried, depth, ..*drive });
        if !has_arrived || self.group.members[other].position == from {
            self.group.members[other].blocked = normal;
            self.group.blocked.push(other);
        }
    }

    /// A platformer that is pushed from the side keeps to its ground.
    pub(super) fn goal_of_push(
        &self,
        id: ColliderId,
        normal: Vec2,
        distance: f32,
        force: Force,
        is_carried: bool,
    ) -> Goal {
        let settings =
            self.world.actor(id).and_then(|actor| actor.settings).filter(|_| !is_carried);
        let sideways = |up: Vec2| {
            let tangent = up.perp() * up.perp_dot(normal).signum();
            (tangent.dot(normal) >= up.dot(normal).abs()).then_some(tangent)
        };
        let is_push = matches!(force, Force::Push(_));
        if is_push && let Some(level) = settings.and_then(|own| sideways(own.up)) {
            return Goal::Walk(level * (distance / level.dot(normal)));
        }
        let along_ground = settings.and(self.ground(id)).and_then(|own| sideways(own.normal));
        Goal::Advance(Advance {
            normal,
            distance,
            heading: along_ground.unwrap_or(normal),
            min_cos: match force {
                Force::Push(_) => MIN_PUSH_COS,
                Force::Shove => MIN_SHOVE_COS,
                Force::Squeeze { .. } => MIN_SQUEEZE_COS,
            },
            is_squeezed: matches!(force, Force::Squeeze { .. }),
            may_sidestep: force == Force::Squeeze { may_sidestep: true },
        })
    }

    /// A member that something else has stopped has pushed some further than it follows them. This
    /// makes those pushes again, each only as far as needed. Returns whether there were any.
    fn take_back_excess(
        &mut self,
        member: usize,
        drive: &Drive,
        trial: &Trial,
        [moves, pushes]: [usize; 2],
    ) -> bool {
        let mut has_excess = false;
        for index in pushes..self.group.pushes.len() {
            let push = &mut self.group.pushes[index];
            let made = (self.group.members[push.member].position - push.from).dot(push.direction);
            let followed = (trial.end - push.pusher).dot(push.direction);
            let needed = followed + PUSHED_GAP * trial.skin - push.gap;
            has_excess |= made > needed.max(0.0) + CONTACT_RANGE * trial.skin;
            push.distance = if followed > 0.0 { needed.min(made) } else { 0.0 };
        }
        if has_excess {
            self.group.undo(self.world, moves);
            for index in pushes..self.group.pushes.len() {
                let Push { member: other, direction, from, distance, .. } =
                    self.group.pushes[index];
                let distance =
                    distance - (self.group.members[other].position - from).dot(direction);
                if distance > 0.0 {
                    self.push(member, other, direction, distance, drive);
                }
            }
        }
        has_excess
    }

    #[inline(never)]
    fn trial(&mut self, member: usize, drive: &Drive, may_push: bool) -> Trial {
        let (id, position) = (self.group.members[member].id, self.group.members[member].position);
        // Its own move starts only once it is out.
        let may_be_inside = !matches!(drive.goal, Goal::Own(_))
            && self
                .world
                .actor(id)
                .is_some_and(|actor| actor.pending.is_some() || actor.is_crushed());
        let mut result = None;
        let yields: Yields<'_> = &|hit| may_push && self.yields(id, hit, drive.force);
        let trial = self.with_nearby(member, |alone| {
            let source = alone.colliders.source;
            let keep = |other: ColliderId| match drive.hidden {
                Hidden::Nothing => true,
                Hidden::Convoy(convoy) => !convoy.has(other, source),
                Hidden::Carrier(carrier) => other != carrier,
                Hidden::Riders => self.carrier(other) != Some(id),
            };
            // What the mover is inside must not hide the surfaces that are in there with it.
            let hides = |collider: &Collider| !(may_be_inside && alone.is_in(position, collider));
            let visible = &Only { source, keep: &keep, hides: &hides };
            let Goal::Own(motion) = drive.goal else {
                let trial = Trial::new(alone, visible, self.ground(id), drive.goal, yields);
                let is_scraped = trial.blocker.is_none()
                    && !matches!(drive.goal, Goal::Reach(target) if target == trial.end);
                return match drive.hidden {
                    Hidden::Carrier(_) if is_scraped => Trial::new(
                        alone,
                        &Only { keep: &|_| true, ..*visible },
                        None,
                        drive.goal,
                        yields,
                    ),
                    _ => trial,
                };
            };
            self.own_trial(alone, visible, motion, yields, &mut result)
        });
        self.result = result.unwrap_or(self.result);
        trial.unwrap_or(Trial::stuck(position, 0.0))
    }

    fn own_trial(
        &self,
        alone: &Neighborhood<'_>,
        source: &dyn Source,
        motion: Vec2,
        yields: Yields<'_>,
        result: &mut Option<super::Outcome>,
    ) -> Trial {
        let (position, clock) = (alone.origin, self.world.clock());
        let mut last = self.world.actor(self.caller).and_then(|actor| actor.last);
        let request = Request { shape: alone.shape, position, motion, clock, yields };
        let step = self.mover.slide_in(source, &request, self.start, &mut last);
        *result = Some((step, last));
        Trial::of_slide(alone, alone.settings, [motion, step.position], step.hits(), yields)
    }

    /// Whether what the actor `id` has hit would make way for it.
    fn yields(&self, id: ColliderId, hit: &Surface, force: Force) -> bool {
        let other = hit.collider;
        let (Some(actor), Some(collider)) = (self.world.actor(other), self.world.collider(other))
        else {
            return false;
        };
        let member = self.group.find(self.world, other).map(|place| &self.group.members[place]);
        let is_backwards = |(_, normal): Crusher| normal.dot(hit.normal) > MIN_PUSH_COS;
        if member.is_some_and(|own| own.is_busy || -own.blocked.dot(hit.normal) > SAME_PUSH_COS)
            || self.crusher(other).is_some_and(is_backwards)
        {
            return false;
        }
        let is_solid =
            self.world.collider(id).is_some_and(|own| own.is_enabled() && !own.is_sensor());
        actor.carrier() == Some(id)
            || self.next_to_follow(other).is_some()
            || is_solid
                && match force {
                    Force::Push(bits) => {
                        collider.member_bits() & bits != 0 && self.carrier(id) != Some(other)
                    }
                    Force::Shove | Force::Squeeze { .. } => true,
                }
    }

    pub(super) fn crusher(&self, id: ColliderId) -> Option<Crusher> {
        self.world.actor(id)?.last.as_ref()?.crusher
    }

    pub(super) fn carrier(&self, id: ColliderId) -> Option<ColliderId> {
        self.world.actor(id)?.carrier()
    }

    /// What an actor stood on at its last slide, unless it has been pushed off all ground since.
    pub(super) fn ground(&self, id: ColliderId) -> Option<Surface> {
        let actor = self.world.actor(id)?;
        actor.carrier().and(actor.last?.ground).map(|ground| ground.0)
    }
}
