use math101_draw::prelude::*;

use crate::lessons::page::{Lesson, Page};
use crate::palette::{BLUE, GREEN, YELLOW};

pub(super) const LESSON: Lesson = Lesson {
    name: "points",
    title: "Points, lines and boxes",
    formula: "\
a point on the line = a + (b - a) × t
a box's centre = (min + max) / 2
to animate, make t a function of time",
    handles: &[("a", -6.0, -2.0), ("b", -1.5, 2.0), ("c", 1.5, -2.0), ("d", 6.0, 2.0)],
    start: || Box::new(draw),
};

fn draw(page: &mut Page<'_>) {
    let [a, b, c, d] = page.handles();
    let t = page.cycle(3.0);
    page.line(a, b, BLUE);
    page.dot(a.lerp(b, t), YELLOW);

    let area = Aabb::from_corners(c, d);
    page.shape(&area, GREEN);
    page.world.outline(&Aabb::from_center_size(area.center(), area.size() * t), YELLOW);

    page.number("t", t, YELLOW);
    page.vector("a.lerp(b, t)", a.lerp(b, t), YELLOW);
    page.vector("min", area.min(), GREEN);
    page.vector("max", area.max(), GREEN);
    page.vector("center", area.center(), GREEN);
}
