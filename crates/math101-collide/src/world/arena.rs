//! The colliders without the game's data, as a structure of arrays, with a BVH of their fat boxes.
//!
//! A [`Collider`] spans four cache lines. So each has a small [`Proxy`] too, which is all that a
//! move or an update reads of a circle or an upright box.

use alloc::vec::Vec;
use core::mem;

use math101_core::raw::{AsView, View, bounds};
use math101_core::{Aabb, Circle, Pose, Rot2, Shape, Vec2};

use super::collider::{Collider, Geometry};
use super::{ColliderId, NO_BOUNDS, WorldError};
use crate::broad::bvh::BoxTree;
use crate::broad::pairs::layers::Layers;
use crate::math::aabb::Bounds;
use crate::math::buffer::Buffer;
use crate::query::collidable::sealed::Sealed;

/// A fat box has room for this many more moves like the last, but at most for the box's own size.
const MOVES_AHEAD: f32 = 12.0;

/// What a [`Proxy`] says of its collider's shape. Two kinds are the same if they share a bit.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// `local` is the box round a circle that holds the collider at any rotation.
    Other = 0,
    /// `local` is the box round a circle whose centre is the position.
    Circle = 1,
    /// `local` is the shape, which is not rotated.
    Box = 2,
}

#[derive(Clone, Copy)]
pub(super) struct Proxy {
    pub(super) local: Aabb,
    pub(super) position: Vec2,
    pub(super) layers: Layers,
    pub(super) generation: u32,
    pub(super) kind: Kind,
    is_vacant: bool,
    is_enabled: bool,
    /// Whether the next update must look at it.
    pub(super) is_changed: bool,
}

impl Proxy {
    fn describe(&mut self, collider: &Collider) {
        let is_upright = collider.pose.rotation == Rot2::IDENTITY;
        let round = |radius: f32| Aabb::from_ordered(Vec2::splat(-radius), Vec2::splat(radius));
        (self.kind, self.local) = match (&collider.geometry, collider.one_way) {
            (Geometry::Shape(Shape::Circle(own)), None) if own.center == Vec2::ZERO => {
                (Kind::Circle, round(own.radius))
            }
            (Geometry::Shape(Shape::Aabb(own)), None) if is_upright => (Kind::Box, *own),
            (Geometry::Shape(shape), None) => {
                (Kind::Other, round(shape.view().core.outer_radius() + shape.view().radius))
            }
            _ => (Kind::Other, round(f32::INFINITY)),
        };
        (self.position, self.layers) = (collider.pose.position, collider.own_layers());
        self.is_enabled = collider.is_enabled;
    }
}

/// All lists but the last two go by index.
#[derive(Clone, Default)]
pub(super) struct Arena {
    /// A vacant place holds one that is switched off.
    pub(super) colliders: Vec<Collider>,
    pub(super) proxies: Vec<Proxy>,
    /// Padded. NaN for a collider that is switched off.
    pub(super) bounds: Vec<Aabb>,
    /// Enlarged in the direction of motion, so that most moves need not update the BVH.
    fat: Vec<Aabb>,
    /// The fat boxes of the colliders that are switched on.
    pub(super) tree: BoxTree,
    /// The indices that the next update must look at.
    pub(super) changed: Vec<u32>,
    vacant: Vec<u32>,
}

fn placeholder() -> Collider {
    let mut collider = Collider::new(Circle::new(Vec2::ZERO, 0.0));
    collider.is_enabled = false;
    collider
}

impl Arena {
    /// `bounds` is the collider's padded box, which has been checked.
    pub(super) fn insert(
        &mut self,
        collider: Collider,
        bounds: Aabb,
    ) -> Result<ColliderId, WorldError> {
        let index = self.vacant.pop().map_or_else(|| self.grow(), Ok)?;
        self.proxies[index as usize].is_vacant = false;
        self.colliders[index as usize] = collider;
        self.note_change(index, bounds);
        Ok(self.id(index))
    }

    /// Adds a vacant place, and returns its index.
    fn grow(&mut self) -> Result<u32, WorldError> {
        let index = self.proxies.len() as u32;
        if index == BoxTree::MAX_BOXES {
            return Err(WorldError::Full);
        }
        self.colliders.push_sparingly(placeholder());
        self.proxies.push_sparingly(Proxy {
            local: NO_BOUNDS,
            position: Vec2::ZERO,
            layers: Layers::ALL,
            generation: 0,
            kind: Kind::Other,
            is_vacant: true,
            is_enabled: false,
            is_changed: false,
        });
        self.bounds.push_sparingly(NO_BOUNDS);
        self.fat.push_sparingly(NO_BOUNDS);
        self.changed.reserve_for(self.proxies.len());
        Ok(index)
    }

    pub(super) fn remove(&mut self, index: u32) {
        self.colliders[index as usize] = placeholder();
        self.note_change(index, NO_BOUNDS);
        let proxy = &mut self.proxies[index as usize];
        proxy.is_vacant = true;
        // A place that has run out of generations is never used again.
        if let Some(next) = proxy.generation.checked_add(1) {
            proxy.generation = next;
            self.vacant.push(index);
        }
    }

    /// The index of a collider that is still there.
    #[inline]
    pub(super) fn find(&self, id: ColliderId) -> Result<usize, WorldError> {
        match self.proxies.get(id.index as usize) {
            Some(own) if own.generation == id.generation && !own.is_vacant => Ok(id.index as usize),
            _ => Err(WorldError::StaleId(id)),
        }
    }

    /// For a vacant place, this id is stale.
    #[inline]
    pub(super) fn id(&self, index: u32) -> ColliderId {
        let id = |own: &Proxy| ColliderId { index, generation: own.generation };
        self.proxies.get(index as usize).map_or(ColliderId::NONE, id)
    }

    /// Follows any change to a collider. `bounds` is its padded box, which has been checked.
    pub(super) fn note_change(&mut self, index: u32, bounds: Aabb) {
        self.refresh(index, bounds);
        self.mark_changed(index);
    }

    /// [`Self::note_change`], for a change that makes no difference to any touch.
    pub(super) fn refresh(&mut self, index: u32, mut bounds: Aabb) {
        let collider = &self.colliders[index as usize];
        self.proxies[index as usize].describe(collider);
        if collider.is_enabled {
            self.tree.set_checked(index, bounds);
        } else {
            self.tree.remove(index);
            bounds = NO_BOUNDS;
        }
        (self.bounds[index as usize], self.fat[index as usize]) = (bounds, bounds);
    }

    #[inline]
    pub(super) fn mark_changed(&mut self, index: u32) {
        if !mem::replace(&mut self.proxies[index as usize].is_changed, true) {
            self.changed.push(index);
        }
    }

    pub(super) fn forget_changes(&mut self) {
        self.changed.drain(..).for_each(|index| self.proxies[index as usize].is_changed = false);
    }

    /// Sets a pose. If that is a new one, it first calls `moving` with the old one, and returns true.
    #[inline(always)]
    pub(super) fn move_to(
        &mut self,
        id: ColliderId,
        pose: Pose,
        moving: impl FnOnce(&Pose),
    ) -> Result<bool, WorldError> {
        let index = self.find(id)?;
        let (proxy, collider) = (&mut self.proxies[index], &mut self.colliders[index]);
        if pose.position == proxy.position && pose.rotation == collider.pose.rotation {
            return Ok(false);
        }
        let is_known = match proxy.kind {
            Kind::Circle => pose.rotation.direction().length_squared() < f32::INFINITY,
            Kind::Box => pose.rotation == Rot2::IDENTITY,
            Kind::Other => false,
        };
        let tight = match is_known {
            true => checked(proxy.local.moved(pose.position))?,
            false => bounds_at(collider, pose)?,
        };
        moving(&collider.pose);
        collider.pose = pose;
        let before = mem::replace(&mut proxy.position, pose.position);
        if !is_known && matches!(collider.geometry, Geometry::Shape(Shape::Aabb(_))) {
            proxy.describe(collider);
        }
        if proxy.is_enabled {
            self.mark_changed(id.index);
            self.bounds[index] = tight;
            if !self.fat[index].contains(&tight) {
                self.fatten(id.index, pose.position - before);
            }
        }
        Ok(true)
    }

    #[inline(never)]
    fn fatten(&mut self, index: u32, motion: Vec2) {
        let tight = self.bounds[index as usize];
        let size = tight.size();
        let ahead = (motion * MOVES_AHEAD).min(size).max(-size);
        let fat = tight.swept(ahead).grown(size.min_element() / 16.0);
        self.fat[index as usize] = fat;
        self.tree.set_checked(index, fat);
    }
}

/// The padded box that `collider` would have at `pose`.
#[inline]
pub(super) fn bounds_at(collider: &Collider, pose: Pose) -> Result<Aabb, WorldError> {
    checked(match &collider.geometry {
        Geometry::Shape(shape) => bounds(&View { pose: Some(pose), ..shape.view() }),
        _ => collider.part_set().posed(Some(pose)).bounds(),
    })
}

#[inline(always)]
fn checked(bounds: Aabb) -> Result<Aabb, WorldError> {
    let bounds = bounds.padded();
    if bounds.is_in_range() { Ok(bounds) } else { Err(WorldError::PoseNotFinite) }
}
