//! The rows for rays, sweeps and contacts.

use math101_collide::Collidable;
use math101_collide::prelude::*;

use crate::agreement::check;
use crate::by_hand::{self, Blocks};
use crate::common::{Race, is_skipped};
use crate::convert::Convert;
use crate::entry::{Entry, Hit, entry};
use crate::scene::inputs::{Cast, Inputs, Start};
use crate::scene::{box_body, capsule_body, hills, tiles};
use crate::{ours, parry};

/// On fewer, the branch predictor learns the answers.
const CASES: usize = 65_536;

/// From inside a cast takes many times as long, and so would a pass over as many.
const INSIDE_CASES: usize = 2048;

pub(crate) const COLUMNS: [&str; 3] = ["math101", "parry2d", "by hand"];

/// Compares each peer's answers with math101's, and then times them all.
macro_rules! row {
    ($race:ident, $name:expr, $inputs:ident = $make:expr => $entries:expr) => {
        if !is_skipped($name) {
            let $inputs = &$make;
            time($race, $name, $entries);
        }
    };
}

fn time<const N: usize>(race: &mut Race<3>, name: &str, entries: [Entry<'_>; N]) {
    for (peer, theirs) in COLUMNS.iter().zip(&entries).skip(1) {
        check(name, &entries[0], peer, theirs);
    }
    let mut passes = entries.into_iter().map(|entry| entry.pass);
    race.row(name, std::array::from_fn(|_| passes.next()));
}

fn by_hand<'a>(casts: &'a [Cast], query: impl Fn(Vec2, Vec2) -> by_hand::Hit + 'a) -> Entry<'a> {
    entry(
        casts,
        move |cast| query(cast.from, cast.motion),
        |cast, (fraction, normal)| Hit::along(cast, fraction, normal),
    )
}

pub(crate) fn on_blocks(race: &mut Race<3>) {
    let level = &tiles::blocks();
    let (voxels, blocks) = (&parry::voxels(level), &Blocks::new(level));
    let (body, capsule) = (box_body(), capsule_body());
    let inputs = Inputs { level, place: tiles::anywhere, count: CASES };
    row!(race, "tiles: ray", casts = inputs.rays(Start::Open) => [
        ours::rays(level, casts),
        parry::rays(voxels, casts),
        by_hand(casts, |from, motion| blocks.ray(from, motion)),
    ]);
    row!(race, "tiles: box sweep", casts = inputs.sweeps(Start::Open) => [
        ours::sweeps(level, |at| body.at(at), casts),
        parry::voxel_sweeps(voxels, parry::cuboid(), casts),
        by_hand(casts, |from, motion| blocks.sweep(from, motion)),
    ]);
    row!(race, "tiles: capsule sweep", casts = inputs.sweeps(Start::Open) => [
        ours::sweeps(level, |at| capsule.at(at), casts),
        parry::voxel_sweeps(voxels, capsule.peer(), casts),
    ]);
    row!(race, "tiles: contact, box sunk by 1", places = inputs.on_floor(1.0) => [
        ours::contacts(level, places),
        parry::contacts(voxels, places),
    ]);
    from_inside(race, "tiles", inputs);
}

/// Neither peer has slopes.
pub(crate) fn on_ramps(race: &mut Race<3>) {
    let (level, body, capsule) = (&tiles::ramps(), box_body(), capsule_body());
    let inputs = Inputs { level, place: tiles::anywhere, count: CASES };
    row!(race, "ramps: ray", casts = inputs.rays(Start::Open) => [ours::rays(level, casts)]);
    row!(race, "ramps: box sweep", casts = inputs.sweeps(Start::Open) => [
        ours::sweeps(level, |at| body.at(at), casts),
    ]);
    row!(race, "ramps: capsule sweep", casts = inputs.sweeps(Start::Open) => [
        ours::sweeps(level, |at| capsule.at(at), casts),
    ]);
}

pub(crate) fn on_hills(race: &mut Race<3>) {
    let (line, solid, body) = (&hills::polyline(), &hills::solid(), box_body());
    let (their_line, their_solid) = (&parry::polyline(), &parry::compound(solid));
    // The line gets the solid's inputs, which start above it.
    let inputs = Inputs { level: solid, place: hills::near_surface, count: CASES };
    row!(race, "polyline: ray", casts = inputs.rays(Start::Open) => [
        ours::rays(line, casts),
        parry::rays(their_line, casts),
    ]);
    row!(race, "polyline: box sweep", casts = inputs.sweeps(Start::Open) => [
        ours::sweeps(line, |at| body.at(at), casts),
        parry::composite_sweeps(their_line, casts),
    ]);
    row!(race, "solid: ray", casts = inputs.rays(Start::Open) => [
        ours::rays(solid, casts),
        parry::rays(their_solid, casts),
    ]);
    row!(race, "solid: box sweep", casts = inputs.sweeps(Start::Open) => [
        ours::sweeps(solid, |at| body.at(at), casts),
        parry::composite_sweeps(their_solid, casts),
    ]);
    from_inside(race, "solid", inputs);
}

/// Without peers: they stop at the first part that they start in, and find no way out of the level.
fn from_inside(race: &mut Race<3>, scene: &str, inputs: Inputs<'_, impl Collidable>) {
    let (level, body) = (inputs.level, box_body());
    let inputs = Inputs { count: INSIDE_CASES, ..inputs };
    row!(race, &format!("{scene}: ray from inside"), casts = inputs.rays(Start::Inside) => [
        ours::rays(level, casts),
    ]);
    row!(race, &format!("{scene}: box sweep from inside"), casts = inputs.sweeps(Start::Inside) => [
        ours::sweeps(level, |at| body.at(at), casts),
    ]);
}
