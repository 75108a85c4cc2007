//! The collision world, and what ties each of its colliders to an entity.

use std::collections::HashMap;

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_math::{Quat, Vec2, Vec3};
use math101_collide::glam::Mat2;
use math101_collide::{self as collide, ColliderId};

use crate::collider::{Cells, Revision};
use crate::convert::to_pose;
use crate::layers::CollisionLayers;
use crate::modifiers::OneWay;
use crate::sync::Origin;

/// It holds no collider that is disabled or faulty.
#[derive(Resource, Default)]
pub(crate) struct Colliders {
    pub(crate) world: collide::World<Entry>,
    /// Those that were removed while they touched something, until their touches have ended.
    pub(crate) removed: HashMap<ColliderId, Holder>,
}

impl Colliders {
    pub(crate) fn remove(&mut self, id: ColliderId) {
        let is_touching = self.world.touches_of(id).next().is_some();
        if let Some(entry) = self.world.remove(id).filter(|_| is_touching) {
            self.removed.insert(id, entry.holder);
        }
    }

    #[inline]
    pub(crate) fn holder(&self, id: ColliderId) -> Option<Holder> {
        self.world.get(id).map(|entry| entry.holder).or_else(|| self.removed.get(&id).copied())
    }

    /// Whose two colliders are. `None` if they are one character's, since those do not touch.
    #[inline]
    pub(crate) fn pair(&self, a: ColliderId, b: ColliderId) -> Option<[Holder; 2]> {
        let (a, b) = (self.holder(a)?, self.holder(b)?);
        (a.body.is_none() || a.body != b.body).then_some([a, b])
    }

    /// The entity of a collider, and a part of it as that entity's own `Collider` counts them.
    pub(crate) fn name(&self, id: ColliderId, part: u32) -> Option<(Entity, u32)> {
        self.world.get(id).map(|entry| (entry.holder.entity, entry.source.cells.own_part(part)))
    }
}

/// Whose a collider is. That stays the same for as long as its id does.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Holder {
    pub(crate) entity: Entity,
    /// The nearest character among the entity and its ancestors.
    pub(crate) body: Option<Entity>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Settings {
    pub(crate) layers: CollisionLayers,
    pub(crate) one_way: Option<OneWay>,
    pub(crate) is_sensor: bool,
}

/// A collider's data in the world. It is small, since every event reads two.
pub(crate) struct Entry {
    pub(crate) holder: Holder,
    pub(crate) source: Box<Source>,
}

/// What a collider in the world was made from.
pub(crate) struct Source {
    pub(crate) revision: Revision,
    pub(crate) settings: Settings,
    /// The scale, mirroring and shear that its geometry has been given.
    pub(crate) stretch: Mat2,
    /// From the entity's origin to the geometry's, after the stretch.
    pub(crate) offset: collide::Vec2,
    pub(crate) cells: Cells,
    /// How many syncs came before it. Until the next, its entity may still be under construction.
    pub(crate) born: u64,
    /// Where the entity's transform put it when that was last read or written.
    pub(crate) seen: Origin,
    /// Whether a character is elsewhere than that, until the next step writes its transform.
    pub(crate) is_adrift: bool,
}

impl ContainsEntity for Entry {
    fn entity(&self) -> Entity {
        self.holder.entity
    }
}

/// On each entity that has had a `Collider`. It is small, since every move reads it.
#[derive(Component)]
#[component(on_discard = unlink, clone_behavior = Ignore)]
pub(crate) struct Link {
    pub(crate) id: Option<ColliderId>,
    /// While it keeps this scale, a new transform is only a new pose. NaN where that does not
    /// hold, as with a collider among its descendants.
    pub(crate) scale: Vec3,
    pub(crate) has_warned: bool,
    /// The z and w of the last quaternion, and the same as a rotation.
    turn: ([f32; 2], collide::Rot2),
}

impl Link {
    /// A quaternion about z as a rotation. That takes a square root, and most moves do not turn.
    #[inline]
    pub(crate) fn rotation(&mut self, turn: Quat) -> collide::Rot2 {
        if self.turn.0 != [turn.z, turn.w] {
            self.turn = ([turn.z, turn.w], to_pose(Vec2::ZERO, turn).rotation);
        }
        self.turn.1
    }
}

impl Default for Link {
    fn default() -> Self {
        Self {
            id: None,
            scale: Vec3::NAN,
            has_warned: false,
            turn: ([0.0, 1.0], collide::Rot2::IDENTITY),
        }
    }
}

fn unlink(mut world: DeferredWorld<'_>, context: HookContext) {
    let id = world.get::<Link>(context.entity).and_then(|link| link.id);
    if let Some((id, mut colliders)) = id.zip(world.get_resource_mut::<Colliders>()) {
        colliders.remove(id);
    }
}
