//! Clips geometry to the canvas, in `f64`, because the rasterizer cannot take huge coordinates.

use glam::DVec2;

/// The canvas in pixels, grown by a margin so that the edges made by clipping are off screen.
#[derive(Clone, Copy)]
pub(crate) struct Viewport {
    min: DVec2,
    max: DVec2,
}

/// One side of a [`Viewport`].
#[derive(Clone, Copy)]
struct ClipPlane {
    axis: usize,
    at: f64,
    outwards: f64,
}

impl ClipPlane {
    fn contains(self, point: DVec2) -> bool {
        (point[self.axis] - self.at) * self.outwards <= 0.0
    }

    /// Where the segment from a point inside to one outside crosses this side.
    fn intersect(self, inside: DVec2, outside: DVec2) -> DVec2 {
        let fraction = (self.at - inside[self.axis]) / (outside[self.axis] - inside[self.axis]);
        let mut point = inside + (outside - inside) * fraction;
        point[self.axis] = self.at;
        point
    }
}

impl Viewport {
    pub(crate) fn new(width: u32, height: u32, margin: f64) -> Self {
        Self { min: DVec2::splat(-margin), max: DVec2::new(width.into(), height.into()) + margin }
    }

    /// Whether the box between two points, grown by `margin`, overlaps the viewport. False for NaN.
    pub(crate) fn overlaps(&self, a: DVec2, b: DVec2, margin: f64) -> bool {
        (a + b + margin).is_finite()
            && (a.min(b) - margin).cmple(self.max).all()
            && (a.max(b) + margin).cmpge(self.min).all()
    }

    /// Clips a segment against each side in turn. `None` if none of it is visible.
    pub(crate) fn clip_line(&self, a: DVec2, b: DVec2) -> Option<(DVec2, DVec2)> {
        let line = self.overlaps(a, b, 0.0).then_some((a, b))?;
        self.sides().into_iter().try_fold(line, |(a, b), side| {
            match (side.contains(a), side.contains(b)) {
                (true, true) => Some((a, b)),
                (true, false) => Some((a, side.intersect(a, b))),
                (false, true) => Some((side.intersect(b, a), b)),
                (false, false) => None,
            }
        })
    }

    /// Sutherland-Hodgman polygon clipping. A ring with a point that is not finite is dropped
    /// whole.
    pub(crate) fn clip_ring(&self, mut ring: Vec<DVec2>) -> Vec<DVec2> {
        if !ring.iter().all(|point| point.is_finite()) {
            return Vec::new();
        }
        for side in self.sides() {
            if ring.iter().all(|&point| side.contains(point)) {
                continue;
            }
            let edges = ring.iter().zip(ring.iter().cycle().skip(1));
            let clipped = edges.flat_map(|(&a, &b)| match (side.contains(a), side.contains(b)) {
                (true, true) => [Some(a), None],
                (true, false) => [Some(a), Some(side.intersect(a, b))],
                (false, true) => [Some(side.intersect(b, a)), None],
                (false, false) => [None, None],
            });
            ring = clipped.flatten().collect();
        }
        ring
    }

    fn sides(&self) -> [ClipPlane; 4] {
        [(0, self.min.x, -1.0), (0, self.max.x, 1.0), (1, self.min.y, -1.0), (1, self.max.y, 1.0)]
            .map(|(axis, at, outwards)| ClipPlane { axis, at, outwards })
    }
}
