//! The games. Each has its rules first, and their tests at its end.

pub(crate) mod asteroids;
pub(crate) mod beam;
mod chunk;
pub(crate) mod craters;
pub(crate) mod platformer;
mod ship;
pub(crate) mod slicer;
pub(crate) mod spacewar;
mod sparks;
pub(crate) mod swarm;
pub(crate) mod toy;

use math101_collide::prelude::*;
use math101_draw::prelude::Camera;

use crate::ui;

/// The playing field of the single-screen games. It has the aspect ratio of [`ui::stage`].
const FIELD: Aabb = Aabb::from_corners(vec2(-15.0, -8.0), vec2(15.0, 8.0));

fn whole_field(screen_size: Vec2) -> Camera {
    ui::fit(screen_size, &ui::stage(screen_size), &FIELD)
}

/// Every position at which something with this bounding `radius` is visible, on a field that wraps
/// around.
fn copies(position: Vec2, radius: f32) -> impl Iterator<Item = Vec2> {
    let across = -FIELD.size() * position.signum();
    let all = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|which| position + across * which);
    all.into_iter().filter(move |&at| overlaps(&Circle::new(at, radius), &FIELD))
}

/// The character at a cell. Maps are written top row first, but row 0 is the bottom one.
fn letter(map: &[&str], column: u32, row: u32) -> u8 {
    map[map.len() - 1 - row as usize].as_bytes()[column as usize]
}

/// The centres of the cells that hold `wanted`.
fn places(map: &'static [&str], wanted: u8) -> impl Iterator<Item = Vec2> + Clone {
    let cells = (0..map[0].len() as u32).flat_map(|x| (0..map.len() as u32).map(move |y| (x, y)));
    cells
        .filter(move |&(x, y)| letter(map, x, y) == wanted)
        .map(|(x, y)| vec2(x as f32, y as f32) + 0.5)
}
