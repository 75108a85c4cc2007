//! Makes the world's colliders agree with their entities.

use std::mem;

use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::{Vec3, Vec3Swizzles};
use math101_collide::glam::Mat2;
use math101_collide::{self as collide, ColliderId, Geometry, Pose, Rot2};

use super::decompose::{decompose, flattened};
use super::hierarchy::{Frame, Hierarchy};
use super::{Pending, Reason, footing};
use crate::character::Character;
use crate::collider::{Collider, Stretched, stretch_normal};
use crate::colliders::{Colliders, Entry, Holder, Link, Settings, Source};
use crate::convert::to_math;
use crate::fault::{Fault, Warnings};
use crate::layers::CollisionLayers;
use crate::modifiers::{ColliderDisabled, OneWay, Sensor};

type Description = (
    Option<&'static Collider>,
    (
        Option<&'static CollisionLayers>,
        Option<&'static OneWay>,
        Has<Sensor>,
        Option<&'static Character>,
    ),
    (Has<ColliderDisabled>, Has<Disabled>),
    &'static mut Link,
);

#[derive(SystemParam)]
pub(super) struct Placer<'w, 's> {
    pub(super) pending: ResMut<'w, Pending>,
    colliders: ResMut<'w, Colliders>,
    hierarchy: Hierarchy<'w, 's>,
    described: Query<'w, 's, Description, Allow<Disabled>>,
    warnings: Warnings<'w, 's>,
}

/// What an entity says that its collider should be.
#[derive(Clone, Copy)]
struct Wanted<'a> {
    entity: Entity,
    collider: &'a Collider,
    character: Option<&'a Character>,
    settings: Settings,
    frame: &'a Frame,
}

impl Placer<'_, '_> {
    /// Places the colliders of these entities and of their descendants, each once.
    pub(super) fn place_all(&mut self, entities: &[Entity], reason: Reason) {
        let mut left: EntityHashSet = entities.iter().copied().collect();
        // Each with its parent's frame, and its nearest ancestor that has a link.
        let mut stack: Vec<(Entity, Frame, Option<Entity>)> = Vec::new();
        // An entity waits for its ancestors. Those in a cycle would wait for ever.
        for waits in [true, false] {
            for &top in entities {
                let is_left = |entity: Entity| left.contains(&entity);
                let is_below = || self.hierarchy.ancestors(top).map_while(Result::ok).any(is_left);
                if !is_left(top) || waits && is_below() {
                    continue;
                }
                let above = self.hierarchy.above(top);
                let mut ancestors = self.hierarchy.ancestors(top).map_while(Result::ok);
                let linked = ancestors.find(|&own| self.described.contains(own));
                drop(ancestors);
                stack.push((top, above.unwrap_or(Frame::WORLD), linked));
                while let Some((entity, parent, mut linked)) = stack.pop() {
                    left.remove(&entity);
                    if self.described.contains(entity) {
                        // The moves of that ancestor must reach this collider too.
                        let ancestor =
                            linked.replace(entity).map(|own| self.described.get_mut(own));
                        if let Some(Ok((.., mut link))) = ancestor {
                            link.scale = Vec3::NAN;
                        }
                    }
                    let (frame, children) = self.hierarchy.enter(&parent, entity);
                    // In a cycle, the top is its own descendant.
                    let children = children.iter().rev().filter(|&&child| child != top);
                    stack.extend(children.map(|&child| (child, frame, linked)));
                    self.follow(entity, above.map(|_| &frame), parent.body, reason);
                }
            }
            if left.is_empty() {
                return;
            }
        }
    }

    /// Afterwards an entity has a collider in the world only if it wants one and has no fault.
    fn follow(
        &mut self,
        entity: Entity,
        frame: Result<&Frame, Fault>,
        owner: Option<Entity>,
        reason: Reason,
    ) {
        let Self { pending, colliders, described, warnings, .. } = self;
        let owner = owner.and_then(|owner| described.get(owner).ok()?.3.id);
        let Ok((collider, settings, disabled, mut link)) = described.get_mut(entity) else {
            return;
        };
        let is_new = |colliders: &Colliders, id: Option<ColliderId>| {
            id.and_then(|id| colliders.world.get(id))
                .is_none_or(|own| own.source.born == pending.syncs)
        };
        let (old, was_new) = (link.id, is_new(colliders, link.id));
        if reason == Reason::Assembled && !was_new {
            return;
        }

        let placed = collider.filter(|_| disabled == (false, false)).map(|collider| {
            let (layers, one_way, is_sensor, character) = settings;
            let (layers, one_way) = (layers.copied().unwrap_or_default(), one_way.copied());
            let settings = Settings { layers, one_way, is_sensor };
            let wanted = Wanted { entity, collider, character, settings, frame: frame? };
            let is_teleport = was_new || reason == Reason::Teleported;
            let id = place(colliders, old, wanted, is_teleport, pending.syncs)?;
            colliders.world.set_owner(id, owner)?;
            Ok(id)
        });
        link.id = placed.and_then(Result::ok);
        if let Some(old) = old.filter(|_| link.id != old) {
            colliders.remove(old);
        }
        let is_settled = pending.is_syncing || !is_new(colliders, link.id);
        let entry = link.id.filter(|_| is_settled).and_then(|id| colliders.world.get(id));
        link.scale = entry.zip(frame.ok()).and_then(plain_scale).unwrap_or(Vec3::NAN);
        pending.has_new |= link.id != old;

        match placed {
            // Until a sync, the fault may yet be mended, and the name may yet be inserted.
            Some(Err(_)) if !pending.is_syncing => pending.changed.push(entity),
            Some(Err(fault)) if !mem::replace(&mut link.has_warned, true) => {
                warnings.warn(entity, "is left out of collision", fault);
            }
            Some(Ok(_)) => link.has_warned = false,
            _ => {}
        }
    }
}

/// The entity's scale, if that is all the stretch that its collider has.
fn plain_scale((Entry { source, holder }, frame): (&Entry, &Frame)) -> Option<Vec3> {
    let is_plain = source.stretch == own_scale(frame) && source.offset == collide::Vec2::ZERO;
    let needs_footing = source.is_adrift || frame.depth > 1 && holder.body == Some(holder.entity);
    (is_plain && !needs_footing).then_some(frame.scale)
}

fn own_scale(frame: &Frame) -> Mat2 {
    Mat2::from_diagonal(to_math(frame.scale.xy()))
}

/// Changes the collider `id` as little as it can, or inserts a new one.
fn place(
    colliders: &mut Colliders,
    id: Option<ColliderId>,
    wanted: Wanted<'_>,
    is_teleport: bool,
    syncs: u64,
) -> Result<ColliderId, Fault> {
    let (Wanted { entity, collider, character, settings, frame }, world) =
        (wanted, &mut colliders.world);
    if !frame.global.is_finite() {
        return Err(Fault::TransformNotFinite);
    }
    let (holder, revision) = (Holder { entity, body: frame.body }, collider.revision);
    let (matrix, origin) = (flattened(&frame.global), frame.origin());
    let at = |offset: collide::Vec2, turn: Rot2| Pose::new(origin.global + turn * offset, turn);

    let old = id.and_then(|id| Some((id, world.collider(id)?, world.get(id)?)));
    let Some((id, before, Entry { source, .. })) = old.filter(|(.., entry)| entry.holder == holder)
    else {
        let preferred = [own_scale(frame), collider.baked];
        let (rotation, stretch) = decompose(matrix, preferred, Rot2::IDENTITY)?;
        let Stretched { geometry, offset, cells } = collider.stretched(stretch)?;
        let (born, seen, is_adrift) = (syncs, origin, false);
        let source =
            Box::new(Source { revision, settings, stretch, offset, cells, born, seen, is_adrift });
        let entry = Entry { holder, source };
        return Ok(
            world.insert(build(geometry, settings, stretch).at(at(offset, rotation)), entry)?
        );
    };

    let preferred = [own_scale(frame), source.stretch];
    let (rotation, stretch) = decompose(matrix, preferred, before.pose().rotation)?;
    let is_reshaped = (source.revision, source.stretch) != (revision, stretch);
    let reshaped = is_reshaped.then(|| collider.stretched(stretch)).transpose()?;
    let offset = reshaped.as_ref().map_or(source.offset, |own| own.offset);
    // Mirroring a grid moves its origin to another corner, which must carry no one along.
    let is_teleport = is_teleport || offset != source.offset;
    let (mut pose, mut is_adrift) = (at(offset, rotation), false);
    if let Some(character) = character.filter(|_| !is_teleport) {
        if footing::stays(character, source, frame) {
            pose.position = before.pose().position;
            is_adrift = source.is_adrift || origin != source.seen;
        }
        if let Some(reshaped) = &reshaped {
            let lift = footing::lift(character, before, &reshaped.geometry, pose);
            pose.position += lift;
            is_adrift |= lift != collide::Vec2::ZERO;
        }
    }

    if is_reshaped || source.settings != settings {
        let geometry = reshaped.as_ref().map_or(before.geometry(), |own| &own.geometry).clone();
        world.set_collider(id, build(geometry, settings, stretch).at(pose))?;
    }
    if is_teleport { world.teleport(id, pose) } else { world.set_pose(id, pose) }?;
    if let Some(Entry { source, .. }) = world.get_mut(id) {
        (source.revision, source.settings) = (revision, settings);
        (source.seen, source.is_adrift) = (origin, is_adrift);
        if let Some(reshaped) = reshaped {
            (source.stretch, source.offset, source.cells) = (stretch, offset, reshaped.cells);
        }
    }
    Ok(id)
}

fn build(geometry: Geometry, settings: Settings, stretch: Mat2) -> collide::Collider {
    let CollisionLayers { memberships, filters } = settings.layers;
    let collider = collide::Collider::new(geometry).layers(memberships.0, filters.0);
    let collider = if settings.is_sensor { collider.sensor() } else { collider };
    match settings.one_way {
        Some(OneWay(facing)) => collider.one_way(stretch_normal(to_math(*facing), stretch)),
        None => collider,
    }
}
