//! A sweep line over the vertices, in order of x, then y. It finds crossings as in the Shamos-Hoey
//! algorithm, by testing edges that become neighbours, and keeps the winding number above each
//! edge.
//!
//! Vertices are numbered in that order. An edge is split where it passes through a vertex, and
//! edges that coincide are merged, so rings may touch in any way.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::{Ordering, Reverse};
use core::mem;

use math101_core::Vec2;
use math101_core::raw::{orientation, sort_key};

use super::monotone::{Chain, ChainSide, MonotoneRegion, Triangles};
use super::sweep_status::SweepStatus;

/// An edge of the input, directed so that the solid is on its left.
#[derive(Clone, Copy)]
pub(super) struct InputEdge {
    pub(super) from: Vec2,
    pub(super) to: Vec2,
    pub(super) hole: Option<usize>,
}

/// Edges are given by their index in the input.
pub(super) enum Fault {
    Crossing(usize, usize),
    /// Next to this edge, the winding number is neither 0 nor 1.
    Winding {
        point: Vec2,
        source: usize,
        is_junction: bool,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Edge {
    left: u32,
    right: u32,
    source: u32,
    /// The winding number above it, minus that below.
    winding_step: i32,
}

/// An edge that the sweep line has reached.
struct ActiveEdge {
    edge: Edge,
    /// The winding number just above it. Only 0 and 1 are valid.
    winding: i32,
    region: MonotoneRegion,
}

struct SweepLine<'a> {
    out: Triangles<'a>,
    active: Vec<ActiveEdge>,
    status: SweepStatus,
    /// The parts of long edges that extend past shorter ones that they were merged with.
    remainders: BinaryHeap<Reverse<Edge>>,
    /// Not reported at once: a crossing further on would explain it better.
    bad_winding: Option<Fault>,
}

/// The vertices, and the triangles that fill the region to the left of the edges.
pub(super) fn triangulate(input: &[InputEdge]) -> Result<(Vec<Vec2>, Vec<[u32; 3]>), Fault> {
    let (points, edges) = index_vertices(input);
    let mut line = SweepLine {
        out: Triangles { points: &points, vertices: Vec::with_capacity(input.len()) },
        active: Vec::with_capacity(input.len()),
        status: SweepStatus::default(),
        remainders: BinaryHeap::new(),
        bad_winding: None,
    };
    let mut edges = edges.into_iter().peekable();
    let (mut starting, mut ending, mut started) = (Vec::new(), Vec::new(), Vec::new());
    for vertex in 0..points.len() as u32 {
        starting.clear();
        starting.extend(core::iter::from_fn(|| edges.next_if(|edge| edge.left == vertex)));
        while line.remainders.peek().is_some_and(|edge| edge.0.left == vertex) {
            starting.extend(line.remainders.pop().map(|edge| edge.0));
        }
        line.advance(vertex, &mut starting, &mut ending, &mut started)?;
    }
    let triangles = line.out.vertices;
    line.bad_winding.map_or(Ok((points, triangles)), Err)
}

/// The distinct vertices and the edges between them, both in the sweep line's order.
fn index_vertices(input: &[InputEdge]) -> (Vec<Vec2>, Vec<Edge>) {
    let end = |end_index: u32| {
        let source = &input[end_index as usize / 2];
        if end_index.is_multiple_of(2) { source.from } else { source.to }
    };
    let mut order: Vec<(u64, u32)> = (0..2 * input.len() as u32)
        .map(|end_index| (sort_key(end(end_index)), end_index))
        .collect();
    order.sort_unstable_by_key(|&(key, _)| key);
    let mut firsts = alloc::vec![None; input.len()];
    let (mut points, mut edges) =
        (Vec::with_capacity(input.len()), Vec::with_capacity(input.len()));
    for (vertex, group) in (0..).zip(order.chunk_by(|a, b| a.0 == b.0)) {
        points.push(end(group[0].1) + 0.0);
        for &(_, end_index) in group {
            let source = end_index / 2;
            match firsts[source as usize] {
                None => {
                    firsts[source as usize] = Some(edges.len());
                    let winding_step = if end_index.is_multiple_of(2) { 1 } else { -1 };
                    edges.push(Edge { left: vertex, right: vertex, source, winding_step });
                }
                Some(index) => edges[index].right = vertex,
            }
        }
    }
    debug_assert!(edges.iter().all(|edge| edge.left < edge.right), "an edge has no length");
    (points, edges)
}

impl SweepLine<'_> {
    /// Ends the edges that reach `vertex`, and starts those in `starting`. The other two lists
    /// are scratch space.
    fn advance(
        &mut self,
        vertex: u32,
        starting: &mut Vec<Edge>,
        ending: &mut Vec<u32>,
        started: &mut Vec<u32>,
    ) -> Result<(), Fault> {
        let height = |id: u32| self.height(self.edge(id), vertex);
        let at = self.status.seek(|id| height(id) > 0.0);
        let below = self.status.before(at);
        ending.clear();
        ending.extend(self.status.after(at).take_while(|&id| height(id) == 0.0));
        let above = self.status.after(at).nth(ending.len());
        let passing = ending.iter().map(|&id| self.edge(id)).filter(|edge| edge.right != vertex);
        starting.extend(passing.map(|edge| Edge { left: vertex, ..edge }));
        self.sort_and_merge(starting);

        started.clear();
        let mut winding = below.map_or(0, |id| self.active[id as usize].winding);
        for &edge in starting.iter() {
            winding += edge.winding_step;
            started.push(self.active.len() as u32);
            self.active.push(ActiveEdge { edge, winding, region: MonotoneRegion::default() });
        }
        self.status.replace(at, ending.len(), started);
        self.check_crossing(below, started.first().copied().or(above))?;
        self.check_crossing(started.last().copied(), above)?;
        self.check_winding(vertex, below, ending, started);
        if self.bad_winding.is_none() {
            self.fill(vertex, below, ending, started);
        }
        Ok(())
    }

    fn edge(&self, id: u32) -> Edge {
        self.active[id as usize].edge
    }

    /// Positive where `vertex` is above the line of `edge`.
    fn height(&self, edge: Edge, vertex: u32) -> f64 {
        if vertex == edge.right {
            return 0.0;
        }
        let [a, b, c] =
            [edge.left, edge.right, vertex].map(|index| self.out.points[index as usize]);
        orientation(a, b, c)
    }

    /// Sorts edges that start at one vertex from bottom to top, and merges collinear ones. Edges
    /// that cancel out stay, since nothing may cross them either.
    fn sort_and_merge(&mut self, edges: &mut Vec<Edge>) {
        edges.sort_unstable_by(|a, b| {
            0.0.partial_cmp(&self.height(*a, b.right)).unwrap_or(Ordering::Equal).then(a.cmp(b))
        });
        edges.dedup_by(|longer, shorter| {
            let is_in_line = self.height(*shorter, longer.right) == 0.0;
            if is_in_line {
                shorter.winding_step += longer.winding_step;
                shorter.source = shorter.source.max(longer.source);
                if longer.right != shorter.right {
                    self.remainders.push(Reverse(Edge { left: shorter.right, ..*longer }));
                }
            }
            is_in_line
        });
    }

    fn check_crossing(&self, a: Option<u32>, b: Option<u32>) -> Result<(), Fault> {
        let Some((a, b)) = a.zip(b).map(|(a, b)| (self.edge(a), self.edge(b))) else {
            return Ok(());
        };
        // `a` is below `b` here. They cross if it is above where the first of them ends.
        let has_swapped = if a.right < b.right {
            self.height(b, a.right) > 0.0
        } else {
            self.height(a, b.right) < 0.0
        };
        if has_swapped {
            Err(Fault::Crossing(a.source as usize, b.source as usize))
        } else {
            Ok(())
        }
    }

    fn check_winding(&mut self, vertex: u32, below: Option<u32>, ending: &[u32], started: &[u32]) {
        let is_junction = ending.len() > 1 && started.len() > 1;
        let is_better_error = match self.bad_winding {
            Some(Fault::Winding { is_junction: false, .. }) => is_junction,
            Some(_) => false,
            None => true,
        };
        let mut here =
            ending.iter().chain(started).chain(&below).map(|&id| &self.active[id as usize]);
        if is_better_error && let Some(bad) = here.find(|active| !(0..=1).contains(&active.winding))
        {
            let (point, source) = (self.out.points[vertex as usize], bad.edge.source as usize);
            self.bad_winding = Some(Fault::Winding { point, source, is_junction });
        }
    }

    /// Adds `vertex` to the monotone regions that meet there.
    fn fill(&mut self, vertex: u32, below: Option<u32>, ending: &[u32], started: &[u32]) {
        let mut take = |id: u32| {
            let ActiveEdge { winding, region, .. } = &mut self.active[id as usize];
            (*winding == 1).then(|| mem::take(region))
        };
        let out = &mut self.out;
        let (lower, mut upper) = match (below.and_then(&mut take), ending.split_last()) {
            (region, None) => region.map(|region| region.split(vertex, out)).unzip(),
            (region, Some((&top, others))) => {
                let lower = region.map(|region| region.advance(vertex, ChainSide::Upper, out));
                let upper = take(top).map(|region| region.advance(vertex, ChainSide::Lower, out));
                others
                    .iter()
                    .filter_map(|&id| take(id))
                    .for_each(|region| region.close(vertex, out));
                (lower, upper)
            }
        };
        for &id in started.iter().rev() {
            let ActiveEdge { winding, region, .. } = &mut self.active[id as usize];
            if *winding == 1 {
                region.lower = upper.take().unwrap_or_else(|| Chain::new(vertex));
            }
        }
        if let Some((id, lower)) = below.zip(lower) {
            self.active[id as usize].region = MonotoneRegion { lower, upper };
        }
    }
}
