use glam::Vec2;

use crate::Side;
use crate::scalar::{at_least_zero, sqrt};
use crate::vector_f64::offset_f64;

/// An arm or a leg, as [`two_bone_ik`] places it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Limb {
    /// The elbow or the knee.
    pub joint: Vec2,
    /// The hand or the foot: the target, or as near to it as the limb can get.
    pub end: Vec2,
    /// Whether the target is within reach.
    pub reached: bool,
}

/// Inverse kinematics: bends a limb of two bones, of lengths `upper` and `lower`, to reach from
/// `root` to `target`.
///
/// The joint goes to the `bend` side of the line from the root to the target. The bones keep their
/// lengths, also where the target is too far or too near. A target on the root is taken to lie
/// along the x axis, and a negative length counts as 0.
///
/// ```
/// # use math101_core::prelude::*;
/// let arm = two_bone_ik(Vec2::ZERO, 5.0, 5.0, vec2(8.0, 0.0), Side::Right);
/// assert_eq!((arm.joint, arm.reached), (vec2(4.0, -3.0), true));
/// ```
#[doc(alias = "inverse_kinematics")]
#[must_use]
pub fn two_bone_ik(root: Vec2, upper: f32, lower: f32, target: Vec2, bend: Side) -> Limb {
    let (upper, lower) = (at_least_zero(upper), at_least_zero(lower));
    let offset = offset_f64(root, target);
    let distance = offset.length();
    let forward = if distance == 0.0 { Vec2::X.as_dvec2() } else { offset / distance };
    // Clamp the distance to what the bones can cover. In the triangle of root, joint and end, the
    // law of cosines gives how far along the base the joint lies, and Pythagoras its height.
    let base = distance.min(upper + lower).max((upper - lower).abs());
    let along =
        if base == 0.0 { 0.0 } else { ((upper - lower) * (upper + lower) / base + base) / 2.0 };
    let height = sqrt(((upper - along) * (upper + along)).max(0.0));
    let aside = forward.perp() * if bend == Side::Left { height } else { -height };
    let reached = base == distance;
    Limb {
        joint: (root.as_dvec2() + forward * along + aside).as_vec2(),
        end: if reached { target } else { (root.as_dvec2() + forward * base).as_vec2() },
        reached,
    }
}
