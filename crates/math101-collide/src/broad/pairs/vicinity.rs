//! Picks the boxes that may overlap some chosen ones, so that a search can leave out the rest.
//!
//! Each chosen box marks cells in a bitmap that repeats across the plane. The marks reach down and
//! left by the size of a common box, so one bit, at its lower left corner, tells about such a box.

use alloc::vec::Vec;

use math101_core::{Aabb, Vec2};

use super::cells::{ROUNDING_BIAS, SAMPLES, sample};
use crate::math::aabb::Bounds;

/// Fewer fit the cache, where a search of all is as quick.
const MIN_BOXES: usize = 4096;

/// A chosen box marks about nine cells, so about one in seven is marked.
const BITS_PER_CHOSEN: usize = 64;

/// Past this many marks for each box, a search of all is quicker.
const MAX_MARKS: u64 = 4;

/// Cells are this much wider than a common box, which covers the rounding of its size.
const CELL_PER_BOX: f32 = 1.125;

#[derive(Default)]
pub(crate) struct Vicinity {
    bits: Vec<u64>,
    /// The picked boxes, and where each is among all.
    pub(super) boxes: Vec<Aabb>,
    pub(super) indices: Vec<u32>,
}

impl Vicinity {
    /// Picks the `chosen` boxes, all that overlap them, and some more. False if it gives up.
    pub(super) fn pick(&mut self, boxes: &[Aabb], chosen: &[u32]) -> bool {
        if boxes.len() < MIN_BOXES {
            return false;
        }
        let chosen_boxes =
            || chosen.iter().map(|&own| boxes[own as usize]).filter(Aabb::is_in_range);
        let (common, Some(whole)) = (common_size(boxes), chosen_boxes().reduce(|a, b| a.union(&b)))
        else {
            return false;
        };
        let (cell, side) = (common * CELL_PER_BOX, (BITS_PER_CHOSEN * chosen.len()).isqrt());
        let (per_unit, side) = (cell.recip(), side.next_power_of_two().min(1 << 15) as u32);
        if !per_unit.is_finite() {
            return false;
        }
        // Far out, cells grow, but they keep their order. That is all that counts.
        let cell_of = |point: Vec2| {
            ((point - whole.min()) * per_unit + ROUNDING_BIAS).to_array().map(f32::to_bits)
        };
        let bit = |[x, y]: [u32; 2]| {
            let index = (y & (side - 1)) * side + (x & (side - 1));
            (index as usize / 64, 1_u64 << (index % 64))
        };

        self.bits.clear();
        self.bits.resize((side * side).div_ceil(64) as usize, 0);
        let mut marks_left = MAX_MARKS * boxes.len() as u64;
        for own in chosen_boxes() {
            let (low, high) = (cell_of(own.min() - cell), cell_of(own.max()));
            let [columns, rows] = [0, 1].map(|axis| u64::from(high[axis].abs_diff(low[axis])) + 1);
            let Some(left) = marks_left.checked_sub(columns.saturating_mul(rows)) else {
                return false;
            };
            marks_left = left;
            for y in low[1]..=high[1] {
                for (word, mask) in (low[0]..=high[0]).map(|x| bit([x, y])) {
                    self.bits[word] |= mask;
                }
            }
        }

        self.indices.resize(boxes.len(), 0);
        let mut count = 0;
        for (index, own) in (0..).zip(boxes).filter(|(_, own)| own.intersects(&whole)) {
            let (word, mask) = bit(cell_of(own.min()));
            // Without a branch, which would be hard to predict.
            self.indices[count] = index;
            count +=
                usize::from((self.bits[word] & mask != 0) | (own.size().max_element() > common));
        }
        self.boxes.clear();
        self.boxes.extend(self.indices[..count].iter().map(|&own| boxes[own as usize]));
        true
    }
}

/// A size that nine in ten of the boxes stay within, with a margin for those that are a little larger.
fn common_size(boxes: &[Aabb]) -> f32 {
    let (mut sizes, mut count) = ([0.0_f32; SAMPLES], 0);
    for own in sample(boxes) {
        sizes[count] = own.size().max_element();
        count += 1;
    }
    sizes[..count].sort_unstable_by(f32::total_cmp);
    sizes[count * 9 / 10] * CELL_PER_BOX
}
