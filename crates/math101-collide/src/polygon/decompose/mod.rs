//! Convex decomposition of an outline with holes, in O(n log n) and with exact predicates.
//!
//! 1. [`sweep_line`] passes over the edges from left to right. It checks that they bound a region,
//!    and divides that into x-monotone regions, which [`monotone`] triangulates.
//! 2. [`merge`] flips the triangles towards Delaunay, and merges them while they stay convex.
//!
//! Ear clipping would be shorter, but it takes quadratic time on ragged outlines, and cannot tell
//! that an outline crosses itself.

mod merge;
mod monotone;
#[cfg(feature = "booleans")]
mod rings;
mod sweep_line;
mod sweep_status;

use alloc::vec::Vec;

use math101_core::raw::{distance_to_edge, edges, hull_polygon, orientation, signed_area};
use math101_core::{Polygon, Segment, Vec2};
#[cfg(feature = "booleans")]
pub(crate) use rings::decompose_rings;
use sweep_line::{Fault, InputEdge};

use super::segment_intersection::{Crossing, crossing};
use crate::math::tolerance::POINT_ERROR;

/// How many points are snapped onto an edge that rounding has put them past. Each costs another
/// pass.
const MAX_SNAPS: usize = 64;

/// Why rings bound no region. The variants are those of `CompoundError`.
pub(crate) enum OutlineError {
    Flat,
    SelfCrossing { point: Vec2 },
    StrayHole { hole: usize, point: Vec2 },
}

/// All points are finite.
pub(crate) fn decompose(outer: &[Vec2], holes: &[Vec<Vec2>]) -> Result<Vec<Polygon>, OutlineError> {
    let mut input = Vec::new();
    add_ring(&mut input, outer, None);
    for (index, hole) in holes.iter().enumerate() {
        // Check the hole alone first: among the other rings, a loop in it could cancel out.
        let mut alone = Vec::new();
        add_ring(&mut alone, hole, None);
        triangulate(alone)?;
        add_ring(&mut input, hole, Some(index));
    }
    let (points, triangles) = triangulate(input)?;
    let mut parts = Vec::new();
    merge::convex_faces(&points, &triangles, |face| parts.extend(hull_polygon(face)));
    if parts.is_empty() { Err(OutlineError::Flat) } else { Ok(parts) }
}

fn triangulate(mut input: Vec<InputEdge>) -> Result<(Vec<Vec2>, Vec<[u32; 3]>), OutlineError> {
    let mut snaps = 0;
    loop {
        match sweep_line::triangulate(&input) {
            Err(Fault::Crossing(a, b)) if snaps < MAX_SNAPS && snap_to_edge(&mut input, a, b) => {
                snaps += 1
            }
            result => return result.map_err(|fault| explain(&input, fault)),
        }
    }
}

/// Adds a ring's edges, with the solid on their left. It drops repeated and collinear points, and
/// so also spikes of zero width.
fn add_ring(input: &mut Vec<InputEdge>, ring: &[Vec2], hole: Option<usize>) {
    let mut vertices: Vec<Vec2> = Vec::with_capacity(ring.len());
    for &point in ring {
        while let [.., a, b] = vertices[..]
            && orientation(a, b, point) == 0.0
        {
            vertices.pop();
        }
        vertices.push(point);
    }
    let mut vertices = &vertices[..];
    while let [first, second, .., last] = *vertices {
        if orientation(last, first, second) == 0.0 {
            vertices = &vertices[1..];
        } else if orientation(vertices[vertices.len() - 2], last, first) == 0.0 {
            vertices = &vertices[..vertices.len() - 1];
        } else {
            let is_reversed = (signed_area(vertices) < 0.0) != hole.is_some();
            let directed = |(a, b): (Vec2, Vec2)| if is_reversed { (b, a) } else { (a, b) };
            input.extend(edges(vertices).map(directed).map(|(from, to)| InputEdge {
                from,
                to,
                hole,
            }));
            return;
        }
    }
}

/// A point that was meant to touch a slanted edge may be rounded to just beyond it. If that is why
/// two edges cross, splits the edge at the point.
fn snap_to_edge(input: &mut Vec<InputEdge>, a: usize, b: usize) -> bool {
    for (bent, other) in [(a, input[b]), (b, input[a])] {
        let edge = input[bent];
        let rounding = POINT_ERROR * edge.from.abs().max(edge.to.abs()).max_element();
        for point in [other.from, other.to] {
            let is_new = point != edge.from && point != edge.to;
            if is_new && distance_to_edge(point, edge.from, edge.to) <= f64::from(rounding) {
                input[bent].to = point;
                input.push(InputEdge { from: point, ..edge });
                return true;
            }
        }
    }
    false
}

fn explain(input: &[InputEdge], fault: Fault) -> OutlineError {
    match fault {
        Fault::Crossing(a, b) => {
            let [a, b] = [a, b].map(|edge| Segment::new(input[edge].from, input[edge].to));
            let point = match crossing(&a, &b) {
                Some(Crossing::Point(point)) => point,
                _ => a.a,
            };
            OutlineError::SelfCrossing { point }
        }
        Fault::Winding { point, source, is_junction } => match input[source].hole {
            Some(hole) if !is_junction => OutlineError::StrayHole { hole, point },
            _ => OutlineError::SelfCrossing { point },
        },
    }
}
