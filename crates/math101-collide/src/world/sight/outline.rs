//! Turns the nearest spans into the corners of an outline.

use alloc::vec::Vec;

use math101_core::Vec2;
use math101_core::glam::DVec2;

use super::span::{AT_EYE, AXES, FULL_TURN, Span, side};
use crate::math::tolerance::{CLIP_ERROR, CONTACT_TOLERANCE};

/// One end of a span.
#[derive(Clone, Copy)]
struct Corner {
    /// From the eye.
    point: DVec2,
    bearing: f64,
    /// Zero at the eye.
    depth: f64,
    error: f64,
    /// That of its wall.
    length: f64,
}

/// `spans` cover the full turn.
pub(super) fn outline(spans: &[Span], eye: Vec2) -> Vec<Vec2> {
    let mut corners = corners(spans);
    close_cracks(&mut corners);
    straighten(&mut corners);
    let place = |corner: &Corner| {
        // Where the sum cancels, what is left of it is the rounding of `f64`.
        let point = eye.as_dvec2() + corner.point;
        let is_zero = point.abs().cmple(DVec2::splat(CLIP_ERROR * corner.depth));
        DVec2::select(is_zero, DVec2::ZERO, point).as_vec2()
    };
    let mut points: Vec<Vec2> = corners.iter().map(place).collect();
    points.dedup();
    if points.first() == points.last() {
        points.pop();
    }
    if points.len() < 3 { Vec::new() } else { points }
}

/// Both ends of every span. They start at the nearest, which cannot lie in a crack, and end with it
/// a turn later.
fn corners(spans: &[Span]) -> Vec<Corner> {
    let mut corners = Vec::with_capacity(2 * spans.len() + 1);
    for span in spans {
        let side = side(span.start);
        corners.extend([span.start, span.end].map(|bearing| {
            let depth = if span.base == AT_EYE { 0.0 } else { 1.0 / span.nearness(bearing) };
            let direction = DVec2::new(1.0, bearing - f64::from(2 * side));
            Corner {
                point: AXES[usize::from(side)].rotate(direction) * depth,
                bearing,
                depth,
                error: f64::from(span.rounding.error) + f64::from(CONTACT_TOLERANCE) * depth,
                length: span.rounding.length.into(),
            }
        }));
    }
    let nearest = (0..corners.len()).min_by_key(|&index| corners[index].depth.to_bits());
    if let Some(nearest) = nearest {
        let first = corners[nearest];
        corners[..=nearest].iter_mut().for_each(|corner| corner.bearing += FULL_TURN);
        corners.rotate_left(nearest + 1);
        corners.insert(0, first);
    }
    corners
}

/// Leaves out what lies between two corners that are within rounding of one line of sight. That is
/// the light through a seam, which no ray gets through.
fn close_cracks(corners: &mut Vec<Corner>) {
    let (mut count, mut most_error) = (0, 0.0_f64);
    for index in 0..corners.len() {
        let corner = corners[index];
        most_error = most_error.max(corner.error);
        for earlier in (0..count).rev() {
            let other = &corners[earlier];
            let angle = corner.bearing - other.bearing;
            if angle * corner.depth > most_error {
                break;
            }
            // Between two parts that the eye touches, the crack is as long as they are.
            let depth = corner.depth.max(other.depth);
            let lever = if depth > 0.0 { depth } else { corner.length.min(other.length) };
            if angle * lever <= corner.error.max(other.error) {
                count = earlier + 1;
            }
        }
        corners[count] = corner;
        count += 1;
    }
    corners.truncate(count);
}

/// Leaves out the corners that repeat another, or lie in the middle of a straight line.
fn straighten(corners: &mut Vec<Corner>) {
    let is_same = |a: &Corner, b: &Corner| a.point.abs_diff_eq(b.point, a.error.max(b.error));
    // A run is held to the direction that it starts in, so that it cannot creep round a curve.
    let goes_on = |start: &Corner, along: DVec2, last: &Corner, next: &Corner| {
        let (aside, error) = (along.perp_dot(next.point - start.point), next.error.max(last.error));
        aside * aside <= error * error * along.length_squared()
            && along.dot(next.point - last.point) > 0.0
    };
    let (mut count, mut along) = (1, DVec2::ZERO);
    for index in 1..corners.len() {
        let (last, next) = (corners[count - 1], corners[index]);
        if is_same(&last, &next) {
            continue;
        }
        if count < 2 || !goes_on(&corners[count - 2], along, &last, &next) {
            (count, along) = (count + 1, next.point - last.point);
        }
        corners[count - 1] = next;
    }
    // The last corner is the first again.
    corners.truncate(count - 1);
    if let [first, second, .., last] = &corners[..]
        && goes_on(last, first.point - last.point, first, second)
    {
        corners.remove(0);
    }
}
