use math101_core::Vec2;
use math101_core::raw::{View, direction_and_length};

use crate::kernel::cast::{Hit, Kind, Path};
use crate::kernel::pair_query;
use crate::{Collidable, solid};

/// Where a moving shape meets another: the result of [`sweep()`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SweepHit {
    /// How much of the motion is free, from 0 to 1.
    pub fraction: f32,
    /// Where they touch, on the surface of the shape that was hit.
    pub point: Vec2,
    /// The unit vector out of the shape that was hit; from inside, along the shortest way out.
    pub normal: Vec2,
    /// Whether the shapes overlapped from the start, and didn't just touch. The fraction is 0.
    pub started_inside: bool,
    /// How deep they overlapped, or 0. A move by `normal * depth` parts them.
    pub depth: f32,
    /// The piece or tile of the second shape, or of the only one that has parts. Otherwise 0.
    pub part: u32,
}

impl SweepHit {
    #[inline]
    pub(crate) fn new(Hit { at, point, normal, depth }: Hit, part: u32) -> Self {
        Self { fraction: at, point, normal, started_inside: depth > 0.0, depth, part }
    }
}

/// Where `shape` first meets `obstacle`, as it moves by `motion` without turning.
///
/// Nothing tunnels, at any speed. Grazing is a miss, and so is sliding along or leaving a surface
/// that is touched at the start, so nothing snags on the seam between two tiles. Where corner
/// meets corner, the normal is the one that opposes the motion least.
///
/// If both shapes move, pass the motion of `shape` minus that of `obstacle`.
///
/// ```
/// # use math101_collide::prelude::*;
/// let floor = Aabb::from_corners(vec2(-9.0, -1.0), vec2(9.0, 0.0));
/// let ball = Circle::new(Vec2::ZERO, 1.0);
/// let hit = sweep(&ball.at(vec2(0.0, 3.0)), vec2(0.0, -8.0), &floor).unwrap();
/// assert_eq!((hit.fraction, hit.normal), (0.25, Vec2::Y));
///
/// // Once it has landed, it is free to roll.
/// assert_eq!(sweep(&ball.at(vec2(0.0, 1.0)), vec2(5.0, 0.0), &floor), None);
/// ```
#[inline]
#[must_use]
pub fn sweep(
    shape: &impl Collidable,
    motion: Vec2,
    obstacle: &impl Collidable,
) -> Option<SweepHit> {
    match (shape.convex(), obstacle.convex()) {
        (Some(shape), Some(obstacle)) => view_sweep(&shape, motion, &obstacle),
        _ => solid::cast::sweep(&shape.solid(), motion, &obstacle.solid()),
    }
}

#[inline(always)]
pub(crate) fn view_sweep(shape: &View<'_>, motion: Vec2, obstacle: &View<'_>) -> Option<SweepHit> {
    Some(SweepHit::new(cast_shape(shape, obstacle, motion)?, 0))
}

pair_query! {
    pub(crate) fn cast_shape(pair, motion: Vec2) -> Option<Hit> {
        pair.cast(&path(motion), Kind::Sweep)
    } else {
        None
    }
}

#[inline(always)]
fn path(motion: Vec2) -> Path {
    let (heading, speed) = direction_and_length(motion, Vec2::X);
    Path { motion, limit: 1.0, heading, speed }
}
