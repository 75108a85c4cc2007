//! A convex polygon of few vertices round a picture's pixels.
//!
//! It starts as their hull. The edge that adds the least area is removed, by extending its two
//! neighbours until they meet, and so on until few enough are left.

use alloc::vec::Vec;

use math101_core::glam::DVec2;
use math101_core::raw::hull_polygon;
use math101_core::{Aabb, Polygon, Vec2};

use super::{TraceError, check_size};

/// A tight convex polygon of at most `max_vertices` that holds all solid pixels of a picture.
///
/// Pixel (0, 0) spans from 0 to 1. Up to 8 vertices are the fastest to query. For a concave shape,
/// see [`trace_outlines()`](crate::trace_outlines()).
///
/// ```
/// # use math101_collide::{prelude::*, trace_hitbox};
/// let is_ball = |column: u32, row: u32| vec2(column as f32, row as f32).distance(vec2(15.5, 15.5)) < 16.0;
/// let hitbox = trace_hitbox(32, 32, 8, is_ball)?;
/// assert!(hitbox.vertices().len() == 8 && hitbox.area() < 900.0);
/// # Ok::<(), math101_collide::TraceError>(())
/// ```
///
/// # Errors
///
/// If the picture is too large or has no solid pixel, or `max_vertices` is less than 3.
#[doc(alias("sprite", "alpha", "autogenerate"))]
pub fn trace_hitbox(
    columns: u32,
    rows: u32,
    max_vertices: usize,
    mut is_solid: impl FnMut(u32, u32) -> bool,
) -> Result<Polygon, TraceError> {
    check_size(columns, rows)?;
    if max_vertices < 3 {
        return Err(TraceError::TooFewVertices);
    }
    let mut corners = Vec::new();
    for row in 0..rows {
        let mut solid = (0..columns).filter(|&column| is_solid(column, row));
        if let Some(first) = solid.next() {
            let ends = [(first, row), (solid.next_back().unwrap_or(first) + 1, row + 1)];
            let [min, max] = ends.map(|(x, y)| Vec2::new(x as f32, y as f32));
            corners.extend(Aabb::from_corners(min, max).corners());
        }
    }
    enclosing(&corners, max_vertices).ok_or(TraceError::Blank)
}

fn enclosing(points: &[Vec2], max_vertices: usize) -> Option<Polygon> {
    let hull = hull_polygon(points).ok()?;
    // Greedy steps can miss the bounding box, so that is tried too.
    let starts = [hull.vertices().collect(), hull.bounds().corners().to_vec()];
    let results = starts.iter().filter_map(|start: &Vec<Vec2>| reduced(start, max_vertices));
    results.min_by(|a, b| a.area().total_cmp(&b.area()))
}

fn reduced(start: &[Vec2], max_vertices: usize) -> Option<Polygon> {
    let mut ring: Vec<DVec2> = start.iter().map(|point| point.as_dvec2()).collect();
    while ring.len() > max_vertices {
        let at = |index: usize| ring[index % ring.len()];
        // The apex that replaces the edge from `index` on, and twice the area that it adds.
        let removal = |index: usize| {
            let [before, from, to, after] = [ring.len() - 1, 0, 1, 2].map(|step| at(index + step));
            let turn = (from - before).perp_dot(after - to);
            let apex = from + (from - before) * ((to - from).perp_dot(after - to) / turn);
            (turn > 0.0).then(|| (index, apex, (apex - from).perp_dot(to - from)))
        };
        let best = (0..ring.len()).filter_map(removal).min_by(|a, b| a.2.total_cmp(&b.2));
        match best {
            // A parallelogram fits in a triangle of twice its area, and no quadrilateral needs more.
            best if ring.len() == 4 && best.is_none_or(|own| own.2 > twice_area(&ring)) => {
                ring = round_corner(&ring);
            }
            best => {
                let (index, apex, _) = best?;
                ring[index] = apex;
                ring.remove((index + 1) % ring.len());
            }
        }
    }
    hull_polygon(&ring.iter().map(|point| point.as_vec2()).collect::<Vec<_>>()).ok()
}

fn twice_area(quad: &[DVec2]) -> f64 {
    (quad[2] - quad[0]).perp_dot(quad[3] - quad[1])
}

/// The least triangle that keeps one corner of `quad`, and has the opposite corner in the middle of
/// its third side.
fn round_corner(quad: &[DVec2]) -> Vec<DVec2> {
    let triangle = |first: usize| {
        let [corner, next, opposite, last] = [0, 1, 2, 3].map(|step| quad[(first + step) % 4]);
        let (a, b, across) = (next - corner, last - corner, opposite - corner);
        let [along_a, along_b] = [across.perp_dot(b), a.perp_dot(across)]
            .map(|own| (2.0 * own / a.perp_dot(b)).max(1.0));
        [corner, corner + a * along_a, corner + b * along_b]
    };
    let area = |[a, b, c]: &[DVec2; 3]| (b - a).perp_dot(c - a);
    (0..4).map(triangle).min_by(|a, b| area(a).total_cmp(&area(b))).map_or(Vec::new(), Vec::from)
}
