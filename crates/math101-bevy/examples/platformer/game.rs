//! Run over a hill, shove a crate into a pit, and ride a lift up to the coin.

use bevy::prelude::*;
use math101_bevy::prelude::*;

const CRATES: u32 = 1 << 1;
const START: Vec2 = vec2(24.0, 25.0);
const MAP: [&[u8]; 3] = [b"#../##\\........#", b"##########.###.#", b"################"];

#[derive(Component)]
pub(crate) struct Hero;

#[derive(Component)]
struct Lift;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(CollisionPlugin::default());
    app.add_systems(Startup, setup).add_systems(FixedUpdate, (fall, steer, run_lift).chain());
}

fn setup(mut commands: Commands) {
    let tile = |column: u32, row: u32| match MAP[2 - row as usize][column as usize] {
        b'#' => Tile::SOLID,
        b'/' => Tile::slope(0.0, 1.0),
        b'\\' => Tile::slope(1.0, 0.0),
        _ => Tile::EMPTY,
    };
    let at = |x: f32, y: f32| Transform::from_xyz(x, y, 0.0);
    commands.spawn((Collider::grid(16, 3, Vec2::splat(16.0), tile), at(0.0, -16.0)));
    commands.spawn((Lift, Collider::rectangle(16.0, 4.0), OneWay::UP, at(232.0, 14.0)));
    commands.spawn((Collider::circle(4.0), Sensor, at(232.0, 80.0))).observe(collect);

    let load = (Character::platformer(), CollisionLayers::new(CRATES, LayerMask::ALL));
    commands.spawn((Collider::rectangle(15.0, 15.0), load, at(140.0, 24.0)));
    let hero = Character::platformer().step_height(3.0).pushes(CRATES);
    commands.spawn((Hero, Collider::capsule(5.0, 6.0), hero, at(START.x, START.y)));
}

fn fall(time: Res<Time>, mut characters: Query<&mut Character>) {
    for mut character in &mut characters {
        character.velocity.y -= 900.0 * time.delta_secs();
    }
}

fn steer(
    keys: Res<ButtonInput<KeyCode>>,
    hero: Single<(Entity, &mut Character), With<Hero>>,
    mut commands: Commands,
) {
    let (entity, mut hero) = hero.into_inner();
    let held = |key: KeyCode| f32::from(keys.pressed(key));
    hero.velocity.x = 80.0 * (held(KeyCode::ArrowRight) - held(KeyCode::ArrowLeft));
    if hero.ground().is_some() && keys.pressed(KeyCode::Space) {
        hero.velocity.y = 220.0;
    }
    if keys.pressed(KeyCode::ArrowDown) {
        hero.drop_through();
    }
    if hero.is_crushed() || keys.pressed(KeyCode::KeyR) {
        commands.entity(entity).teleport(START);
    }
}

fn run_lift(time: Res<Time>, mut lift: Single<&mut Transform, With<Lift>>) {
    lift.translation.y = 39.0 - 25.0 * ops::cos(time.elapsed_secs());
}

fn collect(start: On<CollisionStart>, hero: Query<&Hero>, mut commands: Commands) {
    if hero.contains(start.collider2) {
        commands.entity(start.collider1).despawn();
    }
}
