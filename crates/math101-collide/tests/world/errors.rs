//! Bad input gives an error that names the cause, and changes nothing.

use math101_collide::prelude::*;
use math101_collide::{GridError, WorldError};

use crate::common::{Rng, block};

#[test]
fn a_refused_change_leaves_the_world_as_it_was() {
    let (mut world, ball) = (World::new(), Collider::new(Circle::new(Vec2::ZERO, 1.0)));
    let stale = world.insert(ball.clone(), 0).unwrap();
    world.remove(stale);
    let id = world.insert(ball.clone(), 1).unwrap();
    let grid = TileGrid::from_fn(2, 2, Vec2::ONE, |_, _| Tile::SOLID).unwrap();
    let map = world.insert(Collider::new(grid), 2).unwrap();
    world.update();
    let before = format!("{world:?}");

    let broken = Circle::new(Vec2::ZERO, f32::INFINITY);
    let spun = Pose::new(Vec2::ZERO, Rot2::from_angle(f32::NAN));
    let errors = [
        (world.insert(Collider::new(broken), 3).map(drop), WorldError::ShapeNotFinite, "shape"),
        (world.insert(ball.clone().at(Vec2::NAN), 3).map(drop), WorldError::PoseNotFinite, "pose"),
        (world.insert(ball.one_way(Vec2::ZERO), 3).map(drop), WorldError::BadDirection, "one-way"),
        (world.set_shape(id, Circle::new(Vec2::ZERO, -1.0)), WorldError::NegativeRadius, "radius"),
        (world.set_pose(id, spun), WorldError::PoseNotFinite, "NaN"),
        (world.set_pose(map, spun), WorldError::PoseNotFinite, "NaN"),
        (world.set_shape(id, broken), WorldError::ShapeNotFinite, "infinity"),
        (world.set_pose(stale, Vec2::ONE), WorldError::StaleId(stale), "removed"),
        (world.set_enabled(stale, false), WorldError::StaleId(stale), "stale"),
        (world.set_tile(id, 0, 0, Tile::EMPTY), WorldError::NotAGrid(id), "TileGrid"),
        (
            world.set_tile(map, 2, 0, Tile::EMPTY),
            WorldError::Grid(GridError::OutOfRange { column: 2, row: 0 }),
            "column 2",
        ),
    ];
    for (outcome, expected, word) in errors {
        assert!(outcome == Err(expected) && expected.to_string().contains(word), "{outcome:?}");
    }
    assert_eq!((world.remove(stale), world.get_mut(stale)), (None, None));
    assert_eq!((format!("{world:?}"), world.update()), (before, vec![]));
}

#[test]
fn clones_share_a_grid_until_one_changes_it() {
    let mut world = World::new();
    let grid = TileGrid::from_fn(2, 2, Vec2::ONE, |_, _| Tile::SOLID).unwrap();
    let map = world.insert(Collider::new(grid), ()).unwrap();
    let saved = world.clone();
    let grid_of =
        |world: &World<()>| std::ptr::from_ref(world.collider(map).unwrap().grid().unwrap());
    assert_eq!(grid_of(&world), grid_of(&saved));
    world.set_tile(map, 0, 0, Tile::EMPTY).unwrap();
    let holds_corner = |world: &World<()>| world.containing(Vec2::splat(0.5), Filter::ALL).count();
    assert_eq!((holds_corner(&world), holds_corner(&saved)), (0, 1));
}

#[test]
fn movers_and_queries_survive_any_numbers() {
    let numbers =
        [0.0, 1.0, -1.0, 0.4, 1e-40, 1e-20, 1e20, -1e36, f32::MAX, f32::INFINITY, f32::NAN];
    let (mut rng, mut world) = (Rng::new(35), World::new());
    let grid = TileGrid::from_fn(4, 3, Vec2::ONE, |_, _| rng.tile()).unwrap();
    world.insert(Collider::new(grid), ()).unwrap();
    let lift = world.insert(Collider::new(block((-2.0, -1.0), (2.0, 0.0))), ()).unwrap();
    for _ in 0..4000 {
        let [slope, height, reach] = [0; 3].map(|_| rng.pick(&numbers));
        let [up, a, b, position, motion, place] =
            [0; 6].map(|_| vec2(rng.pick(&numbers), rng.pick(&numbers)));
        let shape: Shape =
            rng.pick(&[Capsule::new(a, b, reach).into(), Circle::new(Vec2::ZERO, reach).into()]);
        let mut hero = rng
            .pick(&[Mover::platformer(up), Mover::top_down()])
            .max_slope(slope)
            .step_height(height);
        for _ in 0..2 {
            let step = hero.slide(&world, &shape, position, motion, Filter::SOLID);
            assert_eq!(
                step.position.is_finite(),
                position.is_finite(),
                "{hero:?} {shape:?} {position} {motion}"
            );
            let _ = world.set_pose(lift, place);
        }
        let is_finite = shape.bounds().size().is_finite();
        assert!(is_finite || world.overlapping(&shape, Filter::ALL).count() == 0);
        assert!(is_finite || world.nearest(&shape, height, Filter::ALL).is_none());
        assert!(
            world.sweep(&shape, motion, Filter::ALL).is_none_or(|hit| hit.normal.is_normalized())
        );
        assert!(
            world
                .raycast(&Ray::new(a, b, reach), Filter::ALL)
                .is_none_or(|hit| hit.distance >= 0.0)
        );
    }
}
