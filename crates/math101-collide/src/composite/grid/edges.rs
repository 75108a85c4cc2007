//! A grid's exposed edges. Those of a cell follow from its kind and the kinds of its neighbours,
//! so nothing is stored for a cell, and a change touches no other.

use core::ops::ControlFlow::{self, Continue};

use math101_core::{Aabb, Vec2};
use wide::{f32x4, i32x4};

use super::TileGrid;
use super::kind::{Kind, STEPS, TileEdge};
use super::ray::RayWalk;
use super::search::Cell;
use crate::composite::surface::edge::{Edge, End, ONE_WAY_MIN_COS};
use crate::math::tolerance::{PARALLEL_NORMALS, TILE_CORNER_ERROR};

const ALL_SIDES: u8 = 0b1111;

/// A bit for each side of a cell that `motion` runs into.
#[inline(always)]
fn facing_sides(motion: Vec2) -> u8 {
    f32x4::from_array([motion.y, -motion.x, -motion.y, motion.x]).simd_gt(0.0).to_bitmask() as u8
}

/// How a query sees one-way parts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Platforms {
    /// As platforms, which stop a cast from one side.
    OneWay,
    /// As any other part.
    Solid,
    Skipped,
    /// Every part is a platform that faces this way.
    All(Vec2),
}

impl Platforms {
    /// The way that a part faces, or zero, given its `own`. `None` if it is skipped.
    #[inline(always)]
    pub(crate) fn facing(self, own: Vec2) -> Option<Vec2> {
        match self {
            Self::OneWay => Some(own),
            Self::Solid => Some(Vec2::ZERO),
            Self::Skipped => (own == Vec2::ZERO).then_some(own),
            Self::All(direction) => Some(direction),
        }
    }
}

impl TileGrid {
    /// Visits the cells that meet `area` and hold a tile.
    #[inline(always)]
    pub(crate) fn tiles_in(
        &self,
        area: &Aabb,
        mut visit: impl FnMut(Cell) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.each_filled(area, |cell, kind| match self.palette.kind(kind).is_empty() {
            true => Continue(()),
            false => visit(cell),
        })
    }

    /// Visits the exposed edges of the cells that meet `area`. Returns whether it passed any tile.
    #[inline(always)]
    pub(crate) fn edges_in(
        &self,
        area: &Aabb,
        platforms: Platforms,
        mut visit: impl FnMut(&Edge),
    ) -> bool {
        let mut has_tiles = false;
        let _ = self.each_filled(area, |cell, kind| {
            self.edges_of(cell, kind, platforms, ALL_SIDES, &mut visit);
            has_tiles = true;
            Continue(())
        });
        has_tiles
    }

    /// Visits the exposed edges of one part.
    pub(crate) fn edges_of_part(
        &self,
        part: u32,
        platforms: Platforms,
        visit: &mut dyn FnMut(&Edge),
    ) {
        if let Some((column, row)) = self.cell(part) {
            let kind = self.kinds[part as usize];
            self.edges_of([column, row], kind, platforms, ALL_SIDES, &mut |edge| visit(edge));
        }
    }

    /// Visits the exposed edges that `start` could run into as it moves by `motion * limit`.
    /// `visit` returns the new limit. Returns whether it passed any tile.
    #[inline(always)]
    pub(crate) fn edges_along(
        &self,
        start: &Aabb,
        motion: Vec2,
        mut limit: f32,
        platforms: Platforms,
        mut visit: impl FnMut(&Edge) -> f32,
    ) -> bool {
        let (facing, mut has_tiles) = (facing_sides(motion), false);
        self.each_filled_along(start, motion, limit, |cell, kind| {
            self.edges_of(cell, kind, platforms, facing, &mut |edge| limit = visit(edge));
            has_tiles = true;
            limit
        });
        has_tiles
    }

    /// Visits the exposed edges that a ray along `direction` could hit from here on, until `visit`
    /// has reported a hit and no other can come first.
    #[inline(always)]
    pub(crate) fn edges_on_ray(
        &self,
        walk: &mut RayWalk<'_>,
        direction: Vec2,
        platforms: Platforms,
        mut visit: impl FnMut(&Edge) -> bool,
    ) {
        let (facing, mut is_hit) = (facing_sides(direction), false);
        while !is_hit && walk.seek() {
            for (cell, kind) in walk.cells() {
                self.edges_of(cell, kind, platforms, facing, &mut |edge| is_hit = visit(edge));
            }
            walk.step();
        }
    }

    /// Of a full tile, it visits only the `sides` whose bits are set.
    #[inline(always)]
    fn edges_of(
        &self,
        cell: Cell,
        id: u16,
        platforms: Platforms,
        sides: u8,
        visit: &mut impl FnMut(&Edge),
    ) {
        let (kind, part) = (self.palette.kind(id), self.part(cell));
        let Some(one_way) = platforms.facing(kind.one_way) else { return };
        let (index, columns, empty) = (part as usize, self.columns() as usize, self.palette.empty);
        let id_at = |index: usize| self.kinds.get(index).map_or(empty, |&id| id.into());
        let beside = [
            id_at(index.wrapping_sub(columns)),
            if cell[0] + 1 < self.columns() { id_at(index + 1) } else { empty },
            id_at(index + columns),
            if cell[0] > 0 { id_at(index - 1) } else { empty },
        ];
        // The edges of a full tile are its cell's sides, and its like hide them from end to end.
        let (mut pending, mut hidden) = (kind.all_edges, 0);
        if kind.is_full && one_way == Vec2::ZERO {
            let same = i32x4::from_array(beside.map(u32::cast_signed)).simd_eq(i32::from(id));
            hidden = same.to_bitmask() as u8;
            pending = sides & !hidden;
        }
        while pending != 0 {
            let side = pending.trailing_zeros();
            pending &= pending - 1;
            let own = &kind.edges[side as usize];
            let around = Neighbors { grid: self, cell, platforms, one_way };
            let [from, to] = around.place(own.ends);
            let mut edge = Edge {
                from,
                to,
                normal: own.normal,
                before: own.normal,
                after: own.normal,
                one_way,
                thickness: self.tile_size.min_element(),
                part,
                side: side as u16,
                ..Edge::BLANK
            };
            let is_open = own.side.is_none_or(|side| beside[usize::from(side) % 4] == empty);
            let turned = (hidden * 0b1_0001) >> side;
            let is_straight = [turned & 0b1000 != 0, turned & 0b10 != 0];
            let mut rest = None;
            if !(is_open && is_straight[0] && is_straight[1]) {
                let [Some(first), second] = around.expose(edge, own, is_open, is_straight) else {
                    continue;
                };
                (edge, rest) = (first, second);
            }
            // A loop, so that `visit` is compiled once.
            loop {
                visit(&edge);
                let Some(next) = rest.take() else { break };
                edge = next;
            }
        }
    }
}

/// A cell, as it sees the cells round it.
struct Neighbors<'a> {
    grid: &'a TileGrid,
    cell: Cell,
    platforms: Platforms,
    one_way: Vec2,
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
    fn place(&self, [a, b]: [Vec2; 2]) -> [Vec2; 2] {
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
    fn expose(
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
