//! Ray casts and shape casts: moves `a` in a straight line until it meets `b`.
//!
//! A sweep is a ray from the origin against the Minkowski difference, grown by both radii. A ray is
//! the sweep of a point.
//!
//! 1. Project both shapes across the path. If the projections are apart, it is a miss.
//! 2. If the shapes start overlapping or touching, the nearest features decide.
//! 3. Otherwise take the edge whose line the ray crosses last, as in Cyrus-Beck clipping, and walk
//!    from there to the edge or the rounded corner that the ray really enters.

use math101_core::raw::{direction_and_length, sqrt};
use math101_core::{Ray, Vec2};
use wide::f32x8;

use super::cores::ConvexCore;
use super::minkowski::{Feature, MinkowskiEdge, MinkowskiVertex, NormalCone};
use super::pair::Pair;
use super::sat::{EXCLUDED, Sat, SatAgainst};
use crate::convex::hit::CastHit;
use crate::math::scalar::{max, min};
use crate::math::tolerance::PARALLEL_TO_PATH;

/// A move by `motion * toi`, for `toi` from 0 to `limit`.
pub(super) struct CastPath {
    motion: Vec2,
    limit: f32,
    /// A unit vector, even where there is no motion.
    direction: Vec2,
    /// The length of `motion`.
    speed: f32,
}

impl CastPath {
    #[inline(always)]
    pub(super) fn of_ray(ray: &Ray) -> Self {
        let motion = ray.direction();
        let (direction, speed) = if motion == Vec2::ZERO { (Vec2::X, 0.0) } else { (motion, 1.0) };
        Self { motion, limit: ray.length(), direction, speed }
    }

    #[inline(always)]
    pub(super) fn of_sweep(motion: Vec2) -> Self {
        let (direction, speed) = direction_and_length(motion, Vec2::X);
        Self { motion, limit: 1.0, direction, speed }
    }
}

/// Rays and sweeps differ in what a graze counts as.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum CastKind {
    /// Hits what it grazes, so that it cannot slip through a joint.
    Ray,
    /// Misses what it grazes, and takes the least opposing normal at a corner, so that it cannot
    /// snag.
    Sweep,
}

impl<A: SatAgainst<B>, B: ConvexCore> Pair<'_, A, B> {
    #[inline(always)]
    pub(super) fn cast(&self, path: &CastPath, kind: CastKind) -> Option<CastHit> {
        let (tolerance, radius) = (self.frame.contact_tolerance(), self.frame.radius);
        let is_in_path = self.overlaps_across_path(
            path,
            if kind == CastKind::Ray { -tolerance / 2.0 } else { tolerance },
        );
        if !(is_in_path & (path.speed < f32::INFINITY) & (path.limit >= 0.0)) {
            return None;
        }

        let sat = A::sat(self);
        let mut is_touching = false;
        if !sat.any_gap_over(radius + tolerance) {
            let nearest = self.nearest(&sat);
            let (gap, normal) = (nearest.gap, nearest.edge.normal);
            if gap < -tolerance {
                return Some(self.hit(0.0, &nearest.edge, Vec2::ZERO, -gap));
            }
            let is_flush = gap <= tolerance && gap <= self.contact_tolerance_along(normal);
            // A ray's origin was put on the surface. A shape was moved there, and that move's error
            // can point in any direction, so a sweep gets the wider tolerance.
            is_touching = is_flush || kind == CastKind::Sweep && gap <= tolerance;
            if is_touching && !self.is_closing(&sat, normal, path) {
                return None;
            }
            if is_flush {
                let hit = self.hit(0.0, &nearest.edge, Vec2::ZERO, 0.0);
                return Some(self.least_opposing_normal(hit, &sat, path, kind, tolerance));
            }
        }

        let (toi, edge) = self.entry(&sat, path)?;
        // A negative time of impact is a miss, unless they start in contact and are closing.
        if ((toi < 0.0) & !is_touching) | (toi > path.limit) {
            return None;
        }
        let toi = max(toi, 0.0);
        debug_assert!((0.0..=path.limit).contains(&toi));
        let hit = self.hit(toi, &edge, path.motion * toi, 0.0);
        let lateral = |vertex: MinkowskiVertex| path.direction.perp_dot(self.offset(vertex)).abs();
        if kind == CastKind::Sweep && min(lateral(edge.start), lateral(edge.end)) <= tolerance {
            // It hits at a vertex. Half the tolerance is left for the error of the move to there.
            return Some(self.least_opposing_normal(hit, &sat, path, kind, tolerance / 2.0));
        }
        Some(hit)
    }

    /// Whether the shapes' projections across the path overlap by more than `depth`.
    #[inline(always)]
    fn overlaps_across_path(&self, path: &CastPath, depth: f32) -> bool {
        let (side, reach) = (path.direction.perp(), self.frame.radius - depth);
        let (low, high) = self.a.project(side);
        self.b.projection_overlaps(side, low - reach, high + reach)
    }

    fn contact_tolerance_along(&self, normal: Vec2) -> f32 {
        let extent = |axis: Vec2| {
            let ((low_a, high_a), (low_b, high_b)) = (self.a.project(axis), self.b.project(axis));
            max(max(high_a, high_b), -min(low_a, low_b)) + self.frame.radius
        };
        self.frame.contact_tolerance_along(normal, || Vec2::new(extent(Vec2::X), extent(Vec2::Y)))
    }

    /// Whether the motion closes every axis on which the shapes touch. If it leaves one open, they
    /// slide along or part.
    #[inline(always)]
    fn is_closing(&self, sat: &impl Sat, nearest_normal: Vec2, path: &CastPath) -> bool {
        let (widest_unopposed_gap, _) = sat.best(|edges| {
            edges
                .normals
                .along(path.direction)
                .simd_gt(PARALLEL_TO_PATH)
                .select(EXCLUDED, edges.gaps)
        });
        path.speed > 0.0
            && nearest_normal.dot(path.direction) > PARALLEL_TO_PATH
            && self.overlaps_across_path(path, self.frame.contact_tolerance())
            && widest_unopposed_gap - self.frame.radius < -self.frame.contact_tolerance()
    }

    /// The time of impact and the feature at which the path's line enters the rounded Minkowski
    /// difference. The caller has checked that it does. `None` if the time is not finite.
    #[inline(always)]
    fn entry(&self, sat: &impl Sat, path: &CastPath) -> Option<(f32, MinkowskiEdge)> {
        let (direction, radius) = (path.direction, self.frame.radius);
        // The line is inside a convex polygon once it has crossed all edges that face it.
        let (_, last) = sat.best(|edges| {
            let closing = edges.normals.along(direction);
            let distance = ((edges.gaps - radius) / closing).fast_max(f32x8::splat(f32::MIN));
            closing.simd_gt(PARALLEL_TO_PATH).select(distance, EXCLUDED)
        });
        let feature = match sat.edge(last) {
            Some(last) => self.walk(
                last,
                |offset, normal| direction.perp_dot(offset - normal * radius),
                |normal| normal.dot(direction) > PARALLEL_TO_PATH,
            ),
            None => {
                let vertex =
                    MinkowskiVertex { a: self.a.support(direction), b: self.b.support(-direction) };
                Feature::Vertex(
                    vertex,
                    NormalCone { from: -direction.perp(), to: direction.perp(), winding: 1.0 },
                )
            }
        };
        let (toi, edge) = match feature {
            Feature::Edge(edge) => (self.edge_entry(&edge, path), edge),
            Feature::Vertex(vertex, cone) => {
                let (distance, normal) = arc_entry(self.offset(vertex), radius, direction, cone);
                (distance / path.speed, MinkowskiEdge::at_vertex(vertex, normal))
            }
        };
        toi.is_finite().then_some((toi, edge))
    }

    /// The time at which the path crosses `edge`.
    #[inline(always)]
    fn edge_entry(&self, edge: &MinkowskiEdge, path: &CastPath) -> f32 {
        let to_surface = edge.normal * self.frame.radius;
        let [start, end] = [edge.start, edge.end].map(|vertex| self.offset(vertex));
        let toi = (start.dot(edge.normal) - self.frame.radius) / edge.normal.dot(path.motion);
        // At a shallow angle that quotient is mostly rounding error, so clamp it to the edge's
        // ends.
        let [start, end] = [start, end].map(|offset| (offset - to_surface).dot(path.direction));
        max(min(toi, max(start, end) / path.speed), min(start, end) / path.speed)
    }

    #[inline(always)]
    fn hit(&self, toi: f32, edge: &MinkowskiEdge, travel: Vec2, depth: f32) -> CastHit {
        let (_, point) = self.on_surfaces(self.witness_points(edge, travel), edge.normal);
        CastHit { toi, point: self.frame.to_world(point), normal: Vec2::ZERO - edge.normal, depth }
    }

    /// Where two sharp corners meet, several edges fit the hit within `tolerance`. Gives a sweep
    /// the normal of the one that opposes it least.
    #[inline(always)]
    fn least_opposing_normal(
        &self,
        hit: CastHit,
        sat: &impl Sat,
        path: &CastPath,
        kind: CastKind,
        tolerance: f32,
    ) -> CastHit {
        if kind == CastKind::Ray || self.frame.radius > tolerance {
            return hit;
        }
        let (_, least_opposing) = sat.best(|edges| {
            let closing = edges.normals.along(path.direction);
            let gaps = edges.gaps - self.frame.radius - closing * (hit.toi * path.speed);
            (gaps.simd_ge(-tolerance) & closing.simd_gt(PARALLEL_TO_PATH))
                .select(-closing, EXCLUDED)
        });
        CastHit {
            normal: sat.edge(least_opposing).map_or(hit.normal, |edge| Vec2::ZERO - edge.normal),
            ..hit
        }
    }
}

/// The distance and the normal at which a line enters the arc round the vertex at `offset`. A line
/// that just misses the arc grazes it.
#[inline(always)]
fn arc_entry(
    offset: Vec2,
    radius: f32,
    direction: Vec2,
    NormalCone { from, to, winding }: NormalCone,
) -> (f32, Vec2) {
    let lateral = max(min(direction.perp_dot(offset), radius), -radius);
    let (radius_f64, lateral_f64) = (f64::from(radius), f64::from(lateral));
    let ahead = sqrt((radius_f64 - lateral_f64) * (radius_f64 + lateral_f64)) as f32;
    let normal = if radius >= f32::MIN_POSITIVE {
        direction * (ahead / radius) + direction.perp() * (lateral / radius)
    } else {
        // A sharp corner takes the normal of an edge, unless both run along the path.
        let squarest = if from.dot(direction) >= to.dot(direction) { from } else { to };
        if squarest.dot(direction) > PARALLEL_TO_PATH {
            return (offset.dot(direction), squarest);
        }
        direction
    };
    if (winding * from.perp_dot(normal) >= 0.0) & (winding * normal.perp_dot(to) >= 0.0) {
        return (offset.dot(direction) - ahead, normal);
    }
    // Near a graze, rounding can put the normal outside the cone: take the nearer end of the arc.
    let normal =
        if normal.distance_squared(from) <= normal.distance_squared(to) { from } else { to };
    ((offset - normal * radius).dot(direction), normal)
}
