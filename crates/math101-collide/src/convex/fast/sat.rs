//! The separating axis test. The nearest features lie on the edge with the widest gap, so where one
//! edge clearly has that, there is no need to walk.

use math101_core::raw::LANES;
use wide::f32x8;

use super::cores::FastCore;
use super::local_pair::LocalPair;

/// The gap between the cores along each edge's normal.
pub(crate) struct Separations {
    of_a: f32x8,
    of_b: f32x8,
    both: f32x8,
}

impl Separations {
    #[inline(always)]
    pub(crate) fn any_over(&self, gap: f32) -> bool {
        self.both.simd_gt(gap).any()
    }
}

/// The edge with the widest gap.
pub(super) struct ReferenceEdge {
    pub(super) on_b: bool,
    pub(super) edge: usize,
    pub(super) gap: f32,
}

impl<A: FastCore, B: FastCore> LocalPair<A, B> {
    #[inline(always)]
    pub(crate) fn separations(&self) -> Separations {
        let (of_a, of_b) = (self.a.gaps(&self.b), self.b.gaps(&self.a));
        let both = match (A::MAX_EDGES, B::MAX_EDGES) {
            (0, _) => of_b,
            (_, 0) => of_a,
            _ => of_a.fast_max(of_b),
        };
        Separations { of_a, of_b, both }
    }

    /// `None` if two edges tie, or the cores just touch.
    #[inline(always)]
    pub(super) fn reference_edge(&self, separations: &Separations) -> Option<ReferenceEdge> {
        let gap = separations.both.fast_reduce_max();
        let near = |of: f32x8| of.simd_gt(gap - self.tie_tolerance).to_bitmask();
        let (of_a, of_b) = (
            near(separations.of_a) & self.a.edge_bits(),
            near(separations.of_b) & self.b.edge_bits(),
        );
        let edge = only_bit(of_a | of_b << LANES)? % LANES;
        let on_b = A::MAX_EDGES == 0 || B::MAX_EDGES > 0 && of_a == 0;
        (gap.abs() > self.tie_tolerance).then_some(ReferenceEdge { on_b, edge, gap })
    }
}

/// The index of the one bit that is set, if there is just one.
// `is_power_of_two` counts bits, and default x86-64 has no instruction for that.
#[inline(always)]
pub(super) fn only_bit(bits: u32) -> Option<usize> {
    (bits != 0 && bits & (bits - 1) == 0).then_some(bits.trailing_zeros() as usize)
}
