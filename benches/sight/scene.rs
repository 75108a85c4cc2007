//! The levels that are looked at, in tiles of one unit. The instruction counts use one too.
//!
//! Most are a square of like patches, so the view from the middle one is the same however many
//! there are.

use std::f32::consts::TAU;

use fastrand::Rng;
use math101_collide::prelude::*;

/// The side of a patch.
const PATCH: u32 = 64;

pub(crate) const REACH: f32 = 16.0;

pub(crate) struct Scene {
    pub(crate) world: World<()>,
    /// The corners of the outlines, without those in the middle of a straight wall.
    pub(crate) corners: Vec<Vec2>,
    pub(crate) circles: Vec<Circle>,
}

impl Scene {
    fn new(colliders: Vec<Collider>, corners: Vec<Vec2>, circles: Vec<Circle>) -> Self {
        let mut world = World::new();
        colliders.into_iter().for_each(|collider| _ = world.insert(collider, ()).unwrap());
        world.update();
        Self { world, corners, circles }
    }

    /// In the open, and with all that is within [`REACH`] in the middle patch.
    pub(crate) fn eyes(&self, count: usize) -> Vec<Vec2> {
        let mut rng = Rng::with_seed(1);
        let anywhere = || vec2(rng.f32(), rng.f32()) * (PATCH as f32 - 2.0 * REACH) + REACH;
        let is_open = |eye: &Vec2| self.world.containing(*eye, Filter::SOLID).next().is_none();
        std::iter::repeat_with(anywhere).filter(is_open).take(count).collect()
    }
}

/// The lower left corner of each of `side` × `side` patches. The middle one's is (0, 0).
fn patches(side: u32) -> impl Iterator<Item = Vec2> + Clone {
    let place = move |index: u32| (index as f32 - (side / 2) as f32) * PATCH as f32;
    (0..side * side).map(move |index| vec2(place(index % side), place(index / side)))
}

fn corners(outlines: Vec<Vec<Vec2>>) -> impl Iterator<Item = Vec2> {
    outlines.into_iter().flat_map(|outline| outline.into_iter().skip(1))
}

/// Rooms of 8 × 8 tiles with doorways, pillars and some walls left out.
pub(crate) fn tile_map(side: u32) -> Scene {
    let mut rng = Rng::with_seed(2);
    let rooms: Vec<[u32; 2]> = (0..64).map(|_| [rng.u32(1..10), rng.u32(1..10)]).collect();
    let is_solid = |index: u32| {
        let (x, y) = (index % PATCH, index / PATCH);
        let [south, west] = rooms[(y / 8 * 8 + x / 8) as usize];
        let is_wall = |along: u32, door: u32| door < 7 && !(door..door + 2).contains(&along);
        y % 8 == 0 && is_wall(x % 8, south)
            || x % 8 == 0 && is_wall(y % 8, west)
            || rng.u32(..40) == 0
    };
    let patch: Vec<bool> = (0..PATCH * PATCH).map(is_solid).collect();
    let tile = |x: u32, y: u32| {
        if patch[(y % PATCH * PATCH + x % PATCH) as usize] { Tile::SOLID } else { Tile::EMPTY }
    };
    let grid = TileGrid::from_fn(side * PATCH, side * PATCH, Vec2::ONE, tile).unwrap();
    let origin = patches(side).next().unwrap();
    let corners = corners(grid.outlines()).map(|corner| corner + origin).collect();
    Scene::new(vec![Collider::new(grid).at(origin)], corners, Vec::new())
}

/// One compound of ragged rocks, each with 16 corners.
pub(crate) fn rocks(side: u32) -> Scene {
    let mut rng = Rng::with_seed(3);
    let rock = |index: u8| {
        let center =
            (vec2((index % 8).into(), (index / 8).into()) + 0.4 + 0.2 * vec2(rng.f32(), rng.f32()))
                * 8.0;
        let corner = |step: u8| {
            center
                + Rot2::from_angle(f32::from(step) / 16.0 * TAU).direction()
                    * (1.5 + 1.5 * rng.f32())
        };
        Compound::from_outline(&(0..16).map(corner).collect::<Vec<_>>(), &[]).unwrap()
    };
    let patch: Vec<Compound> = (0..64).map(rock).collect();
    let moved = |by: Vec2| patch.iter().map(move |rock| rock.transformed(Pose::from(by)).unwrap());
    let all: Vec<Compound> = patches(side).flat_map(moved).collect();
    let compound = Compound::new(all.iter().flat_map(Compound::parts).cloned()).unwrap();
    let corners = corners(compound.outlines()).collect();
    Scene::new(vec![Collider::new(compound)], corners, Vec::new())
}

/// A collider for each turned box or circle. One in four is a circle. They do not overlap, since
/// rays at corners would miss where they cross.
pub(crate) fn loose(side: u32) -> Scene {
    let (mut colliders, mut corners, mut circles) = (Vec::new(), Vec::new(), Vec::new());
    for origin in patches(side) {
        let mut rng = Rng::with_seed(4);
        for index in 0..=255_u8 {
            let cell = vec2((index % 16).into(), (index / 16).into());
            let center = origin + (cell + 0.3 + 0.4 * vec2(rng.f32(), rng.f32())) * 4.0;
            let size = 0.6 + vec2(rng.f32(), rng.f32());
            if rng.u8(..4) == 0 {
                colliders.push(Collider::new(Circle::new(Vec2::ZERO, size.x / 2.0)).at(center));
                circles.push(Circle::new(center, size.x / 2.0));
            } else {
                let pose = Pose::new(center, Rot2::from_angle(rng.f32() * TAU));
                let block = Aabb::from_center_size(Vec2::ZERO, size);
                colliders.push(Collider::new(block).at(pose));
                corners.extend(block.corners().map(|corner| pose.transform_point(corner)));
            }
        }
    }
    Scene::new(colliders, corners, circles)
}

/// One convex polygon with sides of 12 units, whose top is in the middle of the patch.
pub(crate) fn planet(sides: u16) -> Scene {
    let radius = f32::from(sides) * 12.0 / TAU;
    let corner = |index: u16| {
        Rot2::from_angle(f32::from(index) / f32::from(sides) * TAU).direction() * radius
    };
    let polygon = convex_hull(&(0..sides).map(corner).collect::<Vec<_>>()).unwrap();
    let center = Vec2::splat(PATCH as f32 / 2.0) - Vec2::Y * radius;
    Scene::new(vec![Collider::new(polygon).at(center)], Vec::new(), Vec::new())
}
