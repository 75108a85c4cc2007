use alloc::vec::Vec;
use core::fmt;

use glam::{DVec2, Vec2};

use super::CubicBezier;
use super::cubic::Cubic;
use super::spline::{self, curve_methods};
use crate::scalar::sqrt;

/// A smooth path through points: a centripetal Catmull-Rom spline.
///
/// Unlike the uniform kind, it makes no loop or cusp between two points however unevenly they are
/// spaced. Each piece between two points takes an equal share of `t`.
///
/// ```
/// # use math101_core::prelude::*;
/// let patrol = CatmullRom::new(&[Vec2::ZERO, vec2(4.0, 3.0), vec2(8.0, 0.0)])?;
/// assert_eq!((patrol.at(0.5), patrol.tangent(0.5)), (vec2(4.0, 3.0), Vec2::X));
/// # Ok::<(), math101_core::PathError>(())
/// ```
#[doc(alias = "spline")]
#[derive(Clone, Debug, PartialEq)]
pub struct CatmullRom {
    cubics: Vec<Cubic>,
}

/// Why a list of points makes no [`CatmullRom`] path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PathError {
    /// There are no points.
    Empty,
    /// A point holds a NaN or an infinity.
    NotFinite {
        /// The point's index in the list.
        index: usize,
    },
}

impl fmt::Display for PathError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => formatter.write_str("a path needs at least one point"),
            Self::NotFinite { index } => {
                write!(formatter, "point {index} is not finite: it holds a NaN or an infinity")
            }
        }
    }
}

impl core::error::Error for PathError {}

impl CatmullRom {
    /// The path from the first point to the last. A point that repeats the one before is dropped,
    /// and a lone point makes a path of no length.
    ///
    /// # Errors
    ///
    /// If there are no points, or one is not finite.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// assert_eq!(CatmullRom::new(&[Vec2::X, Vec2::X, Vec2::ONE]).unwrap().length(), 1.0);
    /// ```
    pub fn new(points: &[Vec2]) -> Result<Self, PathError> {
        let mut points = finite_without_repeats(points)?;
        if let ([first, second, ..], [.., before, last]) = (&points[..], &points[..]) {
            // Extrapolate a phantom point beyond each end, so that the end tangents point along the
            // first and last chords.
            let (lead_in, lead_out) = (*first * 2.0 - *second, *last * 2.0 - *before);
            points.insert(0, lead_in);
            points.push(lead_out);
        }
        Ok(Self::from_padded(&points))
    }

    /// The loop through all points and smoothly back to the first. Otherwise as [`new`](Self::new).
    ///
    /// # Errors
    ///
    /// If there are no points, or one is not finite.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// let circuit = CatmullRom::closed(&[Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]).unwrap();
    /// assert_eq!((circuit.at(1.0), circuit.tangent(1.0)), (Vec2::X, Vec2::Y));
    /// ```
    pub fn closed(points: &[Vec2]) -> Result<Self, PathError> {
        let mut points = finite_without_repeats(points)?;
        if points.len() > 1 && points.first() == points.last() {
            points.pop();
        }
        if let (&[first, second, ..], Some(&last)) = (&points[..], points.last()) {
            points.insert(0, last);
            points.extend([first, second]);
        }
        Ok(Self::from_padded(&points))
    }

    curve_methods!("let curve = CatmullRom::new(&[Vec2::ZERO, vec2(6.0, 0.0)]).unwrap();");

    /// The pieces between the points, each as a Bézier.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// let path = CatmullRom::new(&[Vec2::ZERO, Vec2::X, Vec2::ONE]).unwrap();
    /// assert!(path.beziers().map(|piece| piece.d).eq([Vec2::X, Vec2::ONE]));
    /// ```
    pub fn beziers(&self) -> impl ExactSizeIterator<Item = CubicBezier> + '_ {
        self.cubics.iter().map(CubicBezier::from_cubic)
    }

    /// Converts each run of four points to the Bézier between its middle two. `points` is a single
    /// point, or has an extra point at each end that only sets the tangent there.
    fn from_padded(points: &[DVec2]) -> Self {
        let piece = |p: &[DVec2]| {
            Cubic([p[1], control_point(p[0], p[1], p[2]), control_point(p[3], p[2], p[1]), p[2]])
        };
        let cubics = match *points {
            [lone] => alloc::vec![Cubic([lone; 4])],
            _ => points.windows(4).map(piece).collect(),
        };
        Self { cubics }
    }

    fn cubics(&self) -> &[Cubic] {
        &self.cubics
    }
}

fn finite_without_repeats(points: &[Vec2]) -> Result<Vec<DVec2>, PathError> {
    if let Some(index) = points.iter().position(|point| !point.is_finite()) {
        return Err(PathError::NotFinite { index });
    }
    let mut points: Vec<DVec2> = points.iter().copied().map(DVec2::from).collect();
    points.dedup();
    if points.is_empty() { Err(PathError::Empty) } else { Ok(points) }
}

/// The Bézier control point next to `here`, for the piece that runs to `next`.
fn control_point(previous: DVec2, here: DVec2, next: DVec2) -> DVec2 {
    debug_assert!(previous != here && here != next, "repeated points were dropped");
    // Centripetal parameterization: each knot interval is the square root of its chord's length.
    let (before, after) = (sqrt((here - previous).length()), sqrt((next - here).length()));
    let velocity =
        ((here - previous) / before).lerp((next - here) / after, before / (before + after));
    here + velocity * (after / 3.0)
}
