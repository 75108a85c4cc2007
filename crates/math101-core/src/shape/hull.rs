//! The convex hull, by Andrew's monotone chain, in place.

use alloc::vec::Vec;
use core::array;

use glam::Vec2;

use super::{Polygon, PolygonError};
use crate::predicates::orientation;
use crate::raw::{LANES, sort_key};

/// A point, and its place in the caller's list.
type Numbered = (Vec2, usize);

/// The smallest convex polygon that holds `points`. Up to 8 need no allocation.
pub fn hull_polygon(points: &[Vec2]) -> Result<Polygon, PolygonError> {
    if points.len() > LANES {
        let ring: Vec<Vec2> = hull_indices(points)?.iter().map(|&index| points[index]).collect();
        return Ok(Polygon::from_ring(&ring));
    }
    let mut numbered: [Numbered; LANES] =
        array::from_fn(|index| (points.get(index).copied().unwrap_or_default(), index));
    let count = wrap(&mut numbered[..points.len()])?;
    Ok(Polygon::from_ring(&numbered.map(|(point, _)| point)[..count]))
}

/// The hull's corners, counter-clockwise from the one that comes first in `points`.
pub(super) fn hull_indices(points: &[Vec2]) -> Result<Vec<usize>, PolygonError> {
    let mut numbered: Vec<Numbered> = points.iter().copied().zip(0..).collect();
    let count = wrap(&mut numbered)?;
    Ok(numbered[..count].iter().map(|&(_, index)| index).collect())
}

/// Moves the hull's corners to the front, in order, and counts them.
fn wrap(points: &mut [Numbered]) -> Result<usize, PolygonError> {
    if let Some(&(_, index)) = points.iter().find(|(point, _)| !point.is_finite()) {
        return Err(PolygonError::NotFinite { index });
    }
    let lower_count = sort_into_lap(points).ok_or(PolygonError::Flat)?;
    // The upper chain must not eat into the lower one.
    let (mut count, mut kept) = (0, 1);
    for read in 0..=points.len() {
        let next = points[read % points.len()];
        if count == 0 || next.0 != points[count - 1].0 {
            while count > kept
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
            kept = count;
        }
    }
    if count < 3 {
        return Err(PolygonError::Flat);
    }
    let first = (0..count).min_by_key(|&corner| points[corner].1).unwrap_or(0);
    points[..count].rotate_left(first);
    Ok(count)
}

/// Orders the points left to right up to the line between the outermost two, then back above it.
/// Returns how many go to the right.
fn sort_into_lap(points: &mut [Numbered]) -> Option<usize> {
    let places = points.iter().map(|&(point, _)| point);
    let left = places.clone().min_by_key(|&point| sort_key(point))?;
    let right = places.max_by_key(|&point| sort_key(point))?;
    let mut lower_count = 0;
    for index in 0..points.len() {
        let is_lower = orientation(left, right, points[index].0) <= 0.0;
        points.swap(lower_count, index);
        lower_count += usize::from(is_lower);
    }
    let (lower, upper) = points.split_at_mut(lower_count);
    lower.sort_unstable_by_key(|&(point, index)| (sort_key(point), index));
    upper.sort_unstable_by_key(|&(point, index)| (!sort_key(point), index));
    Some(lower_count)
}
