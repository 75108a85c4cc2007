use math101_core::Vec2;
use wide::{f32x4, i32x4};

use super::TileGrid;
use super::edges::Platforms;
use super::kind::{Kind, STEPS, TileEdge};
use super::search::Cell;
use crate::composite::surface::edge::{Edge, End, ONE_WAY_MIN_COS};
use crate::math::tolerance::{PARALLEL_NORMALS, TILE_CORNER_ERROR};

/// A cell, as it sees the cells round it.
pub(super) struct Neighbors<'a> {
    pub(super) grid: &'a TileGrid,
    pub(super) cell: Cell,
    pub(super) platforms: Platforms,
    pub(super) one_way: Vec2,
}

impl Neighbors<'_> {
    /// The kind that `step` leads to and the way that it faces, if it can hide edges of this cell:
    /// a solid tile can, and a platform those of its like.
    #[inline(always)]
    fn hider(&self, [x, y]: [i32; 2]) -> Option<(&Kind, Vec2)> {
        let grid = self.grid;
        let cell = [self.cell[0].wrapping_add_signed(x), self.cell[1].wrapping_add_signed(y)];
        let id = grid.has(cell).then(|| grid.kinds[grid.part(cell) as usize])?;
        if u32::from(id) == grid.palette.empty {
            return None;
        }
        let kind = grid.palette.kind(id);
        let up = self.platforms.facing(kind.one_way)?;
        (up == Vec2::ZERO || up == self.one_way).then_some((kind, up))
    }

    /// Two points of the unit cell in the grid, as [`TileGrid::shape`] places them.
    #[inline(always)]
    pub(super) fn place(&self, [a, b]: [Vec2; 2]) -> [Vec2; 2] {
        let ([column, row], size) = (self.cell.map(u32::cast_signed), self.grid.tile_size);
        let corner = i32x4::from_array([column, row, column, row]).round_float();
        let size = f32x4::from_array([size.x, size.y, size.x, size.y]);
        let (min, max) = (corner * size, (corner + 1.0) * size);
        let points = f32x4::from_array([a.x, a.y, b.x, b.y]);
        let inside = (min + (max - min) * points).fast_min(max);
        let [ax, ay, bx, by] = points.simd_eq(1.0).select(max, inside).to_array();
        [Vec2::new(ax, ay), Vec2::new(bx, by)]
    }

    /// What the neighbours leave of `edge`, which is the whole of `own`. It may be known that the
    /// cell across it `is_open`, and that each end `is_straight`.
    #[inline(never)]
    pub(super) fn expose(
        &self,
        mut edge: Edge,
        own: &TileEdge,
        is_open: bool,
        is_straight: [bool; 2],
    ) -> [Option<Edge>; 2] {
        let across = own.side.filter(|_| !is_open).and_then(|side| {
            let (other, up) = self.hider(STEPS[usize::from(side) % 4])?;
            // One can stand in a platform, on the one below.
            let facing = other.on_side[usize::from(side + 2) % 4]
                .filter(|_| own.normal.dot(up) < ONE_WAY_MIN_COS)?;
            Some((other.is_full, other.edges[usize::from(facing)].ends))
        });
        if across.is_some_and(|(is_full, _)| is_full) {
            return [None; 2];
        }
        if !is_straight[0] {
            edge.before = own.limits[0];
            self.narrow(&mut edge, own, End::From);
        }
        if !is_straight[1] {
            edge.after = own.limits[1];
            self.narrow(&mut edge, own, End::To);
        }
        match across {
            Some((_, [from, to])) => self.without(&edge, own, [to + own.normal, from + own.normal]),
            None => [Some(edge), None],
        }
    }

    /// What is left beside `cover`, with a lone piece first.
    fn without(&self, whole: &Edge, own: &TileEdge, cover: [Vec2; 2]) -> [Option<Edge>; 2] {
        let along = |point: Vec2| own.normal.perp_dot(point);
        let ([start, end], [low, high]) = (own.ends.map(along), cover.map(along));
        if high.min(end) - low.max(start) <= TILE_CORNER_ERROR.min((end - start) / 2.0) {
            return [Some(*whole), None];
        }
        let ([to, from], normal) = (self.place(cover), own.normal);
        let first =
            (low - start > TILE_CORNER_ERROR).then_some(Edge { to, after: normal, ..*whole });
        let last =
            (end - high > TILE_CORNER_ERROR).then_some(Edge { from, before: normal, ..*whole });
        [first.or(last), first.and(last)]
    }

    /// Narrows the normal cone at `end` by the tiles that share that point.
    #[inline(always)]
    fn narrow(&self, edge: &mut Edge, own: &TileEdge, end: End) {
        let index = usize::from(end == End::To);
        let (steps, count) = &own.around[index];
        for &[x, y] in steps.iter().take(usize::from(*count)) {
            let Some((other, up)) = self.hider([x.into(), y.into()]) else { continue };
            if other.is_full && own.side.is_some() && up == Vec2::ZERO {
                // It carries a side of the cell straight on, or rises from it.
                return edge.straighten(end);
            }
            narrow_by_tile(edge, end, other, up, own.ends[index] - Vec2::new(x.into(), y.into()));
        }
    }
}

/// `point` is the edge's end in the unit cell of `other`, on its border.
#[inline(never)]
fn narrow_by_tile(edge: &mut Edge, end: End, other: &Kind, up: Vec2, point: Vec2) {
    // Only the top of a platform is a surface that carries on.
    let counts = |own: &&TileEdge| up == Vec2::ZERO || own.normal.dot(up) > PARALLEL_NORMALS;
    for own in other.edges.iter().filter(counts) {
        let [is_at_start, is_at_end] = own.ends.map(|at| at.abs_diff_eq(point, TILE_CORNER_ERROR));
        let is_between =
            own.side.is_some() && point.abs_diff_eq(between(own.ends, point), TILE_CORNER_ERROR);
        if is_at_start || is_between && !is_at_end {
            edge.narrow(end, own.normal.perp(), PARALLEL_NORMALS);
        }
        if is_at_end || is_between && !is_at_start {
            edge.narrow(end, -own.normal.perp(), PARALLEL_NORMALS);
        }
    }
}

/// The point of the box between `ends` that is nearest to `point`.
fn between([a, b]: [Vec2; 2], point: Vec2) -> Vec2 {
    point.max(a.min(b)).min(a.max(b))
}
