//! Characters in a game's loop at 60 Hz. A test is written with y up, and runs in every placement.

use math101_collide::prelude::*;

use crate::common::block;
use crate::forms::{Placement, placements};

pub(crate) const CRATE: u32 = 2;

/// A box, a circle and a capsule, placed by the middle of their feet.
pub(crate) fn standing(width: f32, height: f32) -> [Shape; 3] {
    let half = width / 2.0;
    [
        block((-half, 0.0), (half, height)).into(),
        Circle::new(Vec2::Y * half, half).into(),
        Capsule::new(Vec2::Y * half, Vec2::Y * (height - half), half).into(),
    ]
}

pub(crate) fn upright(width: f32, height: f32) -> Shape {
    standing(width, height)[0].clone()
}

#[derive(Clone)]
pub(crate) struct Player {
    pub(crate) mover: Mover,
    /// An actor's collider.
    pub(crate) id: Option<ColliderId>,
    /// In the level's coordinates. Its x is what it steers by, and its y falls.
    pub(crate) velocity: Vec2,
    pub(crate) step: Option<Step>,
    pub(crate) was_ever_crushed: bool,
    body: Shape,
    position: Vec2,
}

#[derive(Clone)]
pub(crate) struct Scene {
    pub(crate) place: Placement,
    pub(crate) world: World<()>,
    pub(crate) players: Vec<Player>,
    pub(crate) gravity: f32,
    /// Whether players are added as actors.
    pub(crate) has_actors: bool,
    /// Whether the last player slides first.
    pub(crate) is_reversed: bool,
    /// How far off a position may be: a few skin widths.
    pub(crate) tolerance: f32,
}

fn play_each(unit: f32, kinds: &[(bool, bool)], play: impl Fn(Scene)) {
    for place in placements(unit) {
        for &(has_actors, is_reversed) in kinds {
            println!("{place:?}, actors: {has_actors}, reversed: {is_reversed}");
            let (world, gravity, tolerance) = (World::new(), 30.0 * unit, 0.004 * unit);
            play(Scene {
                place,
                world,
                players: vec![],
                gravity,
                has_actors,
                is_reversed,
                tolerance,
            });
        }
    }
}

/// With plain slides, and with actors.
pub(crate) fn for_each_scene(unit: f32, play: impl Fn(Scene)) {
    play_each(unit, &[(false, false), (true, false)], play);
}

/// With actors that slide in either order.
pub(crate) fn for_each_order(unit: f32, play: impl Fn(Scene)) {
    play_each(unit, &[(true, false), (true, true)], play);
}

impl Scene {
    pub(crate) fn insert(&mut self, collider: Collider) -> ColliderId {
        self.world.insert(collider, ()).unwrap()
    }

    pub(crate) fn solid(&mut self, shape: impl Into<Shape>) -> ColliderId {
        self.insert(self.place.collider(shape))
    }

    pub(crate) fn block(&mut self, min: (f32, f32), max: (f32, f32)) -> ColliderId {
        self.solid(block(min, max))
    }

    pub(crate) fn platform(&mut self, shape: impl Into<Shape>) -> ColliderId {
        self.insert(self.place.one_way(self.place.collider(shape)))
    }

    pub(crate) fn floor(&mut self) -> ColliderId {
        self.block((-200.0, -9.0), (200.0, 0.0))
    }

    /// Of a collider of the level that has moved by `offset`.
    pub(crate) fn pose(&self, offset: Vec2) -> Pose {
        Pose::new(self.place.point(offset), self.place.pose.rotation)
    }

    pub(crate) fn move_to(&mut self, id: ColliderId, offset: Vec2) {
        self.world.set_pose(id, self.pose(offset)).unwrap();
    }

    pub(crate) fn walker(&self) -> Mover {
        Mover::platformer(self.place.direction(Vec2::Y))
    }

    /// Adds a player in the layer `CRATE`, and returns its number.
    pub(crate) fn add(&mut self, mover: Mover, body: &Shape, x: f32, y: f32) -> usize {
        let (body, position) = (self.place.body(body.clone()), self.place.point(vec2(x, y)));
        let collider = Collider::new(body.clone()).at(position).layers(CRATE, u32::MAX);
        let id = self.has_actors.then(|| self.insert(collider));
        let (velocity, was_ever_crushed) = (Vec2::ZERO, false);
        self.players.push(Player {
            mover,
            id,
            velocity,
            step: None,
            was_ever_crushed,
            body,
            position,
        });
        self.players.len() - 1
    }

    pub(crate) fn add_walker(&mut self, body: &Shape, x: f32, y: f32) -> usize {
        self.add(self.walker(), body, x, y)
    }

    pub(crate) fn id(&self, player: usize) -> ColliderId {
        self.players[player].id.unwrap()
    }

    pub(crate) fn step(&self, player: usize) -> Step {
        self.players[player].step.unwrap()
    }

    pub(crate) fn slide(&mut self, player: usize, motion: Vec2) -> Step {
        let (own, motion) = (&mut self.players[player], self.place.vector(motion));
        let step = match own.id {
            Some(id) => {
                own.mover.slide_collider(&mut self.world, id, motion, Filter::SOLID).unwrap()
            }
            None => own.mover.slide(&self.world, &own.body, own.position, motion, Filter::SOLID),
        };
        (own.position, own.step) = (step.position, Some(step));
        own.was_ever_crushed |= step.crushed;
        step
    }

    pub(crate) fn frame(&mut self) {
        let count = self.players.len();
        for turn in 0..count {
            let player = if self.is_reversed { count - 1 - turn } else { turn };
            let velocity = self.players[player].velocity - Vec2::Y * self.gravity / 60.0;
            let clipped =
                self.slide(player, velocity / 60.0).clip_velocity(self.place.vector(velocity));
            let rise = clipped.dot(self.place.direction(Vec2::Y)) / self.place.length(1.0);
            self.players[player].velocity.y = if self.gravity == 0.0 { velocity.y } else { rise };
        }
    }

    pub(crate) fn run(&mut self, frames: u16) {
        (0..frames).for_each(|_| self.frame());
    }

    /// Runs, and before each frame moves a collider on by `step` from where it was made.
    pub(crate) fn run_moving(&mut self, id: ColliderId, step: Vec2, frames: u16) {
        for frame in 1..=frames {
            self.move_to(id, step * f32::from(frame));
            self.frame();
        }
    }

    /// Shifts the origin of the world, and of the players and the level with it.
    pub(crate) fn shift_origin(&mut self, origin: Vec2) {
        self.world.shift_origin(origin).unwrap();
        self.place.pose.position -= origin;
        self.players.iter_mut().for_each(|player| player.position -= origin);
    }

    pub(crate) fn at(&self, player: usize) -> Vec2 {
        let own = &self.players[player];
        let in_world = own.id.map(|id| self.world.collider(id).unwrap().pose().position);
        self.place.in_level(in_world.unwrap_or(own.position))
    }

    #[track_caller]
    pub(crate) fn assert_at(&self, player: usize, x: f32, y: f32) {
        let (at, step) = (self.at(player), self.players[player].step);
        assert!(
            at.abs_diff_eq(vec2(x, y), self.tolerance),
            "{player} is at {at}, not ({x}, {y}): {step:?}"
        );
    }

    #[track_caller]
    pub(crate) fn assert_none_crushed(&self) {
        assert_eq!(self.players.iter().position(|player| player.was_ever_crushed), None);
    }

    /// Runs on, and no one may move at all.
    #[track_caller]
    pub(crate) fn assert_still(&mut self) {
        let places =
            |scene: &Self| (0..scene.players.len()).map(|own| scene.at(own)).collect::<Vec<_>>();
        let before = places(self);
        for _ in 0..20 {
            self.frame();
            assert_eq!(places(self), before, "someone shivers");
        }
    }
}
