//! The ways to move a collider, and the world's boxes that follow them.

use core::mem;

use math101_core::raw::{AsView, View, bounds};
use math101_core::{Aabb, Pose, Rot2, Shape, Vec2};

use super::collider::{Collider, Geometry};
use super::history::Move;
use super::{ColliderId, World, WorldError};
use crate::math::aabb::Bounds;
use crate::query::collidable::sealed::Sealed;

/// A fat box has room for this many more moves like the last, but at most for the box's own size.
const MOVES_AHEAD: f32 = 6.0;

impl<T> World<T> {
    /// Moves a collider to a [`Pose`], or to a [`Vec2`] without any turn.
    ///
    /// This is a motion: it carries the movers that stand on the collider, and shoves those in its
    /// way. Any number of calls between two slides count as one straight move.
    ///
    /// # Errors
    ///
    /// If the id is stale, or the pose holds a NaN or an infinity.
    #[doc(alias("set_position", "set_transform", "b2Body_SetTransform"))]
    #[inline]
    pub fn set_pose(&mut self, id: ColliderId, pose: impl Into<Pose>) -> Result<(), WorldError> {
        if self.move_to(id, pose.into())? {
            self.actors.note_moved(id.index);
        }
        Ok(())
    }

    /// Puts a collider somewhere else, as for a respawn or a platform that wraps round.
    ///
    /// This is no motion: it carries and shoves no one. An actor leaves its old ground behind.
    ///
    /// # Errors
    ///
    /// If the id is stale, or the pose holds a NaN or an infinity.
    #[doc(alias("warp", "respawn"))]
    pub fn teleport(&mut self, id: ColliderId, pose: impl Into<Pose>) -> Result<(), WorldError> {
        let pose = pose.into();
        let collider = &mut self.entry_mut(id)?.collider;
        let bounds = bounds_at(collider, pose)?;
        collider.pose = pose;
        let bounds = collider.is_enabled.then_some(bounds);
        self.note_change(id.index, bounds);
        self.entry_mut(id)?.track = self.history.start(pose);
        self.restart_actor(id);
        Ok(())
    }

    /// Moves a collider's surface by `motion` while the collider stays, as a conveyor belt or a
    /// river does. Call it each frame: it carries the movers on it once, at their next slide.
    ///
    /// A platformer walks along the surface, by the part of `motion` that runs along it.
    ///
    /// # Errors
    ///
    /// If the id is stale, or the motion holds a NaN or an infinity.
    #[doc(alias("conveyor", "constant_linear_velocity", "SurfaceEffector2D", "tangentSpeed"))]
    pub fn move_surface(&mut self, id: ColliderId, motion: Vec2) -> Result<(), WorldError> {
        let entry = Self::entry_in(&mut self.slots, id)?;
        if !Aabb::from_ordered(motion, motion).is_in_range() {
            return Err(WorldError::MotionNotFinite);
        }
        self.history.record(id.index, &mut entry.track, entry.collider.pose).surface += motion;
        self.actors.note_moved(id.index);
        Ok(())
    }

    /// Makes the point `origin` the new (0, 0), by subtracting it from every collider's position.
    /// It keeps coordinates small, and so precise, in a world without end.
    ///
    /// This is no motion: riders ride on, and no touch begins or ends. Subtract `origin` from the
    /// positions that you keep yourself, too.
    ///
    /// # Errors
    ///
    /// If any position would not be finite.
    #[doc(alias("floating_origin", "recenter", "ShiftOrigin"))]
    pub fn shift_origin(&mut self, origin: Vec2) -> Result<(), WorldError> {
        let shifted = |collider: &Collider| {
            Pose::new(collider.pose.position - origin, collider.pose.rotation)
        };
        if !origin.is_finite() {
            return Err(WorldError::PoseNotFinite);
        }
        self.iter().try_for_each(|(_, own, _)| bounds_at(own, shifted(own)).map(drop))?;
        for (index, slot) in (0..).zip(&mut self.slots) {
            let Some(entry) = &mut slot.entry else { continue };
            entry.collider.pose = shifted(&entry.collider);
            entry.actor.iter_mut().for_each(|actor| actor.shift(-origin));
            if entry.collider.is_enabled {
                let (tight, boxes) =
                    (entry.collider.bounds().padded(), &mut self.boxes[index as usize]);
                (boxes.tight, boxes.fat) = (tight, tight);
                self.tree.set_checked(index, tight);
            }
        }
        let entries = self.slots.iter_mut().filter_map(|slot| slot.entry.as_mut());
        self.history.shift(-origin, entries.map(|entry| &mut entry.track));
        self.touches.shift(-origin);
        Ok(())
    }

    /// Sets a pose and records the move. Returns whether the pose is a new one.
    #[inline]
    pub(crate) fn move_to(&mut self, id: ColliderId, pose: Pose) -> Result<bool, WorldError> {
        let entry = Self::entry_in(&mut self.slots, id)?;
        if pose == entry.collider.pose {
            return Ok(false);
        }
        let bounds = bounds_at(&entry.collider, pose)?;
        let before = mem::replace(&mut entry.collider.pose, pose);
        self.history.record(id.index, &mut entry.track, before);
        if entry.collider.is_enabled {
            self.note_move(id.index, bounds, pose.position - before.position);
        }
        Ok(true)
    }

    /// The time, by which a mover can later tell which moves came after its slide.
    #[inline]
    pub(crate) fn clock(&self) -> u64 {
        self.history.read()
    }

    /// What a collider has done since the clock read `since`, if anything.
    #[inline]
    pub(crate) fn move_since(&self, id: ColliderId, since: u64) -> Option<Move> {
        self.history.since(id.index, &self.entry(id)?.track, since)
    }

    /// Where a collider that stood at `pose` when the clock read `since` has come from, in today's
    /// coordinates. `None` if it was teleported.
    pub(crate) fn start_of_move(&self, id: ColliderId, pose: Pose, since: u64) -> Option<Pose> {
        let entry = self.entry(id).filter(|entry| entry.track.placed <= since)?;
        let recorded = || self.move_since(id, since).map_or(entry.collider.pose, |own| own.from);
        Some(if self.history.shifted > since { recorded() } else { pose })
    }

    #[inline]
    fn note_move(&mut self, index: u32, tight: Aabb, motion: Vec2) {
        let boxes = &mut self.boxes[index as usize];
        boxes.tight = tight;
        if !boxes.fat.contains(&tight) {
            let size = tight.size();
            let ahead = (motion * MOVES_AHEAD).min(size).max(-size);
            boxes.fat = tight.swept(ahead).grown(size.min_element() / 16.0);
            self.tree.set_checked(index, boxes.fat);
        }
        self.mark_changed(index);
    }
}

/// The padded box that `collider` would have at `pose`.
#[inline]
pub(super) fn bounds_at(collider: &Collider, pose: Pose) -> Result<Aabb, WorldError> {
    // The last arm serves all. The others are short cuts, since every move comes through here.
    let bounds = match &collider.geometry {
        Geometry::Shape(Shape::Aabb(own)) if pose.rotation == Rot2::IDENTITY => {
            own.moved(pose.position)
        }
        Geometry::Shape(shape) => bounds(&View { pose: Some(pose), ..shape.view() }),
        _ => collider.part_set().posed(Some(pose)).bounds(),
    }
    .padded();
    if bounds.is_in_range() { Ok(bounds) } else { Err(WorldError::PoseNotFinite) }
}
