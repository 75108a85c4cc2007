//! Finds the cells in an area, along a path, or near a box. All in the grid's own coordinates.

use core::ops::{ControlFlow, Range};

use math101_core::glam::DVec2;
use math101_core::{Aabb, Vec2};
use wide::f32x4;

use super::TileGrid;
use super::kind::Kind;
use crate::math::aabb::Bounds;
use crate::math::tolerance::GRID_PADDING;

/// A column and a row.
pub(crate) type Cell = [u32; 2];

/// One cell in fixed point, as a walk counts across its main axis.
const ONE: f64 = (1_u64 << 32) as f64;

/// A walk changes by at most one cell a step, so from this far out it never reaches the grid.
const FAR: f64 = 4.0 * TileGrid::MAX_SIDE as f64;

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

    /// The cells that meet `area` and hold a tile.
    #[inline(always)]
    pub(super) fn each_filled<E>(
        &self,
        area: &Aabb,
        mut visit: impl FnMut(Cell, &Kind) -> ControlFlow<E>,
    ) -> ControlFlow<E> {
        let [columns, rows] = self.spans(area);
        for row in rows {
            for column in columns.clone() {
                let kind = self.palette.kind(self.kinds[self.part([column, row]) as usize]);
                if !kind.is_empty() {
                    visit([column, row], kind)?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Visits the filled cells that `start` touches as it moves by `motion * limit`. It steps along
    /// the main axis of the motion, a column or row at a time. `visit` returns the new limit.
    #[inline(always)]
    pub(super) fn each_filled_along(
        &self,
        start: &Aabb,
        motion: Vec2,
        limit: f32,
        mut visit: impl FnMut(Cell, &Kind) -> f32,
    ) {
        // In tiles, with x as the main axis.
        let scale = self.per_unit.as_dvec2();
        let speed = motion.as_dvec2() * scale;
        let main = usize::from(speed.x.abs() < speed.y.abs());
        let sorted = |vector: DVec2| {
            let both = vector.to_array();
            DVec2::new(both[main], both[1 - main])
        };
        let [low, high] = [start.min(), start.max()].map(|side| sorted(side.as_dvec2() * scale));
        let (speed, counts) = (sorted(speed), [self.counts[main], self.counts[1 - main]]);
        let size = DVec2::new(counts[0].into(), counts[1].into());
        // Mirrored, so that it moves up the main axis.
        let is_mirrored = speed.x < 0.0;
        let (back, front) =
            [(low.x, high.x), (size.x - high.x, size.x - low.x)][usize::from(is_mirrored)];
        let (pace, slope) = (speed.x.abs(), speed.y / speed.x.abs());
        let travel = lesser(pace * f64::from(limit), size.x - back);
        let farthest = greater(low.abs().max(high.abs()).max_element(), 1.0);
        let padding = f64::from(GRID_PADDING) * (farthest + travel.abs());
        let (back, front) = (back - padding, front + padding);
        let (low, high) = (low.y - padding, high.y + padding);

        let whole = |value: f64, count: f64| lesser(greater(value, 0.0), count) as i64;
        let (mut line, rise) = (whole(back, size.x), slope * greater(travel, 0.0));
        let least = whole(low + lesser(rise, 0.0), size.y);
        let most = whole(high + greater(rise, 0.0) + 1.0, size.y);
        // What the box covers of the other axis, from when it enters a line until it leaves it.
        let [enters, leaves] = [line as f64 - front, line as f64 + 1.0 - back].map(|by| by * slope);
        let fixed = |value: f64| (lesser(greater(value, -FAR), FAR) * ONE) as i64;
        let mut from = fixed(low + lesser(enters, leaves));
        let mut to = fixed(high + greater(enters, leaves) + 1.0);
        let step = (slope * ONE) as i64;

        let strides = [1, self.columns() as usize];
        let (mut end, stride) = (whole(front + travel + 1.0, size.x), strides[1 - main]);
        while line < end && least < most {
            let across = (from >> 32).max(least)..(to >> 32).min(most);
            let own = if is_mirrored { counts[0] - 1 - line as u32 } else { line as u32 };
            let kind = |other: i64| {
                self.palette
                    .kind(self.kinds[own as usize * strides[main] + other as usize * stride])
            };
            // A ray covers one or two cells of a line. Testing both at once saves a branch that
            // cannot be predicted.
            let is_clear = (1..=2).contains(&(across.end - across.start))
                && kind(across.start).is_empty() & kind(across.end - 1).is_empty();
            for other in if is_clear { 0..0 } else { across } {
                if !kind(other).is_empty() {
                    let cell = [[own, other as u32], [other as u32, own]][main];
                    let travel = pace * f64::from(visit(cell, kind(other)));
                    end = end.min(whole(front + travel + 1.0, size.x));
                }
            }
            (line, from, to) = (line + 1, from + step, to + step);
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

// `f64::min` and `f64::max` cost more, for the sake of NaN.
#[inline(always)]
fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

#[inline(always)]
fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}
