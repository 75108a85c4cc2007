//! Contacts between solids.
//!
//! Ghost-collision removal: a manifold whose normal comes from an internal edge is dropped if
//! another resolves that overlap, and otherwise is rebuilt on an exposed edge. If every normal is
//! internal, the nearest exposed edge is tried first.

use core::ops::ControlFlow::{self, Break, Continue};

use math101_core::glam::DVec2;
use math101_core::raw::{Core, Dynamic, View, bounds};
use math101_core::{Pose, Vec2};

use super::exposed_edges::EdgeSpan;
use super::part::Part;
use super::part_set::PartSet;
use crate::convex;
use crate::convex::manifold::{ContactPoint, Manifold};
use crate::math::aabb::Bounds;
use crate::math::plane_set::PlaneSet;
use crate::math::tolerance::PARALLEL_NORMALS;

/// How many different normals are kept, to drop the manifolds that they resolve.
const MAX_PLANES: usize = 6;

/// Visits the `.part` of each pair of parts that overlap.
pub(crate) fn overlapping(
    a: &PartSet<'_>,
    b: &PartSet<'_>,
    visit: &mut dyn FnMut(u32) -> ControlFlow<()>,
) -> ControlFlow<()> {
    a.pairs(b, 0.0, &mut |of_a, of_b| {
        if convex::overlaps::<Dynamic, Dynamic>(&of_a.view, &of_b.view) {
            visit(b.part_index(of_a, of_b))
        } else {
            Continue(())
        }
    })
}

pub(crate) fn overlaps(a: &PartSet<'_>, b: &PartSet<'_>) -> bool {
    overlapping(a, b, &mut |_| Break(())).is_break()
}

pub(crate) fn deepest(a: &PartSet<'_>, b: &PartSet<'_>, margin: f32) -> Option<Manifold> {
    let mut deepest = None;
    each(a, b, margin, &mut |manifold| keep_deeper(&mut deepest, manifold));
    deepest
}

/// Visits at least one manifold, if any parts are within `margin`.
pub(crate) fn each(a: &PartSet<'_>, b: &PartSet<'_>, margin: f32, visit: &mut dyn FnMut(Manifold)) {
    let query = Query { a, b, margin };
    let (mut pushes, mut internal) = (PlaneSet::<MAX_PLANES>::EMPTY, None);
    query.own_manifolds(&mut |of_a, of_b, own| {
        if query.is_exposed(of_a, of_b, &own) {
            pushes.add(own.normal, own.depth);
            visit(own);
        } else {
            keep_deeper(&mut internal, own);
        }
    });
    let Some(internal) = internal else { return };
    if pushes.is_empty() {
        query.own_manifolds(&mut |of_a, of_b, own| {
            if own == internal
                && pushes.is_empty()
                && let Some(manifold) = query.through_nearest_edge(of_a, of_b)
            {
                pushes.add(manifold.normal, manifold.depth);
                visit(manifold);
            }
        });
    }

    // Shallowest first, since that often settles the others. A list of pairs would allocate.
    let mut done = (f32::NEG_INFINITY, 0, 0);
    loop {
        let mut next: Option<((f32, u32, u32), Manifold)> = None;
        query.own_manifolds(&mut |of_a, of_b, own| {
            let is_resolved =
                |&(normal, depth): &(Vec2, f32)| would_part(-normal * depth, of_a, of_b);
            if !(query.is_exposed(of_a, of_b, &own) || pushes.planes().iter().any(is_resolved))
                && let Some(manifold) = query.through_touched_edge(of_a, of_b)
                && let rank = (manifold.depth, of_a.index, of_b.index)
                && rank > done
                && next.is_none_or(|next| rank < next.0)
            {
                next = Some((rank, manifold));
            }
        });
        let Some((rank, manifold)) = next else { break };
        done = rank;
        pushes.add(manifold.normal, manifold.depth);
        visit(manifold);
    }
    if pushes.is_empty() {
        visit(internal);
    }
}

fn keep_deeper(deepest: &mut Option<Manifold>, other: Manifold) {
    if deepest.is_none_or(|deepest| other.depth > deepest.depth) {
        *deepest = Some(other);
    }
}

/// Whether moving `of_a` by `push` takes it out of `of_b`.
fn would_part(push: Vec2, of_a: &Part<'_>, of_b: &Part<'_>) -> bool {
    let pose = Some(Pose::from(push) * of_a.view.pose.unwrap_or_default());
    let rounding = of_a.world_rounding().max(of_b.world_rounding());
    convex::separation(&View { pose, ..of_a.view }, &of_b.view).distance >= -rounding
}

struct Query<'a> {
    a: &'a PartSet<'a>,
    b: &'a PartSet<'a>,
    margin: f32,
}

impl Query<'_> {
    fn own_manifolds(&self, visit: &mut dyn FnMut(&Part<'_>, &Part<'_>, Manifold)) {
        let _ = self.a.pairs(self.b, self.margin, &mut |of_a, of_b| {
            if let Some(own) =
                convex::contact::<Dynamic, Dynamic>(&of_a.view, &of_b.view, self.margin)
            {
                visit(of_a, of_b, self.with_part_index(own, of_a, of_b));
            }
            Continue(())
        });
    }

    fn with_part_index(&self, manifold: Manifold, of_a: &Part<'_>, of_b: &Part<'_>) -> Manifold {
        manifold
            .of_part(self.b.part_index(of_a, of_b), if self.b.has_parts() { of_a.index } else { 0 })
    }

    fn is_exposed(&self, of_a: &Part<'_>, of_b: &Part<'_>, manifold: &Manifold) -> bool {
        let points = manifold.points();
        let ends = [points[0].position, points[points.len() - 1].position];
        self.b.is_exposed(of_b, -manifold.normal, ends)
            && self.a.is_exposed(of_a, manifold.normal, ends)
    }

    /// Each side, those with parts first: whether it is `b`, the solid, its part, and the other's
    /// part.
    fn sides<'p>(
        &self,
        of_a: &'p Part<'p>,
        of_b: &'p Part<'p>,
    ) -> impl Iterator<Item = (bool, &PartSet<'_>, &'p Part<'p>, &'p Part<'p>)> {
        let (a, b) = ((false, self.a, of_a, of_b), (true, self.b, of_b, of_a));
        if self.b.has_parts() { [b, a] } else { [a, b] }.into_iter()
    }

    /// The shortest way out through an exposed edge of one part that the other touches.
    fn through_touched_edge(&self, of_a: &Part<'_>, of_b: &Part<'_>) -> Option<Manifold> {
        let mut best: Option<Manifold> = None;
        for (is_b, solid, part, other) in self.sides(of_a, of_b) {
            // A lone shape's edge can push on a corner, but only where it touches the surface.
            if !solid.has_parts() && best.is_none() {
                break;
            }
            let reach = self.margin + part.world_rounding();
            let is_touched = |edge: &EdgeSpan| distance(solid, edge, other) <= reach;
            let area = other.bounds().to_local(solid.pose).grown(reach);
            let _ = solid.exposed_edges(part, &area, is_touched, &mut |edge| {
                let manifold = through(solid, &edge, other, is_b);
                if manifold.depth >= -self.margin
                    && best.is_none_or(|best| manifold.depth < best.depth)
                    && self.is_exposed(of_a, of_b, &manifold)
                {
                    best = Some(manifold);
                }
                Continue(())
            });
        }
        Some(self.with_part_index(best?, of_a, of_b))
    }

    /// The way out for a part that may have sunk below the surface altogether: through the nearest
    /// exposed edge that adjoins the part that it is in.
    fn through_nearest_edge(&self, of_a: &Part<'_>, of_b: &Part<'_>) -> Option<Manifold> {
        let (mut best, mut nearest) = (None, f32::INFINITY);
        for (is_b, solid, part, other) in self.sides(of_a, of_b).filter(|side| side.1.has_parts()) {
            let (home, area) =
                (bounds(&part.local()).padded(), other.bounds().to_local(solid.pose));
            let limit = nearest.min(home.size().element_sum());
            solid.parts_around(&area, limit, &mut |neighbor| {
                let _ = solid.exposed_edges(
                    neighbor,
                    &home,
                    |edge| edge.bounds().intersects(&home),
                    &mut |edge| {
                        let (distance, manifold) =
                            (distance(solid, &edge, other), through(solid, &edge, other, is_b));
                        let distance = distance.max(manifold.depth);
                        if distance < nearest
                            && manifold.depth >= 0.0
                            && would_part(manifold.push_out(), of_a, of_b)
                        {
                            (best, nearest) = (Some(manifold), distance);
                        }
                        Continue(())
                    },
                );
                nearest.min(limit)
            });
        }
        Some(self.with_part_index(best?, of_a, of_b))
    }
}

fn distance(solid: &PartSet<'_>, edge: &EdgeSpan, other: &Part<'_>) -> f32 {
    let line = View { core: Core::Segment(&edge.from, &edge.to), radius: 0.0, pose: solid.pose };
    convex::separation(&line, &other.view).distance
}

/// The manifold for pushing `other` out through `edge`, which belongs to `b` if `is_b`.
fn through(solid: &PartSet<'_>, edge: &EdgeSpan, other: &Part<'_>, is_b: bool) -> Manifold {
    let place = |pose: Option<Pose>, point: Vec2| {
        let Pose { position, rotation } = pose.unwrap_or_default();
        let (x_axis, point) = (rotation.direction().as_dvec2(), point.as_dvec2());
        position.as_dvec2() + x_axis * point.x + x_axis.perp() * point.y
    };
    let (origin, normal) = (place(solid.pose, edge.from), solid.turned(edge.normal));
    let (up, length) = (normal.as_dvec2(), edge.along(edge.to));

    // The other's edge that faces this one best: x along it, and y above it.
    let down = other.view.pose.map_or(-normal, |pose| pose.rotation.inverse() * -normal);
    let facing = |index: &usize| other.view.core.vertex(*index).normal.distance_squared(down);
    let count = other.view.core.count();
    let first = (0..count).min_by(|a, b| facing(a).total_cmp(&facing(b))).unwrap_or(0);
    let [mut low, mut high] = [first, (first + 1) % count].map(|index| {
        let offset = place(other.view.pose, other.view.core.vertex(index).point) - origin;
        (
            DVec2 { x: offset.dot(up.perp()), y: offset.dot(up) - f64::from(other.view.radius) },
            index,
        )
    });
    if high.0.y < low.0.y {
        (low, high) = (high, low);
    }
    let (a, b) = (low.0, high.0);
    let is_over_edge = a.x != b.x && a.x.max(b.x) >= 0.0 && a.x.min(b.x) <= length;
    if is_over_edge {
        let clipped = |end: DVec2| a.lerp(b, (end.x.max(0.0).min(length) - a.x) / (b.x - a.x));
        high.0 = clipped(b);
        // A tip stays, even past the end of the edge: the push must take all of it out.
        if clipped(a).y - a.y <= f64::from(PARALLEL_NORMALS) * (b.x - a.x).abs() {
            low.0 = clipped(a);
        }
    }

    let point = |(at, index): (DVec2, usize)| ContactPoint {
        position: (origin + up.perp() * at.x + up * (at.y / 2.0)).as_vec2(),
        depth: 0.0 - at.y as f32,
        id: !(index as u32),
    };
    let has_two = is_over_edge && high.0.y <= 0.0 && high.0.x != low.0.x;
    Manifold::new(if is_b { -normal } else { normal }, point(low), has_two.then(|| point(high)))
}

impl PartSet<'_> {
    /// The `.part` of a result, where this is the second argument.
    pub(super) const fn part_index(&self, of_first: &Part<'_>, own: &Part<'_>) -> u32 {
        if self.has_parts() { own.index } else { of_first.index }
    }
}
