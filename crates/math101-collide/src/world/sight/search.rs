//! Finds the walls in ever wider square rings round the eye.
//!
//! Each ring is searched only where the rings before it have left the view open. So the cost follows
//! what is seen, and not the reach or the size of the level.

use math101_core::glam::DVec2;
use math101_core::raw::{offset_f64, sqrt_f32};
use math101_core::{Aabb, Vec2};

use super::depth_buffer::{DepthBuffer, SECTORS, sector_start};
use super::horizon::Horizon;
use super::placed::Placed;
use super::span::AXES;
use super::walls::add_edge;
use crate::math::aabb::Bounds;
use crate::world::World;
use crate::world::collider::{Collider, Geometry};
use crate::world::filter::Filter;
use crate::world::source::Source;

/// How many parts deep the first square is.
const FIRST_DEPTH: f32 = 6.0;

/// How many colliders are asked for the size of a part.
const SAMPLES: u32 = 4;

/// With fewer spans than this, a ring was too narrow to pay for itself.
const FEW_SPANS: usize = 16;

/// `touched` has the parts to leave out.
pub(super) fn add_walls(
    source: &dyn Source,
    eye: Vec2,
    first_depth: f32,
    touched: &[(u32, u32)],
    horizon: &mut Horizon,
) {
    let add_box = |horizon: &mut Horizon, corners: [DVec2; 2]| {
        let [a, b] = corners.map(|corner| (eye.as_dvec2() + corner).as_vec2());
        let area = Aabb::from_corners(a, b).padded();
        source.within(&area, &mut |near| {
            let [min, max] = [near.bounds.min(), near.bounds.max()].map(|at| offset_f64(eye, at));
            if horizon.depths.hides_square(min.midpoint(max), (max - min).max_element() / 2.0) {
                return true;
            }
            let placed = Placed::new(near.collider, eye);
            placed.edges_in(&area, &mut |edge| {
                if touched.binary_search(&(near.id.index, edge.part)).is_err() {
                    add_edge(edge, &placed, horizon);
                }
            });
            true
        });
    };
    // A last ring that would be narrow is joined to the one before.
    let reach = horizon.reach;
    let limited = |depth: f64| if 1.5 * depth < reach { depth } else { reach };
    let mut inner = limited(first_depth.into());
    horizon.settle();
    add_box(horizon, [DVec2::splat(-inner), DVec2::splat(inner)]);
    while inner < reach {
        let outer = limited(inner * if horizon.pending() < FEW_SPANS { 4.0 } else { 2.0 });
        horizon.settle();
        let mut is_open = false;
        for (side, axis) in AXES.into_iter().enumerate() {
            let mut next = 0;
            while let Some(corners) = open_box(&horizon.depths, side, &mut next, [inner, outer]) {
                add_box(horizon, corners.map(|corner| axis.rotate(corner)));
                is_open = true;
            }
        }
        inner = if is_open { outer } else { reach };
    }
}

/// The box round the next open sectors of a ring's side, as if that were the side of the x axis.
/// Sectors whose boxes overlap share one. `next` is the first sector that has not been looked at.
fn open_box(
    depths: &DepthBuffer,
    side: usize,
    next: &mut usize,
    [inner, outer]: [f64; 2],
) -> Option<[DVec2; 2]> {
    let mut corners: Option<[DVec2; 2]> = None;
    while *next < SECTORS {
        let sector = side * SECTORS + *next;
        if !depths.hides_sector(sector, inner) {
            let depth = depths.depth(sector).min(outer);
            let (start, end) = (sector_start(*next), sector_start(*next + 1));
            let low = DVec2::new(inner, (start * inner).min(start * depth));
            let high = DVec2::new(depth, (end * inner).max(end * depth));
            corners = match corners {
                Some([_, max]) if max.y < low.y => break,
                Some([min, max]) => Some([min.min(low), max.max(high)]),
                None => Some([low, high]),
            };
        }
        *next += 1;
    }
    corners
}

/// A depth within which there are enough walls to hide something. No unit of length is known, so it
/// is guessed from the nearest colliders. It decides the cost, and not the answer.
pub(super) fn first_depth<T>(
    world: &World<T>,
    eye: Vec2,
    reach: f32,
    filter: Filter<'_, T>,
) -> f32 {
    let (dot, mut depth, mut count) = (Aabb::from_ordered(eye, eye), reach, 0);
    world.bvh().around(&dot, reach, &mut |index| {
        if let Some((_, collider)) = world.filtered(index, filter) {
            let bounds = world.bounds_at(index);
            let guess = bounds.distance(&dot) + FIRST_DEPTH * part_size(collider, bounds);
            (depth, count) = (if guess > 0.0 { depth.min(guess) } else { depth }, count + 1);
        }
        if count < SAMPLES { depth } else { -1.0 }
    });
    depth
}

fn part_size(collider: &Collider, bounds: &Aabb) -> f32 {
    let size = bounds.size().max_element();
    match &collider.geometry {
        Geometry::Shape(_) => size,
        Geometry::Compound(compound) => size / sqrt_f32(compound.parts().len().max(1) as f32),
        Geometry::Grid(grid) => grid.tile_size().max_element(),
    }
}
