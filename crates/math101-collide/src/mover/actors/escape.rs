//! Frees an actor that is inside something, where the plain way out is blocked by other actors.

use math101_core::Vec2;
use math101_core::raw::direction_and_length;

use super::Solver;
use super::push::Force;
use super::trial::{Advance, Goal};
use crate::mover::crush::Crusher;
use crate::mover::tuning::MIN_SHOVE_COS;
use crate::world::Only;

impl<T> Solver<'_, T> {
    /// Returns whether the member is free. If not, no one has moved.
    pub(super) fn escape(&mut self, member: usize, known: Option<Crusher>) -> bool {
        let start = self.group.members[member].position;
        // The ways out that it would have without other actors: ahead, and to either side.
        let ways = self.with_nearby(member, |nearby| {
            if nearby.depth(start) <= nearby.slop(start) {
                return None;
            }
            let keep = |id| self.world.actor(id).is_none();
            let scenery = &Only { source: nearby.colliders.source, keep: &keep };
            let scenery = nearby.seeing(scenery);
            let crusher = scenery.crusher(start, known);
            let sides = crusher.map_or([None; 2], |crusher| scenery.sidesteps(start, crusher.1));
            Some((scenery.pushed_ahead(start, known), sides))
        });
        let Some((ahead, [near, far])) = ways.flatten() else { return true };

        // The least disturbance comes first. At last, it looks for room among the actors as they are.
        let attempts =
            [(ahead, false), (near, false), (far, false), (ahead, true), (Some(start), false)];
        for (target, may_sidestep) in attempts {
            let (Some(target), moves) = (target, self.group.moves()) else { continue };
            let (normal, distance) = direction_and_length(target - start, Vec2::ZERO);
            if distance > 0.0 {
                let (heading, min_cos) = (normal, MIN_SHOVE_COS);
                let goal =
                    Advance { normal, distance, heading, min_cos, is_squeezed: true, may_sidestep };
                self.lead(member, Goal::Advance(goal), Force::Squeeze(may_sidestep));
            }
            let end = self.with_nearby(member, |nearby| match distance > 0.0 {
                true => nearby.pushed_ahead(nearby.origin, known),
                false => nearby.squeezed_out(nearby.origin, known),
            });
            if let Some(end) = end.flatten() {
                self.group.place(self.world, member, end, false);
                self.queue_riders(self.group.members[member].id);
                return true;
            }
            self.group.undo(self.world, moves);
        }
        false
    }
}
