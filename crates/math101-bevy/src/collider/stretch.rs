//! Gives a collider's geometry the scale, mirroring and shear of its entity, since a pose has none.

use std::sync::Arc;

use math101_collide::glam::{Affine2, BVec2, Mat2};
use math101_collide::{Compound, Geometry, Shape, Tile, TileGrid, Vec2};

use super::Collider;
use crate::fault::Fault;

pub(crate) struct Stretched {
    pub(crate) geometry: Geometry,
    /// From the entity's origin to the geometry's.
    pub(crate) offset: Vec2,
    pub(crate) cells: Cells,
}

/// How the parts of a stretched grid lead back to the cells of the entity's own.
#[derive(Clone)]
pub(crate) enum Cells {
    Same,
    /// A grid always extends along +x and +y, so a mirrored one has its cells in reverse.
    Mirrored {
        columns: u32,
        rows: u32,
        axes: BVec2,
    },
    /// A sheared grid is a compound. This has the grid, and the part of it for each of those.
    Sheared(Arc<(Arc<TileGrid>, Vec<u32>)>),
}

impl Cells {
    pub(crate) fn own_part(&self, part: u32) -> u32 {
        match self {
            Self::Same => part,
            Self::Mirrored { columns, .. } => {
                let (column, row) = self.mirror(part % columns, part / columns);
                row * columns + column
            }
            Self::Sheared(source) => source.1.get(part as usize).copied().unwrap_or(part),
        }
    }

    /// From a cell of either grid to that of the other.
    pub(crate) const fn mirror(&self, column: u32, row: u32) -> (u32, u32) {
        let Self::Mirrored { columns, rows, axes } = *self else { return (column, row) };
        (
            if axes.x { columns - 1 - column } else { column },
            if axes.y { rows - 1 - row } else { row },
        )
    }
}

impl Collider {
    /// It shares its geometry where that needs no change.
    pub(crate) fn stretched(&self, stretch: Mat2) -> Result<Stretched, Fault> {
        let (geometry, offset) = (self.geometry.as_ref().map_err(|fault| *fault)?, self.offset);
        let plain = |geometry| Stretched { geometry, offset: stretch * offset, cells: Cells::Same };
        if stretch == self.baked {
            return Ok(plain(geometry.clone()));
        }
        let change = stretch.as_dmat2() * self.baked.as_dmat2().inverse();
        let change = Affine2::from_mat2(change.as_mat2());
        match geometry {
            Geometry::Shape(shape) => Ok(plain(shape.stretched(change)?.into())),
            Geometry::Compound(compound) => Ok(plain(compound.stretched(change)?.into())),
            Geometry::Grid(grid) if stretch.y_axis.x == 0.0 => {
                scaled(grid, stretch.diagonal(), stretch * offset)
            }
            Geometry::Grid(grid) => sheared(grid, change, stretch * offset),
            _ => Ok(plain(geometry.clone())),
        }
    }
}

fn scaled(grid: &TileGrid, scale: Vec2, offset: Vec2) -> Result<Stretched, Fault> {
    let (columns, rows, axes) = (grid.columns(), grid.rows(), scale.cmplt(Vec2::ZERO));
    let cells = Cells::Mirrored { columns, rows, axes };
    // Most tiles are like the one before, and flipping one sorts its corners.
    let mut last = (Tile::EMPTY, Tile::EMPTY);
    let scaled =
        TileGrid::from_fn(columns, rows, grid.tile_size() * scale.abs(), |column, row| {
            let (column, row) = cells.mirror(column, row);
            let tile = grid.get(column, row).unwrap_or_default();
            if tile != last.0 {
                last = (tile, stretch_tile(tile, scale));
            }
            last.1
        })?;
    let offset = offset - Vec2::select(axes, scaled.bounds().max(), Vec2::ZERO);
    Ok(Stretched { geometry: scaled.into(), offset, cells })
}

fn sheared(grid: &Arc<TileGrid>, shear: Affine2, offset: Vec2) -> Result<Stretched, Fault> {
    if has_one_way_tiles(grid) {
        return Err(Fault::OneWayTiles);
    }
    let (mut parts, mut shapes): (Vec<u32>, Vec<Shape>) = Default::default();
    // One too many is enough for the compound to refuse.
    for (part, shape) in convex_parts(&Arc::clone(grid).into()).take(Compound::MAX_PARTS + 1) {
        parts.push(part);
        shapes.push(shape.stretched(shear)?);
    }
    // A compound cannot be made of no parts, but a grid can.
    let geometry: Geometry = match shapes.is_empty() {
        true => TileGrid::from_fn(1, 1, Vec2::ONE, |_, _| Tile::EMPTY)?.into(),
        false => Compound::new(shapes)?.into(),
    };
    Ok(Stretched { geometry, offset, cells: Cells::Sheared(Arc::new((Arc::clone(grid), parts))) })
}

pub(crate) fn stretch_tile(tile: Tile, scale: Vec2) -> Tile {
    let flipped = if scale.x < 0.0 { tile.flip_x() } else { tile };
    let flipped = if scale.y < 0.0 { flipped.flip_y() } else { flipped };
    let facing = |normal: Vec2| flipped.one_way(stretch_normal(normal, Mat2::from_diagonal(scale)));
    tile.one_way_direction().map_or(flipped, facing)
}

/// A normal stays square to its surface under the inverse transpose.
pub(crate) fn stretch_normal(normal: Vec2, stretch: Mat2) -> Vec2 {
    let stretched = stretch.as_dmat2().inverse().transpose() * normal.as_dvec2();
    (stretched / stretched.length()).as_vec2()
}

pub(super) fn has_one_way_tiles(grid: &TileGrid) -> bool {
    let mut tiles = grid.cells_in(&grid.bounds());
    tiles.any(|(.., tile)| !tile.is_empty() && tile.one_way_direction().is_some())
}

/// Each with its number as a `part`.
pub(super) fn convex_parts(geometry: &Geometry) -> Box<dyn Iterator<Item = (u32, Shape)> + '_> {
    match geometry {
        Geometry::Shape(shape) => Box::new([(0, shape.clone())].into_iter()),
        Geometry::Compound(compound) => Box::new((0..).zip(compound.parts().cloned())),
        Geometry::Grid(grid) => Box::new((0..grid.columns() * grid.rows()).filter_map(|part| {
            let (column, row) = grid.cell(part)?;
            Some((part, grid.shape(column, row)?))
        })),
        _ => Box::new(std::iter::empty()),
    }
}
