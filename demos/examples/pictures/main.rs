//! Redraws all pictures of the README and the manual: `cargo run --release --example pictures [FOLDER]`.

mod geometry;
mod minkowski;

use std::error::Error;
use std::path::PathBuf;

use math101_demos::palette::{BACKGROUND, FAINT};
use math101_demos::{LAYOUT, every_run};
use math101_draw::prelude::*;

/// The demos and lessons that the manual shows, and at which frame.
const SHOTS: &[(&str, u32)] = &[
    ("playground", 0),
    ("asteroids", 230),
    ("beam", 60),
    ("spacewar", 85),
    ("platformer", 100),
    ("slicer", 205),
    ("craters", 145),
    ("swarm", 230),
    ("horde", 420),
    ("toy", 190),
    ("explore", 36),
    ("vectors", 0),
    ("spokes", 70),
    ("dot", 0),
    ("bezier", 130),
    ("skeleton", 0),
    ("matrices", 0),
    ("sweeps", 100),
    ("axes", 0),
    ("booleans", 0),
    ("sight", 0),
    ("chasers", 200),
    ("timestep", 50),
    ("precision", 100),
];

fn main() -> Result<(), Box<dyn Error>> {
    let folder = std::env::args_os().nth(1).map_or("docs/pictures".into(), PathBuf::from);
    std::fs::create_dir_all(&folder)?;
    let figures = [
        ("outline", geometry::outline()?),
        ("ghost-collision", geometry::ghost_collision()?),
        ("normal-cones", geometry::normal_cones()?),
        ("depths", geometry::depths()?),
        ("minkowski", minkowski::walk()?),
    ];
    for (name, canvas) in figures {
        canvas.save_png(folder.join(name).with_extension("png"))?;
    }
    let mut canvas = Canvas::new(LAYOUT.x as u32, LAYOUT.y as u32)?;
    for (name, mut run) in every_run() {
        let Some(&(_, frames)) = SHOTS.iter().find(|shot| shot.0 == name) else { continue };
        run.play(frames);
        run.paint(&mut canvas);
        canvas.save_png(folder.join(name).with_extension("png"))?;
    }
    Ok(())
}

type Figure = Result<Canvas, Box<dyn Error>>;

/// An empty figure that shows 36 by 12 units from the origin, with captions spread under it.
fn figure(captions: &[&str]) -> Figure {
    let mut canvas = Canvas::new(900, 300)?;
    *canvas.camera_mut() =
        Camera::fit(canvas.size(), &Aabb::from_corners(Vec2::ZERO, vec2(36.0, 12.0)));
    canvas.clear(BACKGROUND);
    for (index, caption) in captions.iter().enumerate() {
        let x = 900.0 * (index as f32 + 0.5) / captions.len() as f32;
        canvas.screen().text(
            vec2(x, 290.0),
            caption,
            TextStyle::new(FAINT, 14.0).anchor(vec2(0.5, 1.0)),
        );
    }
    Ok(canvas)
}
