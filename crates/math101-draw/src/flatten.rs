//! Flattens shapes into rings of pixel positions, replacing arcs with chords.

use glam::DVec2;
use math101_core::raw::{Vertex, View};

use crate::clip::Viewport;
use crate::projection::Projection;

/// How far a chord may lie from its arc, in pixels.
const FLATNESS: f64 = 0.03;
/// The limit on subdivision. It is enough for any arc that `f32` can place on the screen to within
/// a pixel.
const MAX_DEPTH: u32 = 24;

/// The outline of a shape, accurate wherever it is visible. Empty if its bounds are off screen.
pub(crate) fn flatten(shape: &View<'_>, projection: &Projection, viewport: Viewport) -> Vec<DVec2> {
    let projection = projection.of_shape(shape);
    let (radius, zoom) = (f64::from(shape.radius), projection.zoom());
    let (anchor, size) = shape.core.anchor_and_size();
    let anchor = projection.point(anchor);
    if !viewport.overlaps(anchor, anchor, (f64::from(size) + radius) * zoom) {
        return Vec::new();
    }

    let mut flattener = Flattener { projection, viewport, radius, zoom, ring: Vec::new() };
    let mut corners: Vec<Vertex> = shape.core.vertices().collect();
    if let [only] = corners[..] {
        corners.push(Vertex { normal: -only.normal, ..only });
    }
    // An edge that is longer than `f32::MAX` has no normal.
    let unit = |corner: &Vertex| corner.normal.as_dvec2().normalize_or_zero();
    for (before, corner) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let center = projection.point(corner.point);
        flattener.ring.push(flattener.on_arc(center, unit(before)));
        if radius > 0.0 {
            flattener.arc(center, unit(before), unit(corner), MAX_DEPTH);
        }
    }
    flattener.ring
}

struct Flattener {
    projection: Projection,
    viewport: Viewport,
    radius: f64,
    zoom: f64,
    ring: Vec<DVec2>,
}

impl Flattener {
    fn on_arc(&self, center: DVec2, normal: DVec2) -> DVec2 {
        center + self.projection.vector(normal * self.radius)
    }

    /// Appends an arc of up to half a turn, without its start. It is bisected until its sagitta,
    /// the gap between chord and arc, is within [`FLATNESS`]. Only visible parts are bisected, so a
    /// huge circle costs no more than one that fits on screen.
    fn arc(&mut self, center: DVec2, from: DVec2, to: DVec2, depth_left: u32) {
        // Both terms point along the bisector, and their sum is not zero even for half a turn.
        let middle = (from + to + (from - to).perp()).normalize_or_zero();
        let sagitta = self.radius * self.zoom * middle.distance_squared(from) / 2.0;
        let (start, end) = (self.on_arc(center, from), self.on_arc(center, to));
        if depth_left > 0 && sagitta > FLATNESS && self.viewport.overlaps(start, end, sagitta) {
            self.arc(center, from, middle, depth_left - 1);
            self.arc(center, middle, to, depth_left - 1);
        } else {
            self.ring.push(end);
        }
    }
}
