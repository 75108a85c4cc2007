//! Regression cases for one mover, as a plain one and as an actor.

use math101_collide::prelude::*;

use crate::common::block;
use crate::scene::{for_each_scene, standing, upright};

#[test]
fn the_corner_of_a_low_one_way_platform_does_not_stop_a_walk() {
    for_each_scene(1.0, |mut level| {
        level.floor();
        for (body, step_height) in
            standing(0.8, 1.6).iter().flat_map(|own| [(own, 0.0), (own, 0.2)])
        {
            for top in [0.05, 0.12, 0.15, 0.25, 0.38, 0.4, 0.6] {
                let mut scene = level.clone();
                scene.platform(block((2.0, top - 0.1), (6.0, top)));
                let hero = scene.add(
                    scene.walker().step_height(scene.place.length(step_height)),
                    body,
                    0.0,
                    0.0,
                );
                scene.players[hero].velocity.x = 4.0;
                for _ in 0..60 {
                    scene.frame();
                    assert!(scene.step(hero).ground.is_some(), "{body:?} under {top}");
                }
                assert!(scene.at(hero).x > 3.9, "{body:?} under {top}: {}", scene.at(hero));
            }
        }
    });
}

#[test]
fn a_one_way_wall_that_stops_it_is_its_wall() {
    for_each_scene(1.0, |mut level| {
        level.floor();
        let door = level.place.collider(block((2.0, 0.0), (2.5, 3.0)));
        let facing = level.place.pose.rotation.inverse() * level.place.direction(Vec2::NEG_X);
        let door = level.insert(door.one_way(facing));
        for body in &standing(0.8, 1.6) {
            let mut scene = level.clone();
            let hero = scene.add_walker(body, 0.0, 0.0);
            scene.players[hero].velocity.x = 4.0;
            scene.run(40);
            scene.assert_at(hero, 1.6, 0.0);
            assert_eq!(scene.step(hero).wall.unwrap().collider, door);
        }
    });
}

#[test]
fn one_drop_takes_it_through_a_lift_that_sinks_or_rises() {
    for_each_scene(1.0, |mut level| {
        level.floor();
        let decks = [(-9.0, 0.1), (0.1, 9.0)]
            .map(|(from, to)| level.platform(block((from, 19.8), (to, 20.0))));
        for (body, run) in standing(0.8, 1.6).iter().flat_map(|own| [(own, 0.0), (own, -3.0)]) {
            for speed in [-8.0, -3.0, 0.0, 3.0, 20.0] {
                let mut scene = level.clone();
                let hero = scene.add_walker(body, 1.0, 20.0);
                for frame in 0..100_u8 {
                    for deck in decks {
                        scene.move_to(deck, Vec2::Y * speed * f32::from(frame) / 60.0);
                    }
                    if frame == 5 {
                        scene.players[hero].mover.drop_through();
                        scene.players[hero].velocity.x = run;
                    }
                    scene.frame();
                }
                assert!(scene.at(hero).y < 0.01, "{body:?} at {speed}: {}", scene.at(hero));
            }
        }
    });
}

#[test]
fn a_drop_ends_on_a_platform_just_below() {
    for_each_scene(1.0, |level| {
        let boards = [0.0, -0.015].map(|y| Shape::from(Segment::new(vec2(-3.0, y), vec2(3.0, y))));
        for (mut form, body) in level.place.parts(&boards).into_iter().zip(&standing(0.8, 1.6)) {
            for (id, collider) in form.world.clone().iter().map(|(id, own, ())| (id, own.clone())) {
                form.world.set_collider(id, level.place.one_way(collider)).unwrap();
            }
            let mut scene = level.clone();
            scene.world = form.world;
            let hero = scene.add_walker(body, 0.0, 0.1);
            scene.run(20);
            scene.players[hero].mover.drop_through();
            scene.run(20);
            scene.assert_at(hero, 0.0, -0.015);
        }
    });
}

#[test]
fn it_rests_in_a_pit_with_an_overhang() {
    for_each_scene(1.0, |level| {
        for form in level.place.polyline(&[vec2(0.1, 9.0), Vec2::ZERO, vec2(4.0, 8.0)]) {
            for body in &standing(0.8, 1.6) {
                let mut scene = level.clone();
                scene.world = form.world.clone();
                let hero = scene.add_walker(body, 1.0, 5.0);
                scene.run(90);
                assert!(scene.step(hero).ground.is_some(), "{}: {body:?}", form.name);
                scene.assert_still();
            }
        }
    });
}

#[test]
fn a_body_enters_a_corridor_of_its_own_width() {
    let walls =
        TileGrid::from_fn(
            7,
            6,
            Vec2::splat(16.0),
            |x, _| if x == 3 { Tile::EMPTY } else { Tile::SOLID },
        );
    for_each_scene(16.0, |level| {
        for form in level.place.tiles(walls.as_ref().unwrap()) {
            for body in &standing(16.0, 24.0)[1..] {
                for (x, velocity) in
                    [(54.0, vec2(0.0, 60.0)), (59.5, vec2(0.0, 200.0)), (50.0, vec2(10.0, 40.0))]
                {
                    let mut scene = level.clone();
                    (scene.world, scene.gravity) = (form.world.clone(), 0.0);
                    let hero = scene.add(Mover::top_down(), body, x, -26.0);
                    scene.players[hero].velocity = velocity;
                    scene.run(100);
                    assert!(
                        scene.at(hero).y > 8.0,
                        "{}: {body:?} from {x}: {}",
                        form.name,
                        scene.at(hero)
                    );
                }
            }
        }
    });
}

#[test]
fn it_climbs_a_step_under_a_ceiling_that_comes_down() {
    for_each_scene(1.0, |mut level| {
        level.floor();
        level.block((0.0, 0.0), (9.0, 0.2));
        let roof =
            [(-2.0, 2.475), (0.5, 1.85), (9.0, 1.85), (9.0, 3.0), (-2.0, 3.0)].map(Vec2::from);
        level.solid(Polygon::new(&roof).unwrap());
        for (body, height) in
            standing(0.8, 1.6).iter().flat_map(|own| [0.21, 0.5, 3.0].map(|it| (own, it)))
        {
            for speed in [0.5, 4.0, 20.0] {
                let mut scene = level.clone();
                let hero = scene.add(
                    scene.walker().step_height(scene.place.length(height)),
                    body,
                    -1.0,
                    0.0,
                );
                scene.players[hero].velocity.x = speed;
                scene.run((120.0 / speed) as u16);
                assert!(
                    scene.at(hero).x > 0.8,
                    "{body:?}, {height} at {speed}: {}",
                    scene.at(hero)
                );
            }
        }
    });
}

#[test]
fn under_a_crusher_it_steps_aside_at_once_or_not_at_all() {
    for_each_scene(16.0, |mut level| {
        level.floor();
        for (body, speed) in
            standing(8.0, 14.0).iter().flat_map(|own| [0.25, 1.0, 3.0].map(|it| (own, it)))
        {
            for covered in [0.5, 1.0, 2.0, 3.9, 4.5, 6.0, 8.0, 11.0] {
                let mut scene = level.clone();
                let crusher = scene.block((4.0 - covered, 16.0), (40.0, 60.0));
                let hero = scene.add_walker(body, 0.0, 0.0);
                scene.run(1);
                scene.run_moving(crusher, vec2(0.0, -speed), (15.0 / speed) as u16);
                let (is_crushed, at) = (scene.step(hero).crushed, scene.at(hero));
                let details = format!("{body:?}, {covered} at {speed}: {at}");
                assert_eq!(scene.players[hero].was_ever_crushed, is_crushed, "{details}");
                // A round head needs less of a step, and then slides off the corner.
                if matches!(body, Shape::Aabb(_)) || !(4.0..9.0).contains(&covered) {
                    assert_eq!(is_crushed, covered > 4.0, "{details}");
                }
                assert!(
                    is_crushed || (-covered - 2.0..-covered + 1.5).contains(&at.x),
                    "{details}"
                );
            }
        }
    });
}

#[test]
fn from_deep_in_tiles_it_finds_the_surface_or_is_crushed() {
    let body = Aabb::from_center_size(Vec2::ZERO, vec2(20.0, 42.0));
    let grid = TileGrid::from_fn(200, 200, Vec2::splat(16.0), |_, _| Tile::SOLID).unwrap();
    let mut world = World::new();
    world.insert(Collider::new(grid), ()).unwrap();
    for (start, end) in [(3000.0, 3221.0), (2600.0, 3221.0), (1600.0, 1600.0)] {
        let (mut hero, start) = (Mover::platformer(Vec2::Y), vec2(1603.0, start));
        let step = hero.slide(&world, &body, start, Vec2::NEG_Y, Filter::SOLID);
        let error = (step.position - vec2(start.x, end)).abs();
        assert!(error.x < 16.0 && error.y < 0.05, "from {start}: {step:?}");
        assert_eq!(step.crushed, start.y == end);
    }
}

#[test]
fn a_shape_that_starts_exactly_on_the_ground_stays_there() {
    let kite = [(0.0, 0.0), (0.5, 1.0), (0.0, 1.5), (-0.5, 1.0)].map(Vec2::from);
    let plank = Segment::new(vec2(-0.5, 0.0), vec2(0.5, 0.0));
    for_each_scene(1.0, |mut level| {
        level.floor();
        for body in [Polygon::new(&kite).unwrap().into(), plank.into(), upright(1.0, 1.0)] {
            let mut scene = level.clone();
            let hero = scene.add_walker(&body, 0.0, 0.0);
            scene.run(1);
            scene.assert_at(hero, 0.0, 0.0);
        }
    });
}

#[test]
fn a_jump_through_a_platform_lands_on_it_after_a_drop() {
    for_each_scene(1.0, |mut scene| {
        scene.platform(block((-3.0, -0.2), (3.0, 0.0)));
        let hero = scene.add_walker(&upright(0.8, 1.6), 0.0, 0.0);
        scene.run(2);
        scene.players[hero].mover.drop_through();
        scene.run(4);
        assert!(scene.at(hero).y < -0.05);
        scene.players[hero].velocity.y = 6.0;
        scene.run(60);
        scene.assert_at(hero, 0.0, 0.0);
    });
}
