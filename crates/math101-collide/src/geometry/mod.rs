//! Making shapes out of points and out of other shapes.

mod cut;
mod hull;
mod inside;
mod paring;
mod simplify;

pub use cut::{Split, clip, clip_segment, grow, split};
pub use hull::convex_hull;
pub use inside::outline_contains;
pub use simplify::{simplify_outline, simplify_polyline};

pub(crate) use cut::split_shape;
