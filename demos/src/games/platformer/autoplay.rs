//! The keys that get the hero to the flag, for the pictures and the tests.

use math101_collide::prelude::*;
use math101_draw::prelude::*;

use super::Platformer;
use super::hero::BODY;
use super::level::CRATES;
use crate::demo::Bot;

/// Where the level asks for a dash, and for wall jumps.
const GAP: std::ops::Range<f32> = 92.5..100.0;
const SHAFT: std::ops::Range<f32> = 110.0..113.0;

impl Platformer {
    fn scenery(&self) -> Filter<'static, super::Thing> {
        Filter::SOLID.without(self.hero.id).mask(!CRATES)
    }

    /// Whether there is something to land on, this far ahead and within a jump's height.
    fn has_ground_ahead(&self, ahead: f32) -> bool {
        let probe = Ray::new(self.position() + vec2(ahead, 2.2), Vec2::NEG_Y, 7.0);
        self.world.raycast(&probe, self.scenery()).is_some()
    }

    /// Runs right. At a pit it waits until there is something to land on, and jumps.
    pub(super) fn choose_keys(&self, bot: &mut Bot) {
        let (hero, position) = (&self.hero, self.position());
        let (is_grounded, is_rising) = (hero.is_grounded(), hero.velocity.y > 0.0);
        let is_blocked =
            hero.last.is_some_and(|step| step.wall.is_some() && hero.velocity.x == 0.0);
        let wall =
            self.world.sweep(&BODY.at(position + vec2(0.0, 0.7)), vec2(0.5, 0.0), self.scenery());
        let is_at_edge = !self.has_ground_ahead(0.6);
        let can_land = self.has_ground_ahead(3.6) && self.has_ground_ahead(4.3);
        let waits = is_at_edge
            && if is_grounded {
                !can_land
            } else {
                hero.velocity.y < 0.0 && self.has_ground_ahead(-0.3)
            };
        let (is_over_gap, is_in_shaft) = (GAP.contains(&position.x), SHAFT.contains(&position.x));
        let climbs =
            hero.is_at_ladder(&self.world) && !is_over_gap && (hero.is_climbing || is_blocked);
        let jumps = match is_grounded {
            true => is_blocked || wall.is_some() || is_at_edge && can_land || is_over_gap,
            false => is_in_shaft && is_blocked && hero.velocity.y < -1.0,
        };
        let goes_left = is_in_shaft && hero.facing < 0.0;
        bot.hold(Button::ArrowLeft, goes_left);
        bot.hold(Button::ArrowRight, !(waits || goes_left) && self.finish.is_none());
        bot.hold(Button::ArrowUp, climbs);
        bot.hold(Button::Space, !climbs && (jumps || is_rising));
        bot.hold(Button::X, is_over_gap && !is_grounded && !is_rising);
    }
}
