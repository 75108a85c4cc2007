//! Finds the cells in an area, along a path, or near a box. All in the grid's own coordinates.

use core::ops::{ControlFlow, Range};

use math101_core::{Aabb, Vec2};

use super::TileGrid;
use crate::math::aabb::Bounds;
use crate::math::tolerance::GRID_PADDING;

/// A column and a row.
pub(crate) type Cell = [u32; 2];

impl TileGrid {
    /// The columns or rows from `low` to `high`, and any within rounding of that.
    #[inline]
    fn span(&self, axis: usize, low: f64, high: f64) -> Range<u32> {
        let reciprocal = 1.0 / f64::from(self.tile_size[axis]);
        let (low, high) = (low * reciprocal, high * reciprocal);
        let padding = f64::from(GRID_PADDING);
        // Casts saturate, and take NaN to 0.
        let end = (high * (1.0 + padding) + padding + 1.0) as u32;
        (low * (1.0 - padding) - padding) as u32..end.min(self.counts[axis])
    }

    #[inline]
    fn spans(&self, area: &Aabb) -> [Range<u32>; 2] {
        [0, 1].map(|axis| self.span(axis, area.min()[axis].into(), area.max()[axis].into()))
    }

    /// Visits the cells that meet `area`.
    #[inline]
    pub(crate) fn cells_in(
        &self,
        area: &Aabb,
        mut visit: impl FnMut(Cell) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let [columns, mut rows] = self.spans(area);
        rows.try_for_each(|row| columns.clone().try_for_each(|column| visit([column, row])))
    }

    /// Visits the cells that `start` touches as it moves by `motion * limit`. It steps along the
    /// main axis of the motion, a column or row at a time. `visit` returns the new limit.
    pub(crate) fn cells_along(
        &self,
        start: &Aabb,
        motion: Vec2,
        limit: f32,
        mut visit: impl FnMut(Cell) -> Option<f32>,
    ) {
        let in_tiles = (motion / self.tile_size).abs();
        let (main, cross) = if in_tiles.x >= in_tiles.y { (0, 1) } else { (1, 0) };
        let [low, high, speed, size] =
            [start.min(), start.max(), motion, self.tile_size].map(|v| v.to_array().map(f64::from));
        let covered = |axis: usize, from: f64, to: f64| {
            let (a, b) = (speed[axis] * from, speed[axis] * to);
            self.span(axis, low[axis] + a.min(b), high[axis] + a.max(b))
        };
        // The slab test: when the box enters and leaves the interval from `near` to `far`.
        let times = |axis: usize, near: f64, far: f64| {
            let padding = f64::from(GRID_PADDING) * far;
            let (a, b) = (near - padding - high[axis], far + padding - low[axis]);
            let (a, b) = (a / speed[axis], b / speed[axis]);
            (a.min(b).max(0.0), a.max(b).min(f64::MAX))
        };
        let whole = |axis: usize| times(axis, 0.0, size[axis] * f64::from(self.counts[axis]));
        let mut limit = f64::from(limit).min(whole(0).1).min(whole(1).1);
        let first = whole(0).0.max(whole(1).0);
        if first > limit {
            return;
        }

        let mut lines = covered(main, first, limit);
        while let Some(line) = if speed[main] < 0.0 { lines.next_back() } else { lines.next() } {
            let near = size[main] * f64::from(line);
            let (enter, leave) = times(main, near, near + size[main]);
            if enter > limit {
                return;
            }
            for other in covered(cross, enter, leave.min(limit).max(enter)) {
                let cell = if main == 0 { [line, other] } else { [other, line] };
                limit = visit(cell).map_or(limit, |new| limit.min(new.into()));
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
