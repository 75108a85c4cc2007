use alloc::vec::Vec;
use core::hint::select_unpredictable;

use math101_core::Vec2;
use math101_core::raw::View;

use crate::kernel::axes::Against;
use crate::kernel::outline::Outline;
use crate::kernel::ring::{Corner, Edge};
use crate::kernel::{Pair, max, min, pair_query, sign};
use crate::overlap::shortcut;
use crate::{Collidable, ContactPoint, Manifold, solid};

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
    contact_within(a, b, 0.0)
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
    match (a.convex(), b.convex()) {
        (Some(a), Some(b)) => view_contact(&a, &b, max(margin, 0.0)),
        _ => solid::contact::deepest(&a.solid(), &b.solid(), max(margin, 0.0)),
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
pub(crate) fn view_contact(a: &View<'_>, b: &View<'_>, margin: f32) -> Option<Manifold> {
    if is_out_of_reach(a, b, margin) || margin == 0.0 && shortcut(a, b) == Some(false) {
        return None;
    }
    kernel_contact(a, b, margin)
}

/// Whether two posed shapes stand too far apart to touch, however they are turned. That settles
/// most misses long before the kernel could.
#[inline(always)]
fn is_out_of_reach(a: &View<'_>, b: &View<'_>, margin: f32) -> bool {
    let (Some(pose_a), Some(pose_b)) = (a.pose, b.pose) else { return false };
    // Generous, so that no rounding or underflow can make this disagree with `overlaps`.
    let reach = 1.001 * ((a.core.reach() + a.radius) + (b.core.reach() + b.radius) + margin);
    pose_a.position.distance_squared(pose_b.position) > reach * reach + f32::MIN_POSITIVE
}

pair_query! {
    fn kernel_contact(pair, margin: f32) -> Option<Manifold> { pair.contact(margin) } else { None }
}

/// An edge of one core, seen from the deepest point.
#[derive(Clone, Copy)]
struct Face {
    edge: usize,
    near: usize,
    far: usize,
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

        let Edge { start, end, normal } = nearest.edge;
        let (on_a, on_b) = self.facing_points(&nearest.edge, Vec2::ZERO);
        let point = |cores: (Vec2, Vec2), gap: f32, id: u32| {
            let (a, b) = self.on_surfaces(cores, normal);
            let position = self.frame.to_world((a + b) / 2.0);
            ContactPoint { position, depth: 0.0 - min(gap, margin), id }
        };
        let mut deepest = point((on_a, on_b), nearest.gap, corner_id(start, end));
        if !(self.a.has_edges() && self.b.has_edges()) {
            return Some(Manifold::new(normal, deepest, None));
        }

        // Follow both faces from the deepest point, until the shorter one ends.
        let (face_a, face_b, tangent) = self.flattest_faces(&nearest.edge);
        let (run_a, run_b) = (self.a.point(face_a.far) - on_a, self.b.point(face_b.far) - on_b);
        let (reach_a, reach_b) = (run_a.dot(tangent), run_b.dot(tangent));
        let reach = min(reach_a, reach_b);
        let (end_a, end_b) = (on_a + run_a * (reach / reach_a), on_b + run_b * (reach / reach_b));
        let gap = max((end_b - end_a).dot(normal) - self.frame.radius, nearest.gap);
        let noise = self.frame.noise();
        if !((reach > noise) & (gap <= margin + noise)) {
            return Some(Manifold::new(normal, deepest, None));
        }

        // In a neat stack the corners line up, and which one is inside flickers. Leaning towards
        // `b`'s keeps the ids steady there.
        let lean = reach / 64.0;
        let name = |b_is_inside: bool, point_a: usize, point_b: usize| {
            let of_b = id(edge_feature(face_a.edge), point_feature(point_b));
            let of_a = id(point_feature(point_a), edge_feature(face_b.edge));
            select_unpredictable(b_is_inside, of_b, of_a)
        };
        let overhang = (on_b - self.b.point(face_b.near)).dot(tangent);
        deepest.id = name(overhang <= lean, face_a.near, face_b.near);
        let far_id = name(reach_b <= reach_a + lean, face_a.far, face_b.far);
        Some(Manifold::new(normal, deepest, Some(point((end_a, end_b), gap, far_id))))
    }

    /// The edge of each core on that side of `nearest` where they lie flatter against each other,
    /// and the direction of that side.
    #[inline(always)]
    fn flattest_faces(&self, nearest: &Edge) -> (Face, Face, Vec2) {
        let Edge { start, end, normal } = *nearest;
        let after = |edge: usize, far: usize| Face { edge, near: edge, far };
        let before = |near: usize, edge: usize| Face { edge, near, far: edge };
        // Facing outlines run in opposite directions.
        let ahead = (after(start.a, self.a.next(start.a)), before(end.b, self.b.previous(end.b)));
        let behind = (before(end.a, self.a.previous(end.a)), after(start.b, self.b.next(start.b)));
        let opening =
            |(a, b): (Face, Face)| (self.a.normal(a.edge) + self.b.normal(b.edge)).length_squared();
        let is_ahead = opening(ahead) <= opening(behind);
        let (face_a, face_b) = select_unpredictable(is_ahead, ahead, behind);
        (face_a, face_b, normal.perp() * sign(is_ahead))
    }
}

/// The id of the features between two corners of the ring.
#[inline(always)]
fn corner_id(start: Corner, end: Corner) -> u32 {
    let feature = |first: usize, last: usize| {
        select_unpredictable(first == last, point_feature(first), edge_feature(first))
    };
    id(feature(start.a, end.a), feature(start.b, end.b))
}

const fn point_feature(index: usize) -> u32 {
    (index as u32) << 1
}

const fn edge_feature(index: usize) -> u32 {
    point_feature(index) | 1
}

const fn id(feature_a: u32, feature_b: u32) -> u32 {
    feature_a.rotate_left(16) ^ feature_b
}
