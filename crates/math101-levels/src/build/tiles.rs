//! Adds a layer of tiles: a grid for those that fit one, and compounds for the rest.
//!
//! All of them get the same pose, and the compounds' corners are the products that the grid
//! computes for its own. So a corner that both have is the same `f32` in both.

use std::collections::HashMap;
use std::sync::Arc;

use math101_collide::glam::{DVec2, IVec2};
use math101_collide::{Collider, Geometry, Shape, Tile, TileGrid, Vec2};

use super::area::Area;
use super::body::{Role, Thing};
use super::kinds::{Kind, KindBody, Sorted};
use super::part::geometry;
use super::projection::Projection;
use super::{Builder, Layer};
use crate::error::{ErrorKind, LevelError, Result};
use crate::piece::Cells;
use crate::rules::Label;
use crate::{EditorTile, Piece};

/// The cells of one layer, or of a part of it.
pub(crate) struct Tiles<'t> {
    pub(crate) projection: Projection,
    pub(crate) area: Area,
    /// Row by row from the top. 0 is an empty cell.
    pub(crate) codes: Vec<u32>,
    /// The lowest first.
    pub(crate) stamps: Vec<Stamp>,
    /// Whether a stamp counts only where a rule names it, and not just its layer.
    pub(crate) stamps_need_rule: bool,
    /// What a code stands for, if anything.
    pub(crate) thing: &'t mut dyn FnMut(u32) -> Result<Option<Thing>>,
}

/// An LDtk tile. It may lie on others, and off the grid.
pub(crate) struct Stamp {
    pub(crate) cell: IVec2,
    /// From the cell's corner, in pixels.
    pub(crate) offset: DVec2,
    pub(crate) code: u32,
}

/// The parts of one collider that is no grid, and where each is from.
struct Loose {
    role: Role,
    shapes: Vec<Shape>,
    cells: Vec<(IVec2, Arc<EditorTile>)>,
}

/// Where the colliders of a layer stand.
struct Placement {
    position: Vec2,
    /// The pixel of the layer that is at `position`.
    origin: DVec2,
    tile_size: Vec2,
    /// From pixels to the level's units, by way of the rounded tile size.
    scale: DVec2,
}

impl Builder<'_> {
    pub(crate) fn tiles(&mut self, layer: &Layer, mut tiles: Tiles<'_>) -> Result<()> {
        let Sorted { kinds, cells, extras } = self.sort(layer, &mut tiles)?;
        let placement = self.placement(layer, &tiles);
        let loose = self.loose(&kinds, &cells, &extras, &tiles, &placement)?;
        let label = Label { properties: layer.scope.properties.clone(), ..layer.label.clone() };
        let cells = Arc::new(cells);
        for role in grid_roles(&kinds) {
            let (grid, cells) = self.grid(role, &kinds, &cells, tiles.area, placement.tile_size)?;
            self.add_piece(collider(role, grid, placement.position), layer, &label, None, cells)?;
        }
        for Loose { role, shapes, cells } in loose {
            let Some(geometry) = geometry(shapes) else { continue };
            let tile = &cells[0].1;
            let own = role.is_separate.then(|| Label {
                name: tile.name.as_str().into(),
                class: tile.class.as_str().into(),
                properties: tile.properties.clone(),
                ..Label::default()
            });
            let (collider, cells) =
                (collider(role, geometry, placement.position), Cells::Parts(Arc::new(cells)));
            self.add_piece(collider, layer, own.as_ref().unwrap_or(&label), None, cells)?;
        }
        Ok(())
    }

    fn placement(&self, layer: &Layer, Tiles { projection, area, .. }: &Tiles<'_>) -> Placement {
        let row = if self.rules.is_y_up { area.end().y } else { area.first.y };
        let origin = projection.corner(area.first.with_y(row));
        let tile_size = (projection.cell * self.scale().x).as_vec2();
        let scale = tile_size.as_dvec2() / projection.cell * self.scale().signum();
        Placement { position: self.point(layer.offset + origin), origin, tile_size, scale }
    }

    fn grid(
        &mut self,
        role: Role,
        kinds: &[Kind],
        cells: &Arc<Vec<u32>>,
        area: Area,
        tile_size: Vec2,
    ) -> Result<(TileGrid, Cells)> {
        let bodies = kinds.iter().map(|kind| {
            kind.bodies.iter().find(|body| body.tile.is_some() && body.body.role.of_grid() == role)
        });
        let palette: Vec<Tile> = bodies
            .clone()
            .map(|body| body.and_then(|body| body.tile).unwrap_or_default())
            .collect();
        let (is_upside_down, indices) = (self.rules.is_y_up, &cells[..]);
        let index = move |column, row| indices[area.index(column, row, is_upside_down)] as usize;
        let grid = TileGrid::from_palette(area.columns, area.rows, tile_size, &palette, index)
            .map_err(|error| LevelError::new(ErrorKind::TooLarge, error.to_string()))?;
        let tiles = bodies.map(|body| body.map(|body| body.sources[0].clone())).collect();
        Ok((grid, Cells::Grid { area, is_upside_down, kinds: cells.clone(), tiles }))
    }

    /// The shapes that go in no grid.
    fn loose(
        &mut self,
        kinds: &[Kind],
        cells: &[u32],
        extras: &[Stamp],
        Tiles { projection, area, .. }: &Tiles<'_>,
        placement: &Placement,
    ) -> Result<Vec<Loose>> {
        let is_loose = |body: &&KindBody| body.tile.is_none();
        let has_loose = kinds.iter().any(|kind| kind.bodies.iter().any(|body| is_loose(&body)));
        let in_cells =
            cells.iter().enumerate().take_while(|_| has_loose).flat_map(|(index, &kind)| {
                let bodies = kinds[kind as usize].bodies.iter().filter(is_loose);
                bodies.map(move |body| (area.cell(index), DVec2::ZERO, body))
            });
        let all = in_cells.chain(extras.iter().flat_map(|extra| {
            kinds[extra.code as usize].bodies.iter().map(|body| (extra.cell, extra.offset, body))
        }));
        all.clone().try_for_each(|(.., body)| self.shapes.spend(body.weight))?;

        let (mut loose, mut by_role) = (Vec::new(), HashMap::new());
        for (number, (cell, offset, KindBody { body, sources, .. })) in all.enumerate() {
            // A one-way compound is one platform, so each row that could be stood on gets its own.
            let Role { is_sensor, layers, one_way, is_separate } = body.role;
            let row = one_way
                .map(|way| (way.to_array().map(f32::to_bits), cell[usize::from(way.y != 0.0)]));
            let index = *by_role
                .entry((is_sensor, layers, row, is_separate.then_some(number)))
                .or_insert(loose.len());
            if index == loose.len() {
                let count = body.parts().count();
                let (shapes, cells) = (Vec::with_capacity(count), Vec::with_capacity(count));
                loose.push(Loose { role: body.role, shapes, cells });
            }
            let offset = projection.corner(cell) - placement.origin + offset;
            for (member, source) in body.members.iter().zip(sources) {
                for shape in
                    member.parts.iter().filter_map(|part| part.shape(offset, placement.scale))
                {
                    loose[index].shapes.push(shape);
                    loose[index].cells.push((cell, source.clone()));
                }
            }
        }
        Ok(loose)
    }
}

fn collider(role: Role, geometry: impl Into<Geometry>, position: Vec2) -> Collider {
    let layers = role.layers.or(Some((Piece::TILE_BIT, !Piece::TILE_BIT)));
    Role { layers, ..role }.collider(geometry, position)
}

fn grid_roles(kinds: &[Kind]) -> Vec<Role> {
    let mut roles = Vec::new();
    for body in kinds.iter().flat_map(|kind| &kind.bodies).filter(|body| body.tile.is_some()) {
        if !roles.contains(&body.body.role.of_grid()) {
            roles.push(body.body.role.of_grid());
        }
    }
    roles
}
