use alloc::vec::Vec;

use super::collidable::Collidable;
use crate::convex::manifold::Manifold;
use crate::math::scalar::max;
use crate::{composite, convex};

/// Where two shapes touch, how deep, and which way is out. `None` where they are apart.
///
/// With a compound or a grid, this is the deepest of their [`contacts()`], with its points spread
/// over all parts in that plane: a box on many tiles gets one at each end.
///
/// ```
/// # use math101_collide::prelude::*;
/// let floor = Aabb::from_corners(vec2(-9.0, -1.0), vec2(9.0, 0.0));
/// let block = Aabb::from_corners(vec2(1.0, -0.5), vec2(3.0, 2.0));
/// let manifold = contact(&block, &floor).unwrap();
/// assert_eq!((manifold.normal, manifold.depth), (Vec2::NEG_Y, 0.5));
/// assert_eq!(manifold.push_out(), vec2(0.0, 0.5));
/// assert_eq!(manifold.points().len(), 2);
/// ```
#[doc(alias("narrow_phase", "penetration", "sat", "b2CollidePolygons", "ComputePenetration"))]
#[inline]
#[must_use]
pub fn contact(a: &impl Collidable, b: &impl Collidable) -> Option<Manifold> {
    deepest_contact(a, b, 0.0)
}

/// [`contact()`], also for shapes and points that are up to `margin` apart. Their depth is
/// negative.
///
/// A solver uses it to see contacts before they happen, and to keep both corners of a resting box.
/// A negative or NaN margin counts as zero.
///
/// ```
/// # use math101_collide::prelude::*;
/// let floor = Segment::new(vec2(-9.0, 0.0), vec2(9.0, 0.0));
/// let ball = Circle::new(vec2(0.0, 1.25), 1.0);
/// assert_eq!(contact_within(&ball, &floor, 0.5).unwrap().depth, -0.25);
/// assert_eq!(contact_within(&ball, &floor, 0.1), None);
/// ```
#[doc(alias("prediction", "speculative_contact"))]
#[inline]
#[must_use]
pub fn contact_within(a: &impl Collidable, b: &impl Collidable, margin: f32) -> Option<Manifold> {
    deepest_contact(a, b, max(margin, 0.0))
}

#[inline(always)]
fn deepest_contact<A: Collidable, B: Collidable>(a: &A, b: &B, margin: f32) -> Option<Manifold> {
    match (a.convex(), b.convex()) {
        (Some(a), Some(b)) => convex::contact::<A::Kind, B::Kind>(&a, &b, margin),
        _ => composite::contact::deepest(&a.part_set(), &b.part_set(), margin),
    }
}

/// All manifolds of two shapes, deepest first: one for each part in each plane that pushes.
///
/// ```
/// # use math101_collide::prelude::*;
/// let corner = Compound::from_polyline(&[vec2(0.0, 9.0), Vec2::ZERO, vec2(9.0, 0.0)])?;
/// let manifolds = contacts(&Circle::new(vec2(0.75, 0.5), 1.0), &corner);
/// let pushes: Vec<Vec2> = manifolds.iter().map(Manifold::push_out).collect();
/// assert_eq!(pushes, [vec2(0.0, 0.5), vec2(0.25, 0.0)]);
/// # Ok::<(), math101_collide::CompoundError>(())
/// ```
#[doc(alias("contact_manifolds", "collide_and_get_contacts", "GetContacts"))]
#[must_use]
pub fn contacts(a: &impl Collidable, b: &impl Collidable) -> Vec<Manifold> {
    contacts_within(a, b, 0.0)
}

/// [`contacts()`], with the `margin` of [`contact_within()`].
#[must_use]
pub fn contacts_within(a: &impl Collidable, b: &impl Collidable, margin: f32) -> Vec<Manifold> {
    composite::contact::all(&a.part_set(), &b.part_set(), max(margin, 0.0))
}
