//! Turns winit's events into [`Input`].

use math101_core::{Camera, Vec2};
use winit::event::{ElementState, MouseButton, MouseScrollDelta, WindowEvent};

use super::keyboard::Keyboard;
use crate::{Button, Input};

/// How far a touchpad scrolls for one notch of a wheel, in screen units.
const NOTCH: f32 = 40.0;

pub(super) fn record(
    event: &WindowEvent,
    keyboard: &mut Keyboard,
    input: &mut Input,
    camera: &Camera,
    density: f32,
) {
    match event {
        WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
            keyboard.record(event, *is_synthetic, input)
        }
        WindowEvent::MouseInput { state, button, .. } => set(input, mouse_button(*button), *state),
        WindowEvent::CursorMoved { position, .. } => {
            input.move_mouse(Vec2::new(position.x as f32, position.y as f32) / density, camera);
        }
        WindowEvent::MouseWheel { delta, .. } => input.scroll(match delta {
            MouseScrollDelta::LineDelta(_, notches) => *notches,
            MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / density / NOTCH,
        }),
        WindowEvent::Focused(has_focus) => keyboard.set_focus(*has_focus, input),
        _ => {}
    }
}

fn set(input: &mut Input, button: Option<Button>, state: ElementState) {
    match (button, state) {
        (Some(button), ElementState::Pressed) => input.press(button),
        (Some(button), ElementState::Released) => input.release(button),
        (None, _) => {}
    }
}

fn mouse_button(button: MouseButton) -> Option<Button> {
    match button {
        MouseButton::Left => Some(Button::MouseLeft),
        MouseButton::Right => Some(Button::MouseRight),
        MouseButton::Middle => Some(Button::MouseMiddle),
        _ => None,
    }
}
