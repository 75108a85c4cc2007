//! Random scenes for the judge, in metres, in pixels and far from the origin.

use std::f32::consts::TAU;

use math101_collide::prelude::*;

use super::judge::{Piece, View};
use super::world_of;
use crate::common::Rng;

/// The unit of length, and where the scene stands.
const FRAMES: [(f32, Vec2); 5] = [
    (1.0, Vec2::ZERO),
    (32.0, Vec2::ZERO),
    (0.1, vec2(0.3, -0.7)),
    (1.0, vec2(4096.0, -3000.0)),
    (32.0, Vec2::splat(100_000.0)),
];

/// In units. A scene reaches about this far each way.
const HALF: i8 = 8;

#[derive(Default)]
struct Scene {
    unit: f32,
    origin: Vec2,
    colliders: Vec<Collider>,
    pieces: Vec<Piece>,
    has_one_way: bool,
}

impl Scene {
    fn whole(&self, rng: &mut Rng, most: i8) -> Vec2 {
        vec2(rng.0.i8(-most..=most).into(), rng.0.i8(-most..=most).into()) * self.unit
    }

    fn pose(&self, rng: &mut Rng) -> Pose {
        Pose::new(self.origin + rng.point(f32::from(HALF) * self.unit), rng.rotation())
    }

    fn add_shape(&mut self, shape: Shape, pose: Pose) {
        self.pieces.push(Piece::of_shape(&shape, pose));
        self.colliders.push(Collider::new(shape).at(pose));
    }

    fn add_compound(&mut self, compound: Compound, pose: Pose) {
        self.pieces.extend(compound.parts().map(|part| Piece::of_shape(part, pose)));
        self.colliders.push(Collider::new(compound).at(pose));
    }

    fn add_grid(&mut self, rng: &mut Rng, side: u32, pose: Pose, tile: fn(&mut Rng) -> Tile) {
        let tile = |_, _| if rng.0.u8(..4) == 0 { tile(rng) } else { Tile::EMPTY };
        let grid = TileGrid::from_fn(side, side, Vec2::splat(self.unit), tile).unwrap();
        let cells = (0..side).flat_map(|row| (0..side).map(move |column| (column, row)));
        let shapes = cells.filter_map(|(column, row)| grid.shape(column, row));
        self.pieces.extend(shapes.map(|shape| Piece::of_shape(&shape, pose)));
        self.colliders.push(Collider::new(grid).at(pose));
    }

    /// A box, a thin wall or a triangle on whole numbers.
    fn whole_shape(&self, rng: &mut Rng) -> Shape {
        let a = self.whole(rng, HALF);
        let [b, c] = [(); 2].map(|()| a + self.whole(rng, 3));
        match (rng.0.u8(..4), convex_hull(&[a, b, c])) {
            (0, Ok(triangle)) if (b - a).perp_dot(c - a).abs() > self.unit * self.unit / 2.0 => {
                triangle.into()
            }
            (1, _) => Segment::new(a, b).into(),
            _ => Aabb::from_corners(a, b).into(),
        }
    }

    /// On whole or half numbers, anywhere, or where a ray has hit.
    fn eye(&self, rng: &mut Rng, world: &World<()>) -> Vec2 {
        let anywhere = self.pose(rng);
        let ray = Ray::new(anywhere.position, anywhere.rotation.direction(), f32::INFINITY);
        match rng.0.u8(..4) {
            0 => self.origin + self.whole(rng, HALF),
            1 => self.origin + self.whole(rng, 2 * HALF) / 2.0,
            2 => world.raycast(&ray, Filter::SOLID).map_or(ray.origin(), |hit| hit.point),
            _ => anywhere.position,
        }
    }
}

fn check(seed: u64, build: fn(&mut Scene, &mut Rng)) {
    let (rng, mut judged) = (&mut Rng::new(seed), 0);
    for round in 0..24 {
        let (unit, origin) = FRAMES[round % FRAMES.len()];
        let mut scene = Scene { unit, origin, ..Scene::default() };
        build(&mut scene, rng);
        let world = world_of(scene.colliders.iter().cloned());
        for _ in 0..12 {
            let (any_angle, any_direction) = (rng.between(0.1, TAU), rng.rotation().direction());
            let view = View {
                world: &world,
                pieces: &scene.pieces,
                has_one_way: scene.has_one_way,
                extent: 4.0 * f32::from(HALF) * unit,
                eye: scene.eye(rng, &world),
                direction: rng.pick(&[Vec2::X, Vec2::NEG_Y, vec2(-1.0, 1.0), any_direction]),
                angle: rng.pick(&[TAU, TAU, TAU, TAU / 4.0, TAU / 2.0, any_angle]),
                reach: rng.pick(&[3.0, 5.0, 12.0, 40.0, f32::INFINITY]) * unit,
            };
            judged += view.judge(rng).unwrap_or_else(|fault| panic!("round {round}: {fault}"));
        }
    }
    assert!(judged > 10_000, "only {judged} rays were judged");
}

#[test]
fn tiles_in_chunks() {
    check(1, |scene, rng| {
        for corner in [vec2(-8.0, -8.0), vec2(0.0, -8.0), vec2(-8.0, 0.0), Vec2::ZERO] {
            scene.add_grid(rng, 8, (scene.origin + corner * scene.unit).into(), Rng::tile);
        }
    });
}

#[test]
fn turned_tiles() {
    check(2, |scene, rng| {
        let pose = scene.pose(rng);
        scene.add_grid(rng, 16, pose * Pose::from(Vec2::splat(-8.0 * scene.unit)), Rng::tile);
    });
}

#[test]
fn loose_shapes_on_whole_numbers() {
    check(3, |scene, rng| {
        (0..24).for_each(|_| scene.add_shape(scene.whole_shape(rng), scene.origin.into()));
    });
}

#[test]
fn a_compound_on_whole_numbers() {
    check(4, |scene, rng| {
        let compound = Compound::new((0..24).map(|_| scene.whole_shape(rng))).unwrap();
        scene.add_compound(compound, scene.origin.into());
    });
}

#[test]
fn turned_blocks_that_abut_within_rounding() {
    check(5, |scene, rng| {
        let (frame, block) =
            (scene.pose(rng), Aabb::from_min_size(Vec2::ZERO, Vec2::splat(scene.unit)));
        for _ in 0..60 {
            scene.add_shape(block.into(), frame * Pose::from(scene.whole(rng, 6)));
        }
    });
}

#[test]
fn overlapping_shapes_of_every_kind() {
    check(6, |scene, rng| {
        (0..30).for_each(|_| scene.add_shape(rng.shape(2.0 * scene.unit), scene.pose(rng)));
    });
}

#[test]
fn compounds_of_every_kind() {
    check(7, |scene, rng| {
        let unit = scene.unit;
        let heap = Compound::new((0..5).map(|_| rng.shape(3.0 * unit))).unwrap();
        let line = Compound::from_polyline(&rng.star(12, unit, 5.0 * unit)).unwrap();
        let rock = Compound::from_outline(&rng.star(30, unit, 3.0 * unit), &[]).unwrap();
        [heap, line, rock].into_iter().for_each(|own| scene.add_compound(own, scene.pose(rng)));
        let [outer, hole] =
            [(15.0, 16.0), (6.0, 12.0)].map(|(a, b)| rng.star(40, a * unit, b * unit));
        scene.add_compound(Compound::from_outline(&outer, &[hole]).unwrap(), scene.origin.into());
    });
}

#[test]
fn polygons_of_many_sides() {
    check(8, |scene, rng| {
        for radius in [0.0, 0.0, 0.5] {
            let ring = convex_hull(&rng.star(80, 3.99 * scene.unit, 4.0 * scene.unit)).unwrap();
            scene.add_shape(ring.rounded(radius * scene.unit).into(), scene.pose(rng));
        }
    });
}

#[test]
fn one_way_tiles_and_colliders() {
    check(9, |scene, rng| {
        let corner = scene.origin - 8.0 * scene.unit;
        scene.add_grid(rng, 16, corner.into(), |rng| {
            rng.tile().one_way(rng.pick(&[Vec2::Y, Vec2::X]))
        });
        for _ in 0..8 {
            scene.add_shape(rng.shape(2.0 * scene.unit), scene.pose(rng));
            let platform = scene.colliders.pop().unwrap().one_way(rng.rotation().direction());
            scene.colliders.push(platform);
        }
        scene.has_one_way = true;
    });
}
