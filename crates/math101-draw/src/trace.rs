//! Turns shapes into rings of pixel positions.

use glam::{DVec2, Vec2};
use math101_core::Camera;
use math101_core::raw::{Vertex, View};

use crate::clip::Viewport;

/// How far a chord may lie from its arc, in pixels.
const FLATNESS: f64 = 0.03;
/// Enough for any arc that `f32` can place on the screen to within a pixel.
const MOST_HALVINGS: u32 = 24;

/// From a painter's coordinates to pixels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Projection {
    center: DVec2,
    x_axis: DVec2,
    y_axis: DVec2,
    /// Where `center` lands.
    middle: DVec2,
}

impl Projection {
    pub(crate) fn of_screen(density: f32) -> Self {
        let scale = f64::from(density);
        let (x_axis, y_axis) = (DVec2::X * scale, DVec2::Y * scale);
        Self { center: DVec2::ZERO, x_axis, y_axis, middle: DVec2::ZERO }
    }

    pub(crate) fn of_camera(camera: &Camera, density: f32) -> Self {
        let density = f64::from(density);
        let x_axis = camera.rotation.direction().as_dvec2() * f64::from(camera.zoom) * density;
        let middle = camera.screen_size.as_dvec2() * density / 2.0;
        // The screen's y axis points down, which turns a rotation the other way.
        let turned = DVec2::new(x_axis.x, -x_axis.y);
        let (x_axis, y_axis) =
            if camera.is_y_down { (turned, turned.perp()) } else { (x_axis, -x_axis.perp()) };
        Self { center: camera.center.as_dvec2(), x_axis, y_axis, middle }
    }

    pub(crate) fn point(&self, point: Vec2) -> DVec2 {
        self.middle + self.vector(point.as_dvec2() - self.center)
    }

    fn vector(&self, vector: DVec2) -> DVec2 {
        self.x_axis * vector.x + self.y_axis * vector.y
    }

    /// Pixels to the unit.
    pub(crate) fn zoom(&self) -> f64 {
        self.x_axis.length()
    }

    /// The projection from a shape's own coordinates.
    pub(crate) fn of_shape(&self, shape: &View<'_>) -> Self {
        let Some(pose) = shape.pose else { return *self };
        let turn = pose.rotation.direction().as_dvec2();
        let (x_axis, y_axis) = (self.vector(turn), self.vector(turn.perp()));
        Self { center: DVec2::ZERO, x_axis, y_axis, middle: self.point(pose.position) }
    }
}

/// The outline of a shape, true wherever it can show. Empty where it is plainly out of sight.
pub(crate) fn trace(shape: &View<'_>, projection: &Projection, viewport: Viewport) -> Vec<DVec2> {
    let projection = projection.of_shape(shape);
    let (radius, zoom) = (f64::from(shape.radius), projection.zoom());
    let (anchor, size) = shape.core.anchor_and_size();
    let anchor = projection.point(anchor);
    if !viewport.meets(anchor, anchor, (f64::from(size) + radius) * zoom) {
        return Vec::new();
    }

    let mut tracer = Tracer { projection, viewport, radius, zoom, ring: Vec::new() };
    let mut corners: Vec<Vertex> = shape.core.vertices().collect();
    if let [only] = corners[..] {
        corners.push(Vertex { normal: -only.normal, ..only });
    }
    let unit = |corner: &Vertex| corner.normal.as_dvec2().normalize();
    for (before, corner) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let center = projection.point(corner.point);
        tracer.ring.push(tracer.on_arc(center, unit(before)));
        if radius > 0.0 {
            tracer.arc(center, unit(before), unit(corner), MOST_HALVINGS);
        }
    }
    tracer.ring
}

struct Tracer {
    projection: Projection,
    viewport: Viewport,
    radius: f64,
    zoom: f64,
    ring: Vec<DVec2>,
}

impl Tracer {
    fn on_arc(&self, center: DVec2, normal: DVec2) -> DVec2 {
        center + self.projection.vector(normal * self.radius)
    }

    /// Adds an arc of up to half a turn, without its start. Only the parts in sight are refined,
    /// so a huge circle costs no more than one that fits.
    fn arc(&mut self, center: DVec2, from: DVec2, to: DVec2, halvings: u32) {
        let middle = (from + to + (from - to).perp()).normalize();
        let bulge = self.radius * self.zoom * middle.distance_squared(from) / 2.0;
        let (start, end) = (self.on_arc(center, from), self.on_arc(center, to));
        if halvings > 0 && bulge > FLATNESS && self.viewport.meets(start, end, bulge) {
            self.arc(center, from, middle, halvings - 1);
            self.arc(center, middle, to, halvings - 1);
        } else {
            self.ring.push(end);
        }
    }
}
