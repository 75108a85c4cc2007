use super::ColliderId;
use crate::convex::manifold::Manifold;

/// Whether a touch began or ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EventKind {
    /// They touch now, and did not at the update before.
    Began,
    /// They no longer touch, or one of them was removed or switched off.
    Ended,
}

/// A change in what touches: an item of [`World::update`](crate::World::update).
#[doc(alias(
    "CollisionEvent",
    "b2ContactEvents",
    "b2SensorEvents",
    "body_entered",
    "OnCollisionEnter2D",
    "OnTriggerEnter2D"
))]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// The lesser id. It may have been removed.
    pub a: ColliderId,
    /// The greater id. It may have been removed.
    pub b: ColliderId,
    /// The layers that `a` was in while they touched.
    pub member_bits_a: u32,
    /// The layers that `b` was in while they touched.
    pub member_bits_b: u32,
}

impl Event {
    /// The two ids, if one is in a layer of `first` and the other in one of `second`, in that
    /// order.
    #[must_use]
    pub const fn between(&self, first: u32, second: u32) -> Option<(ColliderId, ColliderId)> {
        if self.member_bits_a & first != 0 && self.member_bits_b & second != 0 {
            Some((self.a, self.b))
        } else if self.member_bits_b & first != 0 && self.member_bits_a & second != 0 {
            Some((self.b, self.a))
        } else {
            None
        }
    }
}

/// Two colliders that touched at the last update.
#[doc(alias("ContactPair", "b2ContactData", "Collision2D"))]
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch {
    /// The first collider.
    pub a: ColliderId,
    /// The second collider.
    pub b: ColliderId,
    /// How they touch. Its normal points from `a` to `b`; where there are parts, it is the deepest.
    pub manifold: Manifold,
}
