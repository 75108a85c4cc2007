//! Segment intersection by exact orientation tests: two segments cross if each has the other's ends
//! on opposite sides.

use math101_core::raw::{orientation, zero_between};
use math101_core::{Segment, Vec2};

/// What two segments share: the result of [`crossing()`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Crossing {
    /// They cross or touch at one point.
    Point(Vec2),
    /// They lie on one line and share this segment, which points as the first does.
    Segment(Segment),
}

/// Where two segments meet. Touching counts, and whether they do is decided without rounding.
///
/// ```
/// # use math101_collide::prelude::*;
/// let road = Segment::new(vec2(0.0, 0.0), vec2(4.0, 4.0));
/// let river = Segment::new(vec2(0.0, 2.0), vec2(2.0, 0.0));
/// assert_eq!(crossing(&road, &river), Some(Crossing::Point(vec2(1.0, 1.0))));
///
/// let tram = Segment::new(vec2(9.0, 9.0), vec2(3.0, 3.0));
/// let shared = Segment::new(vec2(3.0, 3.0), vec2(4.0, 4.0));
/// assert_eq!(crossing(&road, &tram), Some(Crossing::Segment(shared)));
/// ```
#[doc(alias("intersection", "segments_intersection", "segment_intersects_segment"))]
#[must_use]
pub fn crossing(a: &Segment, b: &Segment) -> Option<Crossing> {
    if ![a.a, a.b, b.a, b.b].iter().all(|end| end.is_finite()) {
        return None;
    }
    let sides = |line: &Segment, of: &Segment| [of.a, of.b].map(|p| orientation(line.a, line.b, p));
    let (ends_of_a, ends_of_b) = (sides(b, a), sides(a, b));
    let on_one_side = |[start, end]: [f64; 2]| start.min(end) > 0.0 || start.max(end) < 0.0;
    if on_one_side(ends_of_a) || on_one_side(ends_of_b) {
        return None;
    }
    if ends_of_a == [0.0; 2] && ends_of_b == [0.0; 2] {
        return collinear_overlap(a, b);
    }
    // Measure along the segment with an end on the other, if there is one: that end is exact.
    let (along, [start, end]) =
        if ends_of_b.contains(&0.0) { (b, ends_of_b) } else { (a, ends_of_a) };
    let point = zero_between(along.a, start, along.b, end);
    // Clamp, so that rounding cannot take the point off a horizontal or vertical segment.
    let within = |point: Vec2, of: &Segment| point.max(of.a.min(of.b)).min(of.a.max(of.b));
    Some(Crossing::Point(within(within(point, a), b)))
}

/// The overlap of two collinear segments. Sorting by x, then y, orders points along their line.
fn collinear_overlap(a: &Segment, b: &Segment) -> Option<Crossing> {
    let precedes = |p: Vec2, q: Vec2| (p.x, p.y) < (q.x, q.y);
    let sorted = |p: Vec2, q: Vec2| if precedes(q, p) { (q, p) } else { (p, q) };
    let ((low_a, high_a), (low_b, high_b)) = (sorted(a.a, a.b), sorted(b.a, b.b));
    let (low, high) = (sorted(low_a, low_b).1, sorted(high_a, high_b).0);
    if precedes(high, low) {
        None
    } else if low == high {
        Some(Crossing::Point(low))
    } else if low_a == a.a {
        Some(Crossing::Segment(Segment::new(low, high)))
    } else {
        Some(Crossing::Segment(Segment::new(high, low)))
    }
}
