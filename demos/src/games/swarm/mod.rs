//! Two crowds: shapes that bounce, and a horde that chases.

mod bouncing;
mod horde;

use bouncing::Swarm;
use horde::Horde;
use math101_collide::prelude::*;
use math101_draw::prelude::*;

use crate::demo::{Bot, Demo, Extras, Program};
use crate::stopwatch::Stopwatch;

/// Ten thousand colliding shapes, and a horde of two thousand.
pub const SWARM: Program = Program {
    pages: || vec!["swarm", "horde"],
    ..Program::new(
        "swarm",
        "Ten thousand colliding shapes, or a horde at a doorway, and the time that they take.",
        |seed, page| Box::new(Pages::new(seed, page)),
    )
};

/// Milliseconds since `start`, smoothed so that they can be read.
fn smoothed(old: f32, start: Stopwatch) -> f32 {
    smooth_towards(old, start.milliseconds(), 10.0, 1.0)
}

/// Shows one of the two, and switches on Tab.
struct Pages {
    seed: u64,
    page: usize,
    shown: Box<dyn Demo>,
}

impl Pages {
    fn new(seed: u64, page: usize) -> Self {
        let shown: Box<dyn Demo> = match page {
            0 => Box::new(Swarm::new(seed, 10_000)),
            _ => Box::new(Horde::new(seed, 2000)),
        };
        Self { seed, page, shown }
    }
}

impl Demo for Pages {
    fn update(&mut self, input: &Input, seconds: f32) {
        if input.was_pressed(Button::Tab) {
            *self = Self::new(self.seed, 1 - self.page);
        }
        self.shown.update(input, seconds);
    }

    fn draw(&self, canvas: &mut Canvas, extras: Extras<'_>) {
        self.shown.draw(canvas, extras);
    }

    fn camera(&self, screen_size: Vec2) -> Camera {
        self.shown.camera(screen_size)
    }

    fn keys(&self) -> &'static [(&'static str, &'static str)] {
        self.shown.keys()
    }

    fn autoplay(&self, bot: &mut Bot) -> bool {
        self.shown.autoplay(bot)
    }

    fn page(&self) -> usize {
        self.page
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tab_switches_between_the_two() {
        let (mut pages, mut bot) = (Pages::new(0, 1), Bot::default());
        let seen = [(); 2].map(|()| {
            bot.hold(Button::Tab, true);
            bot.hold(Button::Tab, false);
            bot.step(&mut pages);
            (pages.page(), pages.keys().last().unwrap().1)
        });
        assert_eq!(seen, [(0, "horde"), (1, "swarm")]);
    }
}
