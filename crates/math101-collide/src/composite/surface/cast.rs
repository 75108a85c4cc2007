//! Rays and sweeps against edges.

use math101_core::Vec2;

use super::body::{Body, Support};
use super::edge::{Edge, End};
use super::hit::Hit;
use super::path::Path;
use super::touch::{bears_more, face_contact};
use crate::math::scalar::{max, min};
use crate::math::tolerance::{
    CONTACT_TOLERANCE, JOINT_OVERLAP, MAX_SINK, NEARLY_PARALLEL_COS, PARALLEL_TO_PATH,
};

/// Finds the first hit among the edges that it is offered.
pub(crate) struct Cast<'a> {
    pub(super) body: &'a Body<'a>,
    pub(super) path: &'a Path,
    /// The body's extent across the path, to the left.
    pub(super) low: f32,
    pub(super) high: f32,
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

    /// How far from `edge` still counts as on it, at this distance from the body.
    #[inline(always)]
    pub(crate) fn error(&self, distance: f32, edge: &Edge) -> f32 {
        self.slack + CONTACT_TOLERANCE * (distance + edge.thickness)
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
            if edge.from == edge.to
                || edge.is_thin && edge.before.dot(normal) < -NEARLY_PARALLEL_COS
            {
                self.offer_tip(edge);
            }
            return;
        }
        // Lanes hold the x and the y of both ends, as seen from the body.
        let [x, y] = body.offsets([edge.from, edge.to]);
        let lengths = x.abs().fast_max(y.abs()).to_array();
        let error = self.error(max(lengths[0], lengths[1]), edge);
        let doubt = JOINT_OVERLAP * error;
        let [left, right, ..] = (y * path.direction.x - x * path.direction.y).to_array();
        if min(left - self.low, self.high - right) + edge.radius < -doubt {
            return;
        }
        let support = if IS_POINT { Support::POINT } else { body.support(-normal) };
        let lead = support.middle - normal * (body.radius + edge.radius);
        let gaps = ((lead.x - x) * normal.x + (lead.y - y) * normal.y).to_array();
        // From the nearer end, which has the smaller error.
        let (gap, rate) = (gaps[usize::from(lengths[1] < lengths[0])], -normal.dot(path.motion));
        if gap - doubt > rate * self.limit {
            return;
        }
        let (lateral, spread) = (path.direction.perp_dot(lead), support.half_length * closing);
        let inset = min(left - lateral, lateral - right) + spread;
        if !(inset > doubt && gap > doubt) || edge.is_one_way() {
            let end = if left - lateral < lateral - right { End::From } else { End::To };
            let is_past_end = !IS_POINT && inset < -doubt;
            if !(is_past_end && self.meets_neighbor_first(edge, end, doubt)) {
                self.offer_near(edge);
            }
            return;
        }
        let toi = gap / rate;
        if toi <= path.limit {
            let lead = normal.perp_dot(path.motion * toi + support.middle);
            let [start, end, ..] = (y * normal.x - x * normal.y - lead).to_array();
            let contact = face_contact(body, edge, [start, end], support.half_length, 0.0, error);
            self.keep(Hit::new(toi, contact));
        }
    }

    /// Whether the body is in front of the surface just past `end`, and heads for it well clear of
    /// that end. Then it cannot get to `edge`.
    #[inline(never)]
    fn meets_neighbor_first(&self, edge: &Edge, end: End, doubt: f32) -> bool {
        let (normal, direction) = (edge.limit(end), self.path.direction);
        let (support, closing) = (self.body.support(-normal), -normal.dot(direction));
        let lead = support.middle - normal * self.body.radius - self.body.offset(edge.point(end));
        let sign = if end == End::From { 1.0 } else { -1.0 };
        let past = sign * direction.perp_dot(lead) - support.half_length * closing;
        edge.radius == 0.0
            && closing > PARALLEL_TO_PATH
            && lead.dot(normal) > doubt
            && past > doubt + MAX_SINK * (self.high - self.low)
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
        if new.normal == old.normal && hit.toi == first.toi && hit.is_real == first.is_real {
            let sight = max(hit.sight, first.sight);
            if bears_more((new.bearing, new.point), (old.bearing, old.point)) {
                *first = hit;
            }
            first.sight = sight;
        } else {
            first.merge(&hit, self.path);
        }
    }
}
