use math101_collide::prelude::*;

use crate::lessons::page::{Lesson, Page};
use crate::palette::{BLUE, RED, TEXT, YELLOW};

pub(super) const LESSON: Lesson = Lesson {
    name: "hull",
    title: "The convex hull",
    formula: "\
the shape of a rubber band round all points
walk round them in order, and drop each point
at which the walk does not turn left",
    handles: &[
        ("", -5.5, -0.5),
        ("", -3.0, 2.5),
        ("", -2.5, -2.6),
        ("", -1.5, 0.4),
        ("", 0.5, 2.4),
        ("", 1.0, -1.0),
        ("", 2.5, -2.7),
        ("", 3.0, 0.8),
        ("", 5.5, 1.5),
        ("", 4.6, -1.0),
    ],
    start: || Box::new(draw),
};

fn draw(page: &mut Page<'_>) {
    page.say("points", page.handles.len(), TEXT);
    let Ok(hull) = convex_hull(page.handles) else {
        return page.say("hull", "none: all in line", RED);
    };
    page.shape(&hull, BLUE);
    hull.vertices().for_each(|corner| page.dot(corner, YELLOW));
    page.say("corners", hull.vertices().len(), YELLOW);
    page.number("area", hull.area(), BLUE);
}
