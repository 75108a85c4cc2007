use core::fmt;

use math101_core::Vec2;

use super::Compound;
use crate::polygon::decompose::OutlineError;

/// Why shapes or points make no [`Compound`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum CompoundError {
    /// There are no shapes, or a polyline has fewer than two different points.
    Empty,
    /// There are more shapes or points than [`Compound::MAX_PARTS`].
    TooLarge,
    /// A shape or a point holds a NaN or an infinity.
    NotFinite {
        /// Its index in its list.
        index: usize,
        /// The hole whose list that is, if any.
        hole: Option<usize>,
    },
    /// A shape has a negative radius.
    NegativeRadius {
        /// Its index in the list.
        index: usize,
    },
    /// The outline encloses no area.
    Flat,
    /// The outline or a hole crosses itself or another.
    SelfCrossing {
        /// Where.
        point: Vec2,
    },
    /// A hole lies outside the outline, or in another hole.
    StrayHole {
        /// Its index in the list of holes.
        hole: usize,
        /// One of its points that does.
        point: Vec2,
    },
}

impl CompoundError {
    pub(super) const fn of_outline(error: OutlineError) -> Self {
        match error {
            OutlineError::Flat => Self::Flat,
            OutlineError::SelfCrossing { point } => Self::SelfCrossing { point },
            OutlineError::StrayHole { hole, point } => Self::StrayHole { hole, point },
        }
    }
}

impl fmt::Display for CompoundError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => formatter.write_str(
                "there is nothing to build from: give at least one shape, or two different points",
            ),
            Self::TooLarge => write!(
                formatter,
                "there are more than {} shapes or points: use several compounds, \
                 or call `simplify_outline` first",
                Compound::MAX_PARTS
            ),
            Self::NotFinite { index, hole } => {
                match hole {
                    Some(hole) => write!(formatter, "point {index} of hole {hole}")?,
                    None => write!(formatter, "shape or point {index}")?,
                }
                formatter.write_str(" is not finite: it holds a NaN or an infinity")
            }
            Self::NegativeRadius { index } => write!(formatter, "shape {index} has a negative radius"),
            Self::Flat => formatter.write_str(
                "the outline encloses no area: for walls without one, call `Compound::from_polyline`",
            ),
            Self::SelfCrossing { point } => write!(
                formatter,
                "the outline crosses itself or a hole at ({}, {}): move the points there apart",
                point.x, point.y
            ),
            Self::StrayHole { hole, point } => write!(
                formatter,
                "hole {hole} lies outside the outline or in another hole at ({}, {}): \
                 make an island a compound of its own",
                point.x, point.y
            ),
        }
    }
}

impl core::error::Error for CompoundError {}
