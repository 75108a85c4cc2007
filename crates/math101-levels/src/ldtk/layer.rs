//! One layer of a level: IntGrid values, tiles or entities.
//!
//! A cell's code is its value or a tile's id, with Tiled's bits for the two flips.

use math101_collide::glam::{DAffine2, DVec2, IVec2};

use super::definitions::{Definitions, LayerDefinition, Tileset};
use super::entities;
use crate::build::{
    Area, Builder, Figure, Flips, Layer, Outline, Projection, Stamp, Thing, Tiles, about,
};
use crate::document::{Node, whole_numbers};
use crate::error::{LevelError, Result};
use crate::names::quoted;
use crate::rules::Label;

/// Tells a tile's code from a value's. LDtk has no use for this flip.
const IS_TILE: u32 = Flips::DIAGONAL;

pub(super) fn add(
    node: &Node<'_>,
    definitions: &Definitions,
    builder: &mut Builder<'_>,
) -> Result<()> {
    let unknown = (LayerDefinition::default(), Tileset::default());
    let definition = node.bits("layerDefUid")?.and_then(|uid| definitions.layers.get(&uid));
    let definition = definition.unwrap_or(&unknown.0);
    // Before 0.5, a layer's definition added no offset.
    let total = ["__pxTotalOffsetX", "__pxTotalOffsetY"];
    let [x, y] = if node.has(total[0]) { total } else { ["pxOffsetX", "pxOffsetY"] };
    let label = Label { name: node.text("__identifier").into(), ..Label::default() };
    let layer =
        builder.layer(&Layer::default(), label, node.pair(x, y)?, definition.has_parallax)?;
    let cell = node.side("__gridSize")?;

    if node.text("__type") == "Entities" {
        return node.objects("entityInstances")?.try_for_each(|entity| {
            let entity = entity?;
            entities::add(&entity, &layer, cell, definitions, builder).map_err(|error| {
                error.within(format_args!("entity {}", quoted(&entity.text("__identifier"))))
            })
        });
    }

    let area = Area::read(node, ["__cWid", "__cHei"], IVec2::ZERO, [0; 2])?;
    builder.cells.spend(area.count())?;
    let is_int_grid = node.text("__type") == "IntGrid";
    let mut codes = if is_int_grid { values(node, &area)? } else { vec![0; area.count() as usize] };
    let mut stamps = Vec::new();
    // Tiles are most of a project's text, and mean nothing without a rule.
    if builder.rules.list.is_empty() {
        builder.offer_layer(&layer, node.items("gridTiles")?.len());
    } else {
        for tile in node.objects("autoLayerTiles")?.chain(node.objects("gridTiles")?) {
            let stamp = stamp(&tile?, cell)?;
            let index = area.index_of(stamp.cell).filter(|_| stamp.offset == DVec2::ZERO);
            if let Some(value) = index.map(|index| &mut codes[index]).filter(|value| **value != 0) {
                *value = *value & Flips::ID | stamp.code & (Flips::X | Flips::Y);
            }
            stamps.push(stamp);
        }
    }

    let uid =
        node.bits("overrideTilesetUid")?.or(node.bits("__tilesetDefUid")?).or(definition.tileset);
    let tileset = uid.and_then(|uid| definitions.tilesets.get(&uid)).unwrap_or(&unknown.1);
    let projection = Projection::orthogonal(DVec2::splat(cell));
    let thing = &mut |code: u32| Ok(Some(thing(code, definition, tileset, &projection)));
    builder.tiles(
        &layer,
        Tiles { projection, area, codes, stamps, stamps_need_rule: is_int_grid, thing },
    )
}

fn values(node: &Node<'_>, area: &Area) -> Result<Vec<u32>> {
    let mut values = match node.field("intGridCsv") {
        Some(json) => {
            let text =
                json.inside_array().ok_or_else(|| json.error("`intGridCsv` is not an array"))?;
            area.checked(whole_numbers(text, area.count() as usize)?)?
        }
        None if node.has("intGrid") => sparse_values(node, area)?,
        None => return Err(node.error("`intGridCsv` is missing")),
    };
    for value in &mut values {
        // Some versions wrote -1 for an empty cell.
        *value = value.cast_signed().max(0).cast_unsigned();
        if *value > Flips::ID {
            return Err(LevelError::malformed(format!("the value {value} is over {}", Flips::ID)));
        }
    }
    Ok(values)
}

/// Before 0.8, only the filled cells were listed, and values counted from 0.
fn sparse_values(node: &Node<'_>, area: &Area) -> Result<Vec<u32>> {
    let mut values = vec![0; area.count() as usize];
    for entry in node.objects("intGrid")? {
        let entry = entry?;
        let index = entry.bits("coordId")?.unwrap_or(0);
        let cell = values.get_mut(index as usize);
        *cell.ok_or_else(|| entry.error(format!("cell {index} is outside the layer")))? =
            entry.bits("v")?.unwrap_or(0).wrapping_add(1);
    }
    Ok(values)
}

fn stamp(tile: &Node<'_>, cell_size: f64) -> Result<Stamp> {
    let pixel = tile.point("px")?.map_or_else(|| tile.pair("__x", "__y"), Ok)?;
    // Before 0.6 the id was the last of the editor's own numbers, and before 0.4 it was `tileId`.
    let last = || Ok(tile.items("d")?.last().and_then(|id| id.raw.parse().ok()));
    let id = tile.bits("t")?.or(tile.bits("tileId")?).map_or_else(last, |id| Ok(Some(id)))?;
    let id =
        id.filter(|&id| id <= Flips::ID).ok_or_else(|| tile.error("a tile has no valid id"))?;
    // Bit 0 is the flip in x, which is Tiled's highest.
    let flips = (tile.bits("f")?.unwrap_or(0) & 3).reverse_bits();
    let cell = (pixel / cell_size).round();
    Ok(Stamp {
        cell: cell.as_ivec2(),
        offset: pixel - cell * cell_size,
        code: id | flips | IS_TILE,
    })
}

fn thing(code: u32, layer: &LayerDefinition, tileset: &Tileset, projection: &Projection) -> Thing {
    let (id, flips, cell) = (code & Flips::ID, Flips(code & !IS_TILE), projection.cell);
    let flip = about(cell / 2.0, projection.flipping(flips));
    if code & IS_TILE == 0 {
        return Thing {
            label: Label { value: Some(id), ..layer.values.get(&id).cloned().unwrap_or_default() },
            shapes: [(Label::default(), Figure::new(Outline::rectangle(cell)))].into(),
            frame: DAffine2::from_scale(cell),
            auto_flip: flip,
            tile: Some(flips.tile("", id)),
            ..Thing::default()
        };
    }
    let size = tileset.tile_size.map_or(cell, DVec2::splat);
    let pivot = layer.tile_pivot.clamp(DVec2::ZERO, DVec2::ONE);
    Thing {
        label: Label {
            tags: tileset.tags.get(&id).map_or(&[][..], Vec::as_slice).into(),
            ..Label::default()
        },
        transform: flip,
        frame: flip
            * DAffine2::from_translation(pivot * (cell - size))
            * DAffine2::from_scale(size),
        tile: Some(flips.tile(&tileset.name, id)),
        ..Thing::default()
    }
}
