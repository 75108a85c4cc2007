//! How colliders that move take a mover along.

use math101_core::{Pose, Vec2};

use super::LastSlide;
use super::ground_settings::GroundSettings;
use super::neighborhood::Neighborhood;
use super::slide::SlideState;
use super::step::Surfaces;
use crate::composite;
use crate::composite::part_set::PartSet;
use crate::query::collidable::sealed::Sealed;
use crate::query::sweep::sweep;
use crate::world::{ColliderId, Ignoring};

impl LastSlide {
    /// Where a collider stood at this slide, if it may have moved since.
    pub(super) fn pose_of(&self, id: ColliderId, nearby: &Neighborhood<'_>) -> Option<Pose> {
        let ridden = self.ground.filter(|(ground, _)| ground.collider == id);
        ridden.map(|(_, pose)| pose).or_else(|| nearby.colliders.source.pose_before(id, self.clock))
    }
}

/// How far a point moves that is fixed to something that goes from one pose to another.
pub(super) fn displacement(point: Vec2, from: Pose, to: Pose) -> Vec2 {
    // In differences, so that it is exact where nothing turns.
    let (local, turn) =
        (from.inverse_transform_point(point), to.rotation.direction() - from.rotation.direction());
    (to.position - from.position) + turn.rotate(local)
}

impl SlideState<'_> {
    /// Rides the ground, and gives way to whatever has moved into the mover. Returns how far it was
    /// lifted to clear ground that turned, and whether anything moved it or tried to.
    #[inline]
    pub(super) fn ride_moving_platforms(&mut self, last: &LastSlide, clock: u64) -> (f32, bool) {
        let (nearby, mut lifted, mut is_forced) = (self.nearby, 0.0, false);
        if let Some(((ground, before), GroundSettings { up, .. })) = last.ground.zip(self.settings)
            && let Some(now) = nearby.colliders.pose(ground.collider)
            && now != before
        {
            let middle = nearby.local_bounds.center();
            let foot = self.position + middle - up * (nearby.reach(-up) + middle.dot(up));
            lifted = nearby.size() * now.rotation.direction().distance(before.rotation.direction());
            self.be_moved(displacement(foot, before, now) + up * lifted, ground.collider);
            is_forced = true;
        }
        if clock == last.clock {
            return (2.0 * lifted, is_forced);
        }
        nearby.around(self.position, |near| {
            let Some(before) = nearby.colliders.source.pose_before(near.id, last.clock) else {
                return;
            };
            let shape = PartSet::of_view(nearby.shape_at(self.position));
            if !composite::contact::overlaps(&shape, &near.collider.part_set()) {
                return;
            }
            is_forced = true;
            // Sweep by the relative motion, in the collider's frame. The shortest way out could be
            // on its far side.
            let shift = -displacement(
                self.position + nearby.local_bounds.center(),
                near.collider.pose(),
                before,
            );
            let start = PartSet::of_view(nearby.shape_at(self.position + shift));
            let hit = sweep(&start, -shift, near.collider);
            if let Some(hit) = hit.filter(|hit| !hit.started_inside) {
                let depth = shift.dot(hit.normal) * (1.0 - hit.fraction);
                self.be_moved(hit.normal * (depth + nearby.skin_width(self.position)), near.id);
            }
        });
        (2.0 * lifted, is_forced)
    }

    fn be_moved(&mut self, motion: Vec2, by: ColliderId) {
        // Without ground settings, so that it slides along whatever else is in the way.
        let mut passenger =
            SlideState { settings: None, ground: None, hits: Surfaces::NONE, ..*self };
        passenger.slide(motion, Ignoring::Collider(by));
        self.position = passenger.position;
    }
}
