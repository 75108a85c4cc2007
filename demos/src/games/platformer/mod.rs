//! Run and jump to the flag.

mod level;

use level::{COIN, DECK, POLE, Thing};
use math101_collide::prelude::*;
use math101_draw::prelude::*;

use super::sparks::Sparks;
use crate::demo::{Bot, Demo, Extras, Program, axis};
use crate::palette::{BACKGROUND, BLUE, GREEN, RED, TEXT, VIOLET, YELLOW};
use crate::ui;

/// Run and jump to the flag.
pub const PLATFORMER: Program = Program::new(
    "platformer",
    "Run and jump to the flag, over slopes, steps and platforms.",
    |seed, _| Box::new(Platformer::new(seed)),
);

/// Its position is at its feet.
const BODY: Capsule = Capsule::new(vec2(0.0, 0.35), vec2(0.0, 0.95), 0.35);
const RUN_SPEED: f32 = 6.5;
const RUN_ACCELERATION: f32 = 60.0;
/// Coyote time: how long after leaving the ground a jump still works.
const COYOTE_SECONDS: f32 = 0.1;
const VIEW_HEIGHT: f32 = 14.0;
const JUMP_KEYS: &[Button] = &[Button::Space, Button::ArrowUp, Button::W];

struct Platformer {
    world: World<Thing>,
    /// The outlines of the solid tiles, and of the one-way tiles.
    outlines: [Vec<Vec<Vec2>>; 2],
    hero: ColliderId,
    mover: Mover,
    position: Vec2,
    velocity: Vec2,
    seconds_in_air: f32,
    view: Camera,
    sparks: Sparks,
    coins: u32,
    falls: u32,
    seconds: f32,
    /// The platforms' phase at the start, in seconds.
    head_start: f32,
    finish: Option<f32>,
}

impl Platformer {
    fn new(seed: u64) -> Self {
        let (mut world, position, head_start) = (level::world(), level::start(), (seed % 6) as f32);
        level::move_platforms(&mut world, head_start);
        let mut view =
            Camera::fit(Vec2::ONE, &Aabb::from_center_size(position, Vec2::splat(VIEW_HEIGHT)));
        view.keep_inside(&level::bounds());
        Self {
            hero: world
                .insert(Collider::new(BODY).at(position), Thing::Hero)
                .expect("it is finite"),
            world,
            outlines: [false, true].map(|is_one_way| {
                level::grid(|tile| tile.one_way_direction().is_some() == is_one_way).outlines()
            }),
            mover: Mover::platformer(Vec2::Y).step_height(0.3),
            position,
            velocity: Vec2::ZERO,
            seconds_in_air: 0.0,
            view,
            sparks: Sparks::new(seed),
            coins: 0,
            falls: 0,
            seconds: 0.0,
            head_start,
            finish: None,
        }
    }

    fn others(&self) -> Filter<'static, Thing> {
        Filter::SOLID.without(self.hero)
    }

    fn run_and_jump(&mut self, input: &Input, seconds: f32) {
        let jump = Jump::new(2.6, 0.38).tap_height(0.9);
        let run = axis(input, &[Button::ArrowLeft, Button::A], &[Button::ArrowRight, Button::D]);
        self.velocity.x =
            move_towards(self.velocity.x, run * RUN_SPEED, RUN_ACCELERATION * seconds);
        if self.seconds_in_air < COYOTE_SECONDS
            && JUMP_KEYS.iter().any(|&key| input.was_pressed(key))
        {
            (self.velocity.y, self.seconds_in_air) = (jump.speed(), COYOTE_SECONDS);
        }
        if input.was_pressed(Button::ArrowDown) || input.was_pressed(Button::S) {
            self.mover.drop_through();
        }
        let rise;
        (rise, self.velocity.y) =
            jump.step(0.0, self.velocity.y, axis(input, &[], JUMP_KEYS) > 0.0, seconds);

        let (motion, others) = (vec2(self.velocity.x * seconds, rise), self.others());
        let step = self.mover.slide(&self.world, &BODY, self.position, motion, others);
        (self.position, self.velocity) = (step.position, step.clip_velocity(self.velocity));
        self.seconds_in_air =
            if step.ground.is_some() { 0.0 } else { self.seconds_in_air + seconds };
        if step.crushed || self.position.y < -3.0 {
            (self.position, self.velocity, self.falls) =
                (level::start(), Vec2::ZERO, self.falls + 1);
            self.mover.reset();
        }
    }

    fn pick_up(&mut self) {
        self.world.set_pose(self.hero, self.position).expect("a slide ends somewhere finite");
        for event in self.world.update() {
            // The hero was inserted last, so it is `b`.
            match self.world.get(event.a).filter(|_| event.b == self.hero) {
                Some(Thing::Coin) => {
                    self.world.remove(event.a);
                    self.coins += 1;
                    self.sparks.burst(12, self.position + Vec2::Y, Vec2::ZERO, 4.0, YELLOW);
                }
                Some(Thing::Flag) => self.finish = self.finish.or(Some(self.seconds)),
                _ => {}
            }
        }
    }

    /// Whether there is something to land on, this far ahead and within a jump's height.
    fn has_ground_ahead(&self, ahead: f32) -> bool {
        let probe = Ray::new(self.position + vec2(ahead, 2.2), Vec2::NEG_Y, 5.0);
        self.world.raycast(&probe, self.others()).is_some_and(|hit| !hit.started_inside)
    }
}

impl Demo for Platformer {
    fn update(&mut self, input: &Input, seconds: f32) {
        self.seconds += seconds;
        level::move_platforms(&mut self.world, self.head_start + self.seconds);
        self.run_and_jump(input, seconds);
        self.pick_up();
        self.view.follow(self.position + vec2(2.0, 1.0), vec2(2.0, 3.0), 0.12, seconds);
        self.sparks.update(seconds, |_| vec2(0.0, -9.0));
    }

    /// Runs right. At a gap it waits until there is something to land on, and jumps.
    fn autoplay(&self, bot: &mut Bot) -> bool {
        let is_grounded = self.seconds_in_air == 0.0;
        let wall = self.world.sweep(
            &BODY.at(self.position + vec2(0.0, 0.7)),
            vec2(0.5, 0.0),
            self.others(),
        );
        let (is_at_edge, can_land) =
            (!self.has_ground_ahead(0.6), self.has_ground_ahead(3.6) && self.has_ground_ahead(4.3));
        let jumps = is_grounded && (wall.is_some() || is_at_edge && can_land);
        let waits = is_at_edge
            && if is_grounded {
                !can_land
            } else {
                self.velocity.y < 0.0 && self.has_ground_ahead(-0.3)
            };
        bot.hold(Button::ArrowRight, !waits && self.finish.is_none());
        bot.hold(Button::Space, jumps || self.velocity.y > 0.0);
        true
    }

    fn draw(&self, canvas: &mut Canvas, extras: Extras) {
        canvas.clear(BACKGROUND);
        let painter = &mut canvas.world();
        ui::outlines(painter, &self.outlines[0], Pose::IDENTITY, BLUE);
        ui::outlines(painter, &self.outlines[1], Pose::IDENTITY, VIOLET);
        for (_, collider, thing) in self.world.iter() {
            let at = collider.pose();
            match thing {
                Thing::Tiles => {}
                Thing::Coin => ui::shape(painter, &COIN.at(at), YELLOW),
                Thing::Platform { .. } => ui::shape(painter, &DECK.at(at), VIOLET),
                Thing::Hero => {
                    ui::shape(painter, &BODY.at(at), GREEN);
                    painter.point(at.position + vec2(self.velocity.x / 40.0, 1.0), 6.0, GREEN);
                }
                Thing::Flag => {
                    painter.outline(&POLE.at(at), Stroke::new(TEXT, 3.0));
                    painter.fill_points(
                        &[POLE.b, vec2(1.2, 1.1), vec2(0.0, 0.7)].map(|p| p + at.position),
                        RED,
                    );
                }
            }
        }
        self.sparks.draw(painter);
        if extras.debug {
            ui::debug_world(canvas, &self.world);
        }
        ui::frame(canvas, &level::bounds());
        let time = format!("{:.1}", self.finish.unwrap_or(self.seconds));
        ui::scores(
            canvas,
            &[
                ("coins", self.coins.to_string(), YELLOW),
                ("falls", self.falls.to_string(), RED),
                ("time", time, TEXT),
            ],
        );
        if self.finish.is_some() {
            ui::banner(canvas, "You made it. R plays again.");
        }
    }

    fn camera(&self, screen_size: Vec2) -> Camera {
        let stage = ui::stage(screen_size);
        let mut camera = Camera::fit(
            stage.size(),
            &Aabb::from_center_size(self.view.center, Vec2::splat(VIEW_HEIGHT)),
        );
        camera.keep_inside(&level::bounds());
        ui::fit(screen_size, &stage, &camera.visible_bounds())
    }

    fn keys(&self) -> &'static [(&'static str, &'static str)] {
        &[("← →", "run"), ("Space", "jump, higher if held"), ("↓", "drop through")]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_level_can_be_finished_wherever_the_platforms_start() {
        for seed in 0..6 {
            let (mut game, mut bot) = (Platformer::new(seed), Bot::default());
            for _ in 0..60 * 60 {
                game.autoplay(&mut bot);
                bot.step(&mut game);
            }
            assert!(
                game.finish.is_some() && game.coins >= 5,
                "{seed}: at {}, {} falls",
                game.position,
                game.falls
            );
            assert!(contains(&game.camera(ui::LAYOUT).visible_bounds(), game.position));
        }
    }

    #[test]
    fn a_held_jump_goes_higher_than_a_tap() {
        let [tap, held] = [1, 60].map(|frames| {
            let (mut game, mut bot) = (Platformer::new(0), Bot::default());
            let heights = (0..60).map(|frame| {
                bot.hold(Button::Space, frame < frames);
                bot.step(&mut game);
                game.position.y - level::start().y
            });
            heights.fold(0.0, f32::max)
        });
        assert!((0.9..1.2).contains(&tap) && approx_eq(held, 2.6, 0.01), "{tap} {held}");
    }

    #[test]
    fn a_pit_sends_the_hero_back_to_the_start() {
        let (mut game, mut bot) =
            (Platformer { position: vec2(33.5, 4.0), ..Platformer::new(0) }, Bot::default());
        (0..90).for_each(|_| bot.step(&mut game));
        assert!(game.falls == 1 && approx_eq(game.position, level::start(), 0.001));
    }
}
