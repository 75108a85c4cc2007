//! What the mouse and the keys do.

use math101_collide::prelude::*;
use math101_draw::{Button, Input};

use crate::scene::Scene;

/// How long the scene waits after the last touch before it moves again.
const PATIENCE_SECONDS: f32 = 5.0;
const TURN_PER_SECOND: f32 = 2.0;
const VIEW_SIZE: Vec2 = vec2(13.6, 9.6);

#[derive(Clone, Copy, PartialEq)]
enum Handle {
    Body,
    RayFrom,
    RayThrough,
    SweepTo,
    View,
}

pub(crate) struct Controls {
    /// The part of the world that is shown.
    pub(crate) view: Aabb,
    pub(crate) is_paused: bool,
    held: Option<Handle>,
    /// Where the mouse was at the last step.
    mouse: Vec2,
    idle_seconds: f32,
}

impl Default for Controls {
    fn default() -> Self {
        Self {
            view: Aabb::from_center_size(Vec2::ZERO, VIEW_SIZE),
            is_paused: false,
            held: None,
            mouse: Vec2::ZERO,
            idle_seconds: PATIENCE_SECONDS,
        }
    }
}

impl Controls {
    pub(crate) fn apply(&mut self, input: &Input, seconds: f32, scene: &mut Scene) {
        if input.was_pressed(Button::R) {
            *scene = Scene::default();
            *self = Self { is_paused: self.is_paused, ..Self::default() };
        }
        if input.was_pressed(Button::Tab) {
            scene.selected = (scene.selected + 1) % scene.bodies.len();
        }
        let turn = f32::from(input.is_down(Button::Q)) - f32::from(input.is_down(Button::E));
        scene.bodies[scene.selected].pose.rotation *=
            Rot2::from_angle(turn * TURN_PER_SECOND * seconds);
        self.drag(input, scene);
        self.zoom(input);

        self.is_paused ^= input.was_pressed(Button::Space);
        if input.is_down(Button::Space) {
            self.idle_seconds = PATIENCE_SECONDS;
        } else if input.is_any_down() {
            self.idle_seconds = 0.0;
        }
        self.idle_seconds += seconds;
        if !self.is_paused && self.idle_seconds > PATIENCE_SECONDS {
            scene.drift(seconds);
        }
    }

    fn drag(&mut self, input: &Input, scene: &mut Scene) {
        let buttons = [Button::MouseLeft, Button::MouseRight];
        if buttons.iter().any(|&button| input.was_pressed(button)) {
            self.mouse = input.mouse();
            self.held = Some(self.grab(scene));
        } else if !buttons.iter().any(|&button| input.is_down(button) || input.was_released(button))
        {
            self.held = None;
        }
        let (from, to) = (self.mouse, input.mouse());
        self.mouse = to;
        let pose = &mut scene.bodies[scene.selected].pose;
        match self.held {
            Some(Handle::Body)
                if input.is_down(Button::MouseRight) || input.was_released(Button::MouseRight) =>
            {
                let bearing = |mouse: Vec2| Rot2::from_direction(mouse - pose.position);
                pose.rotation *= bearing(to) * bearing(from).inverse();
            }
            Some(Handle::Body) => pose.position += to - from,
            Some(Handle::RayFrom) => scene.ray_from = to,
            Some(Handle::RayThrough) => scene.ray_through = to,
            Some(Handle::SweepTo) => scene.sweep_to = to,
            Some(Handle::View) => {
                self.view = self.view.at(from - to).bounds();
                // The world has followed the mouse.
                self.mouse = from;
            }
            None => {}
        }
    }

    /// What is under the mouse. A body becomes the selected one.
    fn grab(&self, scene: &mut Scene) -> Handle {
        // A fingertip, not a point, so that a segment can be picked up too.
        let finger = Circle::new(self.mouse, self.view.size().x / 60.0);
        let handles = [
            (Handle::RayFrom, scene.ray_from),
            (Handle::RayThrough, scene.ray_through),
            (Handle::SweepTo, scene.sweep_to),
        ];
        if let Some(&(handle, _)) = handles.iter().find(|&&(_, at)| contains(&finger, at)) {
            return handle;
        }
        let Some(index) = scene.bodies.iter().rposition(|body| overlaps(&finger, &body.posed()))
        else {
            return Handle::View;
        };
        scene.selected = index;
        Handle::Body
    }

    /// Keeps what is under the mouse in its place.
    fn zoom(&mut self, input: &Input) {
        if input.wheel() != 0.0 {
            let width = self.view.size().x;
            let factor =
                (width * (1.0 - 0.08 * input.wheel().clamp(-5.0, 5.0))).clamp(0.5, 100.0) / width;
            let center = input.mouse().lerp(self.view.center(), factor);
            self.view = Aabb::from_center_size(center, self.view.size() * factor);
        }
    }
}

#[cfg(test)]
mod tests {
    use math101_draw::Game;

    use super::*;
    use crate::Playground;

    const CIRCLE: usize = 2;

    fn step(playground: &mut Playground, input: &mut Input, mouse: Vec2) {
        let camera = playground.camera(vec2(960.0, 540.0));
        input.move_mouse(camera.world_to_screen(mouse), &camera);
        playground.update(input, 1.0 / 60.0);
        input.end_step();
    }

    /// Drags from a point beside the circle's centre by `by`, and returns the circle's two poses.
    fn drag_circle(button: Button, by: Vec2) -> (Pose, Pose) {
        let (mut playground, mut input) = (Playground::default(), Input::default());
        let before = playground.scene.bodies[CIRCLE].pose;
        let grip = before.position + vec2(0.5, 0.0);
        input.press(button);
        step(&mut playground, &mut input, grip);
        input.release(button);
        step(&mut playground, &mut input, grip + by);
        step(&mut playground, &mut input, Vec2::ZERO);
        assert_eq!(playground.scene.selected, CIRCLE);
        (before, playground.scene.bodies[CIRCLE].pose)
    }

    #[test]
    fn the_left_button_moves_a_shape() {
        let (before, after) = drag_circle(Button::MouseLeft, vec2(-1.0, -2.0));
        assert!(after.position.abs_diff_eq(before.position + vec2(-1.0, -2.0), 1e-4));
        assert_eq!(after.rotation, before.rotation);
    }

    #[test]
    fn the_right_button_turns_a_shape() {
        let (before, after) = drag_circle(Button::MouseRight, vec2(-0.5, 0.5));
        assert!(after.rotation.direction().abs_diff_eq(Vec2::Y, 1e-4));
        assert_eq!(after.position, before.position);
    }

    #[test]
    fn left_alone_it_moves_and_stays_in_view() {
        let (mut playground, mut input) = (Playground::default(), Input::default());
        let start = playground.scene.bodies[CIRCLE].pose.position;
        for frame in 0..20_000 {
            step(&mut playground, &mut input, Vec2::ZERO);
            let Playground { scene, controls } = &playground;
            assert!(scene.bodies.iter().all(|body| contains(&controls.view, body.pose.position)));
            assert!(frame != 100 || scene.bodies[CIRCLE].pose.position.distance(start) > 0.2);
        }
    }
}
