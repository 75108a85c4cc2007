//! The memory that a world holds: the bytes that are allocated and not yet freed.

use crate::allocator::held_by;
use crate::common::is_skipped;
use crate::scene::{Kind, Scene};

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
