//! Run and jump to the flag.

mod autoplay;
mod hero;
mod level;

use hero::{BODY, Hero};
use level::{BELT_SPEED, COIN, COINS, DECK, POLE, Thing};
use math101_collide::prelude::*;
use math101_draw::prelude::*;

use super::sparks::Sparks;
use crate::demo::{Bot, Demo, Extras, Program};
use crate::palette::{BACKGROUND, BLUE, FAINT, GREEN, RED, TEXT, VIOLET, YELLOW};
use crate::ui;

/// Run and jump to the flag.
pub const PLATFORMER: Program = Program::new(
    "platformer",
    "Run and jump to the flag, over slopes, crates, platforms and ladders.",
    |seed, _| Box::new(Platformer::new(seed)),
);

const VIEW_HEIGHT: f32 = 14.0;
const GRAVITY: f32 = 36.0;

/// An actor that only falls.
struct Crate {
    id: ColliderId,
    mover: Mover,
    velocity: Vec2,
}

struct Platformer {
    world: World<Thing>,
    /// The outlines of the solid tiles, and of the one-way tiles.
    outlines: [Vec<Vec<Vec2>>; 2],
    hero: Hero,
    crates: Vec<Crate>,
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
        for (id, position) in level::platforms(&world, head_start) {
            world.teleport(id, position).expect("the id is fresh");
        }
        let crates = world.iter().filter(|(.., thing)| matches!(thing, Thing::Crate { .. }));
        let crates = crates
            .map(|(id, ..)| Crate { id, mover: Mover::platformer(Vec2::Y), velocity: Vec2::ZERO })
            .collect();
        let hero =
            world.insert(Collider::new(BODY).at(position), Thing::Hero).expect("it is finite");
        let mut view =
            Camera::fit(Vec2::ONE, &Aabb::from_center_size(position, Vec2::splat(VIEW_HEIGHT)));
        view.keep_inside(&level::bounds());
        Self {
            hero: Hero::new(hero),
            crates,
            world,
            outlines: [false, true].map(|is_one_way| {
                level::grid(|tile| tile.one_way_direction().is_some() == is_one_way).outlines()
            }),
            view,
            sparks: Sparks::new(seed),
            coins: 0,
            falls: 0,
            seconds: 0.0,
            head_start,
            finish: None,
        }
    }

    fn position(&self) -> Vec2 {
        self.hero.position(&self.world)
    }

    fn run_machines(&mut self, seconds: f32) {
        for (id, position) in level::platforms(&self.world, self.head_start + self.seconds) {
            self.world.set_pose(id, position).expect("the id is fresh");
        }
        let belts = self.world.iter().filter(|(.., thing)| **thing == Thing::Belt);
        for belt in belts.map(|(id, ..)| id).collect::<Vec<_>>() {
            self.world
                .move_surface(belt, vec2(BELT_SPEED * seconds, 0.0))
                .expect("the id is fresh");
        }
    }

    fn drop_crates(&mut self, seconds: f32) {
        for Crate { id, mover, velocity } in &mut self.crates {
            *velocity = vec2(0.0, velocity.y - GRAVITY * seconds);
            let step =
                mover.slide_collider(&mut self.world, *id, *velocity * seconds, Filter::SOLID);
            let step = step.expect("the id is fresh");
            *velocity = step.clip_velocity(*velocity);
            if let Some(&Thing::Crate { home }) = self.world.get(*id).filter(|_| is_lost(&step)) {
                self.world.teleport(*id, home).expect("the id is fresh");
                *velocity = Vec2::ZERO;
            }
        }
    }

    /// Along the hero's whole way, since a dash could skip a coin between two frames.
    fn pick_up(&mut self, from: Vec2) {
        let (to, coins) = (self.position(), Filter::ALL.mask(COINS));
        for coin in self.world.sweep_all(&BODY.at(from), to - from, coins) {
            self.world.remove(coin.collider);
            self.coins += 1;
            self.sparks.burst(12, coin.point, Vec2::ZERO, 4.0, YELLOW);
        }
        for event in self.world.update() {
            // The hero was inserted last, so it is `b`.
            if event.b == self.hero.id && self.world.get(event.a) == Some(&Thing::Flag) {
                self.finish = self.finish.or(Some(self.seconds));
            }
        }
    }

    fn draw_thing(&self, painter: &mut Painter<'_>, collider: &Collider, thing: Thing) {
        let (at, bounds) = (collider.pose(), collider.bounds());
        match thing {
            Thing::Tiles => {}
            Thing::Coin => ui::shape(painter, &COIN.at(at), YELLOW),
            Thing::Platform { .. } => ui::shape(painter, &DECK.at(at), VIOLET),
            Thing::Crate { .. } => ui::shape(painter, &bounds, RED),
            Thing::Belt => {
                ui::shape(painter, &bounds, VIOLET);
                let shift = (self.seconds * BELT_SPEED).fract();
                for x in 0..bounds.size().x as u8 {
                    painter.point(bounds.min() + vec2(f32::from(x) + shift, 0.8), 4.0, VIOLET);
                }
            }
            Thing::Hero => {
                ui::shape(painter, &BODY.at(at), GREEN);
                painter.point(at.position + vec2(self.hero.facing * 0.16, 1.0), 6.0, GREEN);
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
}

fn is_lost(step: &Step) -> bool {
    step.crushed || step.position.y < -3.0
}

impl Demo for Platformer {
    fn update(&mut self, input: &Input, seconds: f32) {
        let from = self.position();
        self.seconds += seconds;
        self.run_machines(seconds);
        self.drop_crates(seconds);
        let step = self.hero.update(&mut self.world, input, seconds);
        self.pick_up(from);
        if self.hero.is_dashing() {
            self.sparks.burst(2, step.position + vec2(0.0, 0.6), Vec2::ZERO, 1.5, GREEN);
        }
        if is_lost(&step) {
            self.world.teleport(self.hero.id, level::start()).expect("the hero is there");
            (self.hero, self.falls) = (Hero::new(self.hero.id), self.falls + 1);
        }
        self.view.follow(self.position() + vec2(2.0, 1.0), vec2(2.0, 3.0), 0.12, seconds);
        self.sparks.update(seconds, |_| vec2(0.0, -9.0));
    }

    fn autoplay(&self, bot: &mut Bot) -> bool {
        self.choose_keys(bot);
        true
    }

    fn draw(&self, canvas: &mut Canvas, extras: Extras<'_>) {
        canvas.clear(BACKGROUND);
        let painter = &mut canvas.world();
        ui::outlines(painter, &self.outlines[0], Pose::IDENTITY, BLUE);
        ui::outlines(painter, &self.outlines[1], Pose::IDENTITY, VIOLET);
        for center in level::ladders() {
            for y in [-0.25, 0.25] {
                let rung = Aabb::from_center_size(center + vec2(0.0, y), vec2(0.6, 0.5));
                painter.outline(&rung, Stroke::new(FAINT, 1.5));
            }
        }
        self.world
            .iter()
            .for_each(|(_, collider, &thing)| self.draw_thing(painter, collider, thing));
        self.sparks.draw(painter);
        if extras.debug {
            ui::debug_world(canvas, &self.world);
        }
        ui::frame(canvas, &level::bounds());
        let time = format!("{:.1}", self.finish.unwrap_or(self.seconds));
        ui::scores(
            canvas,
            extras,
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
        &[("← →", "run"), ("↑ ↓", "climb, drop"), ("Space", "jump, off walls too"), ("X", "dash")]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_level_can_be_finished_wherever_the_platforms_start() {
        for seed in 0..6 {
            let (mut game, mut bot) = (Platformer::new(seed), Bot::default());
            for _ in 0..90 * 60 {
                game.autoplay(&mut bot);
                bot.step(&mut game);
            }
            assert!(
                game.finish.is_some() && game.coins >= 8,
                "{seed}: at {}, {} falls",
                game.position(),
                game.falls
            );
            assert!(contains(&game.camera(ui::LAYOUT).visible_bounds(), game.position()));
        }
    }

    #[test]
    fn a_held_jump_goes_higher_than_a_tap() {
        let [tap, held] = [1, 60].map(|frames| {
            let (mut game, mut bot) = (Platformer::new(0), Bot::default());
            let heights = (0..60).map(|frame| {
                bot.hold(Button::Space, frame < frames);
                bot.step(&mut game);
                game.position().y - level::start().y
            });
            heights.fold(0.0, f32::max)
        });
        assert!((0.9..1.2).contains(&tap) && approx_eq(held, 2.6, 0.01), "{tap} {held}");
    }

    fn starting_at(position: Vec2) -> (Platformer, Bot) {
        let mut game = Platformer::new(0);
        game.world.teleport(game.hero.id, position).unwrap();
        (game, Bot::default())
    }

    #[test]
    fn a_pit_sends_the_hero_back_to_the_start() {
        let (mut game, mut bot) = starting_at(vec2(54.5, 4.0));
        (0..90).for_each(|_| bot.step(&mut game));
        assert!(game.falls == 1 && approx_eq(game.position(), level::start(), 0.001));
    }

    #[test]
    fn the_stack_stays_on_its_lift_wherever_that_starts() {
        for seed in 0..6 {
            let (mut game, mut bot) = (Platformer::new(seed), Bot::default());
            (0..12 * 60).for_each(|_| bot.step(&mut game));
            let lift =
                level::platforms(&game.world, game.head_start + game.seconds).pop().unwrap().1;
            for (own, height) in game.crates.iter().zip([1.0, 2.0, 3.0]) {
                let at = game.world.collider(own.id).unwrap().pose().position;
                assert!(approx_eq(at, lift + vec2(-0.5, height), 0.01), "{seed}: {at} over {lift}");
            }
        }
    }

    #[test]
    fn a_ladder_leads_down_through_its_top_and_up_again() {
        let top = vec2(93.5, 7.0);
        let (mut game, mut bot) = starting_at(top);
        for (key, height) in [(Button::ArrowDown, 3.0), (Button::ArrowUp, 7.0)] {
            bot.hold(key, true);
            (0..80).for_each(|_| bot.step(&mut game));
            bot.hold(key, false);
            (0..40).for_each(|_| bot.step(&mut game));
            assert!(approx_eq(game.position(), vec2(top.x, height), 0.001), "{}", game.position());
        }
    }
}
