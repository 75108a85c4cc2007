use glam::{DVec2, Vec2};
use math101_core::Camera;
use math101_core::raw::View;

/// An affine map from a painter's coordinates to pixels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Projection {
    center: DVec2,
    x_axis: DVec2,
    y_axis: DVec2,
    /// The pixel position of `center`.
    middle: DVec2,
    /// The length of the axes.
    zoom: f64,
}

impl Projection {
    pub(crate) fn of_screen(density: f32) -> Self {
        let scale = f64::from(density);
        let (x_axis, y_axis) = (DVec2::X * scale, DVec2::Y * scale);
        Self { center: DVec2::ZERO, x_axis, y_axis, middle: DVec2::ZERO, zoom: scale }
    }

    pub(crate) fn of_camera(camera: &Camera, density: f32) -> Self {
        let density = f64::from(density);
        let x_axis = camera.rotation.direction().as_dvec2() * f64::from(camera.zoom) * density;
        let middle = camera.screen_size.as_dvec2() * density / 2.0;
        // The screen's y axis points down, which reverses the sense of a rotation.
        let turned = DVec2::new(x_axis.x, -x_axis.y);
        let (x_axis, y_axis) =
            if camera.is_y_down { (turned, turned.perp()) } else { (x_axis, -x_axis.perp()) };
        Self { center: camera.center.as_dvec2(), x_axis, y_axis, middle, zoom: x_axis.length() }
    }

    pub(crate) fn point(&self, point: Vec2) -> DVec2 {
        self.middle + self.vector(point.as_dvec2() - self.center)
    }

    pub(crate) fn vector(&self, vector: DVec2) -> DVec2 {
        self.x_axis * vector.x + self.y_axis * vector.y
    }

    /// Pixels per unit.
    pub(crate) const fn zoom(&self) -> f64 {
        self.zoom
    }

    /// The projection from a shape's local coordinates.
    pub(crate) fn of_shape(&self, shape: &View<'_>) -> Self {
        let Some(pose) = shape.pose else { return *self };
        let turn = pose.rotation.direction().as_dvec2();
        let (x_axis, y_axis) = (self.vector(turn), self.vector(turn.perp()));
        Self { center: DVec2::ZERO, x_axis, y_axis, middle: self.point(pose.position), ..*self }
    }
}
