//! Morton order on one grid for the whole plane, which halves its cells in x and y by turns.
//!
//! The cells never move, so a box has one right place in a tree, whatever order the boxes come in.

use math101_core::Aabb;

/// How many low bits of their Morton codes may differ among the points of a cell.
pub(super) type Level = u8;

/// A point's column and row among the finest cells.
#[derive(Clone, Copy)]
pub(super) struct Code(pub(super) [u64; 2]);

impl Code {
    /// The bits in which either column or row differs.
    #[inline]
    pub(super) const fn difference(self, other: Self) -> [u64; 2] {
        [self.0[0] ^ other.0[0], self.0[1] ^ other.0[1]]
    }

    /// The level of the least cell that holds both.
    #[inline]
    pub(super) fn shared_level(self, other: Self) -> Level {
        let [x, y] = self.difference(other);
        (x | y).checked_ilog2().map_or(0, |bit| 2 * bit as Level + 1 + (y >> bit) as Level)
    }

    #[inline]
    pub(super) const fn is_in_cell_of(self, other: Self, level: Level) -> bool {
        let [x, y] = self.difference(other);
        (x >> level.div_ceil(2)) | (y >> (level / 2)) == 0
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct MortonGrid {
    offset: f64,
}

impl MortonGrid {
    /// Adding this gives all usual coordinates one exponent, so that their bits are fixed point.
    /// Its bits alternate, which keeps round coordinates, such as a floor's, off the large cells'
    /// borders.
    const MAX_OFFSET: f64 = (1 << 22) as f64 / 3.0;

    /// One that is fine enough for boxes of about the size of `sample`.
    pub(super) fn for_boxes_like(sample: Option<&Aabb>) -> Self {
        let size = sample.map_or(1.0, |own| f64::from(own.size().max_element().min(1.0)));
        let power_of_two = f64::from_bits(size.to_bits() & f64::INFINITY.to_bits());
        Self { offset: Self::MAX_OFFSET * power_of_two }
    }

    /// Of its centre. The centre of a union lies among those of its boxes, so a subtree's box tells
    /// which cell the subtree is in.
    #[inline]
    pub(super) fn code(self, bounds: &Aabb) -> Code {
        let twice = bounds.min().as_dvec2() + bounds.max().as_dvec2();
        Code((twice + self.offset).to_array().map(|own| own.to_bits() >> 1))
    }
}

/// Interleaves the bits of `x` and `y`.
pub(super) fn interleave(x: u16, y: u16) -> u32 {
    let mut both = u64::from(x) | u64::from(y) << 32;
    both = (both | both << 8) & 0x00ff_00ff_00ff_00ff;
    both = (both | both << 4) & 0x0f0f_0f0f_0f0f_0f0f;
    both = (both | both << 2) & 0x3333_3333_3333_3333;
    both = (both | both << 1) & 0x5555_5555_5555_5555;
    (both | both >> 31) as u32
}
