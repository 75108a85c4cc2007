//! The debug view, as far as the lines that Bevy's renderer would be given.

use std::any::TypeId;

use bevy::asset::AssetPlugin;
use bevy::camera::CameraProjection;
use bevy::gizmos::{GizmoHandles, GizmoPlugin};
use bevy::prelude::*;
use math101_bevy::prelude::*;

use crate::game::{Game, at, block};

fn game_with(projection: impl CameraProjection, transform: Transform) -> (Game, Entity) {
    let ours = (CollisionDebugPlugin, CollisionPlugin::default());
    let mut game = Game::with((ours, AssetPlugin::default(), GizmoPlugin));
    let (mut camera, mut projection) = (Camera::default(), projection);
    projection.update(200.0, 100.0);
    camera.computed.clip_from_view = projection.get_clip_from_view();
    let camera = game.spawn((camera, transform));
    (game, camera)
}

/// The ends of the lines of one colour, after a frame.
fn drawn(game: &mut Game, color: Option<Color>) -> Vec<Vec2> {
    game.run(1);
    let world = game.0.world();
    let handle = &world.resource::<GizmoHandles>().handles()[&TypeId::of::<CollisionGizmos>()];
    let Some(handle) = handle else { return Vec::new() };
    let buffer = world.resource::<Assets<GizmoAsset>>().get(handle).unwrap().buffer();
    let ends = buffer.list_positions.iter().zip(&buffer.list_colors);
    ends.filter(|(_, own)| **own == color.unwrap().into()).map(|(end, _)| end.xy()).collect()
}

#[test]
fn each_kind_is_drawn_in_its_colour_where_it_stands() {
    let (mut game, _) = game_with(OrthographicProjection::default_2d(), Transform::IDENTITY);
    let (unit, colors) = (block(0.0, 0.0, 1.0, 1.0), CollisionGizmos::default());
    game.spawn((unit.clone(), at(10.0, 0.0).with_scale(vec3(-2.0, 3.0, 1.0))));
    game.spawn((unit.clone(), at(20.0, 0.0), Character::top_down()));
    game.spawn((unit.clone(), at(20.5, 0.0), Sensor));
    game.spawn((unit, at(30.0, 0.0), OneWay::UP));
    let boxes = [
        (colors.solid, Rect::new(8.0, 0.0, 10.0, 3.0)),
        (colors.character, Rect::new(20.0, 0.0, 21.0, 1.0)),
        (colors.sensor, Rect::new(20.5, 0.0, 21.5, 1.0)),
        (colors.one_way, Rect::new(30.0, 0.0, 31.0, 1.0)),
    ];
    for (color, bounds) in boxes {
        let ends = drawn(&mut game, color);
        assert_eq!(ends.iter().fold(Rect::EMPTY, |own, &end| own.union_point(end)), bounds);
    }
    assert!(!drawn(&mut game, colors.contact).is_empty());

    let mut store = game.world().resource_mut::<GizmoConfigStore>();
    store.config_mut::<CollisionGizmos>().1.sensor = None;
    assert!(
        drawn(&mut game, colors.sensor).is_empty() && !drawn(&mut game, colors.solid).is_empty()
    );
    game.world().resource_mut::<GizmoConfigStore>().config_mut::<CollisionGizmos>().0.enabled =
        false;
    assert!(drawn(&mut game, colors.solid).is_empty());
}

#[test]
fn only_what_an_active_camera_sees_is_drawn() {
    let perspective =
        PerspectiveProjection { fov: std::f32::consts::FRAC_PI_2, ..Default::default() };
    let games = [
        game_with(OrthographicProjection::default_2d(), at(1000.0, 0.0)),
        game_with(perspective, Transform::from_xyz(1000.0, 0.0, 50.0)),
    ];
    for (mut game, camera) in games {
        for (x, y) in [(0.0, 0.0), (1095.0, 45.0), (1105.0, 0.0), (1000.0, 55.0)] {
            game.spawn((Collider::default(), at(x, y)));
        }
        let color = CollisionGizmos::default().solid;
        let ends = drawn(&mut game, color);
        assert!(
            ends.len() == 8 && ends.iter().all(|end| end.distance(vec2(1095.0, 45.0)) < 1.0),
            "{ends:?}"
        );
        game.world().get_mut::<Camera>(camera).unwrap().is_active = false;
        assert!(drawn(&mut game, color).is_empty());
    }
}

#[test]
fn without_gizmos_it_only_warns() {
    Game::with((CollisionDebugPlugin, CollisionPlugin::default())).run(1);
    crate::game::assert_one_warning("CollisionDebugPlugin", "GizmoPlugin");
}
