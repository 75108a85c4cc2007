use math101_draw::prelude::*;

use crate::lessons::page::{Lesson, Page};
use crate::palette::{BLUE, GREEN, RED, TEXT, YELLOW};

pub(super) const LESSON: Lesson = Lesson {
    name: "jumps",
    title: "A jump, from its height and its time",
    formula: "\
speed = 2 × height / time to the peak
gravity = 2 × height / time²
for a short hop, pull harder once the key is up",
    handles: &[("peak", -1.0, 2.2)],
    start: || Box::new(draw),
};

const START: Vec2 = vec2(-6.5, -3.0);
const RUN_SPEED: f32 = 10.0;

fn draw(page: &mut Page<'_>) {
    let peak = (page.handles[0] - START).max(Vec2::splat(0.5));
    let jump = Jump::new(peak.y, peak.x / RUN_SPEED).tap_height(peak.y / 4.0);
    page.shape(&Aabb::from_corners(vec2(-99.0, -9.0), vec2(99.0, START.y)), BLUE);
    let now = page.cycle(2.0) * 2.0;
    for (held, color) in [(0.0, RED), (0.12, YELLOW), (9.0, GREEN)] {
        let at = |seconds: f32| {
            let (height, speed) = jump.step(0.0, jump.speed(), true, seconds.min(held));
            let (height, _) = jump.step(height, speed, false, seconds - held);
            START + vec2(RUN_SPEED * seconds, height.max(0.0))
        };
        page.plot(color.with_alpha(0.6), |t| at(t * 1.5));
        page.dot(at(now), color);
    }
    page.number("height", peak.y, TEXT);
    page.number("time to the peak", peak.x / RUN_SPEED, TEXT);
    page.number("speed", jump.speed(), GREEN);
    page.number("gravity", jump.gravity(), GREEN);
}
