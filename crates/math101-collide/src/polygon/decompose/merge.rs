//! Merges triangles into convex faces, by the Hertel-Mehlhorn algorithm on a half-edge mesh. It
//! leaves at most two faces for each reflex vertex, plus one.

use alloc::vec;
use alloc::vec::Vec;

use math101_core::Vec2;
use math101_core::raw::{offset_f64, orientation};

use crate::math::tolerance::IN_CIRCLE_MARGIN;

const NONE: u32 = u32::MAX;

/// Flips only improve the parts, so they may stop early, and that keeps the time linear.
const FLIPS_PER_EDGE: usize = 2;

/// One side of an edge. Its face is on its left.
#[derive(Clone, Copy)]
struct HalfEdge {
    from: u32,
    next: u32,
    previous: u32,
    /// [`NONE`] on the outline.
    twin: u32,
}

struct Mesh<'a> {
    points: &'a [Vec2],
    half_edges: Vec<HalfEdge>,
}

/// Hands each face to `take`, counter-clockwise.
pub(super) fn convex_faces(points: &[Vec2], triangles: &[[u32; 3]], mut take: impl FnMut(&[Vec2])) {
    let mut mesh = Mesh::new(points, triangles);
    mesh.delaunay_flip();
    let mut is_removed = mesh.merge();
    let mut face = Vec::new();
    for mut half in 0..mesh.half_edges.len() as u32 {
        face.clear();
        while !core::mem::replace(&mut is_removed[half as usize], true) {
            face.push(mesh.start(half));
            half = mesh.half(half).next;
        }
        if !face.is_empty() {
            take(&face);
        }
    }
}

impl<'a> Mesh<'a> {
    fn new(points: &'a [Vec2], triangles: &[[u32; 3]]) -> Self {
        let half = |(index, &from): (u32, &u32)| {
            let within = |step: u32| index / 3 * 3 + (index + step) % 3;
            HalfEdge { from, next: within(1), previous: within(2), twin: NONE }
        };
        let mut half_edges: Vec<HalfEdge> = (0..).zip(triangles.as_flattened()).map(half).collect();
        let ends = |(index, half): (u32, &HalfEdge)| {
            let (a, b) = (half.from, half_edges[half.next as usize].from);
            (u64::from(a.min(b)) << 32 | u64::from(a.max(b)), index)
        };
        let mut by_ends: Vec<(u64, u32)> = (0..).zip(&half_edges).map(ends).collect();
        by_ends.sort_unstable_by_key(|&(ends, _)| ends);
        for pair in by_ends.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
            half_edges[pair[0].1 as usize].twin = pair[1].1;
            half_edges[pair[1].1 as usize].twin = pair[0].1;
        }
        Self { points, half_edges }
    }

    fn half(&self, index: u32) -> HalfEdge {
        self.half_edges[index as usize]
    }

    fn start(&self, half: u32) -> Vec2 {
        self.points[self.half(half).from as usize]
    }

    fn end(&self, half: u32) -> Vec2 {
        self.start(self.half(half).next)
    }

    fn link(&mut self, first: u32, second: u32) {
        self.half_edges[first as usize].next = second;
        self.half_edges[second as usize].previous = first;
    }

    /// One half of each edge that has a face on both sides.
    fn diagonals(&self) -> impl Iterator<Item = u32> {
        (0..)
            .zip(&self.half_edges)
            .filter(|(index, half)| half.twin < *index)
            .map(|(index, _)| index)
    }

    /// Lawson's flips towards the Delaunay triangulation. It avoids slivers, whose bounding boxes
    /// are loose.
    fn delaunay_flip(&mut self) {
        let mut unchecked: alloc::collections::VecDeque<u32> = self.diagonals().collect();
        let mut flips_left = FLIPS_PER_EDGE * self.half_edges.len();
        while flips_left > 0
            && let Some(index) = unchecked.pop_front()
        {
            let own = self.half(index);
            if own.twin == NONE {
                continue;
            }
            let other = self.half(own.twin);
            let [a, b, c, d] =
                [index, own.twin, own.previous, other.previous].map(|h| self.start(h));
            if is_in_circle([a, b, c], d)
                && orientation(c, a, d) > 0.0
                && orientation(d, b, c) > 0.0
            {
                self.half_edges[index as usize].from = self.half(other.previous).from;
                self.half_edges[own.twin as usize].from = self.half(own.previous).from;
                for [x, y, z] in
                    [[index, own.previous, other.next], [own.twin, other.previous, own.next]]
                {
                    self.link(x, y);
                    self.link(y, z);
                    self.link(z, x);
                    unchecked.extend([y, z]);
                }
                flips_left -= 1;
            }
        }
    }

    /// Removes every diagonal that leaves both its ends convex, and returns which half-edges are
    /// gone.
    fn merge(&mut self) -> Vec<bool> {
        // For each vertex, its neighbours along the outline.
        let mut neighbors = vec![[Vec2::ZERO; 2]; self.points.len()];
        for (index, half) in (0..).zip(&self.half_edges).filter(|(_, half)| half.twin == NONE) {
            neighbors[half.from as usize][1] = self.end(index);
            neighbors[self.half(half.next).from as usize][0] = self.start(index);
        }
        let resolves_reflex = |half: u32| {
            let [before, after] = neighbors[self.half(half).from as usize];
            let (at, to) = (self.start(half), self.end(half));
            let turns = [(before, after), (before, to), (to, after)];
            let [whole, first, second] = turns.map(|(a, b)| orientation(a, at, b));
            u64::from(whole < 0.0 && first >= 0.0 && second >= 0.0)
        };
        // Try last the diagonals that alone resolve a reflex vertex. Of the others, try the long
        // ones first.
        let rank = |half: u32| {
            let length = offset_f64(self.start(half), self.end(half)).length() as f32;
            let worth = resolves_reflex(half) + resolves_reflex(self.half(half).twin);
            worth << 62 | u64::from(!length.to_bits() >> 2) << 32 | u64::from(half)
        };
        let mut order: Vec<u64> = self.diagonals().map(rank).collect();
        order.sort_unstable();

        let mut is_removed = vec![false; self.half_edges.len()];
        for index in order.into_iter().map(|rank| rank as u32) {
            let (own, other) = (self.half(index), self.half(self.half(index).twin));
            let joints = [(own.previous, other.next), (other.previous, own.next)];
            let is_convex = |&(first, second): &(u32, u32)| {
                let (a, b, c) = (self.start(first), self.start(second), self.end(second));
                let turn = orientation(a, b, c);
                turn > 0.0 || turn == 0.0 && offset_f64(a, b).dot(offset_f64(b, c)) > 0.0
            };
            if joints.iter().all(is_convex) {
                joints.into_iter().for_each(|(first, second)| self.link(first, second));
                is_removed[index as usize] = true;
                is_removed[own.twin as usize] = true;
            }
        }
        is_removed
    }
}

/// Whether `point` is clearly inside the circumcircle of a counter-clockwise triangle.
fn is_in_circle(triangle: [Vec2; 3], point: Vec2) -> bool {
    let [a, b, c] = triangle.map(|corner| offset_f64(point, corner));
    let terms = [a.dot(a) * b.perp_dot(c), b.dot(b) * c.perp_dot(a), c.dot(c) * a.perp_dot(b)];
    terms.iter().sum::<f64>() > IN_CIRCLE_MARGIN * terms.iter().map(|term| term.abs()).sum::<f64>()
}
