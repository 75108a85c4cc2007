//! The memory that a world holds: the bytes that are allocated and not yet freed.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use crate::common::is_skipped;
use crate::scene::{Kind, Scene};

thread_local! {
    static HELD: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: it passes every call on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HELD.set(HELD.get().wrapping_add(layout.size()));
        // SAFETY: the caller's promises are the ones that `System` needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD.set(HELD.get().wrapping_sub(layout.size()));
        // SAFETY: `pointer` came from `System`, with this layout.
        unsafe { System.dealloc(pointer, layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        HELD.set(HELD.get().wrapping_add(size).wrapping_sub(layout.size()));
        // SAFETY: as for the other two.
        unsafe { System.realloc(pointer, layout, size) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// What `make` returns, and how many bytes that holds.
pub(crate) fn held_by<T>(make: impl FnOnce() -> T) -> (T, usize) {
    let before = HELD.get();
    let made = make();
    (made, HELD.get().wrapping_sub(before))
}

/// The least and the most bytes for each collider, over counts that catch a buffer just after it
/// has grown. Each world has run a scene's frames.
pub(crate) fn print() {
    if is_skipped("memory") {
        return;
    }
    println!("\n| bytes per collider | least | most | in a clone, most |\n|---|--:|--:|--:|");
    let kinds = [Kind::Circles, Kind::UprightBoxes, Kind::Mixed];
    for (name, kind) in ["circles", "upright boxes", "mixed shapes"].into_iter().zip(kinds) {
        let sizes = (10..=16).map(|power| (1 << power) + 1).chain((1000..3000).step_by(37));
        let measure = |count: usize| {
            let scene = Scene::of(kind, count, count);
            let (world, held) = held_by(|| {
                let (mut world, ids) = scene.world();
                for poses in &scene.frames {
                    ids.iter().zip(poses).for_each(|(&id, &at)| world.set_pose(id, at).unwrap());
                    world.update();
                }
                world
            });
            [held / count, held_by(|| world.clone()).1 / count]
        };
        let range = |[least, most, cloned]: [usize; 3], [own, clone]: [usize; 2]| {
            [least.min(own), most.max(own), cloned.max(clone)]
        };
        let [least, most, cloned] = sizes.map(measure).fold([usize::MAX, 0, 0], range);
        println!("| {name} | {least} | {most} | {cloned} |");
    }
}
