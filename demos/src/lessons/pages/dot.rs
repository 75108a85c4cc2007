use math101_draw::prelude::*;

use crate::lessons::page::{Lesson, Page};
use crate::palette::{BLUE, GREEN, RED, TEXT, YELLOW};

pub(super) const LESSON: Lesson = Lesson {
    name: "dot",
    title: "The dot product: facing and projection",
    formula: "\
a · b = ax × bx + ay × by = |a| × |b| × cos θ
above 0: b is in front of a. Below 0: behind
b's shadow on a = a × (a · b) / (a · a)",
    handles: &[("a", 4.5, 0.8), ("b", 1.0, 2.6)],
    start: || Box::new(draw),
};

fn draw(page: &mut Page<'_>) {
    let [a, b] = page.handles();
    let facing = direction_to(Vec2::ZERO, a);
    let projection = b.project_onto_normalized(if a == Vec2::ZERO { Vec2::X } else { facing });
    let color = if is_in_front(a, b) { GREEN } else { RED };
    let front = Aabb::from_corners(vec2(0.0, -20.0), vec2(20.0, 20.0));
    page.world
        .fill(&front.at(Pose::new(Vec2::ZERO, Rot2::from_direction(a))), GREEN.with_alpha(0.06));
    page.guide(facing * -12.0, facing * 12.0);
    page.guide(b, projection);
    page.arrow(Vec2::ZERO, a, BLUE);
    page.arrow(Vec2::ZERO, b, color);
    page.arrow(Vec2::ZERO, projection, YELLOW);

    page.number("a · b", a.dot(b), color);
    page.degrees("θ from a to b", angle_between(a, b), TEXT);
    page.say("is_in_front", is_in_front(a, b), color);
    page.vector("shadow", projection, YELLOW);
}
