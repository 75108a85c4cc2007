use core::fmt;

use super::ColliderId;
use crate::broad::bvh::BoxTree;
use crate::composite::compound::CompoundError;
use crate::composite::grid::GridError;

/// Why a [`World`](crate::World) refused a change. It is as it was before.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum WorldError {
    /// The collider has been removed.
    StaleId(ColliderId),
    /// The pose holds a NaN or an infinity.
    PoseNotFinite,
    /// The shape holds a NaN or an infinity, or would where it stands.
    ShapeNotFinite,
    /// The shape has a negative radius.
    NegativeRadius,
    /// The one-way direction is zero or not finite.
    BadDirection,
    /// The world already holds [`BoxTree::MAX_BOXES`] colliders.
    Full,
    /// The collider has no tiles to change.
    NotAGrid(ColliderId),
    /// The collider's grid refused the tile.
    Grid(GridError),
    /// A motion, a velocity or a time step holds a NaN or an infinity, or leads to one.
    MotionNotFinite,
    /// The collider is a compound or a grid, so it cannot be an actor or in a horde.
    NotConvex(ColliderId),
    /// The collider is a grid, so it cannot be carved or filled.
    IsAGrid(ColliderId),
    /// The collider's compound refused the shape.
    Compound(CompoundError),
}

impl fmt::Display for WorldError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::StaleId(id) => {
                write!(formatter, "{id:?} is stale: it was removed, or is from another world")
            }
            Self::PoseNotFinite => {
                formatter.write_str("the pose is not finite: it holds a NaN or an infinity")
            }
            Self::ShapeNotFinite => {
                formatter.write_str("the shape is not finite: it holds a NaN or an infinity")
            }
            Self::NegativeRadius => formatter.write_str("the shape has a negative radius"),
            Self::BadDirection => {
                formatter.write_str("a one-way direction must be finite and not zero")
            }
            Self::Full => {
                write!(formatter, "a world holds at most {} colliders", BoxTree::MAX_BOXES)
            }
            Self::NotAGrid(id) => {
                write!(formatter, "{id:?} is not a `TileGrid`, so it has no tiles")
            }
            Self::Grid(error) => error.fmt(formatter),
            Self::IsAGrid(id) => {
                write!(formatter, "{id:?} is a `TileGrid`: change its tiles with `set_tile`")
            }
            Self::Compound(error) => error.fmt(formatter),
            Self::MotionNotFinite => {
                formatter.write_str("the motion is not finite: it holds a NaN or an infinity")
            }
            Self::NotConvex(id) => {
                write!(
                    formatter,
                    "{id:?} is a compound or a grid, but an actor or a member of a horde must be convex"
                )
            }
        }
    }
}

impl core::error::Error for WorldError {}
