//! Corner correction: shifts a mover sideways, past a corner that it has only just caught.

use math101_core::Vec2;
use math101_core::raw::direction_and_length;

use super::neighborhood::Neighborhood;
use super::slide::SlideState;
use super::tuning::{
    CORNER_SIDE_COS, LOOKAHEAD, NUDGE_AGAINST, NUDGE_ALONG, SQUEEZE, VERTICAL_SIN,
};
use crate::composite::surface::edge::are_parallel;
use crate::world::{Ignoring, Surface};

impl Neighborhood<'_> {
    /// The nearest position within `reach` along the unit vector `side`, from which the mover gets
    /// past `blocker` along `heading`, and how far it must go along that to be beside it.
    pub(super) fn round_corner(
        &self,
        position: Vec2,
        blocker: &Surface,
        [heading, side]: [Vec2; 2],
        reach: f32,
        ignoring: Ignoring,
    ) -> Option<(Vec2, f32)> {
        // The mover is beside the corner once the front of its flank is.
        let (skin, flank) = (self.skin_width(position), self.body.support(-side));
        let front = self.body.point(flank.middle).dot(heading) + flank.half_length;
        let ahead = ((blocker.point - position).dot(heading) - front).max(0.0) + LOOKAHEAD * skin;
        // From there, and as far out as it may go, a cast back finds the corner's side.
        let reach = reach + SQUEEZE * skin;
        let beyond = position + heading * ahead + side * reach;
        let (back, face) = self.cast(beyond, -side, reach, ignoring)?;
        if face.normal.dot(side) < CORNER_SIDE_COS || are_parallel(face.normal, blocker.normal) {
            return None;
        }
        let is_open = |shift: &f32| {
            self.cast(position, side, *shift, ignoring).is_none()
                && self.cast(position + side * *shift, heading, ahead, ignoring).is_none()
        };
        // Without the skin, it fits an opening of its own size.
        let shift = [reach - back + skin, reach - back].into_iter().find(is_open)?;
        Some((position + side * shift, ahead))
    }
}

impl SlideState<'_> {
    /// Shifts the mover by up to its `nudge`, if that lets it go on along `course`.
    #[inline(never)]
    pub(super) fn nudge_past(&mut self, blocker: &Surface, course: Vec2) -> bool {
        let headings = match self.settings {
            None => [-blocker.normal, direction_and_length(course, Vec2::ZERO).0],
            Some(settings) => {
                [settings.up, settings.up.perp()].map(|axis| axis * axis.dot(course).signum())
            }
        };
        let nudged = headings.into_iter().find_map(|heading| {
            let ends = [heading.perp(), -heading.perp()]
                .map(|side| self.nudged(blocker, course, heading, side));
            let length = |end: &Vec2| end.distance_squared(self.position).to_bits();
            ends.into_iter().flatten().min_by_key(length)
        });
        self.position = nudged.unwrap_or(self.position);
        nudged.is_some()
    }

    fn nudged(&self, blocker: &Surface, course: Vec2, heading: Vec2, side: Vec2) -> Option<Vec2> {
        let (nearby, forwards, sideways) = (self.nearby, course.dot(heading), course.dot(side));
        let is_falling = self.settings.is_some_and(|settings| heading == -settings.up);
        let is_floor = self.settings.is_some_and(|settings| settings.is_walkable(blocker.normal));
        let along = if is_falling { NUDGE_AGAINST } else { NUDGE_ALONG };
        if blocker.normal.dot(heading) > -VERTICAL_SIN
            || !(-NUDGE_AGAINST * forwards..=along * forwards).contains(&sideways)
            || if is_falling { self.ground.is_some() } else { is_floor }
        {
            return None;
        }
        let (end, ahead) = nearby.round_corner(
            self.position,
            blocker,
            [heading, side],
            self.nudge,
            Ignoring::Nothing,
        )?;
        // A fall is not turned off a ledge: an opening has a far side too.
        let width = nearby.body.width(side).max(self.nudge);
        let is_opening =
            || nearby.cast(end + heading * ahead, side, width, Ignoring::OneWay).is_some();
        // It steps just inside, or a slanting course would take it past the opening again.
        let inside = end + heading * (LOOKAHEAD * nearby.skin_width(self.position));
        (!is_falling || is_opening()).then_some(inside)
    }
}
