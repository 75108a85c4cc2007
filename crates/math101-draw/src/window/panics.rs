//! Catches the panics of winit and wgpu, and lets the game's own through.
//!
//! Both panic over things that are no bug, such as a window that another program has destroyed.
//! That can happen between any check and the next call, and inside winit's own loop.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
}

/// Runs `work`. If it panics, nothing is printed and the message is returned.
pub(super) fn catch<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    // A program that aborts on a panic must still say why.
    if cfg!(panic = "unwind") {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let report = panic::take_hook();
            panic::set_hook(Box::new(move |info| {
                if !IS_CATCHING.get() {
                    report(info);
                }
            }));
        });
    }
    let was_catching = IS_CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    let is_caught = IS_CATCHING.replace(was_catching);
    result.map_err(|payload| {
        if !is_caught {
            panic::resume_unwind(payload);
        }
        let literal = payload.downcast_ref::<&str>().copied();
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        literal.or(formatted).unwrap_or("a panic without a message").to_owned()
    })
}

/// Runs the game's code within [`catch`]. If it panics, that is printed and unwinds as usual.
pub(super) fn let_through<T>(work: impl FnOnce() -> T) -> T {
    let was_catching = IS_CATCHING.replace(false);
    let result = work();
    // A panic skips this, which is how `catch` knows it for the game's.
    IS_CATCHING.set(was_catching);
    result
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_panic_outside_the_game_is_caught() {
        let caught = catch(|| {
            let_through(|| ());
            panic!("winit");
        });
        assert_eq!(caught, Err("winit".to_owned()));
        assert!(panic::catch_unwind(|| catch(|| let_through(|| panic!("the game")))).is_err());
    }
}
