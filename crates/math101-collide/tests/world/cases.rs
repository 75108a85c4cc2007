//! Regression cases for bugs that users of other libraries met.

use math101_collide::prelude::*;
use math101_collide::{Geometry, LineKind, WorldError};

use crate::common::{block, bodies, points};

fn world_of(geometry: impl Into<Geometry>) -> World<()> {
    let mut world = World::new();
    world.insert(Collider::new(geometry), ()).unwrap();
    world
}

#[test]
fn a_box_slides_over_tile_seams() {
    let tiles = [0.0, 16.0, 32.0].map(|x| block((x, -16.0), (x + 16.0, 0.0)));
    let mut separate = World::new();
    tiles.iter().for_each(|&tile| _ = separate.insert(Collider::new(tile), ()).unwrap());
    let mut grid = World::new();
    let row = TileGrid::from_fn(3, 1, Vec2::splat(16.0), |_, _| Tile::SOLID).unwrap();
    grid.insert(Collider::new(row).at(vec2(0.0, -16.0)), ()).unwrap();
    for world in [separate, grid, world_of(Compound::new(tiles).unwrap())] {
        let body = block((2.0, 0.0), (14.0, 16.0));
        let step = Mover::platformer(Vec2::Y).slide(
            &world,
            &body,
            Vec2::ZERO,
            vec2(30.0, -1.0),
            Filter::SOLID,
        );
        assert!(step.position.abs_diff_eq(vec2(30.0, 0.0), 0.012), "{step:?}");
        assert!(step.ground.is_some() && step.wall.is_none());
        assert!(step.hits().iter().all(|hit| hit.normal == Vec2::Y));
    }
}

#[test]
fn a_circle_does_not_creep_down_a_ramp() {
    let world = world_of(Polygon::new(&points([(0, 0), (8, 0), (0, 6)])).unwrap());
    let (mut hero, mut position) =
        (Mover::platformer(Vec2::Y).max_slope(std::f32::consts::FRAC_PI_4), vec2(4.3, 3.4));
    for _ in 0..10_000 {
        let step = hero.slide(
            &world,
            &Circle::new(Vec2::ZERO, 0.5),
            position,
            vec2(0.0, -0.1),
            Filter::SOLID,
        );
        position = step.position;
        assert!(step.ground.is_some() && position.distance(vec2(4.3, 3.4)) <= 0.001);
    }
}

#[test]
fn a_box_climbs_a_step_in_one_slide() {
    let mut world = world_of(block((-9.0, -1.0), (9.0, 0.0)));
    world.insert(Collider::new(block((2.0, 0.0), (6.0, 0.25))), ()).unwrap();
    let mut hero = Mover::platformer(Vec2::Y).step_height(0.3);
    let step = hero.slide(
        &world,
        &block((0.0, 0.0), (1.0, 2.0)),
        Vec2::ZERO,
        vec2(3.0, 0.0),
        Filter::SOLID,
    );
    assert!(step.position.abs_diff_eq(vec2(3.0, 0.25), 0.001) && step.ground.is_some(), "{step:?}");
}

#[test]
fn with_y_down_a_mover_climbs_a_flipped_slope() {
    let tile = |x, y| match (x, y) {
        (_, 1) | (4.., 0) => Tile::SOLID,
        (3, 0) => Tile::slope(0.0, 1.0).flip_y(),
        _ => Tile::EMPTY,
    };
    let world = world_of(TileGrid::from_fn(9, 2, Vec2::splat(16.0), tile).unwrap());
    for body in bodies(14.0) {
        let (mut hero, mut position) = (Mover::platformer(Vec2::NEG_Y), vec2(10.0, 9.0));
        for _ in 0..60 {
            let step = hero.slide(&world, &body, position, vec2(1.5, 0.2), Filter::SOLID);
            assert!(step.ground.is_some());
            position = step.position;
        }
        assert!(position.abs_diff_eq(vec2(100.0, -7.0), 0.014), "{position}");
    }
}

#[test]
fn removing_a_collider_ends_its_touch_once() {
    let (mut world, ball) = (World::new(), Collider::new(Circle::new(Vec2::ZERO, 1.0)));
    let a = world.insert(ball.clone().layers(2, 4), ()).unwrap();
    let b = world.insert(ball.layers(4, 2), ()).unwrap();
    let summary =
        |events: Vec<Event>| events.iter().map(|e| (e.kind, e.between(4, 2))).collect::<Vec<_>>();
    assert_eq!(summary(world.update()), [(EventKind::Began, Some((b, a)))]);
    world.remove(a);
    assert_eq!(summary(world.update()), [(EventKind::Ended, Some((b, a)))]);
    assert_eq!(world.update(), []);
}

#[test]
fn queries_need_no_update() {
    let (mut world, ball) = (World::new(), Circle::new(Vec2::ZERO, 1.0));
    let id = world.insert(Collider::new(ball), ()).unwrap();
    assert!(world.overlapping(&ball, Filter::ALL).eq([id]));
    world.set_pose(id, vec2(9.0, 0.0)).unwrap();
    assert_eq!(world.overlapping(&ball, Filter::ALL).count(), 0);
}

#[test]
fn a_nan_position_is_refused_and_the_pair_stays() {
    let (mut world, unit) = (World::new(), Collider::new(block((0.0, 0.0), (1.0, 1.0))));
    let ids = [0.0, 0.5, 9.0].map(|x| world.insert(unit.clone().at(vec2(x, 0.0)), ()).unwrap());
    world.update();
    assert_eq!(world.set_pose(ids[2], Vec2::NAN), Err(WorldError::PoseNotFinite));
    assert_eq!((world.update(), world.touching().count()), (vec![], 1));
}

#[test]
fn the_debug_view_shows_what_is_in_its_area() {
    let tile = |x, _| if x < 500 { Tile::SOLID } else { Tile::SOLID.one_way(Vec2::Y) };
    let mut world = world_of(TileGrid::from_fn(1000, 1, Vec2::ONE, tile).unwrap());
    world.insert(Collider::new(Circle::new(vec2(499.5, 1.9), 1.0)).sensor(), ()).unwrap();
    world.update();
    let lines = world.debug_lines(&block((497.5, -2.0), (502.5, 5.0)));
    let kinds =
        [LineKind::Solid, LineKind::OneWay, LineKind::Sensor, LineKind::Contact, LineKind::Normal];
    assert_eq!(
        kinds.map(|kind| lines.iter().filter(|line| line.kind == kind).count()),
        [7, 6, 64, 2, 1]
    );
}
