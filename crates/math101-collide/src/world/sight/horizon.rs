//! The nearest walls so far, and a coarse depth buffer that tells what they hide.

use alloc::vec::Vec;

use math101_core::Vec2;
use math101_core::glam::DVec2;
use math101_core::raw::{unit_at_angle, unit_or_zero};

use super::envelope::Envelope;
use super::span::{AT_EYE, AXES, FIRST_BEARING, Rounding, Span, each_side};
use crate::math::tolerance::EDGE_ON;

/// How many sectors of the depth buffer each side of the square has.
pub(super) const SECTORS: usize = 16;
pub(super) const SECTOR_WIDTH: f64 = 2.0 / SECTORS as f64;

/// The turn from one corner of the rim to the next: a 64th.
const RIM_STEP: DVec2 = DVec2::new(0.995_184_726_672_196_9, 0.098_017_140_329_560_6);

/// Room for a common view, so that the lists seldom grow.
const CAPACITY: usize = 192;

pub(super) struct Horizon {
    pub(super) reach: f64,
    envelope: Envelope,
    /// What is not yet in the envelope.
    pending: Vec<Span>,
    /// For each sector, a nearness below which all is hidden or out of reach.
    floors: [f64; 4 * SECTORS],
}

impl Horizon {
    pub(super) fn new(reach: f64) -> Self {
        Self {
            reach,
            envelope: Envelope::with_capacity(CAPACITY),
            pending: Vec::with_capacity(CAPACITY),
            floors: [1.0 / reach; 4 * SECTORS],
        }
    }

    /// Adds the wall between two points, if that runs counter-clockwise round the eye.
    #[inline]
    pub(super) fn add(&mut self, [from, to]: [DVec2; 2], rounding: Rounding) {
        let area = from.perp_dot(to);
        if area > EDGE_ON * from.dot(to).abs() {
            // Its line is all points whose dot product with this is 1.
            let line = (from - to).perp() / area;
            each_side([from, to], |side, start, end| {
                let axis = AXES[usize::from(side)];
                let slope = axis.perp_dot(line);
                let base = axis.dot(line) - slope * f64::from(2 * side);
                self.offer(Span { start, end, base, slope, rounding });
            });
        }
    }

    /// Blocks the view from one direction counter-clockwise to another, for up to half a turn.
    pub(super) fn block(&mut self, [from, to]: [DVec2; 2], rounding: Rounding) {
        if from.perp_dot(to) > EDGE_ON || from.dot(to) < 0.0 {
            each_side([from, to], |_, start, end| {
                self.pending.push(Span { start, end, base: AT_EYE, slope: 0.0, rounding });
            });
        }
    }

    /// Blocks all but a cone of less than a full turn.
    pub(super) fn block_outside(&mut self, direction: Vec2, angle: f32) {
        let (ahead, left) =
            (unit_or_zero(direction.as_dvec2()), unit_at_angle(f64::from(angle) / 2.0));
        self.block([ahead.rotate(left), -ahead], Rounding::NONE);
        self.block([-ahead, ahead.rotate(left.with_y(-left.y))], Rounding::NONE);
    }

    #[inline]
    fn offer(&mut self, span: Span) {
        let nearest = span.nearness(if span.slope > 0.0 { span.end } else { span.start });
        if self.floors[sector(span.start)..=sector(span.end)].iter().any(|&floor| floor <= nearest)
        {
            self.pending.push(span);
        }
    }

    /// How many spans were added since the last [`settle`](Self::settle).
    pub(super) const fn pending(&self) -> usize {
        self.pending.len()
    }

    /// The depth beyond which a sector is hidden, as of the last [`settle`](Self::settle).
    pub(super) fn depth(&self, sector: usize) -> f64 {
        1.0 / self.floors[sector]
    }

    /// Brings the depth buffer up to date.
    pub(super) fn settle(&mut self) {
        if self.pending.is_empty() {
            return;
        }
        self.envelope.add(&mut self.pending);
        self.pending.clear();
        // The least nearness in the sector so far, and the bearing up to which that holds.
        let (mut least, mut at) = (AT_EYE, FIRST_BEARING);
        for span in &self.envelope.spans {
            if span.start > at {
                (least, at) = (
                    if span.start == sector_start(sector(span.start)) { AT_EYE } else { 0.0 },
                    span.start,
                );
            }
            let mut index = sector(at);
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

    /// The nearest span at every bearing, with the rim where there is no wall.
    pub(super) fn finish(mut self) -> Vec<Span> {
        self.envelope.add(&mut self.pending);
        self.pending.clear();
        for axis in AXES {
            let mut from = axis * self.reach;
            for step in (0..16).rev() {
                let to = if step == 0 { axis.perp() * self.reach } else { RIM_STEP.rotate(from) };
                self.add([from, to], Rounding::NONE);
                from = to;
            }
        }
        self.envelope.add(&mut self.pending);
        self.envelope.spans
    }
}

#[inline]
fn sector(bearing: f64) -> usize {
    (((bearing - FIRST_BEARING) / SECTOR_WIDTH) as u8 as usize).min(4 * SECTORS - 1)
}

#[inline]
fn sector_start(sector: usize) -> f64 {
    f64::from(sector as u8) * SECTOR_WIDTH + FIRST_BEARING
}
