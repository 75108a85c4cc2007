//! Rotations, poses, transform hierarchies and inverse kinematics.

mod hierarchy;
mod inverse_kinematics;
mod pose;
mod quaternion;
mod rot2;

pub use hierarchy::{Hierarchy, HierarchyError, NodeId};
pub use inverse_kinematics::{Limb, two_bone_ik};
pub use pose::Pose;
pub(crate) use pose::uniform_scale;
pub use quaternion::{slerp, turn_about_axis};
pub use rot2::Rot2;
