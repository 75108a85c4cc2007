//! Two ships duel round a sun.

use math101_collide::prelude::*;
use math101_draw::prelude::*;

use super::ship::{Engine, Helm, SPACE, Ship, Shot};
use super::sparks::Sparks;
use super::{FIELD, whole_field};
use crate::demo::{Demo, Extras, Pilot, Program};
use crate::palette::{BACKGROUND, BLUE, FAINT, GREEN, RED, YELLOW};
use crate::props::Dice;
use crate::ui;

/// Two ships duel round a sun.
pub const SPACEWAR: Program = Program::new(
    "spacewar",
    "Two ships duel round a sun. The computer flies the red one until an arrow key is pressed.",
    |seed, _| Box::new(Spacewar::new(seed)),
);

const HELMS: [Helm; 2] = [
    Helm { left: &[Button::A], right: &[Button::D], thrust: &[Button::W], fire: &[Button::S] },
    Helm {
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
    /// Each with who fired it, for its colour: it hits either ship.
    shots: Vec<(usize, Shot)>,
    scores: [u32; 2],
    /// Flies the second ship, until a second player does.
    computer: Option<Pilot>,
    seconds_since_crash: f32,
    sparks: Sparks,
    stars: Vec<Vec2>,
    dice: Dice,
}

/// Where something will be, a tenth of a second at a time, if it only falls.
fn course(position: Vec2, velocity: Vec2) -> impl Iterator<Item = Vec2> {
    let fall = |&(position, velocity): &(Vec2, Vec2)| Some(GRAVITY.step(position, velocity, 0.1));
    std::iter::successors(Some((position, velocity)), fall).map(|state| state.0).take(30)
}

impl Spacewar {
    fn new(seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        let mut game = Self {
            ships: [None, None],
            shots: Vec::new(),
            scores: [0; 2],
            computer: Some(Pilot::default()),
            seconds_since_crash: 0.0,
            sparks: Sparks::new(seed),
            stars: (0..90).map(|_| dice.point_in(&FIELD)).collect(),
            dice,
        };
        game.next_round();
        game
    }

    fn next_round(&mut self) {
        let tilt = Rot2::from_angle(self.dice.between(-0.6, 0.6));
        self.ships = [-1.0, 1.0].map(|side| {
            // Not quite alike, or two equal pilots would always draw.
            let distance = self.dice.between(4.5, 7.2);
            let (position, ahead) = (tilt * vec2(side * distance, 0.0), tilt * vec2(0.0, side));
            Some(Ship::new(
                Pose::new(position, Rot2::from_direction(ahead)),
                ahead * GRAVITY.orbit_speed(distance),
            ))
        });
        (self.shots, self.seconds_since_crash) = (Vec::new(), 0.0);
    }

    /// Keeps clear of the sun first, and otherwise leads the other ship with its shots.
    fn fly(&self, player: usize, pilot: &mut Pilot) {
        let Some(ship) = &self.ships[player] else { return };
        let position = ship.pose.position;
        if course(position, ship.velocity).any(|ahead| ahead.length() < 2.5) {
            let side = position.perp() * position.perp_dot(ship.velocity).signum();
            HELMS[player].fly(pilot, ship, side + position / 2.0, true, false);
        } else if let Some(other) = &self.ships[1 - player] {
            let way = SPACE.offset(position, other.pose.position);
            let meeting =
                intercept(Vec2::ZERO, ENGINE.shot_speed, way, other.velocity - ship.velocity);
            let is_slow = ship.velocity.length() < 2.5;
            HELMS[player].fly(
                pilot,
                ship,
                meeting.map_or(way, |shot| shot.velocity),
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
                shot.strike(&ship.near(shot.position), ship.velocity, seconds).is_some()
            };
            let victim = self.ships.iter().position(|ship| ship.as_ref().is_some_and(strikes));
            victim.into_iter().for_each(|player| is_lost[player] = true);
            victim.is_none()
                && shot.seconds_left > 0.0
                && shot.strike(&SUN, Vec2::ZERO, seconds).is_none()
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
        let mut computer = self.computer.take().filter(|_| !HELMS[1].is_touched(input));
        computer.iter_mut().for_each(|pilot| self.fly(1, pilot));
        let inputs = [input, computer.as_ref().map_or(input, Pilot::input)];
        for (player, ship) in self.ships.iter_mut().enumerate() {
            let Some(ship) = ship else { continue };
            let shot =
                ship.obey(inputs[player], &HELMS[player], &ENGINE, &mut self.sparks, seconds);
            self.shots.extend(shot.map(|shot| (player, shot)));
        }
        computer.iter_mut().for_each(Pilot::end_step);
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

    fn autoplay(&self, pilot: &mut Pilot) -> bool {
        self.fly(0, pilot);
        true
    }

    fn draw(&self, canvas: &mut Canvas, extras: Extras) {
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
                course(position, ship.velocity)
                    .for_each(|at| world.point(SPACE.wrap(at), 3.0, GREEN));
                world.arrow(position, position + GRAVITY.acceleration(position), YELLOW);
            }
        }
        ui::frame(canvas, &FIELD);
        let [blue, red] = self.scores.map(|score| score.to_string());
        let second = if self.computer.is_some() { "computer" } else { "red" };
        ui::scores(canvas, &[("blue", blue, BLUE), (second, red, RED)]);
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

    fn survivors(game: &mut Spacewar, pilot: &mut Pilot, frames: u32) -> [bool; 2] {
        (0..frames).for_each(|_| pilot.step(game));
        game.ships.each_ref().map(Option::is_some)
    }

    #[test]
    fn a_shot_takes_its_ship_s_velocity_and_wins_the_round() {
        let (drift, mut pilot) = (vec2(0.0, 2.0), Pilot::default());
        let mut game = duel([(vec2(9.0, 0.0), drift), (vec2(13.0, 0.0), drift)]);
        pilot.hold(Button::S, true);
        pilot.hold(Button::S, false);
        assert_eq!(survivors(&mut game, &mut pilot, 40), [true, false]);
        assert_eq!((survivors(&mut game, &mut pilot, 120), game.scores), ([true; 2], [1, 0]));
    }

    #[test]
    fn ships_fall_into_the_sun_and_crash_into_each_other() {
        let mut game = duel([(vec2(3.0, 0.0), Vec2::ZERO), (vec2(13.0, 0.0), Vec2::Y)]);
        assert_eq!(survivors(&mut game, &mut Pilot::default(), 70), [false, true]);
        let mut game = duel([(vec2(14.0, 0.0), Vec2::X * 3.0), (vec2(-14.0, 0.0), Vec2::ZERO)]);
        assert_eq!(survivors(&mut game, &mut Pilot::default(), 40), [false; 2]);
    }

    #[test]
    fn the_computer_beats_an_idle_player_until_an_arrow_key_relieves_it() {
        // A minute holds only a few rounds, and its own shots can orbit back to it.
        let minute = |seed: u64| {
            let mut game = Spacewar::new(seed);
            survivors(&mut game, &mut Pilot::default(), 3600);
            game.scores
        };
        let [idle, computer] =
            (0..12).map(minute).fold([0; 2], |sum, one| [sum[0] + one[0], sum[1] + one[1]]);
        assert!(computer > 3 * idle, "{computer} to {idle}");
        let (mut game, mut pilot) = (Spacewar::new(0), Pilot::default());
        pilot.hold(Button::ArrowUp, true);
        pilot.step(&mut game);
        assert!(game.computer.is_none());
    }
}
