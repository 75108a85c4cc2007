//! Queries on anything that has parts, so that it acts as one solid.
//!
//! Each asks the convex kernel about the parts nearby, in world space, and then checks the answer
//! against the [`surface`]: a normal that only a buried edge or corner could give is replaced or
//! dropped. Nothing about the surface is stored, so a tile changes in O(1).
//!
//! A convex shape counts as a solid of one part, so each query is written once for all pairings.

pub(crate) mod cast;
pub(crate) mod contact;
pub(crate) mod distance;
pub(crate) mod outlines;
mod part;
mod surface;

use core::ops::ControlFlow;

use math101_core::raw::{AsView, View, bounds};
use math101_core::{Aabb, Pose, Shape, Vec2};
pub(crate) use part::Part;

use crate::bounds::Bounds;
use crate::grid::Cell;
use crate::{Compound, TileGrid};

#[derive(Clone, Copy, Debug)]
enum Parts<'a> {
    One(View<'a>),
    Compound(&'a Compound),
    Grid(&'a TileGrid),
}

/// Any argument of a query, where it stands.
#[derive(Clone, Copy, Debug)]
pub struct Solid<'a> {
    parts: Parts<'a>,
    pose: Option<Pose>,
    /// The direction that all its parts face, if it is one-way as a whole.
    one_way: Option<Vec2>,
    /// Whether one-way parts count.
    has_platforms: bool,
}

impl<'a> Solid<'a> {
    #[inline]
    const fn new(parts: Parts<'a>, pose: Option<Pose>) -> Self {
        Self { parts, pose, one_way: None, has_platforms: true }
    }

    #[inline]
    pub(crate) const fn of_view(view: View<'a>) -> Self {
        Self::new(Parts::One(view), view.pose)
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
    pub(crate) const fn without_platforms(self) -> Self {
        Self { has_platforms: false, ..self }
    }

    #[inline]
    const fn has_parts(&self) -> bool {
        !matches!(self.parts, Parts::One(_))
    }

    /// In world space.
    #[inline]
    pub(crate) fn bounds(&self) -> Aabb {
        match self.parts {
            Parts::One(view) => bounds(&View { pose: self.pose, ..view }),
            Parts::Compound(compound) => compound.bounds().moved(self.pose),
            Parts::Grid(grid) => grid.bounds().moved(self.pose),
        }
    }

    /// Visits every part that meets `area`, which is in its own coordinates, and maybe others.
    fn parts_in(
        &self,
        area: &Aabb,
        visit: &mut dyn FnMut(&Part<'_>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let go_on = ControlFlow::Continue(());
        match self.parts {
            Parts::One(view) => self.lend(view, 0, None, visit).unwrap_or(go_on),
            _ if !area.is_in_range() => go_on,
            Parts::Compound(compound) => (compound.tree.overlapping(*area))
                .try_for_each(|index| self.lend_part(compound, index, visit).unwrap_or(go_on)),
            Parts::Grid(grid) => {
                grid.cells_in(area, |cell| self.lend_tile(grid, cell, visit).unwrap_or(go_on))
            }
        }
    }

    /// Visits every part that `start` meets as it moves by `motion * limit` in world space, and
    /// maybe others. `visit` returns the limit from there on.
    fn parts_along(
        &self,
        start: impl FnOnce() -> Aabb,
        motion: Vec2,
        mut limit: f32,
        visit: &mut dyn FnMut(&Part<'_>) -> f32,
    ) {
        if let Parts::One(view) = self.parts {
            self.lend(view, 0, None, visit);
            return;
        }
        let (start, motion) = (start().padded().seen_from(self.pose), self.turned_back(motion));
        match self.parts {
            Parts::Compound(compound) => compound.tree.along(&start, motion, limit, &mut |index| {
                limit = self.lend_part(compound, index, visit).unwrap_or(limit);
                limit
            }),
            Parts::Grid(grid) if start.is_in_range() && motion.is_finite() && limit >= 0.0 => {
                grid.cells_along(&start, motion, limit, |cell| self.lend_tile(grid, cell, visit));
            }
            _ => {}
        }
    }

    /// Visits every part within `limit` of `area`, which is in its own coordinates, and maybe
    /// others. `visit` returns the limit from there on.
    fn parts_around(&self, area: &Aabb, mut limit: f32, visit: &mut dyn FnMut(&Part<'_>) -> f32) {
        match self.parts {
            Parts::One(view) => drop(self.lend(view, 0, None, visit)),
            Parts::Compound(compound) => compound.tree.around(area, limit, &mut |index| {
                limit = self.lend_part(compound, index, visit).unwrap_or(limit);
                limit
            }),
            Parts::Grid(grid) if area.is_in_range() => {
                grid.cells_around(area, limit, &mut |cell| {
                    limit = self.lend_tile(grid, cell, visit).unwrap_or(limit);
                    limit
                })
            }
            Parts::Grid(_) => {}
        }
    }

    /// Visits every pair of parts that are within `margin` of each other, and maybe others.
    fn pairs(
        &self,
        other: &Self,
        margin: f32,
        visit: &mut dyn FnMut(&Part<'_>, &Part<'_>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        // An endless margin must not make the area count as broken.
        let margin = margin.min(1e36);
        let area = |of: &Self, bounds: &dyn Fn() -> Aabb| match of.parts {
            Parts::One(_) => Aabb::from_corners(Vec2::ZERO, Vec2::ZERO),
            _ => bounds().padded().seen_from(of.pose).grown(margin),
        };
        self.parts_in(&area(self, &|| other.bounds()), &mut |own| {
            other.parts_in(&area(other, &|| own.bounds()), &mut |others| visit(own, others))
        })
    }

    #[inline]
    fn lend<R>(
        &self,
        view: View<'_>,
        index: u32,
        one_way: Option<Vec2>,
        visit: &mut dyn FnMut(&Part<'_>) -> R,
    ) -> Option<R> {
        let (view, one_way) = (View { pose: self.pose, ..view }, self.one_way.or(one_way));
        (self.has_platforms || one_way.is_none()).then(|| visit(&Part { view, index, one_way }))
    }

    #[inline]
    fn lend_part<R>(
        &self,
        compound: &Compound,
        index: u32,
        visit: &mut dyn FnMut(&Part<'_>) -> R,
    ) -> Option<R> {
        self.lend(compound.part(index).map(Shape::view)?, index, None, visit)
    }

    #[inline]
    fn lend_tile<R>(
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
        self.lend(shape.view(), grid.part(cell), tile.one_way_direction(), visit)
    }

    /// A direction in its own coordinates, in world space.
    #[inline]
    fn turned(&self, direction: Vec2) -> Vec2 {
        self.pose.map_or(direction, |pose| pose.rotation * direction)
    }

    #[inline]
    fn turned_back(&self, direction: Vec2) -> Vec2 {
        self.pose.map_or(direction, |pose| pose.rotation.inverse() * direction)
    }

    #[inline]
    fn to_local(self, point: Vec2) -> Vec2 {
        self.pose.map_or(point, |pose| pose.inverse_transform_point(point))
    }
}
