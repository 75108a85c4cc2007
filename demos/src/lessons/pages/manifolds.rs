use math101_collide::prelude::*;

use crate::lessons::page::{Lesson, Page};
use crate::palette::{BLUE, GREEN, RED, YELLOW};

pub(super) const LESSON: Lesson = Lesson {
    name: "manifolds",
    title: "Manifolds: where, how deep, and which way out",
    formula: "\
contact(a, b) gives a normal from a to b, a depth,
and one or two points
push_out = -normal × depth",
    handles: &[("a", -0.6, 0.3), ("turn", 2.4, 0.6)],
    start: || Box::new(draw),
};

fn draw(page: &mut Page<'_>) {
    let [position, tip] = page.handles();
    let block = Aabb::from_center_size(Vec2::ZERO, vec2(3.6, 2.2));
    let (pose, floor) = (
        Pose::new(position, Rot2::from_direction(tip - position)),
        Aabb::from_corners(vec2(-4.0, -3.0), vec2(4.0, -0.2)),
    );
    page.shape(&floor, BLUE);
    page.shape(&block.at(pose), GREEN);
    page.guide(position, tip);
    let Some(manifold) = contact(&block.at(pose), &floor) else {
        let gap = separation(&block.at(pose), &floor);
        page.line(gap.point_a, gap.point_b, YELLOW);
        return page.number("apart by", gap.distance, YELLOW);
    };
    page.ghost(&block.at(Pose::from(manifold.push_out()) * pose));
    page.number("depth", manifold.depth, RED);
    page.vector("normal", manifold.normal, RED);
    for point in manifold.points() {
        page.dot(point.position, RED);
        page.arrow(point.position, point.position + manifold.normal, RED);
        page.vector("point", point.position, RED);
    }
}
