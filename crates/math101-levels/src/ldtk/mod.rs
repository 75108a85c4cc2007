//! Reads an LDtk project of any version: its worlds, and where each level is in them.

mod definitions;
mod entities;
mod fields;
mod layer;

use definitions::Definitions;
use math101_collide::glam::DVec2;

use crate::build::Builder;
use crate::document::Node;
use crate::error::{LevelError, Result};
use crate::files::Files;
use crate::names::quoted;

/// In pixels: the gap that the editor leaves between the levels of a linear layout.
const LINEAR_GAP: f64 = 48.0;

/// A level as the project lists it.
struct Listed<'t> {
    node: Node<'t>,
    /// Its identifier, its world's, and its iid.
    names: [String; 3],
    origin: DVec2,
}

pub(crate) fn read(
    files: &mut Files<'_>,
    root: &Node<'_>,
    builder: &mut Builder<'_>,
) -> Result<()> {
    let definitions = Definitions::read(root)?;
    let mut levels = Vec::new();
    if root.field("layerInstances").is_some() {
        // A level's own file, without its project.
        list(root, "", [Ok(root.clone())].into_iter(), &mut levels)?;
    }
    list(root, "", root.objects("levels")?, &mut levels)?;
    for world in root.objects("worlds")? {
        let world = world?;
        list(&world, &world.text("identifier"), world.objects("levels")?, &mut levels)?;
    }

    let names: Vec<[&str; 3]> =
        levels.iter().map(|level| level.names.each_ref().map(String::as_str)).collect();
    for (level, _) in levels.iter().zip(builder.choose(&names)?).filter(|(_, is_chosen)| *is_chosen)
    {
        let in_level =
            |error: LevelError| error.within(format_args!("level {}", quoted(&level.names[0])));
        let mut add = |files: &mut Files<'_>, node: &Node<'_>| {
            builder.begin_map(files.current(), Some(&level.names[0]), level.origin);
            add_level(node, level, &definitions, builder).map_err(in_level)
        };
        match (level.node.field("layerInstances"), &*level.node.text("externalRelPath")) {
            (None, reference) if !reference.is_empty() => {
                let path = files.resolve(reference);
                files
                    .open(&path, "level", add)
                    .map_err(|error| in_level(level.node.locate(error)))?;
            }
            _ => add(files, &level.node)?,
        }
    }
    Ok(())
}

/// Adds the levels of `world`, each at its place.
fn list<'t>(
    world: &Node<'t>,
    world_name: &str,
    nodes: impl Iterator<Item = Result<Node<'t>>>,
    levels: &mut Vec<Listed<'t>>,
) -> Result<()> {
    let mut next = DVec2::ZERO;
    for node in nodes {
        let node = node?;
        // A linear layout has -1 for each place, and projects older than 0.6 have no places.
        let along = match &*world.text("worldLayout") {
            "LinearVertical" => Some(DVec2::Y),
            "LinearHorizontal" => Some(DVec2::X),
            _ => node.field("worldX").is_none().then_some(DVec2::X),
        };
        let place = node.pair("worldX", "worldY")?;
        let is_placed =
            along.is_none() && (place != DVec2::NEG_ONE || world.field("worldLayout").is_some());
        let origin = if is_placed { place } else { next };
        next += (node.pair("pxWid", "pxHei")? + LINEAR_GAP) * along.unwrap_or_default();
        let world_name = world_name.chars().take(256).collect();
        let names = [node.text("identifier").into(), world_name, node.text("iid").into()];
        levels.push(Listed { node, names, origin });
    }
    Ok(())
}

fn add_level(
    node: &Node<'_>,
    Listed { names: [name, world, _], .. }: &Listed<'_>,
    definitions: &Definitions,
    builder: &mut Builder<'_>,
) -> Result<()> {
    if node.field("layerInstances").is_none() {
        return Err(node.error("`layerInstances` is missing"));
    }
    for layer in node.objects("layerInstances")? {
        let layer = layer?;
        layer::add(&layer, definitions, builder).map_err(|error| {
            layer
                .locate(error)
                .within(format_args!("layer {}", quoted(&layer.text("__identifier"))))
        })?;
    }
    let cell = DVec2::splat(definitions.default_grid);
    let properties = fields::read(node, &|point| builder.point(point * cell))?;
    let depth = node.integer("worldDepth", i32::MIN..=i32::MAX)?.unwrap_or(0);
    let corners = [DVec2::ZERO, node.pair("pxWid", "pxHei")?];
    builder.end_map([name, world], depth, corners, cell, properties)
}
