//! A tile map of storeys, with uneven floors, holes and ledges.

use fastrand::Rng;
use math101_collide::prelude::*;

use super::TILE;

/// In tiles.
pub(crate) const SIDE: u32 = 256;
const STOREY: u32 = 12;

pub(crate) fn blocks() -> TileGrid {
    level(false)
}

/// The same blocks, and a ramp at each step of one tile.
pub(crate) fn ramps() -> TileGrid {
    level(true)
}

fn level(has_ramps: bool) -> TileGrid {
    let mut rng = Rng::with_seed(1);
    // The border keeps every ray and every player in the level.
    let is_border = |index: u32| index == 0 || index == SIDE - 1;
    let border = |x, y| if is_border(x) || is_border(y) { Tile::SOLID } else { Tile::EMPTY };
    let mut grid = TileGrid::from_fn(SIDE, SIDE, Vec2::splat(TILE), border).unwrap();
    let mut put = |x: u32, y: u32, tile: Tile| {
        if x < SIDE && !is_border(x) {
            grid.set(x, y, tile).unwrap();
        }
    };
    for base in (0..SIDE / STOREY).map(|storey| storey * STOREY) {
        let floor = floor_heights(&mut rng);
        for (x, heights) in (1..).zip(floor.windows(3)) {
            let [left, height, right] = [heights[0], heights[1], heights[2]];
            (0..height).for_each(|y| put(x, base + y, Tile::SOLID));
            if has_ramps && height > 0 && right == height + 1 {
                put(x, base + height, Tile::slope(0.0, 1.0));
            } else if has_ramps && height > 0 && left == height + 1 {
                put(x, base + height, Tile::slope(1.0, 0.0));
            }
        }
        for left in (0..SIDE).step_by(16) {
            let (left, y) = (left + rng.u32(..8), base + rng.u32(6..=8));
            (left..left + rng.u32(2..=6)).for_each(|x| put(x, y, Tile::SOLID));
        }
    }
    grid
}

/// For each column. A hole has the height 0.
fn floor_heights(rng: &mut Rng) -> Vec<u32> {
    let (mut heights, mut height) = (Vec::new(), 2_u32);
    while heights.len() < SIDE as usize {
        height = height.saturating_add_signed(rng.i32(-1..=1)).clamp(1, 4);
        let (height, width) = if rng.u32(..12) == 0 { (0, 3) } else { (height, rng.usize(3..=8)) };
        heights.extend(std::iter::repeat_n(height, width));
    }
    heights.truncate(SIDE as usize);
    heights
}

/// Within the border.
pub(crate) fn anywhere(rng: &mut Rng) -> Vec2 {
    vec2(rng.f32(), rng.f32()) * (SIDE - 2) as f32 * TILE + TILE
}

pub(crate) fn filled_cells(grid: &TileGrid) -> impl Iterator<Item = (u32, u32)> {
    let cells = (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (x, y)));
    cells.filter(|&(x, y)| !grid.get(x, y).unwrap().is_empty())
}

/// The same tiles as grids of `side` × `side`.
pub(crate) fn chunks(grid: &TileGrid, side: u32) -> impl Iterator<Item = Collider> {
    let starts = move || (0..SIDE).step_by(side as usize);
    starts().flat_map(move |y| starts().map(move |x| (x, y))).map(move |(left, bottom)| {
        let tile = |x, y| grid.get(left + x, bottom + y).unwrap();
        let chunk = TileGrid::from_fn(side, side, grid.tile_size(), tile).unwrap();
        Collider::new(chunk).at(vec2(left as f32, bottom as f32) * TILE)
    })
}

/// A collider for each block.
pub(crate) fn loose_boxes(grid: &TileGrid) -> impl Iterator<Item = Collider> {
    filled_cells(grid).map(|(x, y)| Collider::new(grid.cell_bounds(x, y).unwrap()))
}
