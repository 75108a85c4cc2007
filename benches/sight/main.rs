//! Times `visible_area` beside three rays at every corner, and in ever larger worlds.
//!
//! The method is in `docs/performance.md`.

#[path = "../common/mod.rs"]
mod common;
mod rays;
mod scene;

use std::hint::black_box;

use common::{Pass, Race};
use math101_collide::prelude::*;
use rays::Rays;
use scene::{REACH, Scene};

/// Enough that the branch predictor cannot learn them.
const EYES: usize = 256;

fn main() {
    let mut beside_rays = Race::new("ns per view", ["math101", "rays"]);
    let mut larger = Race::new("ns per view", ["1×", "100×"]);
    let scenes = [
        ("tile map", scene::tile_map as fn(u32) -> Scene),
        ("compound", scene::rocks),
        ("loose", scene::loose),
    ];
    for (name, build) in scenes {
        let [small, large] = [1, 10].map(build);
        let eyes = &small.eyes(EYES);
        let ours = |scene, reach| views(eyes, move |eye| visible_area(scene, eye, reach));
        for reach in [REACH / 2.0, REACH, 4.0 * REACH] {
            let mut rays = Rays::new(&large);
            let areas = eyes.iter().map(|&eye| {
                [visible_area(&large, eye, reach), rays.visible_area(eye, reach)]
                    .map(|own| area(&own))
            });
            // The rays cut the corner where a wall crosses the rim.
            let error =
                areas.map(|[ours, theirs]| (theirs / ours - 1.0).abs()).sum::<f32>() / EYES as f32;
            assert!(error < 0.01, "{name}: the areas differ by {error} on average");
            println!("{name}, reach {reach}: the areas differ by {:.2}% on average", 100.0 * error);
            let theirs = views(eyes, |eye| rays.visible_area(eye, reach));
            beside_rays.row(&format!("{name}, reach {reach}"), [ours(&large, reach), theirs]);
        }
        larger.row(
            &format!("{name}, the size of the world"),
            [ours(&small, REACH), ours(&large, REACH)],
        );
        larger
            .row(&format!("{name}, the reach"), [ours(&large, REACH), ours(&large, 100.0 * REACH)]);
    }
    let planets = [100, 10_000].map(scene::planet);
    let eyes = &planets[0].eyes(EYES);
    let passes =
        planets.each_ref().map(|planet| views(eyes, |eye| visible_area(planet, eye, REACH)));
    larger.row("one polygon, the number of its sides", passes);
    println!("\n{beside_rays}\n{larger}");
}

fn visible_area(scene: &Scene, eye: Vec2, reach: f32) -> Vec<Vec2> {
    scene.world.visible_area(eye, reach, Filter::SOLID)
}

fn views<'a>(
    eyes: &'a [Vec2],
    mut view: impl FnMut(Vec2) -> Vec<Vec2> + 'a,
) -> Option<(usize, Pass<'a>)> {
    Some((eyes.len(), Box::new(move || eyes.iter().for_each(|&eye| drop(black_box(view(eye)))))))
}

fn area(ring: &[Vec2]) -> f32 {
    let edges = ring.iter().zip(ring.iter().cycle().skip(1));
    edges.map(|(a, b)| (a - ring[0]).perp_dot(b - ring[0])).sum::<f32>() / 2.0
}
