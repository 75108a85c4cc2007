//! Times the broad phase, the world and the mover beside parry2d, Box2D and broccoli.
//!
//! The method is in `docs/performance.md`.

#[path = "../../crates/math101-levels/tests/common/memory.rs"]
mod allocator;
mod box2d;
mod broccoli;
mod by_hand;
#[path = "../common/mod.rs"]
mod common;
mod horde;
mod memory;
mod movers;
mod ours;
mod parry;
#[path = "../common/peers/mod.rs"]
mod peers;
mod scaling;
mod scene;
mod stalls;
mod work;

use std::hint::black_box;

use common::{Pass, Race, is_skipped};
use math101_collide::prelude::*;
use scene::{FRAMES, Kind, Scene};
use work::{Rollback, Work, check_pairs, check_rays, check_touches};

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
    for count in SIZES {
        frames(&mut race, &format!("{count} circles"), || Scene::of(Kind::Circles, count, count));
    }
    frames(&mut race, "10000 circles that travel", || Scene::travelling(10_000));
    frames(&mut race, "10000 upright boxes", || Scene::of(Kind::UprightBoxes, 10_000, 10_000));
    for count in SIZES {
        frames(&mut race, &format!("{count} mixed shapes"), || Scene::new(count, count));
    }
    frames(&mut race, "100 of 100100 moving", || Scene::new(100_100, 100));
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
        row(&mut race, &format!("closest ray, {count}"), rays.len(), check_rays, works);
    }
    SIZES.into_iter().for_each(|count| walkers(&mut race, count));
    SIZES.into_iter().for_each(|count| copies(&mut race, count));
    race.draw("speed-world.png");
    println!("\n{race}\nThe ratio is the fastest peer's time over math101's.");
    println!("\n{}", beside_a_grid());
    println!("\n{}", scaling::race());
    stalls::print();
    memory::print();
}

fn frames(race: &mut Race<4>, what: &str, scene: impl FnOnce() -> Scene) {
    let name = &format!("frame, {what}");
    if is_skipped(name) {
        return;
    }
    let scene = &scene();
    let moving = scene.frames[0].len();
    row(race, name, scene.frames.len() * moving, check_touches, || {
        let broccoli = (moving == scene.shapes.len()).then(|| broccoli::frames(scene));
        [
            Some(ours::frames(scene)),
            Some(parry::frames(scene)),
            Some(box2d::frames(scene)),
            broccoli,
        ]
    });
}

fn beside_a_grid() -> Race<2> {
    let mut race = Race::new("ns per item", ["math101", "by hand"]);
    for count in [10_000, 100_000] {
        let (name, scene) =
            (&format!("beside a grid, {count} circles"), &Scene::of(Kind::Circles, count, count));
        let works = || [Some(ours::frames(scene)), Some(by_hand::frames(scene))];
        row(&mut race, name, FRAMES * count, check_touches, works);
    }
    race
}

/// Compares each peer's result with math101's, and then times them all.
fn row<'a, R: 'a, const N: usize>(
    race: &mut Race<N>,
    name: &str,
    items: usize,
    check: fn(&str, &R, &R),
    works: impl FnOnce() -> [Option<Work<'a, R>>; N],
) {
    if is_skipped(name) {
        return;
    }
    let mut works = works();
    let results: Vec<R> = works.iter_mut().flatten().map(|work| work()).collect();
    results[1..].iter().for_each(|theirs| check(name, &results[0], theirs));
    let pass = |mut work: Work<'a, R>| -> (usize, Pass<'a>) {
        (items, Box::new(move || _ = black_box(work())))
    };
    race.row(name, works.map(|work| work.map(pass)));
}

fn walkers(race: &mut Race<4>, count: usize) {
    let name = &format!("movers, 1000 among {count}");
    if is_skipped(name) {
        return;
    }
    let scene = &Scene::new(count, 0);
    let places = &scene.free_places(1000, 0.26);
    let (mut ours, mut box2d) = (ours::Crowd::new(scene, places), box2d::Crowd::new(scene, places));
    movers::check(name, &mut ours, &mut box2d, places);
    let passes = [Some(movers::pass(ours, places)), None, Some(movers::pass(box2d, places)), None];
    race.row(name, passes.map(|pass| Some((FRAMES * places.len(), pass?))));
}

fn copies(race: &mut Race<4>, count: usize) {
    let name = &format!("copy for rollback, {count}");
    if is_skipped(name) {
        return;
    }
    let scene = &Scene::new(count, 0);
    let (mut ours, mut box2d) = (ours::Saved::new(scene), box2d::Saved::new(scene));
    ours.save();
    box2d.save();
    let rays = &scene.free_places(4096, 0.01);
    check_rays(name, &ours.cast_at_copy(rays), &box2d.cast_at_copy(rays));
    let [ours, box2d]: [Pass<'_>; 2] = [Box::new(|| ours.save()), Box::new(|| box2d.save())];
    race.row(name, [Some((count, ours)), None, Some((count, box2d)), None]);
}

fn pairs(race: &mut Race<4>, name: &str, frames: &[Vec<Aabb>]) {
    let works = || {
        [ours::pairs(frames), parry::pairs(frames), box2d::pairs(frames), broccoli::pairs(frames)]
    };
    row(race, name, frames.len() * frames[0].len(), check_pairs, || works().map(Some));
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
    with("four far islands", |index, center, size| {
        (center / 2.0 + vec2(1e4, 3e3) * (index % 4) as f32, size)
    });
    with("one far, one huge", |index, center, size| match index {
        0 => (Vec2::splat(1e9), size),
        1 => (center, Vec2::splat(500.0)),
        _ => (center, size),
    });
}
