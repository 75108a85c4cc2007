//! Box2D's BVH as a broad phase.

use std::ffi::c_void;
use std::ptr;

use boxdd_sys::ffi::*;

/// As in Box2D's own broad phase: a leaf has a fat box, which is updated only when the shape
/// leaves it, and each step ends with a partial rebuild.
pub(super) struct Tree {
    pub(super) tree: b2DynamicTree,
    /// Each leaf's tight box, proxy and fat box.
    leaves: Vec<(b2AABB, i32, b2AABB)>,
}

fn fat(tight: b2AABB, margin: f32) -> b2AABB {
    let (low, high) = (tight.lowerBound, tight.upperBound);
    let corner = |corner: b2Vec2, by: f32| b2Vec2 { x: corner.x + by, y: corner.y + by };
    b2AABB { lowerBound: corner(low, -margin), upperBound: corner(high, margin) }
}

fn is_below(a: b2Vec2, b: b2Vec2) -> bool {
    a.x <= b.x && a.y <= b.y
}

impl Tree {
    const MARGIN: f32 = 0.05;

    pub(super) fn new(boxes: impl Iterator<Item = b2AABB>) -> Self {
        // SAFETY: the tree is used only through Box2D's calls, and the boxes are valid.
        unsafe {
            let mut tree = b2DynamicTree_Create(16);
            let leaf = |(index, tight)| {
                (tight, b2DynamicTree_CreateProxy(&mut tree, tight, 1, index), tight)
            };
            let leaves = (0..).zip(boxes).map(leaf).collect();
            b2DynamicTree_Rebuild(&mut tree, true);
            Self { tree, leaves }
        }
    }

    /// Moves the first leaves, and visits their pairs.
    pub(super) fn step(
        &mut self,
        boxes: impl Iterator<Item = b2AABB>,
        mut visit: impl FnMut(usize, usize),
    ) {
        let mut moved = 0;
        for (tight, leaf) in boxes.zip(&mut self.leaves) {
            leaf.0 = tight;
            if !(is_below(leaf.2.lowerBound, tight.lowerBound)
                && is_below(tight.upperBound, leaf.2.upperBound))
            {
                leaf.2 = fat(tight, Self::MARGIN);
                // SAFETY: the proxy is this tree's, and its old box does not hold the new one.
                unsafe { b2DynamicTree_EnlargeProxy(&mut self.tree, leaf.1, leaf.2) };
            }
            moved += 1;
        }
        // SAFETY: the tree is valid.
        unsafe { b2DynamicTree_Rebuild(&mut self.tree, false) };
        for (a, &(own, ..)) in self.leaves[..moved].iter().enumerate() {
            self.query(own, |b| {
                let other = self.leaves[b].0;
                if a < b
                    && is_below(own.lowerBound, other.upperBound)
                    && is_below(other.lowerBound, own.upperBound)
                {
                    visit(a, b);
                }
            });
        }
    }

    fn query<F: FnMut(usize)>(&self, area: b2AABB, mut visit: F) {
        unsafe extern "C" fn found<F: FnMut(usize)>(
            _: i32,
            index: u64,
            visit: *mut c_void,
        ) -> bool {
            // SAFETY: the context is the closure below.
            (unsafe { &mut *visit.cast::<F>() })(index as usize);
            true
        }
        // SAFETY: the closure outlives the call.
        unsafe {
            b2DynamicTree_QueryAll(
                &self.tree,
                area,
                Some(found::<F>),
                ptr::from_mut(&mut visit).cast(),
            )
        };
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        // SAFETY: it is not used again.
        unsafe { b2DynamicTree_Destroy(&mut self.tree) }
    }
}
