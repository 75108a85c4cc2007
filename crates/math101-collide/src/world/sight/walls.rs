//! The walls that an exposed edge shows to the eye.

use math101_core::glam::DVec2;
use math101_core::raw::sqrt;

use super::horizon::Horizon;
use super::placed::Placed;
use super::span::Rounding;
use crate::composite::surface::edge::{Edge, ONE_WAY_MIN_COS};
use crate::math::tolerance::{CHORD_ERROR, PARALLEL_NORMALS};

#[inline]
pub(super) fn add_edge(edge: &Edge, placed: &Placed<'_>, horizon: &mut Horizon) {
    let [from, to] = [edge.from, edge.to].map(|end| placed.point(end));
    if edge.radius > 0.0 || edge.is_one_way() {
        add_round_or_one_way(edge, [from, to], placed, horizon);
    } else if to.perp_dot(from) > 0.0 {
        // The solid is on an edge's left, so one that faces the eye runs clockwise round it.
        horizon.add([to, from], placed.rounding_of(edge));
    }
}

fn add_round_or_one_way(edge: &Edge, ends: [DVec2; 2], placed: &Placed<'_>, horizon: &mut Horizon) {
    let [before, normal, up] =
        [edge.before, edge.normal, edge.one_way].map(|way| placed.direction(way));
    let (radius, rounding) = (f64::from(edge.radius), placed.rounding_of(edge));
    let mut add = |least_cos: Option<f32>, below: DVec2| {
        let mut walls = Walls { horizon, rounding, below };
        if edge.from != edge.to {
            if least_cos.is_none_or(|least| edge.normal.dot(edge.one_way) >= least) {
                walls.add(ends.map(|end| end + normal * radius));
            }
        } else if let Some(normals) =
            least_cos.map_or(Some([before, normal]), |cos| within([before, normal], up, cos.into()))
        {
            walls.add_arc(ends[0], radius, normals);
        }
    };
    if edge.is_one_way() {
        // The two cases of `Edge::stops`.
        add(Some(ONE_WAY_MIN_COS), DVec2::ZERO);
        add(Some(PARALLEL_NORMALS), up);
    } else {
        add(None, DVec2::ZERO);
    }
}

struct Walls<'a> {
    horizon: &'a mut Horizon,
    rounding: Rounding,
    /// Only what is below the eye counts, where this is up. If it is zero, all does.
    below: DVec2,
}

impl Walls<'_> {
    #[inline]
    fn add(&mut self, [from, to]: [DVec2; 2]) {
        let (start, end) = (from.dot(self.below), to.dot(self.below));
        let level = || from + (to - from) * (start / (start - end));
        let ends = match (start > 0.0, end > 0.0) {
            (false, false) => [to, from],
            (false, true) => [level(), from],
            (true, false) => [to, level()],
            (true, true) => return,
        };
        self.horizon.add(ends, self.rounding);
    }

    /// Adds the part between the tangents from the eye, so that the silhouette is the true one.
    fn add_arc(&mut self, center: DVec2, radius: f64, normals: [DVec2; 2]) {
        let (distance, reach) = (center.length(), self.horizon.reach);
        if radius < distance
            && distance - radius < reach
            && let Some(normals) = within(normals, -center / distance, radius / distance)
        {
            // The ground of a planet needs finer chords than its radius asks for.
            let least_cos = 1.0 - CHORD_ERROR * (reach / radius).min(1.0);
            self.add_chords(center, radius, normals, least_cos);
        }
    }

    /// Halves an arc until the cosine of half its angle is at least `least_cos`.
    fn add_chords(&mut self, center: DVec2, radius: f64, [from, to]: [DVec2; 2], least_cos: f64) {
        if from.distance_squared(to) <= 4.0 * (1.0 - least_cos * least_cos) {
            return self.add([from, to].map(|normal| center + normal * radius));
        }
        // The second term keeps the sum from vanishing at half a turn.
        let middle = (from + to + (from - to).perp()).normalize();
        self.add_chords(center, radius, [middle, to], least_cos);
        self.add_chords(center, radius, [from, middle], least_cos);
    }
}

/// Of the normals of an arc of up to half a turn, those whose cosine with `axis` is at least `cos`,
/// which is positive.
fn within([from, to]: [DVec2; 2], axis: DVec2, cos: f64) -> Option<[DVec2; 2]> {
    let sin = sqrt(1.0 - cos * cos);
    let clamp = |end: DVec2, sin: f64| {
        let limit = axis.rotate(DVec2::new(cos, sin));
        let has_limit = from.perp_dot(limit) > 0.0 && limit.perp_dot(to) > 0.0;
        if has_limit { Some(limit) } else { (end.dot(axis) >= cos).then_some(end) }
    };
    Some([clamp(from, -sin)?, clamp(to, sin)?])
}
