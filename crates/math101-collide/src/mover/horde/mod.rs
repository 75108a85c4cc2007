//! Pushes a crowd apart.
//!
//! 1. [`contacts`] finds the members that overlap, or nearly do.
//! 2. [`solver`] finds the least pushes that part them.
//! 3. Each member slides by its push, so that no push takes it into a wall. A wall that stops it
//!    becomes a contact too, and the solver runs again to make the others give way instead.

mod contacts;
mod solver;

use alloc::vec::Vec;

use math101_core::raw::{View, bounds, direction_and_length};
use math101_core::{Pose, Vec2};
use solver::Solver;

use super::Mover;
use super::stages::{Request, Start};
use super::tuning::{HORDE_AT_REST, HORDE_ROUNDS, MAX_HORDE_PUSH};
use crate::world::{Collider, ColliderId, Filter, Filtered, World, WorldError};

/// In a world of more than this many colliders for each member, a BVH of the walls alone costs more
/// than it saves.
const MAX_WORLD_PER_MEMBER: usize = 4;

struct Member<'a> {
    id: ColliderId,
    collider: &'a Collider,
    /// Turned, but at (0, 0).
    shape: View<'a>,
    /// Of its bounding box.
    size: Vec2,
    start: Vec2,
    /// Where its slides have taken it.
    position: Vec2,
}

impl<T> World<T> {
    /// Pushes the colliders in `ids` out of each other, and never into a wall. Call it once a frame,
    /// after moving a horde.
    ///
    /// They push each other whatever their layers are, and a larger one gives way less. A *wall* is
    /// any other collider that both `filter` and their layers let them meet: it does not move, and
    /// they slide along it. They end a skin width from it, which is no touch. Each new position is
    /// set as by [`set_pose`](Self::set_pose), so read it from [`collider`](Self::collider).
    ///
    /// The others push each one by at most half its size, or its deepest overlap if that is more. So
    /// a dense crowd takes several calls to spread out. One that has no room stays squeezed.
    /// The order of `ids` makes no difference, and those that are switched off stay where they are.
    ///
    /// ```
    /// # use math101_collide::prelude::*;
    /// let mut world = World::new();
    /// world.insert(Collider::new(Aabb::from_corners(vec2(-9.0, -9.0), vec2(0.0, 9.0))), "wall")?;
    /// let body = Collider::new(Circle::new(Vec2::ZERO, 1.0));
    /// let first = world.insert(body.clone().at(vec2(1.0, 0.0)), "zombie")?;
    /// let second = world.insert(body.at(vec2(2.0, 0.0)), "zombie")?;
    ///
    /// world.push_apart(&[first, second], Filter::SOLID)?;
    /// let x = |id| world.collider(id).unwrap().pose().position.x;
    /// assert!((x(first) - 1.0).abs() < 0.01 && (x(second) - 3.0).abs() < 0.01);
    /// # Ok::<(), math101_collide::WorldError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If an id is stale, or its collider is a compound or a grid. Nothing moves then.
    #[doc(alias("horde", "crowd", "swarm", "separate", "soft_collision", "depenetrate"))]
    pub fn push_apart(
        &mut self,
        ids: &[ColliderId],
        filter: Filter<'_, T>,
    ) -> Result<(), WorldError> {
        let mut members = self.members(ids)?;
        let limits = members.iter().map(|own| MAX_HORDE_PUSH * own.size.max_element()).collect();
        let (set, mut solver) = (IndexSet::of(&members), Solver::new(limits));
        contacts::find(&members, &mut solver);
        let is_wall = |id: ColliderId, data: &T| !set.contains(id) && filter.keeps(id, data);
        // In the world's BVH, each slide would look at all the members round it.
        let filter = filter.only(&is_wall);
        let bvh = self.bvh_for(filter, MAX_WORLD_PER_MEMBER * members.len());
        for round in 0..HORDE_ROUNDS {
            solver.solve();
            for (index, member) in members.iter_mut().enumerate() {
                let (push, at_rest) =
                    (solver.push(index), HORDE_AT_REST * member.size.max_element());
                let mut motion = push - (member.position - member.start);
                if motion.abs().max_element() <= at_rest {
                    // The first slide also takes it out of any wall that it starts in.
                    if round > 0 {
                        continue;
                    }
                    motion = Vec2::ZERO;
                }
                let walls = Filtered::new(self, filter)
                    .searching(&bvh)
                    .for_actor(member.id, member.collider);
                let request = Request::new(member.shape, member.position, motion, 0);
                let end = Mover::top_down()
                    .slide_in(&walls, &request, Start::Unsettled, &mut None)
                    .position;
                let (normal, lost) =
                    direction_and_length(member.position + motion - end, Vec2::ZERO);
                if lost > at_rest {
                    solver.add_wall(index, normal, normal.dot(member.start - end), at_rest);
                }
                member.position = end;
            }
        }
        let ends: Vec<(ColliderId, Pose)> = members
            .iter()
            .map(|own| (own.id, Pose::new(own.position, own.collider.pose().rotation)))
            .collect();
        // One that would leave the range of coordinates stays where it is.
        ends.into_iter().for_each(|(id, pose)| _ = self.set_pose(id, pose));
        Ok(())
    }

    /// In order of their ids, each once.
    fn members(&self, ids: &[ColliderId]) -> Result<Vec<Member<'_>>, WorldError> {
        let mut ids = ids.to_vec();
        ids.sort_unstable();
        ids.dedup();
        let mut members = Vec::with_capacity(ids.len());
        for id in ids {
            let collider = self.collider(id).ok_or(WorldError::StaleId(id))?;
            let (shape, start) =
                (collider.body().ok_or(WorldError::NotConvex(id))?, collider.pose().position);
            if collider.is_enabled() {
                members.push(Member {
                    id,
                    collider,
                    shape,
                    size: bounds(&shape).size(),
                    start,
                    position: start,
                });
            }
        }
        Ok(members)
    }
}

/// A bit for each index of a collider.
struct IndexSet(Vec<u64>);

impl IndexSet {
    fn of(members: &[Member<'_>]) -> Self {
        let indices = members.iter().map(|own| own.id.index() as usize);
        let mut words = alloc::vec![0; indices.clone().max().map_or(0, |last| last / 64 + 1)];
        indices.for_each(|index| words[index / 64] |= 1 << (index % 64));
        Self(words)
    }

    #[inline]
    fn contains(&self, id: ColliderId) -> bool {
        self.0.get(id.index() as usize / 64).is_some_and(|word| word >> (id.index() % 64) & 1 != 0)
    }
}
