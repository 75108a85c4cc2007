//! Runs a game without a window, and presses its keys.

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;

pub(crate) fn start(game: fn(&mut App)) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, game));
    app.init_resource::<ButtonInput<KeyCode>>()
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    app.finish();
    app.update();
    app
}

/// Holds `keys` for this many steps of 1/64 s, and returns where the entity with an `H` ends.
pub(crate) fn hold<H: Component>(app: &mut App, keys: &[KeyCode], steps: u32, aim: &str) -> Vec2 {
    let mut input = app.world_mut().resource_mut::<ButtonInput<KeyCode>>();
    input.reset_all();
    keys.iter().for_each(|&key| input.press(key));
    (0..steps).for_each(|_| app.update());
    let mut heroes = app.world_mut().query_filtered::<&Transform, With<H>>();
    let position = heroes.single(app.world()).expect("there is one hero").translation.xy();
    println!("{aim}: the hero is at {position:.1}");
    position
}
