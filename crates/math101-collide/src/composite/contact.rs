//! Overlaps and contacts where either shape has parts.
//!
//! The parts decide whether there is a contact, so that it always agrees with an overlap. The
//! exposed edges decide what it is.

use alloc::vec::Vec;
use core::ops::ControlFlow::{self, Break, Continue};

use math101_core::raw::{Dynamic, sort_key};
use math101_core::{Aabb, Vec2};

use super::meeting::Meeting;
use super::part_set::{PartSet, Parts};
use super::solid::Solid;
use super::surface::body::Rounding;
use super::surface::edge::are_parallel;
use super::surface::manifolds::{each_manifold, spanning_manifold};
use super::surface::touch::Contact;
use crate::convex;
use crate::convex::manifold::Manifold;

/// With more edges near, each pass over them searches the solid again.
const MAX_GATHERED: usize = 8;

/// Visits the `.part` of each pair of parts that overlap.
pub(crate) fn overlapping(
    a: &PartSet<'_>,
    b: &PartSet<'_>,
    visit: &mut dyn FnMut(u32) -> ControlFlow<()>,
) -> ControlFlow<()> {
    a.pairs(b, 0.0, &mut |of_a, of_b| {
        if convex::overlaps::<Dynamic, Dynamic>(&of_a.view, &of_b.view) {
            visit(b.part_index(of_a.index, of_b.index))
        } else {
            Continue(())
        }
    })
}

pub(crate) fn overlaps(a: &PartSet<'_>, b: &PartSet<'_>) -> bool {
    overlapping(a, b, &mut |_| Break(())).is_break()
}

/// Whether `point` is in a part that has an area, or on it.
#[inline]
pub(crate) fn holds(solid: &PartSet<'_>, point: Vec2) -> bool {
    let may_hold = match solid.parts {
        Parts::One(_) => true,
        Parts::Compound(compound) => compound.surface().may_hold(solid.local_point(point)),
        Parts::Grid(grid) => {
            let at = solid.local_point(point);
            grid.tiles_in(&Aabb::from_ordered(at, at), |_| Break(())).is_break()
        }
    };
    may_hold && overlaps(&PartSet::of_point(&point), solid)
}

/// The deepest plane, with its points at both ends.
pub(crate) fn deepest(a: &PartSet<'_>, b: &PartSet<'_>, margin: f32) -> Option<Manifold> {
    if a.has_parts() && !b.has_parts() {
        return deepest(b, a, margin).map(Manifold::reversed);
    }
    let (a, b) = (a.all_solid(), b.all_solid());
    if let (Some(a), Some(b)) = (a.as_convex(), b.as_convex()) {
        return convex::contact::<Dynamic, Dynamic>(&a, &b, margin);
    }
    let mut slots = [None; MAX_GATHERED];
    let mut meeting = Meeting::new(&a, &b, Rounding::Local)?;
    meeting.gather(margin, &mut slots);
    let plane = meeting.deepest(margin)?;
    Some(meeting.to_world(spanning_manifold(&meeting, &plane, margin)))
}

/// All manifolds, deepest first.
pub(crate) fn all(a: &PartSet<'_>, b: &PartSet<'_>, margin: f32) -> Vec<Manifold> {
    if !(a.has_parts() || b.has_parts()) {
        return deepest(a, b, margin).into_iter().collect();
    }
    if !b.has_parts() {
        return all(b, a, margin).into_iter().map(Manifold::reversed).collect();
    }
    manifolds(a, &b.all_solid(), margin, Rounding::Local)
        .into_iter()
        .map(|(_, manifold)| manifold)
        .collect()
}

/// All manifolds, deepest first, each with the index of its collider.
pub(crate) fn manifolds(
    shape: &PartSet<'_>,
    solid: &dyn Solid,
    margin: f32,
    rounding: Rounding,
) -> Vec<(u32, Manifold)> {
    let (shape, mut planes, mut all) = (shape.all_solid(), Vec::new(), Vec::new());
    let Some(meeting) = Meeting::new(&shape, solid, rounding) else { return all };
    meeting.each_plane(margin, &mut |plane| planes.push(*plane));
    planes.sort_by(|a, b| {
        let way = |plane: &Contact| (plane.normal.y < 0.0, sort_key(plane.normal));
        way(a).cmp(&way(b)).then(b.depth.total_cmp(&a.depth))
    });
    planes.dedup_by(|next, kept| {
        next.is_parallel(kept) && (kept.depth - next.depth).abs() <= kept.tolerance
    });
    for plane in &planes {
        each_manifold(&meeting, plane, margin, |owner, own| {
            all.push((owner, meeting.to_world(own)))
        });
    }

    // Planes that differ by rounding, or lie one behind the other, find the same edges.
    let name = |(owner, own): &(u32, Manifold)| (*owner, own.part, own.points()[0].id);
    all.sort_by(|a, b| name(a).cmp(&name(b)).then(b.1.depth.total_cmp(&a.1.depth)));
    all.dedup_by(|next, kept| {
        name(next) == name(kept) && are_parallel(next.1.normal, kept.1.normal)
    });
    all.sort_by(|a, b| a.1.rank(&b.1));
    all
}
