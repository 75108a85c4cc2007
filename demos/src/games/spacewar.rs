//! Two ships duel round a sun.

use math101_collide::prelude::*;
use math101_draw::prelude::*;

use super::ship::{Engine, KeyBindings, SPACE, Ship, Shot};
use super::sparks::Sparks;
use super::{FIELD, whole_field};
use crate::demo::{Bot, Demo, Extras, Program};
use crate::palette::{BACKGROUND, BLUE, FAINT, GREEN, RED, YELLOW};
use crate::rng::Rng;
use crate::ui;

/// Two ships duel round a sun.
pub const SPACEWAR: Program = Program::new(
    "spacewar",
    "Two ships duel round a sun. The computer flies the red one until an arrow key is pressed.",
    |seed, _| Box::new(Spacewar::new(seed)),
);

const KEYS: [KeyBindings; 2] = [
    KeyBindings {
        left: &[Button::A],
        right: &[Button::D],
        thrust: &[Button::W],
        fire: &[Button::S],
    },
    KeyBindings {
        left: &[Button::ArrowLeft],
        right: &[Button::ArrowRight],
        thrust: &[Button::ArrowUp],
        fire: &[Button::ArrowDown],
    },
];
const COLORS: [Color; 2] = [BLUE, RED];
const ENGINE: Engine = Engine { thrust: 4.0, shot_speed: 5.5, shot_seconds: 2.2 };
const SUN: Circle = Circle::new(Vec2::ZERO, 0.9);
const GRAVITY: Attractor = Attractor::new(SUN.center, 45.0, SUN.radius);
const PAUSE_SECONDS: f32 = 2.0;

struct Spacewar {
    ships: [Option<Ship>; 2],
    /// Each with the player who fired it. That only sets its colour: a shot can hit either ship.
    shots: Vec<(usize, Shot)>,
    scores: [u32; 2],
    /// Flies the second ship, until a second player does.
    computer: Option<Bot>,
    seconds_since_crash: f32,
    sparks: Sparks,
    stars: Vec<Vec2>,
    rng: Rng,
}

/// The predicted positions of something in free fall, a tenth of a second apart.
fn trajectory(position: Vec2, velocity: Vec2) -> impl Iterator<Item = Vec2> {
    let fall = |&(position, velocity): &(Vec2, Vec2)| Some(GRAVITY.step(position, velocity, 0.1));
    std::iter::successors(Some((position, velocity)), fall).map(|state| state.0).take(30)
}

impl Spacewar {
    fn new(seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        let mut game = Self {
            ships: [None, None],
            shots: Vec::new(),
            scores: [0; 2],
            computer: Some(Bot::default()),
            seconds_since_crash: 0.0,
            sparks: Sparks::new(seed),
            stars: (0..90).map(|_| rng.point_in(&FIELD)).collect(),
            rng,
        };
        game.next_round();
        game
    }

    fn next_round(&mut self) {
        let tilt = Rot2::from_angle(self.rng.between(-0.6, 0.6));
        self.ships = [-1.0, 1.0].map(|side| {
            // The two orbits differ, or two equal bots would always draw.
            let distance = self.rng.between(4.5, 7.2);
            let (position, ahead) = (tilt * vec2(side * distance, 0.0), tilt * vec2(0.0, side));
            Some(Ship::new(
                Pose::new(position, Rot2::from_direction(ahead)),
                ahead * GRAVITY.orbit_speed(distance),
            ))
        });
        (self.shots, self.seconds_since_crash) = (Vec::new(), 0.0);
    }

    /// Keeps clear of the sun first, and otherwise leads the other ship with its shots.
    fn fly(&self, player: usize, bot: &mut Bot) {
        let Some(ship) = &self.ships[player] else { return };
        let position = ship.pose.position;
        if trajectory(position, ship.velocity).any(|ahead| ahead.length() < 2.5) {
            let side = position.perp() * position.perp_dot(ship.velocity).signum();
            KEYS[player].fly(bot, ship, side + position / 2.0, true, false);
        } else if let Some(other) = &self.ships[1 - player] {
            let to_other = SPACE.offset(position, other.pose.position);
            let meeting =
                intercept(Vec2::ZERO, ENGINE.shot_speed, to_other, other.velocity - ship.velocity);
            let is_slow = ship.velocity.length() < 2.5;
            KEYS[player].fly(
                bot,
                ship,
                meeting.map_or(to_other, |shot| shot.velocity),
                is_slow,
                true,
            );
        }
    }

    fn crash(&mut self, seconds: f32) {
        let mut is_lost = [0, 1].map(|player| {
            let Some(ship) = &self.ships[player] else { return false };
            let (hull, other) = (ship.hull.at(ship.pose), &self.ships[1 - player]);
            overlaps(&hull, &SUN)
                || other
                    .as_ref()
                    .is_some_and(|other| overlaps(&hull, &other.near(ship.pose.position)))
        });
        self.shots.retain(|(_, shot)| {
            let strikes = |ship: &Ship| {
                shot.hit_point(&ship.near(shot.position), ship.velocity, seconds).is_some()
            };
            let victim = self.ships.iter().position(|ship| ship.as_ref().is_some_and(strikes));
            victim.into_iter().for_each(|player| is_lost[player] = true);
            victim.is_none()
                && shot.seconds_left > 0.0
                && shot.hit_point(&SUN, Vec2::ZERO, seconds).is_none()
        });
        for player in 0..2 {
            if let Some(ship) = self.ships[player].take_if(|_| is_lost[player]) {
                self.sparks.burst(90, ship.pose.position, ship.velocity, 3.0, COLORS[player]);
            }
        }
    }
}

impl Demo for Spacewar {
    fn update(&mut self, input: &Input, seconds: f32) {
        let mut computer = self.computer.take().filter(|_| !KEYS[1].is_any_down(input));
        computer.iter_mut().for_each(|bot| self.fly(1, bot));
        let inputs = [input, computer.as_ref().map_or(input, Bot::input)];
        for (player, ship) in self.ships.iter_mut().enumerate() {
            let Some(ship) = ship else { continue };
            let shot =
                ship.apply_input(inputs[player], &KEYS[player], &ENGINE, &mut self.sparks, seconds);
            self.shots.extend(shot.map(|shot| (player, shot)));
        }
        computer.iter_mut().for_each(Bot::end_step);
        self.computer = computer;

        self.crash(seconds);
        let fall = |position: &mut Vec2, velocity: &mut Vec2| {
            (*position, *velocity) = GRAVITY.step(*position, *velocity, seconds);
            *position = SPACE.wrap(*position);
        };
        self.ships
            .iter_mut()
            .flatten()
            .for_each(|ship| fall(&mut ship.pose.position, &mut ship.velocity));
        for (_, shot) in &mut self.shots {
            fall(&mut shot.position, &mut shot.velocity);
            shot.seconds_left -= seconds;
        }
        self.sparks.update(seconds, |position| GRAVITY.acceleration(position));

        // To score, a ship must outlive the other's last shots.
        self.seconds_since_crash += seconds * f32::from(self.ships.iter().any(Option::is_none));
        if self.seconds_since_crash > PAUSE_SECONDS {
            (0..2)
                .for_each(|player| self.scores[player] += u32::from(self.ships[player].is_some()));
            self.next_round();
        }
    }

    fn autoplay(&self, bot: &mut Bot) -> bool {
        self.fly(0, bot);
        true
    }

    fn draw(&self, canvas: &mut Canvas, extras: Extras<'_>) {
        canvas.clear(BACKGROUND);
        let world = &mut canvas.world();
        self.stars.iter().for_each(|&star| world.point(star, 2.0, FAINT.with_alpha(0.5)));
        self.sparks.draw(world);
        for (scale, opacity) in [(2.0, 0.06), (1.4, 0.12), (1.0, 1.0)] {
            world.fill(&Circle::new(SUN.center, SUN.radius * scale), YELLOW.with_alpha(opacity));
        }
        self.shots
            .iter()
            .for_each(|(player, shot)| world.point(shot.position, 5.0, COLORS[*player]));
        for (ship, color) in self.ships.iter().zip(COLORS) {
            let Some(ship) = ship else { continue };
            ship.draw(world, color);
            if extras.debug {
                let position = ship.pose.position;
                trajectory(position, ship.velocity)
                    .for_each(|at| world.point(SPACE.wrap(at), 3.0, GREEN));
                world.arrow(position, position + GRAVITY.acceleration(position), YELLOW);
            }
        }
        ui::frame(canvas, &FIELD);
        let [blue, red] = self.scores.map(|score| score.to_string());
        let second = if self.computer.is_some() { "computer" } else { "red" };
        ui::scores(canvas, extras, &[("blue", blue, BLUE), (second, red, RED)]);
    }

    fn camera(&self, screen_size: Vec2) -> Camera {
        whole_field(screen_size)
    }

    fn keys(&self) -> &'static [(&'static str, &'static str)] {
        &[("A D", "turn"), ("W", "thrust"), ("S", "fire"), ("arrows", "second player")]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Two players, whose ships face along x.
    fn duel(ships: [(Vec2, Vec2); 2]) -> Spacewar {
        let ships = ships.map(|(position, velocity)| Some(Ship::new(position.into(), velocity)));
        Spacewar { ships, computer: None, ..Spacewar::new(0) }
    }

    fn survivors(game: &mut Spacewar, bot: &mut Bot, frames: u32) -> [bool; 2] {
        (0..frames).for_each(|_| bot.step(game));
        game.ships.each_ref().map(Option::is_some)
    }

    #[test]
    fn a_shot_takes_its_ship_s_velocity_and_wins_the_round() {
        let (drift, mut bot) = (vec2(0.0, 2.0), Bot::default());
        let mut game = duel([(vec2(9.0, 0.0), drift), (vec2(13.0, 0.0), drift)]);
        bot.hold(Button::S, true);
        bot.hold(Button::S, false);
        assert_eq!(survivors(&mut game, &mut bot, 40), [true, false]);
        assert_eq!((survivors(&mut game, &mut bot, 120), game.scores), ([true; 2], [1, 0]));
    }

    #[test]
    fn ships_fall_into_the_sun_and_crash_into_each_other() {
        let mut game = duel([(vec2(3.0, 0.0), Vec2::ZERO), (vec2(13.0, 0.0), Vec2::Y)]);
        assert_eq!(survivors(&mut game, &mut Bot::default(), 70), [false, true]);
        let mut game = duel([(vec2(14.0, 0.0), Vec2::X * 3.0), (vec2(-14.0, 0.0), Vec2::ZERO)]);
        assert_eq!(survivors(&mut game, &mut Bot::default(), 40), [false; 2]);
    }

    #[test]
    fn the_computer_beats_an_idle_player_and_an_arrow_key_takes_over() {
        // A minute holds only a few rounds, and its own shots can orbit back to it.
        let minute = |seed: u64| {
            let mut game = Spacewar::new(seed);
            survivors(&mut game, &mut Bot::default(), 3600);
            game.scores
        };
        let [idle, computer] =
            (0..12).map(minute).fold([0; 2], |sum, one| [sum[0] + one[0], sum[1] + one[1]]);
        assert!(computer > 3 * idle, "{computer} to {idle}");
        let (mut game, mut bot) = (Spacewar::new(0), Bot::default());
        bot.hold(Button::ArrowUp, true);
        bot.step(&mut game);
        assert!(game.computer.is_none());
    }
}
