//! Runs i_overlay on integers, at a scale that is a power of two.
//!
//! Its own calls for floats centre their grid on the input, so each edit would move every point a
//! little. Here a point that goes in comes out with the same bits, and only crossings are rounded.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

pub(super) use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{Overlay, ShapeType};
pub(super) use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;
use i_overlay::string::clip::{ClipRule, IntClip};
use math101_core::glam::DVec2;
use math101_core::{Segment, Vec2};

use super::{Ring, magnitude};

type Point = IntPoint<i64>;

pub(super) struct Grid {
    scale: f64,
    /// The few points of the input that lie between those of the grid, since they are so near to an
    /// axis.
    inexact: BTreeMap<Point, Vec2>,
}

impl Grid {
    /// The finest that `points` fit on. i_overlay takes 62 bits, and asks for one to spare.
    pub(super) fn fine(points: impl Iterator<Item = Vec2> + Clone) -> Self {
        let grid = Self::with_bits(points.clone(), 60);
        let inexact = points.filter(|&point| grid.point(grid.snap(point)) != point);
        Self { inexact: inexact.map(|point| (grid.snap(point), point)).collect(), ..grid }
    }

    /// One on which every point within the bounds of `points` is an `f32`.
    pub(super) fn coarse(points: impl Iterator<Item = Vec2>) -> Self {
        Self::with_bits(points, f32::MANTISSA_DIGITS)
    }

    fn with_bits(points: impl Iterator<Item = Vec2>, bits: u32) -> Self {
        let largest = f64::from(magnitude(points).max(f32::MIN_POSITIVE));
        let power_below = f64::from_bits(largest.to_bits() & f64::INFINITY.to_bits());
        Self { scale: (1_u64 << (bits - 1)) as f64 / power_below, inexact: BTreeMap::new() }
    }

    pub(super) fn overlay(
        &self,
        subject: &[Ring],
        clip: &[Ring],
        rule: OverlayRule,
        fill: FillRule,
    ) -> Vec<Ring> {
        let mut overlay = Overlay::new(subject.iter().chain(clip).map(Vec::len).sum());
        for (rings, role) in [(subject, ShapeType::Subject), (clip, ShapeType::Clip)] {
            for ring in rings {
                overlay.add_path_iter(ring.iter().map(|&point| self.snap(point)), role);
            }
        }
        let rings = overlay.overlay(rule, fill).into_iter().flatten();
        rings.map(|ring| ring.into_iter().map(|point| self.point(point)).collect()).collect()
    }

    /// The pieces of `lines` that are in or on `rings`, or else the others.
    pub(super) fn clip_lines(
        &self,
        lines: &[Segment],
        rings: &[Ring],
        invert: bool,
    ) -> Vec<Segment> {
        let snap = |ring: &Ring| ring.iter().map(|&point| self.snap(point)).collect();
        let rings: Vec<Vec<Point>> = rings.iter().map(snap).collect();
        let lines = lines.iter().map(|line| [self.snap(line.a), self.snap(line.b)]);
        let lines: Vec<[Point; 2]> = lines.filter(|[a, b]| a != b).collect();
        let rule = ClipRule { invert, boundary_included: !invert };
        let paths = rings.clip_lines(&lines, FillRule::NonZero, rule);
        let steps = paths.iter().flat_map(|path| path.windows(2));
        steps.map(|ends| Segment::new(self.point(ends[0]), self.point(ends[1]))).collect()
    }

    fn snap(&self, point: Vec2) -> Point {
        let DVec2 { x, y } = point.as_dvec2() * self.scale;
        Point::new(x as i64, y as i64)
    }

    fn point(&self, point: Point) -> Vec2 {
        let rounded = (DVec2::new(point.x as f64, point.y as f64) / self.scale).as_vec2();
        self.inexact.get(&point).copied().unwrap_or(rounded)
    }
}
