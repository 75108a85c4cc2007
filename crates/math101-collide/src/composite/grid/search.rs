//! Finds the cells in an area, along a path, or near a box. All in the grid's own coordinates.

use core::ops::{ControlFlow, Range};

use math101_core::{Aabb, Vec2};
use wide::{f32x4, u16x8};

use super::TileGrid;
use super::walk::Walk;
use crate::math::aabb::Bounds;
use crate::math::scalar::min;
use crate::math::tolerance::GRID_PADDING;

/// A column and a row.
pub(crate) type Cell = [u32; 2];

/// A path whose bounds have no more cells is searched as a box, which takes less setting up.
const MAX_SCANNED: u32 = 32;

/// The width and height of the cells that are compared at once.
const BLOCK: u32 = 8;

impl TileGrid {
    /// The columns and the rows that `area` meets, and any within rounding of that.
    #[inline(always)]
    pub(super) fn spans(&self, area: &Aabb) -> [Range<u32>; 2] {
        let twice = |vector: Vec2| f32x4::from_array([vector.x, vector.y, vector.x, vector.y]);
        let (min, max, pad) = (area.min(), area.max(), GRID_PADDING);
        let sides = f32x4::from_array([min.x, min.y, max.x, max.y]) * twice(self.per_unit);
        let sides = sides * f32x4::from_array([1.0 - pad, 1.0 - pad, 1.0 + pad, 1.0 + pad])
            + f32x4::from_array([-pad, -pad, 1.0 + pad, 1.0 + pad]);
        let counts = twice(Vec2::new(self.columns() as i32 as f32, self.rows() as i32 as f32));
        // A NaN fails the comparison, and so gives no cells.
        let sides = (sides.simd_gt(0.0) & sides).fast_min(counts);
        let [left, bottom, right, top] = sides.fast_trunc_int().to_array().map(i32::cast_unsigned);
        [left..right, bottom..top]
    }

    /// Visits the cells that meet `area` and are not plainly empty, each with its kind.
    #[inline(always)]
    pub(super) fn each_filled(
        &self,
        area: &Aabb,
        visit: impl FnMut(Cell, u16) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.scan(self.spans(area), visit)
    }

    #[inline(always)]
    fn scan(
        &self,
        [columns, rows]: [Range<u32>; 2],
        mut visit: impl FnMut(Cell, u16) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut row = rows.start;
        while row < rows.end {
            let mut column = columns.start;
            while column < columns.end {
                let size = [columns.end - column, rows.end - row].map(|left| left.min(BLOCK));
                let mut filled = self.filled_in([column, row], size);
                while filled != 0 {
                    let bit = filled.trailing_zeros();
                    filled &= filled - 1;
                    let cell = [column + bit % BLOCK, row + bit / BLOCK];
                    visit(cell, self.kinds[self.part(cell) as usize])?;
                }
                column += BLOCK;
            }
            row += BLOCK;
        }
        ControlFlow::Continue(())
    }

    /// A bit for each cell of a block that is not plainly empty, with a byte for each row.
    #[inline(always)]
    fn filled_in(&self, corner: Cell, [width, height]: [u32; 2]) -> u64 {
        let (mut index, mut empty) = (self.part(corner) as usize, 0);
        for row in 0..height {
            let rest = &self.kinds[index..];
            let kinds = rest.first_chunk().copied().unwrap_or_else(|| padded(rest));
            let bits = u16x8::from_array(kinds).simd_eq(self.palette.empty as u16).to_bitmask();
            empty |= u64::from(bits) << (BLOCK * row);
            index += self.columns() as usize;
        }
        let empty = if self.palette.empty == u32::MAX { 0 } else { empty };
        let columns = (u64::MAX / 0xff) * ((1 << width) - 1);
        !empty & columns >> (BLOCK * (BLOCK - height))
    }

    /// Visits the cells that `start` touches as it moves by `motion * limit`, if they are not
    /// plainly empty. It steps along the main axis of the motion, a column or row at a time.
    /// `visit` returns the new limit.
    #[inline(always)]
    pub(super) fn each_filled_along(
        &self,
        start: &Aabb,
        motion: Vec2,
        limit: f32,
        mut visit: impl FnMut(Cell, u16) -> f32,
    ) {
        let spans = self.spans(&start.swept(motion * min(limit, f32::MAX)));
        let [columns, rows] = spans.clone().map(|span| span.end.saturating_sub(span.start));
        let mut walk = (columns * rows > MAX_SCANNED && motion != Vec2::ZERO)
            .then(|| Walk::new(self, start, motion, &spans));
        // One loop for both, so that `visit` is compiled once.
        let mut block = if walk.is_none() { Some(spans) } else { None };
        while let Some(cells) = block.take().or_else(|| walk.as_mut()?.next_line()) {
            let mut shorter = limit;
            let _ = self.scan(cells, |cell, kind| {
                shorter = visit(cell, kind);
                ControlFlow::Continue(())
            });
            if let Some(walk) = walk.as_mut().filter(|_| shorter < limit) {
                walk.shorten(shorter);
            }
        }
    }

    /// Visits the filled cells within `limit` of `area`, roughly nearest first, some of them more
    /// than once. `visit` returns the new limit.
    pub(crate) fn cells_around(
        &self,
        area: &Aabb,
        mut limit: f32,
        visit: &mut dyn FnMut(Cell) -> f32,
    ) {
        // Widen the search in steps, so that its cost does not depend on the size of the grid.
        let mut reach = self.tile_size.min_element();
        loop {
            let [columns, rows] = self.spans(&area.grown(reach));
            if !(columns.is_empty() || rows.is_empty()) {
                let widest = columns.len().max(rows.len());
                let level = (widest.ilog2() / 2 + 1).min(self.occupancy.top_level());
                let blocks =
                    |span: &Range<u32>| span.start >> (2 * level)..=(span.end - 1) >> (2 * level);
                for row in blocks(&rows) {
                    for column in blocks(&columns) {
                        self.descend(level, [column, row], area, reach, &mut limit, visit);
                    }
                }
            }
            if reach >= limit || reach.is_infinite() {
                return;
            }
            let is_whole = [columns.len(), rows.len()] == self.counts.map(|count| count as usize);
            reach = if is_whole { limit } else { limit.min(4.0 * reach) };
        }
    }

    /// Visits the filled cells of one block of the occupancy bitmap, nearest first.
    fn descend(
        &self,
        level: u32,
        block: Cell,
        area: &Aabb,
        reach: f32,
        limit: &mut f32,
        visit: &mut dyn FnMut(Cell) -> f32,
    ) {
        let (mut near, mut count) = ([(0.0, [0; 2]); 16], 0);
        for inner in self.occupancy.filled(level, block) {
            let corner =
                |offset: u32| self.corner(inner.map(|at| (at + offset) << (2 * level - 2)));
            let distance = Aabb::from_corners(corner(0), corner(1)).distance(area);
            near[count] = (distance, inner);
            count += usize::from(distance <= reach.min(*limit));
        }
        near[..count].sort_unstable_by_key(|&(distance, inner)| (distance.to_bits(), inner));
        for &(distance, inner) in &near[..count] {
            match level {
                _ if distance > *limit => return,
                1 => *limit = visit(inner),
                _ => self.descend(level - 1, inner, area, reach, limit, visit),
            }
        }
    }
}

/// The last few kinds of a grid, made up to a whole row of a block.
#[cold]
fn padded(kinds: &[u16]) -> [u16; BLOCK as usize] {
    core::array::from_fn(|index| kinds.get(index).copied().unwrap_or(0))
}
