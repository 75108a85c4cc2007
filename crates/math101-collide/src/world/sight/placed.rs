//! A collider as seen from the eye.

use core::ops::Range;

use math101_core::glam::DVec2;
use math101_core::raw::{AsView, Core, LANES, cross, dot};
use math101_core::{Aabb, Vec2};

use super::span::Rounding;
use crate::composite::surface::edge::Edge;
use crate::math::aabb::Bounds;
use crate::math::tolerance::{CONTACT_TOLERANCE, ROUNDING_ERROR};
use crate::query::collidable::sealed::Sealed;
use crate::world::collider::{Collider, Geometry};

pub(super) struct Placed<'a> {
    collider: &'a Collider,
    position: DVec2,
    rotation: DVec2,
}

impl<'a> Placed<'a> {
    #[inline]
    pub(super) fn new(collider: &'a Collider, eye: Vec2) -> Self {
        let position = collider.pose.position.as_dvec2() - eye.as_dvec2();
        Self { collider, position, rotation: collider.pose.rotation.direction().as_dvec2() }
    }

    /// From the eye to a point in the collider's own coordinates.
    #[inline]
    pub(super) fn point(&self, own: Vec2) -> DVec2 {
        self.direction(own) + self.position
    }

    #[inline]
    pub(super) fn direction(&self, own: Vec2) -> DVec2 {
        self.rotation.rotate(own.as_dvec2())
    }

    /// That of an edge or a part, given one of its points and about how long it is.
    #[inline]
    pub(super) fn rounding(&self, own: Vec2, length: f32) -> Rounding {
        let coordinates = own.abs().max_element() + self.collider.pose.position.abs().max_element();
        Rounding { error: CONTACT_TOLERANCE * length + ROUNDING_ERROR * coordinates, length }
    }

    #[inline]
    pub(super) fn rounding_of(&self, edge: &Edge) -> Rounding {
        let length = (edge.to - edge.from).abs().element_sum();
        self.rounding(edge.from, length + edge.thickness + edge.radius)
    }

    /// Visits every exposed edge that meets `area`, and maybe others. `area` is in world space, and
    /// the edges are in the collider's own coordinates.
    #[inline]
    pub(super) fn edges_in(&self, area: &Aabb, visit: &mut impl FnMut(&Edge)) {
        let parts = self.collider.part_set();
        let area = area.to_local(parts.pose);
        match &self.collider.geometry {
            Geometry::Shape(shape) if shape.view().core.count() > LANES => {
                let (view, one_way) = (shape.view(), self.collider.one_way.unwrap_or_default());
                let (radius, count) = (view.radius, view.core.count());
                each_chain(&view.core, 0..count, &area.grown(radius), &mut |sides| {
                    if sides.len() == 1 {
                        let [last, start, end] = [count - 1, 0, 1]
                            .map(|step| view.core.vertex((sides.start + step) % count));
                        let (from, to, normal) = (start.point, end.point, start.normal);
                        let (before, after) = (last.normal, end.normal);
                        let side = Edge {
                            from,
                            to,
                            normal,
                            before,
                            after,
                            one_way,
                            radius,
                            ..Edge::BLANK
                        };
                        visit(&side);
                        if radius > 0.0 {
                            visit(&Edge { to: from, after: normal, ..side });
                        }
                    }
                });
            }
            _ => _ = parts.edges_in(&area, visit),
        }
    }
}

/// Cuts the `sides` of a convex core into chains, each of which is one side or lies clear of `area`.
/// So a large polygon costs only what is near.
pub(super) fn each_chain(
    core: &Core<'_>,
    sides: Range<usize>,
    area: &Aabb,
    visit: &mut dyn FnMut(Range<usize>),
) {
    let is_clear = || {
        let [first, last, end] =
            [sides.start, sides.end - 1, sides.end % core.count()].map(|index| core.vertex(index));
        // A chain that turns by less than a right angle lies in the circle on its chord.
        let half = (end.point - first.point).abs().element_sum() / 2.0;
        let middle = first.point.midpoint(end.point);
        dot(first.normal, last.normal) > 0.0
            && cross(first.normal, last.normal) > 0.0
            && !Aabb::from_ordered(middle, middle).grown(half).padded().intersects(area)
    };
    if sides.len() == 1 || is_clear() {
        return visit(sides);
    }
    let middle = sides.start.midpoint(sides.end);
    each_chain(core, sides.start..middle, area, visit);
    each_chain(core, middle..sides.end, area, visit);
}
