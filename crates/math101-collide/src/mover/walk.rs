//! What only a platformer does: keeping to the ground, and climbing steps.

use math101_core::Vec2;

use super::scene::Ignoring;
use super::travel::Traveller;
use super::{Footing, Surface};

/// A long move is made in up to this many strides, each of which ends on the ground.
const MOST_STRIDES: f32 = 128.0;

/// A normal that points up by no more than this is a wall's.
pub(super) const UPRIGHT: f32 = 0.01;

impl Traveller<'_> {
    /// Moves by `motion`, and follows the ground unless that is upwards. Returns the gap to the
    /// ground, where that is known.
    pub(super) fn walk(&mut self, footing: Footing, motion: Vec2) -> Option<f32> {
        let sideways = motion.dot(footing.up.perp()).abs();
        // The rounding of a level move, where up is slanted, is no jump.
        if motion.dot(footing.up) > 8.0 * f32::EPSILON * sideways {
            self.ground = None;
            self.slide(motion, Ignoring::Nothing);
            return self.ground.and_then(|_| self.land(footing, Vec2::ZERO, 0.0));
        }
        // Short enough to find each tread of a stair.
        let strides = (4.0 * sideways / self.scene.size()).min(MOST_STRIDES) as u32 + 1;
        let mut gap = None;
        for left in (1..=strides).rev() {
            // In the air the rest is one stride, unless that finds ground again.
            let (from, stride) = (self.position, motion / strides as f32);
            if self.ground.is_none()
                && left > 1
                && self.scene.stop(from, stride * left as f32, Ignoring::Nothing).is_none()
            {
                self.position += if left == strides { motion } else { stride * left as f32 };
                return self.land(footing, Vec2::ZERO, 0.0);
            }
            self.slide(stride, Ignoring::Nothing);
            let moved = self.position - from;
            gap = self.land(footing, moved, moved.dot(footing.up).max(0.0));
            if self.position == from {
                break;
            }
        }
        gap
    }

    /// Sets the mover down, if the ground has only sloped or stepped away during `moved`, or it is
    /// within `lifted` of it. Returns the gap to the ground.
    pub(super) fn land(&mut self, footing: Footing, moved: Vec2, lifted: f32) -> Option<f32> {
        let Footing { up, least_upness, step_height } = footing;
        let near = lifted + 2.0 * self.scene.gap(self.position);
        let sideways = moved.dot(up.perp()).abs();
        let reach = match self.ground {
            Some(_) if sideways > 0.0 => near + step_height + sideways / least_upness,
            _ => near,
        };
        let (before, stop) =
            (self.position, self.scene.stop(self.position, up * -reach, Ignoring::Nothing));
        self.position = stop.as_ref().map_or(before, |stop| stop.position);
        let landing = stop.and_then(|stop| {
            let (support, drop) = (self.support(&stop.surface)?, reach * stop.fraction);
            let fall = |normal: Vec2| {
                if normal.dot(up) > 0.0 { -footing.rise(moved, normal) } else { 0.0 }
            };
            let slope =
                fall(stop.surface.normal).max(self.ground.map_or(0.0, |last| fall(last.normal)));
            (drop <= near + step_height + slope.max(0.0)).then_some((support, stop.gap))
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
    pub(super) fn support(&self, surface: &Surface) -> Option<Surface> {
        let footing @ Footing { up, step_height, .. } = self.footing?;
        if footing.is_walkable(surface.normal) {
            return Some(*surface);
        }
        if step_height == 0.0 || self.ground.is_none() || surface.normal.dot(up) <= UPRIGHT {
            return None;
        }
        let gap = self.scene.gap(self.position);
        if self.height_of(surface.point, up) > step_height + gap {
            return None;
        }
        let inwards = up.perp() * -surface.normal.dot(up.perp()).signum();
        let above = surface.point + (inwards + up * 2.0) * 2.0 * gap;
        let top = self.scene.cast_point(above, up * -8.0 * gap, Ignoring::Nothing)?;
        footing.is_walkable(top.normal).then_some(Surface { normal: top.normal, ..*surface })
    }

    /// Tries to go up, forwards and down again, onto what blocks the mover. Returns how much of
    /// `motion` that took.
    pub(super) fn step_up(&mut self, blocker: &Surface, motion: Vec2) -> Option<f32> {
        let footing @ Footing { up, step_height, .. } = self.footing?;
        let (level, scene, start) = (footing.level(motion), self.scene, self.position);
        let is_blocked = !footing.is_walkable(blocker.normal) && level.dot(blocker.normal) < 0.0;
        if step_height == 0.0 || !is_blocked || self.ground.is_none() {
            return None;
        }
        let gap = scene.gap(start);
        // It may have walked off its ground earlier in this move.
        scene.stop(start, up * -(step_height + 2.0 * gap), Ignoring::Nothing)?;

        let (sideways, forwards) =
            (level.dot(up.perp()).abs(), up.perp() * level.dot(up.perp()).signum());
        // Far enough to get a flat foot over the step, however slowly it walks.
        let least = if blocker.normal.dot(up) <= UPRIGHT { 3.0 * gap } else { 0.0 };
        let stride = sideways.min(scene.size() / 16.0).max(least);
        let raised = scene.end(start, up * (step_height + 2.0 * gap), Ignoring::Nothing);
        let ahead = scene.end(raised, forwards * stride, Ignoring::Nothing);
        let (progress, lifted) = ((ahead - start).dot(forwards), (raised - start).dot(up));
        let stop = (progress > (1.5 * gap).min(stride / 2.0))
            .then(|| scene.stop(ahead, up * -(lifted + gap), Ignoring::Nothing))??;

        let climb = self.height_of(stop.surface.point, up);
        self.position = stop.position;
        let support = self.support(&stop.surface).filter(|_| climb <= step_height + gap);
        if support.is_none() {
            self.position = start;
        }
        self.ground = Some(support?);
        Some((progress / sideways).min(1.0))
    }

    /// How far `point` is above the mover's lowest point.
    fn height_of(&self, point: Vec2, up: Vec2) -> f32 {
        (point - self.position).dot(up) + self.scene.reach(-up)
    }
}
