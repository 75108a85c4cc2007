use alloc::vec::Vec;
use core::{fmt, iter};

use crate::Pose;

/// A transform hierarchy: each node's pose is relative to its parent, like the bones of a skeleton.
///
/// Nodes can be added, posed and moved to another parent. They are never removed, so ids stay
/// valid.
///
/// ```
/// # use math101_core::prelude::*;
/// let mut tank = Hierarchy::new();
/// let hull = tank.add(None, vec2(10.0, 0.0))?;
/// let turret = tank.add(Some(hull), Pose::new(Vec2::ZERO, Rot2::from_direction(Vec2::Y)))?;
/// let muzzle = tank.add(Some(turret), vec2(2.0, 0.0))?;
/// assert_eq!(tank.world_pose(muzzle).unwrap().position, vec2(10.0, 2.0));
/// # Ok::<(), math101_core::HierarchyError>(())
/// ```
#[doc(alias("scene_graph", "Skeleton2D"))]
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hierarchy {
    nodes: Vec<Node>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Node {
    parent: Option<NodeId>,
    local: Pose,
}

/// A node of the [`Hierarchy`] that made it, or of a clone of that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(usize);

/// Why a [`Hierarchy`] refused a change. It stays as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HierarchyError {
    /// It has no such node.
    UnknownNode(NodeId),
    /// A node would be its own ancestor.
    Cycle,
    /// The pose holds a NaN or an infinity.
    NotFinite,
}

impl fmt::Display for HierarchyError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownNode(id) => write!(formatter, "{id:?} belongs to another hierarchy"),
            Self::Cycle => formatter.write_str(
                "that would make a cycle: a node cannot hang from itself or one of its descendants",
            ),
            Self::NotFinite => formatter.write_str("the pose holds a NaN or an infinity"),
        }
    }
}

impl core::error::Error for HierarchyError {}

impl Hierarchy {
    /// An empty hierarchy.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// assert_eq!(Hierarchy::new().world_poses().count(), 0);
    /// ```
    #[must_use]
    pub const fn new() -> Self {
        Self { nodes: Vec::new() }
    }

    /// Adds a node at `local`, relative to `parent` or, with none, to the world.
    ///
    /// # Errors
    ///
    /// If the parent is unknown, or the pose is not finite.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// let mut nodes = Hierarchy::new();
    /// assert!(nodes.add(None, Vec2::X).is_ok() && nodes.add(None, Vec2::NAN).is_err());
    /// ```
    pub fn add(
        &mut self,
        parent: Option<NodeId>,
        local: impl Into<Pose>,
    ) -> Result<NodeId, HierarchyError> {
        parent.map(|parent| self.node(parent)).transpose()?;
        self.nodes.push(Node { parent, local: finite(local.into())? });
        Ok(NodeId(self.nodes.len() - 1))
    }

    /// Poses a node relative to its parent. Its descendants move with it.
    ///
    /// # Errors
    ///
    /// If the node is unknown, or the pose is not finite.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// # let mut nodes = Hierarchy::new();
    /// let arm = nodes.add(None, Vec2::ZERO)?;
    /// let hand = nodes.add(Some(arm), Vec2::X)?;
    /// nodes.set_local_pose(arm, Vec2::Y)?;
    /// assert_eq!(nodes.world_pose(hand), Some(Vec2::ONE.into()));
    /// # Ok::<(), math101_core::HierarchyError>(())
    /// ```
    pub fn set_local_pose(
        &mut self,
        id: NodeId,
        local: impl Into<Pose>,
    ) -> Result<(), HierarchyError> {
        self.nodes[id.0] = Node { local: finite(local.into())?, ..*self.node(id)? };
        Ok(())
    }

    /// Attaches a node to another parent, or to none. It keeps its local pose.
    ///
    /// # Errors
    ///
    /// If either is unknown, or the parent is the node itself or one of its descendants.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// # let mut nodes = Hierarchy::new();
    /// let arm = nodes.add(None, Vec2::ZERO)?;
    /// let hand = nodes.add(Some(arm), Vec2::X)?;
    /// assert_eq!(nodes.set_parent(arm, Some(hand)), Err(math101_core::HierarchyError::Cycle));
    /// # Ok::<(), math101_core::HierarchyError>(())
    /// ```
    #[doc(alias = "reparent")]
    pub fn set_parent(&mut self, id: NodeId, parent: Option<NodeId>) -> Result<(), HierarchyError> {
        self.node(id)?;
        parent.map(|parent| self.node(parent)).transpose()?;
        if self.path_to_root(parent).any(|ancestor| ancestor == id) {
            return Err(HierarchyError::Cycle);
        }
        self.nodes[id.0].parent = parent;
        Ok(())
    }

    /// A node's parent. `None` if it has none, or is unknown.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// # let mut nodes = Hierarchy::new();
    /// let arm = nodes.add(None, Vec2::ZERO)?;
    /// let hand = nodes.add(Some(arm), Vec2::X)?;
    /// assert_eq!((nodes.parent(hand), nodes.parent(arm)), (Some(arm), None));
    /// # Ok::<(), math101_core::HierarchyError>(())
    /// ```
    #[must_use]
    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        self.node(id).ok()?.parent
    }

    /// A node's pose relative to its parent. `None` if it is unknown.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// # let mut nodes = Hierarchy::new();
    /// let arm = nodes.add(None, Vec2::Y).unwrap();
    /// assert_eq!(nodes.local_pose(arm), Some(Vec2::Y.into()));
    /// ```
    #[must_use]
    pub fn local_pose(&self, id: NodeId) -> Option<Pose> {
        Some(self.node(id).ok()?.local)
    }

    /// A node's pose in the world, in time proportional to its depth. `None` if it is unknown.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// # let mut nodes = Hierarchy::new();
    /// let arm = nodes.add(None, Vec2::Y).unwrap();
    /// let hand = nodes.add(Some(arm), Vec2::X).unwrap();
    /// assert_eq!(nodes.world_pose(hand), Some(Vec2::ONE.into()));
    /// ```
    #[doc(alias("global_transform", "GlobalTransform"))]
    #[must_use]
    pub fn world_pose(&self, id: NodeId) -> Option<Pose> {
        let node = self.node(id).ok()?;
        Some(
            self.path_to_root(node.parent)
                .fold(node.local, |pose, above| self.nodes[above.0].local * pose),
        )
    }

    /// Every node and its pose in the world, in the order that they were added, and in time
    /// proportional to their number.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// # let mut nodes = Hierarchy::new();
    /// let arm = nodes.add(None, Vec2::Y).unwrap();
    /// assert!(nodes.world_poses().eq([(arm, Vec2::Y.into())]));
    /// ```
    pub fn world_poses(&self) -> impl Iterator<Item = (NodeId, Pose)> + '_ {
        let mut poses: Vec<Option<Pose>> = alloc::vec![None; self.nodes.len()];
        let mut pending = Vec::new();
        (0..self.nodes.len()).map(NodeId).filter_map(move |id| {
            // A parent may come after its child in the list. So collect the ancestors that have no
            // world pose yet, and compute theirs from the root down.
            pending.extend(self.path_to_root(Some(id)).take_while(|id| poses[id.0].is_none()));
            while let Some(NodeId(index)) = pending.pop() {
                let Node { parent, local } = self.nodes[index];
                let above = parent.and_then(|parent| poses[parent.0]);
                poses[index] = Some(above.map_or(local, |above| above * local));
            }
            Some((id, poses[id.0]?))
        })
    }

    fn node(&self, id: NodeId) -> Result<&Node, HierarchyError> {
        self.nodes.get(id.0).ok_or(HierarchyError::UnknownNode(id))
    }

    /// `first` and its ancestors.
    fn path_to_root(&self, first: Option<NodeId>) -> impl Iterator<Item = NodeId> + '_ {
        iter::successors(first, |&id| self.parent(id))
    }
}

fn finite(pose: Pose) -> Result<Pose, HierarchyError> {
    let is_finite = pose.position.is_finite() && pose.rotation.direction().is_finite();
    is_finite.then_some(pose).ok_or(HierarchyError::NotFinite)
}
