//! The serde forms of tiles and grids.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use math101_core::raw::{Point, as_unit, exact_length, hull_polygon, infallible, vectors};
use math101_core::{Vec2, saved_as};
use serde::{Deserialize, Serialize};

use super::TileGrid;
use super::tile::Tile;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Tile", expecting = "a tile", deny_unknown_fields)]
struct TileForm {
    #[serde(deserialize_with = "exact_length")]
    shape: TileShape,
    #[serde(default)]
    one_way: Option<Point>,
    #[serde(default)]
    tag: u16,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum TileShape {
    Empty,
    Solid,
    Slope(f32, f32),
    Convex(Vec<Point>),
}

fn checked(tile: Tile) -> Result<Tile, String> {
    let error = "a tile needs slope heights from 0 to 1, and a one-way direction that is finite and not zero";
    if tile.is_valid() { Ok(tile) } else { Err(error.into()) }
}

fn tile_form(tile: &Tile) -> Result<TileForm, String> {
    let tile = checked(*tile)?;
    let corners = tile.corners();
    let height = |x: f32| corners.iter().rfind(|corner| corner.x == x).map_or(0.0, |top| top.y);
    let (left, right) = (height(0.0), height(1.0));
    let shape = match hull_polygon(corners) {
        // A flip can round a sliver to zero area, and nothing collides with that.
        Err(_) => TileShape::Empty,
        Ok(_) if corners == Tile::SOLID.corners() => TileShape::Solid,
        Ok(_) if corners == Tile::slope(left, right).corners() => TileShape::Slope(left, right),
        Ok(outline) => TileShape::Convex(outline.vertices().map(Point).collect()),
    };
    Ok(TileForm { shape, one_way: tile.one_way.map(Point), tag: tile.tag() })
}

fn tile(form: TileForm) -> Result<Tile, String> {
    let mut tile = match form.shape {
        TileShape::Empty => Tile::EMPTY,
        TileShape::Solid => Tile::SOLID,
        TileShape::Slope(left, right) => Tile::slope(left, right),
        TileShape::Convex(points) => {
            Tile::convex(&vectors(points)).map_err(|error| error.to_string())?
        }
    };
    tile.one_way = form.one_way.map(|direction| as_unit(direction.0, Vec2::NAN));
    checked(tile.with_tag(form.tag))
}

saved_as!(Tile, TileForm, tile_form, tile);

#[derive(Serialize, Deserialize)]
#[serde(rename = "TileGrid", expecting = "a tile grid", deny_unknown_fields)]
struct GridForm {
    columns: u32,
    rows: u32,
    tile_size: Point,
    tiles: Vec<Tile>,
    /// Indices into `tiles`, row by row. Each cell is written out, so that a small file cannot ask
    /// for a huge grid.
    cells: Vec<u16>,
}

fn grid_form(grid: &TileGrid) -> GridForm {
    // In order of first use, so that equal grids save alike whatever their history.
    let (mut tiles, mut places) = (Vec::new(), BTreeMap::new());
    let place = |&kind: &u16| {
        *places.entry(kind).or_insert_with(|| {
            tiles.push(*grid.palette.tile(kind));
            (tiles.len() - 1) as u16
        })
    };
    let cells = grid.kinds.iter().map(place).collect();
    GridForm {
        columns: grid.columns(),
        rows: grid.rows(),
        tile_size: Point(grid.tile_size),
        tiles,
        cells,
    }
}

fn grid(GridForm { columns, rows, tile_size, tiles, cells }: GridForm) -> Result<TileGrid, String> {
    let count = u64::from(columns) * u64::from(rows);
    if cells.len() as u64 != count {
        return Err(format!(
            "a grid of {columns} by {rows} needs {count} cells, but has {}",
            cells.len()
        ));
    }
    if let Some(index) = cells.iter().position(|&cell| usize::from(cell) >= tiles.len()) {
        let (column, row) = (index % columns as usize, index / columns as usize);
        return Err(format!(
            "the cell at column {column}, row {row} names tile {}, but there are {} tiles, counted from 0",
            cells[index],
            tiles.len()
        ));
    }
    let tile = |column: u32, row: u32| tiles[usize::from(cells[(row * columns + column) as usize])];
    TileGrid::from_fn(columns, rows, tile_size.0, tile).map_err(|error| error.to_string())
}

saved_as!(TileGrid, GridForm, |grid| infallible(grid_form(grid)), grid);
