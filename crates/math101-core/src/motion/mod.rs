//! Falling, orbiting, sliding, bouncing, jumping and throwing.

mod attractor;
mod friction;
mod jump;
mod kinematics;
mod launch;

pub use attractor::Attractor;
pub use friction::Friction;
pub use jump::Jump;
pub use kinematics::{accelerate, bounce};
pub use launch::{Launch, launch_at_speed, launch_in_time};
