//! The broad phase, the world and the mover, through the public API.

mod broad_phase;
mod cases;
#[path = "../common/mod.rs"]
mod common;
mod contacts;
mod errors;
mod fixture;
mod forms;
mod model;
mod platforms;
mod random_walks;
mod seam_casts;
mod solid_contacts;
mod solid_steps;
mod walking;
mod walls;
