//! Works out again the exposed edges round an edit.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::cell::RefCell;
use core::mem;
use core::ops::ControlFlow::{Break, Continue};

use math101_core::raw::{AsView, LANES, sort_key};
use math101_core::{Aabb, Shape, Vec2};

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
        removed.iter().for_each(|&part| self.remove(part, |_| true));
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
    /// the two differ in outline. `new` is in ascending order.
    pub(in crate::composite::compound) fn renew(
        &mut self,
        parts: &[Shape],
        tree: &PartTree,
        old: &[Shape],
        new: &[u32],
    ) {
        let outline = |numbers: &[u32]| {
            unshared_edges(numbers.iter().map(|&part| (part, &parts[part as usize])), |_, _| {})
        };
        // It takes a pass over a large part's vertices, and most parts are asked many times.
        let roundings = RefCell::new(BTreeMap::new());
        let rounding_of = |part: u32| {
            *roundings
                .borrow_mut()
                .entry(part)
                .or_insert_with(|| rounding(&parts[part as usize].view()))
        };
        let old_roundings: Vec<Vec2> = old.iter().map(|part| rounding(&part.view())).collect();
        let before = unshared_edges((0..).zip(old), |_, _| {}).into_iter();
        let before = before.map(|edge| (edge, old_roundings[edge.part as usize]));
        let after = outline(new).into_iter().map(|edge| (edge, rounding_of(edge.part)));

        let (mut stale, mut area) = (new.to_vec(), None::<Aabb>);
        for probe in differences(before.chain(after).collect()) {
            area = Some(area.map_or(probe.bounds(), |area| area.union(&probe.bounds())));
            let _ = tree.each(&probe, &mut |part| {
                stale.push(part);
                Continue(())
            });
        }
        stale.sort_unstable();
        stale.dedup();
        let is_stale = |edge: &Edge| {
            new.binary_search(&edge.part).is_ok()
                || area.is_some_and(|area| is_side_near(edge, &parts[edge.part as usize], &area))
        };
        stale.iter().for_each(|&part| self.remove(part, is_stale));
        let mut edges = outline(&stale);
        edges.retain(|edge| is_stale(edge) && twin(edge, parts, tree).is_none());
        // Backwards, since each goes to the head of its part's list.
        exposed(edges, parts, tree, &rounding_of).into_iter().rev().for_each(|edge| self.add(edge));
    }

    /// Removes the edges of `part` that are `doomed`.
    fn remove(&mut self, part: u32, doomed: impl Fn(&Edge) -> bool) {
        let (mut index, mut last) = (self.firsts[part as usize], None);
        while index != NONE {
            let next = self.nexts[index as usize];
            if doomed(&self.edges[index as usize]) {
                let _ = self.tree.remove(index << 1).or_else(|| self.tree.remove(index << 1 | 1));
                self.vacant.push(index);
                *last.map_or(&mut self.firsts[part as usize], |last| &mut self.nexts[last]) = next;
            } else {
                last = Some(index as usize);
            }
            index = next;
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

/// A box round each edge that is in only one of two outlines, given with its rounding.
fn differences(mut both: Vec<(Edge, Vec2)>) -> Vec<Obb> {
    let key = |(edge, _): &(Edge, Vec2)| (sort_key(edge.from), sort_key(edge.to));
    both.sort_unstable_by_key(key);
    let differs = |same: &&[(Edge, Vec2)]| {
        same.len() == 1 || same.iter().any(|(edge, _)| edge.radius > 0.0 || edge.is_thin)
    };
    let changed = both.chunk_by(|a, b| key(a) == key(b)).filter(differs).flatten();
    changed.map(|(edge, rounding)| probe(edge).grown(rounding.max_element())).collect()
}

/// Whether the whole side of `part` that `edge` lies on may meet `area`. Only a large part is worth
/// telling apart, and only while an edge's `side` can count its sides.
fn is_side_near(edge: &Edge, part: &Shape, area: &Aabb) -> bool {
    let (core, side) = (part.view().core, usize::from(edge.side));
    !(LANES + 1..=usize::from(u16::MAX)).contains(&core.count()) || {
        let [from, to] = [side, (side + 1) % core.count()].map(|index| core.vertex(index).point);
        Aabb::from_corners(from, to).grown(edge.radius).padded().intersects(area)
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
