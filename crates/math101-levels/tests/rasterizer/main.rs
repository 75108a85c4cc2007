//! Holds random maps against Tiled itself.
//!
//! Each tile's picture is painted with its collision shapes, and `tmxrasterizer` draws the map. A
//! pixel that is well inside the paint must be in a collider, and one that is well outside must not.
//!
//! It needs Tiled, so it runs only with `--ignored`. `MATH101_MAPS` sets the number of maps for each
//! orientation. With Tiled 1.12 or later, set `MATH101_NEW_TILED` to add what 1.8 cannot draw.

mod maps;
mod shapes;
mod tilesets;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use fastrand::Rng;
use math101_collide::prelude::*;
use math101_levels::{Level, Rules};
use tiny_skia::Pixmap;

/// In pixels. Snapping moves a corner by half of one, and a tile may be drawn twice its size.
const MARGIN: i32 = 2;

/// In pixels: the corner of the box that Tiled draws round the largest isometric ellipse is 11 from
/// it, and an outline with its shadow is 3 wide.
const REACH: f32 = 14.0;

fn is_new() -> bool {
    env::var_os("MATH101_NEW_TILED").is_some()
}

fn run(program: &str, folder: &Path, arguments: &[&str]) {
    let mut command = Command::new(program);
    command.env("QT_QPA_PLATFORM", "offscreen").env("HOME", folder).current_dir(folder);
    let output = command.args(arguments).output().expect("Tiled is installed");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

#[derive(Clone, Copy, PartialEq)]
enum Paint {
    None,
    /// A tile's shape, or the translucent inside of an object.
    Area,
    /// A pixel that a shape covers in part, an object's outline, or the marker.
    Other,
}

/// How many pixels were judged to be inside, and how many outside.
fn judge(folder: &Path, file: &str, rules: &Rules, scale: Vec2) -> [usize; 2] {
    let picture = Pixmap::load_png(folder.join("out.png")).unwrap();
    let (width, height) = (picture.width() as i32, picture.height() as i32);
    let marker = picture.pixels().iter().position(|pixel| pixel.blue() == 255 && pixel.red() == 0);
    let marker = marker.expect("the marker shows where the origin is") as i32;
    let paint =
        picture.pixels().iter().map(|pixel| match (pixel.alpha(), pixel.red(), pixel.green()) {
            (0, ..) => Paint::None,
            (..200, red, green) if red == green => Paint::Area,
            (255, 200.., ..100) => Paint::Area,
            _ => Paint::Other,
        });
    let paint: Vec<Paint> = paint.collect();

    let level = Level::load(folder.join(file), rules).unwrap();
    let mut world = World::new();
    for piece in level.pieces() {
        world.insert(piece.collider.clone(), ()).unwrap();
    }
    let mut judged = [0; 2];
    for (x, y) in
        (MARGIN..height - MARGIN).flat_map(|y| (MARGIN..width - MARGIN).map(move |x| (x, y)))
    {
        let own = paint[(y * width + x) as usize];
        let row = |y: i32| &paint[(y * width + x - MARGIN) as usize..][..2 * MARGIN as usize + 1];
        let is_even = (y - MARGIN..=y + MARGIN).flat_map(row).all(|&other| other == own);
        let pixel = vec2((x - marker % width) as f32, (y - marker / width) as f32) + 0.5;
        let is_within = |pixels: f32| {
            let disc = Circle::new(pixel * scale, pixels * scale.x);
            world.overlapping(&disc, Filter::ALL).next().is_some()
        };
        let is_right = match (own, is_even) {
            // Tiled draws a tile on whole pixels, which closes a crack of up to one.
            (Paint::Area, true) => is_within(0.5),
            // With a radius, so that a stray line is found too.
            (Paint::None, true) => !is_within(0.5),
            (Paint::None, false) => true,
            _ => is_within(REACH) || y * width + x == marker,
        };
        assert!(is_right, "{}: pixel ({x}, {y}) of out.png, {pixel} of the map", folder.display());
        judged[usize::from(own == Paint::None)] += usize::from(is_even);
    }
    judged
}

fn check(orientation: &str) {
    let count: u64 = env::var("MATH101_MAPS").map_or(12, |count| count.parse().unwrap());
    let first: u64 = env::var("MATH101_SEED").map_or(0, |seed| seed.parse().unwrap());
    let mut totals = [0; 2];
    for seed in first..first + count {
        let folder =
            PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("{orientation}-{seed}"));
        let _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(folder.join("sets")).unwrap();
        let file = maps::write(&folder, orientation, &mut Rng::with_seed(seed));

        let (rules, scale) = match seed % 3 {
            0 => (Rules::default(), Vec2::ONE),
            1 => (Rules::default().y_up(), vec2(1.0, -1.0)),
            _ => (Rules::default().scale(0.07).y_up(), vec2(0.07, -0.07)),
        };
        // The rasterizer reads no templates, so Tiled first writes them out into a copy of the map.
        let has_templates = maps::has_templates(file);
        if has_templates {
            run("tiled", &folder, &["--export-map", "tmx", "--detach-templates", file, "flat.tmx"]);
        }
        let drawn = if has_templates { "flat.tmx" } else { file };
        run("tmxrasterizer", &folder, &["--ignore-visibility", drawn, "out.png"]);
        let judged = judge(&folder, file, &rules, scale);
        totals = [0, 1].map(|index| totals[index] + judged[index]);

        if !is_new() {
            // Tiled's own JSON for the same map, with every tileset in it.
            run(
                "tiled",
                &folder,
                &["--export-map", "json", "--embed-tilesets", "map.tmx", "map.json"],
            );
            let [xml, json] =
                ["map.tmx", "map.json"].map(|file| Level::load(folder.join(file), &rules).unwrap());
            assert_eq!(xml.objects(), json.objects(), "{}", folder.display());
            if fs::read_to_string(folder.join("map.tmx")).unwrap().contains("<chunk") {
                // Tiled has cut it into other chunks, so the grids differ in size.
                judge(&folder, "map.json", &rules, scale);
            } else {
                assert!(xml.pieces() == json.pieces(), "{}", folder.display());
            }
        }
        fs::remove_dir_all(&folder).unwrap();
    }
    println!("{orientation}: {count} maps, {} pixels inside and {} outside", totals[0], totals[1]);
    assert!(totals.iter().all(|&total| total as u64 > 2000 * count));
}

#[test]
#[ignore = "needs Tiled"]
fn orthogonal() {
    check("orthogonal");
}

#[test]
#[ignore = "needs Tiled"]
fn isometric() {
    check("isometric");
}

#[test]
#[ignore = "needs Tiled"]
fn staggered() {
    check("staggered");
}

#[test]
#[ignore = "needs Tiled"]
fn hexagonal() {
    check("hexagonal");
}

#[test]
#[ignore = "needs Tiled 1.12"]
fn oblique() {
    assert!(is_new(), "this needs Tiled 1.12: set MATH101_NEW_TILED, or pass `--skip oblique`");
    check("oblique");
}
