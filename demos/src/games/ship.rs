//! A ship and its shots, on a field that wraps around.

use math101_collide::Collidable;
use math101_collide::prelude::*;
use math101_draw::prelude::*;

use super::sparks::Sparks;
use super::{FIELD, copies};
use crate::demo::{Bot, axis};
use crate::palette::YELLOW;
use crate::ui;

pub(super) const SPACE: WrapAround = WrapAround::new(FIELD);
const NOSE: Vec2 = vec2(0.6, 0.0);
const TURN_PER_SECOND: f32 = 4.0;
const RELOAD_SECONDS: f32 = 0.3;

/// Each action's buttons. A bot presses the first.
pub(super) struct KeyBindings {
    pub(super) left: &'static [Button],
    pub(super) right: &'static [Button],
    pub(super) thrust: &'static [Button],
    pub(super) fire: &'static [Button],
}

impl KeyBindings {
    pub(super) fn is_any_down(&self, input: &Input) -> bool {
        [self.left, self.right, self.thrust, self.fire]
            .concat()
            .iter()
            .any(|&key| input.is_down(key))
    }

    /// Turns towards `direction`, and once it faces that way thrusts or fires as asked.
    pub(super) fn fly(
        &self,
        bot: &mut Bot,
        ship: &Ship,
        direction: Vec2,
        thrusts: bool,
        fires: bool,
    ) {
        let turn = angle_between(ship.facing(), direction);
        bot.steer([self.right[0], self.left[0]], turn, 0.04);
        bot.hold(self.thrust[0], thrusts && turn.abs() < 0.5);
        bot.hold(self.fire[0], fires && turn.abs() < 0.12);
    }
}

pub(super) struct Ship {
    pub(super) hull: Polygon,
    pub(super) pose: Pose,
    pub(super) velocity: Vec2,
    reload_seconds: f32,
}

impl Ship {
    pub(super) fn new(pose: Pose, velocity: Vec2) -> Self {
        let hull = Polygon::new(&[NOSE, vec2(-0.4, 0.36), vec2(-0.4, -0.36)]).expect("a triangle");
        Self { hull, pose, velocity, reload_seconds: 0.0 }
    }

    pub(super) fn facing(&self) -> Vec2 {
        self.pose.rotation.direction()
    }

    /// Turns and thrusts. Returns the shot that it fires, if any.
    pub(super) fn apply_input(
        &mut self,
        input: &Input,
        keys: &KeyBindings,
        engine: &Engine,
        sparks: &mut Sparks,
        seconds: f32,
    ) -> Option<Shot> {
        let is_held = |buttons: &[Button]| axis(input, &[], buttons) > 0.0;
        self.pose.rotation *=
            Rot2::from_angle(axis(input, keys.right, keys.left) * TURN_PER_SECOND * seconds);
        if is_held(keys.thrust) {
            self.velocity += self.facing() * engine.thrust * seconds;
            sparks.burst(
                1,
                self.pose.transform_point(-0.7 * NOSE),
                self.velocity - self.facing() * 3.0,
                0.8,
                YELLOW,
            );
        }
        self.reload_seconds -= seconds;
        if self.reload_seconds > 0.0 || !is_held(keys.fire) {
            return None;
        }
        self.reload_seconds = RELOAD_SECONDS;
        let velocity = self.velocity + self.facing() * engine.shot_speed;
        Some(Shot {
            position: self.pose.transform_point(1.2 * NOSE),
            velocity,
            seconds_left: engine.shot_seconds,
        })
    }

    /// The wrapped copy of the hull that is nearest to `point`, which may be across the edge.
    pub(super) fn near(&self, point: Vec2) -> math101_collide::Posed<'_, Polygon> {
        self.hull.at(Pose::new(nearest_copy(self.pose.position, point), self.pose.rotation))
    }

    pub(super) fn draw(&self, world: &mut Painter<'_>, color: Color) {
        for position in copies(self.pose.position, 1.0) {
            ui::shape(world, &self.hull.at(Pose::new(position, self.pose.rotation)), color);
        }
    }
}

pub(super) struct Engine {
    pub(super) thrust: f32,
    pub(super) shot_speed: f32,
    pub(super) shot_seconds: f32,
}

pub(super) struct Shot {
    pub(super) position: Vec2,
    pub(super) velocity: Vec2,
    pub(super) seconds_left: f32,
}

impl Shot {
    /// Where the shot hits a target that moves at `velocity`, within `seconds`. It casts a ray
    /// along the relative motion, so that it cannot tunnel through a thin tip.
    pub(super) fn hit_point(
        &self,
        target: &impl Collidable,
        velocity: Vec2,
        seconds: f32,
    ) -> Option<Vec2> {
        let path =
            Ray::between(self.position, self.position + (self.velocity - velocity) * seconds);
        raycast(&path, target).map(|hit| hit.point)
    }
}

pub(super) fn nearest_copy(position: Vec2, to: Vec2) -> Vec2 {
    to + SPACE.offset(to, position)
}
