//! How keys become the hero's motion.

use math101_collide::prelude::*;
use math101_draw::prelude::*;

use super::level::{self, CRATES, LADDER, Thing};
use crate::demo::axis;
use crate::shortcut::was_typed;

/// Its position is at its feet.
pub(super) const BODY: Capsule = Capsule::new(vec2(0.0, 0.35), vec2(0.0, 0.95), 0.35);
const RUN_SPEED: f32 = 6.5;
const PUSH_SPEED: f32 = 3.5;
const RUN_ACCELERATION: f32 = 60.0;
const CLIMB_SPEED: f32 = 4.0;
const WALL_SLIDE_SPEED: f32 = 4.0;
const DASH_SPEED: f32 = 22.0;
const DASH_SECONDS: f32 = 0.18;
/// Coyote time: how long after leaving the ground a jump still works.
const COYOTE_SECONDS: f32 = 0.1;
/// How long a wall jump cannot be steered, or it would turn straight back.
const WALL_JUMP_SECONDS: f32 = 0.2;

const UP: &[Button] = &[Button::ArrowUp, Button::W];
const DOWN: &[Button] = &[Button::ArrowDown, Button::S];

pub(super) struct Hero {
    pub(super) id: ColliderId,
    mover: Mover,
    pub(super) velocity: Vec2,
    /// -1 or 1.
    pub(super) facing: f32,
    pub(super) last: Option<Step>,
    pub(super) is_climbing: bool,
    can_dash: bool,
    /// Seconds that are left of each.
    coyote: f32,
    dash: f32,
    wall_jump: f32,
}

impl Hero {
    pub(super) fn new(id: ColliderId) -> Self {
        Self {
            id,
            mover: Mover::platformer(Vec2::Y)
                .step_height(0.3)
                .pushes(CRATES)
                .corner_nudge(0.25)
                .wall_reach(0.15),
            velocity: Vec2::ZERO,
            facing: 1.0,
            last: None,
            is_climbing: false,
            can_dash: true,
            coyote: COYOTE_SECONDS,
            dash: 0.0,
            wall_jump: 0.0,
        }
    }

    pub(super) fn position(&self, world: &World<Thing>) -> Vec2 {
        world.collider(self.id).map_or_else(level::start, |collider| collider.pose().position)
    }

    pub(super) fn is_grounded(&self) -> bool {
        self.last.is_some_and(|step| step.ground.is_some())
    }

    pub(super) fn is_dashing(&self) -> bool {
        self.dash > 0.0
    }

    pub(super) fn is_at_ladder(&self, world: &World<Thing>) -> bool {
        let foothold = Aabb::from_center_size(self.position(world), vec2(0.2, 0.1));
        world.tiles_in(&foothold, Filter::ALL).any(|(.., tile)| tile.tag() == LADDER)
    }

    pub(super) fn update(&mut self, world: &mut World<Thing>, input: &Input, seconds: f32) -> Step {
        let motion = self.steer(self.is_at_ladder(world), input, seconds);
        let step = self
            .mover
            .slide_collider(world, self.id, motion, Filter::SOLID)
            .expect("the hero is there");
        (self.velocity, self.last) = (step.clip_velocity(self.velocity), Some(step));
        for timer in [&mut self.coyote, &mut self.dash, &mut self.wall_jump] {
            *timer -= seconds;
        }
        if step.ground.is_some() || self.is_climbing {
            (self.coyote, self.can_dash) = (COYOTE_SECONDS, !self.is_dashing());
        }
        self.is_climbing &= step.ground.is_none();
        step
    }

    fn steer(&mut self, is_at_ladder: bool, input: &Input, seconds: f32) -> Vec2 {
        let pressed = |keys: &[Button]| keys.iter().any(|&key| input.was_pressed(key));
        let run = axis(input, &[Button::ArrowLeft, Button::A], &[Button::ArrowRight, Button::D]);
        let stick = vec2(run, axis(input, DOWN, UP));
        self.facing = if run == 0.0 || self.is_dashing() { self.facing } else { run };
        self.is_climbing = is_at_ladder && (self.is_climbing || stick.y != 0.0);
        if pressed(DOWN) || self.is_climbing && stick.y < 0.0 {
            self.mover.drop_through();
        }
        let shift = [Button::ShiftLeft, Button::ShiftRight];
        if self.can_dash && (was_typed(input, 'x', Button::X) || pressed(&shift)) {
            (self.dash, self.can_dash, self.is_climbing) = (DASH_SECONDS, false, false);
        }
        if self.is_dashing() {
            self.velocity = vec2(self.facing * RUN_SPEED, 0.0);
            return vec2(self.facing * DASH_SPEED * seconds, 0.0);
        }

        let jump = Jump::new(2.6, 0.38).tap_height(0.9);
        let wall = self.last.and_then(|step| step.wall).filter(|_| !self.is_grounded());
        if pressed(&[Button::Space]) || pressed(UP) && !is_at_ladder {
            if self.coyote > 0.0 {
                (self.velocity.y, self.coyote, self.is_climbing) = (jump.speed(), 0.0, false);
            } else if let Some(wall) = wall {
                self.facing = wall.normal.x.signum();
                (self.velocity, self.wall_jump) =
                    (vec2(self.facing * RUN_SPEED, jump.speed()), WALL_JUMP_SECONDS);
            }
        }
        if self.is_climbing {
            self.velocity = stick * CLIMB_SPEED;
            return self.velocity * seconds;
        }
        if self.wall_jump <= 0.0 {
            let is_pushing = self.last.is_some_and(|step| !step.pushed().is_empty());
            let speed = run * if is_pushing { PUSH_SPEED } else { RUN_SPEED };
            self.velocity.x = move_towards(self.velocity.x, speed, RUN_ACCELERATION * seconds);
        }
        if wall.is_some_and(|wall| wall.normal.x * run < 0.0) {
            self.velocity.y = self.velocity.y.max(-WALL_SLIDE_SPEED);
        }
        let (is_held, rise) = (input.is_down(Button::Space) || stick.y > 0.0, self.velocity.y);
        let (rise, speed) = jump.step(0.0, rise, is_held, seconds);
        self.velocity.y = speed;
        vec2(self.velocity.x * seconds, rise)
    }
}
