//! Finds the entities whose colliders may be out of date.

use bevy_ecs::change_detection::Tick;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::query::{ArchetypeFilter, QueryFilter};
use bevy_transform::components::Transform;
use math101_collide::Pose;

use super::{Pending, place_edited, report};
use crate::character::Character;
use crate::collider::Collider;
use crate::colliders::{Colliders, Link};
use crate::convert::to_pose;
use crate::layers::CollisionLayers;
use crate::modifiers::{ColliderDisabled, OneWay, Sensor};

/// How many change ticks are tested at once, with SIMD.
const CHUNK: usize = 64;

type Describing =
    (Character, Collider, ColliderDisabled, CollisionLayers, Disabled, OneWay, Sensor);
type Alone = (Without<ChildOf>, Without<Children>);
type InHierarchy = Or<(With<Children>, (With<Link>, With<ChildOf>))>;
type Relevant = (Or<(With<Link>, With<Children>)>, Allow<Disabled>);

/// Adds the observers of the components that say what and where a collider is.
pub(crate) fn watch(world: &mut World) {
    world.init_resource::<Pending>();
    world.add_observer(on_edit::<Insert<Describing>>);
    world.add_observer(on_edit::<Remove<Describing>>);
    world.add_observer(on_assembly::<Insert<(ChildOf, Transform)>>);
    world.add_observer(on_assembly::<Remove<(ChildOf, Transform)>>);
    world.add_observer(on_reparenting::<Insert<ChildOf>>);
    world.add_observer(on_reparenting::<Remove<(ChildOf, Transform)>>);
}

impl Pending {
    /// One command serves all entities that come before it runs. By then a removal is complete.
    fn schedule(&self, commands: &mut Commands<'_, '_>) {
        if self.edited.is_empty() && self.assembled.is_empty() {
            commands.queue(|world: &mut World| _ = report(world.run_system_cached(place_edited)));
        }
    }
}

fn on_edit<E: EventPattern<Event: EntityEvent>>(
    event: On<'_, '_, E>,
    relevant: Query<'_, '_, (), Relevant>,
    mut pending: ResMut<'_, Pending>,
    mut commands: Commands<'_, '_>,
) {
    if relevant.contains(event.event_target()) {
        pending.schedule(&mut commands);
        pending.edited.push(event.event_target());
    }
}

fn on_assembly<E: EventPattern<Event: EntityEvent>>(
    event: On<'_, '_, E>,
    relevant: Query<'_, '_, (), Relevant>,
    mut pending: ResMut<'_, Pending>,
    mut commands: Commands<'_, '_>,
) {
    if pending.has_new && relevant.contains(event.event_target()) {
        pending.schedule(&mut commands);
        pending.assembled.push(event.event_target());
    }
}

fn on_reparenting<E: EventPattern<Event: EntityEvent>>(
    event: On<'_, '_, E>,
    relevant: Query<'_, '_, (), (Relevant, With<Transform>)>,
    mut pending: ResMut<'_, Pending>,
) {
    if relevant.contains(event.event_target()) {
        pending.reparented.push(event.event_target());
    }
}

/// Moves the lone entities that have only moved, and lists all others that changed.
pub(super) fn find(
    mut colliders: ResMut<'_, Colliders>,
    mut pending: ResMut<'_, Pending>,
    alone: Query<'_, '_, (Entity, Ref<'_, Transform>, &Link), Alone>,
    related: Query<'_, '_, (Entity, Ref<'_, Transform>), InHierarchy>,
    shapes: Query<'_, '_, (Entity, Ref<'_, Collider>)>,
    layers: Query<'_, '_, (Entity, Ref<'_, CollisionLayers>)>,
    platforms: Query<'_, '_, (Entity, Ref<'_, OneWay>)>,
) {
    let (world, changed) = (&mut colliders.world, &mut pending.changed);
    for (entities, transforms, links) in alone.contiguous_iter().into_iter().flatten() {
        each_changed(transforms, |row, transform| {
            let id = links[row].id.filter(|_| transform.scale == links[row].scale);
            let moved = id.zip(flat_pose(transform)).map(|(id, pose)| world.set_pose(id, pose));
            if moved != Some(Ok(())) {
                changed.push(entities[row]);
            }
        });
    }
    list_changed(&related, changed);
    list_changed(&shapes, changed);
    list_changed(&layers, changed);
    list_changed(&platforms, changed);
}

/// `None` if it turns out of the plane, or its z is not finite.
#[inline]
fn flat_pose(transform: &Transform) -> Option<Pose> {
    let Transform { translation, rotation, .. } = *transform;
    let is_flat = rotation.x == 0.0 && rotation.y == 0.0 && translation.z.is_finite();
    is_flat.then(|| to_pose(translation.truncate(), rotation))
}

fn list_changed<C: Component, F: ArchetypeFilter + QueryFilter>(
    query: &Query<'_, '_, (Entity, Ref<'_, C>), F>,
    changed: &mut Vec<Entity>,
) {
    for (entities, column) in query.contiguous_iter().into_iter().flatten() {
        each_changed(column, |row, _| changed.push(entities[row]));
    }
}

/// Does what the `Changed` filter does, but passes over unchanged rows many at a time.
#[inline]
fn each_changed<C>(column: ContiguousRef<'_, C>, mut visit: impl FnMut(usize, &C)) {
    let (values, ticks) = ContiguousRef::split(column);
    if ticks.summary_tick_is_changed() == Some(false) {
        return;
    }
    // Ticks wrap round, so they are compared by their age.
    let now = ticks.this_run().get();
    let since = now.wrapping_sub(ticks.last_run().get());
    let is_changed = |tick: &Tick| now.wrapping_sub(tick.get()) < since;
    for (first, chunk) in (0..).step_by(CHUNK).zip(ticks.changed().chunks(CHUNK)) {
        if chunk.iter().fold(false, |any, tick| any | is_changed(tick)) {
            let rows = (first..).zip(chunk).filter(|(_, tick)| is_changed(tick));
            rows.for_each(|(row, _)| visit(row, &values[row]));
        }
    }
}
