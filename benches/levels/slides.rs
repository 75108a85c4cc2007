//! The rows for a mover's slides.

use math101_collide::Convex;
use math101_collide::prelude::*;

use crate::by_hand::Blocks;
use crate::common::{Pass, Race, is_skipped};
use crate::entry::pass;
use crate::scene::inputs::Inputs;
use crate::scene::replay::{FRAMES, Slide, record};
use crate::scene::{box_body, capsule_body, hills, tiles, world_of};

const SLIDES: usize = 8192;

/// Between two ends of a slide. Each mover keeps a gap of its own, of under 0.01 along each axis.
const GAP: f32 = 0.02;

/// One slide in this many may differ by more, at a corner. The hand-written mover goes along x and
/// then y, so it drops off a ledge a frame sooner, and passes corners that a straight move meets.
const CORNER_ODDS: usize = 100;

/// A level in a world, with the slides that were recorded there.
struct Replay<'a, B> {
    world: &'a World<()>,
    body: B,
    slides: Vec<Slide>,
}

impl<'a, B: Convex> Replay<'a, B> {
    fn new(name: &str, world: &'a World<()>, body: B, starts: &[Vec2]) -> Self {
        let slides = record(world, &body, starts);
        let is_grounded = |slide: &&Slide| slide.replay(world, &body).1.ground.is_some();
        let percent = 100 * slides.iter().filter(is_grounded).count() / slides.len();
        // A slide in the air costs less, so rows with other shares could not be compared.
        let note = format!("{name}: {percent}% of {} slides end on the ground", slides.len());
        assert!((40..=60).contains(&percent), "{note}");
        println!("{note}.");
        Self { world, body, slides }
    }

    fn pass(&self) -> Option<(usize, Pass<'_>)> {
        Some(pass(&self.slides, |slide| slide.replay(self.world, &self.body)))
    }
}

pub(crate) fn tile_starts(level: &TileGrid) -> Vec<Vec2> {
    Inputs { level, place: tiles::anywhere, count: SLIDES / FRAMES }.on_floor(0.0)
}

pub(crate) fn beside_hand_written(race: &mut Race<3>) {
    let name = "tiles: box slide";
    if is_skipped(name) {
        return;
    }
    let grid = tiles::blocks();
    let (blocks, starts) = (Blocks::new(&grid), tile_starts(&grid));
    let world = world_of([Collider::new(grid)]);
    let ours = Replay::new(name, &world, box_body(), &starts);
    check(name, &ours, &blocks);
    // Without the movers, which it would only step over.
    let moves: Vec<_> = ours.slides.iter().map(|slide| (slide.from, slide.motion)).collect();
    let by_hand = pass(&moves, |&(from, motion)| blocks.slide(from, motion));
    race.row(name, [ours.pass(), None, Some(by_hand)]);
}

fn check(name: &str, ours: &Replay<'_, Aabb>, blocks: &Blocks) {
    let mut differing = 0;
    for slide in &ours.slides {
        let step = slide.replay(ours.world, &ours.body).1;
        let (position, is_grounded) = blocks.slide(slide.from, slide.motion);
        let error = step.position.distance(position);
        // Even at a corner, they differ only in how much of the motion is left out.
        assert!(error <= slide.motion.length() + GAP, "{name}: {slide:?} ends {error} apart");
        differing += usize::from(error > GAP || is_grounded != step.ground.is_some());
    }
    let note = format!("{name} (by hand): {differing} of {SLIDES} differ");
    assert!(differing <= SLIDES / CORNER_ODDS, "{note}");
    println!("{note}.");
}

/// Each row times the one grid again, so that its ratio is of two times taken in turns.
pub(crate) fn by_form() -> Race<2> {
    let (blocks, ramps, solid) = (tiles::blocks(), tiles::ramps(), hills::solid());
    let (on_blocks, on_ramps) = (&tile_starts(&blocks), &tile_starts(&ramps));
    let on_hills =
        &Inputs { level: &solid, place: hills::near_surface, count: SLIDES / FRAMES }.on_floor(0.0);
    let forms = [
        ("one grid", world_of([Collider::new(blocks.clone())]), &on_blocks[..]),
        ("ramps", world_of([Collider::new(ramps)]), on_ramps),
        ("chunks of 32", world_of(tiles::chunks(&blocks, 32)), on_blocks),
        ("chunks of 16", world_of(tiles::chunks(&blocks, 16)), on_blocks),
        ("loose boxes", world_of(tiles::loose_boxes(&blocks)), on_blocks),
        ("polyline", world_of([Collider::new(hills::polyline())]), on_hills),
        ("solid", world_of([Collider::new(solid)]), on_hills),
    ];
    let mut race = Race::brief("ns per slide", ["one grid", "this form"]);
    rows(&mut race, "box", box_body(), &forms);
    rows(&mut race, "capsule", capsule_body(), &forms);
    race
}

type Form<'a> = (&'a str, World<()>, &'a [Vec2]);

/// The first of `forms` is the one that the rest are timed against.
fn rows(race: &mut Race<2>, kind: &str, body: impl Convex + Copy, forms: &[Form<'_>]) {
    let name = |form: &Form<'_>| format!("{}: {kind} slide", form.0);
    let replay = |form| Replay::new(&name(form), &form.1, body, form.2);
    let mut first = None;
    for form in forms[1..].iter().filter(|form| !is_skipped(&name(form))) {
        let (first, this) = (first.get_or_insert_with(|| replay(&forms[0])), replay(form));
        race.row(&name(form), [first.pass(), this.pass()]);
    }
}
