//! An eye that is on or in a solid.
//!
//! A wall that passes within rounding of the eye has no bearings to speak of. So a convex part that
//! the eye touches gives no walls. It blocks the wedge of directions that lead into it instead,
//! which is its whole shadow. On a seam inside a solid, the wedges add up to a full turn.

use alloc::vec::Vec;
use core::ops::ControlFlow::{self, Break, Continue};

use math101_core::glam::DVec2;
use math101_core::raw::View;
use math101_core::{Aabb, Vec2};

use super::horizon::Horizon;
use super::placed::{Placed, each_chain};
use crate::broad::obb_tree::Obb;
use crate::composite::surface::edge::{Edge, End, ONE_WAY_MIN_COS};
use crate::math::aabb::Bounds;
use crate::math::tolerance::{AABB_PADDING, PARALLEL_NORMALS};
use crate::query::collidable::sealed::Sealed;
use crate::world::source::Source;

/// Returns the collider's index and the part of all that `eye` touches, sorted. `None` if it is
/// inside a part.
pub(super) fn block_at_eye(
    source: &dyn Source,
    eye: Vec2,
    horizon: &mut Horizon,
) -> Option<Vec<(u32, u32)>> {
    let (dot, mut touched, mut is_inside) = (Aabb::from_ordered(eye, eye), Vec::new(), false);
    source.within(&dot, &mut |near| {
        let (placed, parts) = (Placed::new(near.collider, eye), near.collider.part_set());
        let origin = near.collider.pose.position.abs().max_element();
        let area = dot.grown(
            AABB_PADDING * (near.bounds.half_perimeter() + near.bounds.magnitude() + origin),
        );
        let (own_area, mut has_platform) = (area.to_local(parts.pose), false);
        let search = parts.parts_in(&Obb::of_aabb(&own_area), &mut |part| {
            if part.one_way != Vec2::ZERO {
                has_platform = true;
            } else if block_by_part(&part.view, &own_area, &placed, horizon)? {
                touched.push((near.id.index, part.index));
            }
            Continue(())
        });
        if has_platform {
            placed.edges_in(&area, &mut |edge| {
                if edge.is_one_way() && block_by_platform(edge, &placed, horizon) {
                    touched.push((near.id.index, edge.part));
                }
            });
        }
        is_inside = search.is_break();
        !is_inside
    });
    touched.sort_unstable();
    (!is_inside).then_some(touched)
}

/// Whether the eye touches the part, which it can do only within `area`. It breaks if the eye is
/// inside.
fn block_by_part(
    view: &View<'_>,
    area: &Aabb,
    placed: &Placed<'_>,
    horizon: &mut Horizon,
) -> ControlFlow<(), bool> {
    let (anchor, size) = view.core.anchor_and_size();
    let rounding = placed.rounding(anchor, size + 2.0 * view.radius);
    let (error, radius) = (f64::from(rounding.error), f64::from(view.radius));
    let core = view.core.with_edges();
    let (mut wedge, mut nearest, mut is_in_core) = (Wedge::Untouched, DVec2::INFINITY, true);
    each_chain(&core, 0..core.count(), &area.grown(view.radius), &mut |sides| {
        let (start, end) = (core.vertex(sides.start), core.vertex(sides.end % core.count()));
        let ends = [start.point, end.point].map(|end| placed.point(end));
        let point = nearest_point(ends);
        is_in_core &= ends[0].perp_dot(ends[1]) > 0.0;
        if point.length_squared() < nearest.length_squared() {
            nearest = point;
        }
        if point.length() <= error + radius {
            wedge = wedge.behind(placed.direction(start.normal));
        }
    });
    if radius > error {
        let gap = nearest.length() - radius;
        if is_in_core || gap < -error {
            return Break(());
        }
        wedge = if gap <= error {
            Wedge::Untouched.behind(-nearest.normalize())
        } else {
            Wedge::Untouched
        };
    }
    wedge.directions().into_iter().for_each(|directions| horizon.block(directions, rounding));
    match wedge {
        Wedge::Untouched if is_in_core => Break(()),
        _ => Continue(wedge != Wedge::Untouched),
    }
}

/// Whether the eye touches the edge. A platform is solid only at its surface, so its parts cannot
/// tell.
fn block_by_platform(edge: &Edge, placed: &Placed<'_>, horizon: &mut Horizon) -> bool {
    let rounding = placed.rounding_of(edge);
    let (error, radius) = (f64::from(rounding.error), f64::from(edge.radius));
    let mut normal = placed.direction(edge.normal);
    if edge.from == edge.to && radius > error {
        let outward = -placed.point(edge.from).normalize_or_zero();
        if placed.direction(edge.before).perp_dot(outward) > 0.0 && outward.perp_dot(normal) > 0.0 {
            normal = outward;
        }
    }
    let surface = |end: End| placed.point(edge.point(end)) + normal * radius;
    if nearest_point([End::From, End::To].map(surface)).length() > error {
        return false;
    }
    let mut wedge = Wedge::Untouched.behind(normal);
    for end in [End::From, End::To] {
        if radius <= error && surface(end).length() <= error {
            wedge = wedge.behind(placed.direction(edge.limit(end)));
        }
    }
    // The two cases of `Edge::stops`.
    let up = placed.direction(edge.one_way);
    if normal.dot(up) < f64::from(ONE_WAY_MIN_COS) {
        wedge = wedge.behind(up);
    }
    if !edge.is_thin && normal.dot(up) > f64::from(PARALLEL_NORMALS) {
        wedge.directions().into_iter().for_each(|directions| horizon.block(directions, rounding));
    }
    true
}

/// The point of a segment that is nearest to the eye.
fn nearest_point([from, to]: [DVec2; 2]) -> DVec2 {
    let along = to - from;
    match (from.dot(along), to.dot(along)) {
        (0.0.., _) => from,
        (_, ..=0.0) => to,
        (before, after) => from + along * (before / (before - after)),
    }
}

/// The directions that lead behind all the sides that the eye touches.
#[derive(Clone, Copy, PartialEq)]
enum Wedge {
    Untouched,
    /// The first and the last of their normals, counter-clockwise.
    Behind(DVec2, DVec2),
    /// They face opposite ways, as those of a thin wall do.
    Empty,
}

impl Wedge {
    fn behind(self, normal: DVec2) -> Self {
        match self {
            Self::Untouched => Self::Behind(normal, normal),
            Self::Behind(first, last) => match (first.perp_dot(normal), last.perp_dot(normal)) {
                (a, b) if a > 0.0 && b > 0.0 => Self::Behind(first, normal),
                (a, b) if a < 0.0 && b < 0.0 => Self::Behind(normal, last),
                _ if normal.dot(first + last) > 0.0 => self,
                _ => Self::Empty,
            },
            Self::Empty => self,
        }
    }

    fn directions(self) -> Option<[DVec2; 2]> {
        if let Self::Behind(first, last) = self { Some([last.perp(), -first.perp()]) } else { None }
    }
}
