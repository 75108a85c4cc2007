//! Draws math101's shapes on the CPU, into a PNG or a window.
//!
//! ```
//! use math101_draw::prelude::*;
//!
//! let mut canvas = Canvas::new(200, 100)?;
//! canvas.camera_mut().zoom = 20.0;
//! canvas.world().fill(&Circle::new(Vec2::ZERO, 1.0), Color::hex(0xff8800));
//! canvas.screen().text(vec2(4.0, 4.0), "a ball", Color::WHITE);
//! assert_eq!(canvas.pixel(100, 50), Some(Color::hex(0xff8800)));
//! # Ok::<(), math101_draw::SizeError>(())
//! ```
//!
//! A [`Canvas`] needs no window or GPU. The default `window` feature adds `Window`, which runs a
//! [`Game`].

#![forbid(unsafe_code)]

mod canvas;
mod clip;
mod color;
mod flatten;
mod font;
mod game;
mod input;
mod painter;
mod pixmap;
mod projection;
mod raster;
mod style;
#[cfg(feature = "window")]
mod window;

pub use canvas::{Canvas, SizeError};
pub use color::Color;
pub use game::Game;
pub use input::{Button, Input};
pub use painter::Painter;
pub use style::{Stroke, TextStyle};
#[cfg(feature = "window")]
pub use window::{Window, WindowError};

/// The everyday names, and all of core's, for `use math101_draw::prelude::*`.
pub mod prelude {
    pub use math101_core::prelude::*;

    #[cfg(feature = "window")]
    pub use crate::Window;
    pub use crate::{Button, Canvas, Color, Game, Input, Painter, Stroke, TextStyle};
}
