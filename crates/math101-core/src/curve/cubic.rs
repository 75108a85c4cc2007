//! One cubic Bézier in `f64`, which every curve is made of.

use alloc::vec::Vec;

use glam::{DVec2, Vec2};

use super::roots::ends_and_roots;
use crate::vector_f64::unit_or_zero;

/// Keeps the work bounded, whatever the input.
const MOST_HALVINGS: u32 = 16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Span(pub(super) [DVec2; 4]);

impl Span {
    /// De Casteljau's construction.
    pub(super) fn split(&self, t: f64) -> (Self, Self) {
        let [a, b, c, d] = self.0;
        let (ab, bc, cd) = (a.lerp(b, t), b.lerp(c, t), c.lerp(d, t));
        let (abc, bcd) = (ab.lerp(bc, t), bc.lerp(cd, t));
        let point = abc.lerp(bcd, t);
        (Self([a, ab, abc, point]), Self([point, bcd, cd, d]))
    }

    pub(super) fn at(&self, t: f64) -> DVec2 {
        self.split(t).0.0[3]
    }

    /// The terms in t, t² and t³.
    pub(super) fn terms(&self) -> [DVec2; 3] {
        let [a, b, c, d] = self.0;
        let (first, second, third) = (b - a, c - b, d - c);
        [first * 3.0, (second - first) * 3.0, (third - second) - (second - first)]
    }

    pub(super) fn velocity(&self, t: f64) -> DVec2 {
        let [a, b, c, d] = self.0;
        (b - a).lerp(c - b, t).lerp((c - b).lerp(d - c, t), t) * 3.0
    }

    /// Where the curve stands still for a moment, the way that it leaves; at the end, arrives.
    pub(super) fn tangent(&self, t: f64) -> DVec2 {
        let [a, b, c, d] = self.0;
        let ways = if t < 1.0 {
            let [here, _, next, last] = self.split(t).1.0;
            [self.velocity(t), next - here, last - here]
        } else {
            [d - c, d - b, d - a]
        };
        let way = ways.into_iter().find(|way| way.length() > 1e-12 * self.hull_length());
        way.map_or(DVec2::ZERO, unit_or_zero)
    }

    /// The ends, and every point where x or y turns round.
    pub(super) fn extremes(&self) -> impl Iterator<Item = DVec2> + use<> {
        let (span, [one, two, three]) = (*self, self.terms());
        let slopes = [[one.x, two.x, three.x], [one.y, two.y, three.y]];
        let turns = slopes
            .map(|[one, two, three]| ends_and_roots([one, 2.0 * two, 3.0 * three, 0.0, 0.0, 0.0]));
        turns.into_iter().flatten().map(move |t| span.at(t))
    }

    /// The `t` of the nearest point, and its distance.
    pub(super) fn nearest(&self, point: DVec2) -> (f64, f64) {
        let [one, two, three] = self.terms();
        // The offset from the point, times the velocity, is zero at each candidate.
        let mut product = [0.0; 6];
        for (i, offset) in [self.0[0] - point, one, two, three].into_iter().enumerate() {
            for (j, velocity) in [one, two * 2.0, three * 3.0].into_iter().enumerate() {
                product[i + j] += offset.dot(velocity);
            }
        }
        let candidates = ends_and_roots(product).map(|t| (t, (self.at(t) - point).length()));
        candidates
            .into_iter()
            .fold(candidates[0], |best, next| if next.1 < best.1 { next } else { best })
    }

    /// The length lies between that of the chord and that of the control polygon, at cusps too.
    pub(super) fn length(&self) -> f64 {
        self.length_within(1e-4 * self.hull_length(), MOST_HALVINGS)
    }

    fn length_within(&self, tolerance: f64, halvings: u32) -> f64 {
        let (chord, hull) = ((self.0[3] - self.0[0]).length(), self.hull_length());
        if halvings > 0 && hull - chord > tolerance {
            let (first, second) = self.split(0.5);
            [first, second]
                .iter()
                .map(|half| half.length_within(tolerance / 2.0, halvings - 1))
                .sum()
        } else {
            (chord + hull) / 2.0
        }
    }

    /// Adds the corners of a polyline that stays within `tolerance`, without the start.
    pub(super) fn flatten(&self, tolerance: f64, points: &mut Vec<Vec2>) {
        let finest = f64::from(f32::EPSILON) * self.hull_length();
        self.flatten_within(tolerance.max(finest), MOST_HALVINGS, points);
    }

    fn flatten_within(&self, tolerance: f64, halvings: u32, points: &mut Vec<Vec2>) {
        let [a, b, c, d] = self.0;
        let (way, chord) = (unit_or_zero(d - a), (d - a).length());
        let stray = |control: DVec2| {
            (control - a - way * (control - a).dot(way).min(chord).max(0.0)).length()
        };
        // The two control points never have more than 3/4 of the say.
        if halvings > 0 && 0.75 * stray(b).max(stray(c)) > tolerance {
            let (first, second) = self.split(0.5);
            first.flatten_within(tolerance, halvings - 1, points);
            second.flatten_within(tolerance, halvings - 1, points);
        } else {
            points.push(d.as_vec2());
        }
    }

    /// The points at `t` = 0, 1/`count` … 1, for three additions each.
    pub(super) fn steps(&self, count: u32) -> impl Iterator<Item = Vec2> + use<> {
        let (count, [mut point, .., end], [one, two, three]) = (count.max(1), self.0, self.terms());
        let step = 1.0 / f64::from(count);
        let (one, two, three) = (one * step, two * (step * step), three * (step * step * step));
        let (mut first, mut second, third) =
            (one + two + three, two * 2.0 + three * 6.0, three * 6.0);
        let before_end = (0..count).map(move |_| {
            let here = point;
            (point, first, second) = (point + first, first + second, second + third);
            here
        });
        before_end.chain([end]).map(|vector| vector.as_vec2())
    }

    fn hull_length(&self) -> f64 {
        self.0.windows(2).map(|edge| (edge[1] - edge[0]).length()).sum()
    }
}
