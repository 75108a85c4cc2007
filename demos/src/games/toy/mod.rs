//! Boxes and balls to stack, throw and topple.

mod solver;

use math101_collide::prelude::*;
use math101_draw::prelude::*;
use solver::{Body, Solver};

use super::{FIELD, whole_field};
use crate::demo::{Bot, Demo, Extras, Program};
use crate::palette::{BACKGROUND, BLUE, FAINT, GREEN, RED, TEXT, YELLOW};
use crate::rng::Rng;
use crate::shortcut::was_typed;
use crate::ui;

/// Boxes and balls on a small impulse solver.
pub const TOY: Program = Program::new(
    "toy",
    "Stack, throw and topple boxes and balls, on a small impulse solver.",
    |seed, _| Box::new(Toy::new(seed)),
);

const CRATE: Aabb = Aabb::from_corners(vec2(-0.6, -0.6), vec2(0.6, 0.6));
const FLOOR: f32 = -7.0;
const MAX_BODIES: usize = 120;
const MAX_THROW_SPEED: f32 = 35.0;
const BALL_START: Vec2 = vec2(-12.0, FLOOR + 0.9);

struct Toy {
    solver: Solver,
    held: Option<usize>,
    mouse: Vec2,
    seconds: f32,
}

impl Toy {
    fn new(seed: u64) -> Self {
        let (mut solver, mut rng) = (Solver::default(), Rng::new(seed));
        let wall = Aabb::from_center_size(Vec2::ZERO, vec2(40.0, 40.0));
        let walls = [vec2(0.0, FLOOR - 20.0), vec2(-35.0, 0.0), vec2(35.0, 0.0), vec2(0.0, 28.0)];
        solver.bodies.extend(walls.map(|at| Body::new(wall, at, f32::INFINITY)));
        let level = |row: u8| FLOOR + 0.6 + 1.2 * f32::from(row);
        solver.bodies.extend(
            (0..10).map(|row| Body::new(CRATE, vec2(rng.between(-0.05, 0.05), level(row)), 1.0)),
        );
        for (row, column) in (0..5).flat_map(|row| (row..5).map(move |column| (row, column))) {
            let x = 6.0 + 1.3 * f32::from(column) - 0.65 * f32::from(row);
            solver.bodies.push(Body::new(CRATE, vec2(x, level(row)), 1.0));
        }
        for (x, radius) in [(BALL_START.x, 0.9), (-9.0, 0.7), (-6.5, 0.5)] {
            solver.bodies.push(Body::new(
                Circle::new(Vec2::ZERO, radius),
                vec2(x, FLOOR + radius),
                2.0,
            ));
        }
        Self { solver, held: None, mouse: Vec2::ZERO, seconds: 0.0 }
    }
}

impl Demo for Toy {
    fn update(&mut self, input: &Input, seconds: f32) {
        let bodies = &mut self.solver.bodies;
        self.mouse = input.mouse().clamp(vec2(FIELD.min().x, FLOOR) + 0.6, FIELD.max() - 0.6);
        let ball = Circle::new(Vec2::ZERO, 0.6).into();
        for (letter, key, shape) in [('b', Button::B, Shape::from(CRATE)), ('c', Button::C, ball)] {
            if was_typed(input, letter, key) && bodies.len() < MAX_BODIES {
                bodies.push(Body::new(shape, self.mouse, 1.0));
            }
        }
        if input.was_pressed(Button::MouseLeft) {
            let is_under = |body: &Body| {
                !body.is_static() && contains(&body.shape.at(body.pose), input.mouse())
            };
            self.held = bodies.iter().position(is_under);
        }
        self.held = self.held.filter(|_| input.is_down(Button::MouseLeft));
        if let Some(body) = self.held.map(|index| &mut bodies[index]) {
            body.velocity = arrive(body.pose.position, MAX_THROW_SPEED, self.mouse, 2.5);
            body.angular_velocity = smooth_towards(body.angular_velocity, 0.0, 0.05, seconds);
        }
        self.solver.step(seconds);
        self.seconds += seconds;
    }

    /// Lifts the large ball, and throws it at the stack.
    fn autoplay(&self, bot: &mut Bot) -> bool {
        let lift = Ease::Smoothstep.at(self.seconds - 1.0) * vec2(0.0, 6.0);
        bot.point_at(BALL_START + lift + (self.seconds - 2.2).max(0.0) * vec2(26.0, 4.0));
        bot.hold(Button::MouseLeft, (0.9..2.5).contains(&self.seconds));
        true
    }

    fn draw(&self, canvas: &mut Canvas, extras: Extras<'_>) {
        canvas.clear(BACKGROUND);
        let world = &mut canvas.world();
        ui::shape(world, &Aabb::from_corners(vec2(-16.0, FLOOR), vec2(16.0, -9.0)), FAINT);
        let dynamic =
            || self.solver.bodies.iter().enumerate().filter(|(_, body)| !body.is_static());
        for (index, Body { shape, pose, .. }) in dynamic() {
            let color = if matches!(shape, Shape::Circle(_)) { GREEN } else { BLUE };
            ui::shape(
                world,
                &shape.at(*pose),
                if self.held == Some(index) { YELLOW } else { color },
            );
            if let Shape::Circle(ball) = shape {
                world.line(pose.position, pose.transform_point(Vec2::X * ball.radius), color);
            }
        }
        let pressing = || self.solver.contacts.values().filter(|contact| contact.impulse.x > 0.0);
        for contact in pressing().filter(|_| extras.debug) {
            let at = contact.point.position;
            world.point(at, 6.0, RED);
            world.line(at, at + contact.normal * contact.impulse.x.min(1.5), RED);
        }
        self.held.iter().for_each(|_| world.point(self.mouse, 8.0, YELLOW));
        ui::frame(canvas, &FIELD);
        ui::scores(
            canvas,
            extras,
            &[
                ("bodies", dynamic().count().to_string(), TEXT),
                ("contacts", pressing().count().to_string(), TEXT),
            ],
        );
    }

    fn camera(&self, screen_size: Vec2) -> Camera {
        whole_field(screen_size)
    }

    fn keys(&self) -> &'static [(&'static str, &'static str)] {
        &[("drag", "lift and throw"), ("B", "add a box"), ("C", "add a ball")]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TOP_OF_STACK: usize = 13;

    #[test]
    fn a_stack_of_ten_stands_still() {
        for seed in 0..3 {
            let (mut game, mut bot) = (Toy::new(seed), Bot::default());
            let start = game.solver.bodies[TOP_OF_STACK].pose.position;
            (0..600).for_each(|_| bot.step(&mut game));
            let settled = game.solver.bodies[TOP_OF_STACK].pose.position;
            (0..600).for_each(|_| bot.step(&mut game));
            let top = &game.solver.bodies[TOP_OF_STACK];
            assert!(
                settled.distance(start) < 0.05 && top.pose.position.distance(settled) < 1e-3,
                "{start} {settled} {:?}",
                top.pose
            );
            assert!(top.velocity.length() < 1e-3, "{}", top.velocity);
        }
    }

    #[test]
    fn a_thrown_ball_topples_it_and_nothing_leaves_the_room() {
        let (mut game, mut bot) = (Toy::new(0), Bot::default());
        for _ in 0..480 {
            game.autoplay(&mut bot);
            bot.step(&mut game);
        }
        assert!(game.solver.bodies[TOP_OF_STACK].pose.position.y < -2.0);
        assert!(
            game.solver
                .bodies
                .iter()
                .all(|body| body.is_static() || contains(&FIELD, body.pose.position))
        );
    }
}
