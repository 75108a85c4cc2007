use math101_core::Vec2;
use math101_core::raw::bounds;

use super::contact;
use super::part_set::PartSet;
use crate::convex;
use crate::convex::separation::Separation;
use crate::math::aabb::Bounds;

/// Infinitely far where a solid has no parts within `limit`.
pub(crate) fn separation(a: &PartSet<'_>, b: &PartSet<'_>, limit: f32) -> Separation {
    let (bounds_a, bounds_b) = (a.bounds(), b.bounds());
    if !(bounds_a.is_in_range() && bounds_b.is_in_range()) {
        return Separation::UNKNOWN;
    }
    if (a.has_parts() || b.has_parts())
        && contact::overlaps(a, b)
        && let Some(manifold) = contact::deepest(a, b, 0.0)
    {
        let (middle, half): (Vec2, Vec2) =
            (manifold.points()[0].position, manifold.normal * (manifold.depth / 2.0));
        return Separation {
            distance: 0.0 - manifold.depth,
            normal: manifold.normal,
            point_a: middle + half,
            point_b: middle - half,
            part: manifold.part,
        };
    }
    let mut nearest = Separation { distance: f32::INFINITY, ..Separation::UNKNOWN };
    a.pieces_around(&bounds_b.padded().to_local(a.pose), limit, &mut |of_a| {
        let area = bounds(&of_a.view).padded().to_local(b.pose);
        b.pieces_around(&area, limit.min(nearest.distance), &mut |of_b| {
            let own = convex::separation(&of_a.view, &of_b.view);
            if own.distance < nearest.distance {
                nearest = Separation { part: b.part_index(of_a.index, of_b.index), ..own };
            }
            limit.min(nearest.distance)
        });
        limit.min(nearest.distance)
    });
    nearest
}
