//! A mover that a collider presses against something: it steps aside, or it is crushed.

use math101_core::Vec2;
use math101_core::raw::direction_and_length;

use super::neighborhood::Neighborhood;
use super::slide::SlideState;
use super::tuning::{MAX_SIDESTEP, MAX_WEDGE_TAN, SIDESTEPS, SQUEEZE};
use crate::composite::part_set::PartSet;
use crate::query::contact::contact;
use crate::world::{Collider, ColliderId, Ignoring, Only};

/// A collider that presses a mover, and the unit vector that it presses along.
pub(super) type Crusher = (ColliderId, Vec2);

impl Neighborhood<'_> {
    /// Where the mover gets out to, ahead of what presses it or aside. `None` if it is crushed.
    #[inline]
    pub(super) fn squeezed_out(&self, start: Vec2, known: Option<Crusher>) -> Option<Vec2> {
        if self.depth(start) <= self.slop(start) {
            Some(start)
        } else {
            self.squeeze_out(start, known)
        }
    }

    #[inline(never)]
    fn squeeze_out(&self, start: Vec2, known: Option<Crusher>) -> Option<Vec2> {
        let nearby = &self.widened(start);
        let crusher = nearby.crusher(start, known)?;
        nearby.sidesteps(start, crusher.1).find_map(|sidestep| {
            let mut body = SlideState::new(nearby, None, start);
            body.slide(sidestep, Ignoring::OneWay);
            nearby.way_out([start, body.position], sidestep, crusher)
        })
    }

    /// The moves across `normal` that are worth a try, from none to the longest.
    pub(super) fn sidesteps(
        &self,
        start: Vec2,
        normal: Vec2,
    ) -> impl Iterator<Item = Vec2> + use<> {
        let longest = normal.perp() * self.max_sidestep(start, normal.perp());
        let count = if self.is_buried(start) { 0 } else { SIDESTEPS };
        let lengths =
            (1..=count).map(move |count| longest * (f32::from(count) / f32::from(SIDESTEPS)));
        [Vec2::ZERO].into_iter().chain(lengths.flat_map(|sidestep| [sidestep, -sidestep]))
    }

    /// The shortest way out for a mover that was pressed at `start`, and has come to
    /// `position` by a `sidestep`.
    ///
    /// As a crusher sinks in, that way turns to its side or its back. Then there is none: it would
    /// set free a mover that was crushed before.
    pub(super) fn way_out(
        &self,
        [start, position]: [Vec2; 2],
        sidestep: Vec2,
        (crusher, normal): Crusher,
    ) -> Option<Vec2> {
        let far =
            self.pushed_out(position, true).filter(|&far| !self.leads_through(position, far))?;
        // A push goes by the planes of the contacts, and so too far where those are round.
        let near = self.end(far, position - far, Ignoring::OneWay);
        let (ahead, aside) = ((near - start).dot(normal), (near - start).perp_dot(normal).abs());
        let wedge = if sidestep == Vec2::ZERO { MAX_WEDGE_TAN * ahead.max(0.0) } else { 0.0 };
        let longest = self.max_sidestep(start, normal.perp()) + self.skin_width(start) + wedge;
        let end = (aside <= longest).then(|| self.end(near, -sidestep, Ignoring::OneWay))?;
        let end = self.end(end, start - end, Ignoring::OneWay);
        // A slope can turn a sidestep backwards, and take it any distance past the crusher.
        let is_behind = -ahead > self.max_sidestep(start, normal)
            || ahead < 0.0 && self.way_to(end, crusher, normal, self.size()).is_some();
        (!is_behind).then_some(end)
    }

    /// Whether a straight move passes through something that it does not start in. It may cut a corner.
    fn leads_through(&self, from: Vec2, to: Vec2) -> bool {
        let (source, (heading, length)) =
            (self.colliders.source, direction_and_length(to - from, Vec2::X));
        let keep = |id: ColliderId| !self.is_in_collider(from, id);
        let (others, length) = (&Only::new(source, &keep), length - self.body.width(heading));
        length > 0.0 && self.seeing(others).cast(from, heading, length, Ignoring::OneWay).is_some()
    }

    /// How far it is along the unit vector `heading` to one collider, up to `length`.
    pub(super) fn way_to(
        &self,
        position: Vec2,
        id: ColliderId,
        heading: Vec2,
        length: f32,
    ) -> Option<f32> {
        let keep = |own: ColliderId| own == id;
        let only = &Only::new(self.colliders.source, &keep);
        Some(self.seeing(only).cast(position, heading, length, Ignoring::OneWay)?.0)
    }

    pub(super) fn max_sidestep(&self, position: Vec2, side: Vec2) -> f32 {
        MAX_SIDESTEP * self.body.width(side) + SQUEEZE * self.skin_width(position)
    }

    /// The `known` crusher while the mover is in it, and otherwise what it is deepest in.
    #[inline(never)]
    pub(super) fn crusher(&self, position: Vec2, known: Option<Crusher>) -> Option<Crusher> {
        known.filter(|known| self.is_in_collider(position, known.0)).or_else(|| {
            let mut deepest: Option<(_, Crusher)> = None;
            self.overlaps(position, |own, depth| {
                // The normal settles a tie, so that the order of insertion does not.
                let rank = [depth.max(0.0), own.normal.y, own.normal.x].map(f32::to_bits);
                deepest = deepest
                    .filter(|own| own.0 >= rank)
                    .or(Some((rank, (own.collider, own.normal))));
            });
            deepest.map(|deepest| deepest.1)
        })
    }

    pub(super) fn is_in_collider(&self, position: Vec2, id: ColliderId) -> bool {
        self.colliders.source.collider(id).is_some_and(|collider| self.is_in(position, collider))
    }

    /// Whether the mover does more than touch `collider`.
    pub(super) fn is_in(&self, position: Vec2, collider: &Collider) -> bool {
        let shape = PartSet::of_view(self.shape_at(position));
        contact(&shape, collider).is_some_and(|own| own.depth > self.slop(position))
    }
}
