//! Times queries and slides on tile maps and hills, beside parry2d and hand-written code.
//!
//! The method is in `docs/performance.md`.

mod actors;
mod agreement;
mod by_hand;
#[path = "../common/mod.rs"]
mod common;
#[allow(dead_code, reason = "no level is posed")]
#[path = "../common/peers/parry.rs"]
mod convert;
mod entry;
mod ours;
mod parry;
mod queries;
mod scene;
mod slides;

use std::slice;

use common::Race;
use entry::pass;
use math101_collide::prelude::*;
use scene::hills;

fn main() {
    let mut race = Race::brief("ns per query", queries::COLUMNS);
    queries::on_blocks(&mut race);
    slides::beside_hand_written(&mut race);
    queries::on_ramps(&mut race);
    queries::on_hills(&mut race);
    let (forms, building) = (slides::by_form(), building());
    let (alone, crowds, buried) = (actors::alone(), actors::in_crowds(), actors::buried());
    println!("\n{race}\nThe ratio is the fastest peer's time over math101's.");
    println!("\n{forms}\nThe ratio is the time in this form over the time on one grid.");
    println!("\n{alone}\nThe ratio is the actor's time over that of a plain slide.");
    for sizes in [crowds, buried, building] {
        println!("\n{sizes}\nThe ratio is the larger one's time over the smaller one's.");
    }
}

fn building() -> Race<2> {
    let mut race = Race::brief("ns per point", ["1,024", "10,240"]);
    let mut row = |name: &str, points: fn(usize) -> Vec<Vec2>, build: fn(&[Vec2]) -> Compound| {
        let sizes = [hills::POINTS, 10 * hills::POINTS].map(points);
        let passes = sizes.each_ref().map(|points| {
            Some((points.len(), pass(slice::from_ref(points), move |points| build(points)).1))
        });
        race.row(name, passes);
    };
    row("polyline: building", hills::surface, |points| Compound::from_polyline(points).unwrap());
    row("solid: building", hills::outline, |points| Compound::from_outline(points, &[]).unwrap());
    race
}
