//! A mover that a collider presses against something: it steps aside, or it is crushed.

use math101_core::Vec2;

use super::neighborhood::Neighborhood;
use super::slide::SlideState;
use super::tuning::{MAX_SIDESTEP, MAX_WEDGE_TAN, SQUEEZE};
use crate::composite;
use crate::composite::part_set::PartSet;
use crate::query::collidable::sealed::Sealed;
use crate::world::{ColliderId, Ignoring};

/// A collider that presses a mover, and the unit vector that it presses along.
pub(super) type Crusher = (ColliderId, Vec2);

impl Neighborhood<'_> {
    /// Where the mover gets out to, ahead of what presses it or aside. `None` if it is crushed.
    #[inline]
    pub(super) fn squeezed_out(&self, start: Vec2, known: Option<Crusher>) -> Option<Vec2> {
        self.pushed_ahead(start, known).or_else(|| {
            let ends = self.sidesteps(start, self.crusher(start, known)?.1);
            ends.into_iter().flatten().next()
        })
    }

    /// The shortest way out, unless that leads behind a `known` crusher or far to its side. It turns
    /// those ways as the crusher sinks in, which would set free a mover that was crushed before.
    #[inline]
    pub(super) fn pushed_ahead(&self, start: Vec2, known: Option<Crusher>) -> Option<Vec2> {
        let end = self.pushed_out(start, true)?;
        if end == start {
            return Some(end);
        }
        let is_ahead = |(_, normal): Crusher| {
            let (ahead, aside) = ((end - start).dot(normal), (end - start).perp_dot(normal).abs());
            aside <= self.max_sidestep(start, normal.perp()) + MAX_WEDGE_TAN * ahead.max(0.0)
                && ahead >= -aside
        };
        let is_allowed = known.filter(|known| self.is_in(start, known.0)).is_none_or(is_ahead);
        // A push goes by the planes of the contacts, and so too far where those are round.
        is_allowed.then(|| self.end(end, start - end, Ignoring::OneWay))
    }

    /// The free positions to either side of what presses along `normal`, the nearer first.
    #[inline(never)]
    pub(super) fn sidesteps(&self, start: Vec2, normal: Vec2) -> [Option<Vec2>; 2] {
        let mut ends = [normal.perp(), -normal.perp()].map(|side| {
            let mut body = SlideState::new(self, None, start);
            body.slide(side * self.max_sidestep(start, side), Ignoring::OneWay);
            let far = body.position;
            (self.depth(far) <= self.slop(far))
                .then(|| self.end(far, start - far, Ignoring::OneWay))
        });
        ends.sort_unstable_by_key(|end| end.map_or(u32::MAX, |end| end.distance(start).to_bits()));
        ends
    }

    pub(super) fn max_sidestep(&self, position: Vec2, side: Vec2) -> f32 {
        MAX_SIDESTEP * self.body.width(side) + SQUEEZE * self.skin_width(position)
    }

    /// The `known` crusher while the mover is in it, and otherwise what it is deepest in.
    #[inline(never)]
    pub(super) fn crusher(&self, position: Vec2, known: Option<Crusher>) -> Option<Crusher> {
        let mut found = known.filter(|known| self.is_in(position, known.0));
        if found.is_none() {
            self.overlaps(position, |own, _| found = found.or(Some((own.collider, own.normal))));
        }
        found
    }

    fn is_in(&self, position: Vec2, id: ColliderId) -> bool {
        let shape = PartSet::of_view(self.shape_at(position));
        let collider = self.colliders.source.collider(id);
        collider.is_some_and(|own| composite::contact::overlaps(&shape, &own.part_set()))
    }
}
