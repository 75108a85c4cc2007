//! Frees an actor that is inside something, where others may be in the way out.

use math101_core::Vec2;
use math101_core::raw::direction_and_length;

use super::Solver;
use super::push::{Drive, Force};
use super::trial::{Advance, Goal, Trial};
use crate::mover::crush::Crusher;
use crate::mover::neighborhood::Neighborhood;
use crate::mover::tuning::{CONTACT_RANGE, MIN_SQUEEZE_COS};
use crate::world::Only;

/// A move that gives up the skin.
fn squeeze(motion: Vec2, may_sidestep: bool) -> (Goal, Force) {
    let (normal, distance) = direction_and_length(motion, Vec2::X);
    let (heading, min_cos, is_squeezed) = (normal, MIN_SQUEEZE_COS, true);
    let goal = Advance { normal, distance, heading, min_cos, is_squeezed, may_sidestep };
    (Goal::Advance(goal), Force::Squeeze { may_sidestep })
}

impl<T> Solver<'_, T> {
    /// Returns what crushes the member, if it cannot get out. Then no one has moved.
    pub(super) fn escape(&mut self, member: usize, known: Option<Crusher>) -> Option<Crusher> {
        let start = self.group.members[member].position;
        let pressed = self.with_nearby(member, |nearby| {
            let nearby = nearby.widened(start);
            let crusher = (nearby.depth(start) > nearby.slop(start))
                .then(|| nearby.crusher(start, known))??;
            Some((crusher, nearby.sidesteps(start, crusher.1)))
        });
        let (crusher, sidesteps) = pressed??;
        for sidestep in sidesteps {
            let moves = self.group.moves();
            let mut end = self.squeeze_out(member, crusher, sidestep);
            if let Some(near) = end.filter(|&end| self.is_past(member, end)) {
                // It has gone too far, and may have pushed others for nothing.
                self.group.undo(self.world, moves);
                let side = direction_and_length(sidestep, Vec2::ZERO).0;
                self.squeeze_by(member, squeeze(side * side.dot(near - start), false));
                let rest = near - self.group.members[member].position;
                self.squeeze_by(member, squeeze(rest, false));
                if self.with_nearby(member, |own| own.is_in_any(near)) != Some(false) {
                    self.group.undo(self.world, moves);
                    end = self.squeeze_out(member, crusher, sidestep);
                }
            }
            if let Some(end) = end {
                self.group.place(self.world, member, end, false);
                self.queue_riders(self.group.members[member].id);
                return None;
            }
            self.group.undo(self.world, moves);
        }
        Some(crusher)
    }

    fn is_past(&self, member: usize, end: Vec2) -> bool {
        let is_near = |own: &Neighborhood<'_>| {
            end.abs_diff_eq(own.origin, CONTACT_RANGE * own.skin_width(end))
        };
        self.with_nearby(member, is_near) == Some(false)
    }

    /// Pushes its way out after a `sidestep`, and returns the nearest free place on that way.
    fn squeeze_out(&mut self, member: usize, crusher: Crusher, sidestep: Vec2) -> Option<Vec2> {
        let start = self.group.members[member].position;
        self.squeeze_by(member, squeeze(sidestep, false));
        let ahead = self.with_nearby(member, |nearby| self.way_ahead(nearby, crusher));
        // Two sidesteps would add up to more than one may be.
        let (goal, _) = squeeze(ahead.unwrap_or_default(), sidestep == Vec2::ZERO);
        self.squeeze_by(member, (goal, Force::Squeeze { may_sidestep: true }));
        self.with_nearby(member, |own| {
            own.widened(start).way_out([start, own.origin], sidestep, crusher)
        })?
    }

    /// The way out that it would have without other actors, or else straight on from the crusher.
    fn way_ahead(&self, nearby: &Neighborhood<'_>, (crusher, normal): Crusher) -> Vec2 {
        let keep = |id| self.world.actor(id).is_none();
        let (scenery, start) = (&Only::new(nearby.colliders.source, &keep), nearby.origin);
        let out =
            nearby.seeing(scenery).widened(start).pushed_out(start, true).map(|end| end - start);
        // Beside one crusher, another may press it any way.
        let is_beside = !nearby.is_in_collider(start, crusher);
        let out = out.filter(|out| is_beside || *out == Vec2::ZERO || out.dot(normal) > 0.0);
        out.unwrap_or_else(|| {
            let far = nearby.body.width(normal);
            let back = nearby.way_to(start + normal * far, crusher, -normal, far);
            normal * (far - back.unwrap_or(far))
        })
    }

    fn squeeze_by(&mut self, member: usize, (goal, force): (Goal, Force)) {
        if matches!(goal, Goal::Advance(Advance { distance: 0.0, .. })) {
            return;
        }
        self.lead(member, goal, force);
    }

    /// Takes a busy member round a corner that holds it back, and returns its trial from there.
    /// If that does not get it through, no one has moved.
    #[inline(never)]
    pub(super) fn step_aside(
        &mut self,
        member: usize,
        drive: &Drive,
        sidestep: Vec2,
    ) -> Option<Trial> {
        let (moves, pushes) = (self.group.moves(), self.group.pushes.len());
        let (goal, force) = squeeze(sidestep, false);
        self.drive(member, &Drive { goal, force, is_carried: false, ..*drive });
        self.group.members[member].is_busy = true;
        let trial = Some(self.clear_way(member, drive)).filter(|trial| !trial.is_short);
        if trial.is_none() {
            self.group.undo(self.world, moves);
            self.group.pushes.truncate(pushes);
        }
        trial
    }
}
