//! One cubic Bézier in `f64`, which every curve is made of.

use alloc::vec::Vec;

use glam::{DVec2, Vec2};

use super::roots::ends_and_roots;
use crate::vector_f64::unit_or_zero;

/// Limits recursive subdivision, so that the work is bounded for any input.
const MAX_DEPTH: u32 = 16;

/// The four control points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Cubic(pub(super) [DVec2; 4]);

impl Cubic {
    /// The parts before and after `t`, by de Casteljau's algorithm.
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

    /// The coefficients of t, t² and t³ in the power basis.
    pub(super) fn coefficients(&self) -> [DVec2; 3] {
        let [a, b, c, d] = self.0;
        let (first, second, third) = (b - a, c - b, d - c);
        [first * 3.0, (second - first) * 3.0, (third - second) - (second - first)]
    }

    pub(super) fn velocity(&self, t: f64) -> DVec2 {
        let [a, b, c, d] = self.0;
        (b - a).lerp(c - b, t).lerp((c - b).lerp(d - c, t), t) * 3.0
    }

    /// The unit tangent. Where the velocity is zero, as at a cusp, it is the direction in which the
    /// curve leaves the point, or at `t` = 1 the direction in which it arrives.
    pub(super) fn tangent(&self, t: f64) -> DVec2 {
        let [a, b, c, d] = self.0;
        let candidates = if t < 1.0 {
            let [here, _, next, last] = self.split(t).1.0;
            [self.velocity(t), next - here, last - here]
        } else {
            [d - c, d - b, d - a]
        };
        let direction = candidates
            .into_iter()
            .find(|direction| direction.length() > 1e-12 * self.control_polygon_length());
        direction.map_or(DVec2::ZERO, unit_or_zero)
    }

    /// The end points, and every point where x or y has a local extremum.
    pub(super) fn extremes(&self) -> impl Iterator<Item = DVec2> + use<> {
        let (cubic, [c1, c2, c3]) = (*self, self.coefficients());
        let per_axis = [[c1.x, c2.x, c3.x], [c1.y, c2.y, c3.y]];
        let roots =
            per_axis.map(|[c1, c2, c3]| ends_and_roots([c1, 2.0 * c2, 3.0 * c3, 0.0, 0.0, 0.0]));
        roots.into_iter().flatten().map(move |t| cubic.at(t))
    }

    /// The `t` of the nearest point, and its distance.
    pub(super) fn nearest(&self, point: DVec2) -> (f64, f64) {
        let [c1, c2, c3] = self.coefficients();
        // The squared distance is stationary where (curve - point) · velocity = 0, which is a
        // quintic in t. Compare its roots and the two ends.
        let mut product = [0.0; 6];
        for (i, offset) in [self.0[0] - point, c1, c2, c3].into_iter().enumerate() {
            for (j, velocity) in [c1, c2 * 2.0, c3 * 3.0].into_iter().enumerate() {
                product[i + j] += offset.dot(velocity);
            }
        }
        let candidates = ends_and_roots(product).map(|t| (t, (self.at(t) - point).length()));
        candidates
            .into_iter()
            .fold(candidates[0], |best, next| if next.1 < best.1 { next } else { best })
    }

    /// The arc length, by Gravesen's method. The length lies between those of the chord and of the
    /// control polygon, even at a cusp. So subdivide until the two nearly agree, and take their
    /// mean.
    pub(super) fn length(&self) -> f64 {
        self.length_within(1e-4 * self.control_polygon_length(), MAX_DEPTH)
    }

    fn length_within(&self, tolerance: f64, depth_left: u32) -> f64 {
        let (chord, polygon) = ((self.0[3] - self.0[0]).length(), self.control_polygon_length());
        if depth_left > 0 && polygon - chord > tolerance {
            let (first, second) = self.split(0.5);
            [first, second]
                .iter()
                .map(|half| half.length_within(tolerance / 2.0, depth_left - 1))
                .sum()
        } else {
            (chord + polygon) / 2.0
        }
    }

    /// Appends the vertices of a polyline that stays within `tolerance`, without the start point.
    /// It subdivides at the midpoint until the control points are close enough to the chord.
    pub(super) fn flatten(&self, tolerance: f64, points: &mut Vec<Vec2>) {
        let finest = f64::from(f32::EPSILON) * self.control_polygon_length();
        self.flatten_within(tolerance.max(finest), MAX_DEPTH, points);
    }

    fn flatten_within(&self, tolerance: f64, depth_left: u32, points: &mut Vec<Vec2>) {
        let [a, b, c, d] = self.0;
        let (direction, chord) = (unit_or_zero(d - a), (d - a).length());
        let distance_to_chord = |control: DVec2| {
            (control - a - direction * (control - a).dot(direction).min(chord).max(0.0)).length()
        };
        // The Bernstein weights of the two inner control points add up to at most 3/4.
        if depth_left > 0 && 0.75 * distance_to_chord(b).max(distance_to_chord(c)) > tolerance {
            let (first, second) = self.split(0.5);
            first.flatten_within(tolerance, depth_left - 1, points);
            second.flatten_within(tolerance, depth_left - 1, points);
        } else {
            points.push(d.as_vec2());
        }
    }

    /// The points at `t` = 0, 1/`count` … 1, by forward differencing: three additions each.
    pub(super) fn steps(&self, count: u32) -> impl Iterator<Item = Vec2> + use<> {
        let (count, [mut point, .., end], [c1, c2, c3]) =
            (count.max(1), self.0, self.coefficients());
        let step = 1.0 / f64::from(count);
        let (c1, c2, c3) = (c1 * step, c2 * (step * step), c3 * (step * step * step));
        let (mut first, mut second, third) = (c1 + c2 + c3, c2 * 2.0 + c3 * 6.0, c3 * 6.0);
        let before_end = (0..count).map(move |_| {
            let here = point;
            (point, first, second) = (point + first, first + second, second + third);
            here
        });
        before_end.chain([end]).map(|vector| vector.as_vec2())
    }

    fn control_polygon_length(&self) -> f64 {
        self.0.windows(2).map(|edge| (edge[1] - edge[0]).length()).sum()
    }
}
