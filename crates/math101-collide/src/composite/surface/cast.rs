//! Rays and sweeps against edges.
//!
//! 1. Skip an edge that faces away from the motion, or lies beside the path.
//! 2. If the body's leading point crosses the edge itself, that is the hit.
//! 3. Otherwise the edge's end meets the body. That counts with the body's normal if the corner
//!    has it. If not, a neighbour should have been hit first. But a body that rounding has sunk
//!    passes under that neighbour, so the hit stands, with the edge's normal and a lower rank.

use math101_core::raw::direction_and_length;
use math101_core::{Ray, Vec2};

use super::body::{Body, Support};
use super::edge::{Edge, End, are_parallel};
use super::touch::{Contact, Pair, bears_more, face_contact};
use crate::convex::CastKind;
use crate::math::scalar::{max, min};
use crate::math::tolerance::{
    CONTACT_TOLERANCE, MAX_SINK, PARALLEL_NORMALS, PARALLEL_TO_PATH, SHALLOW_APPROACH,
};

/// A move by `motion * toi`, for `toi` from 0 to `limit`.
#[derive(Clone, Copy)]
pub(crate) struct Path {
    pub(crate) motion: Vec2,
    pub(crate) limit: f32,
    /// A unit vector, or zero where there is no motion.
    pub(crate) direction: Vec2,
    /// The length of `motion`.
    pub(crate) speed: f32,
    pub(crate) kind: CastKind,
}

impl Path {
    #[inline]
    pub(crate) fn of_ray(ray: &Ray) -> Self {
        Self { kind: CastKind::Ray, ..Self::along(ray.direction(), ray.length()) }
    }

    #[inline]
    pub(crate) fn of_sweep(motion: Vec2) -> Self {
        let (direction, speed) = direction_and_length(motion, Vec2::ZERO);
        Self { motion, limit: 1.0, direction, speed, kind: CastKind::Sweep }
    }

    /// A sweep whose times are distances along the unit vector `direction`.
    #[inline]
    pub(crate) const fn along(direction: Vec2, limit: f32) -> Self {
        Self { motion: direction, limit, direction, speed: 1.0, kind: CastKind::Sweep }
    }

    /// The same path in the coordinates that `turn` takes its vectors to.
    #[inline]
    pub(crate) fn turned(&self, turn: impl Fn(Vec2) -> Vec2) -> Self {
        Self { motion: turn(self.motion), direction: turn(self.direction), ..*self }
    }

    #[inline]
    pub(crate) fn is_valid(&self) -> bool {
        self.speed < f32::INFINITY && self.motion.is_finite() && self.limit >= 0.0
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Hit {
    pub(crate) toi: f32,
    pub(crate) contact: Contact,
    /// False where the normal stands in for one that the surface does not have.
    pub(crate) is_real: bool,
    /// Where it is on a joint with no corner, or a ray is on any: the cosine between the way back and the edge, as that
    /// leads off from there. Of edges that meet in a point, the greatest belongs to one that is in
    /// sight. Elsewhere it is more than any cosine.
    sight: f32,
}

impl Hit {
    #[inline]
    pub(crate) const fn new(toi: f32, contact: Contact) -> Self {
        Self { toi, contact, is_real: true, sight: f32::MAX }
    }

    /// With the normal of `contact` in place of its own.
    pub(crate) const fn standing_in(self, contact: Contact) -> Self {
        Self { contact, is_real: false, ..self }
    }
}

/// Finds the first hit among the edges that it is offered.
pub(crate) struct Cast<'a> {
    body: &'a Body<'a>,
    path: &'a Path,
    /// The body's extent across the path, to the left.
    low: f32,
    high: f32,
    slack: f32,
    /// How far the search must still look.
    pub(crate) limit: f32,
    pub(crate) first: Option<Hit>,
}

impl<'a> Cast<'a> {
    /// `IS_POINT` promises a body of no size, here and below, so that its share of the work is left
    /// out.
    #[inline(always)]
    pub(crate) fn new<const IS_POINT: bool>(body: &'a Body<'a>, path: &'a Path) -> Self {
        let [low, high] = if IS_POINT { [0.0; 2] } else { body.span(path.direction.perp()) };
        Self {
            body,
            path,
            low,
            high,
            slack: body.slack.max_element(),
            limit: path.limit,
            first: None,
        }
    }

    /// Whether `edge` faces away from the motion, and lies in the body's path.
    #[inline(always)]
    pub(crate) fn may_leave_by(&self, edge: &Edge) -> bool {
        let direction = self.path.direction;
        let across = |point: Vec2| direction.perp_dot(self.body.offset(point));
        let reach = edge.radius + self.body.slack.x + self.body.slack.y;
        edge.radius > 0.0
            || edge.normal.dot(direction) > 0.0
                && across(edge.from) - reach <= self.high
                && across(edge.to) + reach >= self.low
    }

    /// Settles the common cases, which are clear of every tolerance: a miss, or a hit in the middle
    /// of the edge.
    #[inline(always)]
    pub(crate) fn offer<const IS_POINT: bool>(&mut self, edge: &Edge) {
        let (body, path, normal) = (self.body, self.path, edge.normal);
        let closing = -normal.dot(path.direction);
        if closing <= PARALLEL_TO_PATH {
            // The neighbour that faces the motion answers for a corner, unless there is none.
            if edge.from == edge.to || edge.is_thin && edge.is_convex(End::From) {
                self.offer_tip(edge);
            }
            return;
        }
        // Lanes hold the x and the y of both ends, as seen from the body.
        let [x, y] = body.offsets([edge.from, edge.to]);
        let lengths = x.abs().fast_max(y.abs()).to_array();
        let doubt = self.slack + CONTACT_TOLERANCE * (max(lengths[0], lengths[1]) + edge.thickness);
        let [left, right, ..] = (y * path.direction.x - x * path.direction.y).to_array();
        if min(left - self.low, self.high - right) + edge.radius < -doubt {
            return;
        }
        let support = if IS_POINT { Support::POINT } else { body.support(-normal) };
        let lead = support.middle - normal * (body.radius + edge.radius);
        let gaps = ((lead.x - x) * normal.x + (lead.y - y) * normal.y).to_array();
        // From the nearer end, which has the smaller error.
        let (gap, rate) = (gaps[usize::from(lengths[1] < lengths[0])], -normal.dot(path.motion));
        if gap - 2.0 * doubt > rate * self.limit {
            return;
        }
        let (lateral, spread) = (path.direction.perp_dot(lead), support.half_length * closing);
        let inset = min(left - lateral, lateral - right) + spread;
        if !(inset > doubt && gap > doubt * normal.abs().element_sum()) || edge.is_one_way() {
            return self.offer_near(edge);
        }
        let toi = gap / rate;
        if toi <= path.limit {
            let lead = normal.perp_dot(path.motion * toi + support.middle);
            let [start, end, ..] = (y * normal.x - x * normal.y - lead).to_array();
            let contact = face_contact(body, edge, [start, end], support.half_length, 0.0, doubt);
            self.keep(Hit::new(toi, contact));
        }
    }

    #[inline(never)]
    fn offer_tip(&mut self, edge: &Edge) {
        let direction = self.path.direction;
        let is_facing = edge.before.dot(direction) < -PARALLEL_TO_PATH
            || edge.corner_has(End::From, -direction);
        if is_facing && direction != Vec2::ZERO {
            self.offer_near(edge);
        }
    }

    #[inline(never)]
    fn offer_near(&mut self, edge: &Edge) {
        if let Some(hit) = self.hit(edge) {
            self.keep(hit);
        }
    }

    #[inline(always)]
    pub(crate) fn keep(&mut self, hit: Hit) {
        self.limit = min(self.limit, hit.toi);
        let Some(first) = &mut self.first else {
            self.first = Some(hit);
            return;
        };
        let (new, old) = (&hit.contact, &first.contact);
        let is_better =
            if new.normal == old.normal && hit.toi == first.toi && hit.is_real == first.is_real {
                bears_more((new.bearing, new.point), (old.bearing, old.point))
            } else {
                is_better(&hit, first, self.path)
            };
        let toi = min(first.toi, hit.toi);
        if is_better {
            *first = hit;
        }
        first.toi = toi;
    }

    #[inline(always)]
    fn hit(&self, edge: &Edge) -> Option<Hit> {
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
                |((end, overlap), error)| overlap > error || self.is_blocked_at(edge, end, error),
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

/// Whether `hit` comes before `other`. In a tie a sweep takes the normal that opposes it least, so
/// that it cannot snag, and a ray the one that opposes it most.
#[inline(never)]
fn is_better(hit: &Hit, other: &Hit, path: &Path) -> bool {
    let (new, old) = (&hit.contact, &other.contact);
    let [closing, old_closing] = [new, old].map(|own| -own.normal.dot(path.direction));
    let is_parallel = are_parallel(new.normal, old.normal);
    // At a shallow angle, a small error across an edge is a large one along the path.
    let is_joint = max(hit.sight, other.sight) < f32::MAX;
    let scale = if is_parallel || is_joint { min(closing, old_closing) } else { 1.0 };
    let lead = (other.toi - hit.toi) * path.speed * scale;
    if lead.abs() > max(new.tolerance, old.tolerance) {
        lead > 0.0
    } else if hit.is_real != other.is_real {
        hit.is_real
    } else if !is_parallel && (hit.sight - other.sight).abs() > PARALLEL_NORMALS {
        hit.sight > other.sight
    } else if is_parallel || closing == old_closing {
        bears_more((new.bearing, new.point), (old.bearing, old.point))
    } else {
        (closing < old_closing) == (path.kind == CastKind::Sweep)
    }
}
