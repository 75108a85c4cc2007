//! Finds the islands that an edit has cut loose, by flood fills from the parts round it.
//!
//! Each fill heads for the anchor, and ends when it gets there or meets an earlier one that did. So
//! it sees little of the mainland, and only a loose island is searched whole.

use alloc::collections::{BTreeMap, BinaryHeap};
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::ops::ControlFlow::{self, Break, Continue};

use math101_core::raw::{AsView, View};
use math101_core::{Aabb, Pose};

use super::Edit;
use super::operand::{Operand, check_range};
use crate::broad::obb_tree::Obb;
use crate::composite::compound::split::are_connected;
use crate::composite::compound::surface::{probe, twin};
use crate::composite::compound::{Compound, CompoundError};
use crate::composite::contact::overlaps;
use crate::composite::part::rounding;
use crate::composite::part_set::PartSet;
use crate::composite::surface::edge::Edge;
use crate::math::aabb::Bounds;

/// How a part's neighbours are found. Most share a whole edge with it, which is quick to see.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Search {
    SharedEdges,
    Contacts,
}

struct Flood<'a> {
    compound: &'a Compound,
    pose: Option<Pose>,
    anchor: PartSet<'a>,
    /// The anchor's bounds, in the compound's coordinates.
    goal: Aabb,
    /// The parts that were reached, and whether each is known to hang on the anchor.
    is_held: BTreeMap<u32, bool>,
    /// What the current fill has reached.
    island: Vec<u32>,
    /// With each part's distance from the goal, whose bits sort as it does.
    pending: BinaryHeap<Reverse<(Search, u32, u32)>>,
}

impl Compound {
    /// The islands that touch `near` but not `anchor`, where this compound stands at `pose`, and
    /// the edit that removes them.
    pub(crate) fn plan_loose(
        &self,
        pose: Option<Pose>,
        near: &PartSet<'_>,
        anchor: &PartSet<'_>,
    ) -> Result<(Edit, Vec<Self>), CompoundError> {
        check_range(&anchor.bounds())?;
        let mut flood = Flood {
            compound: self,
            pose,
            anchor: anchor.all_solid(),
            goal: anchor.bounds().to_local(pose),
            is_held: BTreeMap::new(),
            island: Vec::new(),
            pending: BinaryHeap::new(),
        };
        let (mut edit, mut islands) = (Edit::default(), Vec::new());
        for start in Operand::new(near, pose)?.parts_near(self) {
            if flood.is_held.contains_key(&start) {
                continue;
            }
            if flood.fill(start).is_break() {
                flood.is_held.extend(flood.island.drain(..).map(|part| (part, true)));
            } else {
                flood.island.sort_unstable();
                flood.add_buried();
                let parts = flood.island.iter().map(|&part| self.parts[part as usize].clone());
                islands.push(Self::of_parts(parts.collect()));
                edit.removed.append(&mut flood.island);
            }
        }
        edit.removed.sort_unstable();
        Ok((edit, islands))
    }
}

impl Flood<'_> {
    /// Breaks if `start` hangs on the anchor.
    fn fill(&mut self, start: u32) -> ControlFlow<()> {
        let Compound { parts, tree, .. } = self.compound;
        self.pending.clear();
        self.reach(start)?;
        while let Some(Reverse((search, distance, part))) = self.pending.pop() {
            let own = &parts[part as usize];
            let reach = rounding(&own.view()).max_element();
            let mut edges = Vec::new();
            Edge::each_of(&own.view(), part, |edge| edges.push(edge));
            for edge in &edges {
                match twin(edge, parts, tree) {
                    Some(other) => self.reach(other)?,
                    None if search == Search::Contacts => {
                        tree.each(&probe(edge).grown(reach), &mut |other| {
                            let is_new = self.is_held.get(&other) != Some(&false);
                            if is_new && are_connected(own, &parts[other as usize]) {
                                self.reach(other)?;
                            }
                            Continue(())
                        })?
                    }
                    None => {}
                }
            }
            if search == Search::SharedEdges {
                self.pending.push(Reverse((Search::Contacts, distance, part)));
            }
        }
        Continue(())
    }

    /// Adds the parts that lie wholly inside a loose island, since they meet none of its open edges.
    fn add_buried(&mut self) {
        let Compound { parts, tree, .. } = self.compound;
        let boxes = self.island.iter().map(|&part| parts[part as usize].bounds());
        let Some(bounds) = boxes.reduce(|a, b| a.union(&b)) else { return };
        let _ = tree.each(&Obb::of_aabb(&bounds), &mut |part| {
            let own = &parts[part as usize];
            let mut covers = |other: u32| {
                let is_loose = self.island.binary_search(&other).is_ok();
                if is_loose && are_connected(own, &parts[other as usize]) {
                    Break(())
                } else {
                    Continue(())
                }
            };
            if !self.is_held.contains_key(&part)
                && tree.each(&Obb::between(own.centroid(), own.centroid()), &mut covers).is_break()
            {
                self.is_held.insert(part, false);
                self.island.insert(self.island.partition_point(|&other| other < part), part);
            }
            Continue(())
        });
    }

    fn reach(&mut self, part: u32) -> ControlFlow<()> {
        if let Some(&is_held) = self.is_held.get(&part) {
            return if is_held { Break(()) } else { Continue(()) };
        }
        self.is_held.insert(part, false);
        self.island.push(part);
        let shape = &self.compound.parts[part as usize];
        let distance = shape.bounds().distance(&self.goal).abs().to_bits();
        self.pending.push(Reverse((Search::SharedEdges, distance, part)));
        let placed = PartSet::of_view(View { pose: self.pose, ..shape.view() });
        if overlaps(&placed, &self.anchor) { Break(()) } else { Continue(()) }
    }
}
