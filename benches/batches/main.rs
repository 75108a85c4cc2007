//! Times the batches beside a plain loop, and a world's rays on two threads beside one.
//!
//! The method is in `docs/performance.md`.

#[path = "../common/mod.rs"]
mod common;
#[allow(dead_code, reason = "the rest is for the peers")]
#[path = "../world/scene.rs"]
mod scene;

use std::hint::black_box;

use common::{Pass, Race};
use math101_collide::{Collidable, Convex, prelude::*};
use scene::{RAY_LENGTH, Scene};

const COUNT: usize = 10_000;

fn main() {
    let scene = &Scene::new(COUNT, COUNT);
    println!("\n{}", batches(scene));
    #[cfg(feature = "parallel")]
    println!("\n{}", threads());
}

/// Both ways must give the same answers.
fn row<'a, R: PartialEq + 'a>(
    race: &mut Race<2>,
    name: &str,
    count: usize,
    mut ways: [Box<dyn FnMut() -> R + 'a>; 2],
) {
    assert!(ways[0]() == ways[1](), "{name}: the answers differ");
    race.row(
        name,
        ways.map(|mut way| Some((count, Box::new(move || drop(black_box(way()))) as Pass<'a>))),
    );
}

fn batches(scene: &Scene) -> Race<2> {
    let mut race = Race::new("ns per item", ["batch", "loop"]);
    let places = &scene.free_places(64, 0.01);
    let rays: Vec<Ray> = places.iter().map(|&(at, way)| Ray::new(at, way, RAY_LENGTH)).collect();
    let boxes = scene.boxes(&scene.start);
    let circles: Vec<Circle> =
        boxes.iter().map(|b| Circle::new(b.center(), b.size().x / 2.0)).collect();
    let polygon = &scene.shapes[1];
    let posed = |&(at, way): &(Vec2, Vec2)| polygon.at(Pose::new(at, Rot2::from_direction(way)));
    let polygons: Vec<_> = places.iter().map(posed).collect();

    ray_row(&mut race, "a ray among circles", &rays, &circles);
    ray_row(&mut race, "a ray among boxes", &rays, &boxes);
    shape_row(&mut race, "a polygon among circles", &polygons, &circles);
    shape_row(&mut race, "a polygon among boxes", &polygons, &boxes);
    shape_row(&mut race, "a circle among circles", &circles[..64], &circles);
    shape_row(&mut race, "a box among boxes", &boxes[..64], &boxes);

    let shots: Vec<Ray> = scene
        .free_places(COUNT, 0.01)
        .iter()
        .map(|&(at, way)| Ray::new(at, way, RAY_LENGTH))
        .collect();
    // Both ways end with the hits for each polygon, so that all of them are compared.
    let hits = |all: Vec<Option<RayHit>>| {
        all.iter().enumerate().filter_map(|(index, hit)| Some((index, (*hit)?))).collect::<Vec<_>>()
    };
    let batch =
        || polygons.iter().map(|shape| hits(raycast_many(&shots, shape))).collect::<Vec<_>>();
    let each = |shape| {
        shots
            .iter()
            .enumerate()
            .filter_map(|(index, ray)| Some((index, raycast(ray, shape)?)))
            .collect::<Vec<_>>()
    };
    let plain = || polygons.iter().map(each).collect();
    row(
        &mut race,
        "many rays at a polygon",
        polygons.len() * COUNT,
        [Box::new(batch), Box::new(plain)],
    );
    race
}

fn ray_row(race: &mut Race<2>, name: &str, rays: &[Ray], shapes: &[impl Convex]) {
    let first = |ray: &Ray| {
        let hits =
            (0..).zip(shapes).filter_map(|(index, shape)| Some((index, raycast(ray, shape)?)));
        hits.min_by(|a, b| a.1.distance.total_cmp(&b.1.distance))
    };
    let batch = || rays.iter().map(|ray| raycast_among(ray, shapes)).collect::<Vec<_>>();
    let plain = || rays.iter().map(first).collect();
    row(race, name, rays.len() * shapes.len(), [Box::new(batch), Box::new(plain)]);
}

fn shape_row(race: &mut Race<2>, name: &str, shapes: &[impl Collidable], others: &[impl Convex]) {
    let each = |shape| (0..others.len()).filter(move |&index| overlaps(shape, &others[index]));
    let batch = || {
        shapes
            .iter()
            .map(|shape| overlapping_among(shape, others).sum::<usize>())
            .collect::<Vec<_>>()
    };
    let plain = || shapes.iter().map(|shape| each(shape).sum()).collect();
    row(race, name, shapes.len() * others.len(), [Box::new(batch), Box::new(plain)]);
}

#[cfg(feature = "parallel")]
fn threads() -> Race<2> {
    let mut race = Race::new("ns per item", ["2 threads", "1 thread"]);
    let pools =
        [2, 1].map(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap());
    for count in [COUNT, 10 * COUNT] {
        let scene = &Scene::new(count, 0);
        let (world, places) = (&scene.world().0, scene.free_places(16_384, 0.01));
        let rays: &Vec<Ray> =
            &places.iter().map(|&(at, way)| Ray::new(at, way, RAY_LENGTH)).collect();
        let casts = pools.each_ref().map(|pool| -> Box<dyn FnMut() -> _> {
            Box::new(move || pool.install(|| world.raycast_many(rays, Filter::ALL)))
        });
        row(&mut race, &format!("closest ray, {count}"), rays.len(), casts);
    }
    race
}
