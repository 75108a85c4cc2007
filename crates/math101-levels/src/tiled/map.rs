//! A map, and its tree of layers.

use math101_collide::glam::{DVec2, IVec2};

use super::data::Data;
use super::tileset::Tilesets;
use super::{Library, map_name, properties};
use crate::build::{Area, Builder, Layer, Projection, Stagger, Tiles};
use crate::document::Node;
use crate::error::{LevelError, Result};
use crate::limits::deeper;
use crate::names::quoted;

/// A layer that is no group.
struct Leaf<'t> {
    node: Node<'t>,
    layer: Layer,
    /// `None` for a layer of objects.
    data: Option<Data<'t>>,
}

pub(super) fn read(
    library: &mut Library<'_, '_>,
    root: &Node<'_>,
    builder: &mut Builder<'_>,
    origin: DVec2,
) -> Result<()> {
    builder.begin_map(library.files.current(), None, origin);
    let projection = projection(root)?;
    // An infinite map's width and height are no bounds.
    let finite = (!root.flag("infinite"))
        .then(|| Area::read(root, ["width", "height"], IVec2::ZERO, [0; 2]));
    let finite = finite.transpose()?;
    // All layers first, so that a map with too many cells is refused before any is unpacked.
    let mut leaves = Vec::new();
    gather(root, &Layer::default(), finite, 0, builder, &mut leaves)?;
    let tilesets = Tilesets::read(library, root.children(&["tileset"], "tilesets")?)?;

    for leaf in &leaves {
        let outcome = add(leaf, library, &tilesets, projection, builder);
        outcome.map_err(|error| in_layer(&leaf.node, error))?;
    }
    let drawn = leaves.iter().filter_map(|leaf| leaf.data.as_ref()).flat_map(Data::areas);
    let area = finite.or(drawn.reduce(|a, b| a.union(&b)));
    let corners = area.map_or([DVec2::ZERO; 2], |area| projection.bounds(&area));
    let name = map_name(library.files.current());
    builder.end_map([&name, ""], 0, corners, projection.cell, properties::read(root)?)
}

fn in_layer(node: &Node<'_>, error: LevelError) -> LevelError {
    node.locate(error).within(format_args!("layer {}", quoted(&node.text("name"))))
}

fn projection(map: &Node<'_>) -> Result<Projection> {
    let cell = DVec2::new(map.side("tilewidth")?, map.side("tileheight")?);
    let stagger = |hex_side: Option<f64>| Stagger {
        axis: usize::from(map.text("staggeraxis") != "x"),
        shifts_even: map.text("staggerindex") == "even",
        hex_side,
    };
    let count = |name: &str| Ok(f64::from(map.integer(name, 0..=i32::MAX)?.unwrap_or(0)));
    Ok(match &*map.text("orientation") {
        "orthogonal" | "" => Projection::orthogonal(cell),
        "oblique" => Projection::oblique(cell, map.pair("skewx", "skewy")?),
        "isometric" => Projection::isometric(cell, count("height")?),
        "staggered" => Projection::staggered(cell, stagger(None)),
        "hexagonal" => Projection::staggered(cell, stagger(Some(count("hexsidelength")?))),
        other => {
            return Err(map.error(format!(
                "the orientation is {}, but must be orthogonal, isometric, staggered, hexagonal or oblique",
                quoted(other)
            )));
        }
    })
}

/// Adds the layers in `group`. Hidden ones count, since people often hide their collision layers.
fn gather<'t>(
    group: &Node<'t>,
    outer: &Layer,
    finite: Option<Area>,
    depth: usize,
    builder: &mut Builder<'_>,
    leaves: &mut Vec<Leaf<'t>>,
) -> Result<()> {
    for node in group.children(&["layer", "objectgroup", "group"], "layers")? {
        let node = node?;
        let mut read = || {
            let is_parallax =
                |name: &str| Ok(node.number(name)?.is_some_and(|factor| factor != 1.0));
            let has_parallax = is_parallax("parallaxx")? || is_parallax("parallaxy")?;
            let (mut label, offset) = (properties::label(&node)?, node.pair("offsetx", "offsety")?);
            // In JSON, a layer's `type` is its kind.
            label.class = node.text("class").into();
            let layer = builder.layer(outer, label, offset, has_parallax)?;
            let is_tiles = matches!(&*node.kind(), "layer" | "tilelayer");
            let data = is_tiles.then(|| Data::read(&node, finite, &mut builder.cells));
            Ok((layer, data.transpose()?))
        };
        match &*node.kind() {
            "group" => {
                let (layer, _) = read().map_err(|error| in_layer(&node, error))?;
                let depth = deeper(depth, "groups").map_err(|error| in_layer(&node, error))?;
                gather(&node, &layer, finite, depth, builder, leaves)?;
            }
            "layer" | "tilelayer" | "objectgroup" => {
                let (layer, data) = read().map_err(|error| in_layer(&node, error))?;
                leaves.push(Leaf { node, layer, data });
            }
            _ => {}
        }
    }
    Ok(())
}

fn add(
    Leaf { node, layer, data }: &Leaf<'_>,
    library: &mut Library<'_, '_>,
    tilesets: &Tilesets,
    projection: Projection,
    builder: &mut Builder<'_>,
) -> Result<()> {
    let Some(data) = data else {
        return node.children(&["object"], "objects")?.try_for_each(|node| {
            let node = node?;
            let placed = library
                .object(&node, tilesets)?
                .placed(properties::object_id(&node.text("id")), &projection);
            builder.object(layer, placed)
        });
    };
    data.unpack().try_for_each(|cluster| {
        let (area, codes) = cluster?;
        let thing = &mut |gid: u32| Ok(tilesets.find(gid)?.map(|tile| tile.in_cell(&projection)));
        builder.tiles(
            layer,
            Tiles { projection, area, codes, stamps: Vec::new(), stamps_need_rule: false, thing },
        )
    })
}
