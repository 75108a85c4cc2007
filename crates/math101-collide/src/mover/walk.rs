//! What only a platformer does: keeping to the ground, and climbing steps.

use math101_core::Vec2;

use super::slide::{SlideState, Stop};
use super::step::along;
use super::tuning::{
    CONTACT_RANGE, LEDGE_INSET, LEDGE_PROBE, MAX_STEP_ADVANCE, MIN_STEP_ADVANCE, SQUEEZE,
    STRIDES_PER_SIZE, VERTICAL_SIN,
};
use crate::world::{GroundSettings, Ignoring, Surface};

/// A long move is made in up to this many strides, each of which ends on the ground.
const MAX_STRIDES: f32 = 128.0;

impl SlideState<'_> {
    /// Moves by `motion`, and follows the ground unless that is upwards. Returns the gap to the
    /// ground, where that is known.
    pub(super) fn walk(&mut self, settings: GroundSettings, motion: Vec2) -> Option<f32> {
        let sideways = motion.dot(settings.up.perp()).abs();
        if settings.is_upwards(motion) {
            self.ground = None;
            self.slide(motion, Ignoring::Nothing);
            return self.ground.and_then(|_| self.snap_to_ground(settings, Vec2::ZERO, 0.0));
        }
        let strides =
            (STRIDES_PER_SIZE * sideways / self.nearby.size()).min(MAX_STRIDES) as u32 + 1;
        let mut gap = None;
        for left in (1..=strides).rev() {
            // In the air the rest is one stride, unless that finds ground again.
            let (from, stride) = (self.position, motion / strides as f32);
            if self.ground.is_none()
                && left > 1
                && self.nearby.stop(from, stride * left as f32, Ignoring::Nothing).is_none()
            {
                self.position += if left == strides { motion } else { stride * left as f32 };
                return self.snap_to_ground(settings, Vec2::ZERO, 0.0);
            }
            self.slide(stride, Ignoring::Nothing);
            let moved = self.position - from;
            gap = self.snap_to_ground(settings, moved, moved.dot(settings.up).max(0.0));
            if self.position == from {
                break;
            }
            if left > 1 {
                // Each stride rounds the position, which would add up to sink the mover.
                self.keep_skin(from, gap, false);
            }
        }
        gap
    }

    /// Sets the mover down, if the ground has only sloped or stepped away during `moved`, or it is
    /// within `lifted` of it. Returns the gap to the ground.
    pub(super) fn snap_to_ground(
        &mut self,
        settings: GroundSettings,
        moved: Vec2,
        lifted: f32,
    ) -> Option<f32> {
        let GroundSettings { up, step_height, .. } = settings;
        let near = lifted + CONTACT_RANGE * self.nearby.skin_width(self.position);
        let sideways = moved.dot(up.perp()).abs();
        let reach = match self.ground {
            Some(_) if sideways > 0.0 => near + settings.snap_reach(moved),
            _ => near,
        };
        let (before, stop) =
            (self.position, self.nearby.stop_along(self.position, -up, reach, Ignoring::Nothing));
        self.position = stop.as_ref().map_or(before, |stop| stop.position);
        let landing = stop.and_then(|stop| {
            let (ground, drop) = (self.as_ground(&stop.surface)?, reach * stop.fraction);
            let fall = |normal: Vec2| {
                if normal.dot(up) > 0.0 { -settings.rise(moved, normal) } else { 0.0 }
            };
            let slope =
                fall(stop.surface.normal).max(self.ground.map_or(0.0, |last| fall(last.normal)));
            (drop <= near + step_height + slope.max(0.0)).then_some((ground, stop.gap))
        });
        self.ground = landing.map(|landing| landing.0);
        if landing.is_none() {
            self.position = before;
        }
        landing.map(|landing| landing.1)
    }

    /// `surface` as ground, if the mover can stand on it.
    ///
    /// A round foot meets the edge of a step at a steep angle. Then the top of the step counts.
    pub(super) fn as_ground(&self, surface: &Surface) -> Option<Surface> {
        let settings @ GroundSettings { up, step_height, .. } = self.settings?;
        if settings.is_walkable(surface.normal) {
            return Some(*surface);
        }
        if step_height == 0.0 || self.ground.is_none() || surface.normal.dot(up) <= VERTICAL_SIN {
            return None;
        }
        let skin = self.nearby.skin_width(self.position);
        if self.height_of(surface.point, up) > step_height + skin {
            return None;
        }
        let inwards = up.perp() * -surface.normal.dot(up.perp()).signum();
        let above = surface.point + (inwards + up * 2.0) * LEDGE_INSET * skin;
        let top = self.nearby.cast_point(above, up * -LEDGE_PROBE * skin, Ignoring::Nothing)?;
        settings.is_walkable(top.normal).then_some(Surface { normal: top.normal, ..*surface })
    }

    /// Tries to go up, forwards and down again, onto what blocks the mover. Returns how much of
    /// `motion` that took.
    pub(super) fn step_up(&mut self, blocker: &Surface, motion: Vec2) -> Option<f32> {
        let settings @ GroundSettings { up, step_height, .. } = self.settings?;
        let (level, nearby, start) = (settings.level(motion), self.nearby, self.position);
        let is_blocked = !settings.is_walkable(blocker.normal) && level.dot(blocker.normal) < 0.0;
        if step_height == 0.0 || !is_blocked || self.ground.is_none() || (self.yields)(blocker) {
            return None;
        }
        let skin = nearby.skin_width(start);
        // It may have walked off its ground earlier in this move.
        nearby.stop(start, up * -(step_height + CONTACT_RANGE * skin), Ignoring::Nothing)?;

        let (sideways, forwards) =
            (level.dot(up.perp()).abs(), up.perp() * level.dot(up.perp()).signum());
        let least =
            if blocker.normal.dot(up) <= VERTICAL_SIN { MIN_STEP_ADVANCE * skin } else { 0.0 };
        let stride = sideways.min(MAX_STEP_ADVANCE * nearby.size()).max(least);
        let raised =
            nearby.end(start, up * (step_height + CONTACT_RANGE * skin), Ignoring::Nothing);
        let ahead = match nearby.stop(raised, forwards * stride, Ignoring::Nothing) {
            // A ceiling that comes down ahead may still leave room over the step.
            Some(Stop { position, fraction, surface, .. })
                if settings.is_ceiling(surface.normal) =>
            {
                let rest = forwards * stride * (1.0 - fraction);
                nearby.end(position, along(surface.normal, rest), Ignoring::Nothing)
            }
            stop => stop.map_or(raised + forwards * stride, |stop| stop.position),
        };
        let (progress, lifted) = ((ahead - start).dot(forwards), (raised - start).dot(up));
        let stop = (progress > (SQUEEZE * skin).min(stride / 2.0))
            .then(|| nearby.stop(ahead, up * -(lifted + skin), Ignoring::Nothing))??;

        let climb = self.height_of(stop.surface.point, up);
        self.position = stop.position;
        let ground = self.as_ground(&stop.surface).filter(|_| climb <= step_height + skin);
        if ground.is_none() {
            self.position = start;
        }
        self.ground = Some(ground?);
        Some((progress / sideways).min(1.0))
    }

    /// How far `point` is above the mover's lowest point.
    fn height_of(&self, point: Vec2, up: Vec2) -> f32 {
        (point - self.position).dot(up) + self.nearby.reach(-up)
    }
}
