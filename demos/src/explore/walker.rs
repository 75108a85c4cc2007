//! The character. Its sizes and speeds are in cells, so that it suits any level.

use math101_collide::prelude::*;
use math101_draw::prelude::*;
use math101_levels::{Level, Object};

use crate::demo::axis;

const RUN_SPEED: f32 = 8.0;
const FLY_SPEED: f32 = 14.0;
const JUMP_SPEED: f32 = 20.0;
const GRAVITY: f32 = 55.0;

/// It starts at the first object that has one of these words in its name or class.
const START_WORDS: [&str; 4] = ["player", "hero", "start", "spawn"];

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Controls {
    /// With y down.
    pub(super) stick: Vec2,
    pub(super) jumps: bool,
    pub(super) passes_walls: bool,
}

impl Controls {
    pub(super) fn of(input: &Input) -> Self {
        let x = axis(input, &[Button::ArrowLeft, Button::A], &[Button::ArrowRight, Button::D]);
        let y = axis(input, &[Button::ArrowUp, Button::W], &[Button::ArrowDown, Button::S]);
        Self {
            stick: vec2(x, y),
            jumps: y < 0.0 || input.is_down(Button::Space),
            passes_walls: input.is_down(Button::ShiftLeft) || input.is_down(Button::ShiftRight),
        }
    }
}

pub(super) struct Walker {
    /// Of its centre.
    pub(super) position: Vec2,
    velocity: Vec2,
    pub(super) is_flying: bool,
    pub(super) last: Option<Step>,
    /// The shorter side of a cell, in pixels.
    pub(super) cell: f32,
    start: Vec2,
    on_foot: Mover,
}

impl Walker {
    pub(super) fn new(level: &Level, world: &World<usize>) -> Self {
        let map = level.maps().first();
        let cell = map.map_or(16.0, |map| map.cell_size.min_element());
        let is_start = |object: &&Object| {
            let names = format!("{} {}", object.name, object.class).to_lowercase();
            START_WORDS.iter().any(|word| names.contains(word))
        };
        let wanted = match level.objects().iter().find(is_start) {
            Some(object) => vec2(object.bounds.center().x, object.bounds.max().y - 0.5 * cell),
            None => map.map_or(Vec2::ZERO, |map| map.bounds.center()),
        };
        let mut walker = Self {
            position: wanted,
            velocity: Vec2::ZERO,
            is_flying: false,
            last: None,
            cell,
            start: wanted,
            on_foot: Mover::platformer(Vec2::NEG_Y).step_height(0.3 * cell),
        };
        // The nearest place with room, in growing squares.
        let ring = |reach: i16| {
            let sides = (-reach..=reach)
                .flat_map(move |at| [(at, -reach), (-reach, at), (reach, at), (at, reach)]);
            sides.map(move |(x, y)| wanted + vec2(x.into(), y.into()) * cell / 2.0)
        };
        let has_room =
            |&at: &Vec2| world.overlapping(&walker.body().at(at), Filter::SOLID).next().is_none();
        walker.start = (0..64).flat_map(ring).find(has_room).unwrap_or(wanted);
        walker.position = walker.start;
        walker
    }

    /// Where `earlier` was, in a level that has been loaded again.
    pub(super) fn continuing(self, earlier: &Self) -> Self {
        Self { position: earlier.position, is_flying: earlier.is_flying, ..self }
    }

    /// Under a cell high, so that it fits any corridor.
    pub(super) fn body(&self) -> Capsule {
        Capsule::new(vec2(0.0, -0.15 * self.cell), vec2(0.0, 0.15 * self.cell), 0.3 * self.cell)
    }

    pub(super) fn put(&mut self, position: Vec2) {
        (self.position, self.velocity, self.last) = (position, Vec2::ZERO, None);
        self.on_foot.reset();
    }

    pub(super) fn update(
        &mut self,
        world: &World<usize>,
        level: &Level,
        controls: Controls,
        seconds: f32,
    ) {
        let (body, flight) = (self.body(), controls.stick * FLY_SPEED * self.cell * seconds);
        if controls.passes_walls {
            return self.put(self.position + 2.0 * flight);
        }
        if self.is_flying {
            return self.put(
                Mover::top_down()
                    .slide(world, &body, self.position, flight, Filter::SOLID)
                    .position,
            );
        }

        let fall =
            (self.velocity.y + GRAVITY * self.cell * seconds).min(2.0 * JUMP_SPEED * self.cell);
        let can_jump = self.last.is_some_and(|step| step.ground.is_some());
        let fall = if controls.jumps && can_jump { -JUMP_SPEED * self.cell } else { fall };
        if controls.stick.y > 0.0 {
            self.on_foot.drop_through();
        }
        self.velocity = vec2(controls.stick.x * RUN_SPEED * self.cell, fall);
        let step =
            self.on_foot.slide(world, &body, self.position, self.velocity * seconds, Filter::SOLID);
        (self.position, self.velocity, self.last) =
            (step.position, step.clip_velocity(self.velocity), Some(step));
        // A level with no floor there is probably seen from above.
        if self.position.y > level.bounds().max().y.max(self.start.y) + 8.0 * self.cell {
            self.put(self.start);
            self.is_flying = true;
        }
    }
}
