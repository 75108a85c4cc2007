//! Moves `a` in a straight line until it meets `b`.

use math101_core::Vec2;
use math101_core::raw::sqrt;
use wide::f32x8;

use super::axes::{Against, Axes, NEVER};
use super::outline::Outline;
use super::ring::{Cone, Corner, Edge, Place};
use super::{Pair, max, min};

/// The sine of an angle too small for rounded unit vectors to tell from none.
const PARALLEL: f32 = 4.0 * f32::EPSILON;

/// A move by `motion * at`, for `at` from 0 to `limit`.
pub(crate) struct Path {
    pub(crate) motion: Vec2,
    pub(crate) limit: f32,
    /// A unit vector, even where there is no motion.
    pub(crate) heading: Vec2,
    /// The length of `motion`.
    pub(crate) speed: f32,
}

/// Rays and sweeps differ only at corners.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    /// Hits what it grazes, so that it cannot slip through a joint.
    Ray,
    /// Misses what it grazes and glances off corners, so that it cannot snag.
    Sweep,
}

#[derive(Clone, Copy)]
pub(crate) struct Hit {
    pub(crate) at: f32,
    /// In world space, on `b`.
    pub(crate) point: Vec2,
    /// Out of `b`.
    pub(crate) normal: Vec2,
    /// More than zero only where `a` started inside.
    pub(crate) depth: f32,
}

impl<A: Against<B>, B: Outline> Pair<'_, A, B> {
    #[inline(always)]
    pub(crate) fn cast(&self, path: &Path, kind: Kind) -> Option<Hit> {
        let (touch, radius) = (self.frame.touch(), self.frame.radius);
        let in_line = self.bites(path, if kind == Kind::Ray { -touch / 2.0 } else { touch });
        if !(in_line & (path.speed < f32::INFINITY) & (path.limit >= 0.0)) {
            return None;
        }

        let axes = A::axes(self);
        let mut is_touching = false;
        if !axes.any_gap_over(radius + touch) {
            let nearest = self.nearest(&axes);
            let (gap, normal) = (nearest.gap, nearest.edge.normal);
            if gap < -touch {
                return Some(self.hit(0.0, &nearest.edge, Vec2::ZERO, -gap));
            }
            let is_flush = gap <= touch && gap <= self.touch_along(normal);
            // A ray starts from a point that was put on the surface. A shape was moved there, and
            // brings the rounding of that move, in whichever direction it came from.
            is_touching = is_flush || kind == Kind::Sweep && gap <= touch;
            if is_touching && !self.presses_in(&axes, normal, path) {
                return None;
            }
            if is_flush {
                let hit = self.hit(0.0, &nearest.edge, Vec2::ZERO, 0.0);
                return Some(self.glancing(hit, &axes, path, kind, touch));
            }
        }

        let (at, edge) = self.entry(&axes, path)?;
        // An entry behind the start means that `b` has been passed, unless it is being pressed.
        if ((at < 0.0) & !is_touching) | (at > path.limit) {
            return None;
        }
        let at = max(at, 0.0);
        let hit = self.hit(at, &edge, path.motion * at, 0.0);
        let aside = |corner: Corner| path.heading.perp_dot(self.offset(corner)).abs();
        if kind == Kind::Sweep && min(aside(edge.start), aside(edge.end)) <= touch {
            // The other half is for the rounding of the move to there.
            return Some(self.glancing(hit, &axes, path, kind, touch / 2.0));
        }
        Some(hit)
    }

    /// Whether the shapes, seen along the path, overlap by more than `depth`.
    #[inline(always)]
    fn bites(&self, path: &Path, depth: f32) -> bool {
        let (side, reach) = (path.heading.perp(), self.frame.radius - depth);
        let (low, high) = self.a.span(side);
        self.b.reaches(side, low - reach, high + reach)
    }

    fn touch_along(&self, normal: Vec2) -> f32 {
        let extent = |axis: Vec2| {
            let ((low_a, high_a), (low_b, high_b)) = (self.a.span(axis), self.b.span(axis));
            max(max(high_a, high_b), -min(low_a, low_b)) + self.frame.radius
        };
        self.frame.touch_along(normal, || Vec2::new(extent(Vec2::X), extent(Vec2::Y)))
    }

    /// Whether shapes that touch close in along every axis on which they touch.
    #[inline(always)]
    fn presses_in(&self, axes: &impl Axes, nearest_normal: Vec2, path: &Path) -> bool {
        let (widest_open_gap, _) = axes.best(|faces| {
            faces.normals.along(path.heading).simd_gt(PARALLEL).select(NEVER, faces.gaps)
        });
        path.speed > 0.0
            && nearest_normal.dot(path.heading) > PARALLEL
            && self.bites(path, self.frame.touch())
            && widest_open_gap - self.frame.radius < -self.frame.touch()
    }

    /// Where the path's line enters the ring grown by the radii, given that it does. `None` if
    /// that is plainly past the end of the path.
    #[inline(always)]
    fn entry(&self, axes: &impl Axes, path: &Path) -> Option<(f32, Edge)> {
        let (heading, radius) = (path.heading, self.frame.radius);
        // The last edge whose line is crossed.
        let (_, last) = axes.best(|faces| {
            let closing = faces.normals.along(heading);
            let distance = ((faces.gaps - radius) / closing).fast_max(f32x8::splat(f32::MIN));
            closing.simd_gt(PARALLEL).select(distance, NEVER)
        });
        let place = match axes.edge(last) {
            Some(last) => self.walk(
                last,
                |offset, normal| heading.perp_dot(offset - normal * radius),
                |normal| normal.dot(heading) > PARALLEL,
            ),
            None => {
                let corner = Corner { a: self.a.support(heading), b: self.b.support(-heading) };
                Place::Corner(corner, Cone { from: -heading.perp(), to: heading.perp(), turn: 1.0 })
            }
        };
        let (at, edge) = match place {
            Place::Edge(edge) => (self.edge_entry(&edge, path), edge),
            Place::Corner(corner, cone) => {
                let (distance, normal) = corner_entry(self.offset(corner), radius, heading, cone);
                (distance / path.speed, Edge::at_corner(corner, normal))
            }
        };
        at.is_finite().then_some((at, edge))
    }

    #[inline(always)]
    fn edge_entry(&self, edge: &Edge, path: &Path) -> f32 {
        let rounding = edge.normal * self.frame.radius;
        let [start, end] = [edge.start, edge.end].map(|corner| self.offset(corner));
        let at = (start.dot(edge.normal) - self.frame.radius) / edge.normal.dot(path.motion);
        // At a shallow angle that quotient is mostly noise, so keep it between the edge's ends.
        let [start, end] = [start, end].map(|offset| (offset - rounding).dot(path.heading));
        max(min(at, max(start, end) / path.speed), min(start, end) / path.speed)
    }

    #[inline(always)]
    fn hit(&self, at: f32, edge: &Edge, travel: Vec2, depth: f32) -> Hit {
        let (_, point) = self.on_surfaces(self.facing_points(edge, travel), edge.normal);
        Hit { at, point: self.frame.to_world(point), normal: Vec2::ZERO - edge.normal, depth }
    }

    /// Where sharp corners meet, gives a sweep the normal that opposes it least, of all the edges
    /// that are no more than `tolerance` under it.
    #[inline(always)]
    fn glancing(&self, hit: Hit, axes: &impl Axes, path: &Path, kind: Kind, tolerance: f32) -> Hit {
        if kind == Kind::Ray || self.frame.radius > tolerance {
            return hit;
        }
        let (_, gentlest) = axes.best(|faces| {
            let closing = faces.normals.along(path.heading);
            let gaps = faces.gaps - self.frame.radius - closing * (hit.at * path.speed);
            (gaps.simd_ge(-tolerance) & closing.simd_gt(PARALLEL)).select(-closing, NEVER)
        });
        Hit {
            normal: axes.edge(gentlest).map_or(hit.normal, |edge| Vec2::ZERO - edge.normal),
            ..hit
        }
    }
}

/// The distance and the normal at which a line enters the arc round a corner. A line that just
/// misses the arc grazes it.
#[inline(always)]
fn corner_entry(
    offset: Vec2,
    radius: f32,
    heading: Vec2,
    Cone { from, to, turn }: Cone,
) -> (f32, Vec2) {
    let aside = max(min(heading.perp_dot(offset), radius), -radius);
    let (wide_radius, wide_aside) = (f64::from(radius), f64::from(aside));
    let ahead = sqrt((wide_radius - wide_aside) * (wide_radius + wide_aside)) as f32;
    let normal = if radius >= f32::MIN_POSITIVE {
        heading * (ahead / radius) + heading.perp() * (aside / radius)
    } else {
        heading
    };
    if (turn * from.perp_dot(normal) >= 0.0) & (turn * normal.perp_dot(to) >= 0.0) {
        return (offset.dot(heading) - ahead, normal);
    }
    // Near a graze, rounding can tip the normal off the arc: take the arc's end.
    let normal =
        if normal.distance_squared(from) <= normal.distance_squared(to) { from } else { to };
    ((offset - normal * radius).dot(heading), normal)
}
