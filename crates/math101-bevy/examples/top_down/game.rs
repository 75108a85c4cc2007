//! Shoot through a wall, and fetch the key. A guard sends back whom it sees.

use bevy::prelude::*;
use math101_bevy::prelude::*;

const START: Vec2 = vec2(24.0, 24.0);
const MAP: [&[u8]; 5] = [b"##########", b"#...#....#", b"#...#.##.#", b"#...#....#", b"##########"];

#[derive(Component)]
pub(crate) struct Hero;

#[derive(Component)]
struct Guard;

#[derive(Component)]
pub(crate) struct Key;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(CollisionPlugin::default()).add_systems(Startup, setup);
    app.add_systems(FixedUpdate, (steer, shoot, watch, take_key).chain());
}

fn setup(mut commands: Commands) {
    let is_wall = |column: u32, row: u32| MAP[4 - row as usize][column as usize] == b'#';
    let tile = |column: u32, row: u32| if is_wall(column, row) { Tile::SOLID } else { Tile::EMPTY };
    let at = |x: f32, y: f32| Transform::from_xyz(x, y, 0.0);
    commands.spawn(Collider::grid(10, 5, Vec2::splat(16.0), tile));
    commands.spawn((Guard, Collider::circle(6.0), at(136.0, 56.0)));
    commands.spawn((Key, Collider::from(Rhombus::new(6.0, 10.0)), Sensor, at(116.0, 24.0)));
    let hero = Character::top_down().corner_nudge(4.0);
    commands.spawn((Hero, Collider::circle(6.0), hero, at(START.x, START.y)));
}

fn steer(keys: Res<ButtonInput<KeyCode>>, mut hero: Single<&mut Character, With<Hero>>) {
    let held = |key: KeyCode| f32::from(keys.pressed(key));
    let right = held(KeyCode::ArrowRight) - held(KeyCode::ArrowLeft);
    let up = held(KeyCode::ArrowUp) - held(KeyCode::ArrowDown);
    hero.velocity = vec2(right, up).normalize_or_zero() * 64.0;
}

fn shoot(
    keys: Res<ButtonInput<KeyCode>>,
    spatial: SpatialQuery,
    hero: Single<(Entity, &Transform), With<Hero>>,
    mut commands: Commands,
) {
    let filter = SpatialQueryFilter::SOLID.with_excluded_entities([hero.0]);
    if keys.pressed(KeyCode::Space)
        && let Some(hit) = spatial.cast_ray(hero.1.translation.xy(), Dir2::X, 48.0, &filter)
        && let Some(cell) = spatial.tile(hit.entity, hit.part)
    {
        commands.entity(cell.entity).set_tile(cell.column, cell.row, Tile::EMPTY);
    }
}

fn watch(
    spatial: SpatialQuery,
    guard: Single<(Entity, &Transform), With<Guard>>,
    hero: Single<(Entity, &Transform), With<Hero>>,
    mut commands: Commands,
) {
    let (eye, target) = (guard.1.translation.xy(), hero.1.translation.xy());
    let filter = SpatialQueryFilter::SOLID.with_excluded_entities([guard.0]);
    let seen =
        Dir2::new(target - eye).ok().and_then(|way| spatial.cast_ray(eye, way, 99.0, &filter));
    if seen.is_some_and(|hit| hit.entity == hero.0) {
        commands.entity(hero.0).teleport(START);
    }
}

fn take_key(mut starts: MessageReader<CollisionStart>, keys: Query<&Key>, mut commands: Commands) {
    for start in starts.read().flat_map(CollisionStart::both_ways) {
        if keys.contains(start.collider1) && start.body2.is_some() {
            commands.entity(start.collider1).despawn();
        }
    }
}
