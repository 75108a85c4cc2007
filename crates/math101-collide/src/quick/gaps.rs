//! The nearest features lie on the ring's edge with the widest gap, so where one edge clearly has
//! that, there is no need to walk.

use math101_core::raw::LANES;
use wide::f32x8;

use super::meeting::Meeting;
use super::side::Side;

/// The gaps between the cores, beyond the edges of each.
pub(crate) struct Gaps {
    of_a: f32x8,
    of_b: f32x8,
    both: f32x8,
}

impl Gaps {
    #[inline(always)]
    pub(crate) fn any_over(&self, gap: f32) -> bool {
        self.both.simd_gt(gap).any()
    }
}

/// The edge with the widest gap.
pub(super) struct Widest {
    pub(super) on_b: bool,
    pub(super) edge: usize,
    pub(super) gap: f32,
}

impl<A: Side, B: Side> Meeting<A, B> {
    #[inline(always)]
    pub(crate) fn gaps(&self) -> Gaps {
        let (of_a, of_b) = (self.a.gaps(&self.b), self.b.gaps(&self.a));
        let both = match (A::MOST_EDGES, B::MOST_EDGES) {
            (0, _) => of_b,
            (_, 0) => of_a,
            _ => of_a.fast_max(of_b),
        };
        Gaps { of_a, of_b, both }
    }

    /// `None` if it has a rival, or the cores just touch.
    #[inline(always)]
    pub(super) fn widest(&self, gaps: &Gaps) -> Option<Widest> {
        let gap = gaps.both.fast_reduce_max();
        let near = |of: f32x8| of.simd_gt(gap - self.doubt).to_bitmask();
        let (of_a, of_b) =
            (near(gaps.of_a) & self.a.edge_bits(), near(gaps.of_b) & self.b.edge_bits());
        let edge = only_bit(of_a | of_b << LANES)? % LANES;
        let on_b = A::MOST_EDGES == 0 || B::MOST_EDGES > 0 && of_a == 0;
        (gap.abs() > self.doubt).then_some(Widest { on_b, edge, gap })
    }
}

// `is_power_of_two` counts bits, which default x86-64 has no instruction for.
#[inline(always)]
pub(super) fn only_bit(bits: u32) -> Option<usize> {
    (bits != 0 && bits & (bits - 1) == 0).then_some(bits.trailing_zeros() as usize)
}
