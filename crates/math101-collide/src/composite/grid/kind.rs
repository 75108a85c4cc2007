use alloc::vec::Vec;

use math101_core::Vec2;
use math101_core::raw::{Vertex, hull_polygon};

use super::tile::Tile;
use crate::math::tolerance::TILE_CORNER_ERROR;

/// The step to the neighbour across each side of a cell, counter-clockwise from the bottom.
pub(super) const STEPS: [[i32; 2]; 4] = [[0, -1], [1, 0], [0, 1], [-1, 0]];

/// One of a grid's different tiles, with the table that its exposed edges are read from.
#[derive(Clone)]
pub(super) struct Kind {
    pub(super) tile: Tile,
    /// Counter-clockwise.
    pub(super) edges: Vec<TileEdge>,
    /// A bit for each of them.
    pub(super) all_edges: u8,
    /// For each side of the cell, the edge that lies on it.
    pub(super) on_side: [Option<u8>; 4],
    /// Whether it fills its cell. Then its edges are in the order of the sides.
    pub(super) is_full: bool,
    /// Zero if it is solid from all sides.
    pub(super) one_way: Vec2,
}

/// Its points are in a cell from (0, 0) to (1, 1). Its normals are those at the grid's tile size.
#[derive(Clone, Copy)]
pub(super) struct TileEdge {
    pub(super) ends: [Vec2; 2],
    pub(super) normal: Vec2,
    /// The normals of the edges before and after it.
    pub(super) limits: [Vec2; 2],
    /// The side of the cell that it lies on.
    pub(super) side: Option<u8>,
    /// For each end, the steps to the cells that share that point, and how many there are. The cell
    /// across the edge's own side comes last, as the least likely to matter.
    pub(super) around: [([[i8; 2]; 3], u8); 2],
}

impl Kind {
    pub(super) const EMPTY: Self = Self {
        tile: Tile::EMPTY,
        edges: Vec::new(),
        all_edges: 0,
        on_side: [None; 4],
        is_full: false,
        one_way: Vec2::ZERO,
    };

    pub(super) fn new(tile: &Tile, size: Vec2) -> Self {
        let one_way = tile.one_way_direction().unwrap_or_default();
        let mut kind = Self { tile: *tile, one_way, ..Self::EMPTY };
        // A flip can round a sliver to zero area, and nothing collides with that.
        let Ok(outline) = hull_polygon(tile.corners()) else { return kind };
        let corners: Vec<Vec2> = outline.vertices().collect();
        let corner = |index: usize| corners[index % corners.len()];
        let normal = |index: usize| {
            Vertex::of_edge(Vec2::ZERO, (corner(index + 1) - corner(index)) * size).normal + 0.0
        };
        for index in 0..corners.len() {
            let ends = [corner(index), corner(index + 1)];
            let is_on = |step: &[i32; 2]| ends.iter().all(|&end| is_shared(end, *step));
            let side = STEPS.iter().position(is_on);
            side.into_iter().for_each(|side| kind.on_side[side] = Some(index as u8));
            kind.all_edges |= 1 << index;
            kind.edges.push(TileEdge {
                ends,
                normal: normal(index),
                limits: [normal(index + corners.len() - 1), normal(index + 1)],
                side: side.map(|side| side as u8),
                around: ends.map(|end| around(end, side.map(|side| STEPS[side]))),
            });
        }
        kind.is_full = tile.corners() == Tile::SOLID.corners();
        debug_assert!(!kind.is_full || kind.on_side == [0, 1, 2, 3].map(Some));
        kind
    }

    #[inline(always)]
    pub(super) const fn is_empty(&self) -> bool {
        self.edges.is_empty()
    }
}

/// Whether the cell that `step` leads to has `point` too.
fn is_shared(point: Vec2, step: [i32; 2]) -> bool {
    (0..2).all(|axis| match step[axis] {
        -1 => point[axis] <= TILE_CORNER_ERROR,
        1 => point[axis] >= 1.0 - TILE_CORNER_ERROR,
        _ => true,
    })
}

fn around(point: Vec2, across: Option<[i32; 2]>) -> ([[i8; 2]; 3], u8) {
    let diagonals = [[-1, -1], [1, -1], [1, 1], [-1, 1]];
    let others = STEPS.into_iter().chain(diagonals).filter(|&step| Some(step) != across);
    let (mut steps, mut count) = ([[0; 2]; 3], 0);
    for (slot, step) in
        steps.iter_mut().zip(others.chain(across).filter(|&to| is_shared(point, to)))
    {
        (*slot, count) = (step.map(|by| by as i8), count + 1);
    }
    (steps, count)
}
