//! Inputs that are hard on a broad phase, each beside an easy one that should cost as much.

use std::hint::black_box;

use fastrand::Rng;
use math101_collide::prelude::*;

use crate::common::{Pass, Race, is_skipped};
use crate::horde::Horde;
use crate::scene::{RAY_LENGTH, Scene};

pub(crate) fn race() -> Race<2> {
    let mut race = Race::brief("ns per item", ["easy", "hard"]);
    let mut row = |name: &str, passes: &dyn Fn() -> [(usize, Pass<'static>); 2]| {
        let name = &format!("hard: {name}");
        if !is_skipped(name) {
            race.row(name, passes().map(Some));
        }
    };
    row("a column beside tall boxes, 50000 against 5000", &|| [5000, 50_000].map(column));
    row("4000 that never meet, in one spot against spread", &|| [4.0, 0.0].map(strangers));
    let orders: [(&str, Order); 4] = [
        ("at random", |_| 0.0),
        ("from left to right", |at| at.x),
        ("in rows", |at| (at.y / 2.0).floor() * 1000.0 + at.x),
        ("from the middle out", |at| at.distance(Vec2::splat(100.0))),
    ];
    for (name, order) in orders {
        row(&format!("rays at a tree set {name}"), &|| trees(order, 0).map(rays));
    }
    row("rays at a tree after 200 moves each", &|| trees(|_| 0.0, 200).map(rays));
    row("a horde of 2000, packed against loose", &|| [horde(2000, 3.0), horde(2000, 1.0)]);
    row("a packed horde, 20000 against 2000", &|| [horde(2000, 1.0), horde(20_000, 1.0)]);
    race
}

fn horde(count: usize, spacing: f32) -> (usize, Pass<'static>) {
    let mut horde = Horde::new(count, spacing);
    (count, Box::new(move || horde.push()))
}

/// A column of unit boxes beside twice as many tall thin ones. None touch.
fn column(count: usize) -> (usize, Pass<'static>) {
    let place = |index: usize| match (index % 3, index as f32) {
        (0, y) => Aabb::from_min_size(vec2(-2.0, y), Vec2::ONE),
        (_, x) => Aabb::from_min_size(vec2(x, 0.0), vec2(0.5, count as f32)),
    };
    let (boxes, mut finder): (Vec<Aabb>, _) = ((0..count).map(place).collect(), PairFinder::new());
    (count, Box::new(move || assert!(finder.find(&boxes).is_empty())))
}

/// A frame of shots that meet only a layer that is empty.
fn strangers(spacing: f32) -> (usize, Pass<'static>) {
    let (mut world, shot) = (World::new(), Collider::new(Circle::new(Vec2::ZERO, 1.0)));
    let insert = |_| world.insert(shot.clone().layers(1, 2), ()).unwrap();
    let (ids, mut shift): (Vec<ColliderId>, _) = ((0..4000).map(insert).collect(), 0.01);
    let frame = move || {
        shift = -shift;
        for (index, &id) in (0_u16..).zip(&ids) {
            let place = vec2((index % 64).into(), (index / 64).into()) * spacing;
            world.set_pose(id, place + shift).unwrap();
        }
        assert!(world.update().is_empty());
    };
    (4000, Box::new(frame))
}

/// The key that a box's centre is sorted by.
type Order = fn(Vec2) -> f32;

/// The same boxes from `from_boxes`, and set one by one and then moved across the scene.
fn trees(order: Order, moves: usize) -> [BoxTree; 2] {
    let (scene, mut rng) = (Scene::new(10_000, 0), Rng::with_seed(8));
    let (mut boxes, mut tree) = (scene.boxes(&scene.start), BoxTree::new());
    boxes.sort_by(|a, b| order(a.center()).total_cmp(&order(b.center())));
    (0..).zip(&boxes).for_each(|(index, &bounds)| tree.set(index, bounds).unwrap());
    let velocity = |_| vec2(rng.f32() - 0.5, rng.f32() - 0.5);
    let velocities: Vec<Vec2> = (0..boxes.len()).map(velocity).collect();
    for _ in 0..moves {
        for (index, (bounds, &velocity)) in (0..).zip(boxes.iter_mut().zip(&velocities)) {
            let center = (bounds.center() + velocity).rem_euclid(Vec2::splat(scene.side));
            *bounds = Aabb::from_center_size(center, bounds.size());
            tree.set(index, *bounds).unwrap();
        }
    }
    [BoxTree::from_boxes(&boxes).unwrap(), tree]
}

fn rays(tree: BoxTree) -> (usize, Pass<'static>) {
    let places = Scene::new(10_000, 0).free_places(8192, 0.01);
    let count = places.len();
    let cast = move || {
        for &(from, way) in &places {
            let distance = |index: u32| Some(tree.get(index)?.center().distance(from));
            black_box(tree.raycast(&Ray::new(from, way, RAY_LENGTH), distance));
        }
    };
    (count, Box::new(cast))
}
