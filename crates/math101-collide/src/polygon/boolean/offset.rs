//! Polygon offsetting by winding numbers (Chen and McMains, 2005).
//!
//! Each edge moves outwards. At a convex corner a join links the moved edges, and at a concave one
//! the ring goes back through the corner. That adds a box for each edge and a wedge for each join
//! to the winding number, so the result is wherever that is positive.

use alloc::vec::Vec;

use math101_core::glam::DVec2;
use math101_core::raw::{Vertex, arc, direction_and_length, edges, orientation};
use math101_core::{Shape, Vec2};

use super::overlay::Grid;
use super::{BooleanError, Region, Ring, boundary, convex_parts, limits, points, untangled};

/// What becomes of the corners that [`Compound::grown`](crate::Compound::grown) moves outwards, and
/// of the joints and ends of a [thick line](crate::Compound::from_thick_line).
#[doc(alias("JoinType", "LineJoin", "LineCap"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Corners {
    /// An arc round the old corner.
    Round,
    /// A mitre. One that would be over four times the distance long is squared off.
    #[doc(alias("miter", "mitre"))]
    Sharp,
}

/// × the distance: the longest mitre, as in SVG.
pub(crate) const MITRE_LIMIT: f32 = 4.0;

/// Visits the points round a convex corner with these normals, for a distance of 1.
pub(super) fn join(before: Vec2, after: Vec2, corners: Corners, mut visit: impl FnMut(DVec2)) {
    let mut mitre = |a: Vec2, b: Vec2| {
        let sum = a.as_dvec2() + b.as_dvec2();
        visit(sum * (2.0 / sum.dot(sum)));
    };
    if corners == Corners::Round {
        let normals = arc(before, after);
        normals.clone().zip(normals.skip(1)).for_each(|(a, b)| mitre(a, b));
    } else if (before + after).length() * MITRE_LIMIT >= 2.0 {
        mitre(before, after);
    } else {
        let middle = direction_and_length((before - after).perp(), after).0;
        mitre(before, middle);
        mitre(middle, after);
    }
}

/// The convex parts of `region`, grown by `distance`. Its lines grow too, and shrink to nothing.
pub(crate) fn grow(
    region: &Region,
    distance: f32,
    corners: Corners,
) -> Result<Vec<Shape>, BooleanError> {
    // A crack that was welded shut must be gone, or shrinking would open it.
    limits::check(region.rings.iter(), &[])?;
    let welded = boundary(&region.rings);
    let mut rings = untangled(&welded, &Grid::fine(points(&welded)));
    if distance > 0.0 {
        rings.extend(region.lines.iter().map(|line| alloc::vec![line.a, line.b]));
    }
    for ring in &mut rings {
        // To shrink a solid is to grow the space round it.
        let flip = |ring: &mut Ring| (distance < 0.0).then(|| ring.reverse());
        flip(ring);
        *ring = offset(ring, distance.abs(), corners);
        flip(ring);
    }
    positive_parts(&rings)
}

/// The convex parts of all that is within `distance` of a line through one or more points.
pub(crate) fn stroke(
    line: &[Vec2],
    distance: f32,
    corners: Corners,
) -> Result<Vec<Shape>, BooleanError> {
    let mut forwards = line.to_vec();
    forwards.dedup();
    let backwards: Ring = forwards.iter().rev().copied().collect();
    let sides = match forwards.len() > 1 && forwards[0] == backwards[0] {
        true => alloc::vec![forwards, backwards],
        false => alloc::vec![[forwards, backwards].concat()],
    };
    let rings: Vec<Ring> = sides.iter().map(|side| offset(side, distance, corners)).collect();
    positive_parts(&rings)
}

fn positive_parts(rings: &[Ring]) -> Result<Vec<Shape>, BooleanError> {
    limits::check(rings.iter(), &[])?;
    convex_parts(boundary(rings))
}

/// `ring` moved to its right. It has at least one point.
fn offset(ring: &[Vec2], distance: f32, corners: Corners) -> Ring {
    let mut ring = ring.to_vec();
    ring.dedup();
    if ring.len() > 1 && ring.first() == ring.last() {
        ring.pop();
    }
    let vertices: Vec<Vertex> = match ring[..] {
        [dot] => Vertex::of_segment(dot, dot).into(),
        _ => edges(&ring).map(|(from, to)| Vertex::of_edge(from, to)).collect(),
    };
    let mut moved = Vec::with_capacity(2 * vertices.len());
    for index in 0..vertices.len() {
        let [last, own, next] = [0, 1, 2].map(|step| vertices[(index + step) % vertices.len()]);
        let mut push =
            |way: DVec2| moved.push((own.point.as_dvec2() + way * f64::from(distance)).as_vec2());
        if orientation(last.point, own.point, next.point) >= 0.0 {
            join(last.normal, own.normal, corners, push);
        } else {
            [last.normal, Vec2::ZERO, own.normal].into_iter().for_each(|way| push(way.as_dvec2()));
        }
    }
    moved
}
