use math101_collide::prelude::*;
use math101_draw::prelude::*;

use crate::lessons::page::{Lesson, Page};
use crate::palette::{BLUE, FAINT, GREEN, TEXT, YELLOW};

pub(super) const LESSON: Lesson = Lesson {
    name: "gravity",
    title: "Gravity, bounce and friction",
    formula: "\
position += velocity × dt + gravity × dt² / 2
velocity += gravity × dt
a bounce keeps a share of the speed into the floor
friction takes speed away, and stops at 0",
    handles: &[("throw", -6.1, 2.4), ("bounce", 2.0, 2.6)],
    start: || Box::new(draw),
};

const START: Vec2 = vec2(-7.0, 0.5);
const FLOOR: Aabb = Aabb::from_corners(vec2(-999.0, -9.0), vec2(999.0, -3.0));
const BALL: Circle = Circle::new(Vec2::ZERO, 0.3);
const GRAVITY: Vec2 = vec2(0.0, -12.0);
const STEP: f32 = 1.0 / 60.0;

fn draw(page: &mut Page<'_>) {
    let [tip, slider] = page.handles();
    let restitution = (slider.x / 8.0 + 0.4).clamp(0.0, 0.95);
    let step = |&(position, velocity): &(Vec2, Vec2)| {
        let (ahead, velocity) = accelerate(position, velocity, GRAVITY, STEP);
        let Some(hit) = sweep(&BALL.at(position), ahead - position, &FLOOR) else {
            return Some((ahead, velocity));
        };
        let (x, speed) = Friction::new(3.0).step(position.x, velocity.x, STEP);
        // Below this speed it stops bouncing, and rolls.
        let bounciness = if velocity.y < -1.0 { restitution } else { 0.0 };
        Some((
            position.lerp(ahead, hit.fraction).with_x(x),
            bounce(velocity.with_x(speed), hit.normal, bounciness),
        ))
    };
    let flight: Vec<(Vec2, Vec2)> =
        std::iter::successors(Some((START, (tip - START) * 2.5)), step).take(420).collect();
    let (position, velocity) = flight[(page.cycle(7.0) * 420.0) as usize % 420];

    page.shape(&FLOOR, BLUE);
    page.guide(vec2(-3.2, slider.y), vec2(4.4, slider.y));
    page.path(flight.iter().map(|state| state.0), FAINT.with_alpha(0.55));
    page.arrow(START, tip, YELLOW);
    page.shape(&BALL.at(position), GREEN);
    page.number("restitution", restitution, TEXT);
    page.vector("velocity", velocity, GREEN);
}
