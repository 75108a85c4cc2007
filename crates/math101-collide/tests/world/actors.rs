//! Actors that stack, ride, push and are shoved.

use math101_collide::WorldError;
use math101_collide::prelude::*;

use crate::common::block;
use crate::scene::{CRATE, Scene, for_each_order, for_each_scene, standing, upright};

fn unit_box() -> Shape {
    upright(1.0, 1.0)
}

fn pusher(scene: &mut Scene, body: &Shape, x: f32, speed: f32) -> usize {
    let hero = scene.add(scene.walker().pushes(CRATE), body, x, 0.0);
    scene.players[hero].velocity.x = speed;
    hero
}

#[test]
fn a_lift_raises_and_lowers_a_stack() {
    for_each_order(1.0, |level| {
        for (body, is_one_way) in
            standing(0.8, 1.6).iter().flat_map(|own| [(own, false), (own, true)])
        {
            for (velocity, warm_up) in
                [(Vec2::Y, 0), (Vec2::Y, 2), (vec2(3.0, 40.0), 2), (vec2(-2.0, -9.0), 2)]
            {
                let (mut scene, deck) = (level.clone(), block((-2.0, -0.2), (2.0, 0.0)));
                let lift = if is_one_way { scene.platform(deck) } else { scene.solid(deck) };
                let height = body.bounds().max().y;
                let stack =
                    [0.0, 1.0, 2.0].map(|level| scene.add_walker(body, 0.0, level * height));
                scene.run(warm_up);
                scene.run_moving(lift, velocity / 60.0, 60);
                for (level, player) in (0..3_u8).zip(stack) {
                    scene.assert_at(player, velocity.x, velocity.y + f32::from(level) * height);
                    assert!(scene.step(player).ground.is_some());
                }
                scene.assert_none_crushed();
                scene.assert_still();
            }
        }
    });
}

#[test]
fn a_pyramid_keeps_its_shape_on_a_platform() {
    for_each_order(1.0, |mut level| {
        let deck = level.block((-9.0, -1.0), (9.0, 0.0));
        let places = [(0.0, 0.0), (1.002, 0.0), (2.004, 0.0), (0.3, 1.0), (1.7, 1.0), (0.9, 2.0)];
        places.iter().for_each(|&(x, y)| _ = level.add_walker(&unit_box(), x, y + y / 500.0));
        level.run(5);
        for step in [(1.0, 0.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (0.0, -1.0)].map(Vec2::from)
        {
            let mut scene = level.clone();
            scene.run_moving(deck, step / 10.0, 30);
            (0..)
                .zip(places)
                .for_each(|(own, (x, y))| scene.assert_at(own, x + 3.0 * step.x, y + 3.0 * step.y));
            scene.assert_none_crushed();
        }
    });
}

#[test]
fn a_wall_shoves_a_row() {
    for_each_order(16.0, |mut level| {
        level.floor();
        for (body, is_top_down) in
            standing(16.0, 24.0).iter().flat_map(|own| [(own, false), (own, true)])
        {
            // The last is so fast that it would jump over both.
            for frames in [59, 4, 1] {
                let mut scene = level.clone();
                scene.gravity *= f32::from(u8::from(!is_top_down));
                let wall = scene.block((-10.5, 0.0), (-10.0, 40.0));
                let mover = if is_top_down { Mover::top_down() } else { scene.walker() };
                let row = [0.0, 17.0].map(|x| scene.add(mover, body, x, 0.0));
                scene.run(1);
                scene.run_moving(wall, vec2(59.0 / f32::from(frames), 0.0), frames);
                scene.assert_at(row[0], 57.0, 0.0);
                scene.assert_at(row[1], 73.0, 0.0);
                scene.assert_none_crushed();
            }
        }
    });
}

#[test]
fn a_row_is_crushed_only_once_it_has_no_room() {
    for_each_order(1.0, |mut scene| {
        scene.floor();
        scene.block((5.0, 0.0), (6.0, 9.0));
        let wall = scene.block((-9.0, 0.0), (0.0, 9.0));
        let row = [0.7, 2.0, 3.5].map(|x| scene.add_walker(&unit_box(), x, 0.0));
        scene.run(1);
        scene.run_moving(wall, vec2(0.125, 0.0), 16);
        scene.assert_none_crushed();
        for (offset, is_crushed) in [(2.05, true), (2.4, true), (1.0, false)] {
            scene.move_to(wall, vec2(offset, 0.0));
            scene.run(2);
            assert_eq!(row.map(|own| scene.step(own).crushed), [is_crushed, false, false]);
            row.iter().zip([2.5, 3.5, 4.5]).for_each(|(&own, x)| scene.assert_at(own, x, 0.0));
        }
    });
}

#[test]
fn a_stack_under_a_ceiling_steps_aside_or_drops_through_or_is_crushed() {
    for_each_order(1.0, |level| {
        for (edge, is_one_way, is_crushed) in
            [(0.3, false, false), (-9.0, true, false), (-9.0, false, true)]
        {
            let (mut scene, deck) = (level.clone(), block((-2.0, -3.0), (2.0, 0.0)));
            let lift = if is_one_way { scene.platform(deck) } else { scene.solid(deck) };
            scene.block((edge, 3.5), (9.0, 9.0));
            let stack = [0.0, 1.0, 2.0].map(|y| scene.add_walker(&unit_box(), 0.0, y));
            scene.run(2);
            scene.run_moving(lift, vec2(0.0, 0.05), 16);
            assert_eq!(
                stack.map(|own| scene.players[own].was_ever_crushed),
                [is_crushed, false, false]
            );
            if edge > 0.0 {
                scene.assert_at(stack[2], -0.2, 2.8);
            } else {
                assert!(scene.at(stack[2]).y < 2.5 + scene.tolerance);
            }
        }
    });
}

#[test]
fn a_sidestep_pushes_no_one_that_it_stops_short_of() {
    for_each_order(1.0, |mut scene| {
        scene.gravity = 0.0;
        scene.block((0.5, -9.0), (9.0, 9.0));
        let crusher = scene.block((-9.0, -9.0), (-0.6, 0.34));
        let [pressed, bystander] =
            [0.0, 1.35].map(|y| scene.add(Mover::top_down(), &unit_box(), 0.0, y));
        scene.run(2);
        scene.run_moving(crusher, vec2(0.15, 0.0), 2);
        scene.assert_none_crushed();
        scene.assert_at(pressed, 0.0, 0.34);
        scene.assert_at(bystander, 0.0, 1.35);
    });
}

#[test]
fn a_slope_leads_no_sidestep_through_a_thin_crusher() {
    for_each_scene(1.0, |mut level| {
        level.block((-9.0, -9.0), (-0.5, 9.0));
        // Whoever has slid under this cannot go straight back to the crusher.
        level.block((2.4, 1.6), (2.5, 9.0));
        let slope = [vec2(-0.5, 0.0), vec2(-0.5, -0.5), vec2(9.5, -0.5)];
        level.solid(Polygon::new(&slope).unwrap());
        let crusher = level.block((0.6, -9.0), (0.65, 9.0));
        for body in &standing(1.0, 1.6) {
            let mut scene = level.clone();
            let player = scene.add_walker(body, 0.0, 0.0);
            scene.run(20);
            scene.run_moving(crusher, vec2(-0.05, 0.0), 18);
            assert!(scene.step(player).crushed, "{body:?} is at {}", scene.at(player));
            assert!(scene.at(player).x.abs() < scene.tolerance);
        }
    });
}

#[test]
fn a_walker_carries_a_stack_over_slopes_and_steps_and_in_a_jump() {
    for_each_order(1.0, |mut level| {
        level.floor();
        level.solid(Polygon::new(&[vec2(2.0, 0.0), vec2(10.0, 0.0), vec2(6.0, 2.0)]).unwrap());
        level.block((12.0, 0.0), (30.0, 0.25));
        for body in &standing(0.8, 1.6) {
            let (mut scene, height) = (level.clone(), body.bounds().max().y);
            let hero =
                scene.add(scene.walker().step_height(scene.place.length(0.3)), body, 0.0, 0.0);
            let load = [0.0, 1.0].map(|y| scene.add_walker(&unit_box(), 0.1, height + y));
            scene.run(3);
            scene.players[hero].velocity.x = 4.0;
            let mut top: f32 = 0.0;
            for frame in 0..300 {
                scene.players[hero].velocity.y += if frame == 240 { 9.0 } else { 0.0 };
                scene.frame();
                let at = scene.at(hero);
                scene.assert_at(load[1], at.x + 0.1, at.y + height + 1.0);
                assert_eq!(scene.step(hero).pushed(), []);
                assert!(at.x > frame as f32 / 15.0 - 0.1, "{body:?}: {:?}", scene.step(hero));
                top = if frame > 240 { top.max(at.y) } else { top };
            }
            assert!(scene.at(hero).x > 19.9 && top > 1.5, "{body:?}: {} {top}", scene.at(hero));
        }
    });
}

#[test]
fn a_wall_scrapes_a_rider_off_and_a_ceiling_stops_its_carrier() {
    for_each_order(1.0, |mut scene| {
        scene.floor();
        scene.block((-9.0, 2.5), (9.0, 3.0));
        scene.block((2.0, 1.2), (3.0, 3.0));
        let [hero, load] = [0.0, 1.0].map(|y| scene.add_walker(&unit_box(), 0.0, y));
        scene.run(2);
        assert!(scene.slide(hero, vec2(0.0, 2.0)).ceiling.is_some());
        scene.assert_at(hero, 0.0, 0.5);
        scene.assert_at(load, 0.0, 1.5);
        scene.run(30);
        scene.players[hero].velocity.x = 4.0;
        scene.run(60);
        scene.assert_at(hero, 4.0, 0.0);
        scene.assert_at(load, 1.5, 0.0);
        scene.assert_none_crushed();
    });
}

#[test]
fn it_pushes_a_chain_up_a_slope_until_a_wall() {
    for_each_order(1.0, |mut level| {
        level.floor();
        level.solid(
            Polygon::new(&[(6.0, 0.0), (30.0, 0.0), (30.0, 2.0), (10.0, 2.0)].map(Vec2::from))
                .unwrap(),
        );
        level.block((20.0, 0.0), (21.0, 9.0));
        for body in &standing(0.8, 1.6) {
            let mut scene = level.clone();
            let hero = pusher(&mut scene, body, 0.0, 4.0);
            let row = [1.5, 2.7, 4.0].map(|x| scene.add_walker(&unit_box(), x, 0.0));
            let load = scene.add_walker(&upright(0.5, 0.5), 2.7, 1.0);
            for frame in 1..=240_u8 {
                scene.frame();
                let (step, x) = (scene.step(hero), f32::from(frame) / 15.0);
                assert!((scene.at(hero).x - x).abs() < 0.02, "{body:?} is slowed at {x}: {step:?}");
                assert!(
                    frame < 30 || step.pushed() == row.map(|own| scene.id(own)),
                    "{body:?} at {x}: {step:?}"
                );
                assert!(
                    step.clip_velocity(scene.place.direction(Vec2::X)).length() > 0.99,
                    "{body:?} at {x}: {step:?}"
                );
            }
            scene.run(30);
            scene.assert_at(hero, 16.6, 2.0);
            row.iter().zip([17.5, 18.5, 19.5]).for_each(|(&own, x)| scene.assert_at(own, x, 2.0));
            scene.assert_at(load, 18.5, 3.0);
            assert!(scene.step(hero).pushed().is_empty() && scene.step(hero).wall.is_some());
            scene.assert_still();
        }
    });
}

#[test]
fn a_row_that_meets_only_at_its_corners_goes_over_a_hill() {
    for_each_order(1.0, |mut level| {
        level.floor();
        let hill = [(8.0, 0.0), (90.0, 0.0), (90.0, 5.0), (13.0, 5.0)];
        level.solid(Polygon::new(&hill.map(Vec2::from)).unwrap());
        for (height, speed) in [(1.0, 6.0), (1.0, 1.7), (0.9, 6.0), (0.5, 4.0)] {
            let mut scene = level.clone();
            let hero = pusher(&mut scene, &upright(0.75, 1.5), 2.0, speed);
            let row = [3.0, 4.0, 5.0].map(|x| scene.add_walker(&upright(1.0, height), x, 0.0));
            scene.run((15.0 * 60.0 / speed) as u16);
            let places = row.map(|own| scene.at(own));
            let details = format!("{height} at {speed}: {} and {places:?}", scene.at(hero));
            assert!(scene.at(hero).x > 16.8 && places.iter().all(|at| at.x > 17.0), "{details}");
            // Flat crates end up on each other's shoulders.
            assert!(height < 1.0 || places.iter().all(|at| at.y < 5.01), "{details}");
        }
    });
}

#[test]
fn it_pushes_what_it_could_climb_or_slip_past_until_that_is_stuck() {
    for_each_order(1.0, |mut level| {
        level.floor();
        level.block((6.0, 0.0), (20.0, 0.2));
        let (reach, plain) = (level.place.length(0.3), level.walker().pushes(CRATE));
        for mover in [plain.step_height(reach), plain.corner_nudge(reach)] {
            let mut scene = level.clone();
            let hero = scene.add(mover, &unit_box(), 0.0, 0.0);
            let puck = scene.add_walker(&upright(1.0, 0.2), 2.0, 0.0);
            scene.players[hero].velocity.x = 4.0;
            scene.run(120);
            scene.assert_at(puck, 5.5, 0.0);
            assert!(scene.at(hero).x > 7.9, "{mover:?}: {}", scene.at(hero));
        }
    });
}

#[test]
fn a_sensor_actor_lands_on_others_and_does_not_flee_from_them() {
    for_each_order(1.0, |mut scene| {
        scene.floor();
        let hero = pusher(&mut scene, &unit_box(), 0.0, 4.0);
        scene.add_walker(&unit_box(), 9.0, 0.0);
        let coins = [(2.0, 0.0), (9.0, 1.0), (9.2, 3.0)].map(|(x, y)| {
            let coin = scene.add_walker(&upright(0.4, 0.4), x, y);
            let collider = scene.world.collider(scene.id(coin)).unwrap().clone().sensor();
            scene.world.set_collider(scene.id(coin), collider).unwrap();
            coin
        });
        scene.run(60);
        scene.assert_at(hero, 4.0, 0.0);
        for (coin, (x, y)) in coins.into_iter().zip([(2.0, 0.0), (9.0, 1.0), (9.2, 1.0)]) {
            scene.assert_at(coin, x, y);
        }
    });
}

#[test]
fn a_raft_that_is_an_actor_carries_its_rider_until_it_runs_aground() {
    const WATER: u32 = 4;
    for_each_order(1.0, |mut scene| {
        scene.gravity = 0.0;
        scene.block((5.0, -9.0), (6.0, 9.0));
        let raft = scene.add(Mover::top_down(), &upright(2.0, 2.0), 0.0, 0.0);
        let deck = scene.world.collider(scene.id(raft)).unwrap().clone();
        scene.world.set_collider(scene.id(raft), deck.sensor().layers(WATER, u32::MAX)).unwrap();
        let frog = scene.add(Mover::top_down().rides(WATER), &upright(0.5, 0.5), 0.5, 1.0);
        scene.slide(frog, Vec2::ZERO);
        scene.players[raft].velocity.x = 3.0;
        scene.run(120);
        scene.assert_at(raft, 4.0, 0.0);
        scene.assert_at(frog, 4.5, 1.0);
    });
}

#[test]
fn a_lift_that_is_an_actor_stops_and_crushes_no_one() {
    for_each_order(1.0, |mut scene| {
        scene.block((-9.0, 4.0), (9.0, 5.0));
        let lift = scene.add(Mover::top_down(), &upright(4.0, 1.0), 0.0, -1.0);
        let stack = [0.0, 1.0].map(|y| scene.add_walker(&unit_box(), 0.0, y));
        for _ in 0..60 {
            stack.iter().for_each(|&own| _ = scene.slide(own, vec2(0.0, -0.01)));
            scene.slide(lift, vec2(0.0, 0.05));
        }
        scene.assert_at(lift, 0.0, 1.0);
        scene.assert_at(stack[1], 0.0, 3.0);
        scene.assert_none_crushed();
    });
}

#[test]
fn it_pushes_only_actors_in_its_layers() {
    for_each_order(1.0, |mut scene| {
        scene.floor();
        let hero = pusher(&mut scene, &unit_box(), 0.0, 4.0);
        let [light, heavy] = [2.0, 4.0].map(|x| scene.add_walker(&unit_box(), x, 0.0));
        scene.world.set_layers(scene.id(heavy), 4, u32::MAX).unwrap();
        scene.run(60);
        [hero, light, heavy]
            .into_iter()
            .zip([2.0, 3.0, 4.0])
            .for_each(|(own, x)| scene.assert_at(own, x, 0.0));

        // One that has never slid is scenery, and one whose layers it does not meet is not there.
        let pillar = scene
            .insert(scene.place.collider(block((-2.0, 0.0), (-1.0, 1.0))).layers(CRATE, u32::MAX));
        scene.players[hero].velocity.x = -4.0;
        scene.run(60);
        scene.assert_at(hero, -0.5, 0.0);
        scene.world.set_layers(pillar, CRATE, 1).unwrap();
        scene.run(60);
        scene.assert_at(hero, -4.5, 0.0);
    });
}

#[test]
fn a_push_goes_no_further_than_the_pusher() {
    for_each_order(1.0, |mut scene| {
        scene.floor();
        scene.block((4.0, 1.5), (5.0, 9.0));
        let hero = pusher(&mut scene, &unit_box(), 0.0, 0.0);
        let tall = scene.add_walker(&upright(1.0, 2.0), 1.5, 0.0);
        let low = scene.add_walker(&unit_box(), 3.0, 0.0);
        scene.run(1);
        scene.slide(hero, vec2(20.0, -0.1));
        [hero, tall, low]
            .into_iter()
            .zip([2.5, 3.5, 4.5])
            .for_each(|(own, x)| scene.assert_at(own, x, 0.0));
    });
}

#[test]
fn a_tall_pusher_moves_a_stack_once() {
    for_each_order(1.0, |mut scene| {
        scene.floor();
        let hero = pusher(&mut scene, &upright(1.0, 3.0), 0.0, 0.0);
        let stack = [0.0, 1.0, 2.0].map(|y| scene.add_walker(&unit_box(), 1.5, y));
        scene.run(2);
        scene.players[hero].velocity.x = 3.0;
        scene.run(60);
        stack.iter().zip([0.0, 1.0, 2.0]).for_each(|(&own, y)| scene.assert_at(own, 4.0, y));
    });
}

#[test]
fn a_large_crate_does_not_creep_from_a_small_walker() {
    for_each_order(1.0, |mut scene| {
        scene.block((-2.0, -1.0), (9.0, 0.0));
        let mouse = scene.add_walker(&upright(0.2, 0.2), 0.0, 0.0);
        let large = scene.add_walker(&upright(6.0, 6.0), 4.0, 0.0);
        scene.players[mouse].velocity.x = 2.0;
        scene.run(200);
        assert!((scene.at(large).x - 4.0).abs() < 0.001);
        scene.assert_still();
    });
}

fn top_down_row(places: impl Iterator<Item = Vec2>, shape: Shape) -> (World<()>, Vec<ColliderId>) {
    let mut world = World::new();
    let ids: Vec<_> =
        places.map(|at| world.insert(Collider::new(shape.clone()).at(at), ()).unwrap()).collect();
    for &id in &ids {
        Mover::top_down().slide_collider(&mut world, id, Vec2::ZERO, Filter::SOLID).unwrap();
    }
    (world, ids)
}

#[test]
fn a_chain_ends_at_its_limit() {
    for (count, moves) in [(Mover::MAX_CHAIN, true), (Mover::MAX_CHAIN + 1, false), (3000, false)] {
        let places = (0..=count).map(|index| vec2(index as f32 * 1.002, 0.0));
        let (mut world, ids) = top_down_row(places, unit_box());
        let mut mover = Mover::top_down().pushes(1);
        let step = mover.slide_collider(&mut world, ids[0], vec2(9.0, 0.0), Filter::SOLID).unwrap();
        assert_eq!((step.position.x == 9.0, step.pushed()), (moves, &ids[1..9]), "{count}");
        assert!(world.update().is_empty());
    }
}

#[test]
fn a_ring_and_a_pile_do_not_hang() {
    let on_ring = |index: u8| {
        Rot2::from_angle(f32::from(index) * std::f32::consts::TAU / 60.0).direction() * 9.57
    };
    let in_pile = |index: u16| {
        vec2(f32::from(index / 20), f32::from(index % 20) + f32::from(index / 20 % 2) / 2.0) * 1.002
    };
    let ring = top_down_row((0..60).map(on_ring), Circle::new(Vec2::ZERO, 0.5).into());
    let pile = top_down_row((0..800).map(in_pile), unit_box());
    for ((mut world, ids), wall) in [(ring, 10.1), (pile, 39.6)] {
        world.insert(Collider::new(block((wall, -99.0), (99.0, 99.0))), ()).unwrap();
        for &id in ids.iter().take(20) {
            let step = Mover::top_down().pushes(1).slide_collider(
                &mut world,
                id,
                vec2(0.4, 0.3),
                Filter::SOLID,
            );
            assert!(!step.unwrap().crushed);
        }
        world.update();
        assert!(world.touching().all(|touch| touch.manifold.depth < 0.001));
    }
}

#[test]
fn bad_input_names_its_cause_and_moves_nothing() {
    let (mut world, ids) =
        top_down_row([0.0, 2.0, 4.0].map(|x| vec2(x, 0.0)).into_iter(), unit_box());
    let grid = TileGrid::from_fn(1, 1, Vec2::ONE, |_, _| Tile::SOLID).unwrap();
    let parts = Compound::new([unit_box()]).unwrap();
    let [grid, parts] = [Collider::new(grid), Collider::new(parts)]
        .map(|own| world.insert(own.at(Vec2::Y * 9.0), ()).unwrap());
    world.remove(ids[2]);
    // This move waits for a slide that succeeds.
    world.set_pose(grid, vec2(1.0, 0.0)).unwrap();
    let before = format!("{world:?}");
    for (id, motion, error, words) in [
        (ids[2], Vec2::X, WorldError::StaleId(ids[2]), "stale"),
        (grid, Vec2::X, WorldError::NotConvex(grid), "grid"),
        (parts, Vec2::X, WorldError::NotConvex(parts), "compound"),
        (ids[0], Vec2::NAN, WorldError::MotionNotFinite, "NaN"),
        (ids[0], vec2(f32::NEG_INFINITY, 0.0), WorldError::MotionNotFinite, "infinity"),
    ] {
        let result =
            Mover::top_down().pushes(1).slide_collider(&mut world, id, motion, Filter::SOLID);
        assert_eq!(result, Err(error));
        assert!(error.to_string().contains(words));
    }
    assert_eq!(format!("{world:?}"), before);
}

#[test]
fn the_middle_of_a_stack_can_be_removed_or_become_a_grid() {
    for_each_order(1.0, |mut scene| {
        let lift = scene.block((-2.0, -1.0), (2.0, 0.0));
        let stack = [0.0, 1.0, 2.0, 3.0].map(|y| scene.add_walker(&unit_box(), 0.0, y));
        scene.run(2);
        let [gone, grid] = [2, 1].map(|place| scene.players.remove(stack[place]).id.unwrap());
        scene.world.remove(gone);
        scene
            .world
            .set_shape(grid, TileGrid::from_fn(1, 1, Vec2::ONE, |_, _| Tile::EMPTY).unwrap())
            .unwrap();
        scene.run(40);
        scene.run_moving(lift, vec2(0.1, 0.1), 10);
        scene.assert_at(1, 1.0, 2.0);
    });
}

#[test]
fn a_filters_closure_decides_what_shoves_its_actor() {
    let (mut world, ids) = top_down_row([0.0, 9.0].map(|y| vec2(0.0, y)).into_iter(), unit_box());
    let wall = world.insert(Collider::new(block((-3.0, -99.0), (-2.0, 99.0))), ()).unwrap();
    let is_no_wall = |id, _: &()| id != wall;
    let filters = [Filter::SOLID, Filter::SOLID.only(&is_no_wall)];
    for frame in 0..10_u8 {
        world.set_pose(wall, vec2(frame.into(), 0.0)).unwrap();
        for (&id, filter) in ids.iter().zip(filters) {
            Mover::top_down().slide_collider(&mut world, id, Vec2::ZERO, filter).unwrap();
        }
    }
    let [shoved, ghost] = [0, 1].map(|own| world.collider(ids[own]).unwrap().pose().position.x);
    assert!((shoved - 7.5).abs() < 0.002 && ghost == 0.0, "{shoved} {ghost}");
}

#[test]
fn an_actor_never_meets_what_it_owns() {
    let mut world = World::new();
    let unit = Collider::new(unit_box());
    let [hero, load, shield] =
        [0.0, 2.0, 2.5].map(|x| world.insert(unit.clone().at(vec2(x, 0.0)), ()).unwrap());
    let raft = world.insert(Collider::new(upright(9.0, 9.0)).sensor(), ()).unwrap();
    [shield, raft].into_iter().for_each(|own| world.set_owner(own, Some(load)).unwrap());
    let slide = |world: &mut World<()>, id, x| {
        let mut mover = Mover::top_down().pushes(1).rides(1);
        mover.slide_collider(world, id, vec2(x, 0.0), Filter::SOLID).unwrap()
    };
    let step = slide(&mut world, load, 0.0);
    assert_eq!((step.position.x, step.ground), (2.0, None));

    // The hero pushes the load on through its shield, and is itself stopped by that.
    assert!((slide(&mut world, hero, 9.0).position.x - 1.5).abs() < 0.01);
    assert!((world.collider(load).unwrap().pose().position.x - 2.5).abs() < 0.01);

    // A collider that takes the shield's place in the world has no owner.
    world.remove(shield);
    let wall = world.insert(unit.at(vec2(5.0, 0.0)), ()).unwrap();
    assert!((slide(&mut world, load, 9.0).position.x - 4.0).abs() < 0.01);
    assert_eq!(world.set_owner(wall, Some(shield)), Err(WorldError::StaleId(shield)));
    world.set_owner(wall, Some(load)).and(world.set_owner(wall, None)).unwrap();
    assert!((slide(&mut world, load, 9.0).position.x - 4.0).abs() < 0.01);
}

#[test]
fn a_wall_that_is_moved_along_with_an_actor_does_not_shove_it() {
    for (origin, shift) in [(0.0, 7.0), (0.0, 0.6), (3333.3, 7.7), (0.1, 9999.9)] {
        let mut world = World::new();
        let [wall, hero] = [origin, origin + 1.5]
            .map(|x| world.insert(Collider::new(unit_box()).at(vec2(x, 0.0)), ()).unwrap());
        let mut mover = Mover::top_down();
        mover.slide_collider(&mut world, hero, Vec2::ZERO, Filter::SOLID).unwrap();
        // Backwards, so that the wall's path crosses the hero's new place.
        world.set_pose(wall, vec2(origin - shift, 0.0)).unwrap();
        world.set_pose(hero, vec2(origin + 1.5 - shift, 0.0)).unwrap();
        let step = mover.slide_collider(&mut world, hero, Vec2::ZERO, Filter::SOLID).unwrap();
        assert_eq!(step.position, vec2(origin + 1.5 - shift, 0.0));
    }
}
