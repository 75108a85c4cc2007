//! Plays the top-down game of `game.rs` by a script.

mod game;
#[path = "../headless.rs"]
mod headless;

use bevy::prelude::KeyCode::{ArrowRight, ArrowUp, Space};
use bevy::prelude::*;
use game::{Hero, Key};
use headless::hold;

fn main() {
    let app = &mut headless::start(game::plugin);
    let is_at = |at: Vec2, x: f32, y: f32| at.abs_diff_eq(vec2(x, y), 0.1);
    let keys = |app: &mut App| app.world_mut().query::<&Key>().iter(app.world()).count();
    assert!(is_at(hold::<Hero>(app, &[ArrowRight, ArrowUp], 70, "into the corner"), 58.0, 58.0));
    assert!(is_at(hold::<Hero>(app, &[Space], 1, "a hole in the guard's view"), 24.0, 24.0));
    assert!(is_at(hold::<Hero>(app, &[ArrowRight], 50, "against the wall"), 58.0, 24.0));
    hold::<Hero>(app, &[Space], 1, "a hole out of its view");
    assert_eq!(keys(app), 1);
    assert!(is_at(hold::<Hero>(app, &[ArrowRight], 54, "through it, to the key"), 112.0, 24.0));
    assert_eq!(keys(app), 0);
}

#[test]
fn the_script_wins_the_game() {
    main();
}
