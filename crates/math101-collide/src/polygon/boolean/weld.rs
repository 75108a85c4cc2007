//! Vertex welding, as in a snapping noder: vertices that nearly coincide become one, and an edge
//! that nearly passes through a vertex is split there.
//!
//! The two sides of a sliver or a crack then run through the same points, and cancel out.

use alloc::vec::Vec;
use core::ops::ControlFlow::Continue;

use math101_core::Vec2;
use math101_core::raw::{distance_to_edge, edges, offset_f64, sort_key};

use super::{Ring, points};
use crate::broad::obb_tree::{Obb, ObbTree};

pub(crate) struct Weld<'a> {
    pub(crate) distance: f32,
    /// Whether a vertex may move, or split an edge.
    pub(crate) is_allowed: &'a dyn Fn(Vec2) -> bool,
}

impl Weld<'_> {
    /// Of vertices that become one, one that `is_preferred` stays where it is.
    pub(super) fn apply(&self, rings: &[Ring], is_preferred: &dyn Fn(Vec2) -> bool) -> Vec<Ring> {
        let mut vertices: Vec<Vec2> = points(rings).collect();
        vertices.sort_unstable_by_key(|&point| sort_key(point));
        vertices.dedup();
        let tree = ObbTree::new(vertices.iter().map(|&point| Obb::between(point, point)));
        // Visits the other vertices that may be welded to the segment between two.
        let each_near = |from: usize, to: usize, visit: &mut dyn FnMut(usize)| {
            let (a, b) = (vertices[from], vertices[to]);
            let _ = tree.each(&Obb::between(a, b).grown(self.distance), &mut |other| {
                let (other, point) = (other as usize, vertices[other as usize]);
                if other != from
                    && other != to
                    && distance_to_edge(point, a, b) <= f64::from(self.distance)
                    && (self.is_allowed)(point)
                {
                    visit(other);
                }
                Continue(())
            });
        };

        // A vertex that others have joined never moves, so none moves by more than the distance.
        let mut targets: Vec<Option<usize>> = alloc::vec![None; vertices.len()];
        let (first, then): (Vec<usize>, Vec<usize>) =
            (0..vertices.len()).partition(|&index| is_preferred(vertices[index]));
        for index in first.into_iter().chain(then) {
            if targets[index].is_none() {
                targets[index] = Some(index);
                each_near(index, index, &mut |other| _ = targets[other].get_or_insert(index));
            }
        }

        let target = |point: Vec2| {
            let index = vertices.partition_point(|&other| sort_key(other) < sort_key(point));
            targets[index].unwrap_or(index)
        };
        let welded = |ring: &Ring| {
            let corners: Vec<usize> = ring.iter().map(|&point| target(point)).collect();
            let mut welded = Vec::with_capacity(ring.len());
            for (from, to) in edges(&corners).filter(|(from, to)| from != to) {
                let (start, end) = (vertices[from], vertices[to]);
                let along = |point: Vec2| offset_f64(start, point).dot(offset_f64(start, end));
                welded.push(start);
                let splits = welded.len();
                each_near(from, to, &mut |other| {
                    let point = vertices[other];
                    if targets[other] == Some(other) && (0.0..along(end)).contains(&along(point)) {
                        welded.push(point);
                    }
                });
                welded[splits..].sort_by(|&a, &b| along(a).total_cmp(&along(b)));
            }
            welded
        };
        rings.iter().map(welded).collect()
    }
}
