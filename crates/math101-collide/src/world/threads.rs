//! Work that the `parallel` feature spreads over threads. Each result is written to its own index,
//! so the results and their order are the same as without it.

use alloc::vec::Vec;

use math101_core::Ray;
#[cfg(feature = "parallel")]
use rayon::prelude::*;

use super::World;
use super::filter::Filter;
use super::hits::WorldRayHit;

/// Enough items to take longer than waking a thread.
#[cfg(feature = "parallel")]
const CHUNK: usize = 256;

impl<T: Sync> World<T> {
    /// The [`raycast`](Self::raycast) of each ray, in order. The `parallel` feature spreads them
    /// over rayon's threads.
    #[must_use]
    pub fn raycast_many(&self, rays: &[Ray], filter: Filter<'_, T>) -> Vec<Option<WorldRayHit>> {
        #[cfg(feature = "parallel")]
        if rays.len() >= 2 * CHUNK && rayon::current_num_threads() > 1 {
            return rays
                .par_iter()
                .with_min_len(CHUNK)
                .map(|ray| self.raycast(ray, filter))
                .collect();
        }
        rays.iter().map(|ray| self.raycast(ray, filter)).collect()
    }
}
