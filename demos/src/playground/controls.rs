//! What the mouse and the keys do.

use math101_collide::prelude::*;
use math101_draw::prelude::{Button, Camera, Input};

use super::panel;
use super::scene::Scene;
use crate::demo::STEP;
use crate::ui::{self, LAYOUT};

/// How long the scene waits after the last input before it moves again.
const IDLE_DELAY_SECONDS: f32 = 5.0;
const TURN_PER_SECOND: f32 = 2.0;
pub(super) const VIEW: Aabb = Aabb::from_corners(vec2(-6.8, -4.8), vec2(6.8, 4.8));

#[derive(Clone, Copy, PartialEq)]
enum Handle {
    Body,
    RayFrom,
    RayThrough,
    SweepTo,
    View,
}

pub(super) struct Controls {
    pub(super) camera: Camera,
    held: Option<Handle>,
    /// Where the mouse was at the last step.
    mouse: Vec2,
    idle_seconds: f32,
}

impl Default for Controls {
    fn default() -> Self {
        Self {
            camera: ui::fit(LAYOUT, &panel::stage(LAYOUT), &VIEW),
            held: None,
            mouse: Vec2::ZERO,
            idle_seconds: IDLE_DELAY_SECONDS,
        }
    }
}

impl Controls {
    pub(super) fn apply(&mut self, input: &Input, seconds: f32, scene: &mut Scene) {
        self.camera = input.camera().unwrap_or(self.camera);
        if input.was_pressed(Button::Tab) {
            scene.selected = (scene.selected + 1) % scene.bodies.len();
        }
        let turn = f32::from(input.is_down(Button::Q)) - f32::from(input.is_down(Button::E));
        scene.bodies[scene.selected].pose.rotation *=
            Rot2::from_angle(turn * TURN_PER_SECOND * STEP);
        self.drag(input, scene);
        let zoom = self.camera.zoom * (1.0 + 0.08 * input.wheel().clamp(-5.0, 5.0));
        self.camera.zoom_at(input.mouse_on_screen(), zoom.clamp(7.0, 1400.0) / self.camera.zoom);

        let is_touched = self.held.is_some() || turn != 0.0;
        self.idle_seconds = if is_touched { 0.0 } else { self.idle_seconds + seconds };
        if self.idle_seconds >= IDLE_DELAY_SECONDS {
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
                self.camera.center += from - to;
                // Panning has put the same world point back under the mouse.
                self.mouse = from;
            }
            None => {}
        }
    }

    /// What is under the mouse. A body becomes the selected one.
    fn grab(&self, scene: &mut Scene) -> Handle {
        // Pick with a small circle, not a point, so that a segment can be picked too.
        let picker = Circle::new(self.mouse, 12.0 / self.camera.zoom);
        let handles = [
            (Handle::RayFrom, scene.ray_from),
            (Handle::RayThrough, scene.ray_through),
            (Handle::SweepTo, scene.sweep_to),
        ];
        if let Some(&(handle, _)) = handles.iter().find(|&&(_, at)| contains(&picker, at)) {
            return handle;
        }
        let Some(index) = scene.bodies.iter().rposition(|body| overlaps(&picker, &body.posed()))
        else {
            return Handle::View;
        };
        scene.selected = index;
        Handle::Body
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::demo::Demo;
    use crate::playground::Playground;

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
            let scene = &playground.scene;
            assert!(scene.bodies.iter().all(|body| contains(&VIEW, body.pose.position)));
            assert!(frame != 100 || scene.bodies[CIRCLE].pose.position.distance(start) > 0.2);
        }
    }
}
