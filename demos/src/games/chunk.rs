//! A drifting concave shape that can be cut.

use math101_collide::PosedParts;
use math101_collide::prelude::*;
use math101_draw::prelude::*;

use crate::ui;

pub(super) struct Chunk {
    /// Centred on its centroid, so that it rotates about that.
    pub(super) shape: Compound,
    outlines: Vec<Vec<Vec2>>,
    pub(super) pose: Pose,
    pub(super) velocity: Vec2,
    pub(super) angular_velocity: f32,
}

impl Chunk {
    pub(super) fn new(shape: &Compound, pose: Pose) -> Self {
        let center = Pose::from(shape.centroid());
        let shape = shape.transformed(center.inverse()).expect("a move keeps it finite");
        Self {
            outlines: shape.outlines(),
            shape,
            pose: pose * center,
            velocity: Vec2::ZERO,
            angular_velocity: 0.0,
        }
    }

    pub(super) fn at(&self, position: Vec2) -> PosedParts<'_, Compound> {
        self.shape.at(Pose::new(position, self.pose.rotation))
    }

    pub(super) fn bounding_radius(&self) -> f32 {
        self.shape.bounds().size().length()
    }

    pub(super) fn drift(&mut self, gravity: Vec2, seconds: f32) {
        (self.pose.position, self.velocity) =
            accelerate(self.pose.position, self.velocity, gravity, seconds);
        self.pose.rotation *= Rot2::from_angle(self.angular_velocity * seconds);
    }

    /// The pieces of a cut through `point` along `direction`, each leaving the line at `speed`.
    pub(super) fn cut(&self, point: Vec2, direction: Vec2, speed: f32) -> Vec<Self> {
        let normal = self.pose.rotation.inverse() * direction.perp();
        let line = Halfspace::new(normal, self.pose.inverse_transform_point(point));
        let Split { front, back } = self.shape.split(&line);
        let piece = |shape: &Compound, side: f32| Self {
            velocity: self.velocity + self.pose.rotation * line.normal() * side * speed,
            angular_velocity: self.angular_velocity + 0.4 * side * speed,
            ..Self::new(shape, self.pose)
        };
        front
            .iter()
            .map(|shape| piece(shape, 1.0))
            .chain(back.iter().map(|shape| piece(shape, -1.0)))
            .collect()
    }

    pub(super) fn draw(
        &self,
        world: &mut Painter<'_>,
        position: Vec2,
        color: Color,
        shows_parts: bool,
    ) {
        ui::outlines(world, &self.outlines, self.at(position).pose(), color);
        if shows_parts {
            ui::debug_parts(world, &self.shape, self.at(position).pose());
        }
    }
}
