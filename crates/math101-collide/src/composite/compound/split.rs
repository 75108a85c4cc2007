use alloc::vec;
use alloc::vec::Vec;
use core::mem;

use math101_core::raw::{AsView, Dynamic};
use math101_core::{Halfspace, Shape};

use super::Compound;
use crate::convex;
use crate::math::aabb::Bounds;
use crate::math::tolerance::ROUNDING_ERROR;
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
        let pieces = |parts: Vec<Shape>| Self::new(parts).map_or(Vec::new(), |side| side.pieces());
        Split { front: pieces(front), back: pieces(back) }
    }

    /// The connected components of the parts, by breadth-first search.
    fn pieces(&self) -> Vec<Self> {
        let mut is_taken = vec![false; self.parts.len()];
        let mut pieces = Vec::new();
        for seed in 0..self.parts.len() {
            if mem::replace(&mut is_taken[seed], true) {
                continue;
            }
            let (mut group, mut next) = (vec![&self.parts[seed]], 0);
            while let Some(&part) = group.get(next) {
                for other in self.bvh.overlapping(part.bounds()).map(|other| other as usize) {
                    if !is_taken[other] && are_connected(part, &self.parts[other]) {
                        is_taken[other] = true;
                        group.push(&self.parts[other]);
                    }
                }
                next += 1;
            }
            pieces.extend(Self::new(group.into_iter().cloned()));
        }
        pieces
    }
}

/// Whether two parts overlap or share a length of edge. For a segment, any touch is enough.
fn are_connected(a: &Shape, b: &Shape) -> bool {
    let bounds = a.bounds().union(&b.bounds());
    let rounding = ROUNDING_ERROR * (bounds.magnitude() + bounds.size().element_sum());
    convex::contact::<Dynamic, Dynamic>(&a.view(), &b.view(), rounding).is_some_and(|manifold| {
        let span = match manifold.points() {
            [first, second] => (first.position - second.position).abs().max_element(),
            _ => 0.0,
        };
        span.max(manifold.depth) > rounding || a.area() == 0.0 || b.area() == 0.0
    })
}
