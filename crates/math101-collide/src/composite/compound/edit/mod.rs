//! Changes a compound in place, at the cost of the parts that change.
//!
//! An [`Edit`] is worked out first, without a change, so an error leaves the compound as it was.

mod booleans;
mod loose;
mod operand;

use alloc::vec::Vec;
use core::mem;

pub(crate) use booleans::combine;
use math101_core::raw::AsView;
use math101_core::{Aabb, Shape, Vec2};

use super::Compound;
use crate::broad::obb_tree::Obb;
use crate::math::aabb::Bounds;
use crate::math::buffer::Buffer;

#[derive(Default)]
pub(crate) struct Edit {
    /// In ascending order.
    removed: Vec<u32>,
    added: Vec<Shape>,
}

impl Edit {
    pub(crate) const fn is_empty(&self) -> bool {
        self.removed.is_empty() && self.added.is_empty()
    }

    /// `bounds`, grown to hold the new parts.
    pub(crate) fn enlarge(&self, bounds: Aabb) -> Aabb {
        self.added.iter().fold(bounds, |all, part| all.union(&part.bounds()))
    }
}

impl Compound {
    pub(crate) fn apply(&mut self, edit: Edit) {
        if edit.is_empty() {
            return;
        }
        let (count, bounds) = (self.parts.len(), edit.enlarge(self.bounds));
        let Edit { removed, added } = edit;
        let is_large = removed.len() + added.len() > count;
        // Building anew gives memory back. It happens as seldom as a `Vec` grows.
        let has_shrunk = 3 * (count - removed.len() + added.len()) < 2 * self.tree.peak();
        let old: Vec<Shape> =
            removed.iter().map(|&part| self.parts[part as usize].clone()).collect();
        let (placed, moves) = self.replace_parts(&removed, added);
        if is_large || has_shrunk {
            *self = Self::of_parts(mem::take(&mut self.parts));
            return;
        }

        removed.iter().for_each(|&part| self.tree.remove(part));
        moves.iter().for_each(|&(from, to)| self.tree.renumber(from, to));
        for &part in &placed {
            self.tree.insert(part, Obb::of_view(&self.parts[part as usize].view()));
        }
        self.surface.forget(&removed, &moves, self.parts.len());
        self.surface.renew(&self.parts, &self.tree, &old, &placed);
        self.bounds = self.shrunk(bounds, &old);
    }

    /// New parts take the numbers of old ones, and the last parts take any that are left. Returns
    /// the numbers of the new parts, and each move from one number to another, in order.
    fn replace_parts(&mut self, removed: &[u32], added: Vec<Shape>) -> (Vec<u32>, Vec<(u32, u32)>) {
        let (mut vacant, mut placed) = (removed.iter().copied(), Vec::with_capacity(added.len()));
        for part in added {
            let index = vacant.next().unwrap_or(self.parts.len() as u32);
            match self.parts.get_mut(index as usize) {
                Some(place) => *place = part,
                None => self.parts.push_sparingly(part),
            }
            placed.push(index);
        }
        let close_gap = |index: u32| {
            self.parts.swap_remove(index as usize);
            (self.parts.len() as u32, index)
        };
        (placed, vacant.rev().map(close_gap).filter(|(from, to)| from != to).collect())
    }

    /// `bounds`, with each side that an `old` part reached moved in to the nearest part.
    fn shrunk(&self, bounds: Aabb, old: &[Shape]) -> Aabb {
        let sides = |own: Aabb| [own.min().x, own.min().y, own.max().x, own.max().y];
        let as_box = |[x, y, right, top]: [f32; 4]| {
            Aabb::from_ordered(Vec2::new(x, y), Vec2::new(right, top))
        };
        as_box(core::array::from_fn(|side| {
            let limit = sides(bounds)[side];
            if old.iter().all(|part| sides(part.bounds())[side] != limit) {
                return limit;
            }
            let (mut line, mut nearest) = (sides(bounds), (f64::INFINITY, limit));
            line[side ^ 2] = limit;
            self.surface.edges_around(&as_box(line), f32::INFINITY, &mut |edge| {
                let own = sides(self.parts[edge.part as usize].bounds())[side];
                let gap = (f64::from(own) - f64::from(limit)).abs();
                nearest = if gap < nearest.0 { (gap, own) } else { nearest };
                // A negative limit ends the search.
                if nearest.0 == 0.0 { -1.0 } else { nearest.0 as f32 }
            });
            nearest.1
        }))
    }
}
