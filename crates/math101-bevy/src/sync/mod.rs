//! Keeps the collision world in line with the entities.
//!
//! 1. [`changes`] finds the entities to look at. A mere move that affects one collider ends there.
//! 2. [`hierarchy`] works out the global transforms of those and of their descendants. Bevy's own
//!    are a frame late in a fixed schedule.
//! 3. [`decompose`] splits each into a pose and a stretch.
//! 4. [`place`] inserts, changes or removes the collider. [`footing`] keeps a character on its ground.
//!
//! A sync does this for all that changed. An observer does it at once for an entity that gains or
//! loses a component, so that a query finds a collider as soon as it is spawned.

mod changes;
mod decompose;
mod footing;
mod hierarchy;
mod place;

use std::mem;

use bevy_ecs::prelude::*;
pub(crate) use changes::watch;
pub(crate) use hierarchy::{Hierarchy, Origin};
use place::Placer;

use crate::collider::Collider;
use crate::colliders::{Colliders, Link};

/// Why entities are looked at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reason {
    /// A change of pose is a motion, which carries and shoves characters.
    Changed,
    /// A change of pose is no motion.
    Teleported,
    /// Only new colliders follow. For the others, this may be half of a change, as it is in
    /// `set_parent_in_place`.
    Assembled,
}

/// Entities that wait to be looked at.
#[derive(Resource, Default)]
struct Pending {
    /// For the next flush of commands.
    edited: Vec<Entity>,
    assembled: Vec<Entity>,
    /// For the next sync.
    changed: Vec<Entity>,
    reparented: Vec<Entity>,
    /// How many syncs there have been.
    syncs: u64,
    /// Whether a collider has been inserted since the last.
    has_new: bool,
    is_syncing: bool,
}

/// Makes all colliders follow their entities now, without a step: no character moves, and no event
/// is sent.
///
/// Each step does this first. Add it as a system where a query must see a `Transform` that has
/// changed since then, or while time is paused.
///
/// ```
/// # use bevy::prelude::*;
/// # use math101_bevy::sync_colliders;
/// # fn drag() {}
/// # fn pick() {}
/// # let mut app = App::new();
/// app.add_systems(Update, (drag, sync_colliders, pick).chain());
/// ```
pub fn sync_colliders(world: &mut World) {
    // One cached system serves all callers, so each change is handled once.
    report(world.run_system_cached(changes::find));
    report(world.run_system_cached(place_changed));
}

/// Makes the colliders of an entity and its descendants follow them now.
pub(crate) fn sync_entity(world: &mut World, entity: Entity, reason: Reason) {
    let place = |In((entity, reason)): In<(Entity, Reason)>, mut placer: Placer<'_, '_>| {
        placer.place_all(&[entity], reason);
    };
    report(world.run_system_cached_with(place, (entity, reason)));
}

/// The same, but only if the world lacks the entity's present shape. An entity with a tile map may
/// have a child for each tile, which an edit must not pay for.
pub(crate) fn sync_shape(world: &mut World, entity: Entity) {
    let id = world.get::<Link>(entity).and_then(|link| link.id);
    let entry = id.zip(world.get_resource::<Colliders>()).and_then(|(id, own)| own.world.get(id));
    let wanted = world.get::<Collider>(entity).map(|collider| collider.revision);
    if entry.map(|entry| entry.source.revision) != wanted {
        sync_entity(world, entity, Reason::Changed);
    }
}

/// The plug-in's systems fail only for lack of its resources.
pub(crate) fn report<T>(result: Result<T, impl Sized>) -> Option<T> {
    result.inspect_err(|_| log::warn!("the app has no `CollisionPlugin`, so this did nothing")).ok()
}

fn place_changed(mut placer: Placer<'_, '_>) {
    placer.pending.is_syncing = true;
    let reparented = mem::take(&mut placer.pending.reparented);
    placer.place_all(&reparented, Reason::Teleported);
    let changed = mem::take(&mut placer.pending.changed);
    placer.place_all(&changed, Reason::Changed);
    placer.pending.syncs += 1;
    (placer.pending.is_syncing, placer.pending.has_new) = (false, false);
}

fn place_edited(mut placer: Placer<'_, '_>) {
    let edited = mem::take(&mut placer.pending.edited);
    placer.place_all(&edited, Reason::Changed);
    let assembled = mem::take(&mut placer.pending.assembled);
    placer.place_all(&assembled, Reason::Assembled);
}
