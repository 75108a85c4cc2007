//! Math without floating point, for lockstep games and small machines.

mod angle;
mod arithmetic;
#[cfg(feature = "fixed")]
mod vector;

pub use angle::ByteAngle;
pub use arithmetic::{mul_div, octagonal_length};
#[cfg(feature = "fixed")]
pub use vector::FixedVec2;
