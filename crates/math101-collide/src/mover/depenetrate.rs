//! Pushes a mover out of whatever it overlaps, and back to its skin width.

use core::f32::consts::FRAC_PI_8;

use math101_core::raw::direction_and_length;
use math101_core::{Aabb, Rot2, Vec2};

use super::neighborhood::Neighborhood;
use super::tuning::{MAX_PUSH, SEARCH_STEP, SEARCH_STEPS, SEARCH_STEPS_INSIDE, SLOP};
use crate::composite::part_set::PartSet;
use crate::math::aabb::Bounds;
use crate::math::plane_set::PlaneSet;
use crate::query::sweep::sweep;
use crate::world::{Ignoring, Surface};

const MAX_PLANES: usize = 16;

pub(super) type Planes = PlaneSet<MAX_PLANES>;

impl Neighborhood<'_> {
    /// How deep the mover may be in a surface and still only touch it, as in a gap of its own size.
    pub(super) fn slop(&self, position: Vec2) -> f32 {
        SLOP * self.skin_width(position)
    }

    pub(super) fn depth(&self, position: Vec2) -> f32 {
        let mut deepest = 0.0_f32;
        self.overlaps(position, |_, depth| deepest = deepest.max(depth));
        deepest
    }

    /// Where the mover is once the surfaces have pushed it out. `None` if they leave no room.
    ///
    /// A mover that `is_pressed` by a collider is not pushed through the surfaces that this hides.
    pub(super) fn pushed_out(&self, start: Vec2, is_pressed: bool) -> Option<Vec2> {
        let depth = self.depth(start);
        if depth <= self.slop(start) { Some(start) } else { self.push_out(start, is_pressed) }
    }

    #[inline(never)]
    fn push_out(&self, start: Vec2, is_pressed: bool) -> Option<Vec2> {
        let (mut planes, mut position) = (Planes::EMPTY, start);
        let (skin, slop, center) =
            (self.skin_width(start), self.slop(start), start + self.local_bounds.center());
        for _ in 0..MAX_PLANES {
            let (push, mut is_free) = (position - start, true);
            let mut add_plane = |surface: Surface, depth: f32| {
                planes.add(surface.normal, depth + push.dot(surface.normal));
                is_free &= depth <= slop;
            };
            // The centre must not pass through anything, or a push could skip a thin wall.
            let crossed = match is_pressed {
                _ if push == Vec2::ZERO => None,
                true => self.first_entered(center, push),
                false => self.cast_point(center, push, Ignoring::OneWay),
            };
            match crossed {
                Some(hit) => {
                    let depth = self.reach(-hit.normal) + (hit.point - position).dot(hit.normal);
                    add_plane(hit, depth.max(skin));
                }
                None => self.overlaps(position, add_plane),
            }
            if is_free {
                return Some(position);
            }
            let limit = self.size() + MAX_PUSH * (planes.deepest() + skin);
            let push = planes
                .shortest_push(skin, slop, limit)
                .or_else(|| planes.shortest_push(0.0, slop / 2.0, limit));
            position = start + push?;
        }
        None
    }

    /// Where a point first enters a collider that it starts outside, even through a hidden edge.
    fn first_entered(&self, from: Vec2, motion: Vec2) -> Option<Surface> {
        let mut first: Option<(f32, Surface)> = None;
        self.colliders.within(&Aabb::from_corners(from, from + motion).padded(), |near| {
            if let Some(hit) =
                sweep(&PartSet::of_point(&from), motion, &near.parts(Ignoring::OneWay))
                && !hit.started_inside
                && first.is_none_or(|first| hit.fraction < first.0)
            {
                let (part, point, normal) = (hit.part, hit.point, hit.normal);
                first = Some((hit.fraction, Surface { collider: near.id, part, point, normal }));
            }
            true
        });
        first.map(|first| first.1)
    }

    /// A free place nearby, for a mover that was put where the surfaces push it against each other.
    pub(super) fn find_free_position(&self, start: Vec2, first_try: Vec2) -> Option<Vec2> {
        let center = start + self.local_bounds.center();
        let is_buried = self.is_buried(start);
        let is_free = |push: &Vec2| {
            // The test of one point is far cheaper than a depth.
            !self.is_buried(start + *push)
                && self.depth(start + *push) == 0.0
                && self.cast_point(center, *push, Ignoring::OneWay).is_none()
        };
        let sixteenth = Rot2::from_angle(FRAC_PI_8);
        let ways = core::iter::successors(Some(first_try), |&way| Some(sixteenth * way)).take(16);
        let radii = (1..=if is_buried { SEARCH_STEPS_INSIDE } else { SEARCH_STEPS })
            .map(|step| f32::from(step) * self.size() * SEARCH_STEP);
        let far =
            radii.flat_map(|distance| ways.clone().map(move |way| way * distance)).find(is_free)?;
        let (heading, length) = direction_and_length(-far, Vec2::ZERO);
        let back = self.cast(start + far, heading, length, Ignoring::OneWay);
        Some(start + far + heading * back.map_or(0.0, |(distance, _)| distance))
    }
}
