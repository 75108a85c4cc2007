use alloc::vec::Vec;

use math101_core::raw::View;

use crate::kernel::axes::Against;
use crate::kernel::outline::Outline;
use crate::kernel::{Pair, max, pair_query};
use crate::overlap::shortcut;
use crate::quick::{self, Circles, Meeting, Question, Side, discs};
use crate::{Collidable, Manifold, solid};

/// Where two shapes touch, how deep, and which way is out. `None` where they are apart.
///
/// With a compound or a grid, this is the deepest of their [`contacts()`].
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
#[inline]
#[must_use]
pub fn contact(a: &impl Collidable, b: &impl Collidable) -> Option<Manifold> {
    typed_contact(a, b, 0.0)
}

/// [`contact()`], also for shapes and points that are up to `margin` apart. Their depth is negative.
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
#[inline]
#[must_use]
pub fn contact_within(a: &impl Collidable, b: &impl Collidable, margin: f32) -> Option<Manifold> {
    typed_contact(a, b, max(margin, 0.0))
}

#[inline(always)]
fn typed_contact<A: Collidable, B: Collidable>(a: &A, b: &B, margin: f32) -> Option<Manifold> {
    match (a.convex(), b.convex()) {
        (Some(a), Some(b)) => view_contact::<A, B>(&a, &b, margin),
        _ => solid::contact::deepest(&a.solid(), &b.solid(), margin),
    }
}

/// All manifolds of two shapes, deepest first: one for each part whose surface is touched.
///
/// ```
/// # use math101_collide::prelude::*;
/// let corner = Compound::from_polyline(&[vec2(0.0, 9.0), Vec2::ZERO, vec2(9.0, 0.0)])?;
/// let manifolds = contacts(&Circle::new(vec2(0.75, 0.5), 1.0), &corner);
/// let pushes: Vec<Vec2> = manifolds.iter().map(Manifold::push_out).collect();
/// assert_eq!(pushes, [vec2(0.0, 0.5), vec2(0.25, 0.0)]);
/// # Ok::<(), math101_collide::CompoundError>(())
/// ```
#[must_use]
pub fn contacts(a: &impl Collidable, b: &impl Collidable) -> Vec<Manifold> {
    contacts_within(a, b, 0.0)
}

/// [`contacts()`], with the `margin` of [`contact_within()`].
#[must_use]
pub fn contacts_within(a: &impl Collidable, b: &impl Collidable, margin: f32) -> Vec<Manifold> {
    let mut all: Vec<Manifold> = Vec::new();
    solid::contact::each(&a.solid(), &b.solid(), max(margin, 0.0), &mut |one| all.push(one));
    all.sort_by(|a, b| b.depth.total_cmp(&a.depth));
    all
}

#[inline(always)]
pub(crate) fn view_contact<A: Collidable, B: Collidable>(
    a: &View<'_>,
    b: &View<'_>,
    margin: f32,
) -> Option<Manifold> {
    if let Some(circles) = Circles::new(a, b) {
        if let Some(answer) = circles.contact(margin) {
            return answer;
        }
    } else if discs::are_apart(a, b, margin) || margin == 0.0 && shortcut(a, b) == Some(false) {
        return None;
    }
    quick::ask::<_, A, B>(Contact { margin }, a, b)
}

#[derive(Clone, Copy)]
pub(crate) struct Contact {
    pub(crate) margin: f32,
}

impl Question for Contact {
    type Answer = Option<Manifold>;

    const MINDS_PARALLELS: bool = true;

    #[inline(always)]
    fn quickly<A: Side, B: Side>(self, meeting: &Meeting<A, B>) -> Option<Option<Manifold>> {
        meeting.contact(&meeting.gaps(), self.margin)
    }

    #[inline(never)]
    fn in_crate(self, a: &View<'_>, b: &View<'_>) -> Option<Manifold> {
        quick::ask_any(self, a, b)
    }

    #[inline(never)]
    fn carefully(self, a: &View<'_>, b: &View<'_>) -> Option<Manifold> {
        kernel_contact(a, b, self.margin)
    }
}

pair_query! {
    fn kernel_contact(pair, margin: f32) -> Option<Manifold> { pair.contact(margin) } else { None }
}

impl<A: Against<B>, B: Outline> Pair<'_, A, B> {
    #[inline(always)]
    fn contact(&self, margin: f32) -> Option<Manifold> {
        let axes = A::axes(self);
        if self.surely_apart(&axes, margin) {
            return None;
        }
        let nearest = self.nearest(&axes);
        if nearest.gap > margin && !self.surely_overlaps(&axes) {
            return None;
        }
        Some(self.manifold(&nearest, margin))
    }
}
