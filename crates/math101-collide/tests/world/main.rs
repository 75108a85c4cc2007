//! The broad phase, the world and the mover, through the public API.

mod actors;
mod broad_phase;
mod cases;
#[path = "../common/mod.rs"]
mod common;
mod contacts;
mod errors;
mod fixture;
mod forgiveness;
mod forms;
mod hordes;
mod model;
mod motion;
mod mover_cases;
mod platforms;
mod projectiles;
mod random_walks;
mod scene;
mod seam_casts;
mod sight;
mod solid_contacts;
mod solid_steps;
mod walking;
mod walls;
