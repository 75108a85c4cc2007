use math101_collide::prelude::*;
use math101_draw::prelude::*;

use crate::lessons::page::{Lesson, Page};
use crate::palette::{BLUE, GREEN, RED, YELLOW};

pub(super) const LESSON: Lesson = Lesson {
    name: "inside",
    title: "Is a point inside a polygon?",
    formula: "\
count the edges that a ray from the point crosses
odd: inside. Even: outside
it works for any outline, and any direction",
    handles: &[("point", -3.6, 0.5), ("", -1.0, -1.5), ("", 2.0, -0.8)],
    start: || Box::new(draw),
};

fn draw(page: &mut Page<'_>) {
    let [point, dent, other_dent] = page.handles();
    let outline = [
        vec2(-5.5, -2.8),
        vec2(5.0, -3.0),
        vec2(4.5, 2.6),
        other_dent,
        vec2(0.6, 3.0),
        dent,
        vec2(-4.0, 2.8),
    ];
    let is_inside = outline_contains(&outline, point);
    let color = if is_inside { GREEN } else { RED };
    page.world.fill_points(&outline, BLUE.with_alpha(0.22));
    page.world.outline_points(&outline, Stroke::new(BLUE, 2.0));
    let ray = Segment::new(point, point.with_x(7.9));
    page.arrow(ray.a, ray.b, color);

    let mut count = 0;
    for (&a, &b) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        // Each edge includes only its lower end, so that a vertex on the ray is not counted twice.
        if let (true, Some(Crossing::Point(at))) =
            ((a.y > point.y) != (b.y > point.y), crossing(&ray, &Segment::new(a, b)))
        {
            page.dot(at, YELLOW);
            count += 1;
        }
    }
    page.say("crossings", count, YELLOW);
    page.say("outline_contains", is_inside, color);
}
