//! Finds the cells in an area, along a path, or near a box. All in the grid's own coordinates.

use core::hint::select_unpredictable;
use core::ops::{ControlFlow, Range};

use math101_core::glam::DVec2;
use math101_core::{Aabb, Vec2};
use wide::{f32x4, u16x8};

use super::TileGrid;
use crate::math::aabb::Bounds;
use crate::math::scalar::min;
use crate::math::tolerance::GRID_PADDING;

/// A column and a row.
pub(crate) type Cell = [u32; 2];

/// One cell in fixed point, as a walk counts across its main axis.
const ONE: f64 = (1_u64 << 32) as f64;

/// A walk changes by at most one cell a step, so from this far out it never reaches the grid.
const FAR: i64 = (4 * TileGrid::MAX_SIDE as i64) << 32;

/// A path whose bounds have no more cells is searched as a box, which takes less setting up.
const MAX_SCANNED: u32 = 32;

/// The width and height of the cells that are compared at once.
const BLOCK: u32 = 8;

impl TileGrid {
    /// The columns and the rows that `area` meets, and any within rounding of that.
    #[inline(always)]
    fn spans(&self, area: &Aabb) -> [Range<u32>; 2] {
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
            .then(|| self.walk(start, motion, &spans));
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

    /// `spans` hold the whole path, and are not empty.
    #[inline(always)]
    fn walk(&self, start: &Aabb, motion: Vec2, spans: &[Range<u32>; 2]) -> Walk {
        // In tiles, with x as the main axis.
        let scale = self.per_unit.as_dvec2();
        let speed = motion.as_dvec2() * scale;
        let main = usize::from(speed.x.abs() < speed.y.abs());
        let sorted = |vector: DVec2| {
            let both = vector.to_array();
            DVec2::new(both[main], both[1 - main])
        };
        let [low, high] = [start.min(), start.max()].map(|side| sorted(side.as_dvec2() * scale));
        let (speed, lines) = (sorted(speed), &spans[main]);
        let (is_backwards, slope) = (speed.x < 0.0, speed.y / speed.x.abs());
        let line = select_unpredictable(is_backwards, lines.end - 1, lines.start);

        // How far the box travels until it enters the first line, and until it leaves it.
        let (near, far) = (f64::from(line) - high.x, f64::from(line) + 1.0 - low.x);
        let [enters, leaves] = [[near, far], [-far, -near]][usize::from(is_backwards)];
        let farthest = (low.abs() + high.abs()).element_sum() + f64::from(lines.end);
        let padding = 2.0 * f64::from(GRID_PADDING) * farthest;
        let middle = slope * (enters + leaves) / 2.0;
        let spread = slope.abs() * (leaves - enters) / 2.0 + padding;
        let fixed = |value: f64| ((value * ONE) as i64).clamp(-FAR, FAR);
        Walk {
            main,
            line,
            heading: 1 - 2 * i32::from(is_backwards),
            done: 0,
            count: lines.end - lines.start,
            across: [fixed(low.y + middle - spread), fixed(high.y + middle + spread)],
            slope: (slope * ONE) as i64,
            others: spans[1 - main].clone(),
            pace: speed.x.abs(),
            lead: padding + 1.0 - enters,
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

/// A box on its way through the grid, one line of cells at a time.
struct Walk {
    /// The axis that it steps along.
    main: usize,
    line: u32,
    /// 1 or -1.
    heading: i32,
    /// How many lines are behind it, and how many there are in all.
    done: u32,
    count: u32,
    /// The first and the last cell that it covers of this line, in fixed point.
    across: [i64; 2],
    slope: i64,
    /// The cells that it ever covers of a line.
    others: Range<u32>,
    /// The lines that it has entered after some time are that times `pace`, plus `lead`.
    pace: f64,
    lead: f64,
}

impl Walk {
    /// The cells that it covers of the next line.
    #[inline(always)]
    fn next_line(&mut self) -> Option<[Range<u32>; 2]> {
        let (line, [first, last]) = (self.line, self.across.map(|at| at >> 32));
        (self.done < self.count).then_some(())?;
        self.across = self.across.map(|at| at + self.slope);
        (self.line, self.done) = (line.wrapping_add_signed(self.heading), self.done + 1);
        let within = |at: i64| at.max(self.others.start.into()).min(self.others.end.into());
        let (lines, others) = (line..line + 1, within(first) as u32..within(last + 1) as u32);
        Some(if self.main == 0 { [lines, others] } else { [others, lines] })
    }

    #[inline(always)]
    fn shorten(&mut self, limit: f32) {
        self.count = self.count.min((self.pace * f64::from(limit) + self.lead) as u32);
    }
}
