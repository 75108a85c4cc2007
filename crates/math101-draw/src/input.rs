use math101_core::{Camera, Vec2};

/// Calls `$then!` with every key, and its names in winit, which are also a browser's.
macro_rules! with_keys {
    ($then:ident) => {
        $then! {
            A: KeyA, B: KeyB, C: KeyC, D: KeyD, E: KeyE, F: KeyF, G: KeyG, H: KeyH, I: KeyI,
            J: KeyJ, K: KeyK, L: KeyL, M: KeyM, N: KeyN, O: KeyO, P: KeyP, Q: KeyQ, R: KeyR,
            S: KeyS, T: KeyT, U: KeyU, V: KeyV, W: KeyW, X: KeyX, Y: KeyY, Z: KeyZ,
            Digit0: Digit0, Digit1: Digit1, Digit2: Digit2, Digit3: Digit3, Digit4: Digit4,
            Digit5: Digit5, Digit6: Digit6, Digit7: Digit7, Digit8: Digit8, Digit9: Digit9,
            ArrowLeft: ArrowLeft, ArrowRight: ArrowRight, ArrowUp: ArrowUp, ArrowDown: ArrowDown,
            Space: Space, Enter: Enter | NumpadEnter, Escape: Escape, Tab: Tab,
            Backspace: Backspace, Delete: Delete, PageUp: PageUp, PageDown: PageDown,
            ShiftLeft: ShiftLeft, ShiftRight: ShiftRight,
            ControlLeft: ControlLeft, ControlRight: ControlRight,
            Minus: Minus | NumpadSubtract, Equal: Equal, Comma: Comma, Period: Period, Slash: Slash,
            Semicolon: Semicolon, Quote: Quote, Backquote: Backquote,
            BracketLeft: BracketLeft, BracketRight: BracketRight,
            Backslash: Backslash, IntlBackslash: IntlBackslash,
        }
    };
}

#[cfg(feature = "window")]
pub(crate) use with_keys;

macro_rules! define_button {
    ($($key:ident: $($code:ident)|+,)*) => {
        /// A key or a mouse button.
        ///
        /// Keys are named for their physical position on a US keyboard, so `W`, `A`, `S` and `D`
        /// sit together in every layout. For the letter on a key, see [`Input::typed`].
        #[doc(alias("Key", "KeyCode", "MouseButton"))]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Button {
            /// The left mouse button.
            MouseLeft,
            /// The right mouse button.
            MouseRight,
            /// The middle mouse button.
            MouseMiddle,
            $(#[doc = concat!("The ", stringify!($key), " key.")] $key,)*
        }

        impl Button {
            /// The key with this `KeyboardEvent.code`, for a game in a web page. `None` if it is no
            /// `Button`.
            ///
            /// ```
            /// # use math101_draw::Button;
            /// assert_eq!(Button::from_code("KeyW"), Some(Button::W));
            /// assert_eq!(Button::from_code("Semicolon"), Some(Button::Semicolon)); // Dvorak's S
            /// assert_eq!(Button::from_code("F5"), None);
            /// ```
            #[must_use]
            pub fn from_code(code: &str) -> Option<Self> {
                match code {
                    $($(stringify!($code))|+ => Some(Self::$key),)*
                    _ => None,
                }
            }
        }
    };
}

with_keys!(define_button);

/// The keyboard and the mouse during one step of a [`Game`](crate::Game).
///
/// The window fills it in. A test or a demo that plays itself can do the same:
///
/// ```
/// # use math101_draw::prelude::*;
/// let mut input = Input::default();
/// input.press(Button::Space);
/// assert!(input.was_pressed(Button::Space));
/// input.end_step();
/// assert!(input.is_down(Button::Space) && !input.was_pressed(Button::Space));
/// ```
#[doc(alias = "ButtonInput")]
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Input {
    down: Vec<Button>,
    pressed: Vec<Button>,
    released: Vec<Button>,
    typed: String,
    mouse: Vec2,
    mouse_on_screen: Vec2,
    camera: Option<Camera>,
    wheel: f32,
}

impl Input {
    /// Whether the button is held. A tap that is shorter than a step counts for that step.
    #[doc(alias("GetKey", "is_key_pressed", "pressed"))]
    #[must_use]
    pub fn is_down(&self, button: Button) -> bool {
        self.down.contains(&button) || self.was_pressed(button)
    }

    /// Whether the button went down since the last step. Holding it does not repeat, and a key that
    /// is already down when the window gains the focus does not count.
    #[doc(alias("GetKeyDown", "is_action_just_pressed", "just_pressed"))]
    #[must_use]
    pub fn was_pressed(&self, button: Button) -> bool {
        self.pressed.contains(&button)
    }

    /// Whether the button came up since the last step.
    #[doc(alias("GetKeyUp", "is_action_just_released", "just_released"))]
    #[must_use]
    pub fn was_released(&self, button: Button) -> bool {
        self.released.contains(&button)
    }

    /// Whether any button is held.
    #[must_use]
    pub fn is_any_down(&self) -> bool {
        !(self.down.is_empty() && self.pressed.is_empty())
    }

    /// The characters typed since the last step, in the player's keyboard layout. Holding a key does
    /// not repeat. Use it for keys that are named by their letter, such as P for pause. They keep
    /// their case, and Enter, Tab and Backspace type nothing.
    #[doc(alias("get_char_pressed", "inputString", "logical_key"))]
    #[must_use]
    pub fn typed(&self) -> &str {
        &self.typed
    }

    /// Where the mouse is in the world.
    #[doc(alias = "get_global_mouse_position")]
    #[must_use]
    pub const fn mouse(&self) -> Vec2 {
        self.mouse
    }

    /// Where the mouse is on the screen.
    #[doc(alias("mousePosition", "cursor_position"))]
    #[must_use]
    pub const fn mouse_on_screen(&self) -> Vec2 {
        self.mouse_on_screen
    }

    /// The camera that last converted the mouse to world coordinates, including the screen's size.
    /// Start from it to pan or zoom. `None` until [`move_mouse`](Self::move_mouse) is first called,
    /// which a window does at once.
    #[must_use]
    pub const fn camera(&self) -> Option<Camera> {
        self.camera
    }

    /// How many notches the wheel turned since the last step: positive away from the user.
    #[doc(alias = "mouseScrollDelta")]
    #[must_use]
    pub const fn wheel(&self) -> f32 {
        self.wheel
    }

    /// Presses a button.
    pub fn press(&mut self, button: Button) {
        if !self.down.contains(&button) {
            self.down.push(button);
            self.pressed.push(button);
        }
    }

    /// Holds a button down without a fresh press.
    #[cfg(feature = "window")]
    pub(crate) fn hold(&mut self, button: Button) {
        if !self.down.contains(&button) {
            self.down.push(button);
        }
    }

    /// Takes back a press and what it typed, as if it had not happened.
    #[cfg(feature = "window")]
    pub(crate) fn forget(&mut self, button: Option<Button>, text: &str) {
        self.down.retain(|&down| Some(down) != button);
        self.pressed.retain(|&pressed| Some(pressed) != button);
        self.typed = self.typed.replacen(text, "", 1);
    }

    /// Adds to what was [`typed`](Self::typed), without control characters. It presses no button.
    /// Leave out a held key's repeats, and a `KeyboardEvent.key` that is a name, such as "Shift".
    pub fn type_text(&mut self, text: &str) {
        self.typed.extend(text.chars().filter(|character| !character.is_control()));
    }

    /// Releases a button.
    pub fn release(&mut self, button: Button) {
        if let Some(index) = self.down.iter().position(|&down| down == button) {
            self.released.push(self.down.remove(index));
        }
    }

    /// Releases all buttons.
    pub fn release_all(&mut self) {
        self.released.append(&mut self.down);
    }

    /// Moves the mouse to a point on the screen. `camera` converts that to its world position.
    pub fn move_mouse(&mut self, on_screen: Vec2, camera: &Camera) {
        (self.mouse, self.mouse_on_screen) = (camera.screen_to_world(on_screen), on_screen);
        self.camera = Some(*camera);
    }

    /// Turns the wheel.
    pub fn scroll(&mut self, notches: f32) {
        self.wheel += notches;
    }

    /// Clears the presses, releases, typing and scrolling of the step that has just run.
    pub fn end_step(&mut self) {
        self.pressed.clear();
        self.released.clear();
        self.typed.clear();
        self.wheel = 0.0;
    }
}
