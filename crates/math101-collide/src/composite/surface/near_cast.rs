//! The hit on one edge, where rounding could decide it: at an end, in a graze, or from a touch.
//!
//! 1. Skip an edge that faces away from the motion, or lies beside the path.
//! 2. If the body's leading point crosses the edge itself, that is the hit.
//! 3. Otherwise the edge's end meets the body. That counts with the body's normal if the corner
//!    has it. If not, a neighbour should have been hit first. But a body that rounding has sunk
//!    passes under that neighbour, so the hit stands, with the edge's normal and a lower rank.

use math101_core::Vec2;

use super::cast::Cast;
use super::edge::{Edge, End};
use super::hit::Hit;
use super::touch::{Contact, Pair};
use crate::convex::CastKind;
use crate::math::scalar::{max, min};
use crate::math::tolerance::{CONTACT_TOLERANCE, MAX_SINK, PARALLEL_TO_PATH, SHALLOW_APPROACH};

impl Cast<'_> {
    #[inline(always)]
    pub(super) fn hit(&self, edge: &Edge) -> Option<Hit> {
        let (pair, path) = (&Pair::new(self.body, edge), self.path);
        // An edge that faces the motion runs from left to right across it.
        let (left, right) = (path.direction.perp_dot(pair.from), path.direction.perp_dot(pair.to));
        let overlaps = [left + edge.radius - self.low, self.high - right + edge.radius];
        let errors = [pair.from, pair.to].map(|end| {
            (self.body.slack + CONTACT_TOLERANCE * (end.abs() + edge.thickness)).max_element()
        });
        let is_graze = overlaps[0] <= errors[0] || overlaps[1] <= errors[1];
        if overlaps[0] < -errors[0] / 2.0 || overlaps[1] < -errors[1] / 2.0 {
            return None;
        }
        let is_stopped = || {
            [End::From, End::To].into_iter().zip(overlaps).zip(errors).all(
                |((end, overlap), error)| {
                    overlap > error
                        || self.is_blocked_at(edge, end, error)
                        || self.presses_by(pair, end, error)
                },
            )
        };
        if is_graze && path.kind == CastKind::Sweep && !is_stopped() {
            return None;
        }

        let normal = edge.normal;
        let (closing, support) = (-normal.dot(path.direction), self.body.support(-normal));
        let lead = support.middle - normal * pair.radius;
        let (lateral, spread) = (path.direction.perp_dot(lead), support.half_length * closing);
        let pasts = [lateral - spread - left, right - lateral - spread];
        let (end, past, error) = if pasts[0] > pasts[1] {
            (End::From, pasts[0], errors[0])
        } else {
            (End::To, pasts[1], errors[1])
        };
        let is_sharp = pair.radius <= error;
        // Where a round body meets a corner, the two normals blend without a gap between them.
        let has_corner = edge.is_convex(end) || edge.from == edge.to;
        let leeway = if is_sharp || !has_corner { error } else { 0.0 };
        let hit = if closing > PARALLEL_TO_PATH && past <= leeway {
            let (gap, tolerance) = (pair.face_gap(), pair.tolerance(normal));
            if gap < -tolerance {
                return self.overlapping(pair);
            }
            let is_flush = gap <= tolerance;
            // Of two things without width, neither can tell which side of the other it is on.
            if is_flush && (is_graze && !is_stopped() || self.is_undecided(pair, tolerance)) {
                return None;
            }
            let mut toi = if is_flush { 0.0 } else { gap / -normal.dot(path.motion) };
            if is_flush || closing < SHALLOW_APPROACH {
                // That quotient is mostly rounding error, so keep it to the edge's own stretch.
                let [a, b] = [pair.from, pair.to].map(|end| (end - lead).dot(path.direction));
                let last = max(a, b) + support.half_length;
                if last < -tolerance {
                    return self.overlapping(pair);
                }
                let entry = min(a, b) - support.half_length;
                let entry = if entry > tolerance { entry } else { 0.0 };
                toi = max(min(toi, last / path.speed), entry / path.speed);
            }
            if !(toi <= path.limit && toi.is_finite()) {
                return None;
            }
            let contact = pair.on_face(0.0, path.motion * toi, tolerance);
            let hit = Hit::new(toi, contact);
            if is_sharp && past >= -error && edge.is_convex(end) && path.kind == CastKind::Sweep {
                self.least_opposing(pair, end, hit, error)
            } else if past >= -error && (!has_corner || path.kind == CastKind::Ray) {
                Hit { sight: edge.beyond(end).dot(path.direction), ..hit }
            } else {
                hit
            }
        } else {
            // Far past a joint, a body in front of the edge meets the neighbour first.
            if past > error + MAX_SINK * (self.high - self.low)
                && closing > PARALLEL_TO_PATH
                && !edge.is_convex(end)
                && edge.radius == 0.0
                && pair.face_gap() > 0.0
            {
                return None;
            }
            self.hit_at_end(pair, if closing > PARALLEL_TO_PATH { end } else { End::From })?
        };
        edge.stops(hit.contact.normal, path.motion).then_some(hit)
    }

    /// Whether a body that only grazes `end` is stopped there: it is too thin to meet the next edge
    /// either, and the surface does not fall away.
    fn is_blocked_at(&self, edge: &Edge, end: End, error: f32) -> bool {
        let falls_away =
            edge.is_convex(end) && edge.limit(end).dot(self.path.direction) >= -PARALLEL_TO_PATH;
        self.high - self.low + 2.0 * edge.radius <= 4.0 * error
            && edge.normal.dot(self.path.direction) < -PARALLEL_TO_PATH
            && !falls_away
    }

    /// Whether the body starts with its tip on the edge, just short of the joint at `end`, and heads
    /// in. It only grazes this edge, but would be well inside before it met the next.
    fn presses_by(&self, pair: &Pair<'_>, end: End, error: f32) -> bool {
        let (edge, normal) = (pair.edge, pair.edge.normal);
        let inset = || (pair.end(end) - self.body.support(-normal).middle).dot(edge.beyond(end));
        !edge.is_convex(end)
            && -normal.dot(self.path.direction) >= SHALLOW_APPROACH
            && pair.face_gap().abs() <= pair.tolerance(normal)
            && inset() > error
    }

    #[inline]
    fn is_undecided(&self, pair: &Pair<'_>, tolerance: f32) -> bool {
        pair.edge.is_thin
            && self.body.exposed.is_none()
            && self.thickness(pair.edge.normal) <= 2.0 * tolerance
    }

    fn thickness(&self, normal: Vec2) -> f32 {
        self.body.reach(normal) + self.body.reach(-normal) + 2.0 * self.body.radius
    }

    #[inline(never)]
    fn hit_at_end(&self, pair: &Pair<'_>, end: End) -> Option<Hit> {
        let (edge, path, corner) = (pair.edge, self.path, pair.end(end));
        // A ray that grazes a tip or an arc passes it by rounding alone.
        let graze = || {
            let normal = if pair.radius > 0.0 {
                path.direction.perp() * -path.direction.perp_dot(corner).signum()
            } else {
                -path.direction
            };
            (path.kind == CastKind::Ray).then_some((corner.dot(path.direction), -normal))
        };
        let (distance, outward) =
            self.body.meets(corner, pair.radius, path.direction).or_else(graze)?;
        let (normal, toi) = (Vec2::ZERO - outward, distance / path.speed);
        let is_leaving =
            || distance <= pair.tolerance(path.direction) && path.kind == CastKind::Ray;
        if distance * outward.dot(path.direction) <= pair.tolerance(normal) && toi <= 0.0
            || is_leaving()
        {
            return self.overlapping(pair);
        }
        if !(toi <= path.limit && toi.is_finite()) {
            return None;
        }
        let is_real = edge.corner_has(end, normal) || edge.from == edge.to && edge.has(normal);
        // A round end is round on its hidden side too, so its own normal is as good as any.
        let normal = if is_real || edge.radius > 0.0 { normal } else { edge.normal };
        if !is_real && (edge.is_one_way() || normal.dot(path.direction) >= -PARALLEL_TO_PATH) {
            return None;
        }
        let point = edge.point(end) - outward * edge.radius;
        let contact = Contact { point, bearing: 0.0, ..pair.on_axis(normal, 0.0) };
        Some(Hit { is_real, ..Hit::new(toi, contact) })
    }

    /// The hit of a body that touches or overlaps the edge at the start, and presses on.
    #[inline(never)]
    fn overlapping(&self, pair: &Pair<'_>) -> Option<Hit> {
        let (contact, _) = pair.contact(0.0)?;
        let Contact { normal, depth, tolerance, .. } = contact;
        // Past its middle, the body is leaving a thin wall by the other side.
        let allowed = if pair.edge.is_one_way() { 0.0 } else { self.thickness(normal) / 2.0 };
        let is_blocked = depth <= allowed + tolerance
            && normal.dot(self.path.direction) < -PARALLEL_TO_PATH
            && pair.edge.stops(normal, self.path.motion)
            && !self.is_undecided(pair, tolerance);
        is_blocked
            .then_some(Hit { is_real: contact.bearing >= -tolerance, ..Hit::new(0.0, contact) })
    }

    /// Where a corner of the body meets the corner at `end`, an edge of the body may oppose the
    /// motion less than the surface's does.
    #[inline(never)]
    fn least_opposing(&self, pair: &Pair<'_>, end: End, mut hit: Hit, error: f32) -> Hit {
        let (direction, corner) = (self.path.direction, pair.end(end) - self.path.motion * hit.toi);
        for vertex in (0..self.body.count()).map(|index| self.body.vertex(index)) {
            let (normal, closing) = (Vec2::ZERO - vertex.normal, vertex.normal.dot(direction));
            if closing > PARALLEL_TO_PATH
                && closing < -hit.contact.normal.dot(direction)
                && (corner - vertex.point).dot(vertex.normal) >= -error / 2.0
                && self.body.has_face(vertex.normal)
                && pair.edge.corner_has(end, normal)
            {
                hit.contact.normal = normal;
            }
        }
        hit
    }
}
