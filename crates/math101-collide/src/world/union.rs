//! The colliders of a world as one solid: their exposed edges, less what they hide of each other.

use core::ops::ControlFlow;

use math101_core::raw::{Core, View};
use math101_core::{Aabb, Pose, Vec2};

use super::nearby::Nearby;
use super::source::Near;
use crate::broad::obb_tree::Obb;
use crate::composite::part::{Part, rounding};
use crate::composite::part_set::PartSet;
use crate::composite::solid::{Solid, VisitPair};
use crate::composite::surface::edge::{Edge, End};
use crate::composite::surface::hider::Hider;
use crate::composite::surface::hiding::expose;
use crate::math::aabb::Bounds;
use crate::math::scalar::max;
use crate::math::tolerance::{CONTACT_TOLERANCE, MAX_MARGIN, ROUNDING_ERROR};
use crate::query::collidable::sealed::Sealed;

/// What a query leaves out.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ignoring {
    Nothing,
    /// Whatever is one-way.
    OneWay,
    /// The direction of whatever is one-way, which then counts as any other solid.
    Direction,
}

impl<'a> Near<'a> {
    /// Its pose, for edges that are given from `origin`.
    #[inline]
    fn pose_from(&self, origin: Vec2) -> Pose {
        Pose::new(self.collider.pose.position - origin, self.collider.pose.rotation)
    }

    /// [`PartSet::edges_in`] for its `parts`, with `area` given from `origin`. It visits each edge
    /// as it lies in the collider, and as it lies from there.
    #[inline(always)]
    pub(crate) fn edges_in(
        &self,
        parts: &PartSet<'_>,
        area: &Aabb,
        origin: Vec2,
        mut visit: impl FnMut(&Edge, &Edge),
    ) -> bool {
        let (pose, place) = self.placing(origin);
        parts.edges_in(&area.to_local(Some(pose)), &mut |own: &Edge| visit(own, &place(own)))
    }

    /// Its pose as seen from `origin`, and what takes its edges there.
    #[inline(always)]
    fn placing(&self, origin: Vec2) -> (Pose, impl Fn(&Edge) -> Edge + use<>) {
        let (pose, owner) = (self.pose_from(origin), self.id.index);
        // Far from the collider's own origin, its points round more than those of the query do.
        let farther = pose.position.abs().max_element() - origin.abs().max_element();
        let rounding = max(farther, 0.0) * (ROUNDING_ERROR / CONTACT_TOLERANCE);
        (pose, move |own: &Edge| Edge {
            owner,
            thickness: own.thickness + rounding,
            ..own.posed(pose)
        })
    }

    #[inline]
    pub(crate) fn parts(&self, ignoring: Ignoring) -> PartSet<'a> {
        let parts = self.collider.part_set();
        match ignoring {
            Ignoring::Nothing => parts,
            Ignoring::OneWay => parts.without_one_way(),
            Ignoring::Direction => parts.all_solid(),
        }
    }
}

pub(crate) struct Union<'a> {
    pub(crate) nearby: &'a Nearby<'a>,
    pub(crate) ignoring: Ignoring,
    /// Edges are given from here. Near the query, so that they lose no digits far from (0, 0).
    pub(crate) origin: Vec2,
}

impl Union<'_> {
    /// The area in the world that colliders are looked up in, for edges in `area`.
    #[inline]
    fn to_world(&self, area: &Aabb) -> Aabb {
        area.moved(self.origin).padded()
    }

    /// Nothing outside `area` is asked what it hides, so a corner there that another collider
    /// touches is given no normals.
    fn without_far_corners(&self, mut edge: Edge, area: &Aabb) -> Edge {
        for end in [End::From, End::To] {
            let at = self.to_world(&Aabb::from_ordered(edge.point(end), edge.point(end)));
            let at = at.grown(CONTACT_TOLERANCE * edge.thickness);
            if edge.radius == 0.0
                && edge.is_convex(end)
                && !area.contains(&at)
                && self.nearby.is_shared(&at)
            {
                edge.straighten(end);
            }
        }
        edge
    }

    /// Visits what the other colliders in `area` leave of `edge`, which is `own` in its collider.
    #[inline(never)]
    fn expose(
        &self,
        near: &Near<'_>,
        own: &Edge,
        edge: &Edge,
        area: &Aabb,
        visit: &mut dyn FnMut(&Edge),
    ) {
        // A sensor is no part of the solid.
        let can_hide =
            |other: &Near<'_>| other.id != near.id && other.hides && !near.collider.is_sensor;
        let around = |edge: &Edge| self.to_world(&edge.bounds()).intersection(area);
        let mut is_alone = true;
        self.nearby.within(&around(edge), |other| {
            is_alone = !can_hide(&other);
            is_alone
        });
        if is_alone {
            return visit(edge);
        }

        let core = Core::Segment(&own.from, &own.to);
        let error = rounding(&View { core, radius: own.radius, pose: Some(near.collider.pose) });
        let hiders = |edge: &Edge, visit: &mut dyn FnMut(&Hider<'_>) -> ControlFlow<()>| {
            let around = around(edge);
            self.nearby.within(&around, |other| {
                if !can_hide(&other) {
                    return true;
                }
                let parts = other.parts(self.ignoring);
                let mut offer = |part: &Part<'_>| {
                    visit(&Hider {
                        view: View { pose: Some(other.pose_from(self.origin)), ..part.view },
                        one_way: parts.turned(part.one_way),
                        rounding: rounding(&part.view),
                    })
                };
                parts
                    .parts_in(&Obb::of_aabb(&around).to_local(parts.pose), &mut offer)
                    .is_continue()
            });
        };
        expose(edge, error, &hiders, visit);
    }
}

impl Solid for Union<'_> {
    fn frame(&self) -> Option<Pose> {
        Some(self.origin.into())
    }

    fn world_bounds(&self) -> Option<Aabb> {
        None
    }

    fn each_edge(&self, area: &Aabb, visit: &mut dyn FnMut(&Edge)) {
        let in_world = self.to_world(area);
        self.nearby.within(&in_world, |near| {
            let parts = near.parts(self.ignoring);
            near.edges_in(&parts, area, self.origin, |own, edge| {
                if edge.bounds().intersects(area) {
                    let edge = &self.without_far_corners(*edge, &in_world);
                    self.expose(&near, own, edge, &in_world, visit);
                }
            });
            true
        });
    }

    fn each_edge_along(
        &self,
        start: &Aabb,
        motion: Vec2,
        mut limit: f32,
        visit: &mut dyn FnMut(&Edge) -> f32,
    ) {
        self.nearby.source.along(&self.to_world(start), motion, limit, &mut |near| {
            let parts = near.parts(self.ignoring);
            let (pose, place) = near.placing(self.origin);
            let (local, back) = (start.to_local(Some(pose)), parts.turned_back(motion));
            parts.edges_along(&local, back, limit, &mut |own| {
                let edge = place(own);
                // Padded, so that an edge which ties with the first hit is not left out.
                let path = start.swept(motion * limit.min(MAX_MARGIN)).padded();
                let area = if path.is_in_range() { path } else { edge.bounds() };
                if edge.bounds().intersects(&area) {
                    let area = self.to_world(&area);
                    self.expose(&near, own, &edge, &area, &mut |piece| limit = visit(piece));
                }
                limit
            });
            limit
        });
    }

    fn each_pair(&self, shape: &PartSet<'_>, margin: f32, visit: &mut VisitPair<'_>) {
        self.nearby.within(&shape.bounds().padded().grown(margin.min(MAX_MARGIN)), |near| {
            let mut pair =
                |of_shape: &Part<'_>, own: &Part<'_>| visit(of_shape, own, near.id.index);
            shape.pairs(&near.parts(self.ignoring), margin, &mut pair).is_continue()
        });
    }
}
