//! Moves a shape until it is blocked, and then along what blocked it.

use math101_core::Vec2;
use math101_core::raw::direction_and_length;

use super::scene::{Ignoring, Scene};
use super::step::{Surfaces, along, presses};
use super::{Footing, Surface};

/// After this many turns, the rest of a motion is given up.
const MOST_TURNS: usize = 24;

/// A mover on its way.
pub(super) struct Traveller<'a> {
    pub(super) scene: &'a Scene<'a>,
    pub(super) footing: Option<Footing>,
    pub(super) position: Vec2,
    /// What it stood on last, unless it has jumped or fallen since.
    pub(super) ground: Option<Surface>,
    pub(super) hits: Surfaces,
}

/// Where a straight move ends.
pub(super) struct Stop {
    pub(super) position: Vec2,
    /// How much of the move that is.
    pub(super) fraction: f32,
    pub(super) surface: Surface,
    /// What is left between the mover and the surface.
    pub(super) gap: f32,
}

impl Scene<'_> {
    /// Stops a move at the resting gap before what it meets, but never behind its start.
    pub(super) fn stop(&self, start: Vec2, motion: Vec2, ignoring: Ignoring) -> Option<Stop> {
        let (heading, length) = direction_and_length(motion, Vec2::ZERO);
        if length == 0.0 {
            return None;
        }
        let (mut position, mut done) = (start, 0.0);
        loop {
            // Look past the end, or short moves would wear the gap away.
            let span = length - done + 4.0 * self.gap(position);
            let hit = self.cast(position, heading * span, ignoring)?;
            let (distance, gap) =
                (hit.fraction * span, self.gap(position + heading * (hit.fraction * span)));
            let closer = done + distance * 0.99;
            if 16.0 * f32::EPSILON * distance > gap && closer > done && closer < length {
                // From so far off, the hit is less exact than the gap. Come closer, and look again.
                (position, done) = (position + heading * (distance * 0.99), closer);
                continue;
            }
            let closing = (-hit.normal.dot(heading)).max(f32::EPSILON);
            // A mover that is about at its gap stays, or rounding would make it shiver.
            let free =
                if distance * closing <= 1.25 * gap { 0.0 } else { distance - gap / closing };
            return (done + free < length).then(|| Stop {
                position: position + heading * free,
                fraction: (done + free) / length,
                surface: Surface::of(&hit),
                gap: (distance - free) * closing,
            });
        }
    }

    /// Where a move ends, blocked or not.
    pub(super) fn end(&self, start: Vec2, motion: Vec2, ignoring: Ignoring) -> Vec2 {
        self.stop(start, motion, ignoring).map_or(start + motion, |stop| stop.position)
    }
}

impl Traveller<'_> {
    /// Moves by `motion`. What is left of it after each hit is turned along the surface.
    pub(super) fn slide(&mut self, motion: Vec2, ignoring: Ignoring) {
        let (mut share, mut course, mut last) = (1.0, motion, None::<Surface>);
        for _ in 0..MOST_TURNS {
            let Some(stop) = self.scene.stop(self.position, course * share, ignoring) else {
                self.position += course * share;
                return;
            };
            (self.position, share) = (stop.position, share * (1.0 - stop.fraction));
            if self.squeeze_past(&stop.surface, course, ignoring) {
                continue;
            }
            if let Some(used) = self.step_up(&stop.surface, motion * share) {
                (share, course, last) = (share * (1.0 - used), motion, None);
                continue;
            }

            let normal = stop.surface.normal;
            let support = self.support(&stop.surface);
            self.hits.add(support.unwrap_or(stop.surface));
            self.ground = support.or(self.ground);
            course = match self.footing {
                // On the edge of a step, and not climbing it.
                Some(footing) if support.is_some() && !footing.is_walkable(normal) => {
                    footing.level(motion)
                }
                Some(footing) => footing.deflect(motion, normal),
                None => along(normal, motion),
            };
            if let Some(blocker) = last.filter(|last| presses(course, last.normal)) {
                // Between two surfaces that each turn it into the other, it has arrived.
                if !self.squeeze_past(&blocker, course, ignoring) {
                    return;
                }
                self.hits.forget(&blocker);
            }
            if presses(course, normal) {
                return;
            }
            last = Some(stop.surface);
        }
    }

    /// Gives up the resting gap on one side, if that is all that keeps the mover out of an opening.
    fn squeeze_past(&mut self, blocker: &Surface, course: Vec2, ignoring: Ignoring) -> bool {
        let (heading, gap) =
            (direction_and_length(course, Vec2::X).0, self.scene.gap(self.position));
        let offset = blocker.point - self.position;
        let side =
            heading.perp() * (offset - self.scene.outline.center()).dot(heading.perp()).signum();
        if self.footing.is_some_and(|footing| footing.is_walkable(blocker.normal))
            || self.scene.reach(side) - offset.dot(side) > 1.5 * gap
        {
            return false;
        }
        let aside = side * (-1.5 * gap);
        let Some(room) = self.scene.cast(self.position, aside, ignoring) else { return false };
        let flush = self.position + aside * room.fraction;
        let past =
            heading * ((offset - self.scene.outline.center()).dot(heading).abs() + 4.0 * gap);
        let is_open = flush != self.position && self.scene.cast(flush, past, ignoring).is_none();
        self.position = if is_open { flush } else { self.position };
        is_open
    }
}
