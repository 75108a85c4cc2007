//! The checks against a level's one-way platforms.

use math101_collide::prelude::*;
use math101_referee::exact::wide;

use crate::frame::Frame;
use crate::platform::Platform;

/// The cosine of 25°. A face within 60° of up may stop a rising mover, but not one that rises so
/// steeply that it leaves every such face.
const STEEP_RISE: f32 = 0.906;

impl Frame<'_> {
    /// Whether a one-way tile lies by the path, and the body does not start clearly inside it.
    pub(crate) fn may_land(&self) -> bool {
        let (start, path, margin) =
            (self.body.at(self.from), self.path(), f64::from(self.margin()));
        let mut tiles = self.level.platforms.iter().flat_map(|platform| &platform.tiles);
        tiles.any(|tile| path.gap(tile) <= margin && start.gap(tile) >= -margin)
    }

    /// `is_above` says for each platform whether the mover came onto it from above. It lasts from
    /// frame to frame, so that sinking a little in each is caught too.
    pub(crate) fn fault_of_platforms(&self, is_above: &mut [bool]) -> Option<&'static str> {
        let (step, margin) = (&self.step, f64::from(self.margin()));
        let (start, end) = (self.body.at(self.from), self.body.at(step.position));
        // Nearer to an end than this, it may have gone round.
        let inset = margin + f64::from(self.motion.length() + self.from.distance(step.position));
        for (platform, is_above) in self.level.platforms.iter().zip(is_above) {
            *is_above = (*is_above || platform.height_of(&start) >= 0.0)
                && platform.spans_foot(&start, inset);
            if *is_above && platform.height_of(&end) < -margin {
                return Some("fell through a platform");
            }
        }
        let rise = self.motion.dot(self.up);
        let is_rising = rise > self.margin() && rise > STEEP_RISE * self.motion.length();
        let ground = step.ground.filter(|at| self.is_one_way(at.collider, at.part));
        let others = step.wall.iter().chain(step.hits());
        let mut others = others.filter(|at| self.is_one_way(at.collider, at.part));
        if step.ceiling.is_some_and(|at| self.is_one_way(at.collider, at.part)) {
            Some("a platform as a ceiling")
        } else if is_rising && self.is_turned_clear_of_solids() {
            Some("a jump stopped by a platform")
        } else if ground.is_some_and(|at| !self.is_real_ground(at.point, at.normal)) {
            Some("false ground on a platform")
        } else if others.any(|at| self.platforms_with(at.point, at.normal).next().is_none()) {
            Some("false wall or hit on a platform")
        } else {
            None
        }
    }

    /// The platforms whose top has this point, with this normal there.
    fn platforms_with(&self, point: Vec2, normal: Vec2) -> impl Iterator<Item = &Platform> {
        let (faces_up, margin) = (normal.dot(self.up) > 0.0, self.margin().into());
        let (point, normal) = (wide(point.to_array()), wide(normal.to_array()));
        self.level.platforms.iter().filter(move |platform| {
            faces_up && platform.holds(point, margin) && platform.has_normal(point, normal, margin)
        })
    }

    fn is_real_ground(&self, point: Vec2, normal: Vec2) -> bool {
        let (body, margin) = (self.body.at(self.step.position), self.margin().into());
        let is_at_end =
            |platform: &Platform| platform.end_tile(wide(point.to_array()), margin).is_some();
        // A body that reaches below the top can rest in its middle only on a tile's tip.
        let bears =
            |platform: &Platform| is_at_end(platform) || platform.height_of(&body) >= -margin;
        // Wedged between a platform's end and a wall, it reports a normal of neither.
        let is_wedged = || {
            normal.dot(self.up) > 0.9999
                && self.gap(self.step.position) < self.margin()
                && self.level.platforms.iter().any(is_at_end)
        };
        !self.is_out_of_reach(point)
            && (self.platforms_with(point, normal).any(bears) || is_wedged())
    }
}
