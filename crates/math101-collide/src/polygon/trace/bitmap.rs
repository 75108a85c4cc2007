use alloc::vec;
use alloc::vec::Vec;

use math101_core::glam::IVec2;

use crate::math::scalar::each_bit;

/// A bit for each pixel, with a clear border of one pixel all round.
pub(super) struct Bitmap {
    words_per_row: usize,
    words: Vec<u32>,
}

impl Bitmap {
    pub(super) fn new(columns: u32, rows: u32) -> Self {
        let words_per_row = (columns as usize + 2).div_ceil(32);
        Self { words_per_row, words: vec![0; words_per_row * (rows as usize + 2)] }
    }

    #[inline]
    pub(super) fn get(&self, pixel: IVec2) -> bool {
        let (word, bit) = self.place(pixel);
        self.words[word] >> bit & 1 != 0
    }

    #[inline]
    pub(super) fn set_if(&mut self, pixel: IVec2, is_set: bool) {
        let (word, bit) = self.place(pixel);
        self.words[word] |= u32::from(is_set) << bit;
    }

    /// The pixels that are set while the one in the row before is not, row by row.
    pub(super) fn first_in_columns(&self) -> impl Iterator<Item = IVec2> {
        let pairs = self.words.iter().zip(&self.words[self.words_per_row..]);
        pairs.enumerate().flat_map(|(index, (before, own))| {
            let (word, row) = (index % self.words_per_row, index / self.words_per_row);
            let pixel = move |bit: usize| IVec2::new((32 * word + bit) as i32 - 1, row as i32);
            each_bit(own & !before).map(pixel)
        })
    }

    #[inline]
    const fn place(&self, pixel: IVec2) -> (usize, usize) {
        let (x, y) = ((pixel.x + 1) as usize, (pixel.y + 1) as usize);
        (y * self.words_per_row + x / 32, x % 32)
    }
}
