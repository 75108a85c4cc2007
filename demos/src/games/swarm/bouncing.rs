//! Thousands of shapes that bounce off each other.

use std::cell::Cell;

use math101_collide::prelude::*;
use math101_draw::prelude::*;

use super::smoothed;
use crate::demo::{Bot, Demo, Extras};
use crate::games::{FIELD, whole_field};
use crate::lissajous::lissajous;
use crate::palette::{BACKGROUND, BLUE, GREEN, RED, TEXT, VIOLET, YELLOW};
use crate::rng::Rng;
use crate::shapes::regular;
use crate::stopwatch::Stopwatch;
use crate::ui;

const COUNTS: std::ops::RangeInclusive<usize> = 625..=80_000;
const COLORS: [Color; 3] = [BLUE, GREEN, VIOLET];
const PLOUGH_RADIUS: f32 = 1.6;

struct Body {
    id: ColliderId,
    kind: usize,
    pose: Pose,
    velocity: Vec2,
    is_touching: bool,
}

pub(super) struct Swarm {
    /// A collider's data is its index in `bodies`.
    world: World<usize>,
    bodies: Vec<Body>,
    shapes: [Shape; 3],
    plough: Option<Circle>,
    touches: usize,
    seed: u64,
    seconds: f32,
    collision_time: f32,
    drawing_time: Cell<f32>,
}

impl Swarm {
    pub(super) fn new(seed: u64, count: usize) -> Self {
        // Size the shapes to cover the same fraction of the field at any count.
        let radius = 7.5 / (count as f32).sqrt();
        let shapes: [Shape; 3] = [
            Circle::new(Vec2::ZERO, radius).into(),
            regular(4, 1.2 * radius).into(),
            regular(3, 1.4 * radius).into(),
        ];
        let (mut world, mut rng) = (World::new(), Rng::new(seed));
        // Sorted, so that neighbours on the field are near each other in memory, and a kind is drawn
        // in one run.
        let mut positions: Vec<Vec2> = (0..count).map(|_| rng.point_in(&FIELD)).collect();
        positions.sort_by(|a, b| a.x.floor().total_cmp(&b.x.floor()).then(a.y.total_cmp(&b.y)));
        let body = |(index, position): (usize, Vec2)| {
            let pose = Pose::new(position, rng.rotation());
            // The kinds start in vertical bands, to show how they mix.
            let kind = (((pose.position.x - FIELD.min().x) / 10.0) as usize).min(2);
            let id = world
                .insert(Collider::new(shapes[kind].clone()).at(pose), index)
                .expect("it is finite");
            Body { id, kind, pose, velocity: rng.direction() * 14.0 * radius, is_touching: false }
        };
        let bodies = positions.into_iter().enumerate().map(body).collect();
        Self {
            world,
            bodies,
            shapes,
            plough: None,
            touches: 0,
            seed,
            seconds: 0.0,
            collision_time: 0.0,
            drawing_time: Cell::new(0.0),
        }
    }

    fn collide(&mut self) {
        for body in &self.bodies {
            self.world.set_pose(body.id, body.pose).expect("it is finite");
        }
        self.world.update();
        self.touches = 0;
        for Touch { a, b, manifold, .. } in self.world.touching() {
            let Some((&a, &b)) = self.world.get(a).zip(self.world.get(b)) else { continue };
            let closing = self.bodies[a].velocity - self.bodies[b].velocity;
            let change = (bounce(closing, -manifold.normal, 1.0) - closing) / 2.0;
            for (index, side) in [(a, 1.0), (b, -1.0)] {
                let body = &mut self.bodies[index];
                body.pose.position += manifold.push_out() * side / 2.0;
                (body.velocity, body.is_touching) = (body.velocity + change * side, true);
            }
            self.touches += 1;
        }
        let Some(plough) = self.plough else { return };
        for &index in
            self.world.overlapping(&plough, Filter::ALL).filter_map(|id| self.world.get(id))
        {
            let body = &mut self.bodies[index];
            if let Some(manifold) = contact(&self.shapes[body.kind].at(body.pose), &plough) {
                body.pose.position += manifold.push_out() / 4.0;
                body.velocity = bounce(body.velocity, -manifold.normal, 1.0);
            }
        }
    }
}

impl Demo for Swarm {
    fn update(&mut self, input: &Input, seconds: f32) {
        let count = self.bodies.len();
        for (key, wanted) in [(Button::ArrowUp, count * 2), (Button::ArrowDown, count / 2)] {
            if input.was_pressed(key) && COUNTS.contains(&wanted) {
                *self = Self::new(self.seed, wanted);
            }
        }
        self.plough =
            input.is_down(Button::MouseLeft).then(|| Circle::new(input.mouse(), PLOUGH_RADIUS));
        self.seconds += seconds;
        for body in &mut self.bodies {
            let ahead = body.pose.position + body.velocity * seconds;
            body.pose.position = ahead.clamp(FIELD.min(), FIELD.max());
            if body.pose.position != ahead {
                body.velocity = bounce(body.velocity, direction_to(ahead, body.pose.position), 1.0);
            }
            body.is_touching = false;
        }
        let start = Stopwatch::start();
        self.collide();
        self.collision_time = smoothed(self.collision_time, start);
    }

    fn autoplay(&self, bot: &mut Bot) -> bool {
        bot.point_at(lissajous(0, self.seconds) * vec2(11.0, 5.0));
        bot.hold(Button::MouseLeft, true);
        true
    }

    fn draw(&self, canvas: &mut Canvas, extras: Extras<'_>) {
        let start = Stopwatch::start();
        canvas.clear(BACKGROUND);
        let painter = &mut canvas.world();
        for body in &self.bodies {
            let color = if extras.debug && body.is_touching { RED } else { COLORS[body.kind] };
            painter.fill(&self.shapes[body.kind].at(body.pose), color);
        }
        self.plough.iter().for_each(|plough| ui::shape(painter, plough, YELLOW));
        ui::frame(canvas, &FIELD);
        self.drawing_time.set(smoothed(self.drawing_time.get(), start));

        let scores = [
            ("shapes", self.bodies.len().to_string(), TEXT),
            ("touches", format!("{:5}", self.touches), TEXT),
            ("collision", format!("{:4.1} ms", self.collision_time), YELLOW),
            ("drawing", format!("{:4.1} ms", self.drawing_time.get()), YELLOW),
        ];
        ui::scores(canvas, extras, &scores[..if extras.timings { 4 } else { 2 }]);
    }

    fn camera(&self, screen_size: Vec2) -> Camera {
        whole_field(screen_size)
    }

    fn keys(&self) -> &'static [(&'static str, &'static str)] {
        &[("↑ ↓", "double or halve the count"), ("drag", "plough"), ("Tab", "horde")]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shapes_come_apart_and_keep_their_energy() {
        let (mut game, mut bot) = (Swarm::new(0, 1250), Bot::default());
        let energy = |game: &Swarm| {
            game.bodies.iter().map(|body| body.velocity.length_squared()).sum::<f32>()
        };
        let depth =
            |game: &Swarm| game.world.touching().map(|touch| touch.manifold.depth).sum::<f32>();
        bot.step(&mut game);
        let before = (energy(&game), depth(&game));
        (0..120).for_each(|_| bot.step(&mut game));
        assert!(approx_eq_relative(energy(&game), before.0, 1e-3) && depth(&game) < before.1 / 5.0);
    }

    #[test]
    fn keys_change_the_count_within_its_limits() {
        let (mut game, mut bot) = (Swarm::new(0, 1250), Bot::default());
        let counts = [Button::ArrowDown, Button::ArrowDown, Button::ArrowUp].map(|key| {
            bot.hold(key, true);
            bot.hold(key, false);
            bot.step(&mut game);
            game.world.len()
        });
        assert_eq!(counts, [625, 625, 1250]);
    }
}
