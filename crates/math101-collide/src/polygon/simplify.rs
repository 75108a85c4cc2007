//! Ramer-Douglas-Peucker simplification that keeps the topology.
//!
//! The plain method can make an outline cross itself. So each chord that crosses another, or that
//! cuts off another outline, is split again, until none does.

use alloc::vec;
use alloc::vec::Vec;

use math101_core::raw::distance_to_edge;
use math101_core::{Aabb, Segment, Vec2};

use super::point_in_polygon::outline_contains;
use super::segment_intersection::{Crossing, crossing};
use crate::broad::bvh::Bvh;
use crate::math::aabb::Bounds;
use crate::math::scalar::max;

/// Some of the points of a closed outline, such that none of the others is more than `tolerance`
/// from the result.
///
/// An outline that does not cross itself still does not, and one with an area keeps at least three
/// points. Outlines are simplified one by one, so leave a hole more than `tolerance` from the outer
/// one. A list with a NaN or an infinity in it comes back unchanged.
///
/// ```
/// # use math101_collide::prelude::*;
/// let traced = [vec2(0.0, 0.0), vec2(5.0, 0.1), vec2(9.0, 0.0), vec2(9.0, 9.0), vec2(4.1, 4.0)];
/// assert_eq!(simplify_outline(&traced, 0.2), [traced[0], traced[2], traced[3]]);
/// ```
#[doc(alias("rdp", "douglas_peucker"))]
#[must_use]
pub fn simplify_outline(outline: &[Vec2], tolerance: f32) -> Vec<Vec2> {
    if outline.is_empty() || !outline.iter().all(|point| point.is_finite()) {
        return outline.to_vec();
    }
    simplify_outlines(&[outline], tolerance).concat()
}

/// [`simplify_outline()`] for outlines that must not cross each other either. Each has a point, and
/// all are finite.
pub(super) fn simplify_outlines(outlines: &[impl AsRef<[Vec2]>], tolerance: f32) -> Vec<Vec<Vec2>> {
    let (mut points, mut lines, mut starts) = (Vec::new(), Vec::new(), Vec::new());
    for outline in outlines.iter().map(AsRef::as_ref) {
        // The first point always stays, so start from one that is surely a corner.
        let (start, _) = farthest(outline, 0..outline.len(), outline[0], outline[0]);
        lines.push((points.len(), points.len() + outline.len()));
        points.extend(outline[start..].iter().chain(&outline[..=start]));
        starts.push(start);
    }
    let chords = simplify(&points, &lines, tolerance);
    let ring = |(chords, start): (&[Chord], usize)| {
        let (first, count) = (chords[0].0, chords[chords.len() - 1].1 - chords[0].0);
        let mut kept: Vec<Vec2> = chords.iter().map(|chord| points[chord.0]).collect();
        kept.rotate_left(chords.partition_point(|chord| chord.0 - first + start < count));
        kept
    };
    chords.chunk_by(|a, b| a.1 == b.0).zip(starts).map(ring).collect()
}

/// [`simplify_outline()`] for an open line, which keeps both its ends.
///
/// ```
/// # use math101_collide::prelude::*;
/// let stroke = [vec2(0.0, 0.0), vec2(1.0, 0.1), vec2(2.0, 0.0), vec2(3.0, 5.0)];
/// assert_eq!(simplify_polyline(&stroke, 0.2), [stroke[0], stroke[2], stroke[3]]);
/// ```
#[doc(alias("rdp", "douglas_peucker"))]
#[must_use]
pub fn simplify_polyline(points: &[Vec2], tolerance: f32) -> Vec<Vec2> {
    if points.len() < 3 || !points.iter().all(|point| point.is_finite()) {
        return points.to_vec();
    }
    let chords = simplify(points, &[(0, points.len() - 1)], tolerance);
    [points[0]].into_iter().chain(chords.iter().map(|chord| points[chord.1])).collect()
}

/// The indices of two points. The segment between them replaces all points in between.
type Chord = (usize, usize);

/// The chords that replace `lines`, in order.
fn simplify(points: &[Vec2], lines: &[Chord], tolerance: f32) -> Vec<Chord> {
    let tolerance = f64::from(max(tolerance, 0.0));
    let mut chords = Vec::new();
    lines.iter().for_each(|&line| refine(points, line, tolerance, false, &mut chords));
    let segment = |&(from, to): &Chord| Segment::new(points[from], points[to]);
    let line_of = |chord: &Chord| lines.partition_point(|line| line.1 < chord.1);
    loop {
        let tree = Bvh::new(chords.iter().map(|chord| segment(chord).bounds()));
        let is_wrong = |chord: &Chord| {
            let (own, replaced) = (segment(chord), &points[chord.0..=chord.1]);
            let dots = replaced.iter().map(|&point| Aabb::from_ordered(point, point));
            let area = dots.fold(own.bounds(), |all, dot| all.union(&dot));
            let near = tree.overlapping(area).map(|other| &chords[other as usize]);
            near.filter(|&other| other != chord).any(|other| {
                // Unless the two cross, one point tells on which side all of another line is.
                let (line, Segment { a, b }) = (line_of(other), segment(other));
                let is_first_of_another = lines[line].0 == other.0 && line != line_of(chord);
                let point = if a == own.a || a == own.b { a.midpoint(b) } else { a };
                are_crossing(own, segment(other))
                    || is_first_of_another && outline_contains(replaced, point)
            })
        };
        let mut finer = Vec::with_capacity(chords.len());
        for chord in &chords {
            let must_split =
                chord.1 - chord.0 > 1 && (points[chord.0] == points[chord.1] || is_wrong(chord));
            refine(points, *chord, tolerance, must_split, &mut finer);
        }
        if finer.len() == chords.len() {
            return chords;
        }
        chords = finer;
    }
}

/// Whether they share more than an end of both.
fn are_crossing(a: Segment, b: Segment) -> bool {
    match crossing(&a, &b) {
        Some(Crossing::Point(point)) => [a, b].iter().any(|own| point != own.a && point != own.b),
        shared => shared.is_some(),
    }
}

/// Splits `whole` at its farthest point until it is within `tolerance`. With `must_split`, it does
/// so at least once.
fn refine(points: &[Vec2], whole: Chord, tolerance: f64, must_split: bool, out: &mut Vec<Chord>) {
    // A spiral would split off one point at a time. From this depth on, split in the middle to
    // bound the work.
    const MAX_DEPTH: u32 = 64;
    let mut stack = vec![(whole, 0)];
    while let Some(((from, to), depth)) = stack.pop() {
        let (middle, distance) = farthest(points, from + 1..to, points[from], points[to]);
        if distance > if must_split && depth == 0 { 0.0 } else { tolerance } {
            let middle = if depth < MAX_DEPTH { middle } else { from.midpoint(to) };
            stack.extend([((middle, to), depth + 1), ((from, middle), depth + 1)]);
        } else {
            out.push((from, to));
        }
    }
}

fn farthest(points: &[Vec2], among: core::ops::Range<usize>, a: Vec2, b: Vec2) -> (usize, f64) {
    let distances = among.map(|index| (index, distance_to_edge(points[index], a, b)));
    distances.fold((0, 0.0), |best, next| if next.1 > best.1 { next } else { best })
}
