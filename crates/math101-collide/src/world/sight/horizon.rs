//! The nearest walls so far.

use alloc::vec::Vec;

use math101_core::Vec2;
use math101_core::glam::DVec2;
use math101_core::raw::{unit_at_angle, unit_or_zero};

use super::depth_buffer::DepthBuffer;
use super::envelope::Envelope;
use super::span::{AT_EYE, AXES, Rounding, Span, each_side};
use crate::math::tolerance::EDGE_ON;

const RIM_CHORDS: u8 = 64;

/// The turn from one corner of the rim to the next.
const RIM_STEP: DVec2 = DVec2::new(0.995_184_726_672_196_9, 0.098_017_140_329_560_6);

/// Room for a common view, so that the lists seldom grow.
const CAPACITY: usize = 192;

pub(super) struct Horizon {
    pub(super) reach: f64,
    envelope: Envelope,
    /// What is not yet in the envelope.
    pending: Vec<Span>,
    /// As of the last [`settle`](Self::settle).
    pub(super) depths: DepthBuffer,
}

impl Horizon {
    pub(super) fn new(reach: f64) -> Self {
        Self {
            reach,
            envelope: Envelope::with_capacity(CAPACITY),
            pending: Vec::with_capacity(CAPACITY),
            depths: DepthBuffer::new(reach),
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
                let span = Span { start, end, base, slope, rounding };
                if !self.depths.hides_span(&span) {
                    self.pending.push(span);
                }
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

    /// How many spans were added since the last [`settle`](Self::settle).
    pub(super) const fn pending(&self) -> usize {
        self.pending.len()
    }

    /// Brings the depth buffer up to date.
    pub(super) fn settle(&mut self) {
        if !self.pending.is_empty() {
            self.envelope.take(&mut self.pending);
            self.depths.draw(&self.envelope.spans);
        }
    }

    /// The nearest span at every bearing, with the rim where there is no wall.
    pub(super) fn finish(mut self) -> Vec<Span> {
        self.envelope.take(&mut self.pending);
        // A quarter at a time, so that the corners on the axes are exact.
        for axis in AXES {
            let mut from = axis * self.reach;
            for left in (0..RIM_CHORDS / 4).rev() {
                let to = if left == 0 { axis.perp() * self.reach } else { RIM_STEP.rotate(from) };
                self.add([from, to], Rounding::NONE);
                from = to;
            }
        }
        self.envelope.take(&mut self.pending);
        self.envelope.spans
    }
}
