//! How colliders that move take a mover along.

use math101_core::{Pose, Vec2};

use super::neighborhood::Neighborhood;
use super::slide::SlideState;
use super::step::Surfaces;
use super::tuning::THIN_SKIN;
use crate::composite;
use crate::composite::part_set::PartSet;
use crate::query::collidable::sealed::Sealed;
use crate::world::{ColliderId, GroundSettings, Ignoring, LastSlide, Move, Only, Source, Surface};

/// What other colliders have done to a mover.
pub(super) struct Forced {
    /// Whether any has moved it, or tried to.
    pub(super) has_moved: bool,
    /// How far it may be above ground that turned.
    pub(super) lifted: f32,
    /// How far the surface under a platformer has moved in place.
    pub(super) surface: Vec2,
}

impl Forced {
    pub(super) const NONE: Self = Self { has_moved: false, lifted: 0.0, surface: Vec2::ZERO };
}

/// A collider that has run into a mover.
#[derive(Clone, Copy)]
pub(super) struct Shove {
    pub(super) by: ColliderId,
    /// How much of its move it had made by then.
    pub(super) fraction: f32,
    pub(super) normal: Vec2,
    /// How far the mover must go along the normal, to be a skin width ahead of it.
    pub(super) distance: f32,
}

impl LastSlide {
    /// What a collider that now has `pose` has done between this slide and the time `clock`.
    #[inline]
    pub(super) fn move_of(
        &self,
        id: ColliderId,
        pose: Pose,
        clock: u64,
        source: &dyn Source,
    ) -> Option<Move> {
        if clock == self.clock {
            return None;
        }
        let recorded = source.whole().move_since(id, self.clock)?;
        // The remembered pose is right however many moves the world has forgotten.
        let from = match self.ground {
            Some((ground, from)) if ground.collider == id => from,
            _ => recorded.from,
        };
        let from = source.whole().start_of_move(id, from, self.clock)?;
        (from != pose || recorded.surface != Vec2::ZERO).then_some(Move { from, ..recorded })
    }
}

/// How far a point moves that is fixed to something that goes from one pose to another.
pub(super) fn displacement(point: Vec2, from: Pose, to: Pose) -> Vec2 {
    // In differences, so that it is exact where nothing turns.
    let (local, turn) =
        (from.inverse_transform_point(point), to.rotation.direction() - from.rotation.direction());
    (to.position - from.position) + turn.rotate(local)
}

/// How far a collider has taken `point` along since the clock read `since`, if it has moved.
pub(super) fn shift_of(
    source: &dyn Source,
    id: ColliderId,
    point: Vec2,
    since: u64,
) -> Option<Vec2> {
    let (from, to) = (source.whole().move_since(id, since)?.from, source.whole().pose(id)?);
    (from != to).then(|| displacement(point, from, to))
}

/// Colliders that moved as one, such as the chunks of a ship. None blocks what another pushes.
#[derive(Clone, Copy)]
pub(super) struct Convoy {
    pub(super) leader: ColliderId,
    pub(super) since: u64,
    /// Where their displacements are compared, and how closely.
    pub(super) point: Vec2,
    pub(super) tolerance: f32,
}

impl Convoy {
    pub(super) fn has(&self, id: ColliderId, source: &dyn Source) -> bool {
        let shift = |id: ColliderId| shift_of(source, id, self.point, self.since);
        id == self.leader
            || shift(id).is_some_and(|own| {
                !source.whole().is_actor(id)
                    && shift(self.leader).is_some_and(|its| own.abs_diff_eq(its, self.tolerance))
            })
    }
}

impl Neighborhood<'_> {
    /// The raft under a top-down mover.
    #[inline]
    pub(super) fn raft(&self, position: Vec2, raft_bits: u32) -> Option<Surface> {
        let (source, center) = (self.colliders.source, position + self.local_bounds.center());
        (raft_bits != 0).then(|| source.whole().sensor_at(center, raft_bits, source.asker()))?
    }

    /// How ground that went from one pose to another takes the mover along, and how far the mover
    /// must be lifted to clear it as it turns.
    pub(super) fn ride(&self, position: Vec2, from: Pose, to: Pose) -> (Vec2, f32) {
        let middle = self.local_bounds.center();
        let Some(GroundSettings { up, .. }) = self.settings else {
            return (displacement(position + middle, from, to), 0.0);
        };
        let foot = position + middle - up * (self.reach(-up) + middle.dot(up));
        let lifted = self.size() * to.rotation.direction().distance(from.rotation.direction());
        (displacement(foot, from, to) + up * lifted, lifted)
    }

    pub(super) fn convoy(&self, leader: ColliderId, position: Vec2, since: u64) -> Convoy {
        let (point, tolerance) = (position + self.local_bounds.center(), self.skin_width(position));
        Convoy { leader, since, point, tolerance }
    }

    /// How a collider that took its surroundings along by `shift` ran into the mover, while that
    /// went from `start` to `end`.
    pub(super) fn shove(
        &self,
        by: ColliderId,
        shift: Vec2,
        [start, end]: [Vec2; 2],
        ignoring: Ignoring,
    ) -> Option<Shove> {
        // Sweep by the relative motion, in the collider's frame. The shortest way out could be on
        // its far side.
        let keep = |id| id == by;
        let only = Only::new(self.colliders.source, &keep);
        let stop = self.seeing(&only).stop(start + shift, (end - start) - shift, ignoring)?;
        let (normal, skin) = (stop.surface.normal, self.skin_width(end));
        let gap = stop.gap + (end - stop.position).dot(normal);
        let shove = Shove { by, fraction: stop.fraction, normal, distance: skin - gap };
        (gap < THIN_SKIN * skin).then_some(shove)
    }
}

impl SlideState<'_> {
    /// Rides the ground, and gives way to whatever has moved into the mover.
    #[inline(never)]
    pub(super) fn ride_moving_platforms(&mut self, last: &LastSlide) -> Forced {
        let (nearby, start, mut forced) = (self.nearby, self.position, Forced::NONE);
        let source = nearby.colliders.source;
        if let Some((Surface { collider, .. }, _)) = last.ground
            && (self.settings.is_none() || source.collider(collider).is_some())
            && let Some(now) = source.whole().pose(collider)
            && let Some(Move { from, surface }) = last.move_of(collider, now, u64::MAX, source)
        {
            let (mut motion, lifted) = nearby.ride(start, from, now);
            forced = Forced { has_moved: from != now, lifted: 2.0 * lifted, surface };
            if self.settings.is_none() {
                motion += surface;
            }
            if motion != Vec2::ZERO {
                self.be_moved(motion, nearby.convoy(collider, start, last.clock));
            }
        }
        nearby.around(self.position, |near| {
            let center = start + nearby.local_bounds.center();
            let Some(shift) = shift_of(source, near.id, center, last.clock) else { return };
            let shape = PartSet::of_view(nearby.shape_at(self.position));
            if !composite::contact::overlaps(&shape, &near.collider.part_set()) {
                return;
            }
            forced.has_moved = true;
            if let Some(shove) =
                nearby.shove(near.id, shift, [start, self.position], Ignoring::Nothing)
            {
                self.be_moved(
                    shove.normal * shove.distance,
                    nearby.convoy(near.id, start, last.clock),
                );
            }
        });
        forced
    }

    fn be_moved(&mut self, motion: Vec2, by: Convoy) {
        let source = self.nearby.colliders.source;
        let keep = |id| !by.has(id, source);
        let others = Only::new(source, &keep);
        // Without ground settings, so that it slides along whatever else is in the way.
        let nearby = &self.nearby.seeing(&others);
        let mut passenger = SlideState::new(nearby, None, self.position);
        passenger.slide(motion, Ignoring::Nothing);
        self.position = passenger.position;
    }

    /// Walks along with ground that has moved in place by `motion`.
    #[inline(never)]
    pub(super) fn ride_surface(&mut self, settings: GroundSettings, motion: Vec2) {
        if let Some(ground) = self.ground {
            let start = self.position;
            let gap = self.walk(settings, settings.level(ground.along(motion)));
            self.keep_skin(start, gap, false);
            // What stops the belt has not stopped the mover's own motion.
            self.hits = Surfaces::NONE;
        }
    }
}
