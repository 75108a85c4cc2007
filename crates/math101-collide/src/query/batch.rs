//! One against many. A SIMD test of bounding boxes rules out most of a list, eight at a time. The
//! plain query decides the rest, so the answers are those of a loop.

use alloc::vec;
use alloc::vec::Vec;
use core::{array, iter};

use math101_core::raw::{LANES, bounds};
use math101_core::{Aabb, Convex, Ray, Vec2};
use wide::f32x8;

use super::collidable::Collidable;
use super::overlap::overlaps;
use super::raycast::raycast;
use crate::convex::hit::RayHit;
use crate::math::aabb::Bounds;
use crate::math::simd::Vec2x8;
use crate::math::tolerance::BATCH_PADDING;

/// The indices in `others` of those that `shape` overlaps, in order.
///
/// For a list that changes every frame, such as bullets or particles. For one that many queries
/// ask about, a [`World`](crate::World) or a [`BoxTree`](crate::BoxTree) is faster still. Where
/// all are circles, or all axis-aligned boxes, a plain loop is as fast.
///
/// ```
/// # use math101_collide::prelude::*;
/// let bullets = [0.0, 5.0, 1.0].map(|x| Circle::new(vec2(x, 0.0), 0.1));
/// let shield = Capsule::new(Vec2::ZERO, Vec2::X, 0.5);
/// assert!(overlapping_among(&shield, &bullets).eq([0, 2]));
/// ```
pub fn overlapping_among(
    shape: &impl Collidable,
    others: &[impl Convex],
) -> impl Iterator<Item = usize> {
    let near = Boxes::splat(&shape.part_set().bounds().padded());
    let mut candidates = Candidates::new(others);
    iter::from_fn(move || {
        let mut all =
            iter::from_fn(|| candidates.next(|eight| Boxes::of_shapes(eight).apart_from(&near)));
        all.find(|&index| overlaps(shape, &others[index]))
    })
}

/// The index in `shapes` of the one that `ray` meets first, and the hit.
///
/// Of several at one distance, it is one that the ray starts inside, and then the earliest.
///
/// ```
/// # use math101_collide::prelude::*;
/// let targets = [9.0, 4.0, -2.0].map(|x| Circle::new(vec2(x, 0.0), 1.0));
/// let (index, hit) = raycast_among(&Ray::new(Vec2::ZERO, Vec2::X, 99.0), &targets).unwrap();
/// assert_eq!((index, hit.distance), (1, 3.0));
/// ```
#[must_use]
pub fn raycast_among(ray: &Ray, shapes: &[impl Convex]) -> Option<(usize, RayHit)> {
    let (mut reach, mut candidates) = (Rays::new(|_| ray), Candidates::new(shapes));
    let mut first: Option<(usize, RayHit)> = None;
    let order = |hit: &RayHit| (hit.distance, !hit.started_inside);
    while let Some(index) = candidates.next(|eight| reach.miss(&Boxes::of_shapes(eight))) {
        if let Some(hit) = raycast(ray, &shapes[index])
            && first.is_none_or(|(_, first)| order(&hit) < order(&first))
        {
            (first, reach.lengths) = (Some((index, hit)), f32x8::splat(hit.distance));
        }
    }
    first
}

/// What each of `rays` hits on `shape`, in order.
///
/// It is faster than a loop where most of them miss.
///
/// ```
/// # use math101_collide::prelude::*;
/// let fan = [Vec2::X, Vec2::Y].map(|direction| Ray::new(Vec2::ZERO, direction, 9.0));
/// let hits = raycast_many(&fan, &Circle::new(vec2(0.0, 4.0), 1.0));
/// assert_eq!((hits[0], hits[1].unwrap().distance), (None, 3.0));
/// ```
#[must_use]
pub fn raycast_many(rays: &[Ray], shape: &impl Collidable) -> Vec<Option<RayHit>> {
    let target = Boxes::splat(&shape.part_set().bounds());
    let (mut hits, mut candidates) = (vec![None; rays.len()], Candidates::new(rays));
    while let Some(index) = candidates.next(|eight| Rays::new(|lane| &eight[lane]).miss(&target)) {
        hits[index] = raycast(&rays[index], shape);
    }
    hits
}

/// The indices of the items that a test has not ruled out.
struct Candidates<'a, T> {
    items: &'a [T],
    /// The end of the last eight that were tested, and a bit for each of those that is yet to be
    /// returned.
    end: usize,
    pending: u32,
}

impl<'a, T> Candidates<'a, T> {
    const fn new(items: &'a [T]) -> Self {
        Self { items, end: 0, pending: 0 }
    }

    #[inline(always)]
    fn next(&mut self, rule_out: impl Fn(&[T; LANES]) -> f32x8) -> Option<usize> {
        while self.pending == 0 {
            let rest = self.items.get(self.end..)?;
            self.pending = match rest.first_chunk() {
                Some(eight) => rule_out(eight).to_bitmask() ^ ((1 << LANES) - 1),
                None => (1 << rest.len()) - 1,
            };
            self.end += LANES;
        }
        let lane = self.pending.trailing_zeros() as usize;
        self.pending &= self.pending - 1;
        Some(self.end - LANES + lane)
    }
}

/// Eight padded boxes. One that holds a NaN or has overflowed is never ruled out.
struct Boxes {
    centers: Vec2x8,
    halves: Vec2x8,
}

impl Boxes {
    #[inline(always)]
    fn new(boxes: [Aabb; LANES]) -> Self {
        let low = Vec2x8::from_fn(|lane| boxes[lane].min()).scaled(0.5);
        let high = Vec2x8::from_fn(|lane| boxes[lane].max()).scaled(0.5);
        let (centers, halves) = (high + low, high - low);
        let padding = (centers.abs() + halves).sum() * BATCH_PADDING + f32::MIN_POSITIVE;
        Self { centers, halves: halves + Vec2x8 { x: padding, y: padding } }
    }

    fn splat(bounds: &Aabb) -> Self {
        Self::new([*bounds; LANES])
    }

    #[inline(always)]
    fn of_shapes(shapes: &[impl Convex; LANES]) -> Self {
        let mut boxes = [Aabb::from_ordered(Vec2::ZERO, Vec2::ZERO); LANES];
        // A loop, since `array::from_fn` is not inlined here.
        for (slot, shape) in boxes.iter_mut().zip(shapes) {
            *slot = bounds(&shape.view());
        }
        Self::new(boxes)
    }

    #[inline(always)]
    fn apart_from(&self, other: &Self) -> f32x8 {
        let (offsets, reach) = ((self.centers - other.centers).abs(), self.halves + other.halves);
        offsets.x.simd_gt(reach.x) | offsets.y.simd_gt(reach.y)
    }
}

struct Rays {
    origins: Vec2x8,
    directions: Vec2x8,
    lengths: f32x8,
}

impl Rays {
    #[inline(always)]
    fn new<'a>(ray: impl Fn(usize) -> &'a Ray) -> Self {
        let lanes = |part: fn(&Ray) -> Vec2| Vec2x8::from_fn(|lane| part(ray(lane)));
        let lengths = f32x8::from_array(array::from_fn(|lane| ray(lane).length()));
        Self { origins: lanes(Ray::origin), directions: lanes(Ray::direction), lengths }
    }

    /// The separating axis test, along each ray and across it.
    #[inline(always)]
    fn miss(&self, boxes: &Boxes) -> f32x8 {
        let (offsets, ahead) = (boxes.centers - self.origins, self.directions);
        let side = Vec2x8 { x: -ahead.y, y: ahead.x };
        let padding = offsets.abs().sum() * BATCH_PADDING;
        let reach = |axis: Vec2x8| boxes.halves.dot(axis.abs()) + padding;
        let (along, depth) = (offsets.dot(ahead), reach(ahead));
        offsets.dot(side).abs().simd_gt(reach(side))
            | along.simd_lt(-depth)
            | along.simd_gt(self.lengths + depth)
    }
}
