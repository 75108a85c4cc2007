//! What a project defines once for all its levels. Each kind is kept by its uid.

use std::collections::BTreeMap;
use std::sync::Arc;

use math101_collide::glam::DVec2;

use crate::document::{Node, whole_numbers};
use crate::error::Result;
use crate::rules::{Label, Matcher};

/// LDtk's own default, in pixels.
const DEFAULT_GRID: f64 = 16.0;

pub(super) struct Definitions {
    pub(super) default_grid: f64,
    pub(super) layers: BTreeMap<u32, LayerDefinition>,
    pub(super) tilesets: BTreeMap<u32, Tileset>,
    pub(super) entities: BTreeMap<u32, EntityDefinition>,
}

#[derive(Default)]
pub(super) struct LayerDefinition {
    name: Arc<str>,
    /// Each has its identifier for a name, and its group for a class.
    pub(super) values: BTreeMap<u32, Label>,
    /// Where a tile of another size stands in its cell, from 0 to 1.
    pub(super) tile_pivot: DVec2,
    pub(super) has_parallax: bool,
    /// Older layers do not name theirs.
    pub(super) tileset: Option<u32>,
}

#[derive(Default)]
pub(super) struct Tileset {
    pub(super) name: String,
    pub(super) tile_size: Option<f64>,
    pub(super) tags: BTreeMap<u32, Vec<Arc<str>>>,
}

/// Entities older than 0.8 do not repeat these.
#[derive(Default)]
pub(super) struct EntityDefinition {
    name: Arc<str>,
    pub(super) size: DVec2,
    pub(super) pivot: DVec2,
    pub(super) tags: Arc<[Arc<str>]>,
    pub(super) is_ellipse: bool,
}

impl Definitions {
    pub(super) fn read(project: &Node<'_>) -> Result<Self> {
        let definitions = project.child("defs")?;
        Ok(Self {
            default_grid: project.number("defaultGridSize")?.unwrap_or(DEFAULT_GRID).max(1.0),
            layers: by_uid(definitions.as_ref(), "layers", layer)?,
            tilesets: by_uid(definitions.as_ref(), "tilesets", tileset)?,
            entities: by_uid(definitions.as_ref(), "entities", entity)?,
        })
    }

    /// A game that loads one level at a time has rules for things that are only in the others.
    pub(super) fn declare(&self, matcher: &mut Matcher<'_>) {
        for layer in self.layers.values() {
            layer.values.values().for_each(|label| matcher.declare(&layer.name, label));
        }
        let tags = self.tilesets.values().flat_map(|tileset| tileset.tags.values());
        let tiles = tags.map(|tags| Label { tags: tags[..].into(), ..Label::default() });
        let entities = self.entities.values().map(|EntityDefinition { name, tags, .. }| Label {
            name: name.clone(),
            class: name.clone(),
            tags: tags.clone(),
            ..Label::default()
        });
        tiles.chain(entities).for_each(|label| matcher.declare(&Arc::default(), &label));
    }
}

fn by_uid<T>(
    owner: Option<&Node<'_>>,
    field: &str,
    read: impl Fn(&Node<'_>) -> Result<T>,
) -> Result<BTreeMap<u32, T>> {
    let Some(owner) = owner else { return Ok(BTreeMap::new()) };
    let with_uid = |node: Node<'_>| Ok((node.bits("uid")?.unwrap_or(0), read(&node)?));
    owner.objects(field)?.map(|node| node.and_then(with_uid)).collect()
}

fn layer(node: &Node<'_>) -> Result<LayerDefinition> {
    let identifier = |node: &Node<'_>| Ok(Arc::<str>::from(node.text("identifier")));
    let groups = by_uid(Some(node), "intGridValuesGroups", identifier)?;
    let mut values = BTreeMap::new();
    // Before 0.8, a value was its place in this list.
    for (place, value) in (1..).zip(node.objects("intGridValues")?) {
        let value = value?;
        let class = value.bits("groupUid")?.and_then(|uid| groups.get(&uid).cloned());
        let (name, number) = (identifier(&value)?, value.bits("value")?.unwrap_or(place));
        let class = class.unwrap_or_default();
        values.insert(number, Label { name, class, value: Some(number), ..Label::default() });
    }
    Ok(LayerDefinition {
        name: identifier(node)?,
        values,
        tile_pivot: node.pair("tilePivotX", "tilePivotY")?,
        has_parallax: node.pair("parallaxFactorX", "parallaxFactorY")? != DVec2::ZERO,
        tileset: node.bits("tilesetDefUid")?.or(node.bits("autoTilesetDefUid")?),
    })
}

fn tileset(node: &Node<'_>) -> Result<Tileset> {
    let mut tags: BTreeMap<u32, Vec<Arc<str>>> = BTreeMap::new();
    for tag in node.objects("enumTags")? {
        let tag = tag?;
        let (name, ids) = (Arc::<str>::from(tag.text("enumValueId")), tag.field("tileIds"));
        let ids = ids.and_then(|ids| ids.inside_array()).unwrap_or_default();
        for id in whole_numbers(ids, ids.len()).map_err(|error| tag.locate(error))? {
            tags.entry(id).or_default().push(name.clone());
        }
    }
    for custom in node.objects("customData")? {
        let custom = custom?;
        let (data, id) = (custom.text("data"), custom.bits("tileId")?.unwrap_or(0));
        let lines = data.lines().map(str::trim).filter(|line| !line.is_empty());
        tags.entry(id).or_default().extend(lines.map(Arc::from));
    }
    let tile_size = node.number("tileGridSize")?.filter(|&size| size >= 1.0);
    Ok(Tileset { name: node.text("identifier").into(), tile_size, tags })
}

fn entity(node: &Node<'_>) -> Result<EntityDefinition> {
    Ok(EntityDefinition {
        name: node.text("identifier").into(),
        size: node.pair("width", "height")?,
        pivot: node.pair("pivotX", "pivotY")?,
        tags: node.items("tags")?.into_iter().map(|tag| tag.text().into()).collect(),
        is_ellipse: node.text("renderMode") == "Ellipse",
    })
}
