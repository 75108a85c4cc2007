//! Angles and directions.

mod direction;
mod polar;
mod turn;

pub use direction::{
    Side, direction_index, direction_to, is_in_front, is_in_view, rotate_about, side_of,
    snap_direction,
};
pub use polar::{Polar, bearing, from_bearing, heading};
pub use turn::{angle_between, lerp_angle, shortest_turn, turn_towards, wrap_angle};
