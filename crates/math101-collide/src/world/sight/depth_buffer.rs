//! A coarse bound on how far the eye sees in each sector, to cull by.

use core::f64::consts::FRAC_1_SQRT_2;

use math101_core::glam::DVec2;

use super::span::{AT_EYE, FIRST_BEARING, Span, bearing};

/// How many sectors each side of the square has.
pub(super) const SECTORS: usize = 64;
const ALL_SECTORS: usize = 4 * SECTORS;
const WIDTH: f64 = 2.0 / SECTORS as f64;

pub(super) struct DepthBuffer {
    /// For each sector, a nearness below which all is hidden or out of reach.
    floors: [f64; ALL_SECTORS],
}

impl DepthBuffer {
    /// It starts as an octagon round the circle of `reach`.
    pub(super) fn new(reach: f64) -> Self {
        let (mut floors, nearness) = ([0.0; ALL_SECTORS], 1.0 / reach);
        for (index, floor) in floors[..SECTORS].iter_mut().enumerate() {
            let aside = sector_start(index).abs().min(sector_start(index + 1).abs());
            *floor = nearness * ((1.0 + aside) * FRAC_1_SQRT_2).max(1.0);
        }
        (1..4).for_each(|side| floors.copy_within(..SECTORS, side * SECTORS));
        Self { floors }
    }

    /// Hides what is behind an envelope, in the sectors that it covers without a gap.
    pub(super) fn draw(&mut self, envelope: &[Span]) {
        // The least nearness in the sector so far, and the bearing up to which that holds.
        let (mut least, mut at) = (AT_EYE, FIRST_BEARING);
        for span in envelope {
            let mut index = sector(span.start);
            if span.start > at {
                least = if span.start == sector_start(index) { AT_EYE } else { 0.0 };
                at = span.start;
            }
            while at < span.end {
                let border = sector_start(index + 1);
                let stop = border.min(span.end);
                least = least.min(span.nearness(if span.slope > 0.0 { at } else { stop }));
                at = stop;
                if stop == border {
                    self.floors[index] = self.floors[index].max(least);
                    (least, index) = (AT_EYE, index + 1);
                }
            }
        }
    }

    /// Whether all of a sector is hidden from this depth on.
    #[inline]
    pub(super) fn hides_sector(&self, sector: usize, depth: f64) -> bool {
        self.floors[sector] * depth > 1.0
    }

    /// The depth from which a sector is hidden.
    pub(super) fn depth(&self, sector: usize) -> f64 {
        1.0 / self.floors[sector]
    }

    #[inline]
    pub(super) fn hides_span(&self, span: &Span) -> bool {
        let nearest = span.nearness(if span.slope > 0.0 { span.end } else { span.start });
        self.floors[sector(span.start)..=sector(span.end)].iter().all(|&floor| floor > nearest)
    }

    /// For a square that reaches `half` to each side of `center`.
    #[inline]
    pub(super) fn hides_square(&self, center: DVec2, half: f64) -> bool {
        let depth = center.abs().max_element() - half;
        depth > half && {
            // A step changes the bearing by no more than its length on each axis, over the depth.
            let (middle, spread) =
                (sector(bearing(center)), (2.0 * half / depth / WIDTH) as usize + 1);
            let mut sectors = ALL_SECTORS + middle - spread..=ALL_SECTORS + middle + spread;
            sectors.all(|sector| self.hides_sector(sector % ALL_SECTORS, depth))
        }
    }
}

#[inline]
fn sector(bearing: f64) -> usize {
    (((bearing - FIRST_BEARING) / WIDTH) as u16 as usize).min(ALL_SECTORS - 1)
}

#[inline]
pub(super) fn sector_start(sector: usize) -> f64 {
    f64::from(sector as u16) * WIDTH + FIRST_BEARING
}
