//! Finds the convex parts of any query argument that lie in an area, along a path or near a box.

use core::ops::ControlFlow;

use math101_core::raw::{AsView, Core, View, bounds};
use math101_core::{Aabb, Pose, Shape, Vec2};

use super::compound::Compound;
use super::grid::{Cell, TileGrid};
use super::part::Part;
use crate::math::aabb::Bounds;
use crate::math::tolerance::MAX_MARGIN;

#[derive(Clone, Copy, Debug)]
pub(super) enum Parts<'a> {
    One(View<'a>),
    Compound(&'a Compound),
    Grid(&'a TileGrid),
}

/// Any argument of a query, with its pose.
#[derive(Clone, Copy, Debug)]
pub struct PartSet<'a> {
    pub(super) parts: Parts<'a>,
    pub(super) pose: Option<Pose>,
    /// The direction that all its parts face, if it is one-way as a whole.
    pub(super) one_way: Option<Vec2>,
    /// Whether one-way parts count.
    includes_one_way: bool,
}

impl<'a> PartSet<'a> {
    #[inline]
    const fn new(parts: Parts<'a>, pose: Option<Pose>) -> Self {
        Self { parts, pose, one_way: None, includes_one_way: true }
    }

    #[inline]
    pub(crate) const fn of_view(view: View<'a>) -> Self {
        Self::new(Parts::One(view), view.pose)
    }

    #[inline]
    pub(crate) fn of_point(point: &'a Vec2) -> Self {
        Self::of_view(View::new(Core::Point(point), 0.0))
    }

    #[inline]
    pub(crate) const fn of_compound(compound: &'a Compound) -> Self {
        Self::new(Parts::Compound(compound), None)
    }

    #[inline]
    pub(crate) const fn of_grid(grid: &'a TileGrid) -> Self {
        Self::new(Parts::Grid(grid), None)
    }

    #[inline]
    pub(crate) const fn posed(self, pose: Option<Pose>) -> Self {
        Self { pose, ..self }
    }

    #[inline]
    pub(crate) const fn one_way(self, one_way: Option<Vec2>) -> Self {
        Self { one_way, ..self }
    }

    #[inline]
    pub(crate) const fn without_one_way(self) -> Self {
        Self { includes_one_way: false, ..self }
    }

    #[inline]
    pub(super) const fn has_parts(&self) -> bool {
        !matches!(self.parts, Parts::One(_))
    }

    /// `None` unless it is one convex shape, and solid from all sides.
    #[inline]
    pub(crate) const fn as_convex(&self) -> Option<View<'a>> {
        match (self.parts, self.one_way) {
            (Parts::One(view), None) => Some(View { pose: self.pose, ..view }),
            _ => None,
        }
    }

    /// In world space.
    #[inline]
    pub(crate) fn bounds(&self) -> Aabb {
        match self.parts {
            Parts::One(view) => bounds(&View { pose: self.pose, ..view }),
            Parts::Compound(compound) => compound.bounds().to_world(self.pose),
            Parts::Grid(grid) => grid.bounds().to_world(self.pose),
        }
    }

    /// Visits every part that meets `area`, which is in its own coordinates, and maybe others.
    pub(super) fn parts_in(
        &self,
        area: &Aabb,
        visit: &mut dyn FnMut(&Part<'_>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let go_on = ControlFlow::Continue(());
        match self.parts {
            Parts::One(view) => self.visit_view(view, 0, None, visit).unwrap_or(go_on),
            _ if !area.is_in_range() => go_on,
            Parts::Compound(compound) => (compound.bvh().overlapping(*area))
                .try_for_each(|index| self.visit_part(compound, index, visit).unwrap_or(go_on)),
            Parts::Grid(grid) => {
                grid.cells_in(area, |cell| self.visit_tile(grid, cell, visit).unwrap_or(go_on))
            }
        }
    }

    /// Visits every part that `start` meets as it moves by `motion * limit` in world space, and
    /// maybe others. `visit` returns the limit from there on.
    pub(super) fn parts_along(
        &self,
        start: impl FnOnce() -> Aabb,
        motion: Vec2,
        mut limit: f32,
        visit: &mut dyn FnMut(&Part<'_>) -> f32,
    ) {
        if let Parts::One(view) = self.parts {
            self.visit_view(view, 0, None, visit);
            return;
        }
        let (start, motion) = (start().padded().to_local(self.pose), self.turned_back(motion));
        match self.parts {
            Parts::Compound(compound) => {
                compound.bvh().along(&start, motion, limit, &mut |index| {
                    limit = self.visit_part(compound, index, visit).unwrap_or(limit);
                    limit
                })
            }
            Parts::Grid(grid) if start.is_in_range() && motion.is_finite() && limit >= 0.0 => {
                grid.cells_along(&start, motion, limit, |cell| self.visit_tile(grid, cell, visit));
            }
            _ => {}
        }
    }

    /// Visits every part within `limit` of `area`, which is in its own coordinates, and maybe
    /// others. `visit` returns the limit from there on.
    pub(super) fn parts_around(
        &self,
        area: &Aabb,
        mut limit: f32,
        visit: &mut dyn FnMut(&Part<'_>) -> f32,
    ) {
        match self.parts {
            Parts::One(view) => drop(self.visit_view(view, 0, None, visit)),
            Parts::Compound(compound) => compound.bvh().around(area, limit, &mut |index| {
                limit = self.visit_part(compound, index, visit).unwrap_or(limit);
                limit
            }),
            Parts::Grid(grid) if area.is_in_range() => {
                grid.cells_around(area, limit, &mut |cell| {
                    limit = self.visit_tile(grid, cell, visit).unwrap_or(limit);
                    limit
                })
            }
            Parts::Grid(_) => {}
        }
    }

    /// Visits every pair of parts that are within `margin` of each other, and maybe others.
    pub(super) fn pairs(
        &self,
        other: &Self,
        margin: f32,
        visit: &mut dyn FnMut(&Part<'_>, &Part<'_>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        // An endless margin must not make the area count as broken.
        let margin = margin.min(MAX_MARGIN);
        let area = |of: &Self, bounds: &dyn Fn() -> Aabb| match of.parts {
            Parts::One(_) => Aabb::from_corners(Vec2::ZERO, Vec2::ZERO),
            _ => bounds().padded().to_local(of.pose).grown(margin),
        };
        self.parts_in(&area(self, &|| other.bounds()), &mut |own| {
            other.parts_in(&area(other, &|| own.bounds()), &mut |others| visit(own, others))
        })
    }

    #[inline]
    fn visit_view<R>(
        &self,
        view: View<'_>,
        index: u32,
        one_way: Option<Vec2>,
        visit: &mut dyn FnMut(&Part<'_>) -> R,
    ) -> Option<R> {
        let (view, one_way) = (View { pose: self.pose, ..view }, self.one_way.or(one_way));
        (self.includes_one_way || one_way.is_none()).then(|| visit(&Part { view, index, one_way }))
    }

    #[inline]
    fn visit_part<R>(
        &self,
        compound: &Compound,
        index: u32,
        visit: &mut dyn FnMut(&Part<'_>) -> R,
    ) -> Option<R> {
        self.visit_view(compound.part(index).map(Shape::view)?, index, None, visit)
    }

    #[inline]
    fn visit_tile<R>(
        &self,
        grid: &TileGrid,
        cell: Cell,
        visit: &mut dyn FnMut(&Part<'_>) -> R,
    ) -> Option<R> {
        let tile = grid.tile(cell);
        if tile.is_empty() {
            return None;
        }
        let shape = grid.shape(cell[0], cell[1])?;
        self.visit_view(shape.view(), grid.part(cell), tile.one_way_direction(), visit)
    }

    /// A direction in its own coordinates, in world space.
    #[inline]
    pub(super) fn turned(&self, direction: Vec2) -> Vec2 {
        self.pose.map_or(direction, |pose| pose.rotation * direction)
    }

    #[inline]
    pub(super) fn turned_back(&self, direction: Vec2) -> Vec2 {
        self.pose.map_or(direction, |pose| pose.rotation.inverse() * direction)
    }

    #[inline]
    pub(super) fn to_local(self, point: Vec2) -> Vec2 {
        self.pose.map_or(point, |pose| pose.inverse_transform_point(point))
    }
}
