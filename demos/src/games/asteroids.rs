//! Concave rocks that split along the shot, on a screen that wraps.

use math101_collide::prelude::*;
use math101_draw::prelude::*;

use super::chunk::Chunk;
use super::ship::{Engine, KeyBindings, SPACE, Ship, Shot, nearest_copy};
use super::sparks::Sparks;
use super::{FIELD, copies, whole_field};
use crate::demo::{Bot, Demo, Extras, Program};
use crate::palette::{BACKGROUND, BLUE, FAINT, GREEN, RED, TEXT, YELLOW};
use crate::rng::Rng;
use crate::shapes::radial_outline;
use crate::ui;

/// Shoot rocks on a screen that wraps.
pub const ASTEROIDS: Program =
    Program::new("asteroids", "Shoot concave rocks on a screen that wraps.", |seed, _| {
        Box::new(Asteroids::new(seed))
    });

const KEYS: KeyBindings = KeyBindings {
    left: &[Button::ArrowLeft, Button::A],
    right: &[Button::ArrowRight, Button::D],
    thrust: &[Button::ArrowUp, Button::W],
    fire: &[Button::Space],
};
const ENGINE: Engine = Engine { thrust: 11.0, shot_speed: 18.0, shot_seconds: 0.8 };
const SHIELD_SECONDS: f32 = 2.5;
/// A piece with less area than this turns to dust.
const MIN_AREA: f32 = 0.8;

struct Asteroids {
    ship: Ship,
    shots: Vec<Shot>,
    rocks: Vec<Chunk>,
    sparks: Sparks,
    rng: Rng,
    shield_seconds: f32,
    lives: u8,
    score: u32,
    wave: u32,
}

fn fresh_ship() -> Ship {
    Ship::new(Pose::new(Vec2::ZERO, Rot2::from_direction(Vec2::Y)), Vec2::ZERO)
}

impl Asteroids {
    fn new(seed: u64) -> Self {
        let mut game = Self {
            ship: fresh_ship(),
            shots: Vec::new(),
            rocks: Vec::new(),
            sparks: Sparks::new(seed),
            rng: Rng::new(seed),
            shield_seconds: 0.0,
            lives: 3,
            score: 0,
            wave: 0,
        };
        game.next_wave();
        game
    }

    fn next_wave(&mut self) {
        self.wave += 1;
        for _ in 0..(4 + self.wave).min(10) {
            let outline = radial_outline(13, |_| self.rng.between(1.0, 2.2));
            let shape = Compound::from_outline(&outline, &[])
                .expect("a radial outline does not cross itself");
            let place =
                SPACE.wrap(self.ship.pose.position + self.rng.direction() * vec2(12.0, 7.0));
            let mut rock = Chunk::new(&shape, Pose::new(place, self.rng.rotation()));
            (rock.velocity, rock.angular_velocity) =
                (self.rng.direction() * self.rng.between(0.6, 1.6), self.rng.between(-0.6, 0.6));
            self.rocks.push(rock);
        }
    }

    /// Returns whether the shot hit a rock.
    fn break_a_rock(&mut self, shot: &Shot, seconds: f32) -> bool {
        let hit_on = |rock: &Chunk| {
            shot.hit_point(
                &rock.at(nearest_copy(rock.pose.position, shot.position)),
                rock.velocity,
                seconds,
            )
        };
        let Some((index, point)) =
            self.rocks.iter().enumerate().find_map(|(i, rock)| Some((i, hit_on(rock)?)))
        else {
            return false;
        };
        let rock = self.rocks.swap_remove(index);
        self.sparks.burst(10, SPACE.wrap(point), rock.velocity, 4.0, YELLOW);
        for piece in rock.cut(rock.pose.position, shot.velocity, 0.8) {
            if piece.shape.area() >= MIN_AREA {
                self.rocks.push(piece);
            } else {
                self.sparks.burst(8, piece.pose.position, piece.velocity, 2.0, FAINT);
            }
        }
        self.score += 10;
        true
    }

    fn fly(&mut self, input: &Input, seconds: f32) {
        self.shots.extend(self.ship.apply_input(input, &KEYS, &ENGINE, &mut self.sparks, seconds));
        let Ship { pose, velocity, .. } = &mut self.ship;
        (pose.position, *velocity) =
            Friction::with_drag(0.6, 0.05).step(pose.position, *velocity, seconds);
        pose.position = SPACE.wrap(pose.position);

        self.shield_seconds -= seconds;
        let is_hit = |rock: &Chunk| {
            overlaps(&self.ship.near(rock.pose.position), &rock.at(rock.pose.position))
        };
        if self.shield_seconds <= 0.0 && self.rocks.iter().any(is_hit) {
            self.sparks.burst(50, self.ship.pose.position, self.ship.velocity / 2.0, 6.0, RED);
            (self.ship, self.shield_seconds, self.lives) =
                (fresh_ship(), SHIELD_SECONDS, self.lives - 1);
        }
    }
}

impl Demo for Asteroids {
    fn update(&mut self, input: &Input, seconds: f32) {
        if self.lives > 0 {
            self.fly(input, seconds);
        } else if input.was_pressed(Button::Enter) {
            *self = Self::new(self.score.into());
        }
        for mut shot in std::mem::take(&mut self.shots) {
            shot.seconds_left -= seconds;
            if !self.break_a_rock(&shot, seconds) && shot.seconds_left > 0.0 {
                self.shots.push(Shot {
                    position: SPACE.wrap(shot.position + shot.velocity * seconds),
                    ..shot
                });
            }
        }
        for rock in &mut self.rocks {
            rock.drift(Vec2::ZERO, seconds);
            rock.pose.position = SPACE.wrap(rock.pose.position);
        }
        if self.rocks.is_empty() {
            self.next_wave();
        }
        self.sparks.update(seconds, |_| Vec2::ZERO);
    }

    fn autoplay(&self, bot: &mut Bot) -> bool {
        let offset_to = |rock: &Chunk| SPACE.offset(self.ship.pose.position, rock.pose.position);
        if let Some(rock) =
            self.rocks.iter().min_by(|a, b| offset_to(a).length().total_cmp(&offset_to(b).length()))
        {
            let meeting = intercept(
                Vec2::ZERO,
                ENGINE.shot_speed,
                offset_to(rock),
                rock.velocity - self.ship.velocity,
            );
            KEYS.fly(
                bot,
                &self.ship,
                meeting.map_or(offset_to(rock), |shot| shot.velocity),
                offset_to(rock).length() > 8.0,
                true,
            );
        }
        bot.hold(Button::Enter, self.lives == 0);
        true
    }

    fn draw(&self, canvas: &mut Canvas, extras: Extras<'_>) {
        canvas.clear(BACKGROUND);
        let world = &mut canvas.world();
        self.sparks.draw(world);
        for rock in &self.rocks {
            copies(rock.pose.position, rock.bounding_radius())
                .for_each(|at| rock.draw(world, at, BLUE, extras.debug));
        }
        self.shots.iter().for_each(|shot| world.point(shot.position, 5.0, YELLOW));
        if self.lives > 0 {
            self.ship.draw(world, GREEN);
            let shield = GREEN.with_alpha(self.shield_seconds / SHIELD_SECONDS);
            world.outline(&Circle::new(self.ship.pose.position, 0.9), shield);
        }
        ui::frame(canvas, &FIELD);
        let [score, lives, wave] =
            [self.score, self.lives.into(), self.wave].map(|count| count.to_string());
        ui::scores(
            canvas,
            extras,
            &[("score", score, TEXT), ("lives", lives, GREEN), ("wave", wave, BLUE)],
        );
        if self.lives == 0 {
            ui::banner(canvas, "Game over. Enter plays again.");
        }
    }

    fn camera(&self, screen_size: Vec2) -> Camera {
        whole_field(screen_size)
    }

    fn keys(&self) -> &'static [(&'static str, &'static str)] {
        &[("← →", "turn"), ("↑", "thrust"), ("Space", "fire")]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A game with one still rock: a cup, 4 wide, that opens upwards.
    fn with_cup(position: Vec2) -> Asteroids {
        let corners = [(-2, -2), (2, -2), (2, 2), (1, 2), (1, -1), (-1, -1), (-1, 2), (-2, 2)];
        let cup =
            Compound::from_outline(&corners.map(|(x, y)| vec2(x as f32, y as f32)), &[]).unwrap();
        Asteroids { rocks: vec![Chunk::new(&cup, position.into())], ..Asteroids::new(0) }
    }

    #[test]
    fn a_shot_breaks_a_rock() {
        let (mut game, mut bot) = (with_cup(vec2(0.0, 5.0)), Bot::default());
        bot.hold(Button::Space, true);
        bot.hold(Button::Space, false);
        (0..30).for_each(|_| bot.step(&mut game));
        let areas: Vec<f32> = game.rocks.iter().map(|rock| rock.shape.area().round()).collect();
        assert_eq!((areas, game.score, game.shots.len()), (vec![5.0, 5.0], 10, 0));
    }

    #[test]
    fn only_a_rock_s_true_outline_costs_a_life_even_across_the_edge() {
        for (rock, ship, lives) in
            [(0.0, 0.0, 3), (0.0, 1.0, 2), (14.5, -14.0, 2), (14.5, -12.5, 3)]
        {
            let mut game = with_cup(vec2(rock, 0.0));
            game.ship.pose.position = vec2(ship, 0.5);
            Bot::default().step(&mut game);
            assert_eq!(game.lives, lives, "{rock} {ship}");
        }
    }

    #[test]
    fn three_crashes_end_the_game_and_enter_restarts_it() {
        let (mut game, mut bot) = (with_cup(vec2(1.5, 0.0)), Bot::default());
        (0..600).for_each(|_| bot.step(&mut game));
        assert_eq!(game.lives, 0);
        bot.hold(Button::Enter, true);
        bot.step(&mut game);
        assert_eq!((game.lives, game.rocks.len()), (3, 5));
    }
}
