//! Works out again the exposed edges round an edit.

use alloc::vec::Vec;
use core::mem;
use core::ops::ControlFlow::{Break, Continue};

use math101_core::Shape;
use math101_core::raw::{AsView, sort_key};

use super::{NONE, Surface, exposed, probe, unshared_edges};
use crate::broad::obb_tree::Obb;
use crate::composite::compound::PartTree;
use crate::composite::part::rounding;
use crate::composite::surface::edge::Edge;
use crate::math::aabb::Bounds;
use crate::math::buffer::Buffer;

impl Surface {
    /// Drops the edges of the `removed` parts, and follows the `moves` of others from one number to
    /// another. There are now `count` parts.
    pub(in crate::composite::compound) fn forget(
        &mut self,
        removed: &[u32],
        moves: &[(u32, u32)],
        count: usize,
    ) {
        removed.iter().for_each(|&part| self.clear(part));
        for &(from, to) in moves {
            self.firsts.swap(from as usize, to as usize);
            let mut index = self.firsts[to as usize];
            while index != NONE {
                self.edges[index as usize].part = to;
                index = self.nexts[index as usize];
            }
        }
        self.firsts.resize_sparingly(count, NONE);
    }

    /// Finds the edges of the `new` parts, which replace the `old`, and of their neighbours wherever
    /// the two differ in outline.
    pub(in crate::composite::compound) fn renew(
        &mut self,
        parts: &[Shape],
        tree: &PartTree,
        old: &[Shape],
        new: Vec<u32>,
    ) {
        let outline = |numbers: &[u32]| {
            unshared_edges(numbers.iter().map(|&part| (part, &parts[part as usize])), |_, _| {})
        };
        let reach = |edge: Edge, shape: &Shape| (edge, rounding(&shape.view()).max_element());
        let before = unshared_edges((0..).zip(old), |_, _| {}).into_iter();
        let before = before.map(|edge| reach(edge, &old[edge.part as usize]));
        let after = outline(&new).into_iter().map(|edge| reach(edge, &parts[edge.part as usize]));
        let mut both: Vec<(Edge, f32)> = before.chain(after).collect();
        let key = |(edge, _): &(Edge, f32)| (sort_key(edge.from), sort_key(edge.to));
        both.sort_unstable_by_key(key);

        let mut stale = new;
        for same in both.chunk_by(|a, b| key(a) == key(b)) {
            if same.len() == 1 || same.iter().any(|(edge, _)| edge.radius > 0.0 || edge.is_thin) {
                for (edge, reach) in same {
                    let _ = tree.each(&probe(edge).grown(*reach), &mut |part| {
                        stale.push(part);
                        Continue(())
                    });
                }
            }
        }
        stale.sort_unstable();
        stale.dedup();
        stale.iter().for_each(|&part| self.clear(part));
        let mut edges = outline(&stale);
        edges.retain(|edge| twin(edge, parts, tree).is_none());
        let edges = exposed(edges, parts, tree, &|part| rounding(&parts[part as usize].view()));
        // Backwards, since each goes to the head of its part's list.
        edges.into_iter().rev().for_each(|edge| self.add(edge));
    }

    fn clear(&mut self, part: u32) {
        let mut index = mem::replace(&mut self.firsts[part as usize], NONE);
        while index != NONE {
            let _ = self.tree.remove(index << 1).or_else(|| self.tree.remove(index << 1 | 1));
            self.vacant.push(index);
            index = self.nexts[index as usize];
        }
    }

    fn add(&mut self, edge: Edge) {
        let index = self.vacant.pop().unwrap_or_else(|| {
            self.edges.push_sparingly(edge);
            self.nexts.push_sparingly(NONE);
            self.edges.len() as u32 - 1
        });
        self.edges[index as usize] = edge;
        self.nexts[index as usize] = mem::replace(&mut self.firsts[edge.part as usize], index);
        self.tree.set_checked(index << 1, edge.bounds().padded());
        self.has_area |= !edge.is_thin;
    }
}

/// The part that shares `edge` from end to end, if any.
pub(in crate::composite::compound) fn twin(
    edge: &Edge,
    parts: &[Shape],
    tree: &PartTree,
) -> Option<u32> {
    if edge.radius > 0.0 || edge.is_thin {
        return None;
    }
    // At its middle, since a whole fan of parts may meet at its ends.
    let (middle, mut twin) = (edge.from.midpoint(edge.to), None);
    let _ = tree.each(&Obb::between(middle, middle), &mut |part| {
        let view = parts[part as usize].view();
        Edge::each_of(&view, part, |other| {
            let is_opposite = (other.from, other.to) == (edge.to, edge.from);
            twin = twin.or((is_opposite && other.radius == 0.0 && !other.is_thin).then_some(part));
        });
        if twin.is_some() { Break(()) } else { Continue(()) }
    });
    twin
}
