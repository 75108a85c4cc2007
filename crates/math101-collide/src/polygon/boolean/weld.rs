//! Vertex welding, as in a snapping noder: vertices that nearly coincide become one, and an edge
//! that nearly passes through a vertex is split there.
//!
//! The two sides of a sliver or a crack then run through the same points, and cancel out.

use alloc::vec;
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
    /// A vertex that `is_old` stays where it is, in favour of a new one.
    pub(super) fn apply(&self, rings: &[Ring], is_old: &dyn Fn(Vec2) -> bool) -> Vec<Ring> {
        let mut points: Vec<Vec2> = points(rings).collect();
        points.sort_unstable_by_key(|&point| sort_key(point));
        points.dedup();
        let mut mesh = Mesh {
            weld: self,
            tree: ObbTree::new(points.iter().map(|&point| Obb::between(point, point))),
            is_used: vec![false; points.len()],
            points,
        };
        mesh.merged(rings, is_old).iter().map(|ring| mesh.split(ring)).collect()
    }
}

/// The distinct vertices, sorted.
struct Mesh<'a> {
    weld: &'a Weld<'a>,
    points: Vec<Vec2>,
    tree: ObbTree,
    /// Whether a ring still passes through each.
    is_used: Vec<bool>,
}

impl Mesh<'_> {
    /// The rings as indices, with vertices that are close together as one.
    fn merged(&mut self, rings: &[Ring], is_old: &dyn Fn(Vec2) -> bool) -> Vec<Vec<usize>> {
        // A vertex that others have joined never moves, so none moves by more than the distance.
        let (all, mut targets) = (0..self.points.len(), vec![None; self.points.len()]);
        for index in all.clone().filter(|&index| is_old(self.points[index])).chain(all) {
            if targets[index].is_none() {
                targets[index] = Some(index);
                self.each_near(index, index, |other| _ = targets[other].get_or_insert(index));
            }
        }
        let target = |&point: &Vec2| {
            let index = self.points.partition_point(|&other| sort_key(other) < sort_key(point));
            targets[index].unwrap_or(index)
        };
        let merged = |ring: &Ring| {
            let corners: Vec<usize> = ring.iter().map(target).collect();
            edges(&corners).filter(|(from, to)| from != to).map(|(from, _)| from).collect()
        };
        let rings: Vec<Vec<usize>> = rings.iter().map(merged).collect();
        rings.iter().flatten().for_each(|&index| self.is_used[index] = true);
        rings
    }

    /// The points of `ring`, and between them those that its edges nearly pass through.
    fn split(&self, ring: &[usize]) -> Ring {
        let mut split = Vec::with_capacity(ring.len());
        for (from, to) in edges(ring) {
            let (start, end) = (self.points[from], self.points[to]);
            let along = |point: Vec2| offset_f64(start, point).dot(offset_f64(start, end));
            split.push(start);
            let first = split.len();
            self.each_near(from, to, |other| {
                if self.is_used[other] && (0.0..along(end)).contains(&along(self.points[other])) {
                    split.push(self.points[other]);
                }
            });
            split[first..].sort_by(|&a, &b| along(a).total_cmp(&along(b)));
        }
        split
    }

    /// Visits the other vertices that may be welded to the segment between two.
    fn each_near(&self, from: usize, to: usize, mut visit: impl FnMut(usize)) {
        let (a, b, distance) = (self.points[from], self.points[to], self.weld.distance);
        let _ = self.tree.each(&Obb::between(a, b).grown(distance), &mut |other| {
            let (other, point) = (other as usize, self.points[other as usize]);
            if other != from
                && other != to
                && distance_to_edge(point, a, b) <= f64::from(distance)
                && (self.weld.is_allowed)(point)
            {
                visit(other);
            }
            Continue(())
        });
    }
}
