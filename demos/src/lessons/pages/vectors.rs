use math101_draw::prelude::*;

use crate::lessons::page::{Lesson, Page};
use crate::palette::{BLUE, GREEN, RED, VIOLET, YELLOW};

pub(super) const LESSON: Lesson = Lesson {
    name: "vectors",
    title: "Vectors: add, subtract, measure",
    formula: "\
a + b: one move after the other
b - a: the way from a to b
length = √(x² + y²); direction = v / length",
    handles: &[("a", 3.5, -1.5), ("b", 1.5, 2.5)],
    start: || Box::new(draw),
};

fn draw(page: &mut Page<'_>) {
    let [a, b] = page.handles();
    page.guide(a, a + b);
    page.guide(b, a + b);
    page.circle(Vec2::ZERO, 1.0);
    page.arrow(Vec2::ZERO, a, BLUE);
    page.arrow(Vec2::ZERO, b, GREEN);
    page.arrow(Vec2::ZERO, a + b, YELLOW);
    page.arrow(a, b, VIOLET);
    page.dot(direction_to(Vec2::ZERO, a), RED);

    page.vector("a", a, BLUE);
    page.vector("b", b, GREEN);
    page.vector("a + b", a + b, YELLOW);
    page.vector("b - a", b - a, VIOLET);
    page.number("a.length()", a.length(), BLUE);
    page.vector("a's direction", direction_to(Vec2::ZERO, a), RED);
}
