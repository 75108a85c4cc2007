//! The contact points on a plane of the surface.
//!
//! The body's edge that faces the plane is clipped to each edge that lies in it. A point is named
//! after the body's vertex at its end, clipped or not, so its id holds as the body rocks or slides.

use math101_core::Vec2;

use super::body::Support;
use super::edge::{Edge, End, are_parallel};
use super::planes::Pairs;
use super::touch::{Contact, Pair, bears_more};
use crate::convex::manifold::{ContactPoint, Manifold};
use crate::math::scalar::{max, min};
use crate::math::tolerance::NEARLY_PARALLEL_COS;

/// Marks the id of a point at a corner of the surface. The edge's side goes in the bits above.
const AT_CORNER: u32 = 1 << 15;

/// The cosine beyond which an edge is too steep to carry a second point: 44°. At 45°, which many
/// tiles have, rounding would decide.
const MIN_FACE_COS: f32 = 0.72;

/// What one edge adds to a plane: one or two points, in order along the plane.
#[derive(Clone, Copy)]
struct Patch {
    ends: [ContactPoint; 2],
    /// The length that it shares with the body, within the margin or not.
    bearing: f32,
    owner: u32,
    part: u32,
}

impl Patch {
    fn deepest(&self) -> ContactPoint {
        self.ends[usize::from(self.ends[1].depth > self.ends[0].depth)]
    }

    /// Its normal points from the body to the surface.
    fn manifold(&self, plane: &Contact) -> (u32, Manifold) {
        let deepest = self.deepest();
        let other = self.ends.into_iter().find(|end| end.position != deepest.position);
        let manifold = Manifold::new(Vec2::ZERO - plane.normal, deepest, other);
        (self.owner, manifold.of_part(self.part))
    }
}

/// Visits a manifold for each edge in `plane`, with the index of its collider.
pub(crate) fn each_manifold(
    pairs: &dyn Pairs,
    plane: &Contact,
    margin: f32,
    mut visit: impl FnMut(u32, Manifold),
) {
    each_patch(pairs, plane, margin, false, &mut |patch| {
        let (owner, manifold) = patch.manifold(plane);
        visit(owner, manifold);
    });
}

/// One manifold for all edges in `plane`, with its points at both ends. It has the part that bears
/// most of the body.
pub(crate) fn spanning_manifold(pairs: &impl Pairs, plane: &Contact, margin: f32) -> Manifold {
    let along = |point: &ContactPoint| plane.normal.perp_dot(point.position - plane.point);
    let (mut span, mut deepest) = (None::<(Patch, Vec2)>, own_patch(plane).deepest());
    each_patch(pairs, plane, margin, true, &mut |patch| {
        let at = patch.ends[0].position;
        let (all, bearer) = span.get_or_insert((patch, at));
        if bears_more((patch.bearing, at), (all.bearing, *bearer)) {
            (*all, *bearer) = (Patch { ends: all.ends, ..patch }, at);
        }
        if along(&patch.ends[0]) < along(&all.ends[0]) {
            all.ends[0] = patch.ends[0];
        }
        if along(&patch.ends[1]) > along(&all.ends[1]) {
            all.ends[1] = patch.ends[1];
        }
        if patch.deepest().depth == plane.depth {
            deepest = patch.deepest();
        }
    });
    let mut span = span.map_or(own_patch(plane), |span| span.0);
    if span.deepest().depth < plane.depth {
        let [first, last] = span.ends.map(|end| (along(&end) - along(&deepest)).abs());
        span.ends[usize::from(last < first)] = deepest;
    }
    span.manifold(plane).1
}

/// At least one patch has the plane's own depth.
#[inline]
fn each_patch(
    pairs: &(impl Pairs + ?Sized),
    plane: &Contact,
    margin: f32,
    is_spanning: bool,
    visit: &mut impl FnMut(Patch),
) {
    let (mut has_deepest, mut tip) = (false, None);
    // From where the body would touch the plane, so that a wide margin does not widen the search.
    let approach = plane.normal * min(plane.depth, 0.0);
    let reach = min(max(margin + min(plane.depth, 0.0), 0.0), pairs.size());
    pairs.each(approach, reach, &mut |body, edge| {
        let body = if approach == Vec2::ZERO { body } else { &body.moved(-approach) };
        if let Some(patch) = patch(&Pair::new(body, edge), plane, margin, is_spanning) {
            has_deepest |= patch.deepest().depth == plane.depth;
            visit(patch);
        }
        // The body's deepest point lies past the end of the plane's edge, behind a concave corner.
        // That end serves as the point, unless the body does not reach it.
        let Contact { point, normal, .. } = *plane;
        let end = || Edge {
            from: point,
            to: point,
            normal,
            before: normal,
            after: normal,
            ..Edge::BLANK
        };
        if plane.bearing < 0.0
            && body.part == plane.body_part
            && !Pair::new(body, &end()).penetrates()
        {
            let Support { middle, half_length } = body.support(-plane.normal);
            let along = plane.normal.perp_dot(body.offset(plane.point) - middle);
            let nearest = middle + plane.normal.perp() * max(min(along, half_length), -half_length);
            tip = Some(body.point(nearest + plane.normal * (plane.depth - body.radius)));
        }
    });
    if !has_deepest {
        visit(own_patch(&Contact { point: tip.unwrap_or(plane.point), ..*plane }));
    }
}

fn own_patch(plane: &Contact) -> Patch {
    let position = plane.point - plane.normal * (plane.depth / 2.0);
    let point = ContactPoint { position, depth: plane.depth, id: id(!0, plane.body_part) };
    Patch { ends: [point; 2], bearing: 0.0, owner: plane.owner, part: plane.part }
}

/// Where both shapes have parts, the body's is mixed in.
const fn id(features: u32, body_part: u32) -> u32 {
    features ^ body_part.wrapping_mul(0x9e37_79b9)
}

fn patch(pair: &Pair<'_>, plane: &Contact, margin: f32, is_spanning: bool) -> Option<Patch> {
    let (Pair { body, edge, radius, .. }, normal) = (*pair, plane.normal);
    let tolerance = max(plane.tolerance, pair.tolerance(normal));
    let is_face = edge.normal.dot(plane.face) > NEARLY_PARALLEL_COS
        && edge.normal.dot(normal) > MIN_FACE_COS
        && (pair.to - pair.from).dot(plane.face).abs() <= tolerance
        && (edge.from != edge.to || are_parallel(edge.normal, normal) && edge.is_thin)
        && (plane.face == normal || is_by_corner(pair, plane, is_spanning, tolerance));
    if !(is_face || has_corner_in(edge, plane)) || !body.has(-normal) {
        return None;
    }

    // x runs along the plane, and y up from it.
    let flat = |point: Vec2| Vec2::new(normal.perp_dot(point), normal.dot(point));
    let (vertices, [left, right]) = body.facing(-normal);
    let incident = [flat(left), flat(right)];
    let surface = [pair.from, if is_face { pair.to } else { pair.from }].map(flat);
    let (low, high) = (max(incident[0].x, surface[0].x), min(incident[1].x, surface[1].x));
    // A flat side that only meets the end of the edge rests on its neighbour.
    let is_flat = (incident[1].y - incident[0].y).abs() <= tolerance;
    let has_length = |[a, b]: [Vec2; 2]| b.x - a.x > 2.0 * tolerance;
    let is_beside =
        is_flat && high - low <= tolerance && has_length(incident) && has_length(surface);
    if high < low - tolerance || is_beside {
        return None;
    }

    let point = |end: usize, x: f32| {
        let height = |[a, b]: [Vec2; 2]| match b.x - a.x {
            run if run <= tolerance || a.y == b.y => min(a.y, b.y),
            run if x - a.x <= b.x - x => a.y + (b.y - a.y) * ((x - a.x) / run),
            run => b.y + (a.y - b.y) * ((b.x - x) / run),
        };
        let (above, below) = (height(incident), height(surface));
        let depth = below + radius - above;
        let middle = (above - body.radius + below + edge.radius) / 2.0;
        let feature = match is_face {
            // A circle's vertices are all one.
            true if incident[0] == incident[1] => 0,
            true => vertices[end] as u32 % AT_CORNER,
            false => AT_CORNER,
        };
        let is_deepest = (depth - plane.depth).abs() <= tolerance;
        (is_deepest || (-margin..plane.depth).contains(&depth)).then(|| ContactPoint {
            position: body.point(normal.perp() * x + normal * middle),
            depth: if is_deepest { plane.depth } else { depth },
            id: id(u32::from(edge.side) << 16 | feature, body.part),
        })
    };
    let ends = if high - low > tolerance {
        [point(0, low), point(1, high)]
    } else {
        [point(usize::from(incident[1].x - low < low - incident[0].x), low), None]
    };
    let ends = [ends[0].or(ends[1])?, ends[1].or(ends[0])?];
    let patch = Patch { ends, bearing: high - low, owner: edge.owner, part: edge.part };
    // An edge with only shallower points must bear the side of the body, and not lie beyond it.
    let is_bearing = |depth: f32| {
        let side = incident[1] - incident[0];
        let touched = Pair { to: if is_face { pair.to } else { pair.from }, ..*pair };
        side.x >= MIN_FACE_COS * side.length() && (depth <= tolerance || touched.touches())
    };
    let depth = patch.deepest().depth;
    (depth == plane.depth || is_bearing(depth)).then_some(patch)
}

/// Whether an edge may give points with the normal of the plane's corner: it ends there, or carries
/// on from there under a flat side of the body.
fn is_by_corner(pair: &Pair<'_>, plane: &Contact, is_spanning: bool, tolerance: f32) -> bool {
    let corner = pair.body.offset(plane.point) - plane.normal * pair.edge.radius;
    let is_flat = || pair.body.support(-plane.normal).half_length > 0.0;
    [pair.from, pair.to].iter().any(|end| end.abs_diff_eq(corner, tolerance))
        || is_spanning && (pair.from - corner).dot(plane.face).abs() <= tolerance && is_flat()
}

/// Whether the corner at the edge's start faces along the plane's normal, with no edge at it that
/// would give the same point.
fn has_corner_in(edge: &Edge, plane: &Contact) -> bool {
    let is_carried =
        |face: Vec2| are_parallel(face, plane.face) && face.dot(plane.normal) > MIN_FACE_COS;
    let has_faces = edge.radius == 0.0 || are_parallel(plane.normal, plane.face);
    edge.is_convex(End::From)
        && edge.corner_has(End::From, plane.normal)
        && !(has_faces && (is_carried(edge.before) || is_carried(edge.normal)))
}
