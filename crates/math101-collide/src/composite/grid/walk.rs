use core::hint::select_unpredictable;
use core::ops::Range;

use math101_core::glam::DVec2;
use math101_core::{Aabb, Vec2};

use super::TileGrid;
use crate::math::tolerance::GRID_PADDING;

/// One cell in fixed point, as a walk counts across its main axis.
const ONE: f64 = (1_u64 << 32) as f64;

/// A walk changes by at most one cell a step, so from this far out it never reaches the grid.
const FAR: i64 = (4 * TileGrid::MAX_SIDE as i64) << 32;

/// A box on its way through the grid, one line of cells at a time.
pub(super) struct Walk {
    /// The axis that it steps along.
    main: usize,
    line: u32,
    /// 1 or -1.
    heading: i32,
    /// How many lines are behind it, and how many there are in all.
    done: u32,
    count: u32,
    /// The first and the last cell that it covers of this line, in fixed point.
    across: [i64; 2],
    slope: i64,
    /// The cells that it ever covers of a line.
    others: Range<u32>,
    /// The lines that it has entered after some time are that times `pace`, plus `lead`.
    pace: f64,
    lead: f64,
}

impl Walk {
    /// `spans` hold the whole path, and are not empty.
    #[inline(always)]
    pub(super) fn new(
        grid: &TileGrid,
        start: &Aabb,
        motion: Vec2,
        spans: &[Range<u32>; 2],
    ) -> Self {
        // In tiles, with x as the main axis.
        let scale = grid.per_unit.as_dvec2();
        let speed = motion.as_dvec2() * scale;
        let main = usize::from(speed.x.abs() < speed.y.abs());
        let sorted = |vector: DVec2| {
            let both = vector.to_array();
            DVec2::new(both[main], both[1 - main])
        };
        let [low, high] = [start.min(), start.max()].map(|side| sorted(side.as_dvec2() * scale));
        let (speed, lines) = (sorted(speed), &spans[main]);
        let (is_backwards, slope) = (speed.x < 0.0, speed.y / speed.x.abs());
        let line = select_unpredictable(is_backwards, lines.end - 1, lines.start);

        // How far the box travels until it enters the first line, and until it leaves it.
        let (near, far) = (f64::from(line) - high.x, f64::from(line) + 1.0 - low.x);
        let [enters, leaves] = [[near, far], [-far, -near]][usize::from(is_backwards)];
        let farthest = (low.abs() + high.abs()).element_sum() + f64::from(lines.end);
        let padding = 2.0 * f64::from(GRID_PADDING) * farthest;
        let middle = slope * (enters + leaves) / 2.0;
        let spread = slope.abs() * (leaves - enters) / 2.0 + padding;
        let fixed = |value: f64| ((value * ONE) as i64).clamp(-FAR, FAR);
        Self {
            main,
            line,
            heading: 1 - 2 * i32::from(is_backwards),
            done: 0,
            count: lines.end - lines.start,
            across: [fixed(low.y + middle - spread), fixed(high.y + middle + spread)],
            slope: (slope * ONE) as i64,
            others: spans[1 - main].clone(),
            pace: speed.x.abs(),
            lead: padding + 1.0 - enters,
        }
    }

    /// The cells that it covers of the next line.
    #[inline(always)]
    pub(super) fn next_line(&mut self) -> Option<[Range<u32>; 2]> {
        let (line, [first, last]) = (self.line, self.across.map(|at| at >> 32));
        (self.done < self.count).then_some(())?;
        self.across = self.across.map(|at| at + self.slope);
        (self.line, self.done) = (line.wrapping_add_signed(self.heading), self.done + 1);
        let within = |at: i64| at.max(self.others.start.into()).min(self.others.end.into());
        let (lines, others) = (line..line + 1, within(first) as u32..within(last + 1) as u32);
        Some(if self.main == 0 { [lines, others] } else { [others, lines] })
    }

    #[inline(always)]
    pub(super) fn shorten(&mut self, limit: f32) {
        self.count = self.count.min((self.pace * f64::from(limit) + self.lead) as u32);
    }
}
