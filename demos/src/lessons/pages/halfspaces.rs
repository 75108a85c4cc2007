use math101_draw::prelude::*;

use crate::lessons::page::{Lesson, Page};
use crate::palette::{BLUE, GREEN, RED, YELLOW};

pub(super) const LESSON: Lesson = Lesson {
    name: "halfspaces",
    title: "Halfspaces: a line with a front",
    formula: "\
distance = normal · (p - point), with a unit normal
above 0: in front. Below 0: behind
nearest on the line = p - normal × distance",
    handles: &[("point", -0.5, -0.8), ("normal", 0.3, 1.0), ("p", 4.5, 1.0), ("q", -4.0, -2.2)],
    start: || Box::new(draw),
};

fn draw(page: &mut Page<'_>) {
    let [point, tip, p, q] = page.handles();
    let line = Halfspace::new(tip - point, point);
    let behind = Aabb::from_corners(vec2(-40.0, -40.0), vec2(0.0, 40.0));
    page.shape(
        &behind.at(Pose::new(point, Rot2::from_direction(line.normal()))),
        BLUE.with_alpha(0.7),
    );
    page.arrow(point, point + line.normal(), BLUE);
    for (name, at) in [("p", p), ("q", q)] {
        let color = if line.signed_distance(at) >= 0.0 { GREEN } else { RED };
        page.line(at, line.project(at), color);
        page.number(&format!("distance of {name}"), line.signed_distance(at), color);
    }
    page.guide(p, q);
    if let Some(middle) = line.crossing(&Segment::new(p, q)) {
        page.dot(middle, YELLOW);
        page.vector("p to q crosses at", middle, YELLOW);
    }
}
