//! Level geometry, through the public API.

mod chained_sweeps;
#[path = "../common/mod.rs"]
mod common;
mod composites;
mod contact_cases;
mod cuts;
mod decomposition;
mod dents;
mod depths;
mod grids;
mod hostile;
mod large;
mod outlines;
mod points;
mod seams;
mod tiles;
mod time_of_impact;
mod unions;

use common::{corners, exact};
use math101_collide::prelude::*;

/// The shoelace formula: positive where `ring` runs counter-clockwise.
fn signed_area(ring: &[Vec2]) -> f64 {
    let relative_f64 =
        |point: &Vec2| [0, 1].map(|axis| f64::from(point[axis]) - f64::from(ring[0][axis]));
    let edges = ring.iter().map(relative_f64).zip(ring.iter().cycle().skip(1).map(relative_f64));
    edges.map(|(a, b)| a[0] * b[1] - a[1] * b[0]).sum::<f64>() / 2.0
}

fn cup() -> Compound {
    let outline = common::points([(0, 0), (3, 0), (3, 3), (2, 3), (2, 1), (1, 1), (1, 3), (0, 3)]);
    Compound::from_outline(&outline, &[]).unwrap()
}
