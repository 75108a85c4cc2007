mod cells;
mod edges;
mod error;
mod kind;
mod neighbors;
mod occupancy;
mod palette;
mod ray;
#[cfg(feature = "serde")]
mod saved;
mod search;
mod tile;
mod walk;

use alloc::vec::Vec;
use core::fmt;

pub(crate) use edges::Platforms;
pub use error::GridError;
use math101_core::{Aabb, Shape, Vec2};
use occupancy::Occupancy;
use palette::Palette;
pub(crate) use ray::RayWalk;
pub(crate) use search::Cell;
pub use tile::Tile;

use crate::math::aabb::Bounds;

/// A tile map. It goes into every query, and acts as one solid: nothing snags on its seams.
///
/// Tile (0, 0) spans from the origin to the tile size. Columns count along x, and rows along y.
///
/// ```
/// # use math101_collide::prelude::*;
/// let floor = |_, row| if row == 0 { Tile::SOLID } else { Tile::EMPTY };
/// let level = TileGrid::from_fn(100, 20, vec2(16.0, 16.0), floor)?;
/// let hit = raycast(&Ray::new(vec2(40.0, 99.0), Vec2::NEG_Y, 999.0), &level).unwrap();
/// assert_eq!((hit.point, level.cell(hit.part)), (vec2(40.0, 16.0), Some((2, 0))));
/// # Ok::<(), math101_collide::GridError>(())
/// ```
#[doc(alias("tilemap", "Voxels", "TileMapLayer", "TilemapCollider2D"))]
#[derive(Clone)]
pub struct TileGrid {
    /// Of columns, and of rows.
    counts: [u32; 2],
    tile_size: Vec2,
    /// The reciprocal of the tile size.
    per_unit: Vec2,
    /// Row by row.
    kinds: Vec<u16>,
    palette: Palette,
    occupancy: Occupancy,
}

impl TileGrid {
    /// The most columns, and the most rows. Farther out, `f32` cannot place a shape within a tile.
    pub const MAX_SIDE: u32 = 1 << 17;

    /// The most tiles in all: 16,384 × 16,384.
    pub const MAX_TILES: u32 = 1 << 28;

    /// The most different tiles in one grid. Tiles that differ only in their tag are different.
    pub const MAX_KINDS: usize = 1 << 16;

    /// A grid that asks `tile(column, row)` for each of its tiles, row by row.
    ///
    /// # Errors
    ///
    /// If the grid is too large or the tile size is not positive, before anything is allocated; or
    /// if a tile is not valid, or there are too many different ones.
    pub fn from_fn(
        columns: u32,
        rows: u32,
        tile_size: Vec2,
        mut tile: impl FnMut(u32, u32) -> Tile,
    ) -> Result<Self, GridError> {
        let mut last = 0;
        Self::from_kinds(columns, rows, tile_size, |palette, column, row| {
            last = palette.acquire(&checked(tile(column, row), column, row)?, tile_size, last)?;
            Ok(last)
        })
    }

    /// A grid that asks `index(column, row)` for the place of each tile in `tiles`, row by row.
    ///
    /// It checks each different tile once, where [`from_fn`](Self::from_fn) checks each cell.
    ///
    /// ```
    /// # use math101_collide::prelude::*;
    /// let (tiles, map) = ([Tile::EMPTY, Tile::SOLID, Tile::slope(0.0, 1.0)], [[0, 2, 1], [1, 1, 1]]);
    /// let index = |column: u32, row: u32| map[1 - row as usize][column as usize];
    /// let level = TileGrid::from_palette(3, 2, Vec2::ONE, &tiles, index)?;
    /// assert_eq!(level.get(1, 1), Some(tiles[2]));
    /// # Ok::<(), math101_collide::GridError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of `from_fn`, and if an index is past the end of `tiles`.
    #[doc(alias("tileset"))]
    pub fn from_palette(
        columns: u32,
        rows: u32,
        tile_size: Vec2,
        tiles: &[Tile],
        mut index: impl FnMut(u32, u32) -> usize,
    ) -> Result<Self, GridError> {
        let mut kinds: Vec<Option<u16>> = alloc::vec![None; tiles.len()];
        // A slice that is moved in stays in registers, where a borrowed vector is read for each cell.
        let kinds = &mut kinds[..];
        Self::from_kinds(columns, rows, tile_size, move |palette, column, row| {
            let index = index(column, row);
            if let Some(&Some(kind)) = kinds.get(index) {
                return Ok(kind);
            }
            let kind = acquire_new(palette, tiles.get(index), tile_size, [column, row])?;
            Ok(*kinds[index].insert(kind))
        })
    }

    /// `kind(palette, column, row)` gives each cell's kind. It need acquire each kind only once.
    fn from_kinds(
        columns: u32,
        rows: u32,
        tile_size: Vec2,
        mut kind: impl FnMut(&mut Palette, u32, u32) -> Result<u16, GridError>,
    ) -> Result<Self, GridError> {
        if columns.max(rows) > Self::MAX_SIDE || columns.saturating_mul(rows) > Self::MAX_TILES {
            return Err(GridError::TooLarge { columns, rows });
        }
        let size = tile_size * Vec2::new(columns as f32, rows as f32);
        let is_positive = tile_size.cmpge(Vec2::splat(f32::MIN_POSITIVE)).all();
        if !(is_positive && Aabb::from_corners(tile_size, size).is_in_range()) {
            return Err(GridError::TileSize(tile_size));
        }
        let (mut kinds, mut palette) = (alloc::vec![0; (columns * rows) as usize], Palette::new());
        for (row, cells) in (0..).zip(kinds.chunks_mut(columns.max(1) as usize)) {
            for (column, cell) in (0..).zip(cells) {
                *cell = kind(&mut palette, column, row)?;
            }
        }
        palette.recount(&kinds);
        let is_filled: Vec<bool> = palette.tiles().map(|tile| !tile.is_empty()).collect();
        let occupancy = Occupancy::new(columns, rows, &kinds, |kind| is_filled[usize::from(kind)]);
        let per_unit = tile_size.recip();
        Ok(Self { counts: [columns, rows], tile_size, per_unit, kinds, palette, occupancy })
    }

    /// How many tiles wide it is.
    #[must_use]
    pub const fn columns(&self) -> u32 {
        self.counts[0]
    }

    /// How many tiles high it is.
    #[must_use]
    pub const fn rows(&self) -> u32 {
        self.counts[1]
    }

    /// The width and height of one tile.
    #[must_use]
    pub const fn tile_size(&self) -> Vec2 {
        self.tile_size
    }

    /// The box round all cells, empty ones too.
    #[must_use]
    pub fn bounds(&self) -> Aabb {
        Aabb::from_corners(Vec2::ZERO, self.corner(self.counts))
    }

    /// The tile in a cell. `None` outside the grid.
    #[must_use]
    pub fn get(&self, column: u32, row: u32) -> Option<Tile> {
        self.has([column, row]).then(|| *self.tile([column, row]))
    }

    /// Changes one tile, in a time that does not depend on the size of the grid.
    ///
    /// # Errors
    ///
    /// If the cell is outside the grid, the tile is not valid, or it would be one kind too many.
    /// The grid stays as it was.
    #[doc(alias("set_cell", "SetTile"))]
    pub fn set(&mut self, column: u32, row: u32, tile: Tile) -> Result<(), GridError> {
        if !self.has([column, row]) {
            return Err(GridError::OutOfRange { column, row });
        }
        let index = self.part([column, row]) as usize;
        let tile = checked(tile, column, row)?;
        let kind = self.palette.acquire(&tile, self.tile_size, self.kinds[index])?;
        self.palette.release(core::mem::replace(&mut self.kinds[index], kind));
        self.occupancy.set(column, row, !tile.is_empty());
        Ok(())
    }

    /// The column and row that a result's `.part` names. Parts count row by row.
    #[must_use]
    pub fn cell(&self, part: u32) -> Option<(u32, u32)> {
        ((part as usize) < self.kinds.len()).then(|| (part % self.columns(), part / self.columns()))
    }

    /// The column and row that hold `point`, whatever their tile. A cell has its lower edges.
    #[doc(alias("local_to_map", "WorldToCell"))]
    #[must_use]
    pub fn cell_at(&self, point: Vec2) -> Option<(u32, u32)> {
        let [column, row] = [0, 1].map(|axis| {
            // Cells are placed by multiplying, which rounds differently from this division, so
            // check the neighbours too.
            let guess = ((point[axis] / self.tile_size[axis]) as u32).min(self.counts[axis]);
            let start = |index: u32| index as f32 * self.tile_size[axis];
            (guess.saturating_sub(1)..=guess + 1).rfind(|&index| start(index) <= point[axis])
        });
        column.zip(row).filter(|&(column, row)| self.has([column, row]))
    }

    /// The box that a cell takes up, whatever its tile. `None` outside the grid.
    ///
    /// ```
    /// # use math101_collide::prelude::*;
    /// let level = TileGrid::from_fn(9, 9, vec2(16.0, 16.0), |_, _| Tile::EMPTY)?;
    /// assert_eq!(level.cell_bounds(2, 0).unwrap().center(), vec2(40.0, 8.0));
    /// assert_eq!(level.cell_bounds(9, 0), None);
    /// # Ok::<(), math101_collide::GridError>(())
    /// ```
    #[must_use]
    #[inline]
    pub fn cell_bounds(&self, column: u32, row: u32) -> Option<Aabb> {
        let corners =
            || Aabb::from_corners(self.corner([column, row]), self.corner([column + 1, row + 1]));
        self.has([column, row]).then(corners)
    }

    /// The tile in a cell as a shape, where it lies in the grid. `None` where there is none.
    #[must_use]
    #[inline]
    pub fn shape(&self, column: u32, row: u32) -> Option<Shape> {
        let cell = self.cell_bounds(column, row)?;
        self.tile([column, row]).shape(&cell)
    }

    #[inline]
    const fn has(&self, [column, row]: Cell) -> bool {
        column < self.columns() && row < self.rows()
    }

    #[inline]
    pub(crate) const fn part(&self, [column, row]: Cell) -> u32 {
        row * self.columns() + column
    }

    #[inline]
    pub(crate) fn tile(&self, cell: Cell) -> &Tile {
        self.palette.tile(self.kinds[self.part(cell) as usize])
    }

    #[inline]
    fn corner(&self, [column, row]: Cell) -> Vec2 {
        Vec2::new(column as f32, row as f32) * self.tile_size
    }
}

#[cold]
fn acquire_new(
    palette: &mut Palette,
    tile: Option<&Tile>,
    size: Vec2,
    [column, row]: Cell,
) -> Result<u16, GridError> {
    let tile = tile.ok_or(GridError::NotInPalette { column, row })?;
    palette.acquire(&checked(*tile, column, row)?, size, 0)
}

fn checked(tile: Tile, column: u32, row: u32) -> Result<Tile, GridError> {
    if tile.is_valid() { Ok(tile) } else { Err(GridError::BadTile { column, row }) }
}

impl PartialEq for TileGrid {
    fn eq(&self, other: &Self) -> bool {
        let mut kinds = self.kinds.iter().zip(&other.kinds);
        (self.counts, self.tile_size) == (other.counts, other.tile_size)
            && kinds.all(|(&own, &others)| self.palette.tile(own) == other.palette.tile(others))
    }
}

impl fmt::Debug for TileGrid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("TileGrid")
            .field("columns", &self.columns())
            .field("rows", &self.rows())
            .field("tile_size", &self.tile_size)
            .finish_non_exhaustive()
    }
}
