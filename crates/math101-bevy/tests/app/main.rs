//! The plug-in in a real `App`, without a renderer.

mod characters;
#[cfg(feature = "debug-plugin")]
mod debug;
mod events;
mod faults;
mod game;
#[cfg(feature = "levels")]
mod levels;
mod model;
mod queries;
mod schedule;
mod shapes;
mod terrain;
mod transforms;
