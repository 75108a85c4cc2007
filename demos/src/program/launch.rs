//! Starts a demo as its command line asks.

use std::error::Error;
use std::path;
use std::process::ExitCode;

use math101_draw::WindowError;
use math101_draw::prelude::*;

use super::animation;
use super::options::{self, Options};
use crate::{HZ, LAYOUT, Program, Run};

const GIF_FRAMES: u32 = 5 * HZ;

/// The whole of a demo's `main`: runs it in a window, or writes pictures of it.
#[must_use]
pub fn launch(program: &Program) -> ExitCode {
    match try_launch(program) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{}: {error}", program.name);
            ExitCode::FAILURE
        }
    }
}

fn try_launch(program: &Program) -> Result<(), Box<dyn Error>> {
    let mut options = Options::parse(lexopt::Parser::from_env(), program)
        .map_err(|error| format!("{error} (try --help)"))?;
    if options.help {
        println!("{}", options::help(program));
        return Ok(());
    }
    let mut run = match program.open.zip(options.file.as_ref()) {
        Some((open, file)) => Run::of(program, options.seed, open(file, &options.rules)?),
        None => Run::new(program, options.seed, options.page),
    };
    if options.png.is_some() || options.gif.is_some() {
        return write_files(&mut run, &options);
    }

    let name = program.name;
    run.frames_left = options.frames;
    run.is_live = true;
    let window = Window::new(format!("math101 {name}")).size(LAYOUT.x as u32, LAYOUT.y as u32);
    match window.keep_layout().hz(HZ).run(&mut run) {
        Err(reason @ WindowError::NoDisplay(_)) => {
            let path = path::absolute(format!("{name}.png"))?;
            options.png = Some(path.clone());
            run.is_live = false;
            write_files(&mut run, &options).map_err(|error| format!("{reason}, and {error}"))?;
            println!("{name}: {reason}, so here is a picture: {}", path.display());
            Ok(())
        }
        outcome => Ok(outcome?),
    }
}

fn write_files(run: &mut Run, options: &Options) -> Result<(), Box<dyn Error>> {
    let mut canvas = Canvas::new(LAYOUT.x as u32, LAYOUT.y as u32)?;
    match &options.gif {
        Some(path) => {
            animation::record(run, &mut canvas, options.frames.unwrap_or(GIF_FRAMES), path)
                .map_err(|error| format!("cannot write {}: {error}", path.display()))?
        }
        None => run.play(options.frames.unwrap_or(0)),
    }
    if let Some(path) = &options.png {
        run.paint(&mut canvas);
        canvas.save_png(path)?;
    }
    Ok(())
}
