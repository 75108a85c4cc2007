//! Where one actor would end if all others stood still, and who is in its way.

use math101_core::Vec2;
use math101_core::raw::direction_and_length;

use crate::mover::neighborhood::{MAX_EDGES, Neighborhood};
use crate::mover::slide::{MAX_DEFLECTIONS, SlideState, Yields};
use crate::mover::stages::stray;
use crate::mover::step::presses;
use crate::mover::tuning::{
    BLIND_PUSH, CORNER_OVERLAP, LOOKAHEAD, MIN_SHOVE_COS, PUSHED_GAP, ROUNDED_REST, SQUEEZE,
};
use crate::world::{ColliderId, GroundSettings, Ignoring, Only, Source, Surface};

#[derive(Clone, Copy)]
pub(super) enum Goal {
    /// The caller's own slide by this motion.
    Own(Vec2),
    /// To this position, or along what is in the way.
    Reach(Vec2),
    /// Along the ground, by this sideways motion.
    Walk(Vec2),
    Advance(Advance),
}

/// A move by `distance` along the unit vector `normal`. What turns it aside makes it longer, so
/// that it still clears the pusher.
#[derive(Clone, Copy)]
pub(super) struct Advance {
    pub(super) normal: Vec2,
    pub(super) distance: f32,
    /// The unit vector that it starts along.
    pub(super) heading: Vec2,
    /// The least cosine between that and `normal`.
    pub(super) min_cos: f32,
    /// Whether it gives up its skin, and passes one-way platforms, so as not to be crushed.
    pub(super) is_squeezed: bool,
    pub(super) may_sidestep: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Trial {
    pub(super) end: Vec2,
    /// Whether anything but the ground has held it back.
    pub(super) is_short: bool,
    pub(super) skin: f32,
    /// How far a walk rises on its way, at most.
    pub(super) headroom: f32,
    pub(super) blocker: Option<Blocker>,
    /// The move that would take it round the corner that holds it back.
    pub(super) sidestep: Option<Vec2>,
}

/// The first actor in the way that would yield.
#[derive(Clone, Copy)]
pub(super) struct Blocker {
    pub(super) surface: Surface,
    pub(super) gap: f32,
    /// How far it must go against the surface's normal.
    pub(super) distance: f32,
}

impl Blocker {
    /// Of a mover at `position`, that has `rest` of its `motion` still to make.
    fn new(
        nearby: &Neighborhood<'_>,
        position: Vec2,
        surface: Surface,
        [motion, rest]: [Vec2; 2],
    ) -> Option<Self> {
        let (Surface { point, normal, .. }, skin) = (surface, nearby.skin_width(position));
        let gap = (position - point).dot(normal) - nearby.reach(-normal);
        // A mover at rest does not close in, so the gap must open past that.
        let distance = (PUSHED_GAP * skin - rest.dot(normal)).max(SQUEEZE * skin) - gap;
        // The two may have met only on the way, as over a crest.
        let distance = if distance > 0.0 { distance } else { -BLIND_PUSH * motion.dot(normal) };
        presses(motion, normal).then_some(Self { surface, gap, distance })
    }

    /// Of a walker that a slope takes up into an actor, with `rest` of its level motion to make. It
    /// lifts that, unless only their corners meet: the actor would then balance on a sliver.
    fn overhead(
        nearby: &Neighborhood<'_>,
        position: Vec2,
        surface: Surface,
        [rest, rise]: [Vec2; 2],
    ) -> Option<Self> {
        let lifted = Self::new(nearby, position, surface, [rest + rise; 2])
            .filter(|_| presses(rise, surface.normal))?;
        let ((forwards, length), skin) =
            (direction_and_length(rest, Vec2::ZERO), nearby.skin_width(position));
        let overlap =
            nearby.corner_overlap(position, surface.collider, [forwards, -surface.normal]);
        Some(overlap.map_or(lifted, |overlap| Self {
            surface: Surface { normal: -forwards, ..surface },
            gap: -overlap,
            distance: length + PUSHED_GAP * skin + overlap,
        }))
    }
}

impl Trial {
    /// Of a slide by `motion` that ended at `end`, after these `hits`.
    pub(super) fn of_slide(
        nearby: &Neighborhood<'_>,
        settings: Option<GroundSettings>,
        [motion, end]: [Vec2; 2],
        hits: &[Surface],
        yields: Yields<'_>,
    ) -> Self {
        let is_ground = |hit: &&Surface| settings.is_some_and(|own| own.is_walkable(hit.normal));
        let (moved, mut headroom) = (end - nearby.origin, 0.0);
        let (mut motions, mut rise) = ([motion, motion - moved], Vec2::ZERO);
        if let Some(settings) = settings {
            let rises = |motion: Vec2| {
                hits.iter().filter(is_ground).map(move |hit| settings.rise(motion, hit.normal))
            };
            // A platformer's weight pushes no one.
            if !settings.is_upwards(motion) {
                motions = motions.map(|own| settings.level(own));
                rise = settings.up * rises(motions[1]).fold(0.0, f32::max);
            }
            headroom = rises(moved).fold(moved.dot(settings.up), f32::max);
        }
        let mut walls = hits.iter().filter(|hit| !is_ground(hit));
        let mut yielding = walls.clone().filter(|hit| yields(hit));
        let blocker = yielding.find_map(|&hit| {
            Blocker::new(nearby, end, hit, motions)
                .or_else(|| Blocker::overhead(nearby, end, hit, [motions[1], rise]))
        });
        let (is_short, skin) = (walls.next().is_some(), nearby.skin_width(end));
        Self { end, is_short, skin, headroom, blocker, sidestep: None }
    }

    /// Of a mover that gets nowhere.
    pub(super) const fn stuck(end: Vec2, skin: f32) -> Self {
        Self { end, is_short: true, skin, headroom: 0.0, blocker: None, sidestep: None }
    }

    /// Of any goal but the caller's own, for the mover of `alone` among the colliders of `source`.
    pub(super) fn new(
        alone: &Neighborhood<'_>,
        source: &dyn Source,
        ground: Option<Surface>,
        goal: Goal,
        yields: Yields<'_>,
    ) -> Self {
        let (start, mut edges) = (alone.origin, [None; MAX_EDGES]);
        let (motion, settings) = match goal {
            Goal::Own(motion) | Goal::Walk(motion) => (motion, alone.settings),
            Goal::Reach(target) => (target - start, None),
            Goal::Advance(own) => (own.heading * own.distance, None),
        };
        let mut nearby = alone.seeing(source);
        nearby.prepare(motion, stray(settings, motion, alone.skin_width(start)), &mut edges);
        let mut body = SlideState { yields, ..SlideState::new(&nearby, settings, start) };
        match (goal, settings) {
            (Goal::Advance(advance), _) => return nearby.advance(&advance, yields),
            (_, Some(settings)) => {
                body.ground = ground;
                let gap = body.walk(settings, motion);
                body.keep_skin(start, gap, false);
            }
            (_, None) => body.slide(motion, Ignoring::Nothing),
        }
        let end = match goal {
            // To the bit, so that a rider does not drift.
            Goal::Reach(target) if body.position == start + motion => target,
            _ => body.position,
        };
        Self::of_slide(&nearby, settings, [motion, end], body.hits.all(), yields)
    }
}

impl Neighborhood<'_> {
    /// How far the mover's front is under a collider that is just above it, if that is only a little.
    fn corner_overlap(
        &self,
        position: Vec2,
        id: ColliderId,
        [forwards, up]: [Vec2; 2],
    ) -> Option<f32> {
        let (reach, beyond) =
            (CORNER_OVERLAP * self.body.width(forwards), LOOKAHEAD * self.skin_width(position));
        let free =
            self.way_to(position + up * beyond - forwards * reach, id, forwards, reach + beyond)?;
        (free > 0.0).then_some(reach - free)
    }

    fn advance(&self, goal: &Advance, yields: Yields<'_>) -> Trial {
        let &Advance { normal, distance, mut heading, min_cos, .. } = goal;
        let (start, skin) = (self.origin, self.skin_width(self.origin));
        let mut trial = Trial::stuck(start, skin);
        let mut last = None::<Vec2>;
        for _ in 0..MAX_DEFLECTIONS {
            let left = (distance - (trial.end - start).dot(normal)).max(0.0);
            // A shallow wedge squeezes it no further than it could step aside.
            let longest = left / MIN_SHOVE_COS + self.max_sidestep(start, heading);
            let length = longest.min(left / heading.dot(normal));
            let stop = if goal.is_squeezed {
                self.cast(trial.end, heading, length, Ignoring::OneWay)
            } else {
                let stop = self.stop_along(trial.end, heading, length, Ignoring::Nothing);
                stop.map(|stop| (length * stop.fraction, stop.surface))
            };
            let Some((free, surface)) = stop.filter(|stop| stop.0 < length) else {
                return Trial {
                    end: trial.end + heading * length,
                    is_short: length == longest,
                    ..trial
                };
            };
            trial.end += heading * free;
            // With no skin to spare, rounding can leave a rest that no push would take away.
            if goal.is_squeezed && length - free <= ROUNDED_REST * skin {
                return Trial { is_short: false, ..trial };
            }
            if yields(&surface) {
                let rest = heading * (length - free);
                trial.blocker = Blocker::new(self, trial.end, surface, [rest; 2]).map(|own| {
                    let flush = -rest.dot(surface.normal);
                    Blocker { distance: if goal.is_squeezed { flush } else { own.distance }, ..own }
                });
                if trial.blocker.is_some() {
                    return trial;
                }
            }
            let turned = direction_and_length(surface.along(normal), Vec2::ZERO).0;
            if turned.dot(normal) >= min_cos && last.is_none_or(|last| !presses(turned, last)) {
                (heading, last) = (turned, Some(surface.normal));
                continue;
            }
            if goal.may_sidestep {
                trial.sidestep = self.sidestep_past(trial.end, &surface, heading);
            }
            break;
        }
        trial
    }

    fn sidestep_past(&self, position: Vec2, blocker: &Surface, heading: Vec2) -> Option<Vec2> {
        let keep =
            |id: ColliderId| id == blocker.collider || !self.colliders.source.whole().is_actor(id);
        let scenery = &Only::new(self.colliders.source, &keep);
        let ends = [heading.perp(), -heading.perp()].map(|side| {
            let (reach, ignoring) = (self.max_sidestep(position, side), Ignoring::OneWay);
            self.seeing(scenery).round_corner(position, blocker, [heading, side], reach, ignoring)
        });
        let sidesteps = ends.into_iter().flatten().map(|(end, _)| end - position);
        sidesteps.min_by_key(|sidestep| sidestep.length_squared().to_bits())
    }
}
