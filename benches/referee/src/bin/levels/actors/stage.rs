//! A random room with machines and actors in it. It is written in tiles, with y up.

use math101_collide::glam::Affine2;
use math101_collide::prelude::*;
use math101_referee::cases::Rng;
use math101_referee::exact::{Solid, wide};

pub(crate) const CRATES: u32 = 2;
const HEROES: u32 = 4;
const ROOM: Vec2 = vec2(10.0, 7.0);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Role {
    Scenery,
    /// Goes there and back by `stroke`, at `speed` strokes a frame. Its surface moves by `belt`.
    Machine {
        stroke: Vec2,
        speed: f32,
        belt: f32,
    },
    /// A crate has no motion of its own.
    Actor {
        is_crate: bool,
        mover: Mover,
    },
}

#[derive(Debug)]
pub(crate) struct Thing {
    pub(crate) role: Role,
    pub(crate) is_one_way: bool,
    /// In the world's units, round its own position.
    pub(crate) shape: Shape,
    pub(crate) exact: Solid,
    pub(crate) home: Vec2,
}

pub(crate) struct Stage {
    pub(crate) things: Vec<Thing>,
    /// Takes a vector from tiles to the world.
    pub(crate) scale: Vec2,
    origin: Vec2,
    pub(crate) is_top_down: bool,
}

impl Thing {
    pub(crate) fn is_actor(&self) -> bool {
        matches!(self.role, Role::Actor { .. })
    }

    pub(crate) fn at(&self, position: Vec2) -> Solid {
        self.exact.moved(wide(position.to_array()), 1.0)
    }

    pub(crate) fn collider(&self, up: Vec2) -> Collider {
        let collider = Collider::new(self.shape.clone()).at(self.home);
        match self.role {
            Role::Actor { is_crate, .. } => {
                collider.layers(if is_crate { CRATES } else { HEROES }, u32::MAX)
            }
            _ if self.is_one_way => collider.one_way(up),
            _ => collider,
        }
    }
}

impl Stage {
    pub(crate) fn random(rng: &mut Rng) -> Self {
        let unit = rng.pick(&[1.0, 16.0, 0.3]);
        let mut stage = Self {
            things: Vec::new(),
            scale: vec2(unit, unit * rng.pick(&[1.0, -1.0])),
            origin: vec2(rng.pick(&[0.0, 0.0, -200.0]), rng.pick(&[0.0, 0.0, 90.0])) * unit,
            is_top_down: rng.below(4) == 0,
        };
        stage.add_scenery(rng);
        (0..=rng.below(4)).for_each(|_| stage.add_machine(rng));
        let (count, is_boxes) = (1 + rng.below(8) as usize, rng.below(2) == 0);
        for _ in 0..99 {
            if stage.actors().count() < count {
                stage.try_actor(rng, is_boxes);
            }
        }
        stage
    }

    pub(crate) const fn kind(&self) -> &'static str {
        if self.is_top_down { "actors from above" } else { "actors from the side" }
    }

    pub(crate) fn unit(&self) -> f32 {
        self.scale.x
    }

    pub(crate) fn up(&self) -> Vec2 {
        Vec2::Y * self.scale.y.signum()
    }

    pub(crate) fn in_tiles(&self, point: Vec2) -> Vec2 {
        (point - self.origin) / self.scale
    }

    /// Their places in `things`.
    pub(crate) fn actors(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.things.len()).filter(|&place| self.things[place].is_actor())
    }

    fn thing(&self, role: Role, points: &[Vec2], radius: f32, home: Vec2) -> Thing {
        let shape: Shape = match *points {
            [center] => Circle::new(center, radius).into(),
            [a, b] => Capsule::new(a, b, radius).into(),
            [min, _, max, _] => Aabb::from_corners(min, max).into(),
            _ => Polygon::new(points).unwrap().into(),
        };
        let points = points.iter().map(|&point| wide((point * self.scale).to_array())).collect();
        Thing {
            role,
            is_one_way: false,
            shape: shape.transformed(Affine2::from_scale(self.scale)).unwrap(),
            exact: Solid { points, radius: (radius * self.unit()).into() },
            home: self.origin + home * self.scale,
        }
    }

    fn add_block(&mut self, role: Role, min: Vec2, size: Vec2, is_one_way: bool) {
        let corners = Aabb::from_min_size(Vec2::ZERO, size).corners();
        let is_one_way = is_one_way && !self.is_top_down;
        self.things.push(Thing { is_one_way, ..self.thing(role, &corners, 0.0, min) });
    }

    fn add_scenery(&mut self, rng: &mut Rng) {
        for (x, y) in [(-1.0, 0.0), (1.0, 0.0), (0.0, -1.0), (0.0, 1.0)] {
            self.add_block(Role::Scenery, vec2(x, y) * (ROOM + 1.0) - 1.0, ROOM + 2.0, false);
        }
        for _ in 0..rng.below(4) {
            let (at, size) = (vec2(rng.whole(0, 9), rng.whole(1, 5)), vec2(rng.whole(1, 3), 1.0));
            match rng.below(4) {
                0 => self.add_block(Role::Scenery, at, size, false),
                1 => self.add_block(Role::Scenery, at, size * vec2(1.0, 0.25), true),
                2 => self.add_block(
                    Role::Scenery,
                    at * Vec2::X,
                    size * vec2(1.0, rng.range(0.1, 1.0)),
                    false,
                ),
                _ => {
                    let ramp =
                        [Vec2::ZERO, size * Vec2::X, size * vec2(rng.pick(&[0.0, 0.5, 1.0]), 1.0)];
                    self.things.push(self.thing(Role::Scenery, &ramp, 0.0, at * Vec2::X));
                }
            }
        }
    }

    fn add_machine(&mut self, rng: &mut Rng) {
        let (x, side) = (rng.range(0.0, 8.0), rng.pick(&[-1.0, 1.0]));
        let deck = vec2(rng.range(1.5, 6.0), rng.pick(&[0.05, 0.5]));
        let (min, size, stroke, is_one_way) = match rng.below(4) {
            // A lift, a ferry, a crusher and a wall.
            0 => (vec2(x, -1.0), deck, vec2(0.0, rng.range(2.0, 7.0)), rng.below(2) == 0),
            1 => {
                (vec2(x, rng.range(0.0, 2.0)), deck, Vec2::from(rng.point(3.0)), rng.below(2) == 0)
            }
            2 => (
                vec2(x, ROOM.y),
                vec2(rng.range(0.5, 4.0), 7.0),
                vec2(0.0, -rng.range(3.0, 6.5)),
                false,
            ),
            _ => {
                let size = vec2(rng.pick(&[0.05, 1.0]), rng.range(1.0, 7.0));
                (vec2(4.5 - 6.0 * side, 0.0), size, vec2(side * rng.range(3.0, 9.5), 0.0), false)
            }
        };
        let speed =
            rng.pick(&[0.0003, 0.02, 0.05, 0.1, 0.4]) * rng.range(0.7, 1.3) / stroke.length();
        let belt = if rng.below(6) == 0 { rng.range(-0.05, 0.05) } else { 0.0 };
        self.add_block(
            Role::Machine { stroke: stroke * self.scale, speed, belt },
            min,
            size,
            is_one_way,
        );
    }

    fn try_actor(&mut self, rng: &mut Rng, is_box: bool) {
        let half = match rng.below(3) {
            0 => Vec2::splat(0.5),
            _ => vec2(rng.range(0.25, 0.6), rng.range(0.3, 0.8)),
        };
        let (radius, spine) = (half.min_element(), half - half.min_element());
        let (points, radius) = match rng.below(if is_box { 1 } else { 4 }) {
            0 => (Aabb::from_corners(-half, half).corners().to_vec(), 0.0),
            1 => {
                let side = [vec2(0.6, -1.0), Vec2::X, vec2(0.6, 1.0)].map(|corner| corner * half);
                ([side, side.map(|corner| -corner)].concat(), 0.0)
            }
            2 if spine != Vec2::ZERO => (vec![-spine, spine], radius),
            _ => (vec![Vec2::ZERO], radius),
        };
        let mover = match self.is_top_down {
            true => Mover::top_down(),
            false => Mover::platformer(self.up()).step_height(rng.pick(&[0.0, 0.3]) * self.unit()),
        };
        let mover = mover
            .pushes(rng.pick(&[0, CRATES, u32::MAX]))
            .corner_nudge(rng.pick(&[0.0, 0.0, 0.2]) * self.unit());
        let role = Role::Actor { is_crate: rng.below(3) > 0, mover };
        // Half start over the last one, so that stacks are common.
        let last = self.actors().last().map(|last| self.in_tiles(self.things[last].home));
        let home = match last.filter(|_| rng.below(2) == 0) {
            Some(last) => last + vec2(rng.range(-0.3, 0.3), 1.7),
            None => vec2(rng.range(0.5, 9.5), rng.range(0.5, 4.0)),
        };
        let actor = self.thing(role, &points, radius, home);
        let is_clear = |other: &Thing| other.at(other.home).gap(&actor.at(actor.home)) > 0.0;
        if home.y < ROOM.y && self.things.iter().all(is_clear) {
            self.things.push(actor);
        }
    }
}
