//! Finds the entities whose colliders may be out of date.

use bevy_ecs::change_detection::Tick;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::query::{ArchetypeFilter, QueryFilter};
use bevy_math::Vec3;
use bevy_transform::components::Transform;
use math101_collide::{self as collide, Pose};

use super::{Hierarchy, Pending, place_edited, report};
use crate::character::Character;
use crate::collider::Collider;
use crate::colliders::{Colliders, Entry, Link};
use crate::convert::to_math;
use crate::layers::CollisionLayers;
use crate::modifiers::{ColliderDisabled, OneWay, Sensor};

/// How many change ticks are tested at once, with SIMD.
const CHUNK: usize = 64;

type Describing =
    (Character, Collider, ColliderDisabled, CollisionLayers, Disabled, OneWay, Sensor);
type Linked = (Entity, Ref<'static, Transform>, &'static mut Link, Option<&'static ChildOf>);
type Describers<'w, 's> =
    (Column<'w, 's, Collider>, Column<'w, 's, CollisionLayers>, Column<'w, 's, OneWay>);
type Column<'w, 's, C, F = ()> = Query<'w, 's, (Entity, Ref<'static, C>), F>;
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

/// Sets the poses that need nothing more, and lists all other entities that changed.
pub(super) fn find(
    mut colliders: ResMut<'_, Colliders>,
    mut pending: ResMut<'_, Pending>,
    hierarchy: Hierarchy<'_, '_>,
    mut linked: Query<'_, '_, Linked>,
    ancestors: Column<'_, '_, Transform, (With<Children>, Without<Link>)>,
    (shapes, layers, platforms): Describers<'_, '_>,
) {
    let (world, changed) = (&mut colliders.world, &mut pending.changed);
    // Siblings mostly come in a run. If their parent has changed too, they are placed again later.
    let mut last: Option<(Entity, Vec3)> = None;
    let mut shift = |child: Entity, parent: Entity| match last {
        Some((own, shift)) if own == parent => shift,
        _ => last.insert((parent, shift_above(&hierarchy, child))).1,
    };
    for table in linked.contiguous_iter_mut().into_iter().flatten() {
        let (entities, transforms, mut links, parents) = table;
        let links = links.bypass_change_detection();
        each_changed(transforms, |row, own| {
            let position = match parents {
                Some(parents) => shift(entities[row], parents[row].parent()) + own.translation,
                None => own.translation,
            };
            if set_pose(world, &mut links[row], own, position).is_none() {
                changed.push(entities[row]);
            }
        });
    }
    list_changed(&ancestors, changed);
    list_changed(&shapes, changed);
    list_changed(&layers, changed);
    list_changed(&platforms, changed);
}

/// Where an entity's parent is. NaN if that turns or scales it, so that no pose is set.
#[inline(never)]
fn shift_above(hierarchy: &Hierarchy<'_, '_>, child: Entity) -> Vec3 {
    hierarchy.above(child).ok().and_then(|parent| parent.shift()).unwrap_or(Vec3::NAN)
}

/// `None` if that is not enough: it has another scale, turns out of the plane, or is not finite.
#[inline(always)]
fn set_pose(
    world: &mut collide::World<Entry>,
    link: &mut Link,
    transform: &Transform,
    position: Vec3,
) -> Option<()> {
    let Transform { rotation, scale, .. } = *transform;
    let is_flat = rotation.x == 0.0 && rotation.y == 0.0 && position.z.is_finite();
    let id = link.id.filter(|_| is_flat && scale == link.scale)?;
    world.set_pose(id, Pose::new(to_math(position.truncate()), link.rotation(rotation))).ok()
}

fn list_changed<C: Component, F: ArchetypeFilter + QueryFilter>(
    query: &Column<'_, '_, C, F>,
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
            for (row, tick) in (first..).zip(chunk) {
                if is_changed(tick) {
                    visit(row, &values[row]);
                }
            }
        }
    }
}
