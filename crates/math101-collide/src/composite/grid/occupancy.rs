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
    /// `cells` has the kind of each, row by row.
    pub(super) fn new(
        columns: u32,
        mut rows: u32,
        cells: &[u16],
        is_filled: impl Fn(u16) -> bool,
    ) -> Self {
        let mut levels = vec![level_above(columns, rows, cells, is_filled)];
        while let Some((columns, blocks)) = levels.last()
            && (*columns).max(rows.div_ceil(4)) > 1
        {
            rows = rows.div_ceil(4);
            levels.push(level_above(*columns, rows, blocks, |block| block != 0));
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

fn level_above(
    columns: u32,
    rows: u32,
    below: &[u16],
    is_filled: impl Fn(u16) -> bool,
) -> (u32, Vec<u16>) {
    let width = columns.div_ceil(4);
    let mut blocks = vec![0; (width * rows.div_ceil(4)) as usize];
    let bits =
        |four: &[u16]| four.iter().rfold(0, |bits, &one| bits << 1 | u16::from(is_filled(one)));
    for (row, cells) in (0..rows).zip(below.chunks(columns.max(1) as usize)) {
        let (blocks, shift) =
            (&mut blocks[(row / 4 * width) as usize..][..width as usize], row % 4 * 4);
        let (fours, rest) = cells.as_chunks::<4>();
        blocks.iter_mut().zip(fours).for_each(|(block, four)| *block |= bits(four) << shift);
        blocks[width as usize - 1] |= bits(rest) << shift;
    }
    (width, blocks)
}
