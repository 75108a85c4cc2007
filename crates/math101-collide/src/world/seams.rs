//! Casts that meet a seam between colliders.
//!
//! A cast first asks each collider by itself, which is right wherever only one is. If it starts or
//! ends where two are, it is made again on their [`Union`].

use math101_core::{Aabb, Vec2};

use super::hits::WorldSweepHit;
use super::nearby::Nearby;
use super::source::Source;
use super::union::{Ignoring, Union};
use super::{ColliderId, World};
use crate::composite::cast::{first_hit, to_world};
use crate::composite::part_set::PartSet;
use crate::composite::solid::Solid;
use crate::composite::surface::body::{Body, Rounding};
use crate::composite::surface::edge::are_parallel;
use crate::composite::surface::path::Path;
use crate::convex::hit::SweepHit;
use crate::math::aabb::Bounds;
use crate::math::tolerance::{AABB_PADDING, CONTACT_TOLERANCE, NEARLY_PARALLEL_COS};

const MAX_PASSED: usize = 8;

/// The indices of the colliders that a cast has asked. A second look at those is cheaper than
/// another search of the world.
pub(super) struct Passed {
    indices: [u32; MAX_PASSED],
    count: usize,
}

impl Passed {
    pub(super) const NONE: Self = Self { indices: [0; MAX_PASSED], count: 0 };

    #[inline]
    pub(super) const fn add(&mut self, index: u32) {
        self.indices[self.count % MAX_PASSED] = index;
        self.count += 1;
    }

    #[inline]
    pub(super) const fn are_several(&self) -> bool {
        self.count > 1
    }

    /// Whether the boxes of two of them could meet `area`.
    #[inline]
    pub(super) fn may_meet_in<T>(&self, world: &World<T>, area: impl FnOnce() -> Aabb) -> bool {
        self.are_several()
            && self.indices.get(..self.count).is_none_or(|indices| {
                let area = area();
                let meets = |index: &&u32| world.bounds_at(**index).intersects(&area);
                indices.iter().filter(meets).count() > 1
            })
    }
}

/// `point`, with the rounding of a cast from `start` that ends there.
#[inline]
pub(super) fn around(point: Vec2, start: Vec2) -> Aabb {
    let lengths = point.abs() + (point - start).abs();
    Aabb::from_ordered(point, point).grown(AABB_PADDING * lengths.max_element())
}

/// Whether `shape` has no width across `path`, so that it would only graze both sides of a seam.
pub(super) fn is_thin(shape: &PartSet<'_>, path: &Path) -> bool {
    shape.as_convex().is_some_and(|view| {
        let body = Body::new(&view, None, Rounding::World);
        let width = body.width(path.direction.perp());
        path.speed > 0.0
            && width <= 2.0 * (body.slack.max_element() + CONTACT_TOLERANCE * path.speed)
    })
}

/// Whether a flat side of the shape has met two colliders at once. The one that bears most of it is
/// then the one to name.
pub(super) fn are_in_one_plane(a: &WorldSweepHit, b: &WorldSweepHit, start: Vec2) -> bool {
    are_parallel(a.normal, b.normal)
        && (a.point - b.point).dot(a.normal).abs() <= around(a.point, start).size().x
}

/// `first` is the earliest hit of any one collider, from outside. It is checked if it lies on a seam,
/// or if the caller `is_unsure`.
pub(super) fn without_seams(
    source: &dyn Source,
    shape: &PartSet<'_>,
    path: &Path,
    first: Option<(ColliderId, SweepHit)>,
    is_unsure: bool,
) -> Option<(ColliderId, SweepHit)> {
    let (nearby, origin) = (Nearby::new(source), shape.bounds().center());
    if !(is_unsure || first.is_some_and(|(_, hit)| nearby.is_shared(&around(hit.point, origin)))) {
        return first;
    }
    let union = Union { nearby: &nearby, ignoring: Ignoring::Nothing, origin };
    let exposed = first_hit(shape, path, &union)?;
    let hit = to_world(&exposed, union.frame());
    let collider = source.id(exposed.contact.owner);
    let is_same = |(id, own): &(ColliderId, SweepHit)| {
        (*id == collider || exposed.contact.bearing <= exposed.contact.tolerance)
            && own.normal.dot(hit.normal) > NEARLY_PARALLEL_COS
            && (own.fraction - hit.fraction).abs() * -hit.normal.dot(path.motion)
                <= 2.0 * exposed.contact.tolerance
    };
    first.filter(is_same).or(Some((collider, hit)))
}
