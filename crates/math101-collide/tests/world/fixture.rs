//! Runs a mover test, written in metres with y up, for each body shape at several scales and
//! distances from the origin.

use math101_collide::glam::Affine2;
use math101_collide::prelude::*;

use crate::common::{block, bodies};

/// A body is 1 metre tall, and its position is at its feet.
pub(crate) struct Fixture {
    pub(crate) world: World<()>,
    pub(crate) mover: Mover,
    pub(crate) body: Shape,
    /// The mover's own collider, if it has one.
    pub(crate) own: Option<ColliderId>,
    pub(crate) half_width: f32,
    /// How far off a position may be, in metres: a few skin widths.
    pub(crate) tolerance: f32,
    position: Vec2,
    scale: Vec2,
    origin: Vec2,
}

pub(crate) fn for_each_fixture(play: impl Fn(&mut Fixture)) {
    let worlds = [(Vec2::ONE, 0.0), (vec2(32.0, -32.0), 300.0), (Vec2::ONE, 20_000.0)];
    for ((scale, far), body) in
        worlds.into_iter().flat_map(|world| bodies(1.0).map(|body| (world, body)))
    {
        println!("scale {scale}, {far} from the origin, {body:?}");
        let standing = Affine2::from_scale(scale) * Affine2::from_translation(vec2(0.0, 0.5));
        play(&mut Fixture {
            world: World::new(),
            mover: Mover::platformer(Vec2::Y * scale),
            body: body.transformed(standing).unwrap(),
            own: None,
            half_width: body.bounds().max().x,
            tolerance: (8.0 * f32::EPSILON * far / scale.x).max(0.001) * 1.5,
            position: Vec2::splat(far),
            scale,
            origin: Vec2::splat(far),
        });
    }
}

impl Fixture {
    pub(crate) fn vector(&self, metres: Vec2) -> Vec2 {
        metres * self.scale
    }

    pub(crate) fn metres(&self, vector: Vec2) -> Vec2 {
        vector / self.scale
    }

    pub(crate) fn place(&self, metres: Vec2) -> Vec2 {
        self.origin + self.vector(metres)
    }

    pub(crate) fn pose(&self, metres: Vec2, angle: f32) -> Pose {
        Pose::new(self.place(metres), Rot2::from_angle(angle * self.scale.y.signum()))
    }

    pub(crate) fn shape(&self, shape: impl Into<Shape>) -> Shape {
        shape.into().transformed(Affine2::from_scale(self.scale)).unwrap()
    }

    pub(crate) fn insert(&mut self, collider: Collider) -> ColliderId {
        self.world.insert(collider.at(self.origin), ()).unwrap()
    }

    pub(crate) fn block(&mut self, min: (f32, f32), max: (f32, f32)) -> ColliderId {
        self.insert(Collider::new(self.shape(block(min, max))))
    }

    pub(crate) fn platform(&mut self, shape: impl Into<Shape>) -> ColliderId {
        self.insert(Collider::new(self.shape(shape)).one_way(self.vector(Vec2::Y)))
    }

    pub(crate) fn floor(&mut self) -> ColliderId {
        self.block((-50.0, -1.0), (50.0, 0.0))
    }

    /// Inserts solid ground under a polyline that runs left to right.
    pub(crate) fn terrain(&mut self, line: &[(f32, f32)]) {
        let base = [(line[line.len() - 1].0, -40.0), (line[0].0, -40.0)];
        let outline: Vec<Vec2> =
            line.iter().chain(&base).map(|&point| self.vector(point.into())).collect();
        self.insert(Collider::new(Compound::from_outline(&outline, &[]).unwrap()));
    }

    pub(crate) fn move_to(&mut self, id: ColliderId, metres: Vec2) {
        self.world.set_pose(id, self.place(metres)).unwrap();
    }

    pub(crate) fn set_step_height(&mut self, metres: f32) {
        self.mover = self.mover.step_height(metres * self.scale.x);
    }

    pub(crate) fn put(&mut self, x: f32, y: f32) {
        self.position = self.place(vec2(x, y));
        self.mover.reset();
    }

    pub(crate) fn feet(&self) -> Vec2 {
        self.metres(self.position - self.origin)
    }

    pub(crate) fn slide(&mut self, x: f32, y: f32) -> Step {
        let filter = self.own.map_or(Filter::SOLID, |own| Filter::SOLID.without(own));
        let motion = self.vector(vec2(x, y));
        let step = self.mover.slide(&self.world, &self.body, self.position, motion, filter);
        self.position = step.position;
        let depth = self
            .world
            .nearest(&self.body.at(self.position), 0.0, filter)
            .map_or(0.0, |own| -own.distance);
        assert!(
            step.crushed || depth / self.scale.x <= self.tolerance / 8.0,
            "{depth} inside at {}",
            self.feet()
        );
        step
    }

    /// Slides `frames` times, and must be on the ground after each.
    #[track_caller]
    pub(crate) fn walk(&mut self, frames: u32, x: f32) {
        for frame in 0..frames {
            assert!(
                self.slide(x, -0.01).ground.is_some(),
                "in the air at {}, frame {frame}",
                self.feet()
            );
        }
    }

    /// Repeats a motion until the mover rests, and asserts that it then does not move at all.
    #[track_caller]
    pub(crate) fn press(&mut self, x: f32, y: f32) -> Step {
        let rest = (0..300).map(|_| self.slide(x, y)).last().unwrap();
        (0..20).for_each(|_| assert_eq!(self.slide(x, y).position, rest.position, "it jitters"));
        rest
    }

    #[track_caller]
    pub(crate) fn assert_at(&self, x: f32, y: f32) {
        assert!(
            self.feet().abs_diff_eq(vec2(x, y), self.tolerance),
            "at {}, not ({x}, {y})",
            self.feet()
        );
    }
}
