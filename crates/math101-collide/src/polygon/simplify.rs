//! Ramer-Douglas-Peucker simplification that keeps the topology.
//!
//! The plain method can make an outline cross itself. So each chord that crosses another is split
//! again, until none does.

use alloc::vec;
use alloc::vec::Vec;

use math101_core::raw::distance_to_edge;
use math101_core::{Segment, Vec2};

use super::segment_intersection::{Crossing, crossing};
use crate::broad::bvh::Bvh;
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
    // The first point always stays, so start from one that is surely a corner.
    let (start, _) = farthest(outline, 0..outline.len(), outline[0], outline[0]);
    let closed: Vec<Vec2> = outline[start..].iter().chain(&outline[..=start]).copied().collect();
    let kept = simplify(&closed, tolerance);
    let mut kept: Vec<usize> = kept[1..].iter().map(|i| (i + start) % outline.len()).collect();
    kept.sort_unstable();
    kept.into_iter().map(|index| outline[index]).collect()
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
    simplify(points, tolerance).into_iter().map(|index| points[index]).collect()
}

/// The indices of two points. The segment between them replaces all points in between.
type Chord = (usize, usize);

/// The indices of the points that stay, in order.
fn simplify(points: &[Vec2], tolerance: f32) -> Vec<usize> {
    let tolerance = f64::from(max(tolerance, 0.0));
    let mut chords = Vec::new();
    refine(points, (0, points.len() - 1), tolerance, false, &mut chords);
    loop {
        let line = |&(from, to): &Chord| Segment::new(points[from], points[to]);
        let tree = Bvh::new(chords.iter().map(|chord| line(chord).bounds()));
        let mut finer = Vec::with_capacity(chords.len());
        for (index, chord) in chords.iter().enumerate() {
            let own = line(chord);
            let is_joint = |point: Vec2, of: Segment| point == of.a || point == of.b;
            let is_crossed = chord.1 - chord.0 > 1
                && tree.overlapping(own.bounds()).filter(|&other| other as usize != index).any(
                    |other| match (crossing(&own, &line(&chords[other as usize])), other as usize) {
                        (Some(Crossing::Point(point)), other) => {
                            !(is_joint(point, own) && is_joint(point, line(&chords[other])))
                        }
                        (shared, _) => shared.is_some(),
                    },
                );
            refine(points, *chord, tolerance, is_crossed || own.a == own.b, &mut finer);
        }
        if finer.len() == chords.len() {
            return [0].into_iter().chain(chords.iter().map(|chord| chord.1)).collect();
        }
        chords = finer;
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
