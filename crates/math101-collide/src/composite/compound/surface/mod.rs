//! A compound's exposed edges, worked out when it is built or changed.

#[cfg(feature = "booleans")]
mod edit;

use alloc::vec;
use alloc::vec::Vec;
use core::cell::Cell;
use core::ops::ControlFlow::{self, Break};
use core::{iter, mem};

#[cfg(feature = "booleans")]
pub(super) use edit::twin;
use math101_core::raw::{AsView, direction_and_length, sort_key};
use math101_core::{Aabb, Shape, Vec2};

use super::PartTree;
use crate::broad::bvh::BoxTree;
use crate::broad::obb_tree::Obb;
use crate::composite::part::rounding;
use crate::composite::surface::edge::Edge;
use crate::composite::surface::hider::Hider;
use crate::composite::surface::hiding::expose;
use crate::composite::surface::plumb::Plumb;
use crate::math::aabb::Bounds;
use crate::math::tolerance::AABB_PADDING;

/// Ends a list of edges.
const NONE: u32 = u32::MAX;

#[derive(Clone)]
pub(crate) struct Surface {
    edges: Vec<Edge>,
    /// A linked list of each part's edges: the first by the part, and the next by an edge.
    firsts: Vec<u32>,
    nexts: Vec<u32>,
    /// The places in `edges` that edits have freed.
    #[cfg(feature = "booleans")]
    vacant: Vec<u32>,
    /// An item is twice an edge's index, plus 1 if the next edge is the back of the same thin wall.
    tree: BoxTree,
    /// False if nothing can be inside it.
    pub(crate) has_area: bool,
}

impl Surface {
    pub(super) fn new(parts: &[Shape], tree: &PartTree) -> Self {
        let roundings: Vec<Vec2> = parts.iter().map(|part| rounding(&part.view())).collect();
        let outline = unshared_edges((0..).zip(parts), |_, _| {});
        let mut edges = exposed(outline, parts, tree, &|part| roundings[part as usize]);
        edges.shrink_to_fit();

        let (mut firsts, mut nexts) = (vec![NONE; parts.len()], vec![NONE; edges.len()]);
        for (index, edge) in edges.iter().enumerate().rev() {
            nexts[index] = mem::replace(&mut firsts[edge.part as usize], index as u32);
        }
        let (mut items, mut index) = (Vec::new(), 0);
        while let Some(edge) = edges.get(index) {
            let is_back = |next: &Edge| {
                edge.is_thin && (next.from, next.to, next.part) == (edge.to, edge.from, edge.part)
            };
            let has_back = edges.get(index + 1).is_some_and(is_back);
            items.push(((index as u32) << 1 | u32::from(has_back), edge.bounds().padded()));
            index += 1 + usize::from(has_back);
        }
        Self {
            firsts,
            nexts,
            #[cfg(feature = "booleans")]
            vacant: Vec::new(),
            tree: BoxTree::of_indexed(items, 2 * edges.len()),
            has_area: edges.iter().any(|edge| !edge.is_thin),
            edges,
        }
    }

    /// Visits the edges whose boxes meet `area`.
    #[inline]
    pub(crate) fn edges_in(&self, area: &Aabb, mut visit: impl FnMut(&Edge)) {
        self.tree.overlapping(area).for_each(|item| self.leaf(item).iter().for_each(&mut visit));
    }

    /// Visits the edges that `start` could meet as it moves by `motion * limit`. `visit` returns
    /// the new limit.
    #[inline]
    pub(crate) fn edges_along(
        &self,
        start: &Aabb,
        motion: Vec2,
        limit: f32,
        mut visit: impl FnMut(&Edge) -> f32,
    ) {
        self.tree.bvh().along(start, motion, limit, &mut |item| {
            self.leaf(item).iter().fold(limit, |_, edge| visit(edge))
        });
    }

    /// Visits the edges within `limit` of `area`, and a thin wall once. `visit` returns the new
    /// limit.
    pub(crate) fn edges_around(
        &self,
        area: &Aabb,
        limit: f32,
        visit: &mut dyn FnMut(&Edge) -> f32,
    ) {
        self.tree.bvh().around(area, limit, &mut |item| visit(&self.leaf(item)[0]));
    }

    /// False where `point` is surely outside. A ray upwards tells, and the edges find that sooner
    /// than the long slivers of a decomposed outline would.
    pub(crate) fn may_hold(&self, point: Vec2) -> bool {
        let mut plumb = Plumb::new(point);
        if self.has_area {
            self.edges_along(&Aabb::from_ordered(point, point), Vec2::Y, f32::MAX, |edge| {
                plumb.offer(edge, 0.0..f32::MAX);
                plumb.front
            });
        }
        plumb.may_be_inside()
    }

    pub(crate) fn edges_of_part(&self, part: u32) -> impl Iterator<Item = &Edge> {
        let linked = |index: u32| (index != NONE).then_some(index as usize);
        iter::successors(linked(self.firsts[part as usize]), move |&own| linked(self.nexts[own]))
            .map(|index| &self.edges[index])
    }

    #[inline]
    fn leaf(&self, item: u32) -> &[Edge] {
        let first = item as usize >> 1;
        &self.edges[first..first + 1 + (item as usize & 1)]
    }
}

/// What `parts` leave exposed of `edges`, in order. `rounding` gives that of a part.
fn exposed(
    edges: Vec<Edge>,
    parts: &[Shape],
    tree: &PartTree,
    rounding: &dyn Fn(u32) -> Vec2,
) -> Vec<Edge> {
    let hider = |index: u32| Hider {
        view: parts[index as usize].view(),
        one_way: Vec2::ZERO,
        rounding: rounding(index),
    };
    // In a heap of parts, the one that hid the last edge most likely hides the next.
    let last = Cell::new(None);
    let hiders = |edge: &Edge, visit: &mut dyn FnMut(&Hider<'_>) -> ControlFlow<()>| {
        let mut offer = |other: u32| {
            if other != edge.part && visit(&hider(other)).is_break() {
                last.set(Some(other));
                return Break(());
            }
            ControlFlow::Continue(())
        };
        if last.take().is_none_or(|other| offer(other).is_continue()) {
            let _ = tree.each(&probe(edge).grown(rounding(edge.part).max_element()), &mut offer);
        }
    };
    let mut pieces = Vec::new();
    for edge in edges {
        expose(&edge, rounding(edge.part), &hiders, &mut |piece| pieces.push(*piece));
    }
    pieces
}

pub(super) fn probe(edge: &Edge) -> Obb {
    let Edge { from, to, normal, before, radius, .. } = *edge;
    if from != to || radius == 0.0 {
        return Obb::of_segment(from + normal * radius, to + normal * radius, normal.perp());
    }
    // An arc lies between its chord and the tangent at its middle.
    let middle = direction_and_length(before + normal + (before - normal).perp(), normal).0;
    let lift = middle * (radius * (1.0 - middle.dot(normal)));
    Obb::of_segment(from + before * radius, to + normal * radius + lift, middle.perp())
        .grown(AABB_PADDING * radius)
}

/// The edges of all parts in order, without those that two parts share from end to end. Those are
/// all the inner edges of a decomposed outline, and sorting finds them without a search. Of edges
/// that are the same, only the first is kept. `shared` is told of each pair of parts that meet so.
pub(super) fn unshared_edges<'a>(
    parts: impl Iterator<Item = (u32, &'a Shape)>,
    mut shared: impl FnMut(u32, u32),
) -> Vec<Edge> {
    let mut edges = Vec::with_capacity(4 * parts.size_hint().0);
    for (part, shape) in parts {
        Edge::each_of(&shape.view(), part, |edge| edges.push(edge));
    }
    let ends = |(index, edge): (usize, &Edge)| {
        let (from, to) = (sort_key(edge.from), sort_key(edge.to));
        (u128::from(from.min(to)) << 64 | u128::from(from.max(to)), index)
    };
    let mut keys: Vec<(u128, usize)> = edges.iter().enumerate().map(ends).collect();
    keys.sort_unstable_by_key(|key| key.0);

    let kind = |&(_, index): &(u128, usize)| {
        let Edge { from, to, before, normal, radius, is_thin, .. } = edges[index];
        (
            radius.to_bits(),
            is_thin,
            if from == to { [before, normal].map(sort_key) } else { [0; 2] },
        )
    };
    let way = |&(_, index): &(u128, usize)| sort_key(edges[index].from) < sort_key(edges[index].to);
    let mut is_shared = vec![false; edges.len()];
    for together in keys.chunk_by_mut(|a, b| a.0 == b.0).filter(|together| together.len() > 1) {
        together.sort_unstable_by_key(|key| (kind(key), way(key), key.1));
        for same in together.chunk_by(|a, b| kind(a) == kind(b)) {
            let (first, last) = (&edges[same[0].1], &same[same.len() - 1]);
            let is_inner = first.radius == 0.0 && !first.is_thin && way(&same[0]) != way(last);
            for (place, key) in same.iter().enumerate() {
                is_shared[key.1] = is_inner || place > 0 && way(key) == way(&same[place - 1]);
                shared(first.part, edges[key.1].part);
            }
        }
    }
    let mut is_shared = is_shared.into_iter();
    edges.retain(|_| is_shared.next() == Some(false));
    edges
}
