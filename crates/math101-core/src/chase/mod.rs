//! Chasing a target: steering behaviours, interception, smoothing and springs.

mod predict;
mod spring;
mod steer;
mod towards;

pub use predict::{Approach, Intercept, closest_approach, intercept};
pub use spring::Spring;
pub use steer::{arrive, flee, pursue, seek};
pub use towards::{move_towards, smooth_towards};
