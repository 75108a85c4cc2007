//! Rays and sweeps against solids.

use core::ops::ControlFlow::{Break, Continue};

use math101_core::raw::{View, direction_and_length};
use math101_core::{Aabb, Ray, Vec2};

use super::contact;
use super::part::Part;
use super::part_set::{PartSet, Parts};
use crate::convex;
use crate::convex::CastKind;
use crate::convex::hit::{CastHit, SweepHit};
use crate::math::aabb::Bounds;
use crate::math::scalar::max;
use crate::math::tolerance::{PARALLEL_NORMALS, THIN_SHAPE};

/// A platform's face that is within 60° of its direction stops what moves sideways too, so that
/// one can walk up a one-way slope.
const ONE_WAY_MIN_COS: f32 = 0.5;

/// Where `ray` first meets `solid`. The fraction is a distance.
pub(crate) fn raycast(ray: &Ray, solid: &PartSet<'_>) -> Option<SweepHit> {
    let origin = ray.origin();
    let tip = PartSet::of_point(&origin);
    let (motion, limit) = (ray.direction(), ray.length());
    Cast { a: &tip, b: solid, motion, limit, kind: CastKind::Ray, line: Some(*ray) }.run()
}

pub(crate) fn sweep(a: &PartSet<'_>, motion: Vec2, b: &PartSet<'_>) -> Option<SweepHit> {
    if a.has_parts() && line_of(b, motion).is_some() {
        // Only the first shape is checked for running along a seam.
        let hit = sweep(b, -motion, a)?;
        let point = hit.point + motion * hit.fraction - hit.normal * hit.depth;
        return Some(SweepHit { point, normal: Vec2::ZERO - hit.normal, ..hit });
    }
    let line = if b.has_parts() { line_of(a, motion) } else { None };
    Cast { a, b, motion, limit: 1.0, kind: CastKind::Sweep, line }.run()
}

/// The path of the leading point of a shape that has no width across `motion`.
fn line_of(shape: &PartSet<'_>, motion: Vec2) -> Option<Ray> {
    let Parts::One(view) = shape.parts else { return None };
    let part = Part { view: View { pose: shape.pose, ..view }, index: 0, one_way: None };
    let (heading, length) = direction_and_length(shape.turned_back(motion), Vec2::X);
    let lead = part.support(heading);
    let width = part.reach_past(lead, heading.perp()) + part.reach_past(lead, -heading.perp());
    let lead = shape.pose.map_or(lead, |pose| pose.transform_point(lead));
    // As thin as the contact tolerance, which grows with the distance to what is touched.
    let touch = 4.0 * part.world_rounding() + THIN_SHAPE * length;
    (width <= touch && touch.is_finite() && length > 0.0).then(|| Ray::new(lead, motion, length))
}

struct Cast<'a> {
    a: &'a PartSet<'a>,
    b: &'a PartSet<'a>,
    motion: Vec2,
    limit: f32,
    kind: CastKind,
    /// The path, if `a` is so thin that it could run along a seam and only graze the parts.
    line: Option<Ray>,
}

impl Cast<'_> {
    fn run(&self) -> Option<SweepHit> {
        let (mut first, mut inside): (Option<SweepHit>, Option<SweepHit>) = (None, None);
        let mut limit = self.limit;
        self.a.parts_along(|| self.b.bounds(), -self.motion, limit, &mut |of_a| {
            self.b.parts_along(|| of_a.bounds(), self.motion, limit, &mut |of_b| {
                let part = self.b.part_index(of_a, of_b);
                match self.own_hit(of_a, of_b) {
                    Some(hit) if hit.depth > 0.0 && of_a.one_way.or(of_b.one_way).is_none() => {
                        (inside, limit) = (Some(SweepHit::new(hit, part)), -1.0);
                    }
                    Some(hit)
                        if hit.depth == 0.0
                            && first.is_none_or(|first| hit.toi < first.fraction) =>
                    {
                        if let Some(hit) = self.on_surface(of_a, of_b, hit) {
                            (first, limit) = (Some(SweepHit::new(hit, part)), limit.min(hit.toi));
                        }
                    }
                    _ => {}
                }
                limit
            });
            limit
        });
        match inside {
            Some(_) => self.penetration_hit(0.0).or(inside),
            None => self.along_seam().or(first),
        }
    }

    fn own_hit(&self, of_a: &Part<'_>, of_b: &Part<'_>) -> Option<CastHit> {
        let Some(line) = &self.line else {
            return convex::cast_shape(&of_a.view, &of_b.view, self.motion);
        };
        if self.kind == CastKind::Ray {
            return convex::cast_ray(&of_a.view, &of_b.view, line);
        }
        convex::cast_shape(&of_a.view, &of_b.view, self.motion).or_else(|| {
            let graze = convex::cast_ray(&of_a.view, &of_b.view, line)?;
            let (point, side) =
                (self.b.to_local(graze.point), self.b.turned_back(self.motion).perp());
            let side = direction_and_length(side, Vec2::X).0;
            let tolerance = tolerance(of_a, of_b);
            let is_blocked = self.b.reaches_past(point, side, tolerance)
                && self.b.reaches_past(point, -side, tolerance);
            is_blocked.then_some(CastHit { toi: graze.toi / line.length(), ..graze })
        })
    }

    /// A hit from outside, with a normal that the surface has. `None` if the surface lets it pass.
    fn on_surface(&self, of_a: &Part<'_>, of_b: &Part<'_>, hit: CastHit) -> Option<CastHit> {
        let tolerance = tolerance(of_a, of_b);
        // Where the hit point is on `a` before it moves.
        let on_a = hit.point - self.motion * hit.toi;
        let is_exposed = self.b.is_hit_exposed(of_b, hit.normal, hit.point, tolerance)
            && self.a.is_hit_exposed(of_a, -hit.normal, on_a, tolerance);
        let normal =
            if is_exposed { hit.normal } else { self.exposed_normal(of_a, of_b, &hit, tolerance)? };
        (stops(self.b, of_b, normal, self.motion) && stops(self.a, of_a, -normal, -self.motion))
            .then_some(CastHit { normal, ..hit })
    }

    /// The normal of an exposed edge at the hit point that the motion runs into: for a sweep the
    /// gentlest, and for a ray the squarest.
    fn exposed_normal(
        &self,
        of_a: &Part<'_>,
        of_b: &Part<'_>,
        hit: &CastHit,
        tolerance: f32,
    ) -> Option<Vec2> {
        let heading = direction_and_length(self.motion, Vec2::X).0;
        let mut best: Option<((bool, f32), Vec2)> = None;
        let mut has_surface = false;
        let on_a = hit.point - self.motion * hit.toi;
        let sides = [
            (self.b, hit.point, self.a, of_a, on_a, 1.0),
            (self.a, on_a, self.b, of_b, hit.point, -1.0),
        ];
        for (solid, point, other, others, on_other, sign) in sides {
            if !solid.has_parts() {
                continue;
            }
            solid.normals_at(solid.to_local(point), tolerance, &mut |part, outwards| {
                has_surface = true;
                let outwards = solid.turned(outwards);
                let closing = -sign * outwards.dot(heading);
                let behind =
                    others.reach_past(other.to_local(on_other), other.turned_back(-outwards));
                // A sharp tip may have slipped into the seam by rounding, and so be past the edge.
                // But to be past a platform or a thin wall is to be on its other side.
                let is_past = behind > 2.0 * tolerance;
                let rank = (is_past, if self.kind == CastKind::Ray { -closing } else { closing });
                if closing > PARALLEL_NORMALS
                    && !(is_past && (part.one_way.is_some() || part.view.core.count() == 2))
                    && stops(solid, part, outwards, self.motion * sign)
                    && best.is_none_or(|best| rank < best.0)
                {
                    best = Some((rank, outwards * sign + 0.0));
                }
            });
        }
        if has_surface { best.map(|best| best.1) } else { Some(hit.normal) }
    }

    /// The hit of a thin shape that starts on an internal edge, or at its mouth and heads down it.
    /// Each part by itself would take that for sliding along its surface.
    fn along_seam(&self) -> Option<SweepHit> {
        let line = self.line.filter(|line| self.b.has_parts() && line.length() >= 0.0)?;
        let solid = self.b.without_one_way();
        let (start, heading) = (solid.to_local(line.origin()), solid.turned_back(line.direction()));
        let around = Aabb::from_corners(line.origin(), line.origin()).padded();
        let (mut touched, mut tolerance) = (0, 0.0_f32);
        let _ = solid.parts_in(&around.to_local(solid.pose), &mut |part| {
            let reach = 8.0 * part.world_rounding();
            if part.view.core.count() > 2 && part.distance_to(start).0 <= reach {
                (touched, tolerance) = (touched + 1, tolerance.max(reach));
            }
            Continue(())
        });
        if touched < 2 || !heading.is_finite() {
            return None;
        }

        let (mut has_surface, mut entry): (bool, Option<(f32, Vec2, u32)>) = (false, None);
        solid.normals_at(start, tolerance, &mut |part, normal| {
            has_surface = true;
            let closing = -normal.dot(heading);
            if closing > entry.map_or(PARALLEL_NORMALS, |entry| entry.0) {
                entry = Some((closing, normal, part.index));
            }
        });
        if !has_surface {
            return self.penetration_hit(tolerance);
        }
        let (_, normal, part) = entry.filter(|_| line.length() > 0.0)?;
        let hit = CastHit {
            toi: 0.0,
            point: line.origin(),
            normal: solid.turned(normal) + 0.0,
            depth: 0.0,
        };
        // Off the surface by more than this, the parts' own hits are right.
        let is_on_surface = solid.is_inside(start, tolerance / 8.0, None);
        let heads_in =
            solid.is_inside(start + heading * 4.0 * tolerance, tolerance / 8.0, Some(tolerance));
        (is_on_surface && heads_in).then_some(SweepHit::new(hit, part))
    }

    /// The hit of a cast that starts inside.
    fn penetration_hit(&self, margin: f32) -> Option<SweepHit> {
        let manifold =
            contact::deepest(&self.a.without_one_way(), &self.b.without_one_way(), margin)?;
        Some(SweepHit {
            fraction: 0.0,
            point: manifold.points()[0].position - manifold.normal * (manifold.depth / 2.0),
            normal: Vec2::ZERO - manifold.normal,
            started_inside: true,
            depth: max(manifold.depth, 0.0),
            part: manifold.part,
        })
    }
}

/// How far from a corner the narrow phase may put a hit that is on it.
fn tolerance(of_a: &Part<'_>, of_b: &Part<'_>) -> f32 {
    4.0 * (of_a.world_rounding() + of_b.world_rounding())
}

/// Whether `part` stops what meets it with this `motion` and outward `normal`.
fn stops(solid: &PartSet<'_>, part: &Part<'_>, normal: Vec2, motion: Vec2) -> bool {
    part.one_way.map(|direction| solid.turned(direction)).is_none_or(|direction| {
        let facing = normal.dot(direction);
        facing >= ONE_WAY_MIN_COS || facing > PARALLEL_NORMALS && motion.dot(direction) < 0.0
    })
}

impl PartSet<'_> {
    /// The normal and the point are in world space.
    fn is_hit_exposed(&self, part: &Part<'_>, normal: Vec2, point: Vec2, tolerance: f32) -> bool {
        // Whatever hides the middle of an edge would have been hit first.
        let is_mid_edge = || {
            Self::face(part, self.turned_back(normal)).is_some_and(|face| {
                let (along, margin) =
                    (face.along(self.to_local(point)), f64::from(4.0 * tolerance));
                along > margin && along < face.along(face.to) - margin
            })
        };
        !self.has_parts() || is_mid_edge() || self.is_exposed(part, normal, [point; 2])
    }

    /// Whether a part that touches `point` reaches beyond it along `direction`.
    fn reaches_past(&self, point: Vec2, direction: Vec2, tolerance: f32) -> bool {
        let search =
            self.parts_in(&Aabb::from_corners(point, point).grown(tolerance), &mut |part| {
                let does = part.reach_past(point, direction) > tolerance
                    && part.distance_to(point).0 <= tolerance;
                if does { Break(()) } else { Continue(()) }
            });
        search.is_break()
    }

    /// Whether `point` is within `gap` of a part, and no surface is within `clearance` of it.
    fn is_inside(&self, point: Vec2, gap: f32, clearance: Option<f32>) -> bool {
        let search = self.parts_in(&Aabb::from_corners(point, point).grown(gap), &mut |part| {
            if part.distance_to(point).0 <= gap { Break(()) } else { Continue(()) }
        });
        let mut is_clear = true;
        if let Some(clearance) = clearance {
            self.normals_at(point, clearance, &mut |_, _| is_clear = false);
        }
        search.is_break() && is_clear
    }
}
