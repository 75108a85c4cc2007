//! The sources of math101-draw, with tiny-skia in the place of its `raster` module.

#[path = "../../../crates/math101-draw/src/canvas.rs"]
mod canvas;
#[path = "../../../crates/math101-draw/src/clip.rs"]
mod clip;
#[path = "../../../crates/math101-draw/src/color.rs"]
mod color;
#[path = "../../../crates/math101-draw/src/flatten.rs"]
mod flatten;
#[path = "../../../crates/math101-draw/src/font.rs"]
mod font;
#[path = "../../../crates/math101-draw/src/game.rs"]
mod game;
#[path = "../../../crates/math101-draw/src/input.rs"]
mod input;
#[path = "../../../crates/math101-draw/src/painter.rs"]
mod painter;
#[allow(dead_code, reason = "only text is blended here")]
#[path = "../../../crates/math101-draw/src/pixmap.rs"]
mod pixmap;
#[path = "../../../crates/math101-draw/src/projection.rs"]
mod projection;
#[path = "../../../crates/math101-draw/src/style.rs"]
mod style;

mod raster;

pub use canvas::{Canvas, SizeError};
pub use color::Color;
pub use game::Game;
pub use input::{Button, Input};
pub use painter::Painter;
pub use style::{Stroke, TextStyle};

/// The same names as in math101-draw's.
pub mod prelude {
    pub use math101_core::prelude::*;

    pub use crate::{Button, Canvas, Color, Game, Input, Painter, Stroke, TextStyle};
}
