//! Triangulates an x-monotone region as its vertices arrive from left to right, by the usual stack
//! of reflex vertices.

use alloc::vec;
use alloc::vec::Vec;

use math101_core::Vec2;
use math101_core::raw::orientation;

/// The triangles so far, each counter-clockwise.
pub(super) struct Triangles<'a> {
    pub(super) points: &'a [Vec2],
    pub(super) vertices: Vec<[u32; 3]>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum ChainSide {
    #[default]
    Lower,
    Upper,
}

/// The vertices that are not yet cut off. All but the first lie on one side, and form a reflex
/// chain.
#[derive(Default)]
pub(super) struct Chain {
    vertices: Vec<u32>,
    side: ChainSide,
}

impl Chain {
    pub(super) fn new(vertex: u32) -> Self {
        Self { vertices: vec![vertex], side: ChainSide::Lower }
    }

    fn add(mut self, vertex: u32, side: ChainSide, out: &mut Triangles<'_>) -> Self {
        let last = self.vertices.last().copied();
        while let [.., a, b] = self.vertices[..] {
            let triangle =
                if self.side == ChainSide::Lower { [a, b, vertex] } else { [b, a, vertex] };
            let [p, q, r] = triangle.map(|index| out.points[index as usize]);
            if side == self.side && orientation(p, q, r) <= 0.0 {
                break;
            }
            out.vertices.push(triangle);
            self.vertices.pop();
        }
        if side != self.side {
            self.vertices.clear();
            self.vertices.extend(last);
        }
        self.vertices.push(vertex);
        Self { side, ..self }
    }

    fn close(self, vertex: u32, out: &mut Triangles<'_>) {
        let across =
            if self.side == ChainSide::Lower { ChainSide::Upper } else { ChainSide::Lower };
        self.add(vertex, across, out);
    }
}

/// The region above one edge of the sweep line's status.
#[derive(Default)]
pub(super) struct MonotoneRegion {
    pub(super) lower: Chain,
    /// After a merge vertex, the upper region's chain waits here for the next vertex.
    pub(super) upper: Option<Chain>,
}

impl MonotoneRegion {
    /// Adds a vertex on its lower or upper side.
    pub(super) fn advance(self, vertex: u32, side: ChainSide, out: &mut Triangles<'_>) -> Chain {
        let (kept, closed) = match (self.upper, side) {
            (Some(upper), ChainSide::Lower) => (upper, Some(self.lower)),
            (upper, _) => (self.lower, upper),
        };
        closed.into_iter().for_each(|chain| chain.close(vertex, out));
        kept.add(vertex, side, out)
    }

    /// Divides it at a split vertex, into the chains below and above that.
    pub(super) fn split(self, vertex: u32, out: &mut Triangles<'_>) -> (Chain, Chain) {
        let fresh = || Chain::new(self.lower.vertices.last().copied().unwrap_or(vertex));
        let (lower, upper) = match self.upper {
            Some(upper) => (self.lower, upper),
            None if self.lower.side == ChainSide::Lower => (fresh(), self.lower),
            None => {
                let upper = fresh();
                (self.lower, upper)
            }
        };
        (lower.add(vertex, ChainSide::Upper, out), upper.add(vertex, ChainSide::Lower, out))
    }

    pub(super) fn close(self, vertex: u32, out: &mut Triangles<'_>) {
        [self.lower].into_iter().chain(self.upper).for_each(|chain| chain.close(vertex, out));
    }
}
