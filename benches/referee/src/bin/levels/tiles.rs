//! Levels of tiles: walled rooms with blocks and slopes strewn about.

use math101_collide::prelude::*;
use math101_referee::cases::Rng;

use crate::level::{COLUMNS, Level, ROWS, Site};
use crate::terrain::Terrain;

const CHUNK: u32 = 4;

/// A tile that is not empty, described apart from the library's [`Tile`].
#[derive(Clone, Copy)]
pub(crate) struct Cell {
    pub(crate) column: u32,
    pub(crate) row: u32,
    /// At the left and the right side.
    pub(crate) heights: [f32; 2],
    /// Whether it hangs from the cell's upper side.
    pub(crate) is_flipped: bool,
    pub(crate) one_way: Option<Vec2>,
}

impl Cell {
    fn tile(&self) -> Tile {
        let tile = Tile::slope(self.heights[0], self.heights[1]);
        let tile = if self.is_flipped { tile.flip_y() } else { tile };
        self.one_way.map_or(tile, |up| tile.one_way(up))
    }

    /// In the level's coordinates: the base from left to right, then the slope from right to left.
    pub(crate) fn outline(&self, site: &Site) -> [Vec2; 4] {
        let [left, right] = self.heights;
        [[0.0, 0.0], [1.0, 0.0], [1.0, right], [0.0, left]].map(|[x, y]| {
            let y = if self.is_flipped { 1.0 - y } else { y };
            site.area.min() + Vec2::new(self.column as f32 + x, self.row as f32 + y) * site.unit
        })
    }

    fn polygon(&self, site: &Site) -> Polygon {
        Polygon::new(&self.outline(site)).unwrap()
    }
}

pub(crate) fn random(site: Site, rng: &mut Rng) -> Level {
    let cells = room(16, rng);
    let mut level = build(site, &cells);
    let compound = Compound::new(cells.iter().map(|cell| cell.polygon(&site))).unwrap();
    level.forms.push(("compound", vec![site.collider(compound)]));
    level
}

/// A border of blocks. Within it, 4 cells in `sparseness` are filled.
pub(crate) fn room(sparseness: u64, rng: &mut Rng) -> Vec<Cell> {
    let slopes = [[0.0, 1.0], [1.0, 0.0], [0.0, 0.5], [0.5, 1.0], [1.0, 0.5], [0.5, 0.5]];
    let cell = |(column, row)| {
        let is_border = row % (ROWS - 1) == 0 || column % (COLUMNS - 1) == 0;
        let heights = match rng.below(sparseness) {
            kind if is_border || kind < 2 => [1.0, 1.0],
            2 | 3 => rng.pick(&slopes),
            _ => return None,
        };
        Some(Cell { column, row, heights, is_flipped: rng.below(2) == 0, one_way: None })
    };
    let places = (0..ROWS).flat_map(|row| (0..COLUMNS).map(move |column| (column, row)));
    places.filter_map(cell).collect()
}

/// The level in the forms that can hold one-way tiles.
pub(crate) fn build(site: Site, cells: &[Cell]) -> Level {
    let grid = |x: u32, y: u32, columns: u32, rows: u32| {
        let tile = |column, row| {
            let cell = cells.iter().find(|cell| (cell.column, cell.row) == (x + column, y + row));
            cell.map_or(Tile::EMPTY, Cell::tile)
        };
        let grid = TileGrid::from_fn(columns, rows, Vec2::splat(site.unit), tile).unwrap();
        let corner = site.area.min() + Vec2::new(x as f32, y as f32) * site.unit;
        Collider::new(grid).at(site.pose * Pose::from(corner))
    };
    let loose = |cell: &Cell| {
        let collider = site.collider(cell.polygon(&site));
        if let Some(up) = cell.one_way { collider.one_way(up) } else { collider }
    };
    let chunks = (0..ROWS / CHUNK).flat_map(|y| (0..COLUMNS / CHUNK).map(move |x| (x, y)));
    let forms = vec![
        ("one grid", vec![grid(0, 0, COLUMNS, ROWS)]),
        ("chunks", chunks.map(|(x, y)| grid(x * CHUNK, y * CHUNK, CHUNK, CHUNK)).collect()),
        ("loose tiles", cells.iter().map(loose).collect()),
    ];
    let solid = cells.iter().filter(|cell| cell.one_way.is_none());
    let terrain =
        Terrain::new(solid.map(|cell| site.exact(&cell.outline(&site))), false, site.unit);
    Level { site, forms, terrain, platforms: Vec::new(), up: None }
}
