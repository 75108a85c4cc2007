//! Slides the characters, and then writes where they ended.

use std::mem;

use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_time::Time;
use bevy_transform::components::Transform;
use math101_collide::{self as collide, ColliderId, Filter, Step, WorldError};

use super::{Character, Conveyor, Ground, LastStep, Surface};
use crate::collider::Collider;
use crate::colliders::{Colliders, Link};
use crate::convert::{to_bevy, to_math};
use crate::fault::{Fault, Warnings};
use crate::modifiers::ColliderDisabled;
use crate::sync::Hierarchy;

/// How a step has moved a character.
pub(crate) enum Moved {
    /// To where its collider now is.
    To(ColliderId, Vec2),
    /// By this much, with its collider disabled.
    By(Vec2),
}

type Walker =
    (Entity, &'static mut Character, Option<&'static Link>, Has<Collider>, Has<ColliderDisabled>);

fn seconds(time: Option<Res<'_, Time>>) -> f32 {
    time.map_or(0.0, |time| time.delta_secs())
}

pub(crate) fn run_conveyors(
    time: Option<Res<'_, Time>>,
    mut colliders: ResMut<'_, Colliders>,
    conveyors: Query<'_, '_, (Entity, &Conveyor, &Link)>,
    warnings: Warnings<'_, '_>,
    mut faulty: Local<'_, EntityHashSet>,
) {
    let (seconds, warned) = (seconds(time), mem::take(&mut *faulty));
    for (entity, conveyor, link) in &conveyors {
        let Some(id) = link.id else { continue };
        if let Err(error) = colliders.world.move_surface(id, to_math(conveyor.0 * seconds)) {
            faulty.insert(entity);
            if !warned.contains(&entity) {
                warnings.warn(entity, "conveys nothing", error.into());
            }
        }
    }
}

pub(crate) fn slide(
    time: Option<Res<'_, Time>>,
    mut colliders: ResMut<'_, Colliders>,
    mut characters: Query<'_, '_, Walker>,
    warnings: Warnings<'_, '_>,
) -> Vec<(Entity, Moved)> {
    let (seconds, colliders) = (seconds(time), &mut *colliders);
    let position = |colliders: &Colliders, id: ColliderId| {
        colliders.world.collider(id).map(|collider| collider.pose().position)
    };
    let ids = characters.iter().filter_map(|(entity, _, link, ..)| Some((entity, link?.id?)));
    let starts: Vec<(Entity, ColliderId, Option<collide::Vec2>)> =
        ids.map(|(entity, id)| (entity, id, position(colliders, id))).collect();

    let (mut moves, mut horde): (Vec<(Entity, Moved)>, Vec<ColliderId>) = Default::default();
    for (entity, mut character, link, has_collider, is_disabled) in &mut characters {
        let character = &mut *character;
        let motion = character.velocity * seconds + mem::take(&mut character.motion);
        // With a bad motion it still rides and gives way.
        let (motion, mut fault) = match motion.is_finite() {
            true => (motion, None),
            false => (Vec2::ZERO, Some(Fault::from(WorldError::MotionNotFinite))),
        };
        let step = link.and_then(|link| link.id).and_then(|id| {
            let (mover, world) = (&mut character.mover, &mut colliders.world);
            let step = mover.slide_collider(world, id, to_math(motion), Filter::SOLID);
            horde.extend(Some(id).filter(|_| character.is_in_horde && step.is_ok()));
            step.inspect_err(|&error| fault = Some(error.into())).ok()
        });
        match step {
            Some(step) => {
                if fault.is_none() {
                    character.velocity = to_bevy(step.clip_velocity(to_math(character.velocity)));
                }
                character.last.record(&step, colliders, seconds);
            }
            None => character.restart(),
        }
        if is_disabled && motion != Vec2::ZERO {
            moves.push((entity, Moved::By(motion)));
        }
        let fault = if has_collider || is_disabled { fault } else { Some(Fault::NoCollider) };
        if let (false, Some(fault)) =
            (mem::replace(&mut character.has_warned, fault.is_some()), fault)
        {
            warnings.warn(entity, "cannot move as a character", fault);
        }
    }
    if !horde.is_empty() {
        // It refuses only what a slide would have.
        _ = colliders.world.push_apart(&horde, Filter::SOLID);
    }

    // Only now, since a later slide may push or carry a character again.
    moves.extend(starts.into_iter().filter_map(|(entity, id, start)| {
        let is_adrift = colliders.world.get(id)?.source.is_adrift;
        let end = position(colliders, id).filter(|&end| Some(end) != start || is_adrift)?;
        Some((entity, Moved::To(id, to_bevy(end))))
    }));
    moves
}

impl LastStep {
    fn record(&mut self, step: &Step, colliders: &Colliders, seconds: f32) {
        let surface = |own: collide::Surface| {
            let (entity, part) = colliders.name(own.collider, own.part)?;
            Some(Surface { entity, part, point: to_bevy(own.point), normal: to_bevy(own.normal) })
        };
        self.ground = step.ground.and_then(|own| {
            let (entity, part) = colliders.name(own.collider, own.part)?;
            let velocity = if seconds > 0.0 { to_bevy(own.motion) / seconds } else { Vec2::ZERO };
            let (point, normal) = (to_bevy(own.point), to_bevy(own.normal));
            Some(Ground { entity, part, point, normal, velocity })
        });
        self.is_on_one_way = step.ground.is_some_and(|own| {
            let (world, id) = (&colliders.world, own.collider);
            let of_tile = || world.tile(id, own.part)?.2.one_way_direction();
            world.collider(id).and_then(|own| own.one_way_direction()).or_else(of_tile).is_some()
        });
        self.wall = step.wall.and_then(surface);
        self.ceiling = step.ceiling.and_then(surface);
        self.is_crushed = step.crushed;
        self.hits.clear();
        self.hits.extend(step.hits().iter().copied().filter_map(surface));
        self.pushed.clear();
        self.pushed.extend(step.pushed().iter().filter_map(|&id| Some(colliders.name(id, 0)?.0)));
    }
}

type Transforms<'w, 's> = Query<'w, 's, &'static mut Transform>;

pub(crate) fn write_transforms(
    In(moves): In<Vec<(Entity, Moved)>>,
    mut colliders: ResMut<'_, Colliders>,
    mut access: ParamSet<'_, '_, (Hierarchy<'_, '_>, Transforms<'_, '_>)>,
) {
    // All are read before any is written, so that a character's move adds to its parent's.
    let hierarchy = access.p0();
    let local = |(entity, moved): (Entity, Moved)| {
        let (above, transform) = (hierarchy.above(entity).ok()?, hierarchy.transform(entity)?);
        let position = match moved {
            Moved::To(_, position) => position,
            Moved::By(motion) => to_bevy(above.child(transform).origin().global) + motion,
        };
        let transform = above.moved(transform, position).ok()?;
        if let Moved::To(id, _) = moved {
            let source = &mut colliders.world.get_mut(id)?.source;
            (source.seen, source.is_adrift) = (above.child(&transform).origin(), false);
        }
        Some((entity, transform))
    };
    let moved: Vec<(Entity, Transform)> = moves.into_iter().filter_map(local).collect();
    let mut transforms = access.p1();
    for (entity, new) in moved {
        if let Ok(mut transform) = transforms.get_mut(entity) {
            *transform = new;
        }
    }
}
