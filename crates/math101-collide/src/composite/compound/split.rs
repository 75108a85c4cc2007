use alloc::vec;
use alloc::vec::Vec;
use core::ops::ControlFlow::Continue;

use math101_core::raw::{AsView, Dynamic, Vertex};
use math101_core::{Halfspace, Shape, Vec2};

use super::Compound;
use super::surface::{probe, unshared_edges};
use crate::broad::obb_tree::{Obb, ObbTree};
use crate::composite::surface::edge::Edge;
use crate::composite::surface::hiding::EdgeFrame;
use crate::convex;
use crate::math::aabb::Bounds;
use crate::math::tolerance::{NEARLY_PARALLEL_COS, ROUNDING_ERROR};
use crate::polygon::clip::{Split, split_shape};

impl Compound {
    /// Cuts the compound along a line, and gives the separate pieces on each side.
    ///
    /// Each part is cut as [`split()`](crate::split()) cuts a polygon: by its vertices, keeping its
    /// radius, so a circle stays whole. Pieces that meet only at a corner are separate.
    ///
    /// ```
    /// # use math101_collide::prelude::*;
    /// let corners = [(0, 0), (3, 0), (3, 3), (2, 3), (2, 1), (1, 1), (1, 3), (0, 3)];
    /// let cup = Compound::from_outline(&corners.map(|(x, y)| vec2(x as f32, y as f32)), &[])?;
    /// let pieces = cup.split(&Halfspace::new(Vec2::Y, vec2(0.0, 2.0)));
    /// assert_eq!((pieces.front.len(), pieces.back.len()), (2, 1));
    /// # Ok::<(), math101_collide::CompoundError>(())
    /// ```
    #[must_use]
    pub fn split(&self, halfspace: &Halfspace) -> Split<Vec<Self>> {
        let (mut front, mut back) = (Vec::new(), Vec::new());
        for part in self.parts() {
            let [ahead, behind] = split_shape(part, halfspace);
            front.extend(ahead);
            back.extend(behind);
        }
        Split { front: pieces(front), back: pieces(back) }
    }

    /// The separate pieces that it consists of. Pieces that meet only at a corner are separate.
    #[doc(alias("connected_components", "pieces"))]
    #[must_use]
    pub fn islands(&self) -> Vec<Self> {
        pieces(self.parts.clone())
    }
}

/// The connected components of `parts`, in the order of their first parts.
fn pieces(parts: Vec<Shape>) -> Vec<Compound> {
    let mut groups = Groups((0..parts.len() as u32).collect());
    // Shared edges first: the slivers of a fan all meet at its tip, so each is near all others.
    let unshared = unshared_edges((0..).zip(&parts), |a, b| groups.join(a, b));
    let tree = ObbTree::new(parts.iter().map(|part| Obb::of_view(&part.view())));
    for edge in unshared {
        let _ = tree.each(&probe(&edge), &mut |other| {
            if groups.first(edge.part) != groups.first(other)
                && are_connected(&parts[edge.part as usize], &parts[other as usize])
            {
                groups.join(edge.part, other);
            }
            Continue(())
        });
    }
    let mut pieces = vec![Vec::new(); parts.len()];
    (0..).zip(parts).for_each(|(index, part)| pieces[groups.first(index) as usize].push(part));
    pieces.into_iter().filter_map(|piece| Compound::new(piece).ok()).collect()
}

/// A union-find forest. Each part names an earlier one of its group, or itself.
struct Groups(Vec<u32>);

impl Groups {
    fn first(&mut self, mut part: u32) -> u32 {
        while self.0[part as usize] != part {
            self.0[part as usize] = self.0[self.0[part as usize] as usize];
            part = self.0[part as usize];
        }
        part
    }

    fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.first(a), self.first(b));
        self.0[a.max(b) as usize] = a.min(b);
    }
}

/// Whether two parts overlap or share a length of edge. For a segment, any touch is enough.
pub(super) fn are_connected(a: &Shape, b: &Shape) -> bool {
    let bounds = a.bounds().union(&b.bounds());
    let rounding = ROUNDING_ERROR * (bounds.magnitude() + bounds.size().element_sum());
    convex::contact::<Dynamic, Dynamic>(&a.view(), &b.view(), rounding).is_some_and(|manifold| {
        let span = match manifold.points() {
            [first, second] => (first.position - second.position).abs().max_element(),
            _ => 0.0,
        };
        span.max(manifold.depth) > rounding
            || a.area() == 0.0
            || b.area() == 0.0
            || are_flush(a, b, rounding)
    })
}

/// Whether an edge of one lies against an edge of the other. A manifold can miss that, where the
/// next edge is nearly in line.
fn are_flush(a: &Shape, b: &Shape, rounding: f32) -> bool {
    let (a, b, mut are_flush) = (a.view(), b.view(), false);
    Edge::each_of(&a, 0, |edge| {
        let frame = EdgeFrame::new(&edge, Vec2::splat(rounding));
        let is_against = |(start, end): (Vertex, Vertex)| {
            let [near, far] =
                [end, start].map(|own| frame.place(own.point + start.normal * b.radius));
            frame.flush(near, far).is_some_and(|[low, high]| high - low > f64::from(rounding))
        };
        let mut facing =
            b.core.edges().filter(|own| own.0.normal.dot(edge.normal) < -NEARLY_PARALLEL_COS);
        are_flush = are_flush || facing.any(is_against);
    });
    are_flush
}
