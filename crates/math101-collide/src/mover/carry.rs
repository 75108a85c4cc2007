//! How colliders that move take a mover along.

use math101_core::{Pose, Vec2};

use super::scene::{Ignoring, Scene};
use super::step::Surfaces;
use super::travel::Traveller;
use super::{Footing, LastSlide};
use crate::ColliderId;
use crate::solid::{self, Solid};

impl LastSlide {
    /// Where a collider stood at this slide, if it may have moved since.
    pub(super) fn pose_of(&self, id: ColliderId, scene: &Scene<'_>) -> Option<Pose> {
        let ridden = self.ground.filter(|(ground, _)| ground.collider == id);
        ridden.map(|(_, pose)| pose).or_else(|| scene.source.pose_before(id, self.clock))
    }
}

/// How far a point moves that is fixed to something that goes from one pose to another.
pub(super) fn displacement(point: Vec2, from: Pose, to: Pose) -> Vec2 {
    // In differences, so that it is exact where nothing turns.
    let (local, turn) =
        (from.inverse_transform_point(point), to.rotation.direction() - from.rotation.direction());
    (to.position - from.position) + turn.rotate(local)
}

impl Traveller<'_> {
    /// Rides the ground, and gives way to whatever has moved into the mover. Returns how far it was
    /// lifted to clear ground that turned, and whether anything moved it or tried to.
    pub(super) fn go_with_what_moved(&mut self, last: &LastSlide) -> (f32, bool) {
        let (scene, mut lifted, mut is_forced) = (self.scene, 0.0, false);
        if let Some(((ground, before), Footing { up, .. })) = last.ground.zip(self.footing)
            && let Some(now) =
                scene.source.collider(ground.collider).map(|collider| collider.pose())
            && now != before
        {
            let middle = scene.outline.center();
            let foot = self.position + middle - up * (scene.reach(-up) + middle.dot(up));
            lifted = scene.size() * now.rotation.direction().distance(before.rotation.direction());
            self.be_moved(displacement(foot, before, now) + up * lifted, ground.collider);
            is_forced = true;
        }
        scene.around(self.position, 0.0, |near| {
            let Some(before) = scene.source.pose_before(near.id, last.clock) else { return };
            let shape = Solid::of_view(scene.shape_at(self.position));
            if !solid::contact::overlaps(&shape, &near.collider.as_solid()) {
                return;
            }
            is_forced = true;
            // To the collider, it was the mover that came. The shortest way out could be the far side.
            let shift =
                -displacement(self.position + scene.outline.center(), near.collider.pose(), before);
            let hit = near.sweep(&scene.shape_at(self.position + shift), -shift, Ignoring::Nothing);
            if let Some(hit) = hit.filter(|hit| !hit.started_inside) {
                let depth = shift.dot(hit.normal) * (1.0 - hit.fraction);
                self.be_moved(hit.normal * (depth + scene.gap(self.position)), near.id);
            }
        });
        (2.0 * lifted, is_forced)
    }

    fn be_moved(&mut self, motion: Vec2, by: ColliderId) {
        // Without a footing, so that it slides along whatever else is in the way.
        let mut passenger =
            Traveller { footing: None, ground: None, hits: Surfaces::NONE, ..*self };
        passenger.slide(motion, Ignoring::Collider(by));
        self.position = passenger.position;
    }
}
