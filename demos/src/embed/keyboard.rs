//! Turns a browser's key events into input.

use math101_draw::prelude::*;

/// Those that demos use, besides the letters. The rest are left to the browser.
const GAME_KEYS: [Button; 11] = {
    use Button::*;
    [
        ArrowLeft, ArrowRight, ArrowUp, ArrowDown, Space, Enter, ShiftLeft, ShiftRight, Minus,
        Equal, Tab,
    ]
};

/// Returns whether demos use the key.
pub(super) fn apply(input: &mut Input, code: &str, key: &str, is_down: bool) -> bool {
    // A longer `key` is a name, such as "Enter", and types nothing.
    let is_character = key.chars().count() == 1;
    let is_letter = code.starts_with("Key") || is_character && key.chars().all(char::is_alphabetic);
    let button = Button::from_code(code);
    if !is_down {
        // Whatever `key` is by now: Shift or a change of layout can alter it while the key is held.
        button.into_iter().for_each(|button| input.release(button));
    }
    let is_used = is_letter || button.is_some_and(|button| GAME_KEYS.contains(&button));
    if is_used && is_down {
        button.into_iter().for_each(|button| input.press(button));
        input.type_text(if is_character { key } else { "" });
    }
    is_used
}
