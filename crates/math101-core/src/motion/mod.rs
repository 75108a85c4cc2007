//! Falling, orbiting, sliding, bouncing, jumping and throwing.

mod attractor;
mod friction;
mod jump;
mod launch;
mod step;

pub use attractor::Attractor;
pub use friction::Friction;
pub use jump::Jump;
pub use launch::{Launch, launch_at_speed, launch_in_time};
pub use step::{accelerate, bounce};
