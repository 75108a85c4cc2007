//! Breaks an outline with holes into convex parts, in O(n log n) and without any tolerance.
//!
//! 1. [`sweep`] passes over the edges from left to right. It checks that they bound a region, and
//!    hands the strips between them to [`strip`], which cuts them into triangles.
//! 2. [`mesh`] makes the triangles plumper, and merges them for as long as they stay convex.
//!
//! Ear clipping would be shorter, but it takes quadratic time on ragged outlines, and cannot tell
//! that an outline crosses itself.

mod front;
mod mesh;
mod strip;
mod sweep;

use alloc::vec::Vec;

use math101_core::raw::{distance_to_edge, edges, hull_polygon, orientation, signed_area};
use math101_core::{Polygon, Segment, Vec2};
use sweep::Fault;

use crate::{CompoundError, Crossing, crossing};

/// How many rounded touches are mended. Each costs another sweep.
const MOST_MENDS: usize = 64;

/// An edge of the input, directed so that the solid is on its left.
#[derive(Clone, Copy)]
struct Side {
    from: Vec2,
    to: Vec2,
    hole: Option<usize>,
}

/// All points are finite.
pub(crate) fn decompose(
    outer: &[Vec2],
    holes: &[Vec<Vec2>],
) -> Result<Vec<Polygon>, CompoundError> {
    let mut sides = Vec::new();
    add_ring(&mut sides, outer, None);
    for (index, hole) in holes.iter().enumerate() {
        // By itself first: among the others, a loop that it makes could be cancelled out.
        let mut alone = Vec::new();
        add_ring(&mut alone, hole, None);
        triangulate(alone)?;
        add_ring(&mut sides, hole, Some(index));
    }
    let (points, triangles) = triangulate(sides)?;
    let mut parts = Vec::new();
    mesh::convex_faces(&points, &triangles, |face| parts.extend(hull_polygon(face)));
    if parts.is_empty() { Err(CompoundError::Flat) } else { Ok(parts) }
}

fn triangulate(mut sides: Vec<Side>) -> Result<(Vec<Vec2>, Vec<[u32; 3]>), CompoundError> {
    let mut mends = 0;
    loop {
        match sweep::triangulate(&sides) {
            Err(Fault::Crossing(a, b)) if mends < MOST_MENDS && mend(&mut sides, a, b) => {
                mends += 1
            }
            result => return result.map_err(|fault| explain(&sides, fault)),
        }
    }
}

/// Leaves out repeated and collinear points, and so also spikes of no width.
fn add_ring(sides: &mut Vec<Side>, ring: &[Vec2], hole: Option<usize>) {
    let mut corners: Vec<Vec2> = Vec::with_capacity(ring.len());
    for &point in ring {
        while let [.., a, b] = corners[..]
            && orientation(a, b, point) == 0.0
        {
            corners.pop();
        }
        corners.push(point);
    }
    let mut corners = &corners[..];
    while let [first, second, .., last] = *corners {
        if orientation(last, first, second) == 0.0 {
            corners = &corners[1..];
        } else if orientation(corners[corners.len() - 2], last, first) == 0.0 {
            corners = &corners[..corners.len() - 1];
        } else {
            let is_reversed = (signed_area(corners) < 0.0) != hole.is_some();
            let directed = |(a, b): (Vec2, Vec2)| if is_reversed { (b, a) } else { (a, b) };
            sides.extend(edges(corners).map(directed).map(|(from, to)| Side { from, to, hole }));
            return;
        }
    }
}

/// A point that was meant to touch a slanted side may be rounded to just beyond it. If that is why
/// two sides cross, bends the side through the point.
fn mend(sides: &mut Vec<Side>, a: usize, b: usize) -> bool {
    for (bent, other) in [(a, sides[b]), (b, sides[a])] {
        let side = sides[bent];
        let rounding = 2.0 * f32::EPSILON * side.from.abs().max(side.to.abs()).max_element();
        for point in [other.from, other.to] {
            let is_new = point != side.from && point != side.to;
            if is_new && distance_to_edge(point, side.from, side.to) <= f64::from(rounding) {
                sides[bent].to = point;
                sides.push(Side { from: point, ..side });
                return true;
            }
        }
    }
    false
}

fn explain(sides: &[Side], fault: Fault) -> CompoundError {
    match fault {
        Fault::Crossing(a, b) => {
            let [a, b] = [a, b].map(|side| Segment::new(sides[side].from, sides[side].to));
            let point = match crossing(&a, &b) {
                Some(Crossing::Point(point)) => point,
                _ => a.a,
            };
            CompoundError::SelfCrossing { point }
        }
        Fault::Winding { point, side, is_junction } => match sides[side].hole {
            Some(hole) if !is_junction => CompoundError::StrayHole { hole, point },
            _ => CompoundError::SelfCrossing { point },
        },
    }
}
