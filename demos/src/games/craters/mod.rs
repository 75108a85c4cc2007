//! Blow holes in the land, and watch what comes loose.

mod land;

use math101_collide::Projectile;
use math101_collide::prelude::*;
use math101_draw::prelude::*;

use super::chunk::Chunk;
use super::sparks::Sparks;
use super::{FIELD, whole_field};
use crate::demo::{Bot, Demo, Extras, Program, STEP, axis};
use crate::palette::{BACKGROUND, BLUE, FAINT, GREEN, RED, TEXT, YELLOW};
use crate::ui;

/// Blow holes in the land.
pub const CRATERS: Program = Program::new(
    "craters",
    "Walk on land that was traced from a bitmap, throw grenades, and watch islands fall.",
    |seed, _| Box::new(Craters::new(seed)),
);

const GRAVITY: Vec2 = vec2(0.0, -22.0);
const BODY: Capsule = Capsule::new(vec2(0.0, -0.2), vec2(0.0, 0.2), 0.25);
const START: Vec2 = vec2(-10.0, 7.0);
const RUN_SPEED: f32 = 4.5;
const JUMP_SPEED: f32 = 10.0;
const BALL: Circle = Circle::new(Vec2::ZERO, 0.14);
/// How long a grenade takes to reach the mouse, if nothing is in the way.
const FLIGHT_SECONDS: f32 = 0.9;
const FUSE_SECONDS: f32 = 1.3;
const BLAST_RADIUS: f32 = 1.3;
/// What does not hang together with this comes loose.
const BEDROCK: Aabb = Aabb::from_corners(vec2(-99.0, -99.0), vec2(99.0, FIELD.min().y + 0.1));

struct Grenade {
    projectile: Projectile,
    position: Vec2,
    velocity: Vec2,
    fuse: f32,
}

impl Grenade {
    fn thrown(position: Vec2, aim: Vec2) -> Self {
        let launch = launch_in_time(position, aim, GRAVITY, FLIGHT_SECONDS);
        Self {
            projectile: Projectile::new(GRAVITY).restitution(0.35).friction(0.6),
            position,
            velocity: launch.expect("the flight takes time").velocity,
            fuse: FUSE_SECONDS,
        }
    }

    fn flown(mut self, world: &World<()>, seconds: f32) -> Self {
        let flight =
            self.projectile.fly(world, &BALL, self.position, self.velocity, seconds, Filter::SOLID);
        let flight = flight.expect("it is finite");
        Self {
            position: flight.position,
            velocity: flight.velocity,
            fuse: self.fuse - seconds,
            ..self
        }
    }
}

struct Craters {
    world: World<()>,
    land: ColliderId,
    /// For drawing. They take a look at all of the land, so they are kept between changes.
    outlines: Vec<Vec<Vec2>>,
    mover: Mover,
    position: Vec2,
    velocity: Vec2,
    aim: Vec2,
    grenades: Vec<Grenade>,
    falling: Vec<Chunk>,
    sparks: Sparks,
    blasts: u32,
    islands: usize,
    frame: u32,
}

impl Craters {
    fn new(seed: u64) -> Self {
        let (mut world, land) = (World::new(), land::land(seed));
        Self {
            outlines: land.outlines(),
            land: world.insert(Collider::new(land), ()).expect("it is finite"),
            world,
            mover: Mover::platformer(Vec2::Y).max_slope(55_f32.to_radians()).step_height(0.2),
            position: START,
            velocity: Vec2::ZERO,
            aim: Vec2::ZERO,
            grenades: Vec::new(),
            falling: Vec::new(),
            sparks: Sparks::new(seed),
            blasts: 0,
            islands: 0,
            frame: 0,
        }
    }

    fn land(&self) -> &Compound {
        self.world.collider(self.land).and_then(Collider::compound).expect("it is never removed")
    }

    fn walk(&mut self, input: &Input, seconds: f32) {
        let run = axis(input, &[Button::ArrowLeft, Button::A], &[Button::ArrowRight, Button::D]);
        let velocity = vec2(run * RUN_SPEED, self.velocity.y) + GRAVITY * seconds;
        let step =
            self.mover.slide(&self.world, &BODY, self.position, velocity * seconds, Filter::SOLID);
        (self.position, self.velocity) = (step.position, step.clip_velocity(velocity));
        if step.ground.is_some() && input.was_pressed(Button::Space) {
            self.velocity.y = JUMP_SPEED;
        }
        if step.crushed || self.position.y < FIELD.min().y - 2.0 {
            (self.position, self.velocity) = (START, Vec2::ZERO);
        }
    }

    fn fly(&mut self, seconds: f32) {
        for own in std::mem::take(&mut self.grenades) {
            let own = own.flown(&self.world, seconds);
            if own.fuse > 0.0 { self.grenades.push(own) } else { self.explode(own.position) }
        }
    }

    fn explode(&mut self, at: Vec2) {
        let blast = Circle::new(at, BLAST_RADIUS);
        self.world.carve(self.land, &blast).expect("it has an area");
        for island in self.world.take_loose(self.land, &blast, &BEDROCK).expect("it is finite") {
            let mut chunk = Chunk::new(&island, Pose::IDENTITY);
            chunk.angular_velocity = (at.x - chunk.pose.position.x).clamp(-0.8, 0.8);
            self.falling.push(chunk);
            self.islands += 1;
        }
        self.outlines = self.land().outlines();
        self.sparks.burst(40, at, Vec2::ZERO, 7.0, YELLOW);
        self.blasts += 1;
    }

    fn heap_up(&mut self, at: Vec2) {
        let heap = Circle::new(at, 0.5);
        if contains(&FIELD, at) && !overlaps(&heap, &BODY.at(self.position)) {
            self.world.fill(self.land, &heap).expect("it has an area");
            self.outlines = self.land().outlines();
        }
    }
}

impl Demo for Craters {
    fn update(&mut self, input: &Input, seconds: f32) {
        self.walk(input, seconds);
        let moved = std::mem::replace(&mut self.aim, input.mouse()).distance(input.mouse());
        if input.was_pressed(Button::MouseLeft) {
            self.grenades.push(Grenade::thrown(self.position, self.aim));
        }
        if input.was_pressed(Button::MouseRight) || input.is_down(Button::MouseRight) && moved > 0.0
        {
            self.heap_up(self.aim);
        }
        self.fly(seconds);
        self.falling.retain_mut(|chunk| {
            chunk.drift(GRAVITY / 3.0, seconds);
            chunk.pose.position.y + chunk.bounding_radius() > FIELD.min().y
        });
        self.sparks.update(seconds, |_| GRAVITY / 2.0);
        self.frame += 1;
    }

    fn autoplay(&self, bot: &mut Bot) -> bool {
        let stalks = land::STALKS.map(|x| Segment::new(vec2(x, -1.5), vec2(x, 3.0)));
        let stands = |stalk: &&Segment| overlaps(&Circle::new(stalk.b, 0.6), self.land());
        let Some(stalk) = stalks.iter().find(stands) else { return true };
        let throws = self.frame % 100 == 49;
        if throws {
            // Grenades bounce and roll, so the bot simulates many throws and takes the best.
            let miss = |aim: Vec2| {
                let mut grenade = Grenade::thrown(self.position, aim);
                while grenade.fuse > 0.0 {
                    grenade = grenade.flown(&self.world, STEP);
                }
                separation(&BALL.at(grenade.position), stalk).distance
            };
            let aims = (0..81_u8).map(|index| vec2(f32::from(index % 9), f32::from(index / 9)));
            let aims = aims.map(|offset| stalk.a + offset - vec2(4.0, 2.0));
            let best = aims.map(|aim| (miss(aim), aim)).min_by(|a, b| a.0.total_cmp(&b.0));
            bot.point_at(best.map_or(stalk.a, |(_, aim)| aim));
        }
        bot.hold(Button::MouseLeft, throws);
        let way = stalk.a.x - 5.5 - self.position.x;
        bot.steer([Button::ArrowLeft, Button::ArrowRight], way, 0.3);
        bot.hold(Button::Space, self.frame.is_multiple_of(40) && way > 1.0);
        true
    }

    fn draw(&self, canvas: &mut Canvas, extras: Extras<'_>) {
        canvas.clear(BACKGROUND);
        let world = &mut canvas.world();
        ui::outlines(world, &self.outlines, Pose::IDENTITY, BLUE);
        if extras.debug {
            ui::debug_parts(world, self.land(), Pose::IDENTITY);
        }
        for chunk in &self.falling {
            chunk.draw(world, chunk.pose.position, RED, extras.debug);
        }
        let Grenade { position, velocity, .. } = Grenade::thrown(self.position, self.aim);
        for step in 1..=12_u8 {
            let seconds = FLIGHT_SECONDS * f32::from(step) / 12.0;
            world.point(accelerate(position, velocity, GRAVITY, seconds).0, 3.0, FAINT);
        }
        ui::shape(world, &BODY.at(self.position), GREEN);
        self.grenades.iter().for_each(|own| world.fill(&BALL.at(own.position), YELLOW));
        self.sparks.draw(world);
        ui::frame(canvas, &FIELD);
        ui::scores(
            canvas,
            extras,
            &[
                ("blasts", self.blasts.to_string(), YELLOW),
                ("islands", self.islands.to_string(), RED),
                ("parts", self.land().parts().len().to_string(), TEXT),
            ],
        );
    }

    fn camera(&self, screen_size: Vec2) -> Camera {
        whole_field(screen_size)
    }

    fn keys(&self) -> &'static [(&'static str, &'static str)] {
        &[("← →", "walk"), ("Space", "jump"), ("click", "throw"), ("right drag", "heap up")]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn playing_itself_it_fells_a_rock_and_never_sinks_into_the_land() {
        for seed in 0..4 {
            let (mut game, mut bot, mut largest) = (Craters::new(seed), Bot::default(), 0.0_f32);
            for _ in 0..900 {
                game.autoplay(&mut bot);
                bot.step(&mut game);
                let depth = contact(&BODY.at(game.position), game.land()).map(|own| own.depth);
                assert!(depth.is_none_or(|depth| depth < 0.001), "seed {seed}");
                largest = game.falling.iter().map(|own| own.shape.area()).fold(largest, f32::max);
            }
            assert!(largest > 5.0, "seed {seed}: {largest}");
        }
    }

    #[test]
    fn a_right_click_heaps_up_land() {
        let (mut game, mut bot) = (Craters::new(0), Bot::default());
        bot.point_at(vec2(-13.0, 6.0));
        bot.hold(Button::MouseRight, true);
        bot.step(&mut game);
        assert!(contains(game.land(), vec2(-13.0, 6.4)));
    }
}
