use math101_collide::prelude::*;

use crate::lessons::page::{Lesson, Page};
use crate::palette::{BLUE, GREEN, RED, TEXT, YELLOW};

pub(super) const LESSON: Lesson = Lesson {
    name: "sweeps",
    title: "Sweeps against tunnelling",
    formula: "\
a test of each frame alone can skip a thin wall
a sweep tests the whole way between frames
stop at position + motion × hit.fraction",
    handles: &[("one frame", -3.9, 0.0), ("wall", 1.2, 0.0)],
    start: || Box::new(draw),
};

const BALL: Circle = Circle::new(Vec2::ZERO, 0.35);
const START: f32 = -7.0;

fn draw(page: &mut Page<'_>) {
    let [reach, wall] = page.handles();
    let motion = vec2((reach.x - START).max(0.5), 0.0);
    let wall = Aabb::from_center_size(vec2(wall.x, 0.0), vec2(0.15, 6.5));
    page.shape(&wall, BLUE);
    page.number("motion a frame", motion.x, TEXT);
    let frames = |y: f32| {
        std::iter::successors(Some(vec2(START, y)), |&at| Some(at + motion))
            .take_while(|at| at.x < 7.7)
    };

    page.label(vec2(-6.2, 2.5), "overlaps", RED);
    let caught = frames(1.6).position(|at| overlaps(&BALL.at(at), &wall));
    frames(1.6)
        .take(caught.map_or(usize::MAX, |frame| frame + 1))
        .for_each(|at| page.shape(&BALL.at(at), RED));
    page.say("overlaps", if caught.is_some() { "caught it" } else { "missed it" }, RED);

    page.label(vec2(-6.5, -0.7), "sweep", GREEN);
    for at in frames(-1.6) {
        let hit = sweep(&BALL.at(at), motion, &wall);
        let end = at + motion * hit.map_or(1.0, |hit| hit.fraction);
        page.ghost(&Capsule::new(at, end, BALL.radius));
        page.shape(&BALL.at(at), GREEN);
        if let Some(hit) = hit {
            page.shape(&BALL.at(end), YELLOW);
            return page.number("hit.fraction", hit.fraction, YELLOW);
        }
    }
}
