use alloc::vec::Vec;

use glam::Vec2;

use super::cubic::Cubic;
use super::spline::locate;

/// The resolution of the arc-length table. Between two samples, `t` is interpolated linearly.
const SAMPLES_PER_CUBIC: usize = 64;

/// A curve parameterized by arc length, as any curve's `track()` returns it.
///
/// Points lie on the curve, and within 0.1% of its length from the exact position.
///
/// ```
/// # use math101_core::prelude::*;
/// let track = QuadraticBezier::new(Vec2::ZERO, Vec2::ZERO, vec2(10.0, 0.0)).track();
/// let (speed, seconds) = (2.0, 1.5);
/// assert!(approx_eq(track.at(speed * seconds), vec2(3.0, 0.0), 0.01));
/// ```
#[doc(alias = "arc_length_parameterization")]
#[derive(Clone, Debug, PartialEq)]
pub struct Track {
    cubics: Vec<Cubic>,
    /// The arc length from the start, at even steps of `t`, from 0 to 1.
    arc_lengths: Vec<f64>,
}

impl Track {
    pub(super) fn new(cubics: &[Cubic]) -> Self {
        let (mut arc_lengths, mut distance) = (alloc::vec![0.0], 0.0);
        for mut rest in cubics.iter().copied() {
            // Splitting off 1/n of the rest, with n pieces to go, gives equal steps of `t`.
            for remaining in (1..=SAMPLES_PER_CUBIC).rev() {
                let (piece, after) = rest.split(1.0 / remaining as f64);
                (rest, distance) = (after, distance + piece.length());
                arc_lengths.push(distance);
            }
        }
        Self { cubics: cubics.to_vec(), arc_lengths }
    }

    /// The distance from the start to the end.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// assert_eq!(CatmullRom::new(&[Vec2::ZERO, vec2(3.0, 4.0)]).unwrap().track().length(), 5.0);
    /// ```
    #[doc(alias = "get_baked_length")]
    #[must_use]
    pub fn length(&self) -> f32 {
        self.arc_lengths[self.arc_lengths.len() - 1] as f32
    }

    /// The point at `distance` from the start, which is clamped to the track. To go round a loop,
    /// pass `distance % track.length()`.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// let track = CatmullRom::new(&[Vec2::ZERO, vec2(3.0, 4.0)]).unwrap().track();
    /// assert_eq!((track.at(2.5), track.at(99.0)), (vec2(1.5, 2.0), vec2(3.0, 4.0)));
    /// ```
    #[doc(alias = "sample_baked")]
    #[must_use]
    pub fn at(&self, distance: f32) -> Vec2 {
        let (cubic, t) = self.locate(distance);
        cubic.at(t).as_vec2()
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
        let (cubic, t) = self.locate(distance);
        cubic.tangent(t).as_vec2()
    }

    fn locate(&self, distance: f32) -> (&Cubic, f64) {
        let pieces = self.arc_lengths.len() - 1;
        if distance >= self.length() {
            return locate(&self.cubics, 1.0);
        }
        let distance = f64::from(distance);
        let index = self.arc_lengths[1..pieces].partition_point(|&length| length <= distance);
        let (from, to) = (self.arc_lengths[index], self.arc_lengths[index + 1]);
        let fraction = if to > from { (distance - from) / (to - from) } else { 0.0 };
        locate(&self.cubics, (index as f64 + fraction) / pieces as f64)
    }
}
