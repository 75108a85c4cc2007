//! Levels with rows of one-way slabs and diagonal runs of one-way slopes among solid tiles.

use math101_collide::prelude::*;
use math101_referee::cases::Rng;

use crate::level::{COLUMNS, Level, ROWS, Site};
use crate::platform::Platform;
use crate::tiles::{self, Cell};

pub(crate) fn random(site: Site, rng: &mut Rng) -> Level {
    let up = rng.pick(&[Vec2::Y, Vec2::NEG_Y]);
    let (mut cells, mut platforms) = (tiles::room(64, rng), Vec::<Platform>::new());
    for _ in 0..20 {
        let run = run(up, rng);
        let is_free = |own: &Cell| {
            !cells.iter().any(|other| (other.column, other.row) == (own.column, own.row))
        };
        if !run.iter().all(is_free) {
            continue;
        }
        // Two runs in line would be one, whose middle the judge would take for an end.
        let platform = Platform::new(&site, &run, up);
        if !platforms.iter().any(|other| other.continues(&platform)) {
            platforms.push(platform);
            cells.extend(run);
        }
    }
    Level { platforms, up: Some(up), ..tiles::build(site, &cells) }
}

/// Tiles whose tops form one straight line, from left to right. It ends at the border, if not before.
fn run(up: Vec2, rng: &mut Rng) -> Vec<Cell> {
    let (first, count) = (rng.whole(1, COLUMNS as i32 - 3) as u32, rng.whole(2, 6) as u32);
    let (start, rise) = (rng.whole(2, ROWS as i32 - 2), rng.pick(&[0.0, 0.0, 0.0, 1.0, 1.0, 0.5]));
    let rise = rise * rng.pick(&[1.0, -1.0]);
    let (thickness, is_ragged) = (rng.pick(&[0.25, 0.5, 1.0]), rng.below(4) == 0);
    let is_y_down = up.y < 0.0;
    let cell = |index: u32| {
        let tops = [index, index + 1].map(|side| start + rise * side as f32);
        let floor = tops[0].max(tops[1]).ceil() - 1.0;
        // A slab hangs from the top of its cell, and a slope stands on the bottom.
        let (heights, is_flipped) = if rise == 0.0 {
            ([if is_ragged { rng.pick(&[0.25, 0.5, 1.0]) } else { thickness }; 2], !is_y_down)
        } else {
            (tops.map(|top| top - floor), is_y_down)
        };
        let column = first + index;
        let row = if is_y_down { (ROWS - 1) as f32 - floor } else { floor } as u32;
        let is_inside = (1..COLUMNS - 1).contains(&column) && (1..ROWS - 1).contains(&row);
        // The first cell is always inside.
        is_inside.then_some(Cell { column, row, heights, is_flipped, one_way: Some(up) })
    };
    (0..count).map_while(cell).collect()
}
