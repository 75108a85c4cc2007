//! One slide, from the last one to its [`Step`].

use math101_core::Vec2;
use math101_core::raw::View;

use super::Mover;
use super::neighborhood::{MAX_EDGES, Neighborhood};
use super::platforms::{Forced, displacement};
use super::slide::{NOTHING_YIELDS, SlideState, Yields};
use super::step::{Ground, Step};
use super::tuning::{CACHE_MARGIN, CACHE_STRAY};
use crate::world::{GroundSettings, Ignoring, LastSlide, Source};

/// What has been done about the moves of other colliders before a slide.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Start {
    /// Nothing: the slide rides them, and gives way to them.
    Unsettled,
    /// All. If the mover is stuck even so, it is crushed.
    Settled,
    /// All. If the mover is stuck even so, it looks for room.
    MaySearch,
    /// All, and that has crushed it.
    Crushed,
}

/// A move that is asked for.
#[derive(Clone, Copy)]
pub(super) struct Request<'a> {
    pub(super) shape: View<'a>,
    pub(super) position: Vec2,
    pub(super) motion: Vec2,
    pub(super) clock: u64,
    pub(super) yields: Yields<'a>,
}

impl<'a> Request<'a> {
    /// Of a mover that pushes nothing.
    #[inline]
    pub(super) fn new(shape: View<'a>, position: Vec2, motion: Vec2, clock: u64) -> Self {
        Self { shape, position, motion, clock, yields: NOTHING_YIELDS }
    }
}

/// How far from its straight way a move is expected to take a mover, on each axis.
#[inline(always)]
pub(super) fn stray(settings: Option<GroundSettings>, motion: Vec2, skin: f32) -> Vec2 {
    let by_motion = match settings {
        None => Vec2::splat(CACHE_STRAY * motion.abs().max_element()),
        Some(settings) => settings.up.abs() * settings.snap_reach(motion),
    };
    by_motion + CACHE_MARGIN * skin
}

impl Mover {
    /// Slides, and replaces `memory` by what the next slide must know.
    pub(super) fn slide_in(
        &self,
        source: &dyn Source,
        request: &Request<'_>,
        start: Start,
        memory: &mut Option<LastSlide>,
    ) -> Step {
        let (&Request { shape, position, motion, clock, yields }, settings) =
            (request, self.settings);
        let mut nearby = Neighborhood::new(source, shape, position, settings);
        let motion = if nearby.is_finite_at(position + motion) { motion } else { Vec2::ZERO };
        if !nearby.is_finite_at(position) {
            *memory = None;
            return Step::free(position, settings);
        }
        let margin = stray(settings, motion, nearby.skin_width(position)) + self.wall_reach;
        let mut edges = [None; MAX_EDGES];
        nearby.prepare(motion, margin, &mut edges);
        let (nearby, last) = (&nearby, memory.as_ref());
        if last.is_none_or(|last| last.ground.is_none() && last.dropping.is_none())
            && self.raft_bits == 0
            && start != Start::Crushed
            && nearby.is_open()
        {
            *memory = Some(LastSlide::free(position + motion, clock));
            return Step::free(position + motion, settings);
        }
        let mut body = SlideState { yields, ..SlideState::new(nearby, settings, position) };
        if let Some(platform) = last.and_then(|last| last.dropping) {
            nearby.go_on_dropping(platform);
        }

        let forced = match last {
            Some(last) if start == Start::Unsettled && last.clock != clock => {
                body.ride_moving_platforms(last)
            }
            _ => Forced::NONE,
        };
        let crusher = last.and_then(|last| last.crusher);
        let free = match start {
            Start::Crushed => None,
            _ if start == Start::Settled || forced.has_moved || crusher.is_some() => {
                nearby.squeezed_out(body.position, crusher)
            }
            _ => nearby.pushed_out(body.position, false).or_else(|| {
                let up = settings.map_or(Vec2::Y, |settings| settings.up);
                nearby.find_free_position(body.position, up)
            }),
        };
        let crushed = free.is_none();
        body.position = free.unwrap_or(body.position);

        let (from, mut ground_gap) = (body.position, None);
        match settings {
            _ if crushed => {}
            None => {
                body.nudge = self.corner_nudge;
                body.slide(motion, Ignoring::Nothing);
            }
            Some(settings) => {
                body.ground = last.and_then(|last| last.ground).map(|ground| ground.0);
                if body.ground.is_none()
                    || last.is_none_or(|last| last.position != from || last.clock != clock)
                {
                    body.snap_to_ground(settings, Vec2::ZERO, forced.lifted);
                }
                if forced.surface != Vec2::ZERO {
                    body.ride_surface(settings, forced.surface);
                }
                if self.wants_to_drop {
                    body.start_dropping(settings);
                }
                body.nudge = self.corner_nudge;
                ground_gap = body.walk(settings, motion);
            }
        }
        let (wall, ceiling) = body.classify_contacts(from, ground_gap, crushed, self.wall_reach);

        let position = body.position;
        let footing = match settings {
            Some(_) => body.ground,
            None => nearby.raft(position, self.raft_bits),
        };
        let footing = footing.and_then(|own| Some((own, nearby.colliders.pose(own.collider)?)));
        let ground = footing.map(|(own, pose)| {
            let moved = last.and_then(|last| last.move_of(own.collider, pose, clock, source));
            let motion = moved.map_or(Vec2::ZERO, |moved| {
                let belt = settings.map_or(moved.surface, |_| own.along(moved.surface));
                belt - displacement(own.point, pose, moved.from)
            });
            Ground::new(own, motion)
        });
        *memory = Some(LastSlide {
            position,
            clock,
            ground: footing,
            crusher: crushed.then(|| nearby.crusher(position, crusher)).flatten(),
            dropping: body.still_dropping(motion),
        });
        Step { ground, wall, ceiling, crushed, hits: body.hits, ..Step::free(position, settings) }
    }
}
