//! Tiled and LDtk levels as colliders, for any engine.
//!
//! ```no_run
//! use math101_collide::prelude::*;
//! use math101_levels::{Level, Rules};
//!
//! let level = Level::load("assets/cave.tmx", &Rules::default())?;
//! let mut world = World::new();
//! for piece in level.pieces() {
//!     world.insert(piece.collider.clone(), ())?;
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | to | see |
//! |---|---|
//! | load from a file, or from bytes | [`Level::load`], [`Level::from_bytes`] |
//! | say what is solid, one-way, a sensor or ignored | [`Rules`], [`Meaning`] |
//! | work in metres, or with y up | [`Rules::scale`], [`Rules::y_up`] |
//! | find where to spawn things | [`Level::object`], [`Level::objects`] |
//! | learn what was hit | [`Piece`], [`Piece::cell`] |
//! | learn what was left out | [`Level::warnings`] |
//!
//! Each collider lies where the editor draws it: in pixels with y down, unless the rules ask for
//! something else. Pictures are never read.

#![forbid(unsafe_code)]

mod build;
mod document;
mod error;
mod files;
mod ldtk;
mod level;
mod limits;
mod names;
mod object;
mod piece;
mod properties;
mod rules;
mod tiled;
mod warning;

pub use error::{ErrorKind, LevelError};
pub use level::{Level, Map};
pub use object::Object;
pub use piece::{Cell, EditorTile, Piece};
pub use properties::{Properties, Value};
pub use rules::{Meaning, Rules};
pub use warning::{Warning, WarningKind};
