//! The convex hull, by Andrew's monotone chain, in place.
//!
//! 1. Split the points by the line from the leftmost to the rightmost.
//! 2. Sort the lower ones left to right, followed by the upper ones right to left.
//! 3. Scan them with a stack, popping every vertex that does not make a left turn.
//!
//! The orientation test is exact, so the hull is strictly convex.

use alloc::vec::Vec;
use core::array;

use glam::Vec2;

use super::{Polygon, PolygonError};
use crate::predicates::orientation;
use crate::raw::{LANES, sort_key};

/// A point, and its index in the caller's list.
type Indexed = (Vec2, usize);

/// The smallest convex polygon that holds `points`. Up to 8 need no allocation.
pub fn hull_polygon(points: &[Vec2]) -> Result<Polygon, PolygonError> {
    if points.len() > LANES {
        let ring: Vec<Vec2> = hull_indices(points)?.iter().map(|&index| points[index]).collect();
        return Ok(Polygon::from_ring(&ring));
    }
    let mut indexed: [Indexed; LANES] =
        array::from_fn(|index| (points.get(index).copied().unwrap_or_default(), index));
    let count = monotone_chain(&mut indexed[..points.len()])?;
    Ok(Polygon::from_ring(&indexed.map(|(point, _)| point)[..count]))
}

/// The hull's vertices, counter-clockwise from the one that comes first in `points`.
pub(super) fn hull_indices(points: &[Vec2]) -> Result<Vec<usize>, PolygonError> {
    let mut indexed: Vec<Indexed> = points.iter().copied().zip(0..).collect();
    let count = monotone_chain(&mut indexed)?;
    Ok(indexed[..count].iter().map(|&(_, index)| index).collect())
}

/// Moves the hull's vertices to the front, in order, and counts them.
fn monotone_chain(points: &mut [Indexed]) -> Result<usize, PolygonError> {
    if let Some(&(_, index)) = points.iter().find(|(point, _)| !point.is_finite()) {
        return Err(PolygonError::NotFinite { index });
    }
    let lower_count = sort_into_chains(points).ok_or(PolygonError::Flat)?;
    // `points[..count]` is the stack. Its first `fixed` entries are never popped, so that the upper
    // chain cannot remove the lower one. The last pass revisits the first point to close the ring.
    let (mut count, mut fixed) = (0, 1);
    for read in 0..=points.len() {
        let next = points[read % points.len()];
        if count == 0 || next.0 != points[count - 1].0 {
            while count > fixed
                && orientation(points[count - 2].0, points[count - 1].0, next.0) <= 0.0
            {
                count -= 1;
            }
            if read < points.len() {
                points[count] = next;
                count += 1;
            }
        }
        if read + 1 == lower_count {
            fixed = count;
        }
    }
    if count < 3 {
        return Err(PolygonError::Flat);
    }
    let first = (0..count).min_by_key(|&vertex| points[vertex].1).unwrap_or(0);
    points[..count].rotate_left(first);
    Ok(count)
}

/// Puts the points on or below the line from the leftmost to the rightmost first, in ascending
/// order, and then the rest in descending order. Returns the size of the first group, or `None` if
/// there are no points.
fn sort_into_chains(points: &mut [Indexed]) -> Option<usize> {
    let positions = points.iter().map(|&(point, _)| point);
    let left = positions.clone().min_by_key(|&point| sort_key(point))?;
    let right = positions.max_by_key(|&point| sort_key(point))?;
    let mut lower_count = 0;
    for index in 0..points.len() {
        let is_lower = orientation(left, right, points[index].0) <= 0.0;
        points.swap(lower_count, index);
        lower_count += usize::from(is_lower);
    }
    let (lower, upper) = points.split_at_mut(lower_count);
    lower.sort_unstable_by_key(|&(point, index)| (sort_key(point), index));
    upper.sort_unstable_by_key(|&(point, index)| (!sort_key(point), index));
    debug_assert!(lower[0].0 == left && lower[lower_count - 1].0 == right);
    Some(lower_count)
}
