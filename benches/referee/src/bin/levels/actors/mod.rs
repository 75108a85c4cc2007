//! The second part: up to eight actors among lifts, crushers and one-way platforms, slid in random
//! order. The game is busy for a while, and then all input and all machines stop.

mod checks;
mod game;
mod gap;
mod room;
mod stage;

use checks::Judge;
use game::{Game, Input};
use math101_referee::cases::Rng;
use stage::Stage;

use crate::Fault;

pub(crate) const FRAMES: u32 = 1000;

/// Of each round of this many frames, the first are busy and the rest are quiet.
const ROUND: u32 = 250;
const BUSY: u32 = 170;

/// In tiles: the deepest overlap that is still a touch. It is a quarter of the widest skin.
const SLOP: f64 = 0.0002;

/// In tiles: what a player could see. It is well over the widest skin.
const MARGIN: f64 = 0.01;

pub(crate) fn shuffled(count: usize, rng: &mut Rng) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    (1..count).for_each(|last| order.swap(last, rng.below(last as u64 + 1) as usize));
    order
}

/// The kind of game that a seed makes, and its first fault.
pub(crate) fn play(seed: u64) -> (&'static str, Option<Fault>) {
    let rng = &mut Rng(seed.rotate_left(32));
    let stage = &Stage::random(rng);
    let count = stage.things.len();
    let mut game = Game::new(stage, &(0..count).collect::<Vec<_>>());
    let mut reordered = Some(Game::new(stage, &shuffled(count, rng)));
    let (mut judge, mut input, mut saved) = (Judge::new(&game), Input::new(stage), game.clone());
    let mut replay: Vec<Input> = Vec::new();
    for frame in 0..FRAMES {
        input.advance(stage, rng, frame > 0 && frame % ROUND < BUSY);
        while game.respawn() {
            judge.start_anew(&game);
        }
        let other_order = (frame % 8 == 1 && game.is_passive(&input)).then(|| game.clone());
        game.play(&input);
        let mut fault = judge.fault(&game, &input);
        if frame % ROUND > ROUND - 20 {
            fault = fault.or_else(|| judge.shiver());
        }
        if let Some(mut other) = other_order {
            let mut input = input.clone();
            input.order = shuffled(input.order.len(), rng);
            other.play(&input);
            fault = fault.or_else(|| game.difference(&other, "the order of the slides matters"));
        }
        if let Some(other) = &mut reordered {
            other.play(&input);
            fault = fault.or_else(|| game.difference(other, "the order of insertion matters"));
        }
        // A difference in the last bits grows until it shows, so the comparison starts again.
        reordered = reordered.filter(|other| other.positions() == game.positions());
        match frame % 100 {
            79 => saved = game.clone(),
            80.. => replay.push(input.clone()),
            _ => {}
        }
        if frame % 100 == 99 {
            replay.drain(..).for_each(|input| saved.play(&input));
            if saved.steps != game.steps || saved.positions() != game.positions() {
                fault = fault.or(Some(("a clone plays otherwise", String::new())));
            }
        }
        if let Some((fault, details)) = fault {
            return (stage.kind(), Some((fault, format!("frame {frame}: {details}"))));
        }
    }
    (stage.kind(), None)
}
