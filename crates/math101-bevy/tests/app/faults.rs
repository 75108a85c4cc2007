//! Bad input warns once, by name, and is left out until it is mended.

use bevy::prelude::*;
use math101_bevy::prelude::*;

use crate::game::{ALL, Change, Game, assert_one_warning, at, ball, block, sorted, warnings};

#[test]
fn a_bad_transform_leaves_the_collider_out_until_it_is_mended() {
    type Spoil = fn(&mut Transform);
    let faults: [(Spoil, &str); 9] = [
        (|own| own.translation.x = f32::NAN, "NaN"),
        (|own| own.translation.y = f32::INFINITY, "infinity"),
        (|own| own.translation.z = f32::NAN, "NaN"),
        (|own| own.translation.x = f32::MAX, "infinity"),
        (|own| own.rotation.w = f32::NAN, "NaN"),
        (|own| own.scale.y = f32::NAN, "NaN"),
        (|own| own.scale = Vec3::splat(1e38), "infinity"),
        (|own| own.scale.x = 0.0, "is zero"),
        (|own| own.scale.y = 0.0, "is zero"),
    ];
    for (is_on_parent, is_character) in [(false, false), (true, false), (false, true), (true, true)]
    {
        let mut game = Game::new();
        let parent = game.spawn(Transform::IDENTITY);
        let own = game.spawn((ball(0.0, 0.0), Name::new("wobbly")));
        let other = game.spawn((ball(1.0, 0.0), Sensor));
        if is_on_parent {
            game.entity(own).insert(ChildOf(parent));
        }
        if is_character {
            game.entity(own).insert(Character::top_down());
        }
        game.step();
        let broken = if is_on_parent { parent } else { own };
        for (spoil, cause) in faults {
            spoil(&mut game.transform(broken));
            assert_eq!(game.step(), [(false, sorted([own, other]))], "{cause}");
            for _ in 0..3 {
                game.transform(broken).set_changed();
                game.run(1);
            }
            assert_one_warning("wobbly", cause);
            *game.transform(broken) = Transform::IDENTITY;
            assert_eq!(game.step(), [(true, sorted([own, other]))]);
        }
    }
}

#[test]
fn a_bad_shape_is_left_out_until_it_is_replaced() {
    let bow_tie = [vec2(0.0, 0.0), vec2(2.0, 2.0), vec2(2.0, 0.0), vec2(0.0, 3.0)];
    let solid = |_, _| Tile::SOLID;
    let planks = Collider::grid(1, 1, Vec2::ONE, |_, _| Tile::SOLID.one_way(Dir2::Y));
    let shapes = [
        (Collider::circle(-1.0), "negative"),
        (Collider::circle(f32::NAN), "NaN"),
        (Collider::rectangle(1.0, -1.0), "negative"),
        (Collider::rectangle(f32::NAN, 1.0), "NaN"),
        (Collider::round_rectangle(1.0, 1.0, -0.1), "negative"),
        (Collider::capsule(-1.0, 1.0), "negative"),
        (Collider::capsule(1.0, f32::INFINITY), "infinity"),
        (Collider::segment(Vec2::ZERO, vec2(1.0, f32::NAN)), "NaN"),
        (Collider::ellipse(1.0, 0.0), "area"),
        (Collider::triangle(Vec2::ZERO, Vec2::X, Vec2::X * 2.0), "area"),
        (Collider::regular_polygon(1.0, u32::MAX), "sides"),
        (Collider::regular_polygon(1.0, 0), "points"),
        (Collider::polygon(&bow_tie), "cross"),
        (Collider::polyline(&[]), "two"),
        (Collider::grid(u32::MAX, 9, Vec2::ONE, solid), "4294967295"),
        (Collider::grid(1, 1, Vec2::ZERO, solid), "tile size"),
        (Collider::grid(1, 1, Vec2::ONE, solid).translated(Vec2::NAN), "NaN"),
        (Collider::circle(1.0).translated(Vec2::NAN), "NaN"),
        (Collider::compound([(Vec2::ZERO, 0.0, Collider::circle(-1.0))]), "negative"),
        (Collider::compound([(Vec2::ZERO, 0.0, planks)]), "one-way"),
        (Annulus::new(2.0, 1.0).into(), "negative"),
        (Arc2d::new(1.0, f32::NAN).into(), "NaN"),
    ];
    let mut game = Game::new();
    for (shape, cause) in shapes {
        assert!(shape.error().is_some() && shape.outlines().is_empty(), "{shape:?}");
        // The name comes after the collider, as it may in a game.
        let entity = game.world().spawn(shape.clone()).insert(Name::new("misshapen")).id();
        game.run(3);
        assert_one_warning("misshapen", cause);
        assert!(game.ask(|spatial| spatial.world().is_empty()));
        *game.world().get_mut(entity).unwrap() = Collider::circle(1.0);
        game.run(1);
        assert_eq!(game.at(0.0, 0.0), [entity]);
        assert_eq!(game.ask(move |own| own.shape_intersections(&shape, Vec2::ZERO, 0.0, ALL)), []);
        game.entity(entity).despawn();
    }
}

#[test]
fn a_fault_that_is_mended_before_a_step_is_not_logged() {
    let mut game = Game::new();
    let flat = Transform::from_scale(Vec3::ZERO);
    let entity = game.spawn((Collider::circle(1.0), flat, Name::new("sprout")));
    game.transform(entity).scale = Vec3::ONE;
    game.run(1);
    assert_eq!((game.at(0.0, 0.0), warnings("sprout")), (vec![entity], vec![]));
}

#[test]
fn ancestors_in_a_cycle_do_not_hang() {
    let mut game = Game::new();
    let ring = [0; 3].map(|_| game.spawn(Transform::IDENTITY));
    let own = game.spawn((ball(0.0, 0.0), ChildOf(ring[1]), Name::new("dizzy")));
    game.run(1);
    (0..3).for_each(|index| _ = game.entity(ring[index]).insert(ChildOf(ring[(index + 1) % 3])));
    game.world().run_schedule(FixedPostUpdate);
    assert_one_warning("dizzy", "cycle");
    assert_eq!(game.at(0.0, 0.0), []);
    game.entity(ring[0]).remove::<ChildOf>();
    game.run(1);
    assert_eq!(game.at(0.0, 0.0), [own]);
}

#[test]
fn a_very_deep_hierarchy_overflows_no_stack() {
    let mut game = Game::new();
    let root = game.spawn(Transform::IDENTITY);
    let tip = (0..20_000).fold(root, |parent, _| game.spawn((at(1.0, 0.0), ChildOf(parent))));
    game.entity(tip).insert(Collider::circle(1.0));
    game.transform(root).translation.y = 5.0;
    // Not a whole frame: Bevy's own propagation is recursive.
    game.world().run_schedule(FixedPostUpdate);
    assert_eq!(game.at(20_000.0, 5.0), [tip]);
}

#[test]
fn a_sheared_grid_with_one_way_tiles_says_so() {
    let mut game = Game::new();
    let planks = Collider::grid(2, 1, Vec2::ONE, |_, _| Tile::SOLID.one_way(Dir2::Y));
    let turned = Transform::from_rotation(Quat::from_rotation_z(0.5));
    let child = (planks, turned, Name::new("askew"));
    game.spawn((Transform::from_scale(vec3(2.0, 1.0, 1.0)), children![child]));
    game.run(2);
    assert_one_warning("askew", "sheared");
}

#[test]
fn a_character_that_cannot_move_says_why() {
    let mut game = Game::new();
    let walker = Character::top_down().with_velocity(Vec2::X * 64.0);
    let hero = game.spawn((walker, Name::new("stuck"), children![(ball(0.0, 0.0), Sensor)]));
    game.run(3);
    assert_one_warning("stuck", "no `Collider` of its own");
    game.entity(hero).insert(Collider::circle(1.0));
    game.run(1);
    game.entity(hero).carve(&Collider::circle(1.0), Vec2::X);
    assert_one_warning("stuck", "must stay convex");
    game.character(hero).velocity.y = f32::NAN;
    game.run(3);
    assert_one_warning("stuck", "NaN");
    game.character(hero).velocity = Vec2::X * 64.0;
    game.run(1);
    game.entity(hero).insert(Collider::from(Annulus::new(1.0, 2.0)));
    game.run(3);
    assert_one_warning("stuck", "convex");
    game.assert_at(hero, 2.0, 0.0);

    game.spawn((ball(9.0, 9.0), Conveyor(Vec2::NAN), Name::new("jammed")));
    game.run(3);
    assert_one_warning("jammed", "NaN");
}

#[test]
fn a_command_that_cannot_be_done_changes_nothing() {
    let mut game = Game::new();
    let grid = Collider::grid(2, 2, Vec2::ONE, |_, _| Tile::SOLID);
    let commands: [(&Collider, Change, &str); 7] = [
        (&grid, |own| _ = own.set_tile(2, 0, Tile::EMPTY), "outside"),
        (&grid, |own| _ = own.set_tile(0, 0, Tile::slope(0.0, 9.0)), "tile"),
        (&grid, |own| _ = own.carve(&Collider::circle(1.0), Vec2::ZERO), "set_tile"),
        (&block(0.0, 0.0, 2.0, 2.0), |own| _ = own.set_tile(0, 0, Tile::EMPTY), "not a grid"),
        (&block(0.0, 0.0, 2.0, 2.0), |own| _ = own.carve(&Collider::default(), Vec2::NAN), "NaN"),
        (
            &block(0.0, 0.0, 2.0, 2.0),
            |own| _ = own.fill(&Collider::circle(-1.0), Vec2::X),
            "negative",
        ),
        (&grid, |own| _ = own.teleport(Vec2::NAN), "the position"),
    ];
    for (shape, command, cause) in commands {
        for transform in [Transform::IDENTITY, Transform::from_scale(Vec3::splat(2.0))] {
            let entity = game.spawn((shape.clone(), transform, Name::new("stubborn")));
            command(&mut game.entity(entity));
            assert_one_warning("stubborn", cause);
            assert_eq!((game.get(entity), game.get(entity)), (shape, &transform));
            assert_eq!(game.at(0.25, 0.25), [entity]);
            game.entity(entity).despawn();
        }
    }
}

#[test]
fn a_command_on_a_despawned_entity_does_nothing() {
    let mut game = Game::new();
    let entity = game.spawn(ball(0.0, 0.0));
    let mut commands = game.world().commands();
    commands.entity(entity).despawn();
    commands.entity(entity).teleport(Vec2::X).carve(&Collider::default(), Vec2::X);
    game.world().flush();
    assert_eq!(game.at(1.0, 0.0), []);
}
