//! The rows on the scenes of the `levels` benchmark. Each makes 1,000 queries or slides, so the
//! thousands of its count are the instructions of one.

use math101_collide::prelude::*;

use crate::level_scene::crowd::{self, Crowd, Drive};
use crate::level_scene::inputs::{Inputs, Start};
use crate::level_scene::replay::{FRAMES, record};
use crate::level_scene::{box_body, hills, tiles, world_of};
use crate::{Work, each};

const CASES: usize = 1000;
const PLAYERS: usize = CASES.div_ceil(FRAMES);

fn on_tiles(level: &TileGrid, count: usize) -> Inputs<'_, TileGrid> {
    Inputs { level, place: tiles::anywhere, count }
}

fn on_hills(level: &Compound, count: usize) -> Inputs<'_, Compound> {
    Inputs { level, place: hills::near_surface, count }
}

pub(crate) fn tile_rays() -> Work {
    let level = tiles::blocks();
    each(on_tiles(&level, CASES).rays(Start::Open), move |cast| raycast(&cast.ray(), &level))
}

pub(crate) fn tile_sweeps() -> Work {
    let (level, body) = (tiles::blocks(), box_body());
    let casts = on_tiles(&level, CASES).sweeps(Start::Open);
    each(casts, move |cast| sweep(&body.at(cast.from), cast.motion, &level))
}

pub(crate) fn tile_contacts() -> Work {
    let (level, body) = (tiles::blocks(), box_body());
    each(on_tiles(&level, CASES).on_floor(1.0), move |&at| contact(&body.at(at), &level))
}

pub(crate) fn hill_rays(level: Compound) -> Work {
    let casts = on_hills(&hills::solid(), CASES).rays(Start::Open);
    each(casts, move |cast| raycast(&cast.ray(), &level))
}

pub(crate) fn hill_sweeps(level: Compound) -> Work {
    let (casts, body) = (on_hills(&hills::solid(), CASES).sweeps(Start::Open), box_body());
    each(casts, move |cast| sweep(&body.at(cast.from), cast.motion, &level))
}

pub(crate) fn tile_slides() -> Work {
    let level = tiles::blocks();
    slides(&on_tiles(&level, PLAYERS).on_floor(0.0), world_of([Collider::new(level)]))
}

/// On the smaller chunks, where more slides are near a seam.
pub(crate) fn chunk_slides() -> Work {
    let level = tiles::blocks();
    slides(&on_tiles(&level, PLAYERS).on_floor(0.0), world_of(tiles::chunks(&level, 16)))
}

pub(crate) fn terrain_slides() -> Work {
    let level = hills::solid();
    slides(&on_hills(&level, PLAYERS).on_floor(0.0), world_of([Collider::new(level)]))
}

/// A tenth as many, since each is slow.
pub(crate) fn craters() -> Work {
    let mut level = hills::solid();
    let places = on_hills(&level, CASES / 10).on_floor(0.0);
    Box::new(move || places.iter().for_each(|&at| level.carve(&Circle::new(at, 30.0)).unwrap()))
}

/// A round trip has a few more than 1,000 slides.
pub(crate) fn actors(drive: Drive) -> Work {
    let mut actors = Crowd::new(drive, CASES.div_ceil(crowd::FRAMES) as u16);
    Box::new(move || actors.round_trip())
}

fn slides(starts: &[Vec2], world: World<()>) -> Work {
    let body = box_body();
    let mut slides = record(&world, &body, starts);
    slides.truncate(CASES);
    each(slides, move |slide| slide.replay(&world, &body))
}
