//! Passes over the corners of an outline in order of x, then y.
//!
//! Corners are numbered in that order. An edge is cut where it passes through a corner, and edges
//! that lie on each other are added up, so rings may touch in any way.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::{Ordering, Reverse};
use core::mem;

use math101_core::Vec2;
use math101_core::raw::{orientation, sort_key};

use super::Side;
use super::front::Front;
use super::strip::{Chain, Rim, Strip, Triangles};

/// Sides are given by their place in the input.
pub(super) enum Fault {
    Crossing(usize, usize),
    /// Next to this side the rings go round a point twice, or backwards.
    Winding {
        point: Vec2,
        side: usize,
        is_junction: bool,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Edge {
    left: u32,
    right: u32,
    side: u32,
    /// How much more solid it is above than below.
    rise: i32,
}

/// An edge that the sweep has reached.
struct Reached {
    edge: Edge,
    /// How often the rings go round what lies just above it. Only 0 and 1 are valid.
    winding: i32,
    strip: Strip,
}

struct Sweep<'a> {
    out: Triangles<'a>,
    reached: Vec<Reached>,
    front: Front,
    /// What is left of edges beyond shorter ones that lay on them.
    leftovers: BinaryHeap<Reverse<Edge>>,
    /// Not reported at once: a crossing further on would explain it better.
    bad_winding: Option<Fault>,
}

/// The corners, and the triangles that fill the region to the left of `sides`.
pub(super) fn triangulate(sides: &[Side]) -> Result<(Vec<Vec2>, Vec<[u32; 3]>), Fault> {
    let (points, edges) = number(sides);
    let mut sweep = Sweep {
        out: Triangles { points: &points, corners: Vec::with_capacity(sides.len()) },
        reached: Vec::with_capacity(sides.len()),
        front: Front::default(),
        leftovers: BinaryHeap::new(),
        bad_winding: None,
    };
    let mut edges = edges.into_iter().peekable();
    let (mut starting, mut ending, mut started) = (Vec::new(), Vec::new(), Vec::new());
    for corner in 0..points.len() as u32 {
        starting.clear();
        starting.extend(core::iter::from_fn(|| edges.next_if(|edge| edge.left == corner)));
        while sweep.leftovers.peek().is_some_and(|edge| edge.0.left == corner) {
            starting.extend(sweep.leftovers.pop().map(|edge| edge.0));
        }
        sweep.pass(corner, &mut starting, &mut ending, &mut started)?;
    }
    let triangles = sweep.out.corners;
    sweep.bad_winding.map_or(Ok((points, triangles)), Err)
}

/// The different corners and the edges between them, both in the sweep's order.
fn number(sides: &[Side]) -> (Vec<Vec2>, Vec<Edge>) {
    let end = |place: u32| {
        let side = &sides[place as usize / 2];
        if place.is_multiple_of(2) { side.from } else { side.to }
    };
    let mut order: Vec<(u64, u32)> =
        (0..2 * sides.len() as u32).map(|place| (sort_key(end(place)), place)).collect();
    order.sort_unstable_by_key(|&(key, _)| key);
    let mut firsts = alloc::vec![None; sides.len()];
    let (mut points, mut edges) =
        (Vec::with_capacity(sides.len()), Vec::with_capacity(sides.len()));
    for (corner, group) in (0..).zip(order.chunk_by(|a, b| a.0 == b.0)) {
        points.push(end(group[0].1) + 0.0);
        for &(_, place) in group {
            let side = place / 2;
            match firsts[side as usize] {
                None => {
                    firsts[side as usize] = Some(edges.len());
                    let rise = if place.is_multiple_of(2) { 1 } else { -1 };
                    edges.push(Edge { left: corner, right: corner, side, rise });
                }
                Some(index) => edges[index].right = corner,
            }
        }
    }
    (points, edges)
}

impl Sweep<'_> {
    /// Ends the edges that reach `corner`, and starts those in `starting`. The other two lists
    /// are scratch space.
    fn pass(
        &mut self,
        corner: u32,
        starting: &mut Vec<Edge>,
        ending: &mut Vec<u32>,
        started: &mut Vec<u32>,
    ) -> Result<(), Fault> {
        let height = |id: u32| self.height(self.edge(id), corner);
        let at = self.front.seek(|id| height(id) > 0.0);
        let below = self.front.before(at);
        ending.clear();
        ending.extend(self.front.after(at).take_while(|&id| height(id) == 0.0));
        let above = self.front.after(at).nth(ending.len());
        let passing = ending.iter().map(|&id| self.edge(id)).filter(|edge| edge.right != corner);
        starting.extend(passing.map(|edge| Edge { left: corner, ..edge }));
        self.fan_out(starting);

        started.clear();
        let mut winding = below.map_or(0, |id| self.reached[id as usize].winding);
        for &edge in starting.iter() {
            winding += edge.rise;
            started.push(self.reached.len() as u32);
            self.reached.push(Reached { edge, winding, strip: Strip::default() });
        }
        self.front.replace(at, ending.len(), started);
        self.check_crossing(below, started.first().copied().or(above))?;
        self.check_crossing(started.last().copied(), above)?;
        self.check_winding(corner, below, ending, started);
        if self.bad_winding.is_none() {
            self.fill(corner, below, ending, started);
        }
        Ok(())
    }

    fn edge(&self, id: u32) -> Edge {
        self.reached[id as usize].edge
    }

    /// Positive where `corner` is above the line of `edge`.
    fn height(&self, edge: Edge, corner: u32) -> f64 {
        if corner == edge.right {
            return 0.0;
        }
        let [a, b, c] =
            [edge.left, edge.right, corner].map(|index| self.out.points[index as usize]);
        orientation(a, b, c)
    }

    /// Sorts edges that start at one corner from bottom to top, and adds up those in line.
    /// Edges that cancel stay, since nothing may cross them either.
    fn fan_out(&mut self, edges: &mut Vec<Edge>) {
        edges.sort_unstable_by(|a, b| {
            0.0.partial_cmp(&self.height(*a, b.right)).unwrap_or(Ordering::Equal).then(a.cmp(b))
        });
        edges.dedup_by(|longer, shorter| {
            let is_in_line = self.height(*shorter, longer.right) == 0.0;
            if is_in_line {
                shorter.rise += longer.rise;
                shorter.side = shorter.side.max(longer.side);
                if longer.right != shorter.right {
                    self.leftovers.push(Reverse(Edge { left: shorter.right, ..*longer }));
                }
            }
            is_in_line
        });
    }

    fn check_crossing(&self, a: Option<u32>, b: Option<u32>) -> Result<(), Fault> {
        let Some((a, b)) = a.zip(b).map(|(a, b)| (self.edge(a), self.edge(b))) else {
            return Ok(());
        };
        // `a` is the lower now. They cross if it is the upper where the first of them ends.
        let has_swapped = if a.right < b.right {
            self.height(b, a.right) > 0.0
        } else {
            self.height(a, b.right) < 0.0
        };
        if has_swapped { Err(Fault::Crossing(a.side as usize, b.side as usize)) } else { Ok(()) }
    }

    fn check_winding(&mut self, corner: u32, below: Option<u32>, ending: &[u32], started: &[u32]) {
        let is_junction = ending.len() > 1 && started.len() > 1;
        let is_news = match self.bad_winding {
            Some(Fault::Winding { is_junction: false, .. }) => is_junction,
            Some(_) => false,
            None => true,
        };
        let mut here =
            ending.iter().chain(started).chain(&below).map(|&id| &self.reached[id as usize]);
        if is_news && let Some(bad) = here.find(|reached| !(0..=1).contains(&reached.winding)) {
            let (point, side) = (self.out.points[corner as usize], bad.edge.side as usize);
            self.bad_winding = Some(Fault::Winding { point, side, is_junction });
        }
    }

    /// Hands `corner` to the strips that meet there.
    fn fill(&mut self, corner: u32, below: Option<u32>, ending: &[u32], started: &[u32]) {
        let mut take = |id: u32| {
            let Reached { winding, strip, .. } = &mut self.reached[id as usize];
            (*winding == 1).then(|| mem::take(strip))
        };
        let out = &mut self.out;
        let (lower, mut upper) = match (below.and_then(&mut take), ending.split_last()) {
            (strip, None) => strip.map(|strip| strip.fork(corner, out)).unzip(),
            (strip, Some((&top, others))) => {
                let lower = strip.map(|strip| strip.pass(corner, Rim::Upper, out));
                let upper = take(top).map(|strip| strip.pass(corner, Rim::Lower, out));
                others.iter().filter_map(|&id| take(id)).for_each(|strip| strip.close(corner, out));
                (lower, upper)
            }
        };
        for &id in started.iter().rev() {
            let Reached { winding, strip, .. } = &mut self.reached[id as usize];
            if *winding == 1 {
                strip.lower = upper.take().unwrap_or_else(|| Chain::new(corner));
            }
        }
        if let Some((id, lower)) = below.zip(lower) {
            self.reached[id as usize].strip = Strip { lower, upper };
        }
    }
}
