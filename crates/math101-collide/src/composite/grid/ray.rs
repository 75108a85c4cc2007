//! The cells along a ray, in the order that it meets them.
//!
//! It is the walk of Amanatides and Woo, stepped by the ray's signed distance from the next corner
//! of the grid. That is an integer, so a step takes no branch. It also tells when the ray passes
//! within rounding of the corner, and only then is the cell on the other side of it looked at too.

use core::hint::select_unpredictable;

use math101_core::Vec2;
use wide::{f32x4, i32x4};

use super::TileGrid;
use super::search::Cell;
use crate::math::scalar::min;
use crate::math::tolerance::GRID_PADDING;

/// One cell in fixed point. Distances of up to eight fit in an `i32`.
const ONE: f32 = (1 << 28) as f32;

/// × a cell: the most rounding that the cells beside a corner can make up for.
const MAX_PADDING: f32 = 0.25;

/// A step along each axis, in [`RayWalk::left`].
const STEPS: [i64; 2] = [1, 1 << 32];

/// The bits of [`RayWalk::left`] that show a count below zero.
const OVERRUN: i64 = i64::MIN | 1 << 31;

pub(crate) struct RayWalk<'a> {
    grid: &'a TileGrid,
    /// The cell that it is in, and what a step along each axis adds to that.
    index: usize,
    strides: [isize; 2],
    /// How many columns are left, in the lower half, and how many rows.
    left: i64,
    /// How far to the right of the ray the next corner lies, and what each step adds to that.
    distance: i32,
    changes: [i32; 2],
    /// The distance that counts as rounding.
    near: i32,
    /// The distance below which it steps along x. Near a corner it keeps to its main axis, so that
    /// the cell beside is always one ahead.
    threshold: i32,
    /// The axis of the last step.
    axis: usize,
    /// Whether it has kept clear of all corners, and of all lines at its start.
    is_clear: bool,
    /// Whether it starts in a cell that is not plainly empty, or within rounding of another cell.
    pub(crate) starts_near: bool,
}

impl<'a> RayWalk<'a> {
    /// `None` if the ray starts so far away that its cells are unsure, or is not finite.
    #[inline(always)]
    pub(crate) fn new(
        grid: &'a TileGrid,
        origin: Vec2,
        direction: Vec2,
        length: f32,
    ) -> Option<Self> {
        // In tiles, and mirrored so that both coordinates grow. Lanes hold x, y, x and y.
        let twice = |vector: Vec2| f32x4::from_array([vector.x, vector.y, vector.x, vector.y]);
        let lower = |lanes: f32x4| Vec2::from_slice(&lanes.to_array());
        let [columns, rows] = grid.counts.map(u32::cast_signed);
        let size = i32x4::from_array([columns, rows, columns, rows]).round_float();
        let (at, way) =
            (twice(origin) * twice(grid.per_unit), twice(direction) * twice(grid.per_unit));
        let (is_back, pace) = (way.simd_lt(0.0), lower(way.abs()).max_element());
        let (mut start, way) = (is_back.select(size - at, at), way.abs() / pace);
        let mut travel = min(length * pace, lower(size - start).max_element());
        let padding =
            GRID_PADDING * (lower(at.abs() + start.abs()).element_sum() + travel.abs() + 1.0);
        if !(padding <= MAX_PADDING && way.simd_le(1.0).all()) {
            return None;
        }
        if start.simd_lt(-padding).any() {
            let entry = lower(start.simd_lt(-padding) & ((-padding - start) / way)).max_element();
            (start, travel) = (start + way * entry, travel - entry);
        }
        let meets_grid = travel >= 0.0 && start.simd_le(size + padding).all();

        // The first cell and the last.
        let ends = start
            + way * f32x4::from_array([0.0, 0.0, travel, travel])
            + f32x4::from_array([-padding, -padding, padding, padding]);
        let ends = ends.fast_min(size - 1.0).fast_max(f32x4::ZERO).fast_trunc_int();
        let ([x, y, last_x, last_y], corner) = (ends.to_array(), ends.round_float());
        let [column, row, ..] =
            is_back.select(size - 1.0 - corner, corner).fast_trunc_int().to_array();
        let index = (row as isize * columns as isize + column as isize) as usize;
        let is_filled = u32::from(*grid.kinds.get(index)?) != grid.palette.empty;

        let (ahead, way) = (lower(corner + 1.0 - start), lower(way));
        let fixed = f32x4::from_array([way.x, way.y, ahead.perp_dot(way), 2.0 * padding]) * ONE;
        let [pace_x, pace_y, distance, near] = fixed.fast_trunc_int().to_array();
        let backs = is_back.to_bitmask() as isize;
        let is_clear = ahead.min_element() > padding;
        Some(Self {
            grid,
            index,
            strides: [1 - 2 * (backs & 1), (1 - (backs & 2)) * columns as isize],
            left: if meets_grid {
                i64::from(last_y - y) << 32 | i64::from(last_x - x)
            } else {
                OVERRUN
            },
            distance,
            changes: [pace_y, -pace_x],
            near,
            threshold: select_unpredictable(pace_x >= pace_y, near + 1, -near),
            axis: 0,
            is_clear: is_clear & !is_filled & (lower(start).min_element() > 0.0),
            starts_near: meets_grid & (is_filled | !is_clear),
        })
    }

    /// Moves on to a cell that is not plainly empty, or whose next corner is near, unless it is in
    /// one. False at the end of the ray.
    #[inline(always)]
    pub(crate) fn seek(&mut self) -> bool {
        let (kinds, empty) = (&self.grid.kinds[..], self.grid.palette.empty);
        while self.left & OVERRUN == 0 {
            if u32::from(kinds[self.index]) != empty || self.is_near_corner() {
                return true;
            }
            self.step();
        }
        false
    }

    #[inline(always)]
    pub(crate) fn step(&mut self) {
        let is_along_x = self.distance < self.threshold;
        self.left -= select_unpredictable(is_along_x, STEPS[0], STEPS[1]);
        self.distance += select_unpredictable(is_along_x, self.changes[0], self.changes[1]);
        let stride = select_unpredictable(is_along_x, self.strides[0], self.strides[1]);
        (self.index, self.axis) =
            (self.index.wrapping_add_signed(stride), usize::from(!is_along_x));
    }

    #[inline(always)]
    fn is_near_corner(&self) -> bool {
        (self.distance + self.near).cast_unsigned() <= (2 * self.near).cast_unsigned()
    }

    /// The side by which it has entered its cell, if that is the first thing that the ray meets and
    /// is solid all over: the part, the axis that the side lies across, and its place on that axis.
    #[inline(always)]
    pub(crate) fn wall(&self) -> Option<(u32, usize, f32)> {
        let (grid, axis, part) = (self.grid, self.axis % 2, self.index as u32);
        let kind = grid.palette.kind(grid.kinds[self.index]);
        if !(self.is_clear && kind.is_full && kind.one_way == Vec2::ZERO) {
            return None;
        }
        let line = [part % grid.columns(), part / grid.columns()][axis]
            + u32::from(self.strides[axis] < 0);
        Some((part, axis, line as i32 as f32 * grid.tile_size.to_array()[axis]))
    }

    /// Its cell, and the one across a corner that is near, each with its kind.
    pub(super) fn cells(&self) -> impl Iterator<Item = (Cell, u16)> + use<'a> {
        let (grid, other) = (self.grid, usize::from(self.distance < self.threshold));
        let has_beside = self.is_near_corner() && (self.left - STEPS[other]) & OVERRUN == 0;
        let beside = has_beside.then(|| self.index.wrapping_add_signed(self.strides[other]));
        [self.index].into_iter().chain(beside).map(|index| {
            ([index as u32 % grid.columns(), index as u32 / grid.columns()], grid.kinds[index])
        })
    }
}
