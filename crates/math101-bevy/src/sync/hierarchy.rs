//! Global transforms as of now, from the `Transform`s of an entity and its ancestors.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::{Affine3A, Mat3A, Quat, Vec2, Vec3, Vec3Swizzles};
use bevy_transform::components::Transform;
use math101_collide as collide;

use super::decompose::flattened;
use crate::character::Character;
use crate::convert::{to_bevy, to_math};
use crate::fault::Fault;

type Node = (Option<&'static Transform>, Option<&'static Children>, Has<Character>);

#[derive(SystemParam)]
pub(crate) struct Hierarchy<'w, 's> {
    parents: Query<'w, 's, &'static ChildOf, Allow<Disabled>>,
    nodes: Query<'w, 's, Node, Allow<Disabled>>,
}

/// Where an entity is.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    pub(super) global: Affine3A,
    /// These two are its own, without its ancestors'.
    translation: Vec3,
    pub(super) scale: Vec3,
    /// The nearest character among it and its ancestors.
    pub(super) body: Option<Entity>,
    /// 1 without a parent.
    pub(super) depth: u32,
}

/// An entity's position under its parent, and in world space.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Origin {
    pub(crate) local: Vec2,
    pub(crate) global: collide::Vec2,
}

impl Frame {
    /// What lies above the entities that have no parent.
    pub(super) const WORLD: Self = Self {
        global: Affine3A::IDENTITY,
        translation: Vec3::ZERO,
        scale: Vec3::ONE,
        body: None,
        depth: 0,
    };

    pub(crate) fn origin(&self) -> Origin {
        Origin { local: self.translation.xy(), global: to_math(self.global.translation.xy()) }
    }

    /// Its position, if it neither turns nor scales its children.
    pub(super) fn shift(&self) -> Option<Vec3> {
        (self.global.matrix3 == Mat3A::IDENTITY).then(|| self.global.translation.into())
    }

    /// Where a child with this transform is.
    pub(crate) fn child(&self, transform: &Transform) -> Self {
        // A quaternion that is turned every frame drifts from unit length, which would scale it.
        let (rotation, length) = (transform.rotation, transform.rotation.length());
        let rotation = if length == 0.0 { Quat::IDENTITY } else { rotation / length };
        let local = Transform { rotation, ..*transform }.compute_affine();
        Self {
            global: self.global * local,
            translation: transform.translation,
            scale: transform.scale,
            depth: self.depth + 1,
            ..*self
        }
    }

    /// `transform` of a child, with the x and y that put it at `position` in world space.
    pub(crate) fn moved(&self, transform: &Transform, position: Vec2) -> Result<Transform, Fault> {
        let matrix = flattened(&self.global).as_dmat2();
        if matrix.determinant() == 0.0 {
            return Err(Fault::ZeroScale);
        }
        let origin = self.global.transform_point3(transform.translation.with_xy(Vec2::ZERO));
        let offset = to_math(position).as_dvec2() - to_math(origin.xy()).as_dvec2();
        let local = to_bevy((matrix.inverse() * offset).as_vec2());
        let moved = transform.with_translation(transform.translation.with_xy(local));
        local.is_finite().then_some(moved).ok_or(Fault::TransformNotFinite)
    }
}

impl Hierarchy<'_, '_> {
    /// The frame of an entity's parent.
    pub(crate) fn above(&self, entity: Entity) -> Result<Frame, Fault> {
        let mut chain: Vec<Entity> = Vec::new();
        for ancestor in self.ancestors(entity) {
            chain.push(ancestor?);
        }
        Ok(chain.iter().rfold(Frame::WORLD, |frame, &ancestor| self.enter(&frame, ancestor).0))
    }

    pub(crate) fn transform(&self, entity: Entity) -> Option<&Transform> {
        self.nodes.get(entity).ok()?.0
    }

    /// From the parent upwards. Bevy allows a cycle, which Brent's method finds.
    pub(super) fn ancestors(&self, entity: Entity) -> impl Iterator<Item = Result<Entity, Fault>> {
        let (mut current, mut mark) = (entity, entity);
        (1_u64..).map_while(move |count| {
            current = self.parents.get(current).ok()?.parent();
            if current == mark {
                return Some(Err(Fault::Cycle));
            }
            mark = if count.is_power_of_two() { current } else { mark };
            Some(Ok(current))
        })
    }

    /// An entity's frame and children, from its parent's frame.
    pub(super) fn enter(&self, above: &Frame, entity: Entity) -> (Frame, &[Entity]) {
        let Ok((transform, children, is_character)) = self.nodes.get(entity) else {
            return (*above, &[]);
        };
        let frame = above.child(transform.unwrap_or(&Transform::IDENTITY));
        let body = if is_character { Some(entity) } else { above.body };
        (Frame { body, ..frame }, children.map_or(&[], |children| children))
    }
}
