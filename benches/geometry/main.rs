//! Times hulls beside parry2d, and how decomposition and grids grow with their size.
//!
//! The method is in `docs/performance.md`.

#[path = "../common/mod.rs"]
mod common;

use std::f32::consts::TAU;
use std::hint::black_box;

use common::{Race, pass};
use fastrand::Rng;
use math101_collide::prelude::*;

fn main() {
    let tables = [hulls(), decompositions(), grids()];
    tables.iter().for_each(|table| println!("\n{table}"));
}

fn towards(turns: f32) -> Vec2 {
    Rot2::from_angle(turns * TAU).direction()
}

/// By the shoelace formula, so that the comparison of hulls relies on neither library.
fn area(ring: Vec<Vec2>) -> f64 {
    let edges = ring.iter().zip(ring.iter().cycle().skip(1));
    edges.map(|(a, b)| f64::from(a.perp_dot(*b - *a))).sum::<f64>().abs() / 2.0
}

fn hulls() -> Race<2> {
    // Several clouds, so that the branch predictor cannot learn one.
    const CLOUDS: usize = 16;
    let mut race = Race::new("ns per point", ["math101", "parry2d"]);
    let mut row = |name: &str, point: fn(&mut Rng) -> Vec2| {
        let mut rng = Rng::with_seed(1);
        let cloud = |_| (0..10_000).map(|_| point(&mut rng) * 100.0).collect::<Vec<Vec2>>();
        let ours: Vec<Vec<Vec2>> = (0..CLOUDS).map(cloud).collect();
        let convert = |cloud: &Vec<Vec2>| cloud.iter().map(|p| p.to_array().into()).collect();
        let theirs: Vec<Vec<parry2d::math::Vector>> = ours.iter().map(convert).collect();

        for (our_cloud, their_cloud) in ours.iter().zip(&theirs) {
            let corners = parry2d::transformation::convex_hull_idx(their_cloud);
            let their_area = area(corners.iter().map(|&index| our_cloud[index]).collect());
            let our_area = area(convex_hull(our_cloud).unwrap().vertices().collect());
            assert!((our_area / their_area - 1.0).abs() < 1e-4, "{name}: the hulls differ");
        }

        let our_pass = || ours.iter().for_each(|cloud| drop(black_box(convex_hull(cloud))));
        let their_pass = || {
            for cloud in &theirs {
                black_box(parry2d::transformation::convex_hull_idx(cloud));
            }
        };
        let count = CLOUDS * 10_000;
        race.row(
            &format!("hull of 10,000 points {name}"),
            [pass(count, our_pass), pass(count, their_pass)],
        );
    };
    row("in a square", |rng| vec2(rng.f32(), rng.f32()));
    row("in a disc", |rng| towards(rng.f32()) * rng.f32().sqrt());
    row("on a circle", |rng| towards(rng.f32()));
    race
}

fn decompositions() -> Race<2> {
    let mut race = Race::new("ns per point", ["10,000", "100,000"]);
    let mut row = |name: &str, radius: fn(&mut Rng, f32, f32) -> f32| {
        let outlines = [10_000, 100_000].map(|count| {
            let (mut rng, total) = (Rng::with_seed(2), count as f32);
            let point = |index: f32| towards(index / total) * radius(&mut rng, index, total);
            (0..count).map(|index| index as f32).map(point).collect::<Vec<Vec2>>()
        });
        let passes = outlines
            .each_ref()
            .map(|outline| pass(outline.len(), || Compound::from_outline(outline, &[]).unwrap()));
        race.row(&format!("decompose {name}"), passes);
    };
    row("a rough coast", |rng, _, total| total / 6.0 + 5.0 * rng.f32());
    row("long random spikes", |rng, _, _| 100.0 + 30.0 * rng.f32());
    row("smooth fjords", |_, index, _| 1000.0 + 100.0 * towards(index / 300.0).y);
    race
}

/// Both grids repeat one pattern, and get the same queries. `levels` times them beside peers.
fn grids() -> Race<2> {
    const QUERIES: usize = 65_536;
    let mut rng = Rng::with_seed(3);
    let kinds = [Tile::SOLID, Tile::SOLID, Tile::SOLID, Tile::slope(0.0, 1.0)];
    let pattern: Vec<Tile> =
        (0..64 * 64).map(|_| kinds.get(rng.usize(..32)).copied().unwrap_or_default()).collect();
    let tile = |x: u32, y: u32| pattern[(y % 64 * 64 + x % 64) as usize];
    let grids = [64, 4096].map(|side| TileGrid::from_fn(side, side, Vec2::ONE, tile).unwrap());
    let body = Aabb::from_center_size(Vec2::ZERO, vec2(0.75, 1.5));
    let anywhere: Vec<(Vec2, Vec2)> = (0..3 * QUERIES)
        .map(|_| (vec2(rng.f32(), rng.f32()) * 32.0 + 16.0, towards(rng.f32())))
        .collect();
    // A cast from inside a tile also finds the way out, which is other work.
    let mut open = anywhere.clone();
    open.retain(|&(at, _)| !overlaps(&body.at(at), &grids[0]));

    let mut race = Race::new("ns per query", ["64²", "4,096²"]);
    let mut row = |name: &str,
                   queries: &[(Vec2, Vec2)],
                   is_scattered: bool,
                   query: &dyn Fn(&TileGrid, Vec2, Vec2)| {
        let passes = grids.each_ref().map(|grid| {
            let copies = if is_scattered { grid.columns() / 64 } else { 1 };
            let middle = (grid.columns() / 64 - copies) / 2;
            let mut copy = || (middle + rng.u32(..copies)) as f32 * 64.0;
            let place = |&(at, way): &(Vec2, Vec2)| (at + vec2(copy(), copy()), way);
            let places: Vec<_> = queries[..QUERIES].iter().map(place).collect();
            pass(QUERIES, move || places.iter().for_each(|&(at, way)| query(grid, at, way)))
        });
        let spread = if is_scattered { ", all over it" } else { "" };
        race.row(&format!("grid {name}{spread}"), passes);
    };
    let distance = |grid: &TileGrid, at, _| _ = black_box(separation(&body.at(at), grid));
    row("distance", &anywhere, false, &distance);
    row("distance", &anywhere, true, &distance);
    row("ray", &open, true, &|grid, at, way| {
        _ = black_box(raycast(&Ray::new(at, way, 16.0), grid))
    });
    row("sweep", &open, true, &|grid, at, way| _ = black_box(sweep(&body.at(at), way * 2.0, grid)));
    row("contact", &anywhere, true, &|grid, at, _| _ = black_box(contact(&body.at(at), grid)));
    race
}
