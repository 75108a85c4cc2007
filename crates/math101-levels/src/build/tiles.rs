//! Adds a layer of tiles: a grid for those that fit one, and compounds for the rest.
//!
//! All of them get the same pose, and the compounds' corners are the products that the grid
//! computes for its own. So a corner that both have is the same `f32` in both.

use std::collections::HashMap;
use std::sync::Arc;

use math101_collide::glam::{DVec2, IVec2};
use math101_collide::{Collider, Compound, Geometry, Shape, Tile, TileGrid, Vec2};

use super::area::Area;
use super::body::{Body, Role, Thing};
use super::projection::Projection;
use super::{Builder, Layer};
use crate::error::{ErrorKind, LevelError, Result};
use crate::names::quoted;
use crate::piece::Cells;
use crate::rules::Label;
use crate::{EditorTile, Piece};

/// Of the direct-mapped cache in front of the hash map of codes.
const CACHE_BITS: u32 = 8;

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

/// What one code puts in a cell.
#[derive(Default)]
struct Kind {
    bodies: Vec<KindBody>,
    is_stamp: bool,
}

struct KindBody {
    body: Body,
    /// One for each member.
    sources: Vec<Arc<EditorTile>>,
    /// The body as a grid's tile, if it is one.
    tile: Option<Tile>,
    /// Of its parts together, against the limit on shapes.
    weight: u64,
}

/// The different kinds in a layer. The first is empty, and stands for all that have no collider.
struct Kinds {
    list: Vec<Kind>,
    by_code: HashMap<u32, u32>,
}

/// The parts of one compound, and where each is from.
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
        let mut kinds = Kinds { list: vec![Kind::default()], by_code: HashMap::from([(0, 0)]) };
        let mut cells = std::mem::take(&mut tiles.codes);
        if !self.has_solid {
            self.offer_layer(
                layer,
                cells.iter().filter(|&&code| code != 0).count() + tiles.stamps.len(),
            );
        }
        // Each code gives way to the index of its kind.
        let mut cache = [(0, 0); 1 << CACHE_BITS];
        for (index, cell) in cells.iter_mut().enumerate() {
            let slot = &mut cache[(cell.wrapping_mul(0x9e37_79b1) >> (32 - CACHE_BITS)) as usize];
            if slot.0 != *cell {
                let at = tiles.area.cell(index);
                *slot = (*cell, self.kind(&mut kinds, layer, &mut tiles, (*cell, at), false)?);
            }
            *cell = slot.1;
        }
        let extras = self.stamp(&mut kinds, &mut cells, layer, &mut tiles)?;

        let (kinds, placement) = (kinds.list, self.placement(layer, &tiles));
        let loose = self.loose(&kinds, &cells, &extras, &tiles, &placement)?;
        let label = Label { properties: layer.scope.properties.clone(), ..layer.label.clone() };
        let cells = Arc::new(cells);
        for role in grid_roles(&kinds) {
            let (grid, cells) = self.grid(role, &kinds, &cells, tiles.area, placement.tile_size)?;
            self.add_piece(collider(role, grid, placement.position), layer, &label, None, cells)?;
        }
        for Loose { role, shapes, cells } in loose {
            // It is empty where rounding has flattened every part.
            let Ok(compound) = Compound::new(shapes) else { continue };
            let collider = collider(role, compound, placement.position);
            self.add_piece(collider, layer, &label, None, Cells::Parts(Arc::new(cells)))?;
        }
        Ok(())
    }

    #[cold]
    fn kind(
        &mut self,
        kinds: &mut Kinds,
        layer: &Layer,
        tiles: &mut Tiles<'_>,
        (code, cell): (u32, IVec2),
        is_stamp: bool,
    ) -> Result<u32> {
        if let Some(&kind) = kinds.by_code.get(&code) {
            return Ok(kind);
        }
        let in_cell =
            |error: LevelError| error.within(format_args!("column {}, row {}", cell.x, cell.y));
        let Some(thing) = (tiles.thing)(code).map_err(in_cell)? else { return Ok(0) };
        let scope = self.scope(layer, &thing);
        let mut kind = Kind { bodies: Vec::new(), is_stamp };
        if !(is_stamp && tiles.stamps_need_rule) || self.matcher.is_singled_out(&scope) {
            let EditorTile { tileset, id, .. } = thing.tile.clone().unwrap_or_default();
            let place = format!("tileset {}, tile {id}", quoted(&tileset));
            for body in self.bodies(&thing, &scope, (&place, None))? {
                let body = self.kind_body(body, &thing, &kind, &tiles.projection)?;
                kind.bodies.push(body);
            }
        }
        let index = if kind.bodies.is_empty() { 0 } else { kinds.list.len() as u32 };
        kinds.list.extend((index != 0).then_some(kind));
        kinds.by_code.insert(code, index);
        Ok(index)
    }

    fn kind_body(
        &mut self,
        body: Body,
        thing: &Thing,
        kind: &Kind,
        projection: &Projection,
    ) -> Result<KindBody> {
        let mut sources = Vec::new();
        for member in &body.members {
            self.spend_on_text(thing.size() + member.label.size())?;
            sources.push(Arc::new(thing.editor_tile(&member.label)));
        }
        let mut parts = body.parts();
        let tile = match (parts.next(), parts.next()) {
            (None, _) => Some(Tile::EMPTY),
            (Some(part), None) => part.tile(projection.cell, self.rules.is_y_up),
            _ => None,
        };
        drop(parts);
        let is_rival = |other: &KindBody| {
            other.tile.is_some() && of_grid(other.body.role) == of_grid(body.role)
        };
        let has_room = projection.is_orthogonal() && !kind.bodies.iter().any(is_rival);
        let given = body.members[0].tile.map(|tile| tile.tag()).filter(|&tag| tag != 0);
        let tag = given.or(thing.label.value.and_then(|value| value.try_into().ok())).unwrap_or(0);
        let tile = tile.filter(|_| has_room).map(|tile| {
            body.role.one_way.map_or(tile, |direction| tile.one_way(direction)).with_tag(tag)
        });
        let weight =
            body.parts().map(|part| part.weight(projection.cell)).fold(0, u64::saturating_add);
        Ok(KindBody { body, sources, tile, weight })
    }

    /// Puts each stamp that has a collider in its cell, in place of an IntGrid value. Gives those
    /// that are off the grid or under another, each with its kind for a code.
    fn stamp(
        &mut self,
        kinds: &mut Kinds,
        cells: &mut [u32],
        layer: &Layer,
        tiles: &mut Tiles<'_>,
    ) -> Result<Vec<Stamp>> {
        let mut extras = Vec::new();
        for stamp in std::mem::take(&mut tiles.stamps) {
            let code = self.kind(kinds, layer, tiles, (stamp.code, stamp.cell), true)?;
            match tiles.area.index_of(stamp.cell).filter(|_| stamp.offset == DVec2::ZERO) {
                _ if code == 0 => {}
                None => extras.push(Stamp { code, ..stamp }),
                Some(index) => {
                    let under = std::mem::replace(&mut cells[index], code);
                    let [old, new] = [under, code].map(|kind| &kinds.list[kind as usize]);
                    // A second copy would stay behind when the game empties the cell.
                    if old.is_stamp && !old.is_like(new) {
                        extras.push(Stamp { code: under, ..stamp });
                    }
                }
            }
        }
        Ok(extras)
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
            kind.bodies.iter().find(|body| body.tile.is_some() && of_grid(body.body.role) == role)
        });
        let palette: Vec<Tile> = bodies
            .clone()
            .map(|body| body.and_then(|body| body.tile).unwrap_or_default())
            .collect();
        let is_upside_down = self.rules.is_y_up;
        let index = |column, row| cells[area.index(column, row, is_upside_down)] as usize;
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
        for (cell, offset, KindBody { body, sources, .. }) in all {
            // A one-way compound is one platform, so each row that could be stood on gets its own.
            let Role { is_sensor, layers, one_way } = body.role;
            let row = one_way
                .map(|way| (way.to_array().map(f32::to_bits), cell[usize::from(way.y != 0.0)]));
            let index = *by_role.entry((is_sensor, layers, row)).or_insert(loose.len());
            if index == loose.len() {
                loose.push(Loose { role: body.role, shapes: Vec::new(), cells: Vec::new() });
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

impl Kind {
    /// Whether both have the same colliders.
    fn is_like(&self, other: &Self) -> bool {
        let is_same = |(a, b): (&KindBody, &KindBody)| {
            a.body.role == b.body.role
                && if a.tile.is_some() {
                    a.tile == b.tile
                } else {
                    a.body.parts().eq(b.body.parts())
                }
        };
        self.bodies.len() == other.bodies.len()
            && self.bodies.iter().zip(&other.bodies).all(is_same)
    }
}

fn collider(role: Role, geometry: impl Into<Geometry>, position: Vec2) -> Collider {
    let layers = role.layers.or(Some((Piece::TILE_LAYER, !Piece::TILE_LAYER)));
    Role { layers, ..role }.collider(geometry, position)
}

/// The role of the grid that holds a tile. Each tile has its own one-way direction.
const fn of_grid(role: Role) -> Role {
    Role { one_way: None, ..role }
}

fn grid_roles(kinds: &[Kind]) -> Vec<Role> {
    let mut roles = Vec::new();
    for body in kinds.iter().flat_map(|kind| &kind.bodies).filter(|body| body.tile.is_some()) {
        if !roles.contains(&of_grid(body.body.role)) {
            roles.push(of_grid(body.body.role));
        }
    }
    roles
}
