//! Rectangles of cells, and how an infinite map's chunks are gathered into them.

use std::cmp::Ordering;

use math101_collide::TileGrid;
use math101_collide::glam::IVec2;

use crate::document::Node;
use crate::error::{LevelError, Result};
use crate::limits::too_large;

/// Chunks share a grid as long as it has no more cells than this, plus [`MAX_CELLS_PER_DRAWN`] for
/// each of theirs. So a real map is one grid, and two chunks that lie far apart are two.
const FREE_CELLS: u64 = 1 << 18;
const MAX_CELLS_PER_DRAWN: u64 = 16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Area {
    /// The top left cell.
    pub(crate) first: IVec2,
    pub(crate) columns: u32,
    pub(crate) rows: u32,
}

impl Area {
    /// The size that `node` gives under `names`, or else `default`.
    pub(crate) fn read(
        node: &Node<'_>,
        names: [&str; 2],
        first: IVec2,
        default: [u32; 2],
    ) -> Result<Self> {
        let side = |axis: usize| {
            let side =
                node.integer(names[axis], 0..=i32::MAX)?.map_or(default[axis], i32::cast_unsigned);
            if side > TileGrid::MAX_SIDE {
                return Err(node.locate(too_large(TileGrid::MAX_SIDE.into(), "cells on a side")));
            }
            Ok(side)
        };
        Ok(Self { first, columns: side(0)?, rows: side(1)? })
    }

    pub(crate) fn count(&self) -> u64 {
        u64::from(self.columns) * u64::from(self.rows)
    }

    /// `cells`, if there is one for each of its own. A reader stops soon after there are too many.
    pub(crate) fn checked(&self, cells: Vec<u32>) -> Result<Vec<u32>> {
        let (Self { columns, rows, .. }, count) = (self, self.count());
        let found = match (cells.len() as u64).cmp(&count) {
            Ordering::Equal => return Ok(cells),
            Ordering::Less => format!("only {}", cells.len()),
            Ordering::Greater => "more".to_owned(),
        };
        let cause = format!("{columns} × {rows} is {count} cells, but the data has {found}");
        Err(LevelError::malformed(cause))
    }

    /// Just past the bottom right cell.
    pub(crate) fn end(&self) -> IVec2 {
        self.first + IVec2::new(self.columns as i32, self.rows as i32)
    }

    pub(crate) fn union(&self, other: &Self) -> Self {
        let first = self.first.min(other.first);
        let size = self.end().max(other.end()) - first;
        Self { first, columns: size.x as u32, rows: size.y as u32 }
    }

    /// Where a grid's cell is in the editor's order, row by row from the top.
    #[inline]
    pub(crate) const fn index(&self, column: u32, row: u32, is_upside_down: bool) -> usize {
        let row = if is_upside_down { self.rows - 1 - row } else { row };
        row as usize * self.columns as usize + column as usize
    }

    /// `None` if `cell` is outside.
    pub(crate) fn index_of(&self, cell: IVec2) -> Option<usize> {
        let (own, is_inside) = (cell - self.first, cell.cmplt(self.end()).all());
        (is_inside && own.min_element() >= 0).then(|| self.index(own.x as u32, own.y as u32, false))
    }

    pub(crate) fn cell(&self, index: usize) -> IVec2 {
        let columns = self.columns as usize;
        self.first + IVec2::new((index % columns) as i32, (index / columns) as i32)
    }
}

/// Groups `chunks` so that each group is dense enough for one grid, by halving at the median.
/// Gives the area round each group.
pub(crate) fn clusters<T>(chunks: &mut [(Area, T)]) -> Vec<(Area, &[(Area, T)])> {
    let Some(all) = chunks.iter().map(|chunk| chunk.0).reduce(|a, b| a.union(&b)) else {
        return Vec::new();
    };
    let drawn: u64 = chunks.iter().map(|chunk| chunk.0.count()).sum();
    let is_dense = all.count() <= FREE_CELLS + MAX_CELLS_PER_DRAWN * drawn;
    if is_dense && all.columns.max(all.rows) <= TileGrid::MAX_SIDE {
        return vec![(all, chunks)];
    }
    chunks.sort_by_key(|chunk| chunk.0.first[usize::from(all.rows > all.columns)]);
    let (low, high) = chunks.split_at_mut(chunks.len() / 2);
    [low, high].into_iter().flat_map(clusters).collect()
}
