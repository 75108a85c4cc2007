//! The contact of a body with one edge.
//!
//! It is the separating axis test, kept to the normals that the surface has on that edge and at
//! its convex corners. Any other normal would be a ghost collision.

use core::hint::select_unpredictable;

use math101_core::Vec2;

use super::body::Body;
use super::edge::{Edge, End, are_parallel};
use crate::math::scalar::{max, min, select};
use crate::math::tolerance::CONTACT_TOLERANCE;

/// A plane of the surface that a body touches, or is near.
#[derive(Clone, Copy)]
pub(crate) struct Contact {
    /// Out of the surface.
    pub(crate) normal: Vec2,
    /// The normal of the nearest edge in direction. It differs from `normal` on a corner.
    pub(crate) face: Vec2,
    /// On the surface.
    pub(crate) point: Vec2,
    pub(crate) depth: f32,
    /// The length that the body and the edge share along the plane. Where it is negative, the
    /// body's deepest point lies that far past the edge's end.
    pub(crate) bearing: f32,
    pub(crate) tolerance: f32,
    pub(crate) owner: u32,
    pub(crate) part: u32,
    pub(crate) body_part: u32,
}

impl Contact {
    /// How far the body must move to rest on this very edge or corner.
    pub(crate) fn distance(&self) -> f32 {
        Vec2::new(self.depth, min(self.bearing, 0.0)).as_dvec2().length() as f32
    }

    #[inline]
    pub(crate) fn is_parallel(&self, other: &Self) -> bool {
        are_parallel(self.normal, other.normal)
    }

    /// By more than rounding.
    #[inline]
    pub(crate) fn differs_in_depth(&self, other: &Self) -> bool {
        (self.depth - other.depth).abs() > max(self.tolerance, other.tolerance)
    }

    /// Whether it is deeper than `other`, or as deep and bears more of the body.
    #[inline]
    pub(crate) fn outranks(&self, other: &Self) -> bool {
        if self.differs_in_depth(other) {
            return self.depth > other.depth;
        }
        bears_more((self.bearing, self.point), (other.bearing, other.point))
    }
}

/// Compares by bearing. The points break a tie, so that the order of the search decides nothing.
#[inline]
pub(crate) fn bears_more(own: (f32, Vec2), other: (f32, Vec2)) -> bool {
    (own.0, other.1.x, other.1.y) > (other.0, own.1.x, own.1.y)
}

/// A body and an edge, with the edge's ends as seen from the body's centre.
#[derive(Clone, Copy)]
pub(crate) struct Pair<'a> {
    pub(crate) body: &'a Body<'a>,
    pub(crate) edge: &'a Edge,
    pub(crate) from: Vec2,
    pub(crate) to: Vec2,
    /// Both radii together.
    pub(crate) radius: f32,
}

impl<'a> Pair<'a> {
    #[inline(always)]
    pub(crate) fn new(body: &'a Body<'a>, edge: &'a Edge) -> Self {
        let (from, to) = (body.offset(edge.from), body.offset(edge.to));
        Self { body, edge, from, to, radius: body.radius + edge.radius }
    }

    #[inline(always)]
    pub(crate) fn end(&self, end: End) -> Vec2 {
        if end == End::From { self.from } else { self.to }
    }

    /// How near along `normal` counts as touching. By axis, so that a long floor's width stays out
    /// of the tolerance for the height above it.
    #[inline(always)]
    pub(crate) fn tolerance(&self, normal: Vec2) -> f32 {
        let offsets = self.from.abs().max(self.to.abs()) + self.edge.thickness;
        (self.body.slack + CONTACT_TOLERANCE * offsets).dot(normal.abs())
    }

    /// The end that is nearer to the body, and so has the smaller error.
    #[inline(always)]
    pub(crate) fn near_end(&self) -> End {
        if self.edge.normal.perp_dot(self.from + self.to) > 0.0 { End::From } else { End::To }
    }

    /// The nearer end, without a branch.
    #[inline(always)]
    pub(crate) fn near(&self) -> Vec2 {
        select(self.near_end() == End::From, self.from, self.to)
    }

    /// The height of the body's centre over the edge's line.
    #[inline(always)]
    pub(crate) fn height(&self) -> f32 {
        -self.near().dot(self.edge.normal)
    }

    /// The gap between the body and the front of the edge's line.
    #[inline(always)]
    pub(crate) fn face_gap(&self) -> f32 {
        self.height() - self.body.reach(-self.edge.normal) - self.radius
    }

    /// The gap along `axis`, where the body's core reaches by `reach` against it.
    #[inline(always)]
    fn gap(&self, axis: Vec2, reach: f32) -> f32 {
        -max(self.from.dot(axis), self.to.dot(axis)) - reach - self.radius
    }

    /// The contact, if the body is within `margin`, and the true distance between the two.
    ///
    /// Apart, there is one only if the surface has the normal between their nearest points.
    /// Otherwise a neighbouring edge is nearer.
    #[inline(always)]
    pub(crate) fn contact(&self, margin: f32) -> Option<(Contact, f32)> {
        let (normal, gap) = (self.edge.normal, self.face_gap());
        let tolerance = self.tolerance(normal);
        if gap > margin + tolerance {
            return None;
        }
        if gap >= -tolerance {
            let face = self.on_face(gap, Vec2::ZERO, tolerance);
            if face.bearing >= -self.body.slack.max_element() {
                return self.body.has(-normal).then_some((face, gap));
            }
            let is_arc = self.edge.from == self.edge.to;
            if !(is_arc || self.edge.is_convex(self.near_end())) && gap > tolerance {
                return None;
            }
        } else {
            let back = -self.height() - self.body.reach(normal) - self.radius;
            // From behind, only a corner that turns by more than a right angle can be nearest.
            let is_sharp = || min(self.edge.before.dot(normal), self.edge.after.dot(normal)) < 0.0;
            if back > margin + tolerance || back > tolerance && !is_sharp() {
                return None;
            }
            // A box that lies flat has no other axes than across the edge and along it.
            let face = self.on_face(gap, Vec2::ZERO, tolerance);
            if self.body.is_plain_box() && back <= gap && face.bearing >= -gap {
                return Some((face, gap));
            }
        }
        self.contact_on_any_axis(margin)
    }

    #[inline(never)]
    fn contact_on_any_axis(&self, margin: f32) -> Option<(Contact, f32)> {
        if self.is_clear_of_near_end(margin) {
            return None;
        }
        let (mut widest, mut best) = ((Vec2::ZERO, f32::NEG_INFINITY), None::<(Vec2, f32)>);
        self.axes(|axis, gap, is_real| {
            if gap > widest.1 {
                widest = (axis, gap);
            }
            if best.is_none_or(|best| gap > best.1) && is_real() {
                best = Some((axis, gap));
            }
        });
        let contact = best.map(|(axis, gap)| self.on_axis(axis, gap))?;
        let (tolerance, distance) = (contact.tolerance, widest.1);
        // What only touches a thin wall's front must not count as an overlap with its back.
        let overlaps = distance < -max(tolerance, self.tolerance(widest.0));
        let is_nearest = overlaps || -contact.depth >= distance - tolerance;
        (is_nearest && distance <= margin + tolerance).then_some((contact, distance))
    }

    /// Whether the axis through the nearer end separates a round body by well over `margin`. On a
    /// curve that rules out most edges, so it is worth trying before all others.
    #[inline(always)]
    fn is_clear_of_near_end(&self, margin: f32) -> bool {
        let is_clear = |axis: Vec2| {
            self.gap(axis, self.body.reach(-axis)) > margin + self.tolerance(Vec2::ONE)
        };
        self.radius > 0.0 && self.body.way_to_corner(self.near()).is_some_and(is_clear)
    }

    /// Whether they overlap by more than rounding, on whichever side.
    pub(crate) fn penetrates(&self) -> bool {
        let mut is_deep = self.face_gap() < -self.tolerance(self.edge.normal);
        if is_deep {
            self.axes(|axis, gap, _| is_deep &= gap < -self.tolerance(axis));
        }
        is_deep
    }

    /// Whether they touch or overlap, on whichever side.
    #[inline(never)]
    pub(crate) fn touches(&self) -> bool {
        let mut is_near = true;
        self.axes(|axis, gap, _| is_near &= gap <= self.tolerance(axis));
        is_near
    }

    /// Visits every axis that could separate the two, pointing at the body: the gap along it, and
    /// a test of whether both surfaces have that normal there.
    #[inline(always)]
    pub(crate) fn axes(&self, mut visit: impl FnMut(Vec2, f32, &dyn Fn() -> bool)) {
        let Self { body, edge, from, to, radius } = *self;
        visit(edge.normal, self.face_gap(), &|| body.has(-edge.normal));
        let back = -self.height() - body.reach(edge.normal) - radius;
        visit(-edge.normal, back, &|| false);
        let mut offer = |axis: Vec2, reach: f32| {
            // The back of a thin wall is an edge of its own.
            let is_real = || edge.has(axis) && !are_parallel(-axis, edge.normal) && body.has(-axis);
            visit(axis, self.gap(axis, reach), &is_real);
        };
        for end in [End::From, End::To] {
            if edge.is_convex(end) && edge.limit(end) != -edge.normal {
                offer(edge.limit(end), body.reach(-edge.limit(end)));
            }
        }
        let mut widest = max(self.face_gap(), back);
        body.each_face(|normal, reach| {
            widest = max(widest, self.gap(-normal, reach));
            offer(Vec2::ZERO - normal, reach);
        });
        // Where sharp shapes overlap, no corner is nearer than an edge.
        if radius > 0.0 || widest > 0.0 {
            for axis in [from, to].into_iter().filter_map(|end| body.way_to_corner(end)) {
                offer(axis, body.reach(-axis));
                // Where other parts hide that much of the body's arc, the rest ends in a crease.
                let end =
                    body.exposed.map(|exposed| exposed(-axis)).filter(|&end| end != Vec2::ZERO);
                end.into_iter().for_each(|end| offer(Vec2::ZERO - end, body.reach(end)));
            }
        }
    }

    /// The contact along `axis`, which is a normal of the edge or of one of its corners.
    pub(crate) fn on_axis(&self, axis: Vec2, gap: f32) -> Contact {
        let (edge, tolerance) = (self.edge, self.tolerance(axis));
        if are_parallel(axis, edge.normal) {
            return self.on_face(gap, Vec2::ZERO, tolerance);
        }
        let end = if edge.normal.perp_dot(axis) < 0.0 { End::From } else { End::To };
        let support = self.body.support(-axis);
        let aside = axis.perp_dot(self.end(end) - support.middle).abs() - support.half_length;
        let is_own_nearer = edge.normal.dot(axis) >= edge.limit(end).dot(axis);
        Contact {
            normal: axis,
            face: if is_own_nearer { edge.normal } else { edge.limit(end) },
            point: edge.point(end) + axis * edge.radius,
            depth: 0.0 - gap,
            bearing: min(-aside, 0.0),
            tolerance,
            owner: edge.owner,
            part: edge.part,
            body_part: self.body.part,
        }
    }

    /// The contact along the edge's own normal, once the body has moved by `travel`.
    #[inline(always)]
    pub(crate) fn on_face(&self, gap: f32, travel: Vec2, tolerance: f32) -> Contact {
        let (normal, support) = (self.edge.normal, self.body.support(-self.edge.normal));
        let lead = normal.perp_dot(travel + support.middle);
        let ends = [normal.perp_dot(self.from) - lead, normal.perp_dot(self.to) - lead];
        face_contact(self.body, self.edge, ends, support.half_length, gap, tolerance)
    }
}

/// The contact along an edge's own normal. Its ends are given along it, from the middle of the
/// body's support.
#[inline(always)]
pub(crate) fn face_contact(
    body: &Body<'_>,
    edge: &Edge,
    [start, end]: [f32; 2],
    half_length: f32,
    gap: f32,
    tolerance: f32,
) -> Contact {
    let Edge { normal, radius, owner, part, .. } = *edge;
    let (low, high) = (max(start, -half_length), min(end, half_length));
    let middle = max(min((low + high) / 2.0, end), start);
    // From the nearer end, which has the smaller error.
    let is_nearer = start + end > 2.0 * middle;
    let anchor = *select_unpredictable(is_nearer, &edge.from, &edge.to);
    let along = middle - *select_unpredictable(is_nearer, &start, &end);
    Contact {
        normal,
        face: normal,
        point: anchor + normal.perp() * along + normal * radius,
        depth: 0.0 - gap,
        bearing: high - low,
        tolerance,
        owner,
        part,
        body_part: body.part,
    }
}
