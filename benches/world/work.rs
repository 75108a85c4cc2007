//! What each library is asked to do, and how closely the results must agree.

use std::time::{Duration, Instant};

use math101_collide::Vec2;

use crate::peers::box2d::SLOP;

/// One pass, which returns a result to compare with the other libraries'.
pub(crate) type Work<'a, R = usize> = Box<dyn FnMut() -> R + 'a>;

/// How far each ray went before it hit.
pub(crate) type Distances = Vec<Option<f32>>;

/// A world, and room for a copy of it.
pub(crate) trait Rollback {
    /// Overwrites the copy.
    fn save(&mut self);

    /// Casts rays at the copy, to show that it holds the scene.
    fn cast_at_copy(&self, rays: &[(Vec2, Vec2)]) -> Distances;
}

/// Of two ways that a peer has for the same work, the one that is faster here.
pub(crate) fn faster(mut works: [Work<'_>; 2]) -> Work<'_> {
    let mut least = [Duration::MAX; 2];
    for _ in 0..3 {
        for (work, least) in works.iter_mut().zip(&mut least) {
            let start = Instant::now();
            work();
            *least = start.elapsed().min(*least);
        }
    }
    let [first, second] = works;
    if least[0] <= least[1] { first } else { second }
}

/// All libraries get the same boxes, so nothing excuses a difference.
pub(crate) fn check_pairs(name: &str, ours: &usize, theirs: &usize) {
    assert!(*ours > 0 && ours == theirs, "{name}: {ours} pairs against {theirs}");
}

/// Rounding or a peer's tolerance decides a few touches.
pub(crate) fn check_touches(name: &str, ours: &usize, theirs: &usize) {
    let is_close = ours.abs_diff(*theirs) <= ours / 1000;
    assert!(*ours > 0 && is_close, "{name}: {ours} touches against {theirs}");
}

/// Each ray must go equally far, but for the few that graze a shape.
pub(crate) fn check_rays(name: &str, ours: &Distances, theirs: &Distances) {
    let differ = |(a, b): &(&Option<f32>, &Option<f32>)| {
        a.zip(**b).map_or(a != b, |(a, b)| (a - b).abs() > SLOP)
    };
    assert!(ours.iter().any(Option::is_some), "{name}: no ray hits");
    let differing = ours.iter().zip(theirs).filter(differ).count();
    assert!(differing <= ours.len() / 1000, "{name}: {differing} of {} rays differ", ours.len());
}
