//! The broad phase, the world and the mover, through the public API.

mod broad_phase;
mod cases;
#[path = "../common/mod.rs"]
mod common;
mod errors;
mod fixture;
mod model;
mod platforms;
mod random_walks;
mod walking;
mod walls;
