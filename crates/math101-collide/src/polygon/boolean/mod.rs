//! Union, intersection and difference, from rings to convex parts.
//!
//! 1. [`limits`] refuses rings that cross too often.
//! 2. [`overlay`] does the operation on an integer grid that is far finer than `f32`, and rounds
//!    the crossings.
//! 3. [`weld`] closes what is thinner than that rounding: slivers, cracks and new crossings.
//! 4. The rings are decomposed, with exact predicates. That also checks them. If they still cross,
//!    the last steps are repeated, and in the end on a grid so coarse that nothing needs rounding.

pub(crate) mod flatten;
mod limits;
pub(crate) mod offset;
mod overlay;
mod weld;

use alloc::vec::Vec;

use math101_core::raw::sort_key;
use math101_core::{Segment, Shape, Vec2};
use overlay::{FillRule, Grid, OverlayRule};
pub(crate) use weld::Weld;

use super::decompose::{OutlineError, decompose_rings};
use crate::math::tolerance::WELD_DISTANCE;

/// A closed outline, with the solid on its left.
pub(crate) type Ring = Vec<Vec2>;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Operation {
    Union,
    Intersection,
    Difference,
}

/// The variants are those of `CompoundError`.
pub(crate) enum BooleanError {
    TooManyCrossings,
    Outline(OutlineError),
}

/// The solid where its rings wind counter-clockwise, and thin walls.
#[derive(Default)]
pub(crate) struct Region {
    pub(crate) rings: Vec<Ring>,
    pub(crate) lines: Vec<Segment>,
}

impl Region {
    /// `parts` have been [flattened](flatten::flatten).
    pub(crate) fn of_parts(parts: &[Shape]) -> Self {
        let mut region = Self::default();
        for part in parts {
            match part {
                Shape::Polygon(polygon) => region.rings.push(polygon.vertices().collect()),
                Shape::Segment(line) => region.lines.push(*line),
                _ => debug_assert!(false, "{part:?} is not flattened"),
            }
        }
        region
    }

    /// The convex parts of this region and the rings of another, put together. The lines are cut as
    /// the area is, except by a union.
    pub(crate) fn combine(
        &self,
        operation: Operation,
        other: &[Ring],
        weld: &Weld<'_>,
    ) -> Result<Vec<Shape>, BooleanError> {
        limits::check(self.rings.iter().chain(other), &self.lines)?;
        let mut own: Vec<u64> = points(&self.rings).map(sort_key).collect();
        own.sort_unstable();
        let is_old = |point: Vec2| own.binary_search(&sort_key(point)).is_ok();
        // Edges that were meant to coincide then do, so they make no new crossings.
        let both = weld.apply(&[&self.rings, other].concat(), &is_old);
        let (rings, other) = both.split_at(self.rings.len());
        let ends = self.lines.iter().flat_map(|line| [line.a, line.b]);
        let grid = Grid::fine(points(&both).chain(ends));
        let rule = match operation {
            Operation::Union => OverlayRule::Union,
            Operation::Intersection => OverlayRule::Intersect,
            Operation::Difference => OverlayRule::Difference,
        };
        let rings = grid.overlay(rings, other, rule, FillRule::Positive);
        let mut parts = convex_parts(weld.apply(&rings, &is_old))?;
        if operation == Operation::Union {
            parts.extend(self.lines.iter().map(|&line| Shape::from(line)));
        } else if !self.lines.is_empty() {
            let pieces = grid.clip_lines(&self.lines, other, operation == Operation::Difference);
            let is_long = |line: &Segment| (line.b - line.a).abs().max_element() > weld.distance;
            parts.extend(pieces.into_iter().filter(is_long).map(Shape::from));
        }
        Ok(parts)
    }
}

/// The convex parts of what `rings` go round an odd number of times.
pub(crate) fn even_odd_parts(rings: &[Ring]) -> Result<Vec<Shape>, BooleanError> {
    limits::check(rings.iter(), &[])?;
    let grid = Grid::fine(points(rings));
    convex_parts(grid.overlay(rings, &[], OverlayRule::Subject, FillRule::EvenOdd))
}

/// The boundary of where `rings` wind counter-clockwise, welded.
fn boundary(rings: &[Ring]) -> Vec<Ring> {
    let weld = Weld { distance: WELD_DISTANCE * magnitude(points(rings)), is_allowed: &|_| true };
    weld.apply(&untangled(rings, &Grid::fine(points(rings))), &|_| false)
}

fn untangled(rings: &[Ring], grid: &Grid) -> Vec<Ring> {
    grid.overlay(rings, &[], OverlayRule::Subject, FillRule::Positive)
}

/// `rings` cross only by rounding, if at all.
fn convex_parts(rings: Vec<Ring>) -> Result<Vec<Shape>, BooleanError> {
    decompose_rings(&rings).or_else(|_| {
        let rings = boundary(&rings);
        decompose_rings(&rings)
            .or_else(|_| decompose_rings(&untangled(&rings, &Grid::coarse(points(&rings)))))
            .map_err(BooleanError::Outline)
    })
}

fn points(rings: &[Ring]) -> impl Iterator<Item = Vec2> + Clone {
    rings.iter().flatten().copied()
}

/// The largest absolute coordinate.
fn magnitude(points: impl Iterator<Item = Vec2>) -> f32 {
    points.map(|point| point.abs().max_element()).fold(0.0, f32::max)
}
