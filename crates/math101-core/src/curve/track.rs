use alloc::vec::Vec;

use glam::Vec2;

use super::cubic::Span;
use super::spline::locate;

/// Between two marks the speed is taken as constant.
const MARKS_PER_SPAN: usize = 64;

/// A curve measured out by distance, as any curve's `track()` returns it.
///
/// Points lie on the curve, and within 0.1% of its length from where they should.
///
/// ```
/// # use math101_core::prelude::*;
/// let track = QuadraticBezier::new(Vec2::ZERO, Vec2::ZERO, vec2(10.0, 0.0)).track();
/// let (speed, seconds) = (2.0, 1.5);
/// assert!(approx_eq(track.at(speed * seconds), vec2(3.0, 0.0), 0.01));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Track {
    spans: Vec<Span>,
    /// The distance from the start at even steps of `t`, from 0 to 1.
    marks: Vec<f64>,
}

impl Track {
    pub(super) fn new(spans: &[Span]) -> Self {
        let (mut marks, mut distance) = (alloc::vec![0.0], 0.0);
        for mut rest in spans.iter().copied() {
            for left in (1..=MARKS_PER_SPAN).rev() {
                let (piece, after) = rest.split(1.0 / left as f64);
                (rest, distance) = (after, distance + piece.length());
                marks.push(distance);
            }
        }
        Self { spans: spans.to_vec(), marks }
    }

    /// The distance from the start to the end.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// assert_eq!(CatmullRom::new(&[Vec2::ZERO, vec2(3.0, 4.0)]).unwrap().track().length(), 5.0);
    /// ```
    #[must_use]
    pub fn length(&self) -> f32 {
        self.marks[self.marks.len() - 1] as f32
    }

    /// The point at `distance` from the start, which is clamped to the track. To go round a loop,
    /// pass `distance % track.length()`.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// let track = CatmullRom::new(&[Vec2::ZERO, vec2(3.0, 4.0)]).unwrap().track();
    /// assert_eq!((track.at(2.5), track.at(99.0)), (vec2(1.5, 2.0), vec2(3.0, 4.0)));
    /// ```
    #[must_use]
    pub fn at(&self, distance: f32) -> Vec2 {
        let (span, t) = self.locate(distance);
        span.at(t).as_vec2()
    }

    /// The unit vector along the track at `distance`, which is clamped likewise. It is zero only if
    /// the track has no length.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// let track = CatmullRom::new(&[Vec2::ZERO, vec2(3.0, 4.0)]).unwrap().track();
    /// assert_eq!(track.tangent(1.0), vec2(0.6, 0.8));
    /// ```
    #[must_use]
    pub fn tangent(&self, distance: f32) -> Vec2 {
        let (span, t) = self.locate(distance);
        span.tangent(t).as_vec2()
    }

    fn locate(&self, distance: f32) -> (&Span, f64) {
        let pieces = self.marks.len() - 1;
        if distance >= self.length() {
            return locate(&self.spans, 1.0);
        }
        let distance = f64::from(distance);
        let index = self.marks[1..pieces].partition_point(|&mark| mark <= distance);
        let (from, to) = (self.marks[index], self.marks[index + 1]);
        let part = if to > from { (distance - from) / (to - from) } else { 0.0 };
        locate(&self.spans, (index as f64 + part) / pieces as f64)
    }
}
