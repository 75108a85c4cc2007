//! Starts a demo as its command line asks.

use std::error::Error;
use std::path::{self, Path};
use std::process::ExitCode;

use math101_draw::WindowError;
use math101_draw::prelude::*;

use crate::options::{HELP, Options};

const WIDTH: u32 = 960;
const HEIGHT: u32 = 540;
const HZ: u32 = 60;

/// The whole of a demo's `main`: runs `game` in a window, or writes a picture of it.
pub fn launch(name: &str, about: &str, game: impl Game) -> ExitCode {
    match try_launch(name, about, game) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{name}: {error}");
            ExitCode::FAILURE
        }
    }
}

fn try_launch(name: &str, about: &str, game: impl Game) -> Result<(), Box<dyn Error>> {
    let options = Options::parse(lexopt::Parser::from_env())
        .map_err(|error| format!("{error} (try --help)"))?;
    if options.help {
        println!("{about}\n\nUsage: {name} [options]\n\n{HELP}");
        return Ok(());
    }
    let frames = options.frames.unwrap_or(0);
    if let Some(path) = &options.png {
        return picture(game, frames, path);
    }

    let mut demo = Demo { game, frames_left: options.frames };
    match Window::new(format!("math101 {name}")).size(WIDTH, HEIGHT).hz(HZ).run(&mut demo) {
        Err(reason @ WindowError::NoDisplay(_)) => {
            let path = path::absolute(format!("{name}.png"))?;
            picture(demo.game, frames, &path).map_err(|error| format!("{reason}, and {error}"))?;
            println!("{name}: {reason}, so here is a picture: {}", path.display());
            Ok(())
        }
        outcome => Ok(outcome?),
    }
}

fn picture(mut game: impl Game, frames: u32, path: &Path) -> Result<(), Box<dyn Error>> {
    let untouched = Input::default();
    (0..frames).for_each(|_| game.update(&untouched, 1.0 / HZ as f32));
    let mut canvas = Canvas::new(WIDTH, HEIGHT)?;
    *canvas.camera_mut() = game.camera(canvas.size());
    game.draw(&mut canvas);
    Ok(canvas.save_png(path)?)
}

/// A game that Escape or `--frames` ends.
struct Demo<G> {
    game: G,
    frames_left: Option<u32>,
}

impl<G: Game> Game for Demo<G> {
    fn update(&mut self, input: &Input, seconds: f32) {
        self.game.update(input, seconds);
        self.frames_left = if input.was_pressed(Button::Escape) {
            Some(0)
        } else {
            self.frames_left.map(|frames| frames.saturating_sub(1))
        };
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.game.draw(canvas);
    }

    fn camera(&self, screen_size: Vec2) -> Camera {
        self.game.camera(screen_size)
    }

    fn should_quit(&self) -> bool {
        self.frames_left == Some(0) || self.game.should_quit()
    }
}
