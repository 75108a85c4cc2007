use math101_core::Vec2;

use super::step::along;
use super::tuning::JUMP_THRESHOLD;
use crate::world::GroundSettings;

impl GroundSettings {
    pub(super) fn is_walkable(&self, normal: Vec2) -> bool {
        normal.dot(self.up) >= self.min_ground_cos
    }

    pub(super) fn is_ceiling(&self, normal: Vec2) -> bool {
        self.is_walkable(-normal)
    }

    /// Whether `motion` leaves the ground.
    pub(super) fn is_upwards(&self, motion: Vec2) -> bool {
        motion.dot(self.up) > JUMP_THRESHOLD * motion.dot(self.up.perp()).abs()
    }

    /// The sideways part of `motion`.
    pub(super) fn level(&self, motion: Vec2) -> Vec2 {
        along(self.up, motion)
    }

    /// How far ground with this normal rises over the sideways part of `motion`.
    pub(super) fn rise(&self, motion: Vec2, normal: Vec2) -> f32 {
        -self.level(motion).dot(normal) / normal.dot(self.up)
    }

    /// How far the ground can fall away, by a slope and a step, over the sideways part of `motion`.
    pub(super) fn snap_reach(&self, motion: Vec2) -> f32 {
        self.step_height + motion.dot(self.up.perp()).abs() / self.min_ground_cos
    }

    /// What becomes of a motion that presses into a surface.
    pub(super) fn deflect(&self, motion: Vec2, normal: Vec2) -> Vec2 {
        let (ground_cos, lift) = (normal.dot(self.up), motion.dot(self.up));
        if self.is_walkable(normal) {
            // All of the sideways part and none of the fall, so nothing creeps downhill.
            return normal.perp() * (self.up.perp().dot(motion) / ground_cos);
        }
        if !self.slides_on_ceiling && lift > 0.0 && self.is_ceiling(normal) {
            let level = self.level(motion);
            return if level.dot(normal) < 0.0 { along(normal, level) } else { level };
        }
        if ground_cos <= 0.0 || self.level(motion).dot(normal) >= 0.0 {
            return along(normal, motion);
        }
        // Pushing against a slope that is too steep must neither climb it nor hold on to it.
        if lift > 0.0 { self.up * lift } else { along(normal, self.up * lift) }
    }
}
