//! Collide and slide: moves a shape until it is blocked, and then along what blocked it.

use math101_core::Vec2;
use math101_core::raw::direction_and_length;

use super::neighborhood::Neighborhood;
use super::step::{Surfaces, along, presses};
use super::tuning::{
    AT_REST, CAST_ERROR, CONTACT_RANGE, LOOKAHEAD, MIN_APPROACH_COS, RECAST_AT, SQUEEZE,
};
use crate::math::tolerance::NEARLY_PARALLEL_COS;
use crate::world::{GroundSettings, Ignoring, Surface};

/// After this many deflections, the rest of a motion is dropped.
pub(super) const MAX_DEFLECTIONS: usize = 24;

/// Whether what a mover has hit would make way for it.
pub(super) type Yields<'a> = &'a dyn Fn(&Surface) -> bool;

pub(super) const NOTHING_YIELDS: Yields<'static> = &|_| false;

/// A mover on its way.
pub(super) struct SlideState<'a> {
    pub(super) nearby: &'a Neighborhood<'a>,
    pub(super) settings: Option<GroundSettings>,
    pub(super) position: Vec2,
    /// What it stood on last, unless it has jumped or fallen since.
    pub(super) ground: Option<Surface>,
    pub(super) hits: Surfaces,
    /// How far it may be shifted past a corner.
    pub(super) nudge: f32,
    /// What it pushes, and so neither climbs nor slips past.
    pub(super) yields: Yields<'a>,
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

impl Neighborhood<'_> {
    /// Stops a move a skin width before what it hits, but never behind its start.
    #[inline]
    pub(super) fn stop(&self, start: Vec2, motion: Vec2, ignoring: Ignoring) -> Option<Stop> {
        let (heading, length) = direction_and_length(motion, Vec2::ZERO);
        self.stop_along(start, heading, length, ignoring)
    }

    /// The same for a move by `length` along the unit vector `heading`.
    pub(super) fn stop_along(
        &self,
        start: Vec2,
        heading: Vec2,
        length: f32,
        ignoring: Ignoring,
    ) -> Option<Stop> {
        if length == 0.0 {
            return None;
        }
        let (mut position, mut done) = (start, 0.0);
        loop {
            let span = length - done + LOOKAHEAD * self.skin_width(position);
            let (distance, surface) = self.cast(position, heading, span, ignoring)?;
            let skin = self.skin_width(position + heading * distance);
            let closer = done + distance * RECAST_AT;
            if CAST_ERROR * distance > skin && closer > done && closer < length {
                // At this distance the error of the hit exceeds the skin. Move closer, and cast
                // again.
                (position, done) = (position + heading * (distance * RECAST_AT), closer);
                continue;
            }
            let closing = (-surface.normal.dot(heading)).max(MIN_APPROACH_COS);
            let free =
                if distance * closing <= AT_REST * skin { 0.0 } else { distance - skin / closing };
            return (done + free < length).then(|| Stop {
                position: position + heading * free,
                fraction: (done + free) / length,
                surface,
                gap: (distance - free) * closing,
            });
        }
    }

    /// Where a move ends, blocked or not.
    pub(super) fn end(&self, start: Vec2, motion: Vec2, ignoring: Ignoring) -> Vec2 {
        self.stop(start, motion, ignoring).map_or(start + motion, |stop| stop.position)
    }
}

impl<'a> SlideState<'a> {
    #[inline(always)]
    pub(super) const fn new(
        nearby: &'a Neighborhood<'a>,
        settings: Option<GroundSettings>,
        position: Vec2,
    ) -> Self {
        let (hits, yields) = (Surfaces::NONE, NOTHING_YIELDS);
        Self { nearby, settings, position, ground: None, hits, nudge: 0.0, yields }
    }

    /// Moves by `motion`. What is left of it after each hit is turned along the surface.
    pub(super) fn slide(&mut self, motion: Vec2, ignoring: Ignoring) {
        let (mut share, mut course, mut last) = (1.0, motion, None::<Surface>);
        // A walker's first hit is the ground that it rests on, so that cast can be left out.
        if let Some((ground, settings)) = self.ground.as_ref().zip(self.settings)
            && presses(motion, ground.normal)
            && self.nearby.rests_on(self.position, ground)
        {
            self.hits.add(*ground);
            (course, last) = (settings.deflect(motion, ground.normal), Some(*ground));
        }
        for _ in 0..MAX_DEFLECTIONS {
            let Some(stop) = self.nearby.stop(self.position, course * share, ignoring) else {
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
            if self.nudge > 0.0
                && !(self.yields)(&stop.surface)
                && self.nudge_past(&stop.surface, course)
            {
                continue;
            }

            let normal = stop.surface.normal;
            let ground = self.as_ground(&stop.surface);
            self.hits.add(ground.unwrap_or(stop.surface));
            self.ground = ground.or(self.ground);
            course = match self.settings {
                // On the edge of a step, and not climbing it.
                Some(settings) if ground.is_some() && !settings.is_walkable(normal) => {
                    settings.level(motion)
                }
                Some(settings) => settings.deflect(motion, normal),
                None => along(normal, motion),
            };
            if let Some(blocker) = last.filter(|last| presses(course, last.normal)) {
                // Between two surfaces that each turn it into the other, it has arrived.
                if self.squeeze_between([blocker, stop.surface], motion) {
                    (course, last) = (motion, None);
                    continue;
                }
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

    /// Takes a round mover through the mouth of an opening of its own size. Its skin would wedge it
    /// between the two corners, short of where it is widest.
    #[inline(never)]
    fn squeeze_between(&mut self, corners: [Surface; 2], motion: Vec2) -> bool {
        let (nearby, [a, b]) = (self.nearby, corners.map(|corner| corner.normal));
        let heading = direction_and_length(-(a + b), Vec2::ZERO).0;
        let (skin, ahead) =
            (nearby.skin_width(self.position), nearby.body.radius * -a.dot(heading));
        // A circle's flank is this much further out than where the corners touch it.
        let bulge = ahead * -a.dot(heading) / 2.0;
        if !(ahead > 0.0 && bulge <= CONTACT_RANGE * skin && presses(motion, -heading)) {
            return false;
        }
        // What is one-way is no contact. So check that neither corner is, nor anything ahead.
        let mut is_solid = [false; 2];
        nearby.contacts(self.position, CONTACT_RANGE * skin, Vec2::ZERO, |own, _| {
            for (is_solid, normal) in is_solid.iter_mut().zip([a, b]) {
                *is_solid |= own.normal.dot(normal) > NEARLY_PARALLEL_COS;
            }
        });
        let inside = self.position + heading * (ahead + LOOKAHEAD * skin);
        let front =
            nearby.body.point(nearby.body.support(heading).middle) + heading * nearby.body.radius;
        let (front, way) = (self.position + front, inside - self.position);
        if is_solid != [true; 2] || nearby.cast_point(front, way, Ignoring::Nothing).is_some() {
            return false;
        }
        let end = nearby
            .pushed_out(inside, false)
            .filter(|end| end.distance(inside) <= CONTACT_RANGE * skin)
            // The contacts leave out whatever the way back from the two corners would clear too.
            .filter(|&end| !nearby.is_in_any(end));
        if let Some(end) = end {
            self.position = end;
            corners.iter().for_each(|corner| self.hits.forget(corner));
        }
        end.is_some()
    }

    /// Gives up the skin on one side, if that is all that keeps the mover out of an opening.
    fn squeeze_past(&mut self, blocker: &Surface, course: Vec2, ignoring: Ignoring) -> bool {
        if self.settings.is_some_and(|settings| settings.is_walkable(blocker.normal)) {
            return false;
        }
        let (heading, skin) =
            (direction_and_length(course, Vec2::X).0, self.nearby.skin_width(self.position));
        let offset = blocker.point - self.position;
        let side = heading.perp()
            * (offset - self.nearby.local_bounds.center()).dot(heading.perp()).signum();
        if self.nearby.reach(side) - offset.dot(side) > SQUEEZE * skin {
            return false;
        }
        let Some((room, _)) = self.nearby.cast(self.position, -side, SQUEEZE * skin, ignoring)
        else {
            return false;
        };
        let flush = self.position - side * room;
        let past =
            (offset - self.nearby.local_bounds.center()).dot(heading).abs() + LOOKAHEAD * skin;
        let is_open =
            flush != self.position && self.nearby.cast(flush, heading, past, ignoring).is_none();
        self.position = if is_open { flush } else { self.position };
        is_open
    }
}
