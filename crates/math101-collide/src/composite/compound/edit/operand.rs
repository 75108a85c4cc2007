//! A shape as the booleans take it: checked, flattened, and in a compound's coordinates.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use core::ops::ControlFlow::{Break, Continue};

use math101_core::raw::{AsView, Core, Dynamic, View};
use math101_core::{Aabb, Pose, Shape, Vec2};

use crate::broad::obb_tree::{Obb, ObbTree};
use crate::composite::compound::{Compound, CompoundError, bounds_of, check_size};
use crate::composite::part_set::PartSet;
use crate::convex;
use crate::math::aabb::Bounds;
use crate::math::tolerance::{CONTACT_TOLERANCE, WELD_DISTANCE};
use crate::polygon::boolean::flatten::flatten;

pub(super) struct Operand {
    /// Sharp polygons, and segments.
    pub(super) parts: Vec<Shape>,
    pub(super) bounds: Aabb,
}

impl Operand {
    /// `shape` in the coordinates of `frame`. One-way parts count as any others.
    pub(super) fn new(shape: &PartSet<'_>, frame: Option<Pose>) -> Result<Self, CompoundError> {
        check_range(&shape.bounds())?;
        let (mut parts, mut points, mut outcome) = (Vec::new(), 0, Ok(()));
        let everywhere = Obb::of_aabb(&shape.posed(None).bounds());
        let _ = shape.all_solid().parts_in(&everywhere, &mut |part| {
            outcome =
                flatten(&part.view, frame).ok_or(CompoundError::ShapeNotFinite).and_then(|part| {
                    points += part.view().core.count();
                    parts.push(part);
                    check_size(points)
                });
            if outcome.is_ok() { Continue(()) } else { Break(()) }
        });
        let bounds = bounds_of(&parts);
        outcome.and(check_range(&bounds)).map(|()| Self { parts, bounds })
    }

    /// Without its segments.
    pub(super) fn solid(mut self) -> Result<Self, CompoundError> {
        self.parts.retain(|part| matches!(part, Shape::Polygon(_)));
        if self.parts.is_empty() { Err(CompoundError::NoArea) } else { Ok(self) }
    }

    /// How far rounding may move what it cuts in a solid with these `bounds`.
    pub(super) fn weld_distance(&self, bounds: &Aabb) -> f32 {
        let [min, max] = [self.bounds.min(), self.bounds.max()];
        let [min, max] = [min, max].map(|corner| corner.clamp(bounds.min(), bounds.max()));
        WELD_DISTANCE * Aabb::from_ordered(min, max).magnitude()
    }

    /// The parts of `compound` that it overlaps, and all that meet at a vertex that may be welded.
    pub(super) fn parts_near(&self, compound: &Compound) -> Vec<u32> {
        let (mut near, margin) = (BTreeSet::new(), 4.0 * self.weld_distance(&compound.bounds));
        for own in &self.parts {
            let _ = compound.tree.each(&Obb::of_view(&own.view()).grown(margin), &mut |index| {
                let other = &compound.parts[index as usize];
                let extent = || own.bounds().union(&other.bounds()).half_perimeter();
                let grown = || View { radius: margin + CONTACT_TOLERANCE * extent(), ..own.view() };
                if !near.contains(&index)
                    && convex::overlaps::<Dynamic, Dynamic>(&grown(), &other.view())
                {
                    near.insert(index);
                }
                Continue(())
            });
        }
        near.into_iter().collect()
    }

    /// A test for whether a point is within `distance` of it.
    pub(super) fn proximity(&self, distance: f32) -> impl Fn(Vec2) -> bool {
        let tree = ObbTree::new(self.parts.iter().map(|part| Obb::of_view(&part.view())));
        move |point| {
            let dot = View::new(Core::Point(&point), distance);
            let mut test = |index: u32| {
                let part = self.parts[index as usize].view();
                if convex::overlaps::<Dynamic, Dynamic>(&dot, &part) {
                    Break(())
                } else {
                    Continue(())
                }
            };
            tree.each(&Obb::of_view(&dot), &mut test).is_break()
        }
    }
}

pub(super) fn check_range(bounds: &Aabb) -> Result<(), CompoundError> {
    if bounds.is_in_range() { Ok(()) } else { Err(CompoundError::ShapeNotFinite) }
}
