//! Characters that walk, push, stack and ride.

use std::f32::consts::PI;

use bevy::prelude::*;
use fastrand::Rng;
use math101_bevy::collide::{self, Filter, Mover};
use math101_bevy::prelude::*;

use crate::game::{Change, Game, SECONDS, at, ball, block};

const CRATE: u32 = 2;

fn fall(mut characters: Query<&mut Character>) {
    characters.iter_mut().for_each(|mut own| own.velocity.y -= 30.0 * SECONDS);
}

fn side_view() -> Game {
    let mut game = Game::new();
    game.0.add_systems(FixedUpdate, fall);
    game
}

/// A unit box that is placed by its feet.
fn walker(x: f32, y: f32) -> impl Bundle {
    let layers = CollisionLayers::new(CRATE, LayerMask::ALL);
    (block(-0.5, 0.0, 0.5, 1.0), at(x, y), Character::platformer().pushes(CRATE), layers)
}

fn floor() -> Collider {
    block(-20.0, -1.0, 20.0, 0.0)
}

fn walk(game: &mut Game, hero: Entity, speed: f32, frames: u32) {
    for _ in 0..frames {
        game.character(hero).velocity.x = speed;
        game.run(1);
    }
}

#[test]
fn characters_move_to_the_same_bits_as_actors_of_a_bare_world() {
    let (mut game, mut world, mut rng) = (Game::new(), collide::World::new(), Rng::with_seed(3));
    let tile = |column, row| match (column % 7, row) {
        (_, 0) | (4, 1) => Tile::SOLID,
        (3, 1) => Tile::slope(0.0, 1.0),
        (0, 3) => Tile::SOLID.one_way(Dir2::Y),
        _ => Tile::EMPTY,
    };
    let mut add = |shape: Collider, x: f32, y: f32| {
        let id = world.insert(shape.to_collide(vec2(x, y), 0.0).unwrap(), ()).unwrap();
        (game.spawn((shape, at(x, y))), id)
    };
    add(Collider::grid(60, 5, Vec2::ONE, tile), 0.0, 0.0);
    let lift = add(Collider::rectangle(3.0, 0.5), 30.0, 1.0);
    let mover = Mover::platformer(collide::Vec2::Y).pushes(1).step_height(0.3);
    let mut actors = [26.0, 28.0, 29.0, 30.0, 31.0, 33.0]
        .map(|x| (add(Collider::capsule(0.4, 0.5), x, 6.0), mover, collide::Vec2::ZERO));
    actors.iter().for_each(|own| _ = game.entity(own.0.0).insert(Character::from(mover)));

    let mut grounded = 0;
    for frame in 0..600_u16 {
        let height = 1.0 + f32::from((frame % 200).abs_diff(100)) / 40.0 - 2.5;
        game.transform(lift.0).translation.y = height;
        world.set_pose(lift.1, collide::vec2(30.0, height)).unwrap();
        for ((entity, id), mover, velocity) in &mut actors {
            velocity.y -= 0.5;
            if rng.u8(..30) == 0 {
                *velocity = collide::vec2(8.0 * rng.f32() - 4.0, 12.0 * rng.f32());
            }
            game.character(*entity).velocity = velocity.to_array().into();
            let step = mover.slide_collider(&mut world, *id, *velocity * SECONDS, Filter::SOLID);
            *velocity = step.unwrap().clip_velocity(*velocity);
        }
        game.run(1);
        for ((entity, id), _, velocity) in actors {
            let position = world.collider(id).unwrap().pose().position;
            assert_eq!(game.position(entity).to_array(), position.to_array(), "frame {frame}");
            assert_eq!(game.character(entity).velocity.to_array(), velocity.to_array());
            grounded += u32::from(game.character(entity).ground().is_some());
        }
    }
    assert!(grounded > 500);
}

#[test]
fn it_tells_of_ground_walls_ceilings_and_hits() {
    let mut game = side_view();
    let shapes = [floor(), block(2.0, 0.0, 3.0, 9.0), block(-9.0, 1.5, 2.0, 2.0)];
    let [ground, wall, ceiling] = shapes.map(|shape| game.spawn(shape));
    let hero = game.spawn(walker(0.0, 0.2));
    game.transform(hero).translation.z = 7.0;
    walk(&mut game, hero, 4.0, 40);
    game.assert_at(hero, 1.5, 0.0);
    let own = game.character(hero).clone();
    assert_eq!(own.ground().map(|own| (own.entity, own.normal)), Some((ground, Vec2::Y)));
    assert_eq!(own.wall().map(|own| (own.entity, own.normal)), Some((wall, Vec2::NEG_X)));
    assert!(own.hits().iter().any(|hit| hit.entity == wall) && own.velocity == Vec2::ZERO);

    game.character(hero).velocity.y = 64.0;
    game.run(1);
    assert_eq!(game.character(hero).ceiling().map(|own| own.entity), Some(ceiling));
    assert_eq!(game.transform(hero).translation.z, 7.0);
}

#[test]
fn one_that_stands_still_does_not_touch_its_transform() {
    let mut game = side_view();
    game.spawn(floor());
    let turned = at(3.3, 0.7).with_rotation(Quat::from_rotation_z(PI)).with_scale(Vec3::splat(0.7));
    let parent = game.spawn(turned);
    let heroes = [game.spawn(walker(-5.0, 0.5)), game.spawn((walker(0.1, -2.0), ChildOf(parent)))];
    game.run(64);
    let changed = |game: &mut Game| {
        heroes.map(|own| game.entity(own).get_ref::<Transform>().unwrap().last_changed())
    };
    let before = changed(&mut game);
    game.run(9);
    assert_eq!(changed(&mut game), before);
    game.assert_at(heroes[1], 3.23, 0.7);
}

#[test]
fn a_hero_pushes_a_stack_on_a_lift_that_is_a_child() {
    let mut game = side_view();
    let shaft = game.spawn((Transform::IDENTITY, children![floor()]));
    let [hero, low, high] =
        [(0.0, 0.0), (2.0, 0.0), (2.0, 1.0)].map(|(x, y)| game.spawn(walker(x, y)));
    game.run(2);
    for _ in 0..64 {
        game.transform(shaft).translation.y += SECONDS;
        walk(&mut game, hero, 3.0, 1);
    }
    game.assert_at(hero, 3.0, 1.0);
    game.assert_at(high, 4.0, 2.0);
    assert_eq!(game.character(hero).pushed(), [low]);
    assert!(game.character(hero).ground().unwrap().velocity.abs_diff_eq(Vec2::Y, 0.001));
}

#[test]
fn a_child_of_a_turned_and_scaled_parent_walks_in_world_space() {
    let mut game = side_view();
    game.spawn(floor());
    let parent =
        at(5.0, 3.0).with_rotation(Quat::from_rotation_z(1.0)).with_scale(vec3(-2.0, 2.0, 1.0));
    let parent = game.spawn(parent);
    let hero = game.spawn((ball(0.0, 0.0), Character::platformer(), ChildOf(parent)));
    walk(&mut game, hero, 4.0, 64);
    game.assert_at(hero, 9.0, 2.0);
    game.entity(hero).teleport(vec2(-7.0, 2.0));
    walk(&mut game, hero, 0.0, 1);
    game.assert_at(hero, -7.0, 2.0);
}

#[test]
fn a_solid_child_neither_blocks_nor_lags_behind_its_character() {
    let mut game = side_view();
    let lift = game.spawn(floor());
    let [carrier, hero] = [2.0, 0.0].map(|x| game.spawn(walker(x, 0.0)));
    let shield = game.spawn((block(0.25, 0.25, 1.0, 2.0), ChildOf(carrier)));
    game.run(2);
    walk(&mut game, carrier, 2.0, 32);
    game.character(carrier).velocity.x = 0.0;
    for _ in 0..64 {
        game.transform(lift).translation.y += SECONDS;
        walk(&mut game, hero, 4.0, 1);
        let tip = game.position(carrier) + vec2(0.999, 1.999);
        assert_eq!(game.at(tip.x, tip.y), [shield]);
    }
    game.assert_at(carrier, 5.0, 1.0);
    assert!(!game.character(carrier).is_crushed());
}

#[test]
fn a_teleport_carries_no_rider_and_a_move_does() {
    for (is_teleport, x) in [(true, 0.0), (false, 5.0)] {
        let mut game = side_view();
        let parent = game.spawn((Transform::IDENTITY, children![floor()]));
        let rider = game.spawn(walker(0.0, 0.0));
        game.run(2);
        match is_teleport {
            true => _ = game.entity(parent).teleport(vec2(5.0, 0.0)),
            false => game.transform(parent).translation.x = 5.0,
        }
        game.run(2);
        game.assert_at(rider, x, 0.0);
        assert_eq!(game.at(24.0, -0.5).len(), 1);
    }
}

#[test]
fn a_respawn_leaves_the_ground_and_the_rider_behind() {
    let mut game = side_view();
    game.spawn((floor(), children![block(4.0, 0.0, 5.0, 9.0)]));
    let [hero, rider] = [0.0, 1.0].map(|y| game.spawn(walker(0.0, y)));
    game.run(2);
    game.entity(hero).teleport(vec2(9.0, 3.0));
    assert_eq!((game.at(9.0, 3.5), game.character(hero).ground()), (vec![hero], None));
    game.run(64);
    game.assert_at(hero, 9.0, 0.0);
    game.assert_at(rider, 0.0, 0.0);
}

#[test]
fn putting_a_new_collider_in_its_place_shoves_no_one() {
    let mut game = Game::new();
    let bystander = game.spawn((ball(5.0, 0.0), Character::top_down()));
    game.run(2);
    game.world().spawn(Collider::circle(1.0)).insert(at(10.0, 0.0));
    let later = game.spawn(Collider::circle(1.0));
    game.transform(later).translation.x = 20.0;
    game.run(2);
    game.assert_at(bystander, 5.0, 0.0);
}

#[test]
fn flipping_a_platform_does_not_swing_its_rider() {
    let flips: [fn(&mut Transform); 2] = [|own| own.scale.x *= -1.0, |own| own.rotate_y(PI)];
    let tiles = Collider::grid(8, 1, Vec2::ONE, |_, _| Tile::SOLID).translated(vec2(-4.0, -1.0));
    for (flip, shape) in flips.into_iter().flat_map(|flip| [(flip, floor()), (flip, tiles.clone())])
    {
        let mut game = side_view();
        let parent = game.spawn((Transform::IDENTITY, children![shape]));
        let rider = game.spawn(walker(3.0, 0.0));
        for _ in 0..3 {
            game.run(2);
            flip(&mut game.transform(parent));
            game.run(1);
            game.assert_at(rider, 3.0, 0.0);
            assert!(game.character(rider).ground().is_some());
        }
    }
}

#[test]
fn a_hero_that_faces_the_other_way_or_crouches_keeps_its_ground() {
    let mut game = side_view();
    game.spawn(floor());
    let hero = game.spawn(walker(0.0, 0.0));
    for frame in 0..32 {
        game.transform(hero).scale.x *= -1.0;
        *game.world().get_mut(hero).unwrap() = block(-0.5, 0.0, 0.5, [0.5, 1.0, 2.0][frame % 3]);
        walk(&mut game, hero, 2.0, 1);
        assert!(game.character(hero).ground().is_some());
    }
    game.assert_at(hero, 1.0, 0.0);
}

#[test]
fn it_jumps_up_through_a_platform_and_drops_back() {
    let mut game = side_view();
    game.spawn(floor());
    game.spawn((block(-2.0, 1.8, 2.0, 2.0), OneWay::default()));
    let hero = game.spawn(walker(0.0, 0.0));
    game.character(hero).velocity.y = 13.0;
    game.run(64);
    game.assert_at(hero, 0.0, 2.0);
    game.character(hero).drop_through();
    game.run(64);
    game.assert_at(hero, 0.0, 0.0);
}

#[test]
fn a_conveyor_carries_and_a_press_crushes() {
    let mut game = side_view();
    game.spawn((floor(), Conveyor(Vec2::X * 2.0)));
    let (hero, press) = (game.spawn(walker(0.0, 0.0)), game.spawn(block(-9.0, 2.0, 9.0, 9.0)));
    game.run(2);
    let start = game.position(hero).x;
    game.run(64);
    game.assert_at(hero, start + 2.0, 0.0);
    game.transform(press).translation.y = -1.3;
    game.run(1);
    assert!(game.character(hero).is_crushed());
}

#[test]
fn with_its_collider_disabled_it_passes_through_walls() {
    let mut game = Game::new();
    game.spawn(block(2.0, -9.0, 3.0, 9.0));
    let hero = game.spawn((ball(0.0, 0.0), Character::top_down()));
    walk(&mut game, hero, 8.0, 32);
    game.assert_at(hero, 1.0, 0.0);
    game.entity(hero).insert(ColliderDisabled);
    walk(&mut game, hero, 8.0, 32);
    game.entity(hero).remove::<ColliderDisabled>();
    walk(&mut game, hero, -8.0, 32);
    game.assert_at(hero, 4.0, 0.0);
}

#[test]
fn a_former_character_is_scenery() {
    let mut game = side_view();
    game.spawn(floor());
    let [hero, statue] = [0.0, 2.0].map(|x| game.spawn(walker(x, 0.0)));
    game.run(2);
    game.entity(statue).remove::<Character>();
    walk(&mut game, hero, 4.0, 64);
    game.assert_at(hero, 1.0, 0.0);
    assert_eq!(game.at(2.0, 0.5), [statue]);
}

#[test]
fn a_crate_is_carried_and_thrown_as_the_manual_says() {
    let mut game = side_view();
    game.spawn(floor());
    let [hero, load] = [0.0, 1.5].map(|x| game.spawn(walker(x, 0.0)));
    game.run(2);
    game.entity(load).remove::<Character>().insert((ColliderDisabled, ChildOf(hero), at(0.0, 1.1)));
    walk(&mut game, hero, 4.0, 32);
    game.assert_at(load, 2.0, 1.1);
    let flying = Character::platformer().with_velocity(vec2(8.0, 5.0));
    game.entity(load).remove_parent_in_place().remove::<ColliderDisabled>().insert(flying);
    walk(&mut game, hero, 0.0, 64);
    game.assert_at(hero, 2.0, 0.0);
    game.assert_at(load, 10.0, 0.0);
}

#[test]
fn a_horde_spreads_out() {
    let mut game = Game::new();
    let member = (ball(0.0, 0.0), Character::top_down().in_horde(), CollisionLayers::new(2, 1));
    let horde = [0; 12].map(|_| game.spawn(member.clone()));
    game.run(64);
    for (a, b) in (0..12).flat_map(|a| (0..a).map(move |b| (a, b))) {
        assert!(game.position(horde[a]).distance(game.position(horde[b])) > 1.9);
    }
}

/// Where a hero is in its room in each step, as it runs, jumps at a wall and lands, while the room
/// moves by `motion(step)`.
fn path_in_room(
    motion: fn(u32) -> Vec2,
    is_top_down: bool,
    is_floor_the_parent: bool,
) -> Vec<Vec2> {
    let mut game = side_view();
    let room = game.spawn((Transform::IDENTITY, children![block(3.0, 0.0, 4.0, 9.0)]));
    match is_floor_the_parent {
        true => game.entity(room).insert(floor()),
        false => game.entity(room).with_child(floor()),
    };
    let hero = game.spawn((walker(0.0, 0.0), ChildOf(room)));
    if is_top_down {
        game.entity(hero).insert(Character::top_down());
    }
    let sword = game.spawn((ball(-2.0, 2.0), Sensor, ChildOf(hero)));
    game.run(3);
    let step = |step| {
        game.transform(room).translation += motion(step).extend(0.0);
        if step == 30 {
            game.character(hero).velocity.y = 9.0;
        }
        walk(&mut game, hero, 4.0, 1);
        let tip = game.position(sword) + Vec2::Y * 0.99;
        assert!(game.at(tip.x, tip.y).contains(&sword));
        game.transform(hero).translation.xy()
    };
    (0..90).map(step).collect()
}

#[test]
fn a_character_in_a_moving_room_moves_as_in_a_still_one() {
    let motions: [fn(u32) -> Vec2; 8] = [
        |_| vec2(0.05, 0.0),
        |_| vec2(-0.05, 0.0),
        |_| vec2(0.0, 0.05),
        |_| vec2(0.02, -0.05),
        |step| vec2(0.2, 0.1) * if step % 2 == 0 { 1.0 } else { -1.0 },
        |step| if step == 10 { vec2(-40.0, 25.0) } else { Vec2::ZERO },
        |step| if step == 55 { vec2(-30.3, 0.7) } else { Vec2::ZERO },
        |step| if step == 50 { vec2(0.0, -3.0) } else { Vec2::ZERO },
    ];
    for (is_top_down, is_floor_the_parent) in [(false, false), (false, true), (true, false)] {
        let still = path_in_room(|_| Vec2::ZERO, is_top_down, is_floor_the_parent);
        for (index, motion) in motions.into_iter().enumerate() {
            let moving = path_in_room(motion, is_top_down, is_floor_the_parent);
            let apart = still.iter().zip(&moving).position(|(a, b)| a.distance(*b) > 0.01);
            let apart = apart.map(|step| (step, still[step], moving[step]));
            assert_eq!(apart, None, "motion {index}");
        }
    }
}

#[test]
fn growing_on_a_one_way_platform_keeps_it_there() {
    let grow: [Change; 4] = [
        |own| own.get_mut::<Transform>().unwrap().scale.y = 2.0,
        |own| _ = own.insert(Collider::capsule(0.5, 1.0)),
        |own| *own.get_mut::<Collider>().unwrap() = Collider::rectangle(1.0, 2.0),
        |own| {
            own.get_mut::<Transform>().unwrap().translation.y += 0.5;
            own.insert(Collider::rectangle(1.0, 2.0));
        },
    ];
    let planks = Collider::grid(4, 1, Vec2::ONE, |_, _| Tile::SOLID.one_way(Dir2::Y));
    for (grow, is_tile) in grow.into_iter().flat_map(|own| [(own, false), (own, true)]) {
        let mut game = side_view();
        let level = match is_tile {
            true => game.spawn(planks.clone().translated(Vec2::NEG_ONE)),
            false => game.spawn((floor(), OneWay::UP)),
        };
        let heroes = [0.0, 2.0]
            .map(|x| game.spawn((Collider::default(), at(x, 0.6), Character::platformer())));
        game.entity(heroes[1]).insert(ChildOf(level));
        game.run(16);
        heroes.into_iter().for_each(|own| grow(&mut game.entity(own)));
        for _ in 0..9 {
            game.run(1);
            game.assert_at(heroes[0], 0.0, 1.0);
            game.assert_at(heroes[1], 2.0, 1.0);
        }
    }
}
