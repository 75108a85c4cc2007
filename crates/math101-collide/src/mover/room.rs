//! Gets a mover out of whatever it is in, and back to its resting gap.

use core::f32::consts::FRAC_PI_8;

use math101_core::glam::DVec2;
use math101_core::{Rot2, Vec2};

use super::Surface;
use super::scene::{Ignoring, Scene};
use crate::contains;

const MOST_DEMANDS: usize = 16;

/// Surfaces, each as its normal and how deep the mover is in it: a push must make up for all.
#[derive(Clone, Copy, Default)]
pub(super) struct Demands {
    list: [(Vec2, f32); MOST_DEMANDS],
    count: usize,
}

impl Demands {
    pub(super) fn add(&mut self, normal: Vec2, depth: f32) {
        let known = self.list[..self.count].iter().position(|demand| demand.0 == normal);
        let shallowest =
            || (0..self.count).min_by(|&a, &b| self.list[a].1.total_cmp(&self.list[b].1));
        match known.or_else(|| shallowest().filter(|_| self.count == MOST_DEMANDS)) {
            Some(rival) if depth > self.list[rival].1 => self.list[rival] = (normal, depth),
            Some(_) => {}
            None => {
                self.list[self.count] = (normal, depth);
                self.count += 1;
            }
        }
    }

    pub(super) fn deepest(&self) -> f32 {
        self.list[..self.count].iter().map(|demand| demand.1).fold(f32::MIN, f32::max)
    }

    /// The shortest push, of at most `limit`, that leaves `gap` to every surface, give or take
    /// `slack`. It lies on one surface's line, or where two meet.
    pub(super) fn push(&self, gap: f32, slack: f32, limit: f32) -> Option<Vec2> {
        let lines = || {
            self.list[..self.count].iter().map(|&(n, depth)| (n.as_dvec2(), f64::from(depth + gap)))
        };
        let singles = lines().map(|(normal, need)| normal * need);
        let corners = lines().enumerate().flat_map(|(index, (a, need_a))| {
            lines()
                .take(index)
                .map(move |(b, need_b)| (a.perp() * need_b - b.perp() * need_a) / a.perp_dot(b))
        });
        let is_enough = |push: &DVec2| {
            push.length() <= f64::from(limit)
                && lines().all(|(normal, need)| normal.dot(*push) >= need - f64::from(slack))
        };
        let pushes = singles.chain(corners).filter(is_enough);
        // The last part of the key makes the choice independent of the order of the surfaces.
        let key = |push: &DVec2| {
            (push.length().to_bits(), (push.x + 0.0).to_bits(), (push.y + 0.0).to_bits())
        };
        pushes.min_by_key(key).map(|vector| vector.as_vec2())
    }
}

impl Scene<'_> {
    /// How deep the mover may be in a surface and still only touch it, as in a gap of its own size.
    pub(super) fn slack(&self, position: Vec2) -> f32 {
        self.gap(position) / 4.0
    }

    pub(super) fn depth(&self, position: Vec2) -> f32 {
        let mut deepest = 0.0_f32;
        self.contacts(position, 0.0, |_, depth| deepest = deepest.max(depth));
        deepest
    }

    /// Where the mover is once the surfaces have pushed it out. `None` if they leave no room.
    pub(super) fn pushed_out(&self, start: Vec2) -> Option<Vec2> {
        let (mut demands, mut position) = (Demands::default(), start);
        let (gap, slack, center) =
            (self.gap(start), self.slack(start), start + self.outline.center());
        for _ in 0..MOST_DEMANDS {
            let (push, mut is_free) = (position - start, true);
            let mut demand = |surface: Surface, depth: f32| {
                demands.add(surface.normal, depth + push.dot(surface.normal));
                is_free &= depth <= slack;
            };
            // The centre must not pass through anything, or a push could skip a thin wall.
            match (push != Vec2::ZERO)
                .then(|| self.cast_point(center, push, Ignoring::Platforms))
                .flatten()
            {
                Some(hit) => {
                    let depth = self.reach(-hit.normal) + (hit.point - position).dot(hit.normal);
                    demand(Surface::of(&hit), depth.max(gap));
                }
                None => self.contacts(position, 0.0, demand),
            }
            if is_free {
                return Some(position);
            }
            // Surfaces that are nearly parallel would squirt the mover far away.
            let limit = self.size() + 2.0 * (demands.deepest() + gap);
            let push =
                demands.push(gap, slack, limit).or_else(|| demands.push(0.0, slack / 2.0, limit));
            position = start + push?;
        }
        None
    }

    /// A free place nearby, for a mover that was put where the surfaces push it against each other.
    pub(super) fn escape(&self, start: Vec2, first_try: Vec2) -> Option<Vec2> {
        let center = start + self.outline.center();
        let mut is_buried = false;
        self.around(start, 0.0, |near| is_buried |= contains(near.collider, center));
        let is_free = |push: &Vec2| {
            self.depth(start + *push) == 0.0
                && self.cast_point(center, *push, Ignoring::Platforms).is_none()
        };
        let sixteenth = Rot2::from_angle(FRAC_PI_8);
        let ways = core::iter::successors(Some(first_try), |&way| Some(sixteenth * way)).take(16);
        let rings =
            (1..=if is_buried { 64_u8 } else { 8 }).map(|ring| f32::from(ring) * self.size() / 4.0);
        let far =
            rings.flat_map(|distance| ways.clone().map(move |way| way * distance)).find(is_free)?;
        let back =
            self.cast(start + far, -far, Ignoring::Platforms).map_or(0.0, |hit| hit.fraction);
        Some(start + far * (1.0 - back))
    }
}
