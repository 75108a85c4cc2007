//! Tilesets, and where a tile's shapes are when it is drawn.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use math101_collide::glam::{DAffine2, DMat2, DVec2, dvec2};

use super::{Library, properties};
use crate::build::{Figure, Flips, Projection, Thing};
use crate::document::{Node, Nodes};
use crate::error::{LevelError, Result};
use crate::names::quoted;
use crate::rules::Label;
use crate::{EditorTile, Properties};

pub(super) struct Tileset {
    name: String,
    tile_size: DVec2,
    /// How many tiles its one picture has. `None` if the file does not say.
    count: Option<u32>,
    offset: DVec2,
    /// Where a tile object's position is in its box, from 0 to 1.
    alignment: Option<DVec2>,
    /// Whether its tiles are drawn at the size of the map's cells.
    fits_cell: bool,
    keeps_aspect: bool,
    /// The size of the diamond that its shapes are projected on.
    isometric_grid: Option<DVec2>,
    properties: Properties,
    /// Those that the file says something of.
    tiles: HashMap<u32, Entry>,
}

#[derive(Clone)]
struct Entry {
    label: Label,
    size: DVec2,
    /// In the pixels of the tile's picture.
    shapes: Arc<[(Label, Figure)]>,
    first_frame: Option<u32>,
}

/// A file's tilesets, in the order of their first gids.
#[derive(Default)]
pub(super) struct Tilesets(Vec<(u32, Rc<Tileset>)>);

/// One tile of a tileset, with its flips.
#[derive(Clone)]
pub(super) struct TileRef {
    tileset: Rc<Tileset>,
    id: u32,
    flips: Flips,
}

impl Tilesets {
    pub(super) fn read(library: &mut Library<'_, '_>, nodes: Nodes<'_>) -> Result<Self> {
        let mut tilesets = Vec::new();
        for node in nodes {
            let node = node?;
            let tileset = library.tileset(&node).map_err(|error| node.locate(error))?;
            tilesets.push((node.bits("firstgid")?.unwrap_or(1), tileset));
        }
        tilesets.sort_by_key(|tileset| tileset.0);
        Ok(Self(tilesets))
    }

    /// `None` for an empty cell.
    pub(super) fn find(&self, gid: u32) -> Result<Option<TileRef>> {
        let (number, flips) = (gid & Flips::ID, Flips(gid));
        if number == 0 {
            return Ok(None);
        }
        let stray =
            |why: String| LevelError::malformed(format!("tile {number} is in no tileset{why}"));
        let before = &self.0[..self.0.partition_point(|tileset| tileset.0 <= number)];
        let (first, tileset) = before.last().ok_or_else(|| stray(String::new()))?;
        let id = number - first;
        if tileset.count.is_some_and(|count| id >= count) && !tileset.tiles.contains_key(&id) {
            return Err(stray(format!(
                ": {} has no tile {id}. If its picture has grown, save the tileset again",
                quoted(&tileset.name)
            )));
        }
        Ok(Some(TileRef { tileset: tileset.clone(), id, flips }))
    }
}

impl Library<'_, '_> {
    /// The tileset that `node` holds, or names.
    fn tileset(&mut self, node: &Node<'_>) -> Result<Rc<Tileset>> {
        if node.text("source").is_empty() {
            return Tileset::read(self, node).map(Rc::new);
        }
        let path = self.files.resolve(&node.text("source"));
        if let Some(tileset) = self.cache.tilesets.get(&path) {
            return Ok(tileset.clone());
        }
        let tileset = self.open(&path, "tileset", |library, root| match &*root.kind() {
            "tileset" | "" if !super::is_map(root) => Tileset::read(library, root).map(Rc::new),
            _ => Err(LevelError::malformed("this is used as a tileset, but is not one")),
        })?;
        self.cache.tilesets.insert(path, tileset.clone());
        Ok(tileset)
    }
}

impl Tileset {
    fn read(library: &mut Library<'_, '_>, node: &Node<'_>) -> Result<Self> {
        let picture = picture_size(node)?;
        let tile_size = match picture {
            Some(_) => dvec2(node.side("tilewidth")?, node.side("tileheight")?),
            None => node.pair("tilewidth", "tileheight")?.max(DVec2::ONE),
        };
        let grid = node.child("grid")?.filter(|grid| grid.text("orientation") == "isometric");
        let grid = grid.map(|grid| grid.pair("width", "height")).transpose()?;
        let offset = node.child("tileoffset")?.map(|offset| offset.pair("x", "y")).transpose()?;
        let mut tileset = Self {
            name: node.text("name").into(),
            tile_size,
            count: count(node, picture, tile_size)?,
            offset: offset.unwrap_or_default(),
            alignment: alignment(&node.text("objectalignment")),
            fits_cell: node.text("tilerendersize") == "grid",
            keeps_aspect: node.text("fillmode") == "preserve-aspect-fit",
            isometric_grid: grid.map(|size| or_else(size, tile_size)),
            properties: properties::read(node)?,
            tiles: HashMap::new(),
        };
        for (id, tile) in tile_nodes(node)? {
            let entry = tileset.entry(library, &tile).map_err(|error| {
                error.within(format_args!("tileset {}, tile {id}", quoted(&tileset.name)))
            })?;
            tileset.tiles.insert(id, entry);
        }
        // Before Tiled 1.2, JSON had the tiles' properties apart from them.
        for (id, json) in
            node.field("tileproperties").map_or(Ok(Vec::new()), |json| json.fields())?
        {
            let plain = tileset.plain();
            let entry = tileset.tiles.entry(id_from_key(&id, node)?).or_insert(plain);
            entry.label.properties = json.members(0)?.over(&entry.label.properties);
        }
        Ok(tileset)
    }

    fn plain(&self) -> Entry {
        let label = Label { properties: self.properties.clone(), ..Label::default() };
        Entry { label, size: self.tile_size, shapes: Arc::default(), first_frame: None }
    }

    fn entry(&self, library: &mut Library<'_, '_>, node: &Node<'_>) -> Result<Entry> {
        let picture = or_else(picture_size(node)?.unwrap_or_default(), self.tile_size);
        let size = or_else(node.pair("width", "height")?, picture);
        let (mut label, mut shapes) = (properties::label(node)?, Vec::new());
        if let Some(group) = node.child("objectgroup")? {
            label.properties = label.properties.over(&properties::read(&group)?);
            for object in group.children(&["object"], "objects")? {
                let shape = library.object(&object?, &Tilesets::default())?;
                shapes.extend(shape.on_tile(self.projection(size)));
            }
        }
        let frames = node.element("animation").unwrap_or_else(|| node.clone());
        let frame = frames.children(&["frame"], "animation")?.next().transpose()?;
        let first_frame = frame.map(|frame| frame.bits("tileid")).transpose()?.flatten();
        Ok(Entry {
            label: label.over(&self.plain().label),
            size,
            shapes: shapes.into(),
            first_frame,
        })
    }

    /// From the coordinates of a tile's shapes to the pixels of its picture, which is of `size`.
    fn projection(&self, size: DVec2) -> DAffine2 {
        self.isometric_grid.map_or(DAffine2::IDENTITY, |grid| {
            DAffine2::from_translation(dvec2(0.0, size.y - grid.y))
                * Projection::isometric(grid, 1.0).objects
        })
    }
}

/// `size`, unless it is missing.
fn or_else(size: DVec2, default: DVec2) -> DVec2 {
    if size.min_element() >= 1.0 { size } else { default }
}

/// `None` if `node` has no picture, and zero if the file does not give its size.
fn picture_size(node: &Node<'_>) -> Result<Option<DVec2>> {
    let json = || node.field("image").map(|_| node.pair("imagewidth", "imageheight"));
    node.element("image").map(|image| image.pair("width", "height")).or_else(json).transpose()
}

/// A collection of pictures lists all its tiles. Old files have no `tilecount`.
fn count(node: &Node<'_>, picture: Option<DVec2>, tile_size: DVec2) -> Result<Option<u32>> {
    let stated = node.bits("tilecount")?;
    let Some(picture) = picture else {
        let has_picture =
            |tile: &(u32, Node<'_>)| picture_size(&tile.1).is_ok_and(|size| size.is_some());
        return Ok(if tile_nodes(node)?.iter().any(has_picture) { Some(0) } else { stated });
    };
    let DVec2 { x: margin, y: spacing } = node.pair("margin", "spacing")?;
    let fitting = ((picture - margin + spacing) / (tile_size + spacing)).floor().max(DVec2::ZERO);
    Ok(stated.max(Some(fitting.element_product() as u32)).filter(|&count| count > 0))
}

fn tile_nodes<'t>(tileset: &Node<'t>) -> Result<Vec<(u32, Node<'t>)>> {
    // Before Tiled 1.2, JSON had an object here, with the ids for keys.
    if let Some(by_id) = tileset.field("tiles").filter(|json| json.inside_array().is_none()) {
        let tiles = by_id.fields()?.into_iter();
        return tiles.map(|(id, tile)| Ok((id_from_key(&id, tileset)?, tile.object()?))).collect();
    }
    let with_id = |tile: Node<'t>| Ok((tile.bits("id")?.unwrap_or(0), tile));
    tileset.children(&["tile"], "tiles")?.map(|tile| tile.and_then(with_id)).collect()
}

fn id_from_key(key: &str, tileset: &Node<'_>) -> Result<u32> {
    key.parse().map_err(|_| tileset.error(format!("{} is not a tile's id", quoted(key))))
}

fn alignment(name: &str) -> Option<DVec2> {
    let names = [
        ["topleft", "top", "topright"],
        ["left", "center", "right"],
        ["bottomleft", "bottom", "bottomright"],
    ];
    let index = names.as_flattened().iter().position(|own| *own == name)?;
    Some(dvec2((index % 3) as f64, (index / 3) as f64) / 2.0)
}

impl TileRef {
    fn entry(&self, id: u32) -> Entry {
        self.tileset.tiles.get(&id).cloned().unwrap_or_else(|| self.tileset.plain())
    }

    pub(super) fn size(&self) -> DVec2 {
        self.entry(self.id).size
    }

    pub(super) fn alignment(&self, projection: &Projection) -> DVec2 {
        self.tileset
            .alignment
            .unwrap_or(dvec2(if projection.is_isometric() { 0.5 } else { 0.0 }, 1.0))
    }

    /// The tile in a layer, where its picture stands on the bottom left corner of its cell.
    pub(super) fn in_cell(&self, projection: &Projection) -> Thing {
        let size = if self.tileset.fits_cell { projection.cell } else { self.size() };
        let thing = self.drawn(dvec2(0.0, projection.cell.y - size.y), size, projection);
        let (frame, block) = projection.flipped_cell(self.flips);
        Thing { frame, block, ..thing }
    }

    /// The tile as it is drawn in the box of `size` whose top left is `corner`. Its frame is its
    /// picture.
    pub(super) fn drawn(&self, corner: DVec2, size: DVec2, projection: &Projection) -> Thing {
        let (tileset, own) = (&self.tileset, self.entry(self.id));
        // An animation starts on its first frame, but people often give shapes to the tile alone.
        let frame =
            own.first_frame.map(|id| self.entry(id)).filter(|frame| !frame.shapes.is_empty());
        let Entry { size: picture, shapes, .. } = frame.unwrap_or_else(|| own.clone());

        let scale = size / picture;
        let scale = if tileset.keeps_aspect { DVec2::splat(scale.min_element()) } else { scale };
        let mut center = corner + size / 2.0 + tileset.offset * scale;
        if self.flips.has(Flips::DIAGONAL) && !projection.is_hexagonal() {
            // Its sides are swapped, and its bottom left corner stays.
            center += (size.y - size.x) / 2.0;
        }
        let linear = projection.flipping(self.flips) * DMat2::from_diagonal(scale);
        let transform = DAffine2::from_mat2_translation(linear, center - linear * picture / 2.0);
        let border = tileset.isometric_grid.map_or(picture, |grid| DVec2::splat(grid.y));
        Thing {
            shapes,
            transform,
            border: Some(tileset.projection(picture) * DAffine2::from_scale(border)),
            frame: transform * DAffine2::from_scale(picture),
            tile: Some(EditorTile {
                class: own.label.class.to_string(),
                properties: own.label.properties.clone(),
                ..self.flips.tile(&tileset.name, self.id)
            }),
            label: own.label,
            ..Thing::default()
        }
    }
}
