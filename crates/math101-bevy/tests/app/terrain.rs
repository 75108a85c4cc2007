//! Tiles and terrain that change in place.

use bevy::prelude::*;
use math101_bevy::collide::Geometry;
use math101_bevy::prelude::*;

use crate::game::{ALL, Change, Game, at, block, sorted};

fn transforms() -> [Transform; 3] {
    let turned = at(5.0, -3.0).with_rotation(Quat::from_rotation_z(0.7));
    [Transform::IDENTITY, turned, turned.with_scale(vec3(-2.0, 3.0, 1.0))]
}

/// Where the only grid or compound is in memory. A copy is elsewhere, since the old one still
/// exists while it is made.
fn address(game: &mut Game) -> usize {
    game.ask(|spatial| match spatial.world().iter().next().unwrap().1.geometry() {
        Geometry::Grid(grid) => std::sync::Arc::as_ptr(grid).addr(),
        Geometry::Compound(compound) => std::sync::Arc::as_ptr(compound).addr(),
        _ => panic!("it is convex"),
    })
}

#[test]
fn a_system_breaks_the_tile_that_its_ray_hits() {
    for transform in transforms() {
        let mut game = Game::new();
        let wall = game.spawn((Collider::grid(4, 3, Vec2::ONE, |_, _| Tile::SOLID), transform));
        let from = transform.transform_point(vec3(-1.0, 0.5, 0.0)).xy();
        let way = Dir2::new(transform.transform_point(vec3(0.0, 0.5, 0.0)).xy() - from).unwrap();
        game.0.add_systems(FixedUpdate, move |spatial: SpatialQuery, mut commands: Commands| {
            let hit = spatial.cast_ray(from, way, 99.0, ALL).unwrap();
            let cell = spatial.tile(hit.entity, hit.part).unwrap();
            commands.entity(hit.entity).set_tile(cell.column, cell.row, Tile::EMPTY);
        });
        let before = address(&mut game);
        for broken in 1..=3 {
            game.run(1);
            let grid: &Collider = game.get(wall);
            assert!(
                (0..4).all(|column| grid.tile(column, 0).unwrap().is_empty() == (column < broken))
            );
            assert_eq!(address(&mut game), before);
        }
    }
}

#[test]
fn an_edit_spares_clones_ends_touches_and_marks_the_collider_as_changed() {
    let shapes: [(Collider, Change); 2] = [
        (Collider::grid(9, 9, Vec2::ONE, |_, _| Tile::SOLID), |own| {
            _ = own.set_tile(0, 0, Tile::EMPTY)
        }),
        (block(0.0, 0.0, 9.0, 9.0), |own| _ = own.carve(&Collider::circle(2.0), Vec2::ZERO)),
    ];
    for (shape, edit) in shapes {
        let mut game = Game::new();
        let [edited, spared] = [0.0, 50.0].map(|x| game.spawn((shape.clone(), at(x, 0.0))));
        let seed = game.spawn((Collider::circle(0.1), at(0.5, 0.5)));
        game.step();
        let mut changed = game.world().query_filtered::<Entity, Changed<Collider>>();
        game.world().clear_trackers();
        edit(&mut game.entity(edited));
        assert!(changed.iter(game.world()).eq([edited]));
        assert_eq!((game.at(0.5, 0.5), game.at(50.5, 0.5)), (vec![seed], vec![spared]));
        assert_eq!(game.step(), [(false, sorted([edited, seed]))]);
    }
}

#[test]
fn an_edit_applies_to_a_shape_that_has_just_been_replaced() {
    let mut game = Game::new();
    let entity = game.spawn(block(50.0, 0.0, 51.0, 1.0));
    *game.world().get_mut(entity).unwrap() = Collider::grid(4, 1, Vec2::ONE, |_, _| Tile::SOLID);
    game.entity(entity).set_tile(0, 0, Tile::EMPTY);
    assert_eq!([0.5, 3.5].map(|x| game.at(x, 0.5).len()), [0, 1]);
    *game.world().get_mut(entity).unwrap() = block(0.0, 0.0, 4.0, 1.0);
    game.entity(entity).carve(&Collider::circle(1.0), vec2(4.0, 0.5));
    assert_eq!([0.5, 3.5].map(|x| game.at(x, 0.5).len()), [1, 0]);
}

#[test]
fn a_tile_that_is_set_while_disabled_is_there_afterwards() {
    let mut game = Game::new();
    let grid = game.spawn((Collider::grid(2, 2, Vec2::ONE, |_, _| Tile::EMPTY), ColliderDisabled));
    game.entity(grid).set_tile(1, 1, Tile::SOLID).remove::<ColliderDisabled>();
    assert_eq!(game.at(1.5, 1.5), [grid]);
}

#[test]
fn craters_are_round_in_the_world_and_then_follow_the_entity() {
    for transform in transforms() {
        let mut game = Game::new();
        let rock = game.spawn((Collider::rectangle(40.0, 40.0), transform));
        let centres = [-8.0, 0.0, 8.0].map(|x| transform.transform_point(vec3(x, 9.0, 0.0)).xy());
        game.entity(rock).carve(&Collider::circle(2.0), centres[0]);
        let before = address(&mut game);
        for centre in &centres[1..] {
            game.entity(rock).carve(&Collider::circle(2.0), *centre);
            game.run(1);
            assert_eq!(address(&mut game), before);
        }
        game.entity(rock).fill(&Collider::circle(3.0), centres[1]);
        for way in [Dir2::X, Dir2::Y, Dir2::SOUTH_WEST] {
            let hit = game.ask(move |spatial| spatial.cast_ray(centres[2], way, 9.0, ALL)).unwrap();
            assert!((hit.distance - 2.0).abs() < 0.03, "{hit:?}");
        }

        let collider: &Collider = game.get(rock);
        let crater = 4.0 * std::f32::consts::PI / transform.scale.xy().element_product().abs();
        let twice_area =
            |line: &Vec<Vec2>| line.windows(2).map(|own| own[0].perp_dot(own[1])).sum::<f32>();
        let area = collider.outlines().iter().map(twice_area).sum::<f32>() / 2.0;
        assert!((collider.area() - area).abs() < 0.01);
        assert!((1600.0 - area - 2.0 * crater).abs() < 0.04 * crater, "{area}");

        *game.transform(rock) = Transform::from_scale(vec3(1.0, -0.5, 1.0));
        game.run(1);
        assert_eq!([-8.0, 0.0, 8.0].map(|x| game.at(x, -4.5).len()), [0, 1, 0]);
    }
}

#[test]
fn what_comes_loose_is_spawned_where_it_was() {
    #[derive(Component, Clone)]
    struct Falling;
    for transform in transforms() {
        let mut game = Game::new();
        let parent = game.spawn(transform);
        let tower = game.spawn((block(-0.2, 0.0, 0.2, 10.0), at(1.0, 0.0), ChildOf(parent)));
        let [foot, middle, top] =
            [0.0, 5.0, 9.0].map(|y| transform.transform_point(vec3(1.0, y, 0.0)).xy());
        let (blast, bedrock) = (Collider::circle(1.0), Collider::circle(0.1).translated(foot));
        game.entity(tower).carve(&blast, middle).spawn_loose(
            &Collider::circle(1.1),
            middle,
            &bedrock,
            Falling,
        );
        game.run(1);
        let island =
            game.world().query_filtered::<Entity, With<Falling>>().single(game.world()).unwrap();
        assert_eq!([top, middle].map(|own| game.at(own.x, own.y)), [vec![island], vec![]]);
        assert_eq!(game.get::<ChildOf>(island).parent(), parent);
    }
}
