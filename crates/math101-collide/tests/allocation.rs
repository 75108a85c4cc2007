//! What allocates, and how much. A binary of its own, since it replaces the allocator.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::hint::black_box;

use math101_collide::Projectile;
use math101_collide::prelude::*;

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
    static BYTES: Cell<usize> = const { Cell::new(0) };
    static FREED_BYTES: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: it passes every call on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        BYTES.set(BYTES.get() + layout.size());
        // SAFETY: the caller's promises are the ones that `System` needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        FREED_BYTES.set(FREED_BYTES.get() + layout.size());
        // SAFETY: `pointer` came from `System`, with this layout.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn parabola(count: u8) -> Polygon {
    let points: Vec<Vec2> = (0..count).map(f32::from).map(|x| vec2(x, x * x / 8.0)).collect();
    Polygon::new(&points).unwrap()
}

#[test]
fn no_query_allocates() {
    let shapes: [Shape; 7] = [
        Circle::new(Vec2::ZERO, 1.0).into(),
        Aabb::from_corners(Vec2::ZERO, Vec2::ONE).into(),
        Segment::new(Vec2::ZERO, Vec2::ONE).into(),
        Capsule::new(Vec2::ZERO, Vec2::X, 0.5).into(),
        parabola(3).rounded(0.5).into(),
        parabola(8).into(),
        parabola(30).into(),
    ];
    let before = ALLOCATIONS.get();
    assert!(before > 0, "the counter is not counting");
    for (a, b) in shapes.iter().flat_map(|a| shapes.iter().map(move |b| (a, b))) {
        for x in [-9.0, -1.0, 0.0, 0.5] {
            let (at, motion) = (vec2(x, 0.25), vec2(20.0, 0.5));
            let a = &a.at(Pose::new(at, Rot2::from_angle(x)));
            black_box((overlaps(a, b), contact(a, b), contact_within(a, b, 1.0), separation(a, b)));
            black_box((contains(b, at), closest_point(b, at), a.bounds(), a.area(), a.centroid()));
            black_box((raycast(&Ray::new(at, motion, 99.0), b), sweep(a, motion, b)));
        }
    }
    black_box(shapes[5].clone());
    assert_eq!(ALLOCATIONS.get(), before);
}

#[test]
fn no_single_answer_on_a_compound_or_grid_allocates() {
    let grid = TileGrid::from_fn(9, 9, Vec2::ONE, |x, _| Tile::slope(0.5, x as f32 / 8.0)).unwrap();
    let wave: Vec<Vec2> = (0..30_u8).map(|x| vec2(x.into(), (x % 3).into())).collect();
    let (wave, ball) = (Compound::from_polyline(&wave).unwrap(), Circle::new(Vec2::ZERO, 0.7));
    let before = ALLOCATIONS.get();
    for step in 0..100_u8 {
        let (at, motion) = (vec2(0.11, 0.07) * f32::from(step) - 1.0, vec2(3.0, -2.0));
        let (ball, ray) = (&ball.at(at), &Ray::new(at, motion, 99.0));
        black_box((contact(ball, &grid), sweep(ball, motion, &grid), separation(ball, &grid)));
        black_box((contact(ball, &wave), sweep(&wave, motion, ball), separation(&wave, &grid)));
        black_box((raycast(ray, &grid), raycast(ray, &wave), overlaps(&wave.at(at), &grid)));
    }
    assert_eq!(ALLOCATIONS.get(), before);
}

#[test]
fn a_grid_takes_little_over_two_bytes_a_tile_and_an_error_allocates_nothing() {
    let points = vec![Vec2::ZERO; Compound::MAX_PARTS + 1];
    let before = BYTES.get();
    assert!(TileGrid::from_fn(1 << 15, 1 << 15, Vec2::ONE, |_, _| Tile::SOLID).is_err());
    assert!(
        Compound::from_outline(&points, &[]).is_err() && Compound::from_polyline(&points).is_err()
    );
    assert_eq!(BYTES.get(), before);
    let tile = |x: u32, y: u32| Tile::SOLID.with_tag((x ^ y) as u16 % 16);
    black_box(TileGrid::from_fn(1024, 1024, Vec2::ONE, tile).unwrap());
    assert!((BYTES.get() - before) as f32 / (1024.0 * 1024.0) < 2.15);
}

#[test]
fn a_warm_world_allocates_only_for_its_events() {
    let mut world = World::new();
    let floor = TileGrid::from_fn(60, 2, Vec2::ONE, |_, _| Tile::SOLID).unwrap();
    world.insert(Collider::new(floor), ()).unwrap();
    let ball = Circle::new(Vec2::ZERO, 0.6);
    let ids: Vec<ColliderId> =
        (0..500).map(|_| world.insert(Collider::new(ball), ()).unwrap()).collect();
    let mut hero = Mover::platformer(Vec2::Y).step_height(0.3);
    let mut run_frames = |is_warm: bool| {
        for frame in 0..200_u16 {
            let before = ALLOCATIONS.get();
            for (index, &id) in (0..500_u16).zip(&ids).take(if frame % 2 == 0 { 500 } else { 20 }) {
                let swing = Rot2::from_angle(f32::from(index + frame) * 0.1).direction() * 3.0;
                world
                    .set_pose(id, vec2((index % 25).into(), (index / 25).into()) * 2.0 + swing)
                    .unwrap();
            }
            let (at, ray) =
                (vec2(f32::from(frame) / 4.0, 2.6), Ray::new(Vec2::NEG_ONE, Vec2::ONE, 99.0));
            black_box(hero.slide(&world, &ball, at, vec2(0.5, -0.2), Filter::SOLID));
            black_box((world.raycast(&ray, Filter::ALL), world.sweep(&ball, at, Filter::ALL)));
            black_box((
                world.overlapping(&ball.at(at), Filter::ALL).count(),
                world.touching().count(),
            ));
            black_box(world.nearest(&ball.at(at), 9.0, Filter::ALL));
            let events = world.update();
            assert!(
                !is_warm || ALLOCATIONS.get() - before == usize::from(!events.is_empty()),
                "frame {frame}"
            );
        }
    };
    [false, false, true].into_iter().for_each(&mut run_frames);
}

#[test]
fn a_collider_takes_at_most_500_bytes_at_any_count() {
    let held = || BYTES.get().wrapping_sub(FREED_BYTES.get());
    let (mut rng, block) =
        (fastrand::Rng::with_seed(1), Aabb::from_center_size(Vec2::ZERO, Vec2::ONE));
    for count in (1000..1300).step_by(13).chain([2049, 4097, 10_000]) {
        // Each overlaps about one other.
        let mut place = || vec2(rng.f32(), rng.f32()) * 2.0 * (count as f32).sqrt();
        let places: Vec<Vec2> = (0..count).map(|_| place()).collect();
        let (mut ids, before, mut world) = (Vec::with_capacity(count), held(), World::new());
        ids.extend(
            places.iter().map(|&at| world.insert(Collider::new(block).at(at), 0_u32).unwrap()),
        );
        for frame in 0..9_u8 {
            for (&id, &at) in ids.iter().zip(&places) {
                world.set_pose(id, at + (at.fract() - 0.5) * f32::from(frame) / 8.0).unwrap();
            }
            world.update();
        }
        let each = held().wrapping_sub(before) / count;
        assert!((300..=500).contains(&each), "{each} among {count}");
    }
}

#[test]
fn a_pile_whose_layers_never_meet_takes_next_to_no_memory() {
    for layers in [&[(1, 2)][..], &[(1, 4), (2, 8)], &[(1, 2), (2, 4), (4, 1)]] {
        let (mut world, shot) = (World::new(), Collider::new(Circle::new(Vec2::ZERO, 1.0)));
        for &(member_bits, mask_bits) in layers.iter().cycle().take(4000) {
            world.insert(shot.clone().layers(member_bits, mask_bits), ()).unwrap();
        }
        let before = BYTES.get();
        assert_eq!(world.update(), []);
        assert!(BYTES.get() - before < 4000 * 256, "{}", BYTES.get() - before);
    }
}

#[test]
fn warm_actors_and_projectiles_do_not_allocate() {
    let mut world = World::new();
    let deck = Aabb::from_corners(vec2(-99.0, -1.0), vec2(99.0, 0.0));
    let lift = world.insert(Collider::new(deck), ()).unwrap();
    let block = Collider::new(Aabb::from_min_size(Vec2::ZERO, Vec2::ONE));
    let mut actors = [0_u8, 1, 2, 3, 4, 5, 6, 7].map(|index| {
        let at = vec2((index % 4).into(), (index / 4).into()) * 1.01;
        (world.insert(block.clone().at(at), ()).unwrap(), Mover::platformer(Vec2::Y).pushes(1))
    });
    let (mut grenade, ball) = (Projectile::new(Vec2::NEG_Y), Circle::new(Vec2::ZERO, 0.2));
    for frame in 0..200_u8 {
        let (before, height) = (ALLOCATIONS.get(), f32::from(frame.abs_diff(100)) / 50.0 - 2.0);
        world.set_pose(lift, vec2(0.0, -height)).unwrap();
        for (turn, (id, mover)) in actors.iter_mut().enumerate() {
            let motion = vec2(if turn == 0 { 0.1 } else { 0.0 }, -0.1);
            let step = mover.slide_collider(&mut world, *id, motion, Filter::SOLID).unwrap();
            assert!(turn > 0 || frame < 5 || step.pushed().len() >= 3);
        }
        grenade.fly(&world, &ball, vec2(-5.0, 3.0), Vec2::NEG_Y, 9.0, Filter::SOLID).unwrap();
        assert!(frame < 110 || ALLOCATIONS.get() == before, "frame {frame}");
    }
}
