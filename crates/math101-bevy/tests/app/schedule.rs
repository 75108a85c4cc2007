//! When the steps run, and what a system sees between them.

use bevy::prelude::*;
use math101_bevy::prelude::*;
use math101_bevy::sync_colliders;

use crate::game::{ALL, Game, at, ball, block, sorted, warnings};

#[derive(Resource, Default)]
struct Seen(Vec<usize>);

fn look(spatial: SpatialQuery, mut seen: ResMut<Seen>) {
    seen.0.push(spatial.point_intersections(vec2(50.0, 0.0), ALL).len());
}

/// What a system sees at (50, 0) right after `spawn`, in a frame without a fixed step.
fn seen_after(spawn: fn(Commands)) -> usize {
    let mut game = Game::new();
    game.0.init_resource::<Seen>().add_systems(Update, (spawn, look).chain());
    game.frame(0);
    game.world().resource::<Seen>().0[0]
}

#[test]
fn a_collider_can_be_queried_in_the_frame_of_its_spawn() {
    let ways: [fn(Commands); 8] = [
        |mut commands| _ = commands.spawn(ball(50.0, 0.0)),
        |mut commands| _ = commands.spawn(Collider::circle(1.0)).insert(at(50.0, 0.0)),
        |mut commands| _ = commands.spawn(at(50.0, 0.0)).insert(Collider::circle(1.0)),
        |mut commands| _ = commands.spawn((at(30.0, 0.0), children![ball(20.0, 0.0)])),
        |mut commands| _ = commands.spawn(children![ball(20.0, 0.0)]).insert(at(30.0, 0.0)),
        |mut commands| commands.spawn_batch([ball(0.0, 0.0), ball(50.0, 0.0), ball(9.0, 0.0)]),
        |mut commands| _ = commands.spawn(ball(0.0, 0.0)).clone_and_spawn().insert(at(50.0, 0.0)),
        |mut commands| {
            let child = commands.spawn(ball(25.0, 0.0)).id();
            commands.spawn(Transform::from_scale(Vec3::splat(2.0))).add_child(child);
        },
    ];
    assert_eq!(ways.map(seen_after), [1; 8]);
}

#[test]
fn a_collider_is_gone_as_soon_as_it_is_despawned_or_disabled() {
    let ways: [fn(Commands); 6] = [
        |mut commands| commands.spawn(ball(50.0, 0.0)).despawn(),
        |mut commands| commands.spawn((at(0.0, 0.0), children![ball(50.0, 0.0)])).despawn(),
        |mut commands| _ = commands.spawn(ball(50.0, 0.0)).remove::<Collider>(),
        |mut commands| _ = commands.spawn(ball(50.0, 0.0)).clear(),
        |mut commands| _ = commands.spawn(ball(50.0, 0.0)).insert(ColliderDisabled),
        |mut commands| {
            commands.spawn(ball(50.0, 0.0)).insert(bevy::ecs::entity_disabling::Disabled);
        },
    ];
    assert_eq!(ways.map(seen_after), [0; 6]);
}

#[test]
fn a_clone_has_a_collider_of_its_own() {
    let mut game = Game::new();
    let first = game.spawn(ball(0.0, 0.0));
    game.run(1);
    let second = game.entity(first).clone_and_spawn();
    assert_eq!(game.step(), [(true, sorted([first, second]))]);
    game.entity(second).despawn();
    assert_eq!(game.at(0.0, 0.0), [first]);
}

#[test]
fn colliders_that_are_older_than_the_plug_in_are_found() {
    let mut game = Game::with(|app: &mut App| {
        app.world_mut().spawn_batch([ball(0.0, 0.0), ball(1.0, 0.0)]);
        app.add_plugins(CollisionPlugin::default());
    });
    assert_eq!(game.step().len(), 1);
}

#[test]
fn a_sync_shows_a_move_without_a_step() {
    let mut game = Game::new();
    let (a, b) = (game.spawn(ball(0.0, 0.0)), game.spawn(ball(51.5, 0.0)));
    game.run(1);
    game.0.init_resource::<Seen>().add_systems(Update, (look, sync_colliders, look).chain());
    game.transform(a).translation.x = 50.0;
    game.frame(0);
    assert_eq!(game.world().resource::<Seen>().0, [0, 1]);
    assert_eq!((game.heard(), game.step()), (vec![], vec![(true, sorted([a, b]))]));
}

/// A hero rides a lift on a turning arm, and walks through a sensor.
fn play(frames: &[u32]) -> (Vec3, Vec<bool>) {
    #[derive(Component)]
    struct Arm;
    fn drive(mut arm: Single<&mut Transform, With<Arm>>, mut hero: Single<&mut Character>) {
        arm.rotate_z(0.002);
        hero.velocity = vec2(3.0, hero.velocity.y - 0.5);
    }
    #[derive(Resource, Default)]
    struct Log(Vec<bool>);

    let mut game = Game::new();
    game.0.init_resource::<Log>().add_systems(FixedUpdate, drive);
    game.0.add_observer(|_: On<CollisionStart>, mut log: ResMut<Log>| log.0.push(true));
    game.0.add_observer(|_: On<CollisionEnd>, mut log: ResMut<Log>| log.0.push(false));
    game.spawn((Arm, at(0.0, 0.0), children![(block(-9.0, -1.0, 9.0, 0.0), at(5.0, 0.0))]));
    game.spawn((block(2.0, 1.5, 2.1, 9.0), Sensor));
    let hero = game.spawn((ball(0.0, 1.0), Character::platformer()));
    frames.iter().for_each(|&steps| game.frame(steps));
    (game.transform(hero).translation, game.world().remove_resource::<Log>().unwrap().0)
}

#[test]
fn zero_or_several_steps_in_a_frame_give_the_same_game() {
    let steady = play(&[1; 90]);
    assert!(steady.0.x > 3.5 && steady.0.y > 1.5);
    assert_eq!(steady.1, [true, true, false, false]);
    assert_eq!(play(&[0, 0, 3, 0, 1, 5].repeat(10)), steady);
    assert_eq!(play(&[15; 6]), steady);
}

#[test]
fn a_motion_waits_for_a_step_and_is_made_once() {
    let mut game = Game::new();
    let hero = game.spawn((ball(0.0, 0.0), Character::top_down()));
    for steps in [0, 0, 4] {
        game.character(hero).move_by(Vec2::X);
        game.frame(steps);
    }
    game.assert_at(hero, 3.0, 0.0);
}

#[test]
fn it_runs_in_another_schedule_and_before_transforms_propagate() {
    let mut game = Game::with(CollisionPlugin::new(PostUpdate));
    let hero = game.spawn((ball(0.0, 0.0), Character::top_down().with_velocity(Vec2::X * 64.0)));
    game.frame(3);
    game.assert_at(hero, 3.0, 0.0);
}

#[test]
fn systems_can_be_ordered_between_the_sets() {
    let mut game = Game::new();
    game.0.init_resource::<Seen>();
    use CollisionSystems::{Detect, Move, Prepare};
    let looks =
        (look.before(Prepare), look.after(Prepare).before(Move), look.after(Move).before(Detect));
    game.0.add_systems(FixedPostUpdate, looks);
    let moved = game.spawn((ball(0.0, 0.0), Sensor));
    game.spawn((ball(0.0, 0.0), Character::top_down().with_velocity(Vec2::X * 50.0 * 64.0)));
    game.transform(moved).translation.x = 50.0;
    game.run(1);
    assert_eq!(game.world().resource::<Seen>().0, [0, 1, 2]);
}

#[test]
fn a_command_without_the_plug_in_warns() {
    Game::new(); // for its logger
    World::new().spawn(ball(0.0, 0.0)).carve(&Collider::circle(1.0), Vec2::X).teleport(Vec2::Y);
    assert!(!warnings("the app has no `CollisionPlugin`").is_empty());
}
