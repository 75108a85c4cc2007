//! What a query needs of the solid that it is made against, be that one shape or a whole world.

use core::ops::ControlFlow;

use math101_core::{Aabb, Pose, Vec2};

use super::part::Part;
use super::part_set::PartSet;
use super::surface::edge::Edge;

/// Visits a part of the first shape, a part of the solid, and the index of that one's collider.
pub(crate) type VisitPair<'a> = dyn FnMut(&Part<'_>, &Part<'_>, u32) -> ControlFlow<()> + 'a;

pub(crate) trait Solid {
    /// The pose of the coordinates that its edges are in.
    fn frame(&self) -> Option<Pose>;

    /// In world space. `None` if it may be anywhere.
    fn world_bounds(&self) -> Option<Aabb>;

    /// Visits every exposed edge that meets `area`, and maybe others.
    fn each_edge(&self, area: &Aabb, visit: &mut dyn FnMut(&Edge));

    /// Visits every exposed edge that `start` runs into as it moves by `motion * limit`, and maybe
    /// others. `visit` returns the limit from there on.
    fn each_edge_along(
        &self,
        start: &Aabb,
        motion: Vec2,
        limit: f32,
        visit: &mut dyn FnMut(&Edge) -> f32,
    );

    /// Visits every pair of parts that are within `margin` of each other, and maybe others.
    fn each_pair(&self, shape: &PartSet<'_>, margin: f32, visit: &mut VisitPair<'_>);
}

impl Solid for PartSet<'_> {
    fn frame(&self) -> Option<Pose> {
        self.pose
    }

    fn world_bounds(&self) -> Option<Aabb> {
        Some(self.bounds())
    }

    fn each_edge(&self, area: &Aabb, mut visit: &mut dyn FnMut(&Edge)) {
        self.edges_in(area, &mut visit);
    }

    fn each_edge_along(
        &self,
        start: &Aabb,
        motion: Vec2,
        limit: f32,
        mut visit: &mut dyn FnMut(&Edge) -> f32,
    ) {
        self.edges_along(start, motion, limit, &mut visit);
    }

    fn each_pair(&self, shape: &PartSet<'_>, margin: f32, visit: &mut VisitPair<'_>) {
        let _ = shape.pairs(self, margin, &mut |of_shape, own| visit(of_shape, own, 0));
    }
}
