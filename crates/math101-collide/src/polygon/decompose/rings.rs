//! Decomposes the result of a boolean operation, into parts that are cheap to cut again.

use alloc::vec::Vec;

use math101_core::raw::{edges, hull_polygon};
use math101_core::{Shape, Vec2};

use super::sweep_line::{InputEdge, triangulate};
use super::{OutlineError, explain, merge};

/// An edit costs what the parts that it meets do, so no part is larger than this.
const MAX_VERTICES: usize = 64;

/// The convex parts of the solid on the left of `rings`. Edges may touch, and cancel out.
pub(crate) fn decompose_rings(rings: &[Vec<Vec2>]) -> Result<Vec<Shape>, OutlineError> {
    let all = rings.iter().flat_map(|ring| edges(ring)).filter(|(from, to)| from != to);
    let input: Vec<InputEdge> = all.map(|(from, to)| InputEdge { from, to, hole: None }).collect();
    let (points, triangles) = triangulate(&input).map_err(|fault| explain(&input, fault))?;
    let mut parts = Vec::new();
    merge::convex_faces(&points, &triangles, |face| add_face(face, &mut parts));
    Ok(parts)
}

/// A large face becomes a polygon of every nth vertex, and the caps round that. So a small hole
/// meets only a few parts of each size.
fn add_face(face: &[Vec2], parts: &mut Vec<Shape>) {
    if face.len() <= MAX_VERTICES {
        return parts.extend(hull_polygon(face).map(Shape::from));
    }
    let corners: [usize; 8] = core::array::from_fn(|step| step * (face.len() - 1) / 7);
    add_face(&corners.map(|corner| face[corner]), parts);
    corners.windows(2).for_each(|ends| add_face(&face[ends[0]..=ends[1]], parts));
}
