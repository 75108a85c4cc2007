//! Turns the nearest spans into the corners of an outline.

use alloc::vec::Vec;

use math101_core::Vec2;
use math101_core::glam::DVec2;

use super::span::{AT_EYE, AXES, FULL_TURN, Span, side};
use crate::math::tolerance::{CLIP_ERROR, CONTACT_TOLERANCE, LONG_EDGE, POINT_ERROR};

/// One end of a span.
#[derive(Clone, Copy)]
struct Corner {
    /// From the eye.
    point: DVec2,
    bearing: f64,
    /// Zero at the eye.
    depth: f64,
    /// These are its wall's.
    error: f64,
    length: f64,
}

impl Corner {
    /// Its wall's error, and that of a ray that gets so far.
    fn tolerance(&self) -> f64 {
        self.error + f64::from(CONTACT_TOLERANCE) * self.depth
    }
}

/// `spans` cover the full turn.
pub(super) fn outline(spans: &[Span], eye: Vec2, reach: f64) -> Vec<Vec2> {
    let mut corners = corners(spans, eye, reach);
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

/// Both ends of every span. They start in the middle of the widest, which cannot lie in a crack, and
/// end there a turn later.
fn corners(spans: &[Span], eye: Vec2, reach: f64) -> Vec<Corner> {
    let placing = f64::from(POINT_ERROR * eye.abs().max_element());
    let corner = |span: &Span, bearing: f64, turn: f64| {
        let side = side(span.start);
        // Rounding can put the far end of a wall that is seen edge-on anywhere along its line.
        let nearness = span.nearness(bearing).max(1.0 / reach);
        let depth = if span.base == AT_EYE { 0.0 } else { 1.0 / nearness };
        let direction = DVec2::new(1.0, bearing - f64::from(2 * side));
        Corner {
            point: AXES[usize::from(side)].rotate(direction) * depth,
            bearing: bearing + turn,
            depth,
            error: placing.max(span.rounding.error.into()),
            length: span.rounding.length.into(),
        }
    };
    let width = |index: &usize| (spans[*index].end - spans[*index].start).to_bits();
    let widest = (0..spans.len()).max_by_key(width).unwrap_or(0);
    let (before, after) = spans.split_at(widest);
    let Some((widest, after)) = after.split_first() else { return Vec::new() };
    let middle = widest.start.midpoint(widest.end);

    let mut corners = Vec::with_capacity(2 * spans.len() + 2);
    corners.extend([middle, widest.end].map(|bearing| corner(widest, bearing, 0.0)));
    for (spans, turn) in [(after, 0.0), (before, FULL_TURN)] {
        for span in spans {
            corners.extend([corner(span, span.start, turn), corner(span, span.end, turn)]);
        }
    }
    corners.extend([widest.start, middle].map(|bearing| corner(widest, bearing, FULL_TURN)));
    corners
}

/// Leaves out what lies between two corners that are within rounding of one line of sight. That is
/// the light through a seam, which no ray gets through, or a shadow of no width.
fn close_cracks(corners: &mut Vec<Corner>) {
    let (mut count, mut most_error) = (0, 0.0_f64);
    for index in 0..corners.len() {
        let corner = corners[index];
        most_error = most_error.max(corner.error);
        for earlier in (0..count).rev() {
            let other = &corners[earlier];
            let angle = corner.bearing - other.bearing - f64::from(CONTACT_TOLERANCE);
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
    // A run is held to the line that it starts on, so that it cannot creep round a curve.
    let (mut count, mut run) = (1, None::<Line>);
    for index in 1..corners.len() {
        let (last, next) = (corners[count - 1], corners[index]);
        if last.point.abs_diff_eq(next.point, last.tolerance().max(next.tolerance())) {
            continue;
        }
        if !run.is_some_and(|line| line.goes_on(&last, &next)) {
            (count, run) = (count + 1, Some(Line::new(&last, &next)));
        }
        corners[count - 1] = next;
    }
    // The last corner is the first again.
    corners.truncate(count - 1);
    if let [first, second, .., last] = &corners[..]
        && Line::new(last, first).goes_on(first, second)
    {
        corners.remove(0);
    }
}

#[derive(Clone, Copy)]
struct Line {
    start: DVec2,
    through: DVec2,
    along: DVec2,
}

impl Line {
    fn new(from: &Corner, to: &Corner) -> Self {
        // Measured from the rim of an endless reach, what is near would lose all its digits.
        let through = if from.depth < to.depth { from.point } else { to.point };
        Self { start: from.point, through, along: to.point - from.point }
    }

    /// Whether the step from `last`, which is on it, to `next` leads forwards along it.
    fn goes_on(&self, last: &Corner, next: &Corner) -> bool {
        let aside = self.along.perp_dot(next.point - self.through);
        let tolerance = next.tolerance().max(last.error);
        // An edge between two far ends is rounded too coarsely to stand in for a near corner.
        let [back, on] = [self.start, next.point].map(|end| (end - last.point).abs().max_element());
        LONG_EDGE * back.min(on) <= last.tolerance()
            && aside * aside <= tolerance * tolerance * self.along.length_squared()
            && self.along.dot(next.point - last.point) > 0.0
    }
}
