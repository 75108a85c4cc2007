use core::f64::consts::{FRAC_PI_2, TAU};

use glam::{DVec2, Vec2};

use crate::vector_f64::{cross, dot, offset_f64, unit_or_zero};
use crate::{Rot2, angle_between, heading};

/// The unit vector from one point towards another, or zero if they are the same.
///
/// ```
/// # use math101_core::prelude::*;
/// assert_eq!(direction_to(vec2(1.0, 1.0), vec2(4.0, 5.0)), vec2(0.6, 0.8));
/// ```
#[must_use]
pub fn direction_to(from: Vec2, to: Vec2) -> Vec2 {
    unit_or_zero(offset_f64(from, to)).as_vec2()
}

/// Which of `count` evenly spread directions is nearest, counting counter-clockwise from 0 on the
/// x axis. Use it to pick a sprite. A zero direction or count gives 0.
///
/// ```
/// # use math101_core::prelude::*;
/// assert_eq!(direction_index(vec2(0.1, -1.0), 8), 6);
/// ```
#[must_use]
pub fn direction_index(direction: Vec2, count: u32) -> u32 {
    let nearest = libm::round(f64::from(heading(direction)) / TAU * f64::from(count)) as u32;
    nearest.checked_rem(count).unwrap_or(0)
}

/// The unit vector of the nearest of `count` evenly spread directions, one of which is the x axis.
/// Those along an axis are exact. A zero direction or count gives zero.
///
/// ```
/// # use math101_core::prelude::*;
/// assert_eq!(snap_direction(vec2(-3.0, 2.0), 4), Vec2::NEG_X);
/// ```
#[must_use]
pub fn snap_direction(direction: Vec2, count: u32) -> Vec2 {
    if direction == Vec2::ZERO || count == 0 {
        return Vec2::ZERO;
    }
    // Apply the multiples of 90° with `perp`, not with trigonometry, which keeps them exact.
    let (quarters, count) = (4 * u64::from(direction_index(direction, count)), u64::from(count));
    let (y, x) = libm::sincos(FRAC_PI_2 * (quarters % count) as f64 / count as f64);
    (0..quarters / count).fold(DVec2 { x, y }, |turned, _| turned.perp()).as_vec2() + 0.0
}

/// Left or right, with y up. With y down, the two are swapped on screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Counter-clockwise.
    Left,
    /// Clockwise.
    Right,
}

/// On which side of `facing` something at `offset` lies. `None` if it is dead ahead or behind, or
/// either is zero.
///
/// ```
/// # use math101_core::prelude::*;
/// let (guard, thief) = (vec2(5.0, 0.0), vec2(2.0, 9.0));
/// assert_eq!(side_of(Vec2::Y, thief - guard), Some(Side::Left));
/// ```
#[must_use]
pub fn side_of(facing: Vec2, offset: Vec2) -> Option<Side> {
    let sign = cross(facing, offset);
    (sign > 0.0).then_some(Side::Left).or((sign < 0.0).then_some(Side::Right))
}

/// Whether something at `offset` lies less than a quarter turn from `facing`. False if either is
/// zero.
///
/// ```
/// # use math101_core::prelude::*;
/// assert!(is_in_front(Vec2::X, vec2(0.1, 9.0)));
/// assert!(!is_in_front(Vec2::X, vec2(0.0, 9.0)));
/// ```
#[must_use]
pub fn is_in_front(facing: Vec2, offset: Vec2) -> bool {
    dot(facing, offset) > 0.0
}

/// Whether something at `offset` lies in a field of view centred on `facing`, at any distance.
///
/// `field_of_view` is the full angle from edge to edge: 2π or more sees in every direction, and a
/// negative one sees nothing. Otherwise a zero `facing` or `offset` counts as in view.
///
/// ```
/// # use math101_core::prelude::*;
/// assert!(is_in_view(Vec2::X, vec2(5.0, 4.0), 90_f32.to_radians()));
/// assert!(!is_in_view(Vec2::X, vec2(4.0, 5.0), 90_f32.to_radians()));
/// ```
#[doc(alias("fov", "field_of_view", "vision_cone"))]
#[must_use]
pub fn is_in_view(facing: Vec2, offset: Vec2, field_of_view: f32) -> bool {
    2.0 * angle_between(facing, offset).abs() <= field_of_view
}

/// `point` rotated about `pivot`.
///
/// ```
/// # use math101_core::prelude::*;
/// let quarter_turn = Rot2::from_direction(Vec2::Y);
/// assert_eq!(rotate_about(vec2(3.0, 1.0), vec2(1.0, 1.0), quarter_turn), vec2(1.0, 3.0));
/// ```
#[doc(alias("RotateAround", "rotate_around"))]
#[must_use]
pub fn rotate_about(point: Vec2, pivot: Vec2, rotation: Rot2) -> Vec2 {
    let (from_pivot, x_axis) = (offset_f64(pivot, point), rotation.direction().as_dvec2());
    (pivot.as_dvec2() + x_axis * from_pivot.x + x_axis.perp() * from_pivot.y).as_vec2()
}
