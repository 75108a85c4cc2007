use std::f32::consts::TAU;

use math101_draw::prelude::*;

use crate::lessons::page::{Lesson, Page};
use crate::palette::{BLUE, GREEN, YELLOW};

pub(super) const LESSON: Lesson = Lesson {
    name: "spokes",
    title: "Sine, cosine and turning spokes",
    formula: "\
a point on a circle = radius × (cos θ, sin θ)
spoke i of n is at θ + i × 2π / n",
    handles: &[("radius", -2.6, 1.2)],
    start: || Box::new(draw),
};

const HUB: Vec2 = vec2(-4.5, 0.0);
const SPOKES: u8 = 8;

fn draw(page: &mut Page<'_>) {
    let radius = page.handles[0].distance(HUB);
    let angle = page.cycle(8.0) * TAU;
    let on_rim = |angle: f32| Vec2::from(Polar { radius, angle });
    page.circle(HUB, radius);
    for spoke in 1..SPOKES {
        page.guide(HUB, HUB + on_rim(angle + f32::from(spoke) * TAU / f32::from(SPOKES)));
    }
    let (tip, foot) = (HUB + on_rim(angle), HUB + on_rim(angle) * Vec2::X);
    page.arrow(HUB, tip, YELLOW);
    page.line(HUB, foot, BLUE);
    page.line(foot, tip, GREEN);

    // The cosine and the sine, plotted back in time.
    page.plot(BLUE, |t| vec2(8.0 * t - 0.5, on_rim(angle - t * TAU).x));
    page.plot(GREEN, |t| vec2(8.0 * t - 0.5, on_rim(angle - t * TAU).y));
    page.guide(tip, vec2(-0.5, tip.y));

    let unit = Rot2::from_angle(angle).direction();
    page.degrees("θ", angle, YELLOW);
    page.number("θ in radians", angle, YELLOW);
    page.number("cos θ", unit.x, BLUE);
    page.number("sin θ", unit.y, GREEN);
}
