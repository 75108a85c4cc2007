//! Times the broad phase, the world and the mover beside parry2d, Box2D and broccoli.
//!
//! The method is in `docs/performance.md`.

mod box2d;
mod broccoli;
#[path = "../common/mod.rs"]
mod common;
mod memory;
mod ours;
mod parry;
#[path = "../common/peers/mod.rs"]
mod peers;
mod scene;

use std::hint::black_box;

use common::{Pass, Race};
use math101_collide::prelude::*;
use scene::{FRAMES, Scene, Work};

const SIZES: [usize; 3] = [1000, 10_000, 100_000];

fn main() {
    let mut race = Race::new("ns per item", ["math101", "parry2d", "Box2D", "broccoli"]);
    for count in SIZES {
        let scene = Scene::new(count, count);
        let boxes: Vec<Vec<Aabb>> = scene.frames.iter().map(|poses| scene.boxes(poses)).collect();
        pairs(&mut race, &format!("all pairs, {count}"), &boxes);
        if count == 10_000 {
            awkward_pairs(&mut race, &boxes);
        }
    }
    for (count, moving) in SIZES.map(|count| (count, count)).into_iter().chain([(100_100, 100)]) {
        let scene = &Scene::new(count, moving);
        let works = || {
            [
                Some(ours::frames(scene)),
                Some(parry::frames(scene)),
                Some(box2d::frames(scene)),
                None,
            ]
        };
        row(&mut race, &format!("frame, {moving} of {count} moving"), FRAMES * moving, works);
    }
    for count in SIZES {
        let scene = &Scene::new(count, 0);
        let rays = &scene.free_places(16_384, 0.01);
        let works = || {
            [
                Some(ours::rays(scene, rays)),
                Some(parry::rays(scene, rays)),
                Some(box2d::rays(scene, rays)),
                None,
            ]
        };
        row(&mut race, &format!("closest ray, {count}"), rays.len(), works);
    }
    for count in SIZES {
        let scene = &Scene::new(count, 0);
        let places = &scene.free_places(1000, 0.26);
        let works =
            || [Some(ours::movers(scene, places)), None, Some(box2d::movers(scene, places)), None];
        row(&mut race, &format!("movers, 1000 among {count}"), FRAMES * places.len(), works);
    }
    for count in SIZES {
        let scene = &Scene::new(count, 0);
        let works = || [Some(ours::snapshot(scene)), None, Some(box2d::snapshot(scene)), None];
        row(&mut race, &format!("copy for rollback, {count}"), count, works);
    }
    race.draw("speed-world.png");
    println!("\n{race}\nThe ratio is the fastest peer's time over math101's.");

    for count in SIZES {
        let scene = Scene::new(count, 0);
        let (world, held) = memory::held_by(|| scene.world().0);
        let cloned = memory::held_by(|| world.clone()).1;
        println!(
            "Bytes per collider, of {count}: {} in a world, {} in its clone.",
            held / count,
            cloned / count
        );
    }
}

/// The libraries must count the same, but for the few cases that rounding or a tolerance decides.
fn row<'a>(
    race: &mut Race<4>,
    name: &str,
    items: usize,
    works: impl FnOnce() -> [Option<Work<'a>>; 4],
) {
    // Setting up takes seconds, so skip it for the rows that criterion will skip.
    let filter =
        std::env::args().skip(1).find(|argument| argument.starts_with(char::is_alphabetic));
    if filter.is_some_and(|filter| !filter.contains(name) && !name.contains(&filter)) {
        return;
    }
    let mut works = works();
    let counts: Vec<usize> = works.iter_mut().flatten().map(|work| work()).collect();
    assert!(
        counts[0] > 0 && counts.iter().all(|count| count.abs_diff(counts[0]) <= counts[0] / 1000),
        "{name}: {counts:?}"
    );
    let pass = |mut work: Work<'a>| -> (usize, Pass<'a>) {
        (items, Box::new(move || _ = black_box(work())))
    };
    race.row(name, works.map(|work| work.map(pass)));
}

fn pairs(race: &mut Race<4>, name: &str, frames: &[Vec<Aabb>]) {
    let works = || {
        [ours::pairs(frames), parry::pairs(frames), box2d::pairs(frames), broccoli::pairs(frames)]
    };
    row(race, name, frames.len() * frames[0].len(), || works().map(Some));
}

fn awkward_pairs(race: &mut Race<4>, frames: &[Vec<Aabb>]) {
    let mut with = |name: &str, change: fn(usize, Vec2, Vec2) -> (Vec2, Vec2)| {
        let changed = |(index, old): (usize, &Aabb)| {
            let (center, size) = change(index, old.center(), old.size());
            Aabb::from_center_size(center, size)
        };
        let frames: Vec<Vec<Aabb>> =
            frames.iter().map(|all| all.iter().enumerate().map(changed).collect()).collect();
        pairs(race, &format!("all pairs, 10000, {name}"), &frames);
    };
    with("mixed sizes", |index, center, size| {
        (center, size * [30.0, 5.0, 5.0, 0.1].get(index % 100).unwrap_or(&0.5))
    });
    with("one clump", |_, center, size| (center / 8.0, size));
    with("one far, one huge", |index, center, size| match index {
        0 => (Vec2::splat(1e9), size),
        1 => (center, Vec2::splat(500.0)),
        _ => (center, size),
    });
}
