//! `SpatialQuery`, against closed forms.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, SQRT_2};

use bevy::prelude::*;
use math101_bevy::prelude::*;

use crate::game::{ALL, Game, at, ball, block};

/// Balls at x = 0, 5, 10 and 15. The second is a sensor, and the last is in layer 2.
fn row() -> (Game, [Entity; 4]) {
    let mut game = Game::new();
    let row = [0.0, 5.0, 10.0, 15.0].map(|x| game.spawn(ball(x, 0.0)));
    game.entity(row[1]).insert(Sensor);
    game.entity(row[3]).insert(CollisionLayers::new(2, LayerMask::NONE));
    (game, row)
}

#[test]
fn filters_choose_by_layer_entity_solidity_and_closure() {
    let (mut game, [a, b, c, d]) = row();
    game.ask(move |spatial| {
        let is_far = |entity| entity != a && entity != b;
        let cases = [
            (SpatialQueryFilter::default(), vec![a, b, c, d]),
            (SpatialQueryFilter::from_mask(2), vec![d]),
            (SpatialQueryFilter::from_excluded_entities([a, c]), vec![b, d]),
            (SpatialQueryFilter::SOLID.with_excluded_entities([a]), vec![c, d]),
            (SpatialQueryFilter::from_mask(1).with_predicate(&is_far), vec![c]),
        ];
        let (from, dot) = (vec2(-5.0, 0.0), Collider::circle(0.1));
        for (filter, seen) in cases {
            let rays = spatial.ray_hits(from, Dir2::X, 99.0, &filter);
            let sweeps = spatial.shape_hits(&dot, from, 0.0, Dir2::X, 99.0, &filter);
            assert!(rays.iter().map(|hit| hit.entity).eq(seen.clone()), "{filter:?}");
            assert!(sweeps.iter().map(|hit| hit.entity).eq(seen.clone()));
            let firsts = [
                spatial.cast_ray(from, Dir2::X, 99.0, &filter),
                spatial.cast_shape(&dot, from, 0.0, Dir2::X, 99.0, &filter),
                spatial.project_point(from, &filter),
                spatial.nearest(&dot, from, 0.0, 99.0, &filter),
            ];
            assert_eq!(firsts.map(|hit| hit.unwrap().entity), [seen[0]; 4]);
            let all = Collider::rectangle(99.0, 1.0);
            assert_eq!(spatial.shape_intersections(&all, from, 0.0, &filter).len(), seen.len());
        }
    });
}

#[test]
fn excluding_a_character_excludes_its_descendants() {
    let mut game = Game::new();
    let hero = game.spawn((ball(0.0, 0.0), Character::top_down(), children![ball(1.0, 0.0)]));
    let filter = SpatialQueryFilter::from_excluded_entities([hero]);
    assert_eq!(game.ask(move |own| own.cast_ray(Vec2::ZERO, Dir2::X, 9.0, &filter)), None);
}

#[test]
fn a_cast_is_as_accurate_however_far_it_may_go() {
    let mut game = Game::new();
    let tiles = Collider::grid(4, 8, Vec2::ONE, |_, _| Tile::SOLID).translated(vec2(10.0, -4.0));
    let corner = [(10, -4), (14, -4), (14, 9), (12, 9), (12, 4), (10, 4)];
    let corner = Collider::polygon(&corner.map(|own| IVec2::from(own).as_vec2()));
    for wall in [block(10.0, -4.0, 14.0, 4.0), tiles, corner] {
        let wall = game.spawn(wall);
        for limit in [20.0, 1e6, f32::MAX, f32::INFINITY] {
            let [ray, sweep, round] = game.ask(move |spatial| {
                let way = Dir2::new(vec2(24.0, 7.0)).unwrap();
                [
                    spatial.cast_ray(Vec2::ZERO, way, limit, ALL),
                    spatial.cast_shape(
                        &Collider::default(),
                        Vec2::ZERO,
                        FRAC_PI_4,
                        way,
                        limit,
                        ALL,
                    ),
                    spatial.cast_shape(&Collider::circle(1.0), Vec2::ZERO, 0.0, way, limit, ALL),
                ]
            });
            for (hit, reach) in [(ray, 0.0), (sweep, SQRT_2 / 2.0), (round, 1.0)] {
                let (hit, gap) = (hit.unwrap(), 10.0 - reach);
                assert!((hit.distance - gap * 25.0 / 24.0).abs() < 1e-4, "{hit:?} within {limit}");
                assert!(hit.point.abs_diff_eq(vec2(10.0, gap * 7.0 / 24.0), 1e-4), "{hit:?}");
                assert!(hit.normal.abs_diff_eq(Vec2::NEG_X, 1e-6) && !hit.is_inside);
            }
        }
        game.entity(wall).despawn();
    }
}

#[test]
fn nearest_and_contacts_point_out_of_the_collider() {
    let (mut game, [a, ..]) = row();
    game.ask(move |spatial| {
        for (y, distance) in [(3.0, 2.0), (0.75, -0.25)] {
            let hit = spatial.project_point(vec2(0.0, y), ALL).unwrap();
            assert_eq!((hit.entity, hit.distance, hit.is_inside), (a, distance, distance < 0.0));
            assert_eq!((hit.point, hit.normal), (Vec2::Y, Vec2::Y));
        }
        let (plank, above) = (Collider::rectangle(4.0, 1.0), vec2(0.0, 2.5));
        assert_eq!(spatial.nearest(&plank, above, 0.0, 0.9, ALL), None);
        assert_eq!(spatial.nearest(&plank, above, 0.0, 1.1, ALL).unwrap().distance, 1.0);
        let contacts = spatial.shape_contacts(&plank, above, Rot2::degrees(90.0), ALL);
        let same = spatial.shape_contacts(&plank, above, Quat::from_rotation_z(FRAC_PI_2), ALL);
        assert!((same[0].depth - contacts[0].depth).abs() < 1e-5);
        assert!((contacts[0].normal * contacts[0].depth).abs_diff_eq(vec2(0.0, 0.5), 1e-5));
    });
}

#[test]
fn a_nan_finds_nothing() {
    row().0.ask(|spatial| {
        let (shape, nan) = (Collider::default(), f32::NAN);
        assert_eq!(spatial.cast_ray(Vec2::NAN, Dir2::X, 9.0, ALL), None);
        assert_eq!(spatial.cast_ray(Vec2::ZERO, Dir2::X, nan, ALL), None);
        assert_eq!(spatial.cast_shape(&shape, Vec2::ZERO, 0.0, Dir2::X, nan, ALL), None);
        assert_eq!(spatial.shape_intersections(&shape, Vec2::ZERO, nan, ALL), []);
        assert_eq!(spatial.project_point(Vec2::NAN, ALL), None);
        assert_eq!(spatial.visible_area(Vec2::NAN, 9.0, ALL), []);
    });
}

#[test]
fn sight_ends_at_the_walls_of_a_scaled_room() {
    let mut game = Game::new();
    let wall = |x, y| if x % 4 == 0 || y % 4 == 0 { Tile::SOLID } else { Tile::EMPTY };
    game.spawn((
        Collider::grid(5, 5, Vec2::ONE, wall),
        Transform::from_scale(vec3(-2.0, 1.0, 1.0)),
    ));
    let guard = game.spawn(ball(-3.0, 2.5));
    let [room, cone] = game.ask(move |spatial| {
        let (eye, filter) = (vec2(-3.0, 2.5), SpatialQueryFilter::from_excluded_entities([guard]));
        [
            spatial.visible_area(eye, 99.0, &filter),
            spatial.visible_cone(eye, Dir2::X, FRAC_PI_2, 99.0, &filter),
        ]
    });
    let area = |points: &[Vec2]| {
        let next = points.iter().cycle().skip(1);
        points.iter().zip(next).map(|(a, b)| a.perp_dot(*b) / 2.0).sum::<f32>()
    };
    assert!((area(&room) - 18.0).abs() < 1e-4 && (area(&cone) - 1.0).abs() < 1e-4);
}

#[test]
fn tiles_are_counted_as_the_collider_does_however_it_is_mirrored() {
    let mut game = Game::new();
    let water = Tile::EMPTY.with_tag(7);
    let pool =
        Collider::grid(5, 3, Vec2::ONE, |x, y| if (x, y) == (1, 0) { water } else { Tile::EMPTY });
    let pool = game.spawn((pool, at(10.0, 0.0).with_scale(vec3(-2.0, -1.0, 1.0))));
    let found = game.ask(|spatial| spatial.tiles_in(Rect::new(6.5, -0.6, 7.5, -0.4), ALL));
    assert_eq!(found.len(), 1);
    assert_eq!(
        (found[0].entity, found[0].column, found[0].row, found[0].tile),
        (pool, 1, 0, water)
    );
}

#[test]
fn it_goes_with_queries_that_write() {
    fn crouch(
        spatial: SpatialQuery,
        mut own: Query<(&mut Collider, &mut Transform, &mut Character)>,
    ) {
        for (mut collider, ..) in &mut own {
            *collider =
                Collider::circle(spatial.point_intersections(Vec2::ZERO, ALL).len() as f32 * 3.0);
        }
    }
    let mut game = Game::new();
    let hero = game.spawn((ball(0.0, 0.0), Character::top_down()));
    game.0.add_systems(FixedUpdate, crouch);
    game.run(1);
    assert_eq!(game.at(2.5, 0.0), [hero]);
}

#[test]
fn a_contact_names_the_part_of_the_other() {
    let row = Collider::grid(9, 1, Vec2::ONE, |_, _| Tile::SOLID);
    let peg =
        Collider::grid(
            3,
            1,
            Vec2::splat(0.2),
            |x, _| if x == 2 { Tile::SOLID } else { Tile::EMPTY },
        );
    for (shape, own_part) in [(block(0.4, 0.0, 0.6, 0.2), 0), (peg, 2)] {
        for is_floor_first in [true, false] {
            let mut game = Game::new();
            let floor = (row.clone(), at(9.0, 0.0).with_scale(vec3(-1.0, 1.0, 1.0)));
            let first = is_floor_first.then(|| game.spawn(floor.clone()));
            let own = game.spawn((shape.clone(), at(2.0, 0.9)));
            let floor = first.unwrap_or_else(|| game.spawn(floor));
            game.run(1);
            let parts = game.ask(move |spatial| {
                [own, floor].map(|of| spatial.contacts_of(of).next().unwrap().part)
            });
            assert_eq!(parts, [6, own_part]);
        }
    }
}

#[test]
fn a_shape_fits_a_gap_of_just_its_size() {
    let mut game = Game::new();
    game.world().spawn_batch([block(-9.0, -1.0, 9.0, 0.0), block(-9.0, 2.0, 9.0, 3.0)]);
    game.spawn((ball(0.0, 1.0), Sensor));
    let fits = game.ask(|spatial| {
        [(2.0, 0.0), (2.1, 0.0), (2.1, FRAC_PI_2)].map(|(height, turn)| {
            spatial.fits(&Collider::rectangle(1.0, height), Vec2::Y, turn, ALL)
        })
    });
    assert_eq!(fits, [true, false, true]);
}
