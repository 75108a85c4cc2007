//! Prints the time of some everyday calls, in whichever profile this was built.

#[allow(dead_code, reason = "the rest is for the peers")]
#[path = "../../world/scene.rs"]
mod scene;

use std::hint::black_box;
use std::time::Instant;

use math101_collide::prelude::*;
use scene::{RAY_LENGTH, Scene, WALKER};

const COUNT: usize = 2000;

fn time<R>(name: &str, mut work: impl FnMut(usize) -> R) {
    let pass = |_| {
        let start = Instant::now();
        (0..COUNT).for_each(|index| drop(black_box(work(index))));
        start.elapsed()
    };
    let quickest = (0..16).map(pass).min().unwrap_or_default();
    println!("{name:22} {:8} ns", quickest.as_nanos() / COUNT as u128);
}

fn main() {
    let scene = Scene::new(COUNT, COUNT);
    let ((mut world, ids), places) = (scene.world(), scene.free_places(COUNT, 0.01));
    let shape = |index: usize| &scene.shapes[index * 7 / 3 % COUNT];
    time("contact", |i| contact(shape(i), &shape(i + 1).at(places[i].1 * 0.8)));
    time("closest ray", |i| {
        world.raycast(&Ray::new(places[i].0, places[i].1, RAY_LENGTH), Filter::ALL)
    });
    let places = scene.free_places(COUNT / 4, 0.26);
    time("a mover's slide", |i| {
        let (at, way) = places[i % places.len()];
        Mover::top_down().slide(&world, &WALKER, at, way * 0.1, Filter::SOLID)
    });
    let mut frames = scene.frames.iter().cycle().peekable();
    time("a frame, per collider", |i| {
        world.set_pose(ids[i], frames.peek().unwrap()[i]).unwrap();
        (i + 1 == COUNT).then(|| (frames.next(), world.update()))
    });
}
