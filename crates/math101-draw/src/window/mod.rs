//! Runs a game in a window.

mod display;
mod events;
mod keyboard;
mod panics;
mod presence;
mod runner;
mod surface;
#[cfg_attr(any(not(unix), target_vendor = "apple"), path = "no_x11.rs")]
mod x11;

use std::fmt;

use crate::{Canvas, Game};

/// A resizable window that runs a [`Game`] at a fixed time step.
///
/// It shows the canvas through the GPU where there is one, and without it otherwise.
///
/// ```no_run
/// # use math101_draw::prelude::*;
/// # struct Pong;
/// # impl Game for Pong {
/// #     fn update(&mut self, _: &Input, _: f32) {}
/// #     fn draw(&self, _: &mut Canvas) {}
/// # }
/// Window::new("Pong").size(640, 480).run(&mut Pong)?;
/// # Ok::<(), math101_draw::WindowError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Window {
    title: String,
    size: (u32, u32),
    hz: u32,
    keeps_layout: bool,
}

/// Why a [`Window`] could not run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WindowError {
    /// There is no screen to open it on, as on a server, or a system library for it cannot be
    /// loaded. Holds the reason, which names such a library.
    NoDisplay(String),
    /// It could not be opened or drawn in. Holds the error message.
    Failed(String),
}

impl WindowError {
    fn failed(reason: impl fmt::Display) -> Self {
        Self::Failed(reason.to_string())
    }
}

impl fmt::Display for WindowError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoDisplay(reason) => write!(formatter, "there is no display ({reason})"),
            Self::Failed(reason) => write!(formatter, "the window failed: {reason}"),
        }
    }
}

impl std::error::Error for WindowError {}

impl Window {
    /// A window of 960 × 540 screen units, at 60 steps a second.
    #[must_use]
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), size: (960, 540), hz: 60, keeps_layout: false }
    }

    /// The size at the start, in screen units. On a high-DPI display, a unit is more than one
    /// pixel.
    #[must_use]
    pub fn size(self, width: u32, height: u32) -> Self {
        Self { size: (width, height), ..self }
    }

    /// Scales the screen units with the window, so that what fits at the starting
    /// [`size`](Self::size) fits at any other. A window of another shape gets more units on one side.
    #[must_use]
    pub fn keep_layout(self) -> Self {
        Self { keeps_layout: true, ..self }
    }

    /// How many steps the game takes a second. Zero counts as 1.
    #[must_use]
    pub fn hz(self, hz: u32) -> Self {
        Self { hz, ..self }
    }

    /// Runs `game` until the window is closed or destroyed, or the game [quits](Game::should_quit).
    ///
    /// While the window is hidden or minimized, the game is updated but not drawn.
    ///
    /// # Errors
    ///
    /// If there is no display, a system library cannot be loaded, the size is not valid for a
    /// [`Canvas`], or the system refuses. A program can run only one window, once.
    ///
    /// # Panics
    ///
    /// If it is not called on the main thread, or `game` panics.
    ///
    /// winit and wgpu panic if an xkbcommon library is missing, and can if another program destroys
    /// the window. This catches those, and wraps the panic hook so that they print nothing. With
    /// `panic = "abort"` they end the program.
    pub fn run(&self, game: &mut impl Game) -> Result<(), WindowError> {
        let canvas = Canvas::new(self.size.0, self.size.1).map_err(WindowError::failed)?;
        let event_loop = display::connect()?;
        runner::Runner::new(self, canvas, game).run(event_loop)
    }
}
