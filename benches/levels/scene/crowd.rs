//! Rows and stacks of actors, which go there and back so that each pass is the same work.

use math101_collide::prelude::*;

use super::{TILE, world_of};

/// How many frames a round trip has.
pub(crate) const FRAMES: usize = 16;

const CRATE: Aabb = Aabb::from_corners(Vec2::ZERO, Vec2::splat(TILE));
const FALL: Vec2 = vec2(0.0, -0.35);

#[derive(Clone, Copy)]
pub(crate) enum Drive {
    /// A lift takes a stack up and down.
    Lift,
    /// Two walls shove a row to and fro.
    Walls,
    /// The actors at the two ends of a row push it to and fro.
    Push,
}

pub(crate) struct Crowd {
    world: World<()>,
    drive: Drive,
    /// The direction that they go in first.
    way: Vec2,
    machines: Vec<ColliderId>,
    actors: Vec<(ColliderId, Mover)>,
}

impl Crowd {
    pub(crate) fn new(drive: Drive, count: u16) -> Self {
        let length = f32::from(count) * (TILE + 0.01);
        let floor = Aabb::from_corners(Vec2::splat(-9.0 * TILE), vec2(length + 9.0 * TILE, 0.0));
        let wall = |x: f32| Aabb::from_min_size(vec2(x, 1.0), Vec2::splat(TILE));
        let (scenery, machines, way) = match drive {
            Drive::Lift => (None, vec![floor], Vec2::Y),
            Drive::Walls => (Some(floor), vec![wall(-TILE - 0.1), wall(length + 0.1)], Vec2::X),
            Drive::Push => (Some(floor), vec![], Vec2::X),
        };
        let mut world = world_of(scenery.map(Collider::new));
        let mut insert = |collider: Collider| world.insert(collider, ()).unwrap();
        let machines = machines.into_iter().map(|shape| insert(Collider::new(shape))).collect();
        let actor = |place: u16| {
            let id = insert(Collider::new(CRATE).at(way * f32::from(place) * (TILE + 0.01)));
            (id, Mover::platformer(Vec2::Y).pushes(u32::MAX))
        };
        let actors = (0..count).map(actor).collect();
        let mut crowd = Self { world, drive, way, machines, actors };
        // The first trip sets them down, and the second is checked.
        crowd.round_trip();
        let start = crowd.positions();
        (0..FRAMES / 2).for_each(|frame| crowd.frame(frame));
        for (from, to) in start.into_iter().zip(crowd.positions()) {
            assert!((to - from).abs_diff_eq(way * FRAMES as f32, 0.5), "from {from} to {to}");
        }
        (FRAMES / 2..FRAMES).for_each(|frame| crowd.frame(frame));
        crowd
    }

    pub(crate) fn round_trip(&mut self) {
        (0..FRAMES).for_each(|frame| self.frame(frame));
    }

    /// Every actor slides once.
    fn frame(&mut self, frame: usize) {
        let (offset, is_outward) =
            (2.0 * (frame + 1).min(FRAMES - 1 - frame) as f32, frame < FRAMES / 2);

        for &id in &self.machines {
            self.world.set_pose(id, self.way * offset).unwrap();
        }
        let (pusher, run) = if is_outward { (0, 2.0) } else { (self.actors.len() - 1, -2.0) };
        for (place, (id, mover)) in self.actors.iter_mut().enumerate() {
            let is_pusher = matches!(self.drive, Drive::Push) && place == pusher;
            let motion = if is_pusher { FALL + Vec2::X * run } else { FALL };
            let step = mover.slide_collider(&mut self.world, *id, motion, Filter::SOLID).unwrap();
            assert!(!step.crushed);
        }
    }

    fn positions(&self) -> Vec<Vec2> {
        let position = |id| self.world.collider(id).unwrap().pose().position;
        self.actors.iter().map(|actor| position(actor.0)).collect()
    }
}
