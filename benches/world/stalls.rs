//! The slowest single call, which decides whether a frame stutters.

use std::time::{Duration, Instant};

use fastrand::Rng;
use math101_collide::prelude::*;

use crate::allocator::held_by;
use crate::common::is_skipped;
use crate::scene::Scene;

const RUNS: usize = 9;

/// A call's time, and whether a buffer grew in it.
type Call = (Duration, bool);

fn timed<R>(call: impl FnOnce() -> R) -> (R, Call) {
    let start = Instant::now();
    let (result, grown) = held_by(call);
    (result, (start.elapsed(), grown != 0))
}

/// Fills a world, and then makes all colliders jump three times, with no update.
fn run(scene: &Scene) -> [Vec<Call>; 2] {
    let (mut world, mut rng) = (World::new(), Rng::with_seed(7));
    let insert = |(shape, &pose): (&Shape, &Pose)| {
        let collider = Collider::new(shape.clone()).at(pose);
        timed(|| world.insert(collider, 0_u32).unwrap())
    };
    let (ids, inserts): (Vec<_>, _) = scene.shapes.iter().zip(&scene.start).map(insert).unzip();
    let jump = |&id: &ColliderId| {
        let place = vec2(rng.f32(), rng.f32()) * scene.side;
        timed(|| world.set_pose(id, place).unwrap()).1
    };
    [inserts, ids.repeat(3).iter().map(jump).collect()]
}

/// Every run makes the same calls, so each call's least time leaves out what else the machine did.
pub(crate) fn print() {
    if is_skipped("worst call") {
        return;
    }
    println!("\n| µs per call | mean | worst | worst that grows a buffer |\n|---|--:|--:|--:|");
    for count in [10_000, 100_000] {
        let scene = Scene::new(count, 0);
        let runs: Vec<[Vec<Call>; 2]> = (0..RUNS).map(|_| run(&scene)).collect();
        for (which, name) in ["insert", "set_pose"].into_iter().enumerate() {
            let least = |call: usize| runs.iter().map(|run| run[which][call]).min().unwrap();
            let calls: Vec<Call> = (0..runs[0][which].len()).map(least).collect();
            let micros = |call: &Call| call.0.as_secs_f64() * 1e6;
            let mean = calls.iter().map(micros).sum::<f64>() / calls.len() as f64;
            let [worst, growing] = [false, true].map(|grew| {
                let worst = calls.iter().filter(|call| call.1 == grew).max();
                worst.map_or("-".into(), |call| format!("{:.1}", micros(call)))
            });
            println!("| {name}, among {count} | {mean:.2} | {worst} | {growing} |");
        }
    }
}
