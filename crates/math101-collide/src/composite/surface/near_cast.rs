//! The hit on one edge, where rounding could decide it: at an end, in a graze, or from a touch.
//!
//! 1. Skip an edge that faces away from the motion, or lies beside the path.
//! 2. If the body's leading point crosses the edge itself, that is the hit.
//! 3. Otherwise the edge's end meets the body. That counts with the body's normal if the corner
//!    has it. If not, a neighbour should have been hit first. But a body that rounding has sunk
//!    passes under that neighbour, so the hit stands, with the edge's normal and a lower rank.
//!
//! One rule holds throughout, or a thin body would slip between two edges: a body that is in front
//! of an edge and heads for it always hits it. Where a test for the exact place fails by rounding,
//! the edge's line gives the time.

use math101_core::Vec2;

use super::cast::Cast;
use super::edge::{Edge, End};
use super::hit::Hit;
use super::touch::{Contact, Pair};
use crate::convex::CastKind;
use crate::math::scalar::{max, min};
use crate::math::tolerance::{JOINT_OVERLAP, MAX_SINK, PARALLEL_TO_PATH, SHALLOW_APPROACH};

/// One end of an edge, as it lies across the path.
#[derive(Clone, Copy)]
struct Side {
    end: End,
    /// How far the edge's end is inside the band that the body sweeps.
    overlap: f32,
    /// How far the body's leading point passes beyond it.
    past: f32,
    /// The contact tolerance there, in any direction.
    error: f32,
    /// Whether the surface turns away there. If not, it is a straight or a concave joint.
    has_corner: bool,
}

impl Side {
    /// How far beyond its end the edge is taken to reach.
    fn extension(&self) -> f32 {
        self.error * if self.has_corner { 0.5 } else { JOINT_OVERLAP }
    }
}

impl Cast<'_> {
    #[inline(always)]
    pub(super) fn hit(&self, edge: &Edge) -> Option<Hit> {
        let (pair, path, normal) = (&Pair::new(self.body, edge), self.path, edge.normal);
        let (closing, support) = (-normal.dot(path.direction), self.body.support(-normal));
        let lateral = path.direction.perp_dot(support.middle - normal * pair.radius);
        // An edge that faces the motion runs from left to right across it.
        let sides =
            [(End::From, 1.0, self.low), (End::To, -1.0, self.high)].map(|(end, sign, rim)| {
                let (point, spread) = (pair.end(end), support.half_length * closing);
                let across = path.direction.perp_dot(point);
                Side {
                    end,
                    overlap: sign * (across - rim) + edge.radius,
                    past: sign * (lateral - across) - spread,
                    error: self.error(point.abs().max_element(), edge),
                    has_corner: edge.is_convex(end) || edge.from == edge.to,
                }
            });
        let is_missed = |side: &Side| side.overlap < -side.extension();
        let is_grazed = |side: &Side| side.overlap <= side.error && !self.is_stopped_at(pair, side);
        let is_graze = || sides.iter().any(is_grazed);
        if sides.iter().any(is_missed) || path.kind == CastKind::Sweep && is_graze() {
            return None;
        }

        let side = if sides[0].past > sides[1].past { &sides[0] } else { &sides[1] };
        let leeway = match side.has_corner {
            // Where a round body meets a corner, the two normals blend without a gap between them.
            true if pair.radius > side.error => 0.0,
            true => side.error,
            false => side.extension(),
        };
        let hit = if closing <= PARALLEL_TO_PATH {
            self.hit_at_end(pair, &sides[0])
        } else if side.past <= leeway {
            self.hit_on_face(pair, side, is_graze)
        } else {
            self.hit_at_end(pair, side)
        };
        hit.filter(|hit| edge.stops(hit.contact.normal, path.motion))
    }

    /// Whether a body that only grazes an end must be stopped there, as the next edge would not.
    fn is_stopped_at(&self, pair: &Pair<'_>, &Side { end, error, .. }: &Side) -> bool {
        let (edge, normal, direction) = (pair.edge, pair.edge.normal, self.path.direction);
        let closing = -normal.dot(direction);
        // It is so thin that it only grazes the next edge too.
        if self.high - self.low + 2.0 * edge.radius <= 4.0 * error {
            let falls_away =
                edge.is_convex(end) && edge.limit(end).dot(direction) >= -PARALLEL_TO_PATH;
            return closing > PARALLEL_TO_PATH && !falls_away;
        }
        // Its tip starts on this edge, and would be well inside before it met the next.
        let inset = || (pair.end(end) - self.body.support(-normal).middle).dot(edge.beyond(end));
        !edge.is_convex(end)
            && closing >= SHALLOW_APPROACH
            && pair.face_gap().abs() <= pair.tolerance(normal)
            && inset() > error
    }

    #[inline(always)]
    fn hit_on_face(
        &self,
        pair: &Pair<'_>,
        side: &Side,
        is_graze: impl Fn() -> bool,
    ) -> Option<Hit> {
        let (edge, path, normal) = (pair.edge, self.path, pair.edge.normal);
        let (gap, tolerance) = (pair.face_gap(), pair.tolerance(normal));
        if gap < -tolerance && !self.is_in_front(pair, side) {
            if let Some((contact, _)) = pair.contact(0.0) {
                return self.pressing(pair, side, contact);
            }
            // A needle can be well inside, and cross the edge within rounding of a joint.
            let sink = min(MAX_SINK * self.body.width(normal), self.max_depth(pair, side, normal));
            if side.has_corner || -gap > sink {
                return None;
            }
        }
        let is_flush = gap <= tolerance;
        if is_flush && (is_graze() || self.is_undecided(pair, tolerance)) {
            return None;
        }
        let mut toi = if is_flush { 0.0 } else { gap / -normal.dot(path.motion) };
        if is_flush || -normal.dot(path.direction) < SHALLOW_APPROACH {
            // That quotient is mostly rounding error, so keep it to the edge's own stretch.
            let support = self.body.support(-normal);
            let lead = support.middle - normal * pair.radius;
            let [a, b] = [pair.from, pair.to].map(|end| (end - lead).dot(path.direction));
            let (entry, exit) = (min(a, b) - support.half_length, max(a, b) + support.half_length);
            if exit < -max(tolerance, side.extension()) {
                return self.pressing(pair, side, pair.contact(0.0)?.0);
            }
            let entry = if entry > tolerance { entry } else { 0.0 };
            toi = max(min(toi, exit / path.speed), entry / path.speed);
        }
        if !(toi <= path.limit && toi.is_finite()) {
            return None;
        }
        let hit = Hit::new(toi, pair.on_face(0.0, path.motion * toi, tolerance));
        let is_sweep = path.kind == CastKind::Sweep;
        Some(if side.past < -side.extension().max(side.error) {
            hit
        } else if !(is_sweep && side.has_corner) {
            Hit { sight: edge.beyond(side.end).dot(path.direction), ..hit }
        } else if pair.radius <= side.error {
            self.least_opposing(pair, side, hit)
        } else {
            hit
        })
    }

    #[inline(never)]
    fn hit_at_end(&self, pair: &Pair<'_>, side: &Side) -> Option<Hit> {
        let (edge, path, end, corner) = (pair.edge, self.path, side.end, pair.end(side.end));
        // A ray that grazes a tip or an arc passes it by rounding alone.
        let graze = || {
            let normal = if pair.radius > 0.0 {
                path.direction.perp() * -path.direction.perp_dot(corner).signum()
            } else {
                -path.direction
            };
            (path.kind == CastKind::Ray).then_some((corner.dot(path.direction), -normal))
        };
        let Some((distance, outward)) =
            self.body.meets(corner, pair.radius, path.direction).or_else(graze)
        else {
            return self.hit_on_line(pair, side);
        };
        let (normal, toi) = (Vec2::ZERO - outward, distance / path.speed);
        let is_leaving =
            || distance <= pair.tolerance(path.direction) && path.kind == CastKind::Ray;
        if distance * outward.dot(path.direction) <= pair.tolerance(normal) && toi <= 0.0
            || is_leaving()
        {
            return match pair.contact(0.0) {
                Some((contact, _)) => self.pressing(pair, side, contact),
                None => self.hit_on_line(pair, side),
            };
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

    /// The hit of a body whose side passes so near to a joint that rounding hides where they meet.
    fn hit_on_line(&self, pair: &Pair<'_>, side: &Side) -> Option<Hit> {
        let (edge, path) = (pair.edge, self.path);
        let closing = -edge.normal.dot(path.direction);
        let is_due = !side.has_corner && closing > PARALLEL_TO_PATH && !edge.is_one_way();
        if !(is_due && self.is_in_front(pair, side)) {
            return None;
        }
        let to_end = pair.end(side.end).dot(path.direction) - self.body.span(path.direction)[1];
        let toi = max(max(pair.face_gap() / closing, to_end - edge.radius), 0.0) / path.speed;
        let hit = Hit { is_real: false, ..Hit::new(toi, pair.on_axis(edge.normal, 0.0)) };
        (toi <= path.limit).then_some(hit)
    }

    /// Whether the body is no deeper in the edge's line than rounding in any direction explains.
    fn is_in_front(&self, pair: &Pair<'_>, side: &Side) -> bool {
        let normal = pair.edge.normal;
        let rounding = min(JOINT_OVERLAP * side.error, self.max_depth(pair, side, normal));
        -pair.face_gap() <= rounding
    }

    /// How deep the body may be along `normal`, and still be stopped. Past its middle, it is leaving
    /// a thin wall by the other side.
    fn max_depth(&self, pair: &Pair<'_>, side: &Side, normal: Vec2) -> f32 {
        let (half, tolerance) = (self.body.width(normal) / 2.0, pair.tolerance(normal));
        if pair.edge.is_one_way() {
            tolerance
        } else if pair.edge.is_thin {
            half + tolerance
        } else {
            half + max(tolerance, JOINT_OVERLAP * side.error)
        }
    }

    /// Of two things without width, neither can tell which side of the other it is on.
    #[inline]
    fn is_undecided(&self, pair: &Pair<'_>, tolerance: f32) -> bool {
        pair.edge.is_thin
            && self.body.exposed.is_none()
            && self.body.width(pair.edge.normal) <= 2.0 * tolerance
    }

    /// The hit of a body that has this `contact` at the start, if it presses on.
    #[inline(never)]
    fn pressing(&self, pair: &Pair<'_>, side: &Side, contact: Contact) -> Option<Hit> {
        let Contact { normal, depth, tolerance, .. } = contact;
        let is_blocked = depth <= self.max_depth(pair, side, normal)
            && normal.dot(self.path.direction) < -PARALLEL_TO_PATH
            && !self.is_undecided(pair, tolerance);
        is_blocked
            .then_some(Hit { is_real: contact.bearing >= -tolerance, ..Hit::new(0.0, contact) })
    }

    /// Where a corner of the body meets one of the surface, an edge of the body may oppose the
    /// motion less than the surface's does.
    #[inline(never)]
    fn least_opposing(&self, pair: &Pair<'_>, side: &Side, mut hit: Hit) -> Hit {
        let direction = self.path.direction;
        let corner = pair.end(side.end) - self.path.motion * hit.toi;
        for vertex in (0..self.body.count()).map(|index| self.body.vertex(index)) {
            let (normal, closing) = (Vec2::ZERO - vertex.normal, vertex.normal.dot(direction));
            if closing > PARALLEL_TO_PATH
                && closing < -hit.contact.normal.dot(direction)
                && (corner - vertex.point).dot(vertex.normal) >= -side.error / 2.0
                && self.body.has_face(vertex.normal)
                && pair.edge.corner_has(side.end, normal)
            {
                hit.contact.normal = normal;
            }
        }
        hit
    }
}
