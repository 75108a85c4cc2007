//! Keys that the screen names by their letter, wherever the keyboard layout puts them.

use math101_draw::prelude::*;

/// Whether the key marked `letter` was pressed. `position` is where a US keyboard has it, and counts
/// for a layout without Latin letters.
pub(crate) fn was_typed(input: &Input, letter: char, position: Button) -> bool {
    let is_letter = |typed: char| typed.eq_ignore_ascii_case(&letter);
    let is_latin = input.typed().chars().any(|typed| typed.is_ascii());
    if is_latin { input.typed().contains(is_letter) } else { input.was_pressed(position) }
}

/// The keys that all demos share, as pressed in one step.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Shortcuts {
    pub(crate) pauses: bool,
    pub(crate) steps: bool,
    pub(crate) debugs: bool,
    pub(crate) restarts: bool,
}

impl Shortcuts {
    pub(crate) fn of(input: &Input, is_paused: bool) -> Self {
        // Colemak has R where S is, and steering must not restart the game.
        let steering = [Button::W, Button::A, Button::S, Button::D];
        if !is_paused && steering.iter().any(|&key| input.was_pressed(key)) {
            return Self::default();
        }
        Self {
            pauses: was_typed(input, 'p', Button::P),
            steps: was_typed(input, 'n', Button::N),
            debugs: was_typed(input, 'v', Button::V),
            restarts: was_typed(input, 'r', Button::R),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shortcut_goes_by_the_letter_on_its_key() {
        let pauses_and_restarts = |position, text, is_paused| {
            let mut input = Input::default();
            input.press(position);
            input.type_text(text);
            let shortcuts = Shortcuts::of(&input, is_paused);
            (shortcuts.pauses, shortcuts.restarts)
        };
        assert_eq!(pauses_and_restarts(Button::P, "P", false), (true, false), "Caps Lock");
        assert_eq!(pauses_and_restarts(Button::R, "p", false), (true, false), "Dvorak's P");
        assert_eq!(pauses_and_restarts(Button::P, "l", false), (false, false), "Dvorak's L");
        assert_eq!(pauses_and_restarts(Button::P, "з", false), (true, false), "Russian");
        assert_eq!(pauses_and_restarts(Button::S, "r", false), (false, false), "Colemak, steering");
        assert_eq!(pauses_and_restarts(Button::S, "r", true), (false, true), "Colemak, paused");
    }
}
