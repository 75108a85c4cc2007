//! Deterministic 3D rotations. glam's versions use the platform's sine, which differs between
//! machines.

use glam::{Quat, Vec2, Vec3};

use crate::{Rot2, heading};

/// The 3D rotation about `axis`, which may have any length. A zero axis gives the identity.
///
/// ```
/// # use math101_core::prelude::*;
/// let quarter = turn_about_axis(Vec3::Z * 5.0, std::f32::consts::FRAC_PI_2);
/// assert!((quarter * Vec3::X).abs_diff_eq(Vec3::Y, 1e-6));
/// ```
#[doc(alias("AngleAxis", "from_axis_angle"))]
#[must_use]
pub fn turn_about_axis(axis: Vec3, radians: f32) -> Quat {
    let half = Rot2::from_angle(radians / 2.0).direction();
    // Scale first, so that the squared length neither overflows nor underflows.
    let axis = (axis / axis.abs().max_element()).try_normalize();
    axis.map_or(Quat::IDENTITY, |axis| Quat::from_vec4((axis * half.y).extend(half.x)))
}

/// Spherical linear interpolation between two unit quaternions: along the shorter arc, at constant
/// angular speed.
///
/// ```
/// # use math101_core::prelude::*;
/// let [from, third, to] = [3.0, 3.1, 3.3 - std::f32::consts::TAU].map(|a| turn_about_axis(Vec3::Y, a));
/// assert!(slerp(from, to, 1.0 / 3.0).abs_diff_eq(third, 1e-6));
/// ```
#[must_use]
pub fn slerp(from: Quat, to: Quat, t: f32) -> Quat {
    let turn = product(to, from.conjugate());
    let turn = if turn.w < 0.0 { -turn } else { turn };
    let angle = 2.0 * heading(Vec2::new(turn.w, turn.xyz().length()));
    product(turn_about_axis(turn.xyz(), t * angle), from)
}

/// The Hamilton product. glam's `*` adds the terms in a different order with and without SIMD,
/// which changes the bits.
fn product(a: Quat, b: Quat) -> Quat {
    let (u, v) = (a.xyz(), b.xyz());
    Quat::from_vec4((v * a.w + u * b.w + u.cross(v)).extend(a.w * b.w - u.dot(v)))
}
