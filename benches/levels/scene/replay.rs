//! Records the slides of platformers that run, fall and jump, so that each pass is the same work.

use fastrand::Rng;
use math101_collide::Convex;
use math101_collide::prelude::*;

/// How many slides are recorded of each player.
pub(crate) const FRAMES: usize = 64;

// In units and frames.
const GRAVITY: f32 = 0.35;
const JUMP_SPEED: f32 = 6.5;
const FALL_SPEED: f32 = 10.0;

/// On the ground, a player jumps once in this many frames. That keeps it in the air half the time.
const JUMP_ODDS: u32 = 28;

/// One call of `Mover::slide`, with the mover as it was before.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slide {
    mover: Mover,
    pub(crate) from: Vec2,
    pub(crate) motion: Vec2,
}

impl Slide {
    /// A mover remembers colliders, so `world` must be the one that this was recorded in.
    pub(crate) fn replay(&self, world: &World<()>, body: &impl Convex) -> (Mover, Step) {
        let mut mover = self.mover;
        let step = mover.slide(world, body, self.from, self.motion, Filter::SOLID);
        (mover, step)
    }
}

/// One player sets off from each of `starts`. They take turns, as in a game.
pub(crate) fn record(world: &World<()>, body: &impl Convex, starts: &[Vec2]) -> Vec<Slide> {
    let mut rng = Rng::with_seed(5);
    let player = |&from: &Vec2| {
        let speed = (1.5 + 1.5 * rng.f32()) * if rng.bool() { 1.0 } else { -1.0 };
        Slide { mover: Mover::platformer(Vec2::Y), from, motion: vec2(speed, -GRAVITY) }
    };
    let mut players: Vec<Slide> = starts.iter().map(player).collect();
    let mut slides = Vec::new();
    for _ in 0..FRAMES {
        slides.extend(&players);
        players.iter_mut().for_each(|slide| *slide = next(slide, world, body, &mut rng));
    }
    slides
}

fn next(slide: &Slide, world: &World<()>, body: &impl Convex, rng: &mut Rng) -> Slide {
    let (mover, step) = slide.replay(world, body);
    // Both are drawn every time, so that players act alike in each form of a level.
    let (jumps, turns) = (rng.u32(..JUMP_ODDS) == 0, rng.u32(..8) == 0);
    let run = match step.wall {
        Some(wall) if turns => slide.motion.x.copysign(wall.normal.x),
        _ => slide.motion.x,
    };
    let rise = match step.ground {
        Some(_) if jumps => JUMP_SPEED,
        Some(_) => 0.0,
        None if step.ceiling.is_some() => slide.motion.y.min(0.0),
        None => slide.motion.y,
    };
    Slide { mover, from: step.position, motion: vec2(run, (rise - GRAVITY).max(-FALL_SPEED)) }
}
