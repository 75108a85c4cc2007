//! The ways to move a collider.

use math101_core::{Aabb, Pose, Vec2};

use super::arena::bounds_at;
use super::collider::Collider;
use super::history::Move;
use super::{ColliderId, World, WorldError};
use crate::math::aabb::Bounds;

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
        let (pose, index) = (pose.into(), self.arena.find(id)?);
        let collider = &mut self.arena.colliders[index];
        let bounds = bounds_at(collider, pose)?;
        collider.pose = pose;
        self.arena.note_change(id.index, bounds);
        self.history.start(id.index, pose);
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
        let index = self.arena.find(id)?;
        if !Aabb::from_ordered(motion, motion).is_in_range() {
            return Err(WorldError::MotionNotFinite);
        }
        self.history.record(id.index, &self.arena.colliders[index].pose).surface += motion;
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
        for index in (0..self.data.len()).filter(|&index| self.data[index].is_some()) {
            let collider = &mut self.arena.colliders[index];
            collider.pose = shifted(collider);
            let bounds = collider.bounds().padded();
            self.arena.refresh(index as u32, bounds);
        }
        self.actors.shift(-origin);
        self.history.shift(-origin);
        self.touches.shift(-origin);
        Ok(())
    }

    /// Sets a pose and records the move. Returns whether the pose is a new one.
    #[inline]
    pub(crate) fn move_to(&mut self, id: ColliderId, pose: Pose) -> Result<bool, WorldError> {
        self.arena.move_to(id, pose, |before| _ = self.history.record(id.index, before))
    }

    /// The time, by which a mover can later tell which moves came after its slide.
    #[inline]
    pub(crate) fn clock(&self) -> u64 {
        self.history.read()
    }

    /// What a collider has done since the clock read `since`, if anything.
    #[inline]
    pub(crate) fn move_since(&self, id: ColliderId, since: u64) -> Option<Move> {
        self.arena.find(id).ok().and_then(|_| self.history.since(id.index, since))
    }

    /// Where a collider that stood at `pose` when the clock read `since` has come from, in today's
    /// coordinates. `None` if it was teleported.
    pub(crate) fn start_of_move(&self, id: ColliderId, pose: Pose, since: u64) -> Option<Pose> {
        let index =
            self.arena.find(id).ok().filter(|&own| self.history.tracks[own].placed <= since)?;
        let now = self.arena.colliders[index].pose;
        let recorded = || self.move_since(id, since).map_or(now, |own| own.from);
        Some(if self.history.shifted > since { recorded() } else { pose })
    }
}
