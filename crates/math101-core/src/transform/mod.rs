//! Rotations, poses, and poses that hang from one another.

mod hierarchy;
mod pose;
mod reach;
mod rot2;
mod spatial;

pub use hierarchy::{Hierarchy, HierarchyError, NodeId};
pub use pose::Pose;
pub(crate) use pose::even_scale;
pub use reach::{Limb, two_bone_ik};
pub use rot2::Rot2;
pub use spatial::{slerp, turn_about_axis};
