//! Tells fresh key presses from keys that were already down.

use std::collections::HashSet;

use winit::event::{KeyEvent, RawKeyEvent};
use winit::keyboard::{KeyCode, PhysicalKey};

use crate::input::with_keys;
use crate::{Button, Input};

#[derive(Default)]
pub(super) struct Keyboard {
    /// Includes keys that are no [`Button`], since they can type.
    down: HashSet<PhysicalKey>,
    /// Whether the events queued behind a gain of focus are being read. X11 reports the keys that
    /// are down when the gain is read, which on a busy machine are not those of when it happened.
    is_catching_up: bool,
}

impl Keyboard {
    /// `is_synthetic` marks a key that was down when the focus changed.
    pub(super) fn record(&mut self, event: &KeyEvent, is_synthetic: bool, input: &mut Input) {
        let (key, text) = (event.physical_key, event.text.as_deref().unwrap_or_default());
        if !event.state.is_pressed() {
            self.down.remove(&key);
            return button(key).into_iter().for_each(|button| input.release(button));
        }
        // On X11, the first repeat after a gain of focus is not marked as one.
        if self.down.insert(key) && !is_synthetic && !event.repeat {
            input.type_text(text);
            return button(key).into_iter().for_each(|button| input.press(button));
        }
        if self.is_catching_up && event.repeat {
            // What looked like its press was that first repeat. No step has seen it yet.
            input.forget(button(key), text);
        }
        button(key).into_iter().for_each(|button| input.hold(button));
    }

    /// Takes the device's own event, which comes just before the window's.
    pub(super) fn record_raw(&mut self, event: &RawKeyEvent, input: &mut Input) {
        let key = event.physical_key;
        // It was reported as held, but went down after the focus came.
        if self.is_catching_up && event.state.is_pressed() && self.down.remove(&key) {
            input.forget(button(key), "");
        }
    }

    pub(super) fn set_focus(&mut self, has_focus: bool, input: &mut Input) {
        self.is_catching_up = has_focus;
        if !has_focus {
            // The release events will go to whichever window has the focus.
            self.down.clear();
            input.release_all();
        }
    }

    /// Call it when no event is left to read.
    pub(super) fn end_events(&mut self) {
        self.is_catching_up = false;
    }
}

macro_rules! define_button {
    ($($key:ident: $($code:ident)|+,)*) => {
        fn button(key: PhysicalKey) -> Option<Button> {
            match key {
                $(PhysicalKey::Code($(KeyCode::$code)|+) => Some(Button::$key),)*
                _ => None,
            }
        }
    };
}

with_keys!(define_button);
