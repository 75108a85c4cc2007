//! Reads the tiles of the world's grids.

use math101_core::{Aabb, Pose, Vec2};

use super::collider::Collider;
use super::filter::Filter;
use super::{ColliderId, World};
use crate::composite::grid::Tile;
use crate::math::aabb::Bounds;
use crate::math::tolerance::MAX_LENGTH;
use crate::query::overlap::overlaps;

impl<T> World<T> {
    /// The column, row and tile that the `collider` and `part` of a hit, a ground or a touch name.
    ///
    /// `None` if the collider is gone, is not a grid, or has no such part.
    ///
    /// ```
    /// # use math101_collide::prelude::*;
    /// const ICE: u16 = 1;
    /// let rink = TileGrid::from_fn(9, 1, Vec2::ONE, |_, _| Tile::SOLID.with_tag(ICE))?;
    /// let mut world = World::new();
    /// world.insert(Collider::new(rink).at(vec2(100.0, 0.0)), ())?;
    ///
    /// let hit = world.raycast(&Ray::new(vec2(102.5, 5.0), Vec2::NEG_Y, 9.0), Filter::SOLID).unwrap();
    /// let (column, row, tile) = world.tile(hit.collider, hit.part).unwrap();
    /// assert_eq!((column, row, tile.tag()), (2, 0, ICE));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias("get_tile", "get_cell_tile_data"))]
    #[must_use]
    pub fn tile(&self, collider: ColliderId, part: u32) -> Option<(u32, u32, Tile)> {
        let grid = self.collider(collider)?.grid()?;
        let (column, row) = grid.cell(part)?;
        Some((column, row, grid.get(column, row)?))
    }

    /// The collider, column, row and tile of each cell that `area` overlaps or touches, in all the
    /// grids, wherever they stand and however they are turned. It allocates nothing.
    ///
    /// `filter` chooses the grids, and not their tiles: as in
    /// [`TileGrid::cells_in`](crate::TileGrid::cells_in), empty and one-way tiles are included. The
    /// grids come in no set order, each row by row. `area` may be infinite. With a NaN, it has no
    /// cells.
    ///
    /// ```
    /// # use math101_collide::prelude::*;
    /// const WATER: u16 = 2;
    /// let pool = TileGrid::from_fn(4, 2, Vec2::ONE, |_, _| Tile::EMPTY.with_tag(WATER))?;
    /// let mut world = World::new();
    /// world.insert(Collider::new(pool).at(vec2(10.0, 0.0)), ())?;
    ///
    /// let is_wet = |at: Vec2| {
    ///     let hero = Aabb::from_center_size(at, vec2(0.8, 1.6));
    ///     world.tiles_in(&hero, Filter::ALL).any(|(.., tile)| tile.tag() == WATER)
    /// };
    /// assert!(is_wet(vec2(11.0, 2.5)) && !is_wet(vec2(9.0, 1.0)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias("cells_in"))]
    pub fn tiles_in<'w, 'f>(
        &'w self,
        area: &Aabb,
        filter: Filter<'f, T>,
    ) -> impl Iterator<Item = (ColliderId, u32, u32, Tile)> + use<'w, 'f, T> {
        let everywhere = Aabb::from_corners(Vec2::splat(-MAX_LENGTH), Vec2::splat(MAX_LENGTH));
        clipped(area, &everywhere).into_iter().flat_map(move |area| {
            self.near(&area, filter).flat_map(move |(id, collider)| {
                let cells = cells_in(collider, &area).into_iter().flatten();
                cells.map(move |(column, row, tile)| (id, column, row, tile))
            })
        })
    }
}

/// `None` if it is not a grid, or is clear of `area`.
fn cells_in<'c>(
    collider: &'c Collider,
    area: &Aabb,
) -> Option<impl Iterator<Item = (u32, u32, Tile)> + use<'c>> {
    let grid = collider.grid()?;
    let pose = Some(collider.pose()).filter(|&pose| pose != Pose::IDENTITY);
    // Rounding grows with the area's size, so leave out what is beyond the grid.
    let area = clipped(area, &grid.bounds().to_world(pose).padded())?;
    let local = if pose.is_some() { area.padded().to_local(pose) } else { area };
    // The bounds of a turned area hold more cells than the area does.
    Some(grid.cells_in(&local).filter(move |&(column, row, _)| {
        pose.is_none_or(|pose| {
            grid.cell_bounds(column, row).is_some_and(|cell| overlaps(&area, &cell.at(pose)))
        })
    }))
}

/// `None` if they are apart, or hold a NaN.
fn clipped(area: &Aabb, to: &Aabb) -> Option<Aabb> {
    area.intersects(to)
        .then(|| Aabb::from_corners(area.min().max(to.min()), area.max().min(to.max())))
}
