//! Lists the cells in an area, for a game to read their tiles.

use core::ops::Range;

use math101_core::Aabb;

use super::TileGrid;
use super::tile::Tile;

impl TileGrid {
    /// The column, row and tile of each cell whose [bounds](Self::cell_bounds) `area` overlaps or
    /// touches, row by row. It allocates nothing.
    ///
    /// Empty tiles are included, so that the tags of ladders and water can be read. `area` is in the
    /// grid's own coordinates, and may be infinite. With a NaN, it has no cells.
    ///
    /// ```
    /// # use math101_collide::prelude::*;
    /// const LADDER: u16 = 1;
    /// let tile = |column, _| if column == 2 { Tile::EMPTY.with_tag(LADDER) } else { Tile::EMPTY };
    /// let level = TileGrid::from_fn(9, 9, vec2(16.0, 16.0), tile)?;
    /// let hero = Aabb::from_min_size(vec2(25.0, 2.0), vec2(10.0, 12.0));
    /// let ladder = level.cells_in(&hero).find(|(_, _, tile)| tile.tag() == LADDER);
    /// assert!(matches!(ladder, Some((2, 0, _))));
    /// # Ok::<(), math101_collide::GridError>(())
    /// ```
    #[doc(alias("tiles_in", "GetTilesBlock", "getTilesWithin"))]
    pub fn cells_in(&self, area: &Aabb) -> impl Iterator<Item = (u32, u32, Tile)> + use<'_> {
        let (min, max, size) = (area.min(), area.max(), self.tile_size());
        let columns = touched(min.x, max.x, size.x, self.columns());
        let rows =
            if columns.is_empty() { 0..0 } else { touched(min.y, max.y, size.y, self.rows()) };
        rows.flat_map(move |row| {
            columns.clone().filter_map(move |column| Some((column, row, self.get(column, row)?)))
        })
    }
}

/// Those of `count` cells along one axis that meet the interval from `low` to `high`.
fn touched(low: f32, high: f32, size: f32, count: u32) -> Range<u32> {
    if low.is_nan() || high.is_nan() {
        return 0..0;
    }
    // Cells are placed by multiplying, which rounds differently from a division. So that only
    // gives a guess.
    let start = |index: u32| index as f32 * size;
    let first = partition_point(low / size, count, |index| start(index + 1) < low);
    first..partition_point(high / size, count, |index| start(index) <= high)
}

/// The first index that is not `is_before`, or `count`. It searches outwards from `guess`.
fn partition_point(guess: f32, count: u32, is_before: impl Fn(u32) -> bool) -> u32 {
    let mut index = (guess as u32).min(count);
    while index > 0 && !is_before(index - 1) {
        index -= 1;
    }
    while index < count && is_before(index) {
        index += 1;
    }
    index
}
