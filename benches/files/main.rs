//! Times loading a level file beside the `tiled` crate, which only parses it.
//!
//! The method is in `docs/performance.md`.

#[path = "../../crates/math101-levels/tests/common/memory.rs"]
mod allocator;
#[path = "../common/mod.rs"]
mod common;
mod maps;

use std::io::{Cursor, ErrorKind};
use std::path::Path;

use common::{Race, is_skipped, pass};
use maps::{Form, Map, Scene};
use math101_collide::prelude::*;
use math101_levels::{Level, Meaning, Rules};

const SIDE: u32 = 1000;

fn main() {
    println!("\n{}\n{}", beside_tiled(), growth());
    memory();
}

fn ours(text: &str) -> Level {
    let slope = Tile::slope(0.0, 1.0);
    let [rising, falling] = [slope, slope.flip_x()].map(|tile| Meaning::SOLID.tile(tile));
    // Only LDtk has values.
    let rules = Rules::default().value(2, rising).value(3, falling).y_up();
    Level::from_bytes("map", text.as_bytes(), &rules, |_| Err(ErrorKind::NotFound.into())).unwrap()
}

fn theirs(text: &'static str) -> tiled::Map {
    let read = move |_: &Path| Ok::<_, std::io::Error>(Cursor::new(text.as_bytes()));
    tiled::Loader::with_reader(read).load_tmx_map("map.tmx").unwrap()
}

/// Each cell of our grid must be the tile that `tiled` has read there.
fn compare(level: &Level, peer: &tiled::Map) {
    let grid = level.pieces()[0].collider.grid().unwrap();
    let layer = peer.get_layer(0).unwrap().as_tile_layer().unwrap();
    for (column, row) in (0..SIDE).flat_map(|row| (0..SIDE).map(move |column| (column, row))) {
        let wanted =
            match layer.get_tile(column as i32, row as i32).map(|tile| (tile.id(), tile.flip_h)) {
                None => Tile::EMPTY,
                Some((0, _)) => Tile::SOLID,
                Some((_, false)) => Tile::slope(0.0, 1.0),
                Some((_, true)) => Tile::slope(1.0, 0.0),
            };
        assert_eq!(grid.get(column, SIDE - 1 - row).unwrap().with_tag(0), wanted);
    }
}

/// The peer reads neither JSON nor LDtk, so those rows stand beside its time for CSV.
fn beside_tiled() -> Race<2> {
    let mut race = Race::new("ns per cell, 1,000 × 1,000", ["math101", "tiled"]);
    for scene in [Scene::Caves, Scene::Noise] {
        let map = Map::new(scene, SIDE);
        for form in Form::ALL {
            let name = format!("{scene:?}, {form:?}").to_lowercase();
            if is_skipped(&name) {
                continue;
            }
            let (text, xml) = (map.text(form), &*map.text(form.as_xml()).leak());
            compare(&ours(&text), &theirs(xml));
            race.row(&name, [pass(map.cells(), || ours(&text)), pass(map.cells(), || theirs(xml))]);
        }
    }
    race
}

fn growth() -> Race<2> {
    let mut race = Race::brief("ns per cell, at 1× and 10× the cells", ["1×", "10×"]);
    for (name, form, orientation, side) in [
        ("growth from 1,000², csv", Form::Csv, "orthogonal", SIDE),
        ("growth from 1,000², zlib", Form::Zlib, "orthogonal", SIDE),
        ("growth from 50², isometric", Form::Csv, "isometric", 50),
    ] {
        if is_skipped(name) {
            continue;
        }
        let maps = [side, (f64::from(side) * 10_f64.sqrt()) as u32]
            .map(|side| Map::new(Scene::Caves, side));
        let timed = |map: &Map| {
            let text = map.text(form).replace("orthogonal", orientation);
            pass(map.cells(), move || ours(&text))
        };
        race.row(name, maps.each_ref().map(timed));
    }
    race
}

fn memory() {
    if is_skipped("memory") {
        return;
    }
    println!(
        "| MB, 1,000 × 1,000 | the file | at the peak, with the file | kept |\n|---|--:|--:|--:|"
    );
    let map = Map::new(Scene::Noise, SIDE);
    for form in Form::ALL {
        let text = map.text(form);
        let ((_, kept), peak) = allocator::peak_of(|| allocator::held_by(|| ours(&text)));
        let [file, peak, kept] =
            [text.len(), text.len() + peak, kept].map(|bytes| bytes as f64 / 1e6);
        println!("| {} | {file:.1} | {peak:.1} | {kept:.1} |", format!("{form:?}").to_lowercase());
    }
}
