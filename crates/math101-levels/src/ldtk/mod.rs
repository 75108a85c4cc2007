//! Reads an LDtk project of any version: its worlds, and where each level is in them.

mod definitions;
mod entities;
mod fields;
mod layer;

use std::borrow::Cow;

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
    names: [Cow<'t, str>; 3],
    origin: DVec2,
}

impl<'t> Listed<'t> {
    fn new(node: Node<'t>, world: &'t str, origin: DVec2) -> Self {
        Self { names: [node.text("identifier"), world.into(), node.text("iid")], node, origin }
    }
}

pub(crate) fn read(
    files: &mut Files<'_>,
    root: &Node<'_>,
    builder: &mut Builder<'_>,
) -> Result<()> {
    let definitions = Definitions::read(root)?;
    let mut levels = Vec::new();
    if root.has("layerInstances") {
        // A level's own file, without its project to say what the layout is.
        let origin = Some(root.pair("worldX", "worldY")?).filter(|&place| place != DVec2::NEG_ONE);
        levels.push(Listed::new(root.clone(), "", origin.unwrap_or_default()));
    }
    list(root, "", &mut levels)?;
    let worlds: Vec<Node<'_>> = root.objects("worlds")?.collect::<Result<_>>()?;
    let world_names: Vec<Cow<'_, str>> =
        worlds.iter().map(|world| world.text("identifier")).collect();
    worlds.iter().zip(&world_names).try_for_each(|(world, name)| list(world, name, &mut levels))?;
    if !builder.rules.levels.is_empty() {
        definitions.declare(&mut builder.matcher);
    }

    let names: Vec<[&str; 3]> =
        levels.iter().map(|level| level.names.each_ref().map(|name| &**name)).collect();
    for (level, _) in levels.iter().zip(builder.choose(&names)?).filter(|(_, is_chosen)| *is_chosen)
    {
        let in_level =
            |error: LevelError| error.within(format_args!("level {}", quoted(&level.names[0])));
        let mut add = |files: &mut Files<'_>, node: &Node<'_>| {
            builder.begin_map(files.current(), Some(&level.names[0]), level.origin);
            add_level(node, level, &definitions, builder).map_err(in_level)
        };
        match (level.node.has("layerInstances"), &*level.node.text("externalRelPath")) {
            (false, reference) if !reference.is_empty() => {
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
fn list<'t>(world: &Node<'t>, world_name: &'t str, levels: &mut Vec<Listed<'t>>) -> Result<()> {
    let (mut next, layout) = (DVec2::ZERO, world.text("worldLayout"));
    for node in world.objects("levels")? {
        let node = node?;
        // A linear layout has -1 for each place, and projects older than 0.6 have no places.
        let along = match &*layout {
            "LinearVertical" => Some(DVec2::Y),
            "LinearHorizontal" => Some(DVec2::X),
            _ => (!node.has("worldX")).then_some(DVec2::X),
        };
        let origin = if along.is_some() { next } else { node.pair("worldX", "worldY")? };
        next += (node.pair("pxWid", "pxHei")? + LINEAR_GAP) * along.unwrap_or_default();
        levels.push(Listed::new(node, world_name, origin));
    }
    Ok(())
}

fn add_level(
    node: &Node<'_>,
    Listed { names: [name, world, _], .. }: &Listed<'_>,
    definitions: &Definitions,
    builder: &mut Builder<'_>,
) -> Result<()> {
    if !node.has("layerInstances") {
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
