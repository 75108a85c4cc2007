//! Plays the platformer of `game.rs` by a script.

mod game;
#[path = "../headless.rs"]
mod headless;

use bevy::prelude::KeyCode::{ArrowDown, ArrowRight, KeyR, Space};
use bevy::prelude::*;
use game::Hero;
use headless::hold;
use math101_bevy::Sensor;

fn main() {
    let app = &mut headless::start(game::plugin);
    let is_at = |at: Vec2, x: f32, y: f32| at.abs_diff_eq(vec2(x, y), 0.1);
    assert!(is_at(hold::<Hero>(app, &[ArrowRight], 44, "up the hill"), 79.0, 40.0));
    assert!(is_at(hold::<Hero>(app, &[ArrowRight], 150, "over the crate in the pit"), 235.0, 8.0));
    assert!(is_at(hold::<Hero>(app, &[], 190, "waiting for the lift"), 235.0, 8.0));
    assert!(hold::<Hero>(app, &[Space], 12, "jumping up through it").y > 30.0);
    let coins = |app: &mut App| app.world_mut().query::<&Sensor>().iter(app.world()).count();
    assert_eq!(coins(app), 1);
    assert!(hold::<Hero>(app, &[], 205, "riding it to the coin").y > 73.0);
    assert_eq!(coins(app), 0);
    assert!(hold::<Hero>(app, &[ArrowDown], 60, "dropping through it").y < 8.1);
    assert!(hold::<Hero>(app, &[KeyR], 1, "starting again").x < 25.0);
}

#[test]
fn the_script_wins_the_game() {
    main();
}
