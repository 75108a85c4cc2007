use math101_draw::prelude::*;

use crate::lessons::page::{Lesson, Page};
use crate::palette::{BLUE, FAINT, GREEN, RED};

pub(super) const LESSON: Lesson = Lesson {
    name: "cross",
    title: "The cross product: which side, and how much area",
    formula: "\
a × b = ax × by - ay × bx, which is perp_dot
above 0: b is left of a. Below 0: right of it
its size is the area that a and b span",
    handles: &[("a", 4.0, -0.5), ("b", -1.5, 2.3)],
    start: || Box::new(draw),
};

fn draw(page: &mut Page<'_>) {
    let [a, b] = page.handles();
    let (side, color) = match side_of(a, b) {
        Some(Side::Left) => ("left", GREEN),
        Some(Side::Right) => ("right", RED),
        None => ("in line", FAINT),
    };
    page.world.fill_points(&[Vec2::ZERO, a, a + b, b], color.with_alpha(0.2));
    page.guide(a * -30.0, a * 30.0);
    page.arrow(Vec2::ZERO, a, BLUE);
    page.arrow(Vec2::ZERO, b, color);
    page.label((a + b) / 2.0, &format!("{:.1}", a.perp_dot(b).abs()), color);

    page.number("a.perp_dot(b)", a.perp_dot(b), color);
    page.say("side_of(a, b)", side, color);
}
