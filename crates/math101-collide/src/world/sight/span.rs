//! A wall as a linear function of the bearing.
//!
//! A *bearing* is a pseudo-angle: where a direction meets the square round the eye, from -1 at the
//! lower right corner to 7 after a counter-clockwise turn. It takes one division, so points in line
//! with the eye get the very same bearing.
//!
//! A point's *depth* is the larger of its coordinates, and its *nearness* is 1 over that. Within one
//! side of the square a wall's nearness is linear in the bearing, as in a depth buffer.

use math101_core::glam::DVec2;

pub(super) const FIRST_BEARING: f64 = -1.0;
pub(super) const FULL_TURN: f64 = 8.0;

/// The direction to the middle of each side of the square. Its bearing is twice its index.
pub(super) const AXES: [DVec2; 4] = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y];

/// The nearness of what the eye touches: more than that of any wall, but finite.
pub(super) const AT_EYE: f64 = 1e100;

#[inline]
pub(super) fn bearing(DVec2 { x, y }: DVec2) -> f64 {
    let is_steep = y.abs() > x.abs();
    let [along, across] = [[x, y], [y, -x]][usize::from(is_steep)];
    [0.0, 2.0, 4.0, 6.0][usize::from(is_steep) + 2 * usize::from(along < 0.0)] + across / along
}

/// The side of the square that a span from `bearing` on lies in.
#[inline]
pub(super) fn side(bearing: f64) -> u8 {
    u8::from(bearing >= 1.0) + u8::from(bearing >= 3.0) + u8::from(bearing >= 5.0)
}

/// How far a wall may be from where it was meant to be.
#[derive(Clone, Copy)]
pub(super) struct Rounding {
    pub(super) error: f32,
    /// The length of the wall. Its direction may be off by `error` over this.
    pub(super) length: f32,
}

impl Rounding {
    pub(super) const NONE: Self = Self { error: 0.0, length: 1.0 };
}

/// A stretch of a wall within one side of the square.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub(super) start: f64,
    pub(super) end: f64,
    /// The nearness of its line at bearing 0, and what each unit of bearing adds.
    pub(super) base: f64,
    pub(super) slope: f64,
    pub(super) rounding: Rounding,
}

impl Span {
    #[inline]
    pub(super) fn nearness(&self, bearing: f64) -> f64 {
        self.base + self.slope * bearing
    }

    /// Whether `next` goes on from its end, along the same line.
    #[inline]
    pub(super) fn leads_to(&self, next: &Self) -> bool {
        (self.end == next.start) & (self.base == next.base) & (self.slope == next.slope)
    }
}

/// Cuts the counter-clockwise turn between two directions at the corners of the square, and visits
/// each piece's side, start and end.
#[inline]
pub(super) fn each_side([from, to]: [DVec2; 2], mut visit: impl FnMut(u8, f64, f64)) {
    let (mut start, end) = (bearing(from), bearing(to));
    let mut side = side(start);
    loop {
        let corner = f64::from(2 * side + 1);
        let is_last = start <= end && end <= corner;
        let stop = if is_last { end } else { corner };
        if start < stop {
            visit(side, start, stop);
        }
        if is_last {
            return;
        }
        side = (side + 1) % 4;
        start = f64::from(2 * side) + FIRST_BEARING;
    }
}
