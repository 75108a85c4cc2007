//! A grid's exposed edges. Those of a cell follow from its kind and the kinds of its neighbours,
//! so nothing is stored for a cell, and a change touches no other.

use core::ops::ControlFlow::{self, Continue};

use math101_core::{Aabb, Vec2};

use super::TileGrid;
use super::kind::{Kind, STEPS, TileEdge};
use super::search::Cell;
use crate::composite::surface::edge::{Edge, End, ONE_WAY_MIN_COS};
use crate::math::tolerance::{PARALLEL_NORMALS, TILE_CORNER_ERROR};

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
    /// Visits the cells that meet `area` and hold a tile, with the way that each faces.
    #[inline]
    pub(crate) fn tiles_in(
        &self,
        area: &Aabb,
        mut visit: impl FnMut(Cell) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.each_filled(area, |cell, _| visit(cell))
    }

    /// Visits the exposed edges of the cells that meet `area`.
    #[inline]
    pub(crate) fn edges_in(&self, area: &Aabb, platforms: Platforms, mut visit: impl FnMut(&Edge)) {
        let _: ControlFlow<()> = self.each_filled(area, |cell, kind| {
            self.edges_of(cell, kind, platforms, |_| true, &mut visit);
            Continue(())
        });
    }

    /// Visits the exposed edges of one part.
    pub(crate) fn edges_of_part(
        &self,
        part: u32,
        platforms: Platforms,
        visit: &mut dyn FnMut(&Edge),
    ) {
        if let Some((column, row)) = self.cell(part) {
            let kind = self.palette.kind(self.kinds[part as usize]);
            self.edges_of([column, row], kind, platforms, |_| true, &mut |edge| visit(edge));
        }
    }

    /// Visits the exposed edges that `start` could run into as it moves by `motion * limit`.
    /// `visit` returns the new limit.
    #[inline(always)]
    pub(crate) fn edges_along(
        &self,
        start: &Aabb,
        motion: Vec2,
        mut limit: f32,
        platforms: Platforms,
        mut visit: impl FnMut(&Edge) -> f32,
    ) {
        self.each_filled_along(start, motion, limit, |cell, kind| {
            let is_facing = |normal: Vec2| normal.dot(motion) < 0.0;
            self.edges_of(cell, kind, platforms, is_facing, &mut |edge| limit = visit(edge));
            limit
        });
    }

    #[inline(always)]
    fn edges_of(
        &self,
        cell: Cell,
        kind: &Kind,
        platforms: Platforms,
        is_wanted: impl Fn(Vec2) -> bool,
        visit: &mut impl FnMut(&Edge),
    ) {
        let Some(one_way) = platforms.facing(kind.one_way) else { return };
        let around = Neighbors { grid: self, cell, platforms, one_way };
        for (index, own) in (0..).zip(&kind.edges).filter(|(_, own)| is_wanted(own.normal)) {
            let hider = own.side.and_then(|side| around.hider(STEPS[usize::from(side) % 4]));
            // One can stand in a platform, on the one below.
            let hider = hider.filter(|(_, up)| own.normal.dot(*up) < ONE_WAY_MIN_COS);
            if hider.is_some_and(|(other, _)| other.is_full) {
                continue;
            }
            let (whole, cover) = around.edge(own, index, hider.map(|hider| hider.0));
            let mut pieces = [Some(whole), None];
            if let Some(cover) = cover {
                pieces = around.without(&whole, own, cover);
            }
            pieces.iter().flatten().for_each(&mut *visit);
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
    fn hider(&self, step: [i32; 2]) -> Option<(&Kind, Vec2)> {
        let (grid, cell) =
            (self.grid, [0, 1].map(|at| self.cell[at].wrapping_add_signed(step[at])));
        let kind =
            grid.has(cell).then(|| grid.palette.kind(grid.kinds[grid.part(cell) as usize]))?;
        if kind.is_empty() {
            return None;
        }
        let up = self.platforms.facing(kind.one_way)?;
        (up == Vec2::ZERO || up == self.one_way).then_some((kind, up))
    }

    /// A point of the unit cell in the grid, as [`TileGrid::shape`] places it.
    #[inline(always)]
    fn place(&self, point: Vec2) -> Vec2 {
        let corner = Vec2::new(self.cell[0] as i32 as f32, self.cell[1] as i32 as f32);
        let (min, max) = (corner * self.grid.tile_size, (corner + 1.0) * self.grid.tile_size);
        Vec2::select(point.cmpeq(Vec2::ONE), max, (min + (max - min) * point).min(max))
    }

    /// The whole of `own` with the corners that its neighbours leave it, and the ends of what
    /// `across` covers of its line, in its own direction.
    #[inline(always)]
    fn edge(&self, own: &TileEdge, side: u16, across: Option<&Kind>) -> (Edge, Option<[Vec2; 2]>) {
        let mut edge = Edge {
            from: self.place(own.ends[0]),
            to: self.place(own.ends[1]),
            normal: own.normal,
            before: own.limits[0],
            after: own.limits[1],
            one_way: self.one_way,
            thickness: self.grid.tile_size.min_element(),
            part: self.grid.part(self.cell),
            side,
            ..Edge::BLANK
        };
        self.narrow(&mut edge, own, End::From);
        self.narrow(&mut edge, own, End::To);
        let cover = across.zip(own.side).and_then(|(other, side)| {
            let [from, to] =
                other.edges[usize::from(other.on_side[usize::from(side + 2) % 4]?)].ends;
            Some([to + own.normal, from + own.normal])
        });
        (edge, cover)
    }

    #[inline(never)]
    fn without(&self, whole: &Edge, own: &TileEdge, cover: [Vec2; 2]) -> [Option<Edge>; 2] {
        let along = |point: Vec2| own.normal.perp_dot(point);
        let ([start, end], [low, high]) = (own.ends.map(along), cover.map(along));
        if high.min(end) - low.max(start) <= TILE_CORNER_ERROR.min((end - start) / 2.0) {
            return [Some(*whole), None];
        }
        let (to, from, normal) = (self.place(cover[0]), self.place(cover[1]), own.normal);
        [
            (low - start > TILE_CORNER_ERROR).then_some(Edge { to, after: normal, ..*whole }),
            (end - high > TILE_CORNER_ERROR).then_some(Edge { from, before: normal, ..*whole }),
        ]
    }

    /// Narrows the normal cone at `end` by the tiles that share that point.
    #[inline(always)]
    fn narrow(&self, edge: &mut Edge, own: &TileEdge, end: End) {
        let index = usize::from(end == End::To);
        let (steps, count) = &own.around[index];
        for step in steps.iter().take(usize::from(*count)).map(|step| step.map(i32::from)) {
            let Some((other, up)) = self.hider(step) else { continue };
            if other.is_full && own.side.is_some() && up == Vec2::ZERO {
                // It carries a side of the cell straight on, or rises from it.
                edge.narrow(end, edge.normal, 0.0);
            } else {
                let point = own.ends[index] - Vec2::new(step[0] as f32, step[1] as f32);
                narrow_by_tile(edge, end, other, up, point);
            }
            if !edge.is_convex(end) {
                return;
            }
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
