//! What counts as a collider's motion, and what does not.

use math101_collide::WorldError;
use math101_collide::prelude::*;

use crate::common::block;
use crate::scene::{Scene, for_each_order, for_each_scene, standing, upright};

#[test]
fn changes_between_two_slides_are_one_move() {
    let ways: [fn(&mut Scene, ColliderId, Vec2, Vec2); 4] = [
        |scene, lift, from, to| {
            [from.midpoint(to), to].into_iter().for_each(|at| scene.move_to(lift, at))
        },
        |scene, lift, _, to| {
            let collider = scene.world.collider(lift).unwrap().clone();
            scene.world.set_collider(lift, collider.at(scene.pose(to))).unwrap();
        },
        |scene, lift, from, to| {
            (1..=400_u16)
                .for_each(|part| scene.move_to(lift, from.lerp(to, f32::from(part) / 400.0)))
        },
        // Someone else slides in between.
        |scene, lift, from, to| {
            for part in [0.25, 0.5, 1.0] {
                scene.move_to(lift, from.lerp(to, part));
                scene.slide(1, Vec2::ZERO);
            }
        },
    ];
    for_each_scene(1.0, |mut level| {
        level.floor();
        let lift = level.platform(block((-2.0, -0.7), (2.0, -0.5)));
        for (way, body) in ways.iter().flat_map(|way| standing(0.8, 1.6).map(|body| (way, body))) {
            let mut scene = level.clone();
            let [hero, _] = [0.0, 9.0].map(|x| scene.add_walker(&body, x, 0.0));
            scene.run(1);
            for frame in 0..30_u8 {
                way(
                    &mut scene,
                    lift,
                    Vec2::Y * 0.07 * f32::from(frame),
                    Vec2::Y * 0.07 * f32::from(frame + 1),
                );
                scene.frame();
            }
            scene.assert_at(hero, 0.0, 1.6);
        }
    });
}

#[test]
fn a_teleport_shoves_no_one() {
    for_each_scene(16.0, |mut level| {
        level.gravity = 0.0;
        let wall = level.block((0.0, -20.0), (16.0, 40.0));
        level.move_to(wall, vec2(-500.0, 0.0));
        for body in &standing(16.0, 24.0) {
            let mut scene = level.clone();
            let bystander = scene.add(Mover::top_down(), body, 0.0, 0.0);
            scene.run(1);
            scene.world.teleport(wall, scene.pose(vec2(7.0, 0.0))).unwrap();
            scene.run(1);
            scene.assert_at(bystander, -1.0, 0.0);
            // From there on it moves as any other.
            scene.move_to(wall, vec2(-3.0, 0.0));
            scene.run(1);
            scene.assert_at(bystander, -11.0, 0.0);
        }
    });
}

#[test]
fn a_teleport_carries_no_one() {
    for_each_scene(1.0, |mut scene| {
        let deck = scene.block((-9.0, -1.0), (9.0, 0.0));
        let hero = scene.add_walker(&upright(0.8, 1.6), 0.0, 0.0);
        scene.run(2);
        scene.world.teleport(deck, scene.pose(vec2(3.0, 0.0))).unwrap();
        scene.run(1);
        scene.assert_at(hero, 0.0, 0.0);
        assert_eq!(scene.step(hero).ground.unwrap().motion, Vec2::ZERO);
        scene.move_to(deck, vec2(4.0, 0.0));
        scene.run(1);
        scene.assert_at(hero, 1.0, 0.0);
    });
}

#[test]
fn a_teleported_actor_leaves_its_rider_and_its_lift() {
    for_each_order(1.0, |mut scene| {
        scene.floor();
        let lift = scene.block((-2.0, 0.0), (2.0, 1.0));
        let [lower, upper] = [1.0, 2.0].map(|y| scene.add_walker(&upright(1.0, 1.0), 0.0, y));
        scene.run(3);
        scene.world.teleport(scene.id(lower), scene.place.point(vec2(9.0, 0.0))).unwrap();
        scene.run_moving(lift, vec2(0.001, 0.0), 1);
        scene.run(30);
        scene.assert_at(upper, 0.0, 1.0);
        scene.move_to(lift, vec2(1.0, 0.0));
        scene.run(1);
        scene.assert_at(lower, 9.0, 0.0);
    });
}

#[test]
fn a_shift_of_the_origin_disturbs_no_rider_and_no_touch() {
    for_each_scene(1.0, |mut scene| {
        let lift = scene.platform(block((-2.0, -0.2), (2.0, 0.0)));
        let coin = scene.insert(scene.place.collider(block((-9.0, -9.0), (9.0, 9.0))).sensor());
        let hero = scene.add_walker(&upright(0.8, 1.6), 0.5, 0.0);
        scene.run(2);
        assert!(!scene.world.update().is_empty());
        let point = |scene: &Scene| {
            let touch = scene.world.touches_of(coin).find(|touch| touch.b == lift).unwrap();
            scene.place.in_level(touch.manifold.points()[0].position)
        };
        for frame in 1..=30_u8 {
            let (origin, before) = (scene.place.vector(vec2(7.3, -3.1)), point(&scene));
            // Before, after, or both before and after the lift moves.
            (frame % 3 != 0).then(|| scene.shift_origin(origin));
            scene.move_to(lift, vec2(0.05, 0.03) * f32::from(frame));
            (frame % 3 != 1).then(|| scene.shift_origin(origin));
            assert!(point(&scene).abs_diff_eq(before, scene.tolerance));
            scene.frame();
            let motion = scene.step(hero).ground.unwrap().motion;
            assert!(
                motion.distance(scene.place.vector(vec2(0.05, 0.03))) < scene.place.length(0.001)
            );
            assert_eq!(scene.world.update(), []);
        }
        scene.assert_at(hero, 2.0, 0.9);
        assert_eq!(
            scene.world.containing(scene.place.point(vec2(8.0, 8.0)), Filter::ALL).count(),
            1
        );
    });
}

#[test]
fn a_conveyor_carries_along_its_slope_until_a_wall() {
    for_each_scene(1.0, |mut level| {
        let belt = level
            .solid(Polygon::new(&[vec2(-4.0, -3.0), vec2(12.0, -3.0), vec2(12.0, 9.0)]).unwrap());
        level.block((6.0, 0.0), (7.0, 20.0));
        for body in &standing(0.8, 1.6) {
            let mut scene = level.clone();
            let hero = scene.add_walker(body, 0.0, 0.4);
            scene.run(20);
            let (start, motion) = (scene.at(hero), scene.place.vector(vec2(0.04, 0.03)));
            for frame in 1..=200 {
                // In two halves, which add up.
                (0..2).for_each(|_| scene.world.move_surface(belt, motion / 2.0).unwrap());
                scene.frame();
                assert!(
                    scene
                        .step(hero)
                        .ground
                        .unwrap()
                        .motion
                        .abs_diff_eq(motion, motion.length() / 100.0)
                );
                if frame == 100 {
                    scene.assert_at(hero, start.x + 4.0, start.y + 3.0);
                }
            }
            assert!((scene.at(hero).x - 5.6).abs() < scene.tolerance);
            scene.assert_still();
        }
    });
}

#[test]
fn a_conveyor_carries_a_row_of_stacks_as_it_is() {
    for_each_order(1.0, |mut scene| {
        let belt = scene.floor();
        let places = [(0.0, 0.0), (1.002, 0.0), (2.004, 0.0), (0.5, 1.0), (1.502, 1.0), (1.0, 2.0)];
        places
            .iter()
            .for_each(|&(x, y)| _ = scene.add_walker(&upright(1.0, 1.0), x, y + y / 500.0));
        scene.run(5);
        for _ in 0..60 {
            scene.world.move_surface(belt, scene.place.vector(vec2(0.05, 0.0))).unwrap();
            scene.frame();
        }
        (0..).zip(places).for_each(|(player, (x, y))| scene.assert_at(player, x + 3.0, y));
    });
}

#[test]
fn a_raft_carries_a_top_down_mover_and_a_river_does() {
    const WATER: u32 = 4;
    for_each_scene(1.0, |mut scene| {
        scene.gravity = 0.0;
        let [river, raft] = [block((-50.0, -5.0), (50.0, 5.0)), block((-1.0, -1.0), (1.0, 1.0))]
            .map(|shape| {
                scene.insert(scene.place.collider(shape).sensor().layers(WATER, u32::MAX))
            });
        scene.block((3.0, -9.0), (4.0, 9.0));
        let frog = scene.add(Mover::top_down().rides(WATER), &upright(0.5, 0.5), 0.0, 0.0);
        let fly = scene.add(Mover::top_down(), &upright(0.1, 0.1), 0.0, -0.5);
        scene.run(1);
        scene.run_moving(raft, vec2(0.1, 0.0), 20);
        scene.assert_at(frog, 2.0, 0.0);
        scene.assert_at(fly, 0.0, -0.5);
        assert_eq!(
            [frog, fly].map(|own| scene.step(own).ground.map(|own| own.collider)),
            [Some(raft), None]
        );

        // The wall scrapes it off.
        scene.move_to(raft, vec2(9.0, 0.0));
        scene.run(1);
        scene.assert_at(frog, 2.75, 0.0);
        assert_eq!(scene.step(frog).ground.unwrap().collider, river);
        scene.world.move_surface(river, scene.place.vector(vec2(0.0, 1.5))).unwrap();
        scene.run(3);
        scene.assert_at(frog, 2.75, 1.5);
    });
}

#[test]
fn bad_input_moves_nothing() {
    let mut world = World::new();
    let ball = Collider::new(Circle::new(Vec2::ZERO, 1.0));
    let [id, far, gone] =
        [0.0, 9e36, 5.0].map(|x| world.insert(ball.clone().at(vec2(x, 0.0)), ()).unwrap());
    world.remove(gone);
    let before = format!("{world:?}");
    assert_eq!(world.teleport(gone, Vec2::ONE), Err(WorldError::StaleId(gone)));
    assert_eq!(world.move_surface(gone, Vec2::ONE), Err(WorldError::StaleId(gone)));
    for bad in [Vec2::NAN, vec2(0.0, f32::INFINITY)] {
        assert_eq!(world.teleport(id, bad), Err(WorldError::PoseNotFinite));
        assert_eq!(world.move_surface(id, bad), Err(WorldError::MotionNotFinite));
        assert_eq!(world.shift_origin(bad), Err(WorldError::PoseNotFinite));
    }
    assert_eq!(world.shift_origin(vec2(-9e36, 0.0)), Err(WorldError::PoseNotFinite), "{far:?}");
    assert_eq!(format!("{world:?}"), before);
}
