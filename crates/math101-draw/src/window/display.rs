//! Connects to the display, or says what is missing.

use winit::error::EventLoopError;
use winit::event_loop::EventLoop;

use super::{WindowError, panics};

pub(super) fn connect() -> Result<EventLoop<()>, WindowError> {
    match panics::catch(EventLoop::new) {
        Ok(Ok(event_loop)) => Ok(event_loop),
        Ok(Err(EventLoopError::RecreationAttempt)) => {
            Err(WindowError::failed("a program can run only one"))
        }
        Ok(Err(error)) => {
            Err(missing_library(&format!("{error:?}")).unwrap_or_else(|| refusal(&error)))
        }
        // Any other panic is the caller's to see, such as the one for the wrong thread.
        Err(message) => Err(missing_library(&message).unwrap_or_else(|| panic!("{message}"))),
    }
}

/// Looks for a library that did not load in the message of a panic or the `Debug` text of an error.
/// winit tells of it nowhere else.
pub(super) fn missing_library(text: &str) -> Option<WindowError> {
    let reason = if let Some((_, open_error)) = text.split_once("LibraryOpenError") {
        // The loader's own words follow, once for each file name that was tried.
        let first = open_error.split('"').nth(1)?.split("; ").next()?;
        format!("an X11 library cannot be loaded: {first}")
    } else if text.contains("libxkbcommon-x11") {
        // The first needs the second, and fails in the same way without it.
        "libxkbcommon-x11 or libxkbcommon cannot be loaded".to_owned()
    } else if text.contains("libxkbcommon") || text.contains("XKBNotFound") {
        "libxkbcommon cannot be loaded".to_owned()
    } else if text.contains("NoWaylandLib") {
        "libwayland-client cannot be loaded".to_owned()
    } else {
        return None;
    };
    Some(WindowError::NoDisplay(reason))
}

fn refusal(error: &EventLoopError) -> WindowError {
    let text = error.to_string();
    // winit puts the path of its own source before the reason.
    let reason = text.split_once(": ").map_or(&*text, |(_, reason)| reason.trim_end_matches('.'));
    WindowError::NoDisplay(reason.to_owned())
}
