use core::fmt;

use math101_core::Vec2;

use super::Compound;
#[cfg(feature = "booleans")]
use crate::polygon::boolean::BooleanError;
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
    /// A point of a ring holds a NaN or an infinity.
    RingNotFinite {
        /// The ring's index in the list.
        ring: usize,
        /// The point's index in the ring.
        index: usize,
    },
    /// A shape of a boolean operation, or its pose, holds a NaN or an infinity.
    ShapeNotFinite,
    /// A shape of a boolean operation has no area, or a thick line has no width.
    NoArea,
    /// A width or a distance to grow by is not finite, or leads to points that are not.
    BadDistance,
    /// One shape of a boolean operation reaches over 2³² times as far from the origin as the other.
    OutOfScale,
    /// More than [`Compound::MAX_CROSSINGS`] pairs of edges cross or touch.
    TooManyCrossings,
}

impl CompoundError {
    pub(super) const fn of_outline(error: OutlineError) -> Self {
        match error {
            OutlineError::Flat => Self::Flat,
            OutlineError::SelfCrossing { point } => Self::SelfCrossing { point },
            OutlineError::StrayHole { hole, point } => Self::StrayHole { hole, point },
        }
    }

    #[cfg(feature = "booleans")]
    pub(super) const fn of_boolean(error: BooleanError) -> Self {
        match error {
            BooleanError::TooManyCrossings => Self::TooManyCrossings,
            BooleanError::Outline(error) => Self::of_outline(error),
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
                "the outline crosses itself or a hole at ({}, {}): move the points there apart, \
                 or call `Compound::from_rings`",
                point.x, point.y
            ),
            Self::StrayHole { hole, point } => write!(
                formatter,
                "hole {hole} lies outside the outline or in another hole at ({}, {}): \
                 make an island a compound of its own, or call `Compound::from_rings`",
                point.x, point.y
            ),
            Self::RingNotFinite { ring, index } => write!(
                formatter,
                "point {index} of ring {ring} is not finite: it holds a NaN or an infinity"
            ),
            Self::ShapeNotFinite => formatter
                .write_str("the shape or its pose is not finite: it holds a NaN or an infinity"),
            Self::NoArea => formatter.write_str(
                "the shape has no area, or is too small for where it stands: give it a size, \
                 a radius or a width",
            ),
            Self::BadDistance => formatter
                .write_str("the width or distance is not finite, or leads to points that are not"),
            Self::OutOfScale => formatter.write_str(
                "one shape is too large beside the other: it reaches over 2^32 times as far from \
                 the origin",
            ),
            Self::TooManyCrossings => write!(
                formatter,
                "the edges cross more than {} times: call `simplify_outline` first, \
                 or work in smaller steps",
                Compound::MAX_CROSSINGS
            ),
        }
    }
}

impl core::error::Error for CompoundError {}
