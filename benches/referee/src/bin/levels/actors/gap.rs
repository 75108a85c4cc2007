//! The exact gap between two solids, with a short cut for the upright ones that fill a stage.

use math101_referee::exact::{Solid, V, length};

/// The least and the greatest corner of its core, and whether the core is just that box.
fn core_box(solid: &Solid) -> ([V; 2], bool) {
    let extreme = |pick: fn(f64, f64) -> f64| {
        [0, 1].map(|axis| solid.points.iter().map(|point| point[axis]).reduce(pick).unwrap())
    };
    let (min, max) = (extreme(f64::min), extreme(f64::max));
    let corners = [min, max, [min[0], max[1]], [max[0], min[1]]];
    ([min, max], corners.iter().all(|corner| solid.points.contains(corner)))
}

/// As [`Solid::gap`], but from `enough` up it may be any value that is no less than that.
pub(crate) fn gap(a: &Solid, b: &Solid, enough: f64) -> f64 {
    let (([min_a, max_a], is_box_a), ([min_b, max_b], is_box_b)) = (core_box(a), core_box(b));
    let [x, y] = [0, 1].map(|axis| (min_a[axis] - max_b[axis]).max(min_b[axis] - max_a[axis]));
    let of_boxes = length([x.max(0.0), y.max(0.0)]) + x.max(y).min(0.0) - a.radius - b.radius;
    if is_box_a && is_box_b || of_boxes >= enough { of_boxes } else { a.gap(b) }
}
