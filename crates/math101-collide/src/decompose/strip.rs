//! Cuts the solid between two edges into triangles, as its corners arrive from left to right.

use alloc::vec;
use alloc::vec::Vec;

use math101_core::Vec2;
use math101_core::raw::orientation;

/// The triangles so far, each counter-clockwise.
pub(super) struct Triangles<'a> {
    pub(super) points: &'a [Vec2],
    pub(super) corners: Vec<[u32; 3]>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Rim {
    #[default]
    Lower,
    Upper,
}

/// The corners that are not yet cut off. All but the first lie on one rim, and make a dent.
#[derive(Default)]
pub(super) struct Chain {
    corners: Vec<u32>,
    rim: Rim,
}

impl Chain {
    pub(super) fn new(corner: u32) -> Self {
        Self { corners: vec![corner], rim: Rim::Lower }
    }

    fn add(mut self, corner: u32, rim: Rim, out: &mut Triangles<'_>) -> Self {
        let last = self.corners.last().copied();
        while let [.., a, b] = self.corners[..] {
            let triangle = if self.rim == Rim::Lower { [a, b, corner] } else { [b, a, corner] };
            let [p, q, r] = triangle.map(|index| out.points[index as usize]);
            if rim == self.rim && orientation(p, q, r) <= 0.0 {
                break;
            }
            out.corners.push(triangle);
            self.corners.pop();
        }
        if rim != self.rim {
            self.corners.clear();
            self.corners.extend(last);
        }
        self.corners.push(corner);
        Self { rim, ..self }
    }

    fn close(self, corner: u32, out: &mut Triangles<'_>) {
        let across = if self.rim == Rim::Lower { Rim::Upper } else { Rim::Lower };
        self.add(corner, across, out);
    }
}

/// The solid above one edge.
#[derive(Default)]
pub(super) struct Strip {
    pub(super) lower: Chain,
    /// Where two strips have just joined, the upper one's chain waits here for the next corner.
    pub(super) upper: Option<Chain>,
}

impl Strip {
    /// Goes on to a corner on one of its rims.
    pub(super) fn pass(self, corner: u32, rim: Rim, out: &mut Triangles<'_>) -> Chain {
        let (kept, closed) = match (self.upper, rim) {
            (Some(upper), Rim::Lower) => (upper, Some(self.lower)),
            (upper, _) => (self.lower, upper),
        };
        closed.into_iter().for_each(|chain| chain.close(corner, out));
        kept.add(corner, rim, out)
    }

    /// Parts round a corner in its middle, into the chains below and above that.
    pub(super) fn fork(self, corner: u32, out: &mut Triangles<'_>) -> (Chain, Chain) {
        let fresh = || Chain::new(self.lower.corners.last().copied().unwrap_or(corner));
        let (lower, upper) = match self.upper {
            Some(upper) => (self.lower, upper),
            None if self.lower.rim == Rim::Lower => (fresh(), self.lower),
            None => {
                let upper = fresh();
                (self.lower, upper)
            }
        };
        (lower.add(corner, Rim::Upper, out), upper.add(corner, Rim::Lower, out))
    }

    pub(super) fn close(self, corner: u32, out: &mut Triangles<'_>) {
        [self.lower].into_iter().chain(self.upper).for_each(|chain| chain.close(corner, out));
    }
}
