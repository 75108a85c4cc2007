use alloc::vec::Vec;
use core::fmt;

use glam::{DVec2, Vec2};

use super::CubicBezier;
use super::cubic::Span;
use super::spline::{self, curve_methods};
use crate::scalar::sqrt;

/// A smooth path through points.
///
/// It is the centripetal kind, which makes no loop or cusp between two points however unevenly they
/// are spaced. Each stretch between two points takes an equal share of `t`.
///
/// ```
/// # use math101_core::prelude::*;
/// let patrol = CatmullRom::new(&[Vec2::ZERO, vec2(4.0, 3.0), vec2(8.0, 0.0)])?;
/// assert_eq!((patrol.at(0.5), patrol.tangent(0.5)), (vec2(4.0, 3.0), Vec2::X));
/// # Ok::<(), math101_core::PathError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct CatmullRom {
    spans: Vec<Span>,
}

/// Why a list of points makes no [`CatmullRom`] path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PathError {
    /// There are no points.
    Empty,
    /// A point holds a NaN or an infinity.
    NotFinite {
        /// The point's place in the list.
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
        let mut points = distinct(points)?;
        if let ([first, second, ..], [.., before, last]) = (&points[..], &points[..]) {
            // Guides in line with the ends, so that the path leaves and arrives straight.
            let (lead_in, lead_out) = (*first * 2.0 - *second, *last * 2.0 - *before);
            points.insert(0, lead_in);
            points.push(lead_out);
        }
        Ok(Self::between_guides(&points))
    }

    /// The loop through all points and smoothly back to the first. Otherwise as [`new`](Self::new).
    ///
    /// # Errors
    ///
    /// If there are no points, or one is not finite.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// let lap = CatmullRom::closed(&[Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]).unwrap();
    /// assert_eq!((lap.at(1.0), lap.tangent(1.0)), (Vec2::X, Vec2::Y));
    /// ```
    pub fn closed(points: &[Vec2]) -> Result<Self, PathError> {
        let mut points = distinct(points)?;
        if points.len() > 1 && points.first() == points.last() {
            points.pop();
        }
        if let (&[first, second, ..], Some(&last)) = (&points[..], points.last()) {
            points.insert(0, last);
            points.extend([first, second]);
        }
        Ok(Self::between_guides(&points))
    }

    curve_methods!("let curve = CatmullRom::new(&[Vec2::ZERO, vec2(6.0, 0.0)]).unwrap();");

    /// The stretches between the points, each as a Bézier.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// let path = CatmullRom::new(&[Vec2::ZERO, Vec2::X, Vec2::ONE]).unwrap();
    /// assert!(path.beziers().map(|stretch| stretch.d).eq([Vec2::X, Vec2::ONE]));
    /// ```
    pub fn beziers(&self) -> impl ExactSizeIterator<Item = CubicBezier> + '_ {
        self.spans.iter().map(CubicBezier::from_span)
    }

    /// `points` is a lone point, or has a guide at each end that the path does not visit.
    fn between_guides(points: &[DVec2]) -> Self {
        let stretch =
            |p: &[DVec2]| Span([p[1], control(p[0], p[1], p[2]), control(p[3], p[2], p[1]), p[2]]);
        let spans = match *points {
            [lone] => alloc::vec![Span([lone; 4])],
            _ => points.windows(4).map(stretch).collect(),
        };
        Self { spans }
    }

    fn spans(&self) -> &[Span] {
        &self.spans
    }
}

fn distinct(points: &[Vec2]) -> Result<Vec<DVec2>, PathError> {
    if let Some(index) = points.iter().position(|point| !point.is_finite()) {
        return Err(PathError::NotFinite { index });
    }
    let mut points: Vec<DVec2> = points.iter().copied().map(DVec2::from).collect();
    points.dedup();
    if points.is_empty() { Err(PathError::Empty) } else { Ok(points) }
}

/// The control point next to `here`, for the stretch towards `next`.
fn control(previous: DVec2, here: DVec2, next: DVec2) -> DVec2 {
    // Centripetal: a stretch takes the square root of its length in time.
    let (before, after) = (sqrt((here - previous).length()), sqrt((next - here).length()));
    let velocity =
        ((here - previous) / before).lerp((next - here) / after, before / (before + after));
    here + velocity * (after / 3.0)
}
