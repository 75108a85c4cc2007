//! Counts the instructions of each family of queries under valgrind. `.ci/instructions` holds the
//! counts to `baseline.txt`.

#![allow(missing_docs, unreachable_pub, reason = "gungraun's macros declare public items")]

#[path = "../world/horde.rs"]
mod horde;
#[allow(dead_code, reason = "the rest is for the peers")]
#[path = "../queries/inputs.rs"]
mod inputs;
#[allow(dead_code, reason = "the rest is for the timed rows")]
#[path = "../levels/scene/mod.rs"]
mod level_scene;
mod levels;
#[allow(dead_code, reason = "the rest is for the peers")]
#[path = "../world/scene.rs"]
mod scene;
#[allow(dead_code, reason = "the rest is for the timed rows")]
#[path = "../sight/scene.rs"]
mod sight_scene;

use std::hint::black_box;

use gungraun::{library_benchmark, library_benchmark_group, main};
use inputs::{capsule, casts, circle, pairs, point, polygon};
use level_scene::crowd::Drive;
use level_scene::hills;
use math101_collide::prelude::*;
use scene::{Kind, RAY_LENGTH, Scene, WALKER};

const CASES: usize = 1024;

/// Setting it up is not counted.
type Work = Box<dyn FnMut()>;

fn each<T: 'static, R>(inputs: Vec<T>, mut query: impl FnMut(&T) -> R + 'static) -> Work {
    Box::new(move || inputs.iter().for_each(|input| drop(black_box(query(input)))))
}

/// Two boxes that stand on each other, and so tie.
fn stacks() -> Vec<(Aabb, Aabb)> {
    let on_floor = |x: u16| Aabb::from_min_size(vec2(f32::from(x) / 1024.0, 0.0), Vec2::ONE);
    (0..1024).map(|x| (on_floor(x), Aabb::from_corners(Vec2::NEG_ONE, Vec2::X))).collect()
}

fn in_world<R>(mut query: impl FnMut(&World<u32>, Vec2, Vec2) -> R + 'static) -> Work {
    let scene = Scene::new(CASES, 0);
    let world = scene.world().0;
    each(scene.free_places(256, 0.26), move |&(at, way)| query(&world, at, way))
}

fn frames(scene: Scene) -> Work {
    let (mut world, ids) = scene.world();
    each(scene.frames, move |poses| {
        ids.iter().zip(poses).for_each(|(&id, &pose)| world.set_pose(id, pose).unwrap());
        world.update()
    })
}

/// Inserts in order from left to right, and then jumps: what could make a BVH rebuild.
fn changes() -> Work {
    let mut scene = Scene::of(Kind::Circles, CASES, 0);
    scene.start.sort_by(|a, b| a.position.x.total_cmp(&b.position.x));
    each(vec![scene], |scene| {
        let (mut world, colliders) = (World::new(), scene.shapes.iter().zip(&scene.start));
        let insert = |(shape, &pose): (&Shape, &Pose)| {
            world.insert(Collider::new(shape.clone()).at(pose), ())
        };
        let ids: Vec<ColliderId> = colliders.map(insert).map(Result::unwrap).collect();
        let jumps = ids.iter().zip(scene.start.iter().rev());
        jumps.for_each(|(&id, &pose)| world.set_pose(id, pose).unwrap());
    })
}

fn among_boxes<R>(mut query: impl FnMut(&[Aabb]) -> R + 'static) -> Work {
    let scene = Scene::new(CASES, CASES);
    each(scene.frames.iter().map(|poses| scene.boxes(poses)).collect(), move |boxes| query(boxes))
}

fn outline() -> Vec<Vec<Vec2>> {
    let corner = |(index, pose): (u16, Pose)| {
        Rot2::from_angle(f32::from(index) * 0.006).direction() * (200.0 + pose.position.x)
    };
    vec![(0..).zip(Scene::new(CASES, 0).start).map(corner).collect()]
}

macro_rules! at_rest {
    ($query:ident, $cases:expr) => {
        each($cases, |case| $query(&case.a.at(case.pose_a), &case.b.at(case.pose_b)))
    };
    ($query:ident, $a:ident, $b:ident) => {
        at_rest!($query, pairs(CASES, $a, $b, 0.5))
    };
}

macro_rules! rays {
    ($shape:ident) => {
        each(casts(CASES, point, $shape), |case| {
            raycast(&Ray::new(case.pose_a.position, case.motion, 9.0), &case.b.at(case.pose_b))
        })
    };
}

fn work(name: &str) -> Work {
    let ray = |at: Vec2, way: Vec2| Ray::new(at, way, RAY_LENGTH);
    let (mut finder, mut mover) = (PairFinder::new(), Mover::top_down());
    match name {
        "polygon_overlap" => at_rest!(overlaps, polygon, polygon),
        "circle_overlap" => at_rest!(overlaps, circle, circle),
        "box_overlap" => each(stacks(), |(a, b)| overlaps(a, b)),
        "polygon_manifold" => at_rest!(contact, polygon, polygon),
        "resting_manifold" => each(stacks(), |(a, b)| contact(a, b)),
        "large_manifold" => at_rest!(contact, inputs::large_pairs(100)),
        "polygon_circle_manifold" => at_rest!(contact, polygon, circle),
        "circle_manifold" => at_rest!(contact, circle, circle),
        "capsule_manifold" => at_rest!(contact, capsule, capsule),
        "polygon_distance" => at_rest!(separation, polygon, polygon),
        "polygon_ray" => rays!(polygon),
        "circle_ray" => rays!(circle),
        "polygon_sweep" => each(casts(CASES, polygon, polygon), |case| {
            sweep(&case.a.at(case.pose_a), case.motion, &case.b.at(case.pose_b))
        }),
        "batch_ray" => among_boxes(move |boxes| raycast_among(&ray(Vec2::ZERO, Vec2::ONE), boxes)),
        "hull" => each(outline(), |points| convex_hull(points)),
        "decomposition" => each(outline(), |points| Compound::from_outline(points, &[]).unwrap()),
        "tile_ray" => levels::tile_rays(),
        "tile_sweep" => levels::tile_sweeps(),
        "tile_contact" => levels::tile_contacts(),
        "polyline_ray" => levels::hill_rays(hills::polyline()),
        "polyline_sweep" => levels::hill_sweeps(hills::polyline()),
        "solid_ray" => levels::hill_rays(hills::solid()),
        "tile_slide" => levels::tile_slides(),
        "chunk_slide" => levels::chunk_slides(),
        "terrain_slide" => levels::terrain_slides(),
        "crater" => levels::craters(),
        "actor_stack" => levels::actors(Drive::Lift),
        "actor_row" => levels::actors(Drive::Push),
        "tile_sight" => {
            let (level, reach) = (sight_scene::tile_map(1), sight_scene::REACH);
            each(level.eyes(16), move |&eye| level.world.visible_area(eye, reach, Filter::SOLID))
        }
        "all_pairs" => among_boxes(move |boxes| finder.find(boxes).len()),
        "world_frame" => frames(Scene::new(CASES, CASES)),
        "circle_frame" => frames(Scene::of(Kind::Circles, CASES, CASES)),
        "large_circle_frame" => frames(Scene::of(Kind::Circles, 100_000, 100_000)),
        "travel_frame" => frames(Scene::travelling(CASES)),
        "box_frame" => frames(Scene::of(Kind::UprightBoxes, CASES, CASES)),
        "world_changes" => changes(),
        "horde" => {
            let mut horde = horde::Horde::new(CASES, 1.0);
            Box::new(move || horde.push())
        }
        "world_ray" => in_world(move |world, at, way| world.raycast(&ray(at, way), Filter::ALL)),
        "mover" => {
            in_world(move |world, at, way| mover.slide(world, &WALKER, at, way, Filter::SOLID))
        }
        _ => panic!("no work is called {name}"),
    }
}

macro_rules! families {
    ($($name:ident),*) => {
        #[library_benchmark]
        $(#[bench::$name(work(stringify!($name)))])*
        fn count(mut work: Work) -> Work {
            work();
            // Returned, so that dropping the inputs is not counted.
            work
        }
    };
}

families!(
    polygon_overlap,
    circle_overlap,
    box_overlap,
    polygon_manifold,
    resting_manifold,
    large_manifold,
    polygon_circle_manifold,
    circle_manifold,
    capsule_manifold,
    polygon_distance,
    polygon_ray,
    circle_ray,
    polygon_sweep,
    batch_ray,
    hull,
    decomposition,
    tile_ray,
    tile_sweep,
    tile_contact,
    polyline_ray,
    polyline_sweep,
    solid_ray,
    tile_slide,
    chunk_slide,
    terrain_slide,
    crater,
    actor_stack,
    actor_row,
    tile_sight,
    all_pairs,
    world_frame,
    circle_frame,
    large_circle_frame,
    travel_frame,
    box_frame,
    world_changes,
    horde,
    world_ray,
    mover
);

library_benchmark_group!(name = families, benchmarks = count);
main!(library_benchmark_groups = families);
