//! Chasers that press on a doorway, for `push_apart`.

use fastrand::Rng;
use math101_collide::prelude::*;

/// A frame in which a horde has just stepped forward, and now overlaps.
pub(crate) struct Horde {
    world: World<()>,
    ids: Vec<ColliderId>,
    stepped: Vec<Vec2>,
}

impl Horde {
    /// Circles of unit width, `spacing` apart on average, after 40 steps towards a door 8 wide.
    pub(crate) fn new(count: usize, spacing: f32) -> Self {
        let (mut world, mut rng) = (World::new(), Rng::with_seed(9));
        let side = spacing * (count as f32).sqrt();
        for way in [-1.0, 1.0] {
            let wall = Aabb::from_corners(vec2(0.0, 4.0 * way), vec2(1.0, side * way));
            world.insert(Collider::new(wall), ()).unwrap();
        }
        let insert = |_| {
            let at = vec2(-rng.f32(), rng.f32() - 0.5) * side - Vec2::X;
            world.insert(Collider::new(Circle::new(Vec2::ZERO, 0.5)).at(at), ()).unwrap()
        };
        let ids = (0..count).map(insert).collect();
        let mut horde = Self { world, ids, stepped: Vec::new() };
        for _ in 0..40 {
            let step = |at: Vec2| at + (vec2(at.x.max(0.0) + 3.0, 0.0) - at).normalize() * 0.1;
            horde.stepped = horde.positions().map(step).collect();
            horde.push();
        }
        horde.world.update();
        horde
    }

    fn positions(&self) -> impl Iterator<Item = Vec2> {
        self.ids.iter().map(|&id| self.world.collider(id).unwrap().pose().position)
    }

    /// Puts them where they stepped to, and pushes them apart.
    pub(crate) fn push(&mut self) {
        for (&id, &at) in self.ids.iter().zip(&self.stepped) {
            self.world.set_pose(id, at).unwrap();
        }
        self.world.push_apart(&self.ids, Filter::SOLID).unwrap();
    }
}
