//! Cuts geometry down to the canvas, in `f64`: the rasterizer cannot take huge coordinates.

use glam::DVec2;

/// The canvas in pixels, and a margin in which the cuts lie unseen.
#[derive(Clone, Copy)]
pub(crate) struct Viewport {
    min: DVec2,
    max: DVec2,
}

/// One side of a [`Viewport`].
#[derive(Clone, Copy)]
struct Side {
    axis: usize,
    at: f64,
    outwards: f64,
}

impl Side {
    fn keeps(self, point: DVec2) -> bool {
        (point[self.axis] - self.at) * self.outwards <= 0.0
    }

    /// Where the line between a point that is kept and one that is not meets this side.
    fn cut(self, kept: DVec2, lost: DVec2) -> DVec2 {
        let fraction = (self.at - kept[self.axis]) / (lost[self.axis] - kept[self.axis]);
        let mut point = kept + (lost - kept) * fraction;
        point[self.axis] = self.at;
        point
    }
}

impl Viewport {
    pub(crate) fn new(width: u32, height: u32, margin: f64) -> Self {
        Self { min: DVec2::splat(-margin), max: DVec2::new(width.into(), height.into()) + margin }
    }

    /// Whether anything within `reach` of the box between two points can show. Never, for NaN.
    pub(crate) fn meets(&self, a: DVec2, b: DVec2, reach: f64) -> bool {
        (a + b + reach).is_finite()
            && (a.min(b) - reach).cmple(self.max).all()
            && (a.max(b) + reach).cmpge(self.min).all()
    }

    pub(crate) fn clip_line(&self, a: DVec2, b: DVec2) -> Option<(DVec2, DVec2)> {
        let line = self.meets(a, b, 0.0).then_some((a, b))?;
        self.sides().into_iter().try_fold(line, |(a, b), side| {
            match (side.keeps(a), side.keeps(b)) {
                (true, true) => Some((a, b)),
                (true, false) => Some((a, side.cut(a, b))),
                (false, true) => Some((side.cut(b, a), b)),
                (false, false) => None,
            }
        })
    }

    /// Sutherland and Hodgman's method. A ring with a point that is not finite is dropped whole.
    pub(crate) fn clip_ring(&self, mut ring: Vec<DVec2>) -> Vec<DVec2> {
        if !ring.iter().all(|point| point.is_finite()) {
            return Vec::new();
        }
        for side in self.sides() {
            if ring.iter().all(|&point| side.keeps(point)) {
                continue;
            }
            let edges = ring.iter().zip(ring.iter().cycle().skip(1));
            let kept = edges.flat_map(|(&a, &b)| match (side.keeps(a), side.keeps(b)) {
                (true, true) => [Some(a), None],
                (true, false) => [Some(a), Some(side.cut(a, b))],
                (false, true) => [Some(side.cut(b, a)), None],
                (false, false) => [None, None],
            });
            ring = kept.flatten().collect();
        }
        ring
    }

    fn sides(&self) -> [Side; 4] {
        [(0, self.min.x, -1.0), (0, self.max.x, 1.0), (1, self.min.y, -1.0), (1, self.max.y, 1.0)]
            .map(|(axis, at, outwards)| Side { axis, at, outwards })
    }
}
