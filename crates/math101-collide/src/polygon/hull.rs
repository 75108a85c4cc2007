//! Convex hulls: the Akl-Toussaint heuristic drops most interior points, and core's exact monotone
//! chain wraps the rest.

use alloc::vec::Vec;
use core::array;

use math101_core::raw::hull_polygon;
use math101_core::{Polygon, PolygonError, Vec2};
use wide::f32x4;

use crate::math::tolerance::HULL_FILTER_MARGIN;

/// With fewer points than this, sorting them all is as quick as filtering them.
const MIN_POINTS_TO_FILTER: usize = 64;

/// The smallest convex polygon that holds all of `points`, which may come in any order.
///
/// Repeated and collinear points are dropped, without any tolerance.
///
/// # Errors
///
/// If the points all lie on one line, or one holds a NaN or an infinity.
///
/// ```
/// # use math101_collide::prelude::*;
/// let hull = convex_hull(&[vec2(0.0, 0.0), vec2(1.0, 1.0), vec2(0.0, 4.0), vec2(4.0, 0.0)])?;
/// assert_eq!((hull.vertices().len(), hull.area()), (3, 8.0));
/// # Ok::<(), math101_collide::PolygonError>(())
/// ```
#[doc(alias("b2ComputeHull"))]
pub fn convex_hull(points: &[Vec2]) -> Result<Polygon, PolygonError> {
    if points.len() < MIN_POINTS_TO_FILTER {
        return hull_polygon(points);
    }
    let mut outer = akl_toussaint_filter::<1>(points);
    if (MIN_POINTS_TO_FILTER..points.len() / 2).contains(&outer.len()) {
        outer = akl_toussaint_filter::<4>(&outer);
    }
    // On failure, run on all points, so that the error's index refers to the caller's list.
    hull_polygon(&outer).or_else(|_| hull_polygon(points))
}

/// Drops the points that lie well inside the polygon of the extreme points in `8 * N` directions.
fn akl_toussaint_filter<const N: usize>(points: &[Vec2]) -> Vec<Vec2> {
    let corners = extreme_points::<N>(points);
    let corners = corners.as_flattened().as_flattened();
    let origin = corners[0];
    let size = corners.iter().map(|&corner| (corner - origin).abs().element_sum());
    let rounding = HULL_FILTER_MARGIN * size.fold(0.0, f32::max);
    let edge = |index: usize| {
        // Where extreme points coincide, use the next edge that has a length.
        let from = corners[index];
        let to = (1..8 * N).map(|step| corners[(index + step) % (8 * N)]).find(|&to| to != from);
        let inwards = (to.unwrap_or(from) - from).perp();
        let inwards = inwards / inwards.abs().max_element();
        [inwards.x, inwards.y, inwards.dot(from - origin) + rounding + f32::MIN_POSITIVE]
    };
    let edges: [[[f32x4; 3]; 8]; N] =
        array::from_fn(|group| array::from_fn(|index| edge(8 * group + index).map(f32x4::splat)));

    let (fours, rest) = points.as_chunks::<4>();
    let mut kept = Vec::with_capacity(points.len() / 8);
    for four in fours {
        let (x, y) = (f32x4::from_array(four.map(|p| p.x)), f32x4::from_array(four.map(|p| p.y)));
        let (x, y) = (x - origin.x, y - origin.y);
        // A NaN is inside no edge, so it is kept and reported.
        let inside =
            edges.as_flattened().iter().fold(!f32x4::ZERO, |inside, &[along_x, along_y, at]| {
                inside & (x * along_x + y * along_y).simd_gt(at)
            });
        let mut outside = !inside.to_bitmask() & 0b1111;
        while outside != 0 {
            kept.push(four[outside.trailing_zeros() as usize % 4]);
            outside &= outside - 1;
        }
    }
    kept.extend(rest);
    kept
}

/// The points that lie farthest in each of `8 * N` directions, counter-clockwise.
fn extreme_points<const N: usize>(points: &[Vec2]) -> [[[Vec2; 4]; N]; 2] {
    // Directions to points on half of a square. The minima along them give the other half.
    let axis = |index: usize| {
        let step = index as f32 / N as f32;
        Vec2::new((2.0 - step).clamp(-1.0, 1.0), step.min(4.0 - step).min(1.0))
    };
    let axes: [[f32x4; 2]; N] = array::from_fn(|group| {
        [0, 1].map(|xy| f32x4::from_array(array::from_fn(|lane| axis(4 * group + lane)[xy])))
    });
    let mut corners = [[[points[0]; 4]; N]; 2];
    let mut extremes = [[f32x4::splat(f32::MIN), f32x4::splat(f32::MAX)]; N];
    for &point in points {
        for (group, [highest, lowest]) in extremes.iter_mut().enumerate() {
            let height = axes[group][0] * point.x + axes[group][1] * point.y;
            let (higher, lower) = (height.simd_gt(*highest), height.simd_lt(*lowest));
            if (higher | lower).any() {
                (*highest, *lowest) =
                    (higher.select(height, *highest), lower.select(height, *lowest));
                let mut improved = higher.to_bitmask() | lower.to_bitmask() << 4;
                while improved != 0 {
                    let bit = improved.trailing_zeros() as usize;
                    corners[bit / 4 % 2][group][bit % 4] = point;
                    improved &= improved - 1;
                }
            }
        }
    }
    corners
}
