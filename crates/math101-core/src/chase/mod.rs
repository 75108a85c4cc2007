//! Going after a target.

mod follow;
mod predict;
mod spring;
mod steer;

pub use follow::{move_towards, smooth_towards};
pub use predict::{Approach, Intercept, closest_approach, intercept};
pub use spring::Spring;
pub use steer::{arrive, flee, pursue, seek};
