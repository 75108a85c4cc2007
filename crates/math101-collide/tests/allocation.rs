//! Queries never allocate. A binary of its own, since it replaces the allocator.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::hint::black_box;

use math101_collide::prelude::*;

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: it passes every call on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises are the ones that `System` needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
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
