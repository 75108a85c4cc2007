//! The broad phase, the world and the mover, through the public API.

mod broad_phase;
mod cases;
#[path = "../common/mod.rs"]
mod common;
mod model;
mod platforms;
mod rambles;
mod refusals;
mod stage;
mod walking;
mod walls;
