//! Finds the convex parts and the exposed edges of any query argument.

use core::ops::ControlFlow::{self, Continue};

use math101_core::raw::{AsView, Core, View, bounds};
use math101_core::{Aabb, Pose, Shape, Vec2};

use super::compound::Compound;
use super::grid::{Cell, Platforms, TileGrid};
use super::part::Part;
use super::surface::edge::Edge;
use crate::broad::obb_tree::Obb;
use crate::math::aabb::Bounds;
use crate::math::tolerance::MAX_MARGIN;

#[derive(Clone, Copy, Debug)]
pub(super) enum Parts<'a> {
    One(View<'a>),
    Compound(&'a Compound),
    Grid(&'a TileGrid),
}

/// Any argument of a query, with its pose. Areas and edges are in its own coordinates.
#[derive(Clone, Copy, Debug)]
pub struct PartSet<'a> {
    pub(super) parts: Parts<'a>,
    pub(crate) pose: Option<Pose>,
    /// The direction that all its parts face, if it is one-way as a whole.
    one_way: Option<Vec2>,
    platforms: Platforms,
}

impl<'a> PartSet<'a> {
    #[inline]
    const fn new(parts: Parts<'a>, pose: Option<Pose>) -> Self {
        Self { parts, pose, one_way: None, platforms: Platforms::OneWay }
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
        Self { platforms: Platforms::Skipped, ..self }
    }

    /// With the one-way parts that it has as any others, as overlaps and contacts see them.
    #[inline]
    pub(crate) const fn all_solid(self) -> Self {
        match self.platforms {
            Platforms::Skipped => self,
            _ => Self { platforms: Platforms::Solid, one_way: None, ..self },
        }
    }

    #[inline]
    pub(super) const fn has_parts(&self) -> bool {
        !matches!(self.parts, Parts::One(_))
    }

    /// Its only part, one-way or not.
    #[inline]
    pub(super) const fn single(&self) -> Option<View<'a>> {
        match self.parts {
            Parts::One(view) => Some(View { pose: self.pose, ..view }),
            _ => None,
        }
    }

    /// `None` unless it is one convex shape, and solid from all sides.
    #[inline]
    pub(crate) const fn as_convex(&self) -> Option<View<'a>> {
        if self.one_way.is_none() { self.single() } else { None }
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

    /// The width plus the height of a part.
    pub(super) fn part_size(&self, part: u32) -> f32 {
        match self.parts {
            Parts::One(view) => bounds(&view).half_perimeter(),
            Parts::Compound(own) => own.part(part).map_or(0.0, |own| own.bounds().half_perimeter()),
            Parts::Grid(grid) => grid.tile_size().element_sum(),
        }
    }

    /// How its parts count. `None` if all are skipped.
    #[inline(always)]
    pub(super) fn platforms(&self) -> Option<Platforms> {
        match (self.one_way, self.platforms) {
            (Some(_), Platforms::Skipped) => None,
            (Some(direction), Platforms::OneWay) => Some(Platforms::All(direction)),
            (_, platforms) => Some(platforms),
        }
    }

    /// Visits every exposed edge that meets `area`, and maybe others. Returns false if no point of
    /// `area` is inside it.
    #[inline(always)]
    pub(crate) fn edges_in(&self, area: &Aabb, visit: &mut impl FnMut(&Edge)) -> bool {
        let Some(platforms) = self.platforms() else { return false };
        let one_way = platforms.facing(Vec2::ZERO).unwrap_or_default();
        let mut facing = |edge: &Edge| visit(&Edge { one_way, ..*edge });
        match self.parts {
            Parts::One(view) => {
                let area = area.padded();
                Edge::each_of(&view, 0, |edge| {
                    if edge.bounds().intersects(&area) {
                        facing(&edge);
                    }
                });
                true
            }
            Parts::Compound(compound) => {
                compound.surface().edges_in(area, facing);
                compound.surface().has_area
            }
            Parts::Grid(grid) => grid.edges_in(area, platforms, visit),
        }
    }

    /// Visits every exposed edge that `start` runs into as it moves by `motion * limit`, and maybe
    /// others. `visit` returns the limit from there on.
    #[inline(always)]
    pub(crate) fn edges_along(
        &self,
        start: &Aabb,
        motion: Vec2,
        limit: f32,
        visit: &mut impl FnMut(&Edge) -> f32,
    ) {
        let Some(platforms) = self.platforms() else { return };
        let one_way = platforms.facing(Vec2::ZERO).unwrap_or_default();
        let mut facing = |edge: &Edge| visit(&Edge { one_way, ..*edge });
        match self.parts {
            Parts::One(view) => Edge::each_of(&view, 0, |edge| _ = facing(&edge)),
            Parts::Compound(own) => own.surface().edges_along(start, motion, limit, facing),
            Parts::Grid(grid) => drop(grid.edges_along(start, motion, limit, platforms, visit)),
        }
    }

    /// The outward normal of its surface on `part` that is nearest to `wanted`, or zero.
    pub(super) fn nearest_normal(&self, part: u32, wanted: Vec2) -> Vec2 {
        let mut nearest = Vec2::ZERO;
        let mut offer = |edge: &Edge| nearest = edge.nearest_normal(wanted, nearest);
        match (self.parts, self.platforms()) {
            (Parts::Compound(compound), _) => {
                compound.surface().edges_of_part(part).for_each(offer)
            }
            (Parts::Grid(grid), Some(platforms)) => grid.edges_of_part(part, platforms, &mut offer),
            _ => return wanted,
        }
        nearest
    }

    /// Visits every part that meets `probe`, and maybe others.
    #[inline]
    pub(crate) fn parts_in(
        &self,
        probe: &Obb,
        visit: &mut dyn FnMut(&Part<'_>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let go_on = Continue(());
        match self.parts {
            Parts::One(view) => self.visit_view(view, 0, None, visit).unwrap_or(go_on),
            Parts::Compound(compound) => compound.tree().each(probe, &mut |index| {
                let view = compound.part(index).map(Shape::view);
                view.and_then(|view| self.visit_view(view, index, None, visit)).unwrap_or(go_on)
            }),
            Parts::Grid(grid) => grid.tiles_in(&probe.bounds(), |cell| {
                self.visit_tile(grid, cell, visit).unwrap_or(go_on)
            }),
        }
    }

    /// Visits convex pieces that hold all of the surface within `limit` of `area`: a compound's
    /// exposed edges, or else its parts. `visit` returns the limit from there on.
    pub(super) fn pieces_around(
        &self,
        area: &Aabb,
        mut limit: f32,
        visit: &mut dyn FnMut(&Part<'_>) -> f32,
    ) {
        match self.parts {
            Parts::One(view) => drop(self.visit_view(view, 0, None, visit)),
            Parts::Compound(compound) => {
                compound.surface().edges_around(area, limit, &mut |edge| {
                    let view = View::new(Core::Segment(&edge.from, &edge.to), edge.radius);
                    limit = self.visit_view(view, edge.part, None, visit).unwrap_or(limit);
                    limit
                })
            }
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
    pub(crate) fn pairs(
        &self,
        other: &Self,
        margin: f32,
        visit: &mut dyn FnMut(&Part<'_>, &Part<'_>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        // An endless margin must not make the area count as broken.
        let margin = margin.min(MAX_MARGIN);
        let probe = |of: &Self, bounds: Aabb| {
            bounds.is_in_range().then(|| Obb::of_aabb(&bounds).to_local(of.pose).grown(margin))
        };
        let mut with = |own: &Part<'_>| {
            let near = match self.has_parts() {
                true => Some(Obb::of_view(&own.view).to_local(other.pose).grown(margin)),
                false => probe(other, bounds(&own.view)),
            };
            near.map_or(Continue(()), |near| other.parts_in(&near, &mut |its| visit(own, its)))
        };
        match self.parts {
            Parts::One(view) => self.visit_view(view, 0, None, &mut with),
            _ => probe(self, other.bounds()).map(|near| self.parts_in(&near, &mut with)),
        }
        .unwrap_or(Continue(()))
    }

    #[inline]
    fn visit_view<R>(
        &self,
        view: View<'_>,
        index: u32,
        one_way: Option<Vec2>,
        visit: &mut dyn FnMut(&Part<'_>) -> R,
    ) -> Option<R> {
        let one_way = self.platforms()?.facing(one_way.unwrap_or_default())?;
        Some(visit(&Part { view: View { pose: self.pose, ..view }, index, one_way }))
    }

    #[inline]
    fn visit_tile<R>(
        &self,
        grid: &TileGrid,
        cell: Cell,
        visit: &mut dyn FnMut(&Part<'_>) -> R,
    ) -> Option<R> {
        let shape = grid.shape(cell[0], cell[1])?;
        self.visit_view(shape.view(), grid.part(cell), grid.tile(cell).one_way_direction(), visit)
    }

    /// The `.part` of a result, where this is the second argument.
    pub(super) const fn part_index(&self, of_first: u32, own: u32) -> u32 {
        if self.has_parts() { own } else { of_first }
    }

    #[inline]
    pub(super) fn local_point(&self, point: Vec2) -> Vec2 {
        self.pose.map_or(point, |pose| pose.inverse_transform_point(point))
    }

    /// A direction in its own coordinates, in world space.
    #[inline]
    pub(crate) fn turned(&self, direction: Vec2) -> Vec2 {
        self.pose.map_or(direction, |pose| pose.rotation * direction)
    }

    #[inline]
    pub(crate) fn turned_back(&self, direction: Vec2) -> Vec2 {
        self.pose.map_or(direction, |pose| pose.rotation.inverse() * direction)
    }
}
