//! The exact geometry of a straight run of one-way tiles, in world space.

use math101_collide::prelude::*;
use math101_referee::exact::{Solid, V, dot, length, sub, unit};

use crate::level::Site;
use crate::terrain::has_normal;
use crate::tiles::Cell;

pub(crate) struct Platform {
    pub(crate) tiles: Vec<Solid>,
    /// Of its top: at the first tile, and at the last.
    pub(crate) ends: [V; 2],
    tangent: V,
    normal: V,
}

impl Platform {
    pub(crate) fn new(site: &Site, cells: &[Cell], up: Vec2) -> Self {
        let top = |cell: &Cell, side: [usize; 2]| {
            let [a, b] = side.map(|index| cell.outline(site)[index]);
            site.exact(&[if a.dot(up) > b.dot(up) { a } else { b }]).points[0]
        };
        let ends = [top(&cells[0], [0, 3]), top(&cells[cells.len() - 1], [1, 2])];
        let (tangent, sign) = (unit(sub(ends[1], ends[0])), f64::from(up.y));
        let tiles = cells.iter().map(|cell| site.exact(&cell.outline(site))).collect();
        Self { tiles, ends, tangent, normal: [-tangent[1] * sign, tangent[0] * sign] }
    }

    /// Whether the two meet end to end, in a straight line.
    pub(crate) fn continues(&self, other: &Self) -> bool {
        dot(self.normal, other.normal) > 0.999
            && self.ends.iter().any(|end| other.ends.contains(end))
    }

    /// How far the lowest point of `body` is above the line of the top.
    pub(crate) fn height_of(&self, body: &Solid) -> f64 {
        Solid::point(self.ends[0]).gap_along(self.normal, body)
    }

    /// Whether that lowest point is over or under the top, at least `inset` from both ends.
    pub(crate) fn spans_foot(&self, body: &Solid, inset: f64) -> bool {
        let lowest = self.height_of(body) + body.radius;
        // Both corners of a flat foot count, though the rounding of a pose tips it.
        let is_foot = |p: &&V| dot(sub(**p, self.ends[0]), self.normal) <= lowest + inset / 1000.0;
        let past = |end: usize| {
            let (foot, end) = (body.points.iter().filter(is_foot), self.ends[end]);
            foot.map(move |&p| dot(sub(p, end), self.tangent))
        };
        past(0).any(|along| along > inset) && past(1).any(|along| along < -inset)
    }

    /// Whether `point` is on the top.
    pub(crate) fn holds(&self, point: V, margin: f64) -> bool {
        Solid { points: self.ends.to_vec(), radius: 0.0 }.gap(&Solid::point(point)) <= margin
    }

    /// The tile at the end of the top that `point` is at, if any.
    pub(crate) fn end_tile(&self, point: V, margin: f64) -> Option<&Solid> {
        let end = self.ends.iter().position(|&end| length(sub(point, end)) <= margin)?;
        Some(&self.tiles[end * (self.tiles.len() - 1)])
    }

    /// Whether the top has this normal at `point`: its own, or at an end any in the corner's cone.
    pub(crate) fn has_normal(&self, point: V, normal: V, margin: f64) -> bool {
        dot(normal, self.normal) >= 0.98
            || self
                .end_tile(point, margin)
                .is_some_and(|tile| has_normal(tile, point, normal, margin))
    }
}
