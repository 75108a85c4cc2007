//! Spawns a Tiled or LDtk level as entities.

mod item;

use std::io;
use std::path::Path;
use std::sync::Arc;

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_math::{Dir2, Rect};
use bevy_transform::components::Transform;
pub use item::{LevelItem, LevelProperties};
use item::{Source, Spawned};
use math101_collide as collide;
use math101_levels::{Level, LevelError, Rules};

use crate::collider::Collider;
use crate::commands::insert;
use crate::convert::{to_bevy, to_rect};
use crate::layers::CollisionLayers;
use crate::modifiers::{OneWay, Sensor};

/// A Tiled map or world, or an LDtk project, with y up. It needs the `levels` feature.
///
/// Inserting it spawns a child for each object and for each collider of tiles, and logs the level's
/// warnings. Each child has a `Name`, a [`LevelItem`], [`LevelProperties`], and its collider if it
/// has one. Inserting another replaces those children, and removing it despawns them. Children
/// of your own stay.
///
/// The map's top left corner is at this entity's origin, so the map lies below that.
///
/// ```no_run
/// # use bevy::prelude::*;
/// # use math101_bevy::prelude::*;
/// fn load(mut commands: Commands) -> Result {
///     let rules = Rules::default().class("coin", Meaning::SENSOR);
///     commands.spawn(LevelRoot::load("assets/cave.tmx", &rules)?);
///     Ok(())
/// }
/// ```
#[doc(alias("TiledMap", "LdtkWorldBundle"))]
#[derive(Component, Clone, Debug)]
#[component(immutable, on_insert = respawn, on_remove = respawn)]
#[require(Transform)]
pub struct LevelRoot(Arc<Level>);

impl LevelRoot {
    /// Reads a level and the files that it uses from disk. `path` is not relative to the assets
    /// folder. Whatever the rules say, y points up.
    ///
    /// # Errors
    ///
    /// Those of [`Level::load`]: a file is missing or broken, or is past a limit.
    pub fn load(path: impl AsRef<Path>, rules: &Rules) -> Result<Self, LevelError> {
        Level::load(path, &rules.clone().y_up()).map(|level| Self(Arc::new(level)))
    }

    /// The same without a disk, as in a browser. `read` is asked for each other file.
    ///
    /// # Errors
    ///
    /// Those of [`Level::from_bytes`].
    pub fn from_bytes(
        path: impl AsRef<Path>,
        bytes: &[u8],
        rules: &Rules,
        read: impl FnMut(&Path) -> io::Result<Vec<u8>>,
    ) -> Result<Self, LevelError> {
        let level = Level::from_bytes(path, bytes, &rules.clone().y_up(), read);
        level.map(|level| Self(Arc::new(level)))
    }

    /// The box round all maps, in this entity's coordinates.
    #[must_use]
    pub fn bounds(&self) -> Rect {
        to_rect(self.0.bounds())
    }

    /// All that was read: the maps, the warnings, and the files to watch for a reload.
    #[must_use]
    pub fn level(&self) -> &Level {
        &self.0
    }
}

/// Marks what a reload despawns.
#[derive(Component)]
struct OfLevel;

/// An island that broke off a level's terrain goes when that does.
pub(crate) fn share_fate(world: &mut World, terrain: Entity, island: Entity) {
    if world.get::<OfLevel>(terrain).is_some() {
        insert(world, island, OfLevel);
    }
}

fn respawn(mut world: DeferredWorld<'_>, HookContext { entity: root, .. }: HookContext) {
    world.commands().queue(move |world: &mut World| {
        let children = world.get::<Children>(root).into_iter().flatten().copied();
        let old: Vec<Entity> =
            children.filter(|&own| world.get::<OfLevel>(own).is_some()).collect();
        // From the end of the list of children, where a removal costs least.
        old.into_iter().rev().for_each(|child| _ = world.try_despawn(child));
        if let Some(LevelRoot(level)) = world.get::<LevelRoot>(root).cloned() {
            spawn(world, root, level);
        }
    });
}

fn spawn(world: &mut World, root: Entity, level: Arc<Level>) {
    let file = level.files().first().map_or(Path::new(""), |file| file).display();
    level.warnings().iter().for_each(|warning| log::warn!("{file}: {}", warning.text));

    // All come first, so that a property can refer to a later object.
    let objects: Vec<Entity> = level.objects().iter().map(|_| world.spawn_empty().id()).collect();
    let spawned = Arc::new(Spawned { level, objects });
    let pieces = spawned.level.pieces();
    let source = |object, piece| Source { spawned: Arc::clone(&spawned), object, piece };
    for (index, piece) in pieces.iter().enumerate().filter(|(_, piece)| piece.object.is_none()) {
        let (entity, position) = (world.spawn_empty().id(), piece.collider.pose().position);
        build(world, entity, root, position, source(None, Some(index)));
    }
    for (index, (object, &entity)) in
        spawned.level.objects().iter().zip(&spawned.objects).enumerate()
    {
        let mut own = object.pieces.clone();
        build(world, entity, root, object.position, source(Some(index), own.next()));
        for piece in own {
            let child = world.spawn_empty().id();
            build(world, child, entity, collide::Vec2::ZERO, source(Some(index), Some(piece)));
        }
    }
}

/// The `LevelItem` comes last, so that its observers find all else in place.
fn build(world: &mut World, entity: Entity, parent: Entity, at: collide::Vec2, source: Source) {
    if world.get_entity(parent).is_err() {
        _ = world.try_despawn(entity);
    }
    let transform = Transform::from_translation(to_bevy(at).extend(0.0));
    let name = Name::new(source.name().to_owned());
    insert(
        world,
        entity,
        (ChildOf(parent), OfLevel, transform, name, LevelProperties(source.clone())),
    );
    if let Some(collider) = source.piece().map(|piece| &piece.collider) {
        if collider.is_sensor() {
            insert(world, entity, Sensor);
        }
        if let Some(Ok(facing)) = collider.one_way_direction().map(|own| Dir2::new(to_bevy(own))) {
            insert(world, entity, OneWay(facing));
        }
        let layers = CollisionLayers::from_bits(collider.member_bits(), collider.mask_bits());
        insert(world, entity, (layers, Collider::from(collider.geometry().clone())));
    }
    insert(world, entity, LevelItem(source));
}
