use core::fmt;

use math101_core::{PolygonError, Vec2};

use super::TileGrid;
use super::tile::Tile;

/// Why a [`Tile`] or a [`TileGrid`] could not be made or changed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum GridError {
    /// The grid has a side over [`TileGrid::MAX_SIDE`], or more than [`TileGrid::MAX_TILES`].
    TooLarge {
        /// How many columns were asked for.
        columns: u32,
        /// How many rows were asked for.
        rows: u32,
    },
    /// The tile size is not positive, or the grid would not be finite.
    TileSize(Vec2),
    /// There is no such tile.
    OutOfRange {
        /// The column that was asked for.
        column: u32,
        /// The row that was asked for.
        row: u32,
    },
    /// A slope's height is not from 0 to 1, or a one-way direction is zero or not finite.
    BadTile {
        /// The tile's column.
        column: u32,
        /// The tile's row.
        row: u32,
    },
    /// A tile's outline leaves its cell: it has an x or y outside 0 to 1.
    BadOutline,
    /// The grid would hold more than [`TileGrid::MAX_KINDS`] different tiles.
    TooManyKinds,
    /// A tile's outline is not finite, is not convex, or has no area.
    BadPolygon(PolygonError),
    /// A tile's outline has more than [`Tile::MAX_CORNERS`] corners.
    TooManyCorners {
        /// How many it has, without repeated and collinear points.
        count: usize,
    },
    /// An index for [`TileGrid::from_palette`] is past the end of its tiles.
    NotInPalette {
        /// The column that it was for.
        column: u32,
        /// The row that it was for.
        row: u32,
    },
}

impl fmt::Display for GridError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge { columns, rows } => write!(
                formatter,
                "a grid of {columns} by {rows} is too large: the limits are {} tiles a side and \
                 {} in all, so use several grids",
                TileGrid::MAX_SIDE,
                TileGrid::MAX_TILES
            ),
            Self::TileSize(size) => write!(
                formatter,
                "the tile size ({}, {}) must be positive and finite; \
                 for y down, keep it positive and flip the sloped tiles",
                size.x, size.y
            ),
            Self::OutOfRange { column, row } => {
                write!(formatter, "column {column}, row {row} is outside the grid")
            }
            Self::BadTile { column, row } => write!(
                formatter,
                "the tile at column {column}, row {row} needs slope heights from 0 to 1, \
                 and a one-way direction that is finite and not zero"
            ),
            Self::BadOutline => formatter.write_str(
                "a tile's outline leaves its cell: x and y must be from 0 to 1, \
                 so divide pixels by the tile size",
            ),
            Self::TooManyKinds => write!(
                formatter,
                "a grid holds at most {} different tiles: use fewer slopes and tags, or a `Compound`",
                TileGrid::MAX_KINDS
            ),
            // A polygon's own advice for these two names shapes that a tile cannot hold.
            Self::BadPolygon(PolygonError::Flat) => formatter.write_str(
                "a tile's outline has no area: give three points that are not on one line, \
                 or use `Tile::EMPTY`",
            ),
            Self::BadPolygon(PolygonError::Concave { index }) => write!(
                formatter,
                "a tile's outline must be convex, but is concave at point {index}: call \
                 `convex_hull` to fill the dent, or make it a collider with `Compound::from_outline`"
            ),
            Self::BadPolygon(error) => {
                write!(formatter, "a tile's outline must be a convex polygon, but {error}")
            }
            Self::TooManyCorners { count } => write!(
                formatter,
                "a tile's outline has {count} corners, and the limit is {}: thin it out with \
                 `simplify_outline`, or make it a collider with `Polygon::new`",
                Tile::MAX_CORNERS
            ),
            Self::NotInPalette { column, row } => write!(
                formatter,
                "the index for column {column}, row {row} is past the end of the list of tiles"
            ),
        }
    }
}

impl core::error::Error for GridError {}
