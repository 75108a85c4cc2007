//! How good a tree is, which no answer shows.

use alloc::vec::Vec;

use math101_core::{Aabb, Vec2, vec2};

use super::BoxTree;

/// The mean number of nodes that a search for one of its own boxes visits.
fn cost(tree: &BoxTree, boxes: &[Aabb]) -> f32 {
    fn visits(tree: &BoxTree, node: usize, area: &Aabb) -> u32 {
        let own = &tree.bvh.nodes[node];
        let entered = own.node_lanes().filter(|lane| own.intersecting(area) >> lane & 1 != 0);
        1 + entered.map(|lane| visits(tree, own.children[lane] as usize, area)).sum::<u32>()
    }
    boxes.iter().map(|area| visits(tree, 0, area)).sum::<u32>() as f32 / boxes.len() as f32
}

#[test]
fn a_tree_that_is_set_box_by_box_is_nearly_as_good_as_one_that_is_built() {
    let mut rng = fastrand::Rng::with_seed(1);
    let layouts: [fn(f32, Vec2) -> Vec2; 7] = [
        |_, random| random * 130.0,
        |index, random| vec2(index / 30.0, random.y * 130.0),
        |index, _| vec2(index % 64.0, (index / 64.0).floor()),
        |index, _| vec2(index, 0.0),
        |index, _| Vec2::splat(-index),
        |index, random| (random - 0.5).normalize() * index.sqrt(),
        |index, random| random * 60.0 + (index % 4.0) * 1e4,
    ];
    for (which, layout) in layouts.into_iter().enumerate() {
        for scale in [1.0, 1e-6, 1e4] {
            let place = |index: u16| layout(index.into(), vec2(rng.f32(), rng.f32())) * scale;
            let size = Vec2::splat(0.9 * scale);
            let boxes: Vec<Aabb> =
                (0..4000).map(place).map(|at| Aabb::from_min_size(at, size)).collect();
            let (built, mut tree) =
                (cost(&BoxTree::from_boxes(&boxes).unwrap(), &boxes), BoxTree::new());
            // The second round moves each box to another's place.
            for order in [boxes.clone(), boxes.iter().rev().copied().collect()] {
                (0..).zip(order).for_each(|(index, bounds)| tree.set(index, bounds).unwrap());
                let ratio = cost(&tree, &boxes) / built;
                assert!(ratio < 1.5, "layout {which} at scale {scale}: {ratio}");
            }
        }
    }
}
