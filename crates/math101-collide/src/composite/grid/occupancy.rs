use alloc::vec;
use alloc::vec::Vec;

/// A hierarchical bitmap of the cells that hold a tile, so that a search can skip empty space.
///
/// A block of level `n` is 4ⁿ cells wide, and has a bit for each of the 4 × 4 blocks below it.
#[derive(Clone)]
pub(super) struct Occupancy {
    /// From level 1 up to the level of one block: its width in blocks, and the blocks.
    levels: Vec<(u32, Vec<u16>)>,
}

impl Occupancy {
    pub(super) fn new(mut columns: u32, mut rows: u32) -> Self {
        let mut levels = Vec::new();
        while levels.is_empty() || columns.max(rows) > 1 {
            (columns, rows) = (columns.div_ceil(4), rows.div_ceil(4));
            levels.push((columns, vec![0; (columns * rows) as usize]));
        }
        Self { levels }
    }

    pub(super) fn top_level(&self) -> u32 {
        self.levels.len() as u32
    }

    pub(super) fn set(&mut self, mut column: u32, mut row: u32, mut is_filled: bool) {
        for (width, blocks) in &mut self.levels {
            let bit = 1 << (row % 4 * 4 + column % 4);
            (column, row) = (column / 4, row / 4);
            let block = &mut blocks[(row * *width + column) as usize];
            if (*block & bit != 0) == is_filled {
                return;
            }
            *block ^= bit;
            is_filled = *block != 0;
        }
    }

    /// The blocks one level down that hold any tile.
    pub(super) fn filled(
        &self,
        level: u32,
        [column, row]: [u32; 2],
    ) -> impl Iterator<Item = [u32; 2]> + use<> {
        let (width, blocks) = &self.levels[level as usize - 1];
        let mut bits = blocks[(row * width + column) as usize];
        core::iter::from_fn(move || {
            let bit = (bits != 0).then(|| bits.trailing_zeros())?;
            bits &= bits - 1;
            Some([column * 4 + bit % 4, row * 4 + bit / 4])
        })
    }
}
