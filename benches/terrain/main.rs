//! Times a crater beside cutting the whole outline with i_overlay, and terrain that was carved for
//! long beside the same terrain built afresh.
//!
//! The method is in `docs/performance.md`.

#[path = "../common/mod.rs"]
mod common;
#[path = "../../crates/math101-levels/tests/common/memory.rs"]
mod memory;

use std::f32::consts::TAU;
use std::hint::black_box;

use common::{Race, is_skipped, pass};
use fastrand::Rng;
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::single::SingleFloatOverlay;
use math101_collide::prelude::*;

/// In pixels, as are all lengths here. The points of the surface are 2 apart.
const DEPTH: f32 = 400.0;
const ROUGH: f32 = 3.0;

fn main() {
    let tables = [against_a_rebuild(), by_size(), after_many_craters()];
    tables.iter().for_each(|table| println!("\n{table}"));
}

fn towards(turns: f32) -> Vec2 {
    Rot2::from_angle(turns * TAU).direction()
}

fn height(x: f32) -> f32 {
    DEPTH + 90.0 * towards(x / 1370.0).y + 35.0 * towards(x / 310.0).y
}

/// Hills over a level bottom, with bumps up to `roughness` high.
fn hills(points: usize, roughness: f32) -> Vec<Vec2> {
    let mut rng = Rng::with_seed(1);
    let top = (0..points - 2).map(|index| 2.0 * index as f32);
    let mut ring: Vec<Vec2> = top.map(|x| vec2(x, height(x) + roughness * rng.f32())).collect();
    ring.extend([ring[points - 3] * Vec2::X, Vec2::ZERO]);
    ring
}

/// Craters all along the hills, down to `depth` below their surface.
fn craters(points: usize, count: usize, depth: f32) -> Vec<Circle> {
    let mut rng = Rng::with_seed(2);
    let crater = |_| {
        let x = 100.0 + (2.0 * points as f32 - 200.0) * rng.f32();
        Circle::new(vec2(x, height(x) - depth * rng.f32()), 10.0 + 30.0 * rng.f32())
    };
    (0..count).map(crater).collect()
}

/// The usual way: cut the outline, and build anew from what is left.
fn cut_and_rebuild(outline: &Vec<[f32; 2]>, crater: &Circle) -> Vec<Compound> {
    let rim = |step: u8| crater.center + towards(f32::from(step) / 32.0) * crater.radius;
    let rim: Vec<[f32; 2]> = (0..32).map(|step| rim(step).into()).collect();
    let build = |rings: Vec<Vec<[f32; 2]>>| {
        let rings: Vec<Vec<Vec2>> =
            rings.into_iter().map(|ring| ring.into_iter().map(Vec2::from).collect()).collect();
        Compound::from_outline(&rings[0], &rings[1..]).unwrap()
    };
    outline
        .overlay(&rim, OverlayRule::Difference, FillRule::EvenOdd)
        .into_iter()
        .map(build)
        .collect()
}

/// Each pass starts from a copy of whole terrain, and that copy is timed too.
fn carve_all(whole: &Compound, craters: &[Circle], drops_islands: bool) -> Compound {
    let (mut terrain, bedrock) = (whole.clone(), Segment::new(Vec2::ZERO, vec2(1e6, 0.0)));
    for crater in craters {
        terrain.carve(crater).unwrap();
        if drops_islands {
            black_box(terrain.take_loose(crater, &bedrock).unwrap());
        }
    }
    terrain
}

/// Where the craters are, and how deep they go.
const PLACES: [(&str, f32); 2] = [("at the surface", 20.0), ("underground", 250.0)];

fn against_a_rebuild() -> Race<2> {
    let mut race = Race::new("ns per crater in 5,000 points", ["carve", "rebuild"]);
    // Rough hills decompose into many thin parts, and smooth ones into a few large parts too.
    for (kind, roughness) in [("rough", ROUGH), ("smooth", 0.0)] {
        let ring = hills(5000, roughness);
        let whole = Compound::from_outline(&ring, &[]).unwrap();
        let outline: Vec<[f32; 2]> = ring.iter().map(|&point| point.into()).collect();
        for (place, depth) in PLACES {
            let craters = craters(5000, 100, depth);
            for crater in &craters[..4] {
                let ours = carve_all(&whole, &[*crater], false).area();
                let theirs: f32 =
                    cut_and_rebuild(&outline, crater).iter().map(Compound::area).sum();
                assert!((ours - theirs).abs() < 0.02 * crater.area(), "the craters differ");
            }
            let rebuild = || {
                craters[..4].iter().map(|own| cut_and_rebuild(&outline, own)).collect::<Vec<_>>()
            };
            race.row(
                &format!("rebuild: {kind} hills, {place}"),
                [pass(craters.len(), || carve_all(&whole, &craters, false)), pass(4, rebuild)],
            );
        }
    }
    race
}

fn by_size() -> Race<2> {
    let mut race = Race::new("ns per crater, by points", ["5,000", "50,000"]);
    if is_skipped("size:") {
        return race;
    }
    let sizes = [5000, 50_000]
        .map(|size| (size, Compound::from_outline(&hills(size, ROUGH), &[]).unwrap()));
    for ((place, depth), drops_islands) in
        [(PLACES[0], false), (PLACES[1], false), (PLACES[0], true)]
    {
        let passes = sizes.each_ref().map(|(size, whole)| {
            let craters = craters(*size, size / 50, depth);
            pass(craters.len(), move || carve_all(whole, &craters, drops_islands))
        });
        let more = if drops_islands { ", take_loose" } else { "" };
        race.row(&format!("size: a crater {place}{more}"), passes);
    }
    race
}

fn after_many_craters() -> Race<2> {
    const QUERIES: usize = 10_000;
    let mut race = Race::brief("ns per query, after 10,000 craters", ["afresh", "carved"]);
    for (name, scale) in [("small", 0.15), ("large", 0.5)] {
        if is_skipped("worn:") {
            break;
        }
        let craters = craters(5000, 10_000, 300.0);
        let (carved, held) = memory::held_by(|| {
            let mut terrain = Compound::from_outline(&hills(5000, ROUGH), &[]).unwrap();
            for Circle { center, radius } in &craters {
                terrain.carve(&Circle::new(*center, radius * scale)).unwrap();
            }
            terrain
        });
        let rings = carved.outlines();
        let (afresh, least) = memory::held_by(|| Compound::from_rings(&rings).unwrap());
        println!(
            "| memory, {name} craters | {least} B in {} parts | {held} B in {} parts | {:.2}× |",
            afresh.parts().len(),
            carved.parts().len(),
            held as f64 / least as f64,
        );

        let mut rng = Rng::with_seed(3);
        let mut place = |_| (vec2(10_000.0 * rng.f32(), 550.0 * rng.f32()), towards(rng.f32()));
        let anywhere: Vec<(Vec2, Vec2)> = (0..QUERIES).map(&mut place).collect();
        let body = Capsule::new(vec2(0.0, -3.0), vec2(0.0, 3.0), 3.0);
        let mut open = anywhere.clone();
        open.retain(|&(at, _)| !overlaps(&body.at(at), &carved));
        // As in a game: a little way into the surface.
        let sink = |&(at, way): &(Vec2, Vec2)| {
            let hit = sweep(&body.at(at), way * 30.0, &carved)?;
            Some((at + way * (30.0 * hit.fraction + 0.2), way))
        };
        let sunk: Vec<(Vec2, Vec2)> = open.iter().filter_map(sink).collect();
        let mut row =
            |query: &str, places: &[(Vec2, Vec2)], ask: &dyn Fn(&Compound, Vec2, Vec2) -> f32| {
                let total = |terrain: &Compound| -> f64 {
                    places.iter().map(|&(at, way)| f64::from(ask(terrain, at, way))).sum()
                };
                assert!(
                    (total(&carved) / total(&afresh) - 1.0).abs() < 0.01,
                    "{query}: the answers differ"
                );
                let passes =
                    [&afresh, &carved].map(|terrain| pass(places.len(), move || total(terrain)));
                race.row(&format!("worn: {query}, {name} craters"), passes);
            };
        row("overlap", &anywhere, &|terrain, at, _| {
            u8::from(overlaps(&body.at(at), terrain)).into()
        });
        row("contact", &sunk, &|terrain, at, _| {
            u8::from(contact(&body.at(at), terrain).is_some()).into()
        });
        row("ray", &open, &|terrain, at, way| {
            raycast(&Ray::new(at, way, 300.0), terrain).map_or(300.0, |hit| hit.distance)
        });
        row("sweep", &open, &|terrain, at, way| {
            sweep(&body.at(at), way * 30.0, terrain).map_or(1.0, |hit| hit.fraction)
        });
        row("distance", &open, &|terrain, at, _| separation(&body.at(at), terrain).distance);
    }
    race
}
