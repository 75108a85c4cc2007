use math101_core::Vec2;
use math101_core::raw::View;

use crate::kernel::axes::Against;
use crate::kernel::outline::Outline;
use crate::kernel::{Pair, pair_query};
use crate::{Collidable, solid};

/// How far apart two shapes are: the result of [`separation()`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Separation {
    /// The gap between the shapes. Where they overlap, minus the shortest move that parts them.
    pub distance: f32,
    /// The unit vector from the first shape towards the second.
    pub normal: Vec2,
    /// The first shape's closest point; its deepest, where they overlap.
    pub point_a: Vec2,
    /// The same for the second shape: `point_a + normal * distance`.
    pub point_b: Vec2,
    /// The piece or tile of the second shape, or of the only one that has parts. Otherwise 0.
    pub part: u32,
}

impl Separation {
    pub(crate) const UNKNOWN: Self = Self {
        distance: f32::NAN,
        normal: Vec2::Y,
        point_a: Vec2::NAN,
        point_b: Vec2::NAN,
        part: 0,
    };
}

/// The distance between two shapes, and their closest points.
///
/// If either holds a NaN or an infinity, the distance and the points are NaN. A grid without
/// tiles is infinitely far away, at points that are NaN.
///
/// ```
/// # use math101_collide::prelude::*;
/// let block = Aabb::from_corners(vec2(-2.0, -2.0), Vec2::ZERO);
/// let gap = separation(&block, &Circle::new(vec2(3.0, 4.0), 1.0));
/// assert_eq!((gap.distance, gap.point_a), (4.0, Vec2::ZERO));
/// ```
#[inline]
#[must_use]
pub fn separation(a: &impl Collidable, b: &impl Collidable) -> Separation {
    match (a.convex(), b.convex()) {
        (Some(a), Some(b)) => view_separation(&a, &b),
        _ => solid::distance::separation(&a.solid(), &b.solid(), f32::INFINITY),
    }
}

pair_query! {
    pub(crate) fn view_separation(pair) -> Separation {
        pair_separation(pair)
    } else {
        Separation::UNKNOWN
    }
}

#[inline(always)]
fn pair_separation<A: Against<B>, B: Outline>(pair: &Pair<'_, A, B>) -> Separation {
    let nearest = pair.nearest(&A::axes(pair));
    let normal = nearest.edge.normal;
    let (on_a, on_b) = pair.on_surfaces(pair.facing_points(&nearest.edge, Vec2::ZERO), normal);
    Separation {
        distance: nearest.gap,
        // Adding zero turns -0 into 0, which prints better.
        normal: normal + 0.0,
        point_a: pair.frame.to_world(on_a),
        point_b: pair.frame.to_world(on_b),
        part: 0,
    }
}
