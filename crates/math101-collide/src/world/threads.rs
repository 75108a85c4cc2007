//! Work that the `parallel` feature spreads over threads. Each result is written to its own index,
//! so the results and their order are the same as without it.

use alloc::vec::Vec;

use math101_core::Ray;
#[cfg(feature = "parallel")]
use rayon::prelude::*;

use super::World;
use super::filter::Filter;
use super::hits::WorldRayHit;
#[cfg(feature = "parallel")]
use crate::convex::manifold::Manifold;

/// Enough items to take longer than waking a thread.
#[cfg(feature = "parallel")]
const CHUNK: usize = 256;

impl<T: Sync> World<T> {
    /// The [`raycast`](Self::raycast) of each ray, in order. The `parallel` feature spreads them
    /// over rayon's threads.
    #[must_use]
    pub fn raycast_many(&self, rays: &[Ray], filter: Filter<'_, T>) -> Vec<Option<WorldRayHit>> {
        #[cfg(feature = "parallel")]
        if is_worth_threads(rays.len()) {
            return rays
                .par_iter()
                .with_min_len(CHUNK)
                .map(|ray| self.raycast(ray, filter))
                .collect();
        }
        rays.iter().map(|ray| self.raycast(ray, filter)).collect()
    }
}

#[cfg(feature = "parallel")]
impl<T> World<T> {
    /// Runs the narrow phase on each of `others`, or leaves `manifolds` empty if they are few.
    /// `ends[owner]` is where each owner's candidates end.
    pub(super) fn test_in_parallel(
        &self,
        ends: &[u32],
        others: &[u32],
        manifolds: &mut Vec<Option<Manifold>>,
    ) {
        if !is_worth_threads(others.len() / 4) {
            return;
        }
        // The threads get the colliders alone, since the game's data need not be `Sync`.
        let colliders: Vec<_> = self
            .slots
            .iter()
            .map(|slot| slot.entry.as_ref().map(|entry| &entry.collider))
            .collect();
        let is_changed = &self.is_changed;
        manifolds.resize(others.len(), None);
        manifolds.par_chunks_mut(CHUNK).enumerate().for_each(|(chunk, manifolds)| {
            let mut owner = ends.partition_point(|&end| end as usize <= chunk * CHUNK);
            for (place, manifold) in (chunk * CHUNK..).zip(manifolds) {
                owner += ends[owner..].iter().take_while(|&&end| end as usize <= place).count();
                let other = others[place] as usize;
                let both = colliders[owner.min(other)].zip(colliders[owner.max(other)]);
                *manifold =
                    both.filter(|_| is_changed[owner]).and_then(|(a, b)| a.manifold_with(b));
            }
        });
    }
}

#[cfg(feature = "parallel")]
fn is_worth_threads(count: usize) -> bool {
    count >= 2 * CHUNK && rayon::current_num_threads() > 1
}
