use math101_core::{Aabb, Vec2};

use super::edge::Edge;
use crate::math::aabb::Bounds;

/// Room for one edge and its bounds. The caller keeps an array of them on its stack.
pub(crate) type Slot = Option<(Aabb, Edge)>;

/// The edges in an area, found once for several passes over them.
#[derive(Clone, Copy)]
pub(crate) struct Gathered<'a> {
    /// The area that it is complete for. It holds NaN if there is none.
    pub(crate) area: Aabb,
    slots: &'a [Slot],
}

/// Takes the edges that a search finds.
pub(crate) struct Gatherer<'a> {
    area: Aabb,
    slots: &'a mut [Slot],
    count: usize,
}

impl<'a> Gatherer<'a> {
    #[inline(always)]
    pub(crate) const fn new(area: Aabb, slots: &'a mut [Slot]) -> Self {
        Self { area, slots, count: 0 }
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, edge: &Edge) {
        let bounds = edge.bounds();
        if bounds.intersects(&self.area) {
            if let Some(slot) = self.slots.get_mut(self.count) {
                *slot = Some((bounds, *edge));
            }
            self.count += 1;
        }
    }

    /// Nothing, if there were more edges than slots.
    #[inline(always)]
    pub(crate) fn finish(self) -> Gathered<'a> {
        let area = self.area;
        self.slots.get(..self.count).map_or(Gathered::NONE, |slots| Gathered { area, slots })
    }
}

impl<'a> Gathered<'a> {
    pub(crate) const NONE: Self =
        Self { area: Aabb::from_corners(Vec2::NAN, Vec2::NAN), slots: &[] };

    #[inline(always)]
    pub(crate) fn all(&self) -> impl Iterator<Item = &'a Edge> + use<'a> {
        self.slots.iter().flatten().map(|(_, edge)| edge)
    }

    /// The edges that meet `area`. `None` if there may be others.
    #[inline(always)]
    pub(crate) fn within(&self, area: Aabb) -> Option<impl Iterator<Item = &'a Edge> + use<'a>> {
        let near = self.slots.iter().flatten().filter(move |(bounds, _)| bounds.intersects(&area));
        self.area.contains(&area).then_some(near.map(|(_, edge)| edge))
    }
}
