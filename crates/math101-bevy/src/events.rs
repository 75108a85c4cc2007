//! Tells the game what began and ceased to touch.

use std::collections::HashSet;
use std::mem;
use std::ops::Deref;

use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use math101_collide::{ColliderId, EventKind};

use crate::colliders::{Colliders, Holder, Link};

macro_rules! collision_event {
    ($(#[$about:meta])* $name:ident) => {
        $(#[$about])*
        #[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct $name {
            /// One of the two. For an observer, this is the target, and it exists.
            #[event_target]
            pub collider1: Entity,
            /// The other.
            pub collider2: Entity,
            /// The nearest [`Character`](crate::Character) among `collider1` and its ancestors.
            pub body1: Option<Entity>,
            /// The same for `collider2`.
            pub body2: Option<Entity>,
        }

        impl $name {
            /// This, and this with the two swapped. A message has them in no set order.
            #[must_use]
            pub const fn both_ways(&self) -> [Self; 2] {
                let Self { collider1, collider2, body1, body2 } = *self;
                [*self, Self { collider1: collider2, collider2: collider1, body1: body2, body2: body1 }]
            }

            const fn new([a, b]: [Holder; 2]) -> Self {
                Self { collider1: a.entity, collider2: b.entity, body1: a.body, body2: b.body }
            }

            /// The observers' commands run once both have been told.
            fn announce(self, world: &mut World, exist: [bool; 2]) {
                world.write_message(self);
                for (event, exists) in self.both_ways().into_iter().zip(exist) {
                    if exists {
                        world.trigger(event);
                    }
                }
                world.flush();
            }
        }
    };
}

collision_event! {
    /// Two colliders have begun to overlap or touch. It is a message, once for the pair, and an
    /// observer event, once for each of the two.
    ///
    /// Both exist while its observers run. If those despawn one, its other starts in this step are
    /// dropped, so a coin is collected once.
    ///
    /// A [`Character`](crate::Character) stops just short of solid things, so they send none: read
    /// its [`hits`](crate::Character::hits).
    ///
    /// ```
    /// # use bevy::prelude::*;
    /// # use math101_bevy::prelude::*;
    /// fn spawn_coin(mut commands: Commands) {
    ///     commands.spawn((Collider::circle(4.0), Sensor)).observe(collect);
    /// }
    ///
    /// fn collect(start: On<CollisionStart>, characters: Query<&Character>, mut commands: Commands) {
    ///     if characters.contains(start.collider2) {
    ///         commands.entity(start.collider1).despawn();
    ///     }
    /// }
    /// ```
    #[doc(alias("CollisionStarted", "CollisionEvent", "body_entered"))]
    CollisionStart
}

collision_event! {
    /// Two colliders no longer touch, or one of them was despawned, removed or disabled. Each
    /// [`CollisionStart`] is followed by one of these.
    ///
    /// It is a message, once for the pair, and an observer event for each of the two that still
    /// exists. In a step, all ends come before all starts.
    #[doc(alias("CollisionEnded", "body_exited"))]
    CollisionEnd
}

/// The entities that this one touched at the last step. Add it to a collider to have it kept.
///
/// One that has been despawned since then stays in it until the next step.
#[doc(alias("get_overlapping_bodies", "get_overlapping_areas"))]
#[derive(Component, Clone, Debug, Default, PartialEq, Eq)]
#[component(on_insert = fill)]
pub struct CollidingEntities(EntityHashSet);

impl Deref for CollidingEntities {
    type Target = EntityHashSet;

    fn deref(&self) -> &EntityHashSet {
        &self.0
    }
}

/// It may come after the touches have begun, or be cloned from another entity.
fn fill(mut world: DeferredWorld<'_>, HookContext { entity, .. }: HookContext) {
    let id = world.get::<Link>(entity).and_then(|link| link.id);
    let touched = id.zip(world.get_resource::<Colliders>()).map(|(id, colliders)| {
        let pairs = colliders.world.touches_of(id).filter_map(|own| colliders.pair(id, own.b));
        pairs.map(|[_, other]| other.entity).collect()
    });
    if let Some(mut list) = world.get_mut::<CollidingEntities>(entity) {
        list.0 = touched.unwrap_or_default();
    }
}

struct Change {
    kind: EventKind,
    ids: [ColliderId; 2],
    holders: [Holder; 2],
}

impl Change {
    fn sorted_holders(&self) -> [Holder; 2] {
        let [a, b] = self.holders;
        [a.min(b), a.max(b)]
    }
}

/// `dropped` holds the touches whose starts were not announced, so that their ends are not either.
pub(crate) fn detect(
    world: &mut World,
    lists: &mut QueryState<&mut CollidingEntities, Allow<Disabled>>,
    mut dropped: Local<'_, HashSet<[ColliderId; 2]>>,
) {
    let Some(mut colliders) = world.get_resource_mut::<Colliders>() else { return };
    let events = colliders.world.update();
    let change = |event: &math101_collide::Event| {
        let holders = colliders.pair(event.a, event.b)?;
        Some(Change { kind: event.kind, ids: [event.a, event.b], holders })
    };
    let mut changes: Vec<Change> = events.iter().filter_map(change).collect();
    let has_removals = !mem::take(&mut colliders.removed).is_empty();

    update_lists(lists.query_mut(&mut *world), &changes);
    if has_removals {
        changes.retain(|own| own.kind == EventKind::Began || !dropped.remove(&own.ids));
        drop_renewals(&mut changes);
    }
    for Change { kind, ids, holders } in changes {
        // An observer may have despawned either. The colliders are in the cache, and the entities not.
        let Some(colliders) = world.get_resource::<Colliders>() else { return };
        let remain = [
            colliders.world.collider(ids[0]).is_some(),
            colliders.world.collider(ids[1]).is_some(),
        ];
        match kind {
            EventKind::Began if remain == [true; 2] => {
                CollisionStart::new(holders).announce(world, remain)
            }
            EventKind::Began => _ = dropped.insert(ids),
            EventKind::Ended => {
                let exist =
                    [0, 1].map(|own| remain[own] || world.get_entity(holders[own].entity).is_ok());
                CollisionEnd::new(holders).announce(world, exist);
            }
        }
    }
}

fn update_lists(
    mut lists: Query<'_, '_, &mut CollidingEntities, Allow<Disabled>>,
    changes: &[Change],
) {
    if lists.is_empty() {
        return;
    }
    for &Change { kind, holders: [a, b], .. } in changes {
        for (own, other) in [(a, b), (b, a)] {
            match (lists.get_mut(own.entity), kind) {
                (Ok(mut list), EventKind::Began) => _ = list.0.insert(other.entity),
                (Ok(mut list), EventKind::Ended) => _ = list.0.remove(&other.entity),
                (Err(_), _) => {}
            }
        }
    }
}

/// A collider that left the world and came back between two steps has a new id. To the game, its
/// touches go on.
fn drop_renewals(changes: &mut Vec<Change>) {
    let mut seen: HashSet<[Holder; 2]> = HashSet::new();
    let pairs = changes.iter().map(Change::sorted_holders);
    let renewed: HashSet<[Holder; 2]> = pairs.filter(|&pair| !seen.insert(pair)).collect();
    changes.retain(|change| !renewed.contains(&change.sorted_holders()));
}
