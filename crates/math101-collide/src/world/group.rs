//! The actors that one motion has reached, with a log by which their moves can be undone.

use alloc::vec::Vec;
use core::mem;

use math101_core::{Pose, Vec2};

use super::{ColliderId, World};

#[derive(Clone, Copy)]
pub(crate) struct Member {
    pub(crate) id: ColliderId,
    /// Where it was when it joined.
    pub(crate) start: Vec2,
    pub(crate) position: Vec2,
    /// How far its ground has moved, where that is not an actor's doing.
    pub(crate) ride: Vec2,
    /// How far anything but its carrier has moved it.
    pub(crate) pushed: Vec2,
    /// A direction in which it has found no room.
    pub(crate) blocked: Vec2,
    /// Whether a collider has run into it and found no room.
    pub(crate) is_pressed: bool,
    /// Whether its own ground has shoved it, and so is no longer inside it or ahead of it.
    pub(crate) is_caught_up: bool,
    /// Whether it is waiting for those ahead of it to move.
    pub(crate) is_busy: bool,
    /// Whether it has yet to follow its ground, and how often it has failed to.
    pub(crate) is_queued: bool,
    pub(crate) failures: u8,
}

/// A push of one member by another, as things were before it.
#[derive(Clone, Copy)]
pub(crate) struct Push {
    pub(crate) member: usize,
    pub(crate) direction: Vec2,
    pub(crate) distance: f32,
    pub(crate) gap: f32,
    /// Where the pusher had come to, and where the member was.
    pub(crate) pusher: Vec2,
    pub(crate) from: Vec2,
}

#[derive(Clone, Default)]
pub(crate) struct Group {
    pub(crate) members: Vec<Member>,
    /// For each move: the member, its `position` and `pushed` before, and whether it was carried.
    log: Vec<(usize, Vec2, Vec2, bool)>,
    /// The members that must follow their ground, in order.
    pub(crate) queue: Vec<usize>,
    /// The pushes of the busy members, as a stack.
    pub(crate) pushes: Vec<Push>,
    /// The members that are `blocked`.
    pub(crate) blocked: Vec<usize>,
    /// Lists of actors, for whoever needs one.
    pub(crate) lists: [Vec<ColliderId>; 2],
}

impl Group {
    /// The place of an actor that is a member.
    pub(crate) fn find<T>(&self, world: &World<T>, id: ColliderId) -> Option<usize> {
        let place = world.actor(id)?.member as usize;
        self.members.get(place).is_some_and(|member| member.id == id).then_some(place)
    }

    /// The place of an actor, which joins if it is no member.
    pub(crate) fn join<T>(&mut self, world: &mut World<T>, id: ColliderId) -> usize {
        self.find(world, id).unwrap_or_else(|| {
            let start = world.collider(id).map_or(Vec2::ZERO, |own| own.pose.position);
            let place = self.members.len();
            world.actor_mut(id).into_iter().for_each(|actor| actor.member = place as u32);
            self.members.push(Member {
                id,
                start,
                position: start,
                ride: Vec2::ZERO,
                pushed: Vec2::ZERO,
                blocked: Vec2::ZERO,
                is_pressed: false,
                is_caught_up: false,
                is_busy: false,
                is_queued: false,
                failures: 0,
            });
            place
        })
    }

    /// Moves a member, as a push unless it `is_carried`.
    pub(crate) fn place<T>(
        &mut self,
        world: &mut World<T>,
        place: usize,
        position: Vec2,
        is_carried: bool,
    ) {
        let member = &mut self.members[place];
        if world.place_actor(member.id, position) {
            self.log.push((place, member.position, member.pushed, is_carried));
            member.pushed += if is_carried { Vec2::ZERO } else { position - member.position };
            member.position = position;
        }
    }

    /// How many moves have been made: a point to [`undo`](Self::undo) to.
    pub(crate) const fn moves(&self) -> usize {
        self.log.len()
    }

    /// A rider that is taken back has to follow its ground again.
    pub(crate) fn undo<T>(&mut self, world: &mut World<T>, moves: usize) {
        for (place, position, pushed, is_carried) in self.log.drain(moves..).rev() {
            let member = &mut self.members[place];
            (member.position, member.pushed, member.blocked) = (position, pushed, Vec2::ZERO);
            world.place_actor(member.id, position);
            if is_carried && !mem::replace(&mut member.is_queued, true) {
                self.queue.push(place);
            }
        }
    }

    /// Ends the group. The moves stay.
    pub(crate) fn clear(&mut self) {
        self.members.clear();
        self.log.clear();
        self.blocked.clear();
    }
}

impl<T> World<T> {
    /// Moves an actor, unless it is there already or would be out of range. Returns whether it did.
    #[inline]
    pub(crate) fn place_actor(&mut self, id: ColliderId, position: Vec2) -> bool {
        let Some(collider) = self.collider(id) else { return false };
        let has_moved = self.move_to(id, Pose::new(position, collider.pose.rotation)) == Ok(true);
        if has_moved && let Some(actor) = self.actor_mut(id) {
            actor.position = position;
        }
        has_moved
    }
}
