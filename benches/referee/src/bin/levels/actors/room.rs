//! A search by brute force for the room that a crushed actor must not have.
//!
//! Room is a free place within 0.4 of its size. It may get there by one straight move in any
//! direction, or by a move along each axis that pushes all other actors ahead of it.

use std::f64::consts::TAU;

use math101_collide::prelude::*;
use math101_referee::exact::{Solid, V, dot, rotate, wide};

use super::gap::gap;
use super::stage::Stage;
use super::{MARGIN, SLOP};

#[derive(Clone)]
struct Layout<'a> {
    stage: &'a Stage,
    solids: Vec<Solid>,
    /// The solids that are not one-way.
    blocking: Vec<usize>,
}

impl Layout<'_> {
    /// Whether it is an actor, and not crushed itself.
    fn gives_way(&self, thing: usize) -> bool {
        let slop = SLOP * f64::from(self.stage.unit());
        let is_in = |&other: &usize| {
            other != thing && gap(&self.solids[thing], &self.solids[other], 0.0) < -slop
        };
        self.stage.things[thing].is_actor() && !self.blocking.iter().any(is_in)
    }

    /// Moves `actor`, unless that leads into scenery or deeper into it.
    fn moved(&self, actor: usize, way: V, length: f64, may_push: bool) -> Option<Self> {
        let (unit, mut chain, mut next) = (f64::from(self.stage.unit()), vec![actor], 0);
        while let Some(&own) = chain.get(next) {
            let (start, path) = (&self.solids[own], self.solids[own].swept(way, length));
            for &other in self.blocking.iter().filter(|&&other| other != own) {
                let (other_solid, margin) = (&self.solids[other], MARGIN * unit);
                let least = gap(&path, other_solid, margin);
                if least >= margin
                    || least >= gap(start, other_solid, f64::MAX) - 1e-9
                    || chain.contains(&other)
                {
                    continue;
                }
                // What it only grazes is neither pushed nor clearly out of the way.
                (may_push && least < 0.0 && self.gives_way(other)).then(|| chain.push(other))?;
            }
            next += 1;
        }
        let mut after = self.clone();
        chain.iter().for_each(|&own| after.solids[own] = self.solids[own].moved(way, length));
        Some(after)
    }
}

/// `moves` are those of all things in this frame.
pub(crate) fn has_room(stage: &Stage, actor: usize, positions: &[Vec2], moves: &[Vec2]) -> bool {
    let unit = f64::from(stage.unit());
    let solids: Vec<Solid> =
        stage.things.iter().zip(positions).map(|(thing, &at)| thing.at(at)).collect();
    let blocking = (0..solids.len()).filter(|&thing| !stage.things[thing].is_one_way).collect();
    let start = Layout { stage, solids, blocking };
    // The back of what has run into it is no room.
    let passed = |thing: usize| start.solids[thing].swept(wide(moves[thing].to_array()), -1.0);
    let machines = start.blocking.iter().filter(|&&thing| !stage.things[thing].is_actor());
    let depth = |solid: &Solid| -gap(&start.solids[actor], solid, 0.0);
    let crushers = machines.map(|&thing| (passed(thing), wide(moves[thing].to_array())));
    let mut crushers: Vec<(Solid, V)> = crushers.collect();
    // A slow machine crushes a small actor while it is still less deep than the slop.
    let deepest = crushers.iter().map(|crusher| depth(&crusher.0)).fold(0.0, f64::max);
    crushers.retain(|crusher| depth(&crusher.0) > (SLOP * unit).min(deepest / 2.0));
    let is_free = |end: Layout<'_>| {
        crushers
            .iter()
            .all(|crusher| gap(&end.solids[actor], &crusher.0, MARGIN * unit) >= MARGIN * unit)
    };
    let reach = 0.4 * f64::from(stage.things[actor].shape.bounds().size().min_element());
    let lengths = [0.1, 0.25, 0.5, 1.0].map(|share| share * reach);
    let is_freed = |from: &Layout<'_>, way: V, may_push: bool| {
        lengths.iter().map_while(|&length| from.moved(actor, way, length, may_push)).any(is_free)
    };
    (0..16)
        .map(|turn| rotate([1.0, 0.0], f64::from(turn) * TAU / 16.0))
        .any(|way| is_freed(&start, way, false))
        || [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0]].into_iter().any(|[x, y]: V| {
            let is_inwards = crushers.iter().any(|crusher| dot(crusher.1, [x, y]) < 0.0);
            let lengths = lengths.iter().filter(|_| !is_inwards);
            let mut asides = lengths.map_while(|&length| start.moved(actor, [x, y], length, true));
            is_freed(&start, [x, y], true)
                || asides
                    .any(|aside| is_freed(&aside, [y, -x], true) || is_freed(&aside, [-y, x], true))
        })
}
