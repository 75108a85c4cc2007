use std::time::Duration;

use math101_core::glam::FloatExt;
use math101_draw::prelude::*;

use crate::lessons::page::{Lesson, Page};
use crate::palette::{BLUE, GREEN, RED, TEXT};

pub(super) const LESSON: Lesson = Lesson {
    name: "timestep",
    title: "Fixed against variable time steps",
    formula: "\
with one step a frame, a slow machine jumps lower
so save up the time, and spend it in equal steps:
for _ in 0..clock.advance(elapsed) { step(1 / 60) }",
    handles: &[("frame rate", -4.5, 3.1)],
    start: || Box::new(draw),
};

const START: (Vec2, Vec2) = (vec2(-6.5, -3.0), vec2(7.5, 12.5));

/// Semi-implicit Euler, as many games use. Its error grows with the time step.
fn step((position, velocity): (Vec2, Vec2), seconds: f32) -> (Vec2, Vec2) {
    let velocity = velocity + vec2(0.0, -15.0) * seconds;
    (position + velocity * seconds, velocity)
}

fn draw(page: &mut Page<'_>) {
    let slider = page.handles[0];
    let rate = slider.x.remap(-6.0, 6.0, 4.0, 30.0).clamp(4.0, 30.0);
    page.guide(vec2(-6.0, slider.y), vec2(6.0, slider.y));
    page.shape(&Aabb::from_corners(vec2(-99.0, -9.0), vec2(99.0, START.0.y)), BLUE);
    page.number("frames a second", rate, TEXT);

    let mut clock = FixedTimestep::from_hz(60);
    let mut fixed = |state| {
        (0..clock.advance(Duration::from_secs_f32(1.0 / rate)))
            .fold(state, |state, _| step(state, 1.0 / 60.0))
    };
    let mut variable = |state| step(state, 1.0 / rate);
    let methods: [(_, _, &mut dyn FnMut(_) -> _); 2] =
        [("fixed", GREEN, &mut fixed), ("variable", RED, &mut variable)];
    for (name, color, frame) in methods {
        let states = std::iter::successors(Some(START), |&state| Some(frame(state)));
        let frames: Vec<Vec2> =
            states.map(|state| state.0).take_while(|at| at.y >= START.0.y).collect();
        page.path(frames.iter().copied(), color.with_alpha(0.5));
        frames.iter().for_each(|&at| page.world.point(at, 6.0, color));
        if let Some(&now) = frames.get((page.cycle(2.0) * 2.0 * rate) as usize) {
            page.shape(&Circle::new(now, 0.3), color);
        }
        page.number(
            &format!("{name}: peak"),
            frames.iter().map(|at| at.y - START.0.y).fold(0.0, f32::max),
            color,
        );
    }
}
