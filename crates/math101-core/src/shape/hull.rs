//! The convex hull, by Andrew's monotone chain.

use alloc::vec::Vec;

use glam::Vec2;

use super::{Polygon, PolygonError};
use crate::precise::orientation;

/// The smallest convex polygon that holds `points`.
pub fn hull_polygon(points: &[Vec2]) -> Result<Polygon, PolygonError> {
    let ring: Vec<Vec2> = hull_indices(points)?.into_iter().map(|index| points[index]).collect();
    Ok(Polygon::from_ring(&ring))
}

/// The hull's corners, counter-clockwise from the one that comes first in `points`.
pub(super) fn hull_indices(points: &[Vec2]) -> Result<Vec<usize>, PolygonError> {
    if let Some(index) = points.iter().position(|point| !point.is_finite()) {
        return Err(PolygonError::NotFinite { index });
    }
    let mut order: Vec<usize> = (0..points.len()).collect();
    order.sort_by(|&a, &b| {
        // Adding zero turns -0 into 0, which `total_cmp` would tell apart.
        let (a, b) = (points[a] + 0.0, points[b] + 0.0);
        a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y))
    });
    order.dedup_by_key(|index| points[*index]);

    let mut ring = chain(points, order.iter().copied());
    ring.extend(chain(points, order.iter().rev().copied()));
    if ring.len() < 3 {
        return Err(PolygonError::Flat);
    }
    let first = (0..ring.len()).min_by_key(|&corner| ring[corner]).unwrap_or(0);
    ring.rotate_left(first);
    Ok(ring)
}

/// The side of the hull to the right of sorted points, without the last, where the other starts.
fn chain(points: &[Vec2], sorted: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut chain: Vec<usize> = Vec::new();
    for index in sorted {
        while let [.., a, b] = chain[..]
            && orientation(points[a], points[b], points[index]) <= 0.0
        {
            chain.pop();
        }
        chain.push(index);
    }
    chain.pop();
    chain
}
