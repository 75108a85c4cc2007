//! Applies the rules once to each different tile of a layer, however many cells hold it.

use std::collections::HashMap;
use std::sync::Arc;

use math101_collide::Tile;
use math101_collide::glam::{DVec2, IVec2};

use super::body::{Body, Thing};
use super::projection::Projection;
use super::tiles::{Stamp, Tiles};
use super::{Builder, Layer};
use crate::EditorTile;
use crate::error::{LevelError, Result};
use crate::names::quoted;

/// Of the direct-mapped cache in front of the hash map of codes.
const CACHE_BITS: u32 = 8;

/// A layer in which each code has given way to the index of its kind.
pub(super) struct Sorted {
    pub(super) kinds: Vec<Kind>,
    pub(super) cells: Vec<u32>,
    /// The stamps that are off the grid, or under another.
    pub(super) extras: Vec<Stamp>,
}

/// What one code puts in a cell.
#[derive(Default)]
pub(super) struct Kind {
    pub(super) bodies: Vec<KindBody>,
    is_stamp: bool,
}

pub(super) struct KindBody {
    pub(super) body: Body,
    /// One for each member.
    pub(super) sources: Vec<Arc<EditorTile>>,
    /// The body as a grid's tile, if it is one.
    pub(super) tile: Option<Tile>,
    /// Of its parts together, against the limit on shapes.
    pub(super) weight: u64,
}

/// The different kinds in a layer. The first is empty, and stands for all that have no collider.
struct Kinds {
    list: Vec<Kind>,
    by_code: HashMap<u32, u32>,
}

impl Builder<'_> {
    /// Takes the codes and the stamps out of `tiles`.
    pub(super) fn sort(&mut self, layer: &Layer, tiles: &mut Tiles<'_>) -> Result<Sorted> {
        let mut kinds = Kinds { list: vec![Kind::default()], by_code: HashMap::from([(0, 0)]) };
        let mut cells = std::mem::take(&mut tiles.codes);
        let drawn = cells.iter().filter(|&&code| code != 0).count() + tiles.stamps.len();
        self.offer_layer(layer, drawn);
        let mut cache = [(0, 0); 1 << CACHE_BITS];
        for (index, cell) in cells.iter_mut().enumerate() {
            let slot = &mut cache[(cell.wrapping_mul(0x9e37_79b1) >> (32 - CACHE_BITS)) as usize];
            if slot.0 != *cell {
                let at = tiles.area.cell(index);
                *slot = (*cell, self.kind(&mut kinds, layer, tiles, (*cell, at), false)?);
            }
            *cell = slot.1;
        }
        let extras = self.stamp(&mut kinds, &mut cells, layer, tiles)?;
        Ok(Sorted { kinds: kinds.list, cells, extras })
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
        self.spend_on_text(thing.size())?;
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
            other.tile.is_some() && other.body.role.of_grid() == body.role.of_grid()
        };
        let has_room = projection.is_orthogonal()
            && !body.role.is_separate
            && !kind.bodies.iter().any(is_rival);
        let given = body.members[0].tile.map(|tile| tile.tag()).filter(|&tag| tag != 0);
        let tag = given.or(thing.label.value.and_then(|value| value.try_into().ok())).unwrap_or(0);
        let tile = tile.filter(|_| has_room).map(|tile| {
            body.role.one_way.map_or(tile, |direction| tile.one_way(direction)).with_tag(tag)
        });
        let weight = body
            .parts()
            .map(|part| part.weight(projection.cell))
            .fold(body.crowding, u64::saturating_add);
        Ok(KindBody { body, sources, tile, weight })
    }

    /// Puts each stamp that has a collider in its cell, in place of an IntGrid value. Gives the
    /// extras.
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
