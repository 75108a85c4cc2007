//! A grid's exposed edges. Those of a cell follow from its kind and the kinds of its neighbours,
//! so nothing is stored for a cell, and a change touches no other.

use core::ops::ControlFlow::{self, Continue};

use math101_core::{Aabb, Vec2};
use wide::{f32x4, i32x4};

use super::TileGrid;
use super::neighbors::Neighbors;
use super::ray::RayWalk;
use super::search::Cell;
use crate::composite::surface::edge::Edge;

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
    /// `visit` returns the new limit. Returns whether `start` is near a tile.
    #[inline(always)]
    pub(crate) fn edges_along(
        &self,
        start: &Aabb,
        motion: Vec2,
        mut limit: f32,
        platforms: Platforms,
        mut visit: impl FnMut(&Edge) -> f32,
    ) -> bool {
        let (facing, [columns, rows], mut is_near) =
            (facing_sides(motion), self.spans(start), false);
        self.each_filled_along(start, motion, limit, |cell, kind| {
            self.edges_of(cell, kind, platforms, facing, &mut |edge| limit = visit(edge));
            is_near |= columns.contains(&cell[0]) & rows.contains(&cell[1]);
            limit
        });
        is_near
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
