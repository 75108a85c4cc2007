//! Scale, mirroring and parents. `model` has them at random.

use std::f32::consts::{FRAC_PI_2, PI};
use std::sync::Arc;

use bevy::prelude::*;
use math101_bevy::collide::{Geometry, Shape};
use math101_bevy::prelude::*;

use crate::game::{ALL, Game, at, ball, block, sorted};

fn geometry(game: &mut Game) -> Geometry {
    game.ask(|spatial| spatial.world().iter().next().unwrap().1.geometry().clone())
}

#[test]
fn a_scale_is_there_from_the_spawn() {
    let mut game = Game::new();
    let parent = game.spawn(Transform::from_scale(vec3(3.0, 1.0, 0.0)));
    let child = game.spawn((block(0.0, 0.0, 1.0, 1.0), at(1.0, 0.0), ChildOf(parent)));
    assert_eq!((game.at(5.9, 0.5), game.at(2.9, 0.5)), (vec![child], vec![]));
}

#[test]
fn a_scale_that_arrives_late_counts_in_that_step_and_is_not_lost() {
    for is_on_parent in [false, true] {
        let mut game = Game::new();
        let parent = game.spawn(Transform::IDENTITY);
        let (grown, other) = (game.spawn(ball(0.0, 0.0)), game.spawn(ball(4.0, 0.0)));
        if is_on_parent {
            game.entity(grown).insert(ChildOf(parent));
        }
        game.run(3);
        let scaled = if is_on_parent { parent } else { grown };
        game.transform(scaled).scale = vec3(3.5, 1.0, 1.0);
        assert_eq!(game.step(), [(true, sorted([grown, other]))]);

        // Neither a new shape, nor a move, nor being switched off loses it.
        game.entity(grown).insert(Collider::rectangle(2.0, 2.0));
        game.transform(grown).translation.y = 0.1;
        game.entity(grown).insert(ColliderDisabled).remove::<ColliderDisabled>();
        assert_eq!(game.step(), []);
        assert_eq!(game.at(-3.4, 1.05), [grown]);
    }
}

#[test]
fn a_scale_that_passes_through_zero_comes_back() {
    let mut game = Game::new();
    let entity = game.spawn(block(1.0, -1.0, 2.0, 1.0));
    for (scale, x) in [(1.0, 1.5), (0.0, 0.0), (-1.0, -1.5), (1e-30, 1.5e-30), (1.0, 1.5)] {
        game.transform(entity).scale.x = scale;
        game.run(1);
        assert_eq!(game.at(x, 0.0).len(), usize::from(scale != 0.0));
    }
}

#[test]
fn a_reparented_child_follows_its_new_parent_alone() {
    let mut game = Game::new();
    let [old, new] = [10.0, 20.0].map(|x| game.spawn(at(x, 0.0)));
    let arm = game.spawn((at(0.0, 5.0), ChildOf(old)));
    let child = game.spawn((ball(0.0, 0.0), ChildOf(arm)));
    game.run(1);
    game.entity(arm).insert(ChildOf(new));
    game.transform(old).translation.y = 50.0;
    game.run(1);
    assert_eq!(game.at(20.0, 5.0), [child]);
    game.entity(new).detach_all_children();
    game.run(1);
    assert_eq!(game.at(0.0, 5.0), [child]);
}

#[test]
fn reparenting_in_place_never_moves_the_collider() {
    let mut game = Game::new();
    let (parent, child) = (game.spawn(at(10.0, 0.0)), game.spawn(ball(0.0, 0.0)));
    let bystander = game.spawn((ball(5.0, 0.0), Character::top_down()));
    game.run(1);
    game.entity(child).set_parent_in_place(parent);
    assert_eq!(game.at(0.0, 0.0), [child]);
    game.run(1);
    assert_eq!(game.at(0.0, 0.0), [child]);
    game.assert_at(bystander, 5.0, 0.0);
}

#[test]
fn turning_builds_no_new_shape() {
    for is_child in [false, true] {
        let mut game = Game::new();
        let parent = game.spawn(Transform::from_scale(Vec3::splat(1.7)));
        let shape = Collider::from(Annulus::new(1.0, 2.0));
        let own = game.spawn((shape, at(3.0, 0.0).with_scale(vec3(2.0, -3.0, 1.0))));
        if is_child {
            game.entity(own).insert(ChildOf(parent));
        }
        let Geometry::Compound(first) = geometry(&mut game) else { panic!() };
        for _ in 0..300 {
            for entity in [parent, own] {
                (0..20).for_each(|_| game.transform(entity).rotate_z(0.0123));
            }
            game.run(1);
        }
        assert!(
            matches!(geometry(&mut game), Geometry::Compound(last) if Arc::ptr_eq(&first, &last))
        );
    }
}

#[test]
fn a_circle_stays_round_under_an_even_scale() {
    let mut game = Game::new();
    let parent =
        Transform::from_rotation(Quat::from_rotation_z(1.0)).with_scale(vec3(-2.0, 2.0, 1.0));
    game.spawn((parent, children![ball(1.0, 0.0)]));
    assert!(matches!(geometry(&mut game), Geometry::Shape(Shape::Circle(_))));
}

#[test]
fn a_one_way_direction_turns_and_mirrors() {
    let cases = [
        (Transform::IDENTITY, Dir2::Y),
        (Transform::from_scale(vec3(-2.0, 1.0, 1.0)), Dir2::Y),
        (Transform::from_scale(vec3(1.0, -3.0, 1.0)), Dir2::NEG_Y),
        (Transform::from_rotation(Quat::from_rotation_y(PI)), Dir2::Y),
        (Transform::from_rotation(Quat::from_rotation_x(PI)), Dir2::NEG_Y),
        (Transform::from_rotation(Quat::from_rotation_z(FRAC_PI_2)), Dir2::NEG_X),
    ];
    for ((transform, facing), is_tile) in
        cases.into_iter().flat_map(|own| [(own, false), (own, true)])
    {
        let mut game = Game::new();
        let parent = game.spawn(transform);
        let tiles = Collider::grid(1, 1, Vec2::ONE, |_, _| Tile::SOLID.one_way(Dir2::Y));
        match is_tile {
            true => game.spawn((tiles.translated(Vec2::splat(-0.5)), ChildOf(parent))),
            false => game.spawn((Collider::default(), OneWay::UP, ChildOf(parent))),
        };
        let is_hit = game.ask(move |spatial| {
            [facing, -facing].map(|side| spatial.cast_ray(side * 9.0, -side, 99.0, ALL).is_some())
        });
        assert_eq!(is_hit, [true, false], "{transform:?}");
    }
}
