//! The shapes, and how they move when left alone.

use math101_collide::Posed;
use math101_collide::prelude::*;

use crate::lissajous::{PERIOD_SECONDS, lissajous};
use crate::shapes::regular;

pub(super) struct Body {
    pub(super) name: &'static str,
    pub(super) shape: Shape,
    pub(super) pose: Pose,
}

impl Body {
    pub(super) fn posed(&self) -> Posed<'_, Shape> {
        self.shape.at(self.pose)
    }
}

pub(super) struct Scene {
    pub(super) bodies: Vec<Body>,
    /// The body that is measured and swept.
    pub(super) selected: usize,
    pub(super) ray_from: Vec2,
    pub(super) ray_through: Vec2,
    pub(super) sweep_to: Vec2,
    /// How long the scene has moved by itself.
    seconds: f32,
}

impl Default for Scene {
    fn default() -> Self {
        let body = |name: &'static str, shape: Shape, x: f32, y: f32, angle: f32| Body {
            name,
            shape,
            pose: Pose::new(vec2(x, y), Rot2::from_angle(angle)),
        };
        let block =
            |width: f32, height: f32| Aabb::from_center_size(Vec2::ZERO, vec2(width, height));
        let bodies = vec![
            body("pentagon", regular(5, 1.35).into(), -2.6, -0.05, -0.05),
            body("box", block(5.0, 1.4).into(), -4.0, -1.33, -0.113),
            body("circle", Circle::new(Vec2::ZERO, 1.1).into(), 4.5, 2.6, 0.0),
            body(
                "capsule",
                Capsule::new(vec2(-1.1, 0.0), vec2(1.1, 0.0), 0.6).into(),
                2.3,
                3.1,
                0.5,
            ),
            body(
                "segment",
                Segment::new(vec2(-1.5, 0.0), vec2(1.5, 0.0)).into(),
                -0.3,
                -3.3,
                -0.15,
            ),
            body("rounded", regular(3, 1.0).rounded(0.4).into(), -4.6, 2.9, 0.3),
            body("12-gon", regular(12, 1.3).into(), 3.9, -1.6, 0.1),
        ];
        Self {
            bodies,
            selected: 0,
            ray_from: vec2(-1.9, 3.8),
            ray_through: vec2(-0.7, 3.17),
            sweep_to: vec2(5.7, -0.1),
            seconds: 0.0,
        }
    }
}

impl Scene {
    /// Sways everything around where it was last put.
    pub(super) fn drift(&mut self, seconds: f32) {
        let (before, after) = (self.seconds, (self.seconds + seconds) % PERIOD_SECONDS);
        let sway = |index: usize| lissajous(index, after) - lissajous(index, before);
        for (index, body) in self.bodies.iter_mut().enumerate() {
            body.pose.position += sway(index) * 0.6;
            body.pose.rotation *= Rot2::from_angle(sway(index + 3).x * 0.7);
        }
        self.ray_through += sway(8) * 0.4;
        self.sweep_to += sway(9) * vec2(0.2, 2.0);
        self.seconds = after;
    }
}
