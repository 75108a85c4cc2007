use std::f32::consts::TAU;

use math101_core::glam::FloatExt;
use math101_draw::prelude::*;

use crate::lessons::page::{Lesson, Page};
use crate::palette::{GREEN, RED, TEXT};
use crate::shapes::regular;

pub(super) const LESSON: Lesson = Lesson {
    name: "precision",
    title: "Overflow, and lost precision",
    formula: "\
an f32 has 24 bits: far out, its steps grow coarse
so keep the action near the origin
whole numbers wrap instead: a × b / c can overflow
on the way, which mul_div does not",
    handles: &[("distance", 4.3, 3.1)],
    start: || Box::new(draw),
};

fn draw(page: &mut Page<'_>) {
    let slider = page.handles[0];
    let power = slider.x.remap(-6.0, 6.0, 10.0, 24.0).clamp(10.0, 24.0) as u8;
    let far = 1_i32 << power;
    page.guide(vec2(-6.0, slider.y), vec2(6.0, slider.y));

    // The same rotating square, translated far away and back, which rounds its coordinates.
    let turn = Rot2::from_angle(page.cycle(12.0) * TAU);
    let out_and_back = |point: Vec2| (point + far as f32) - far as f32;
    for (x, color, is_far) in [(-3.5, GREEN, false), (3.5, RED, true)] {
        let place = |point: Vec2| vec2(x, -0.5) + if is_far { out_and_back(point) } else { point };
        page.plot(color.with_alpha(0.5), |t| place(Rot2::from_angle(t * TAU).direction() * 2.4));
        let corners: Vec<Vec2> =
            regular(4, 2.0).vertices().map(|corner| place(turn * corner)).collect();
        page.world.outline_points(&corners, Stroke::new(color, 2.0));
        page.label(vec2(x, -3.4), &format!("at {}", if is_far { far } else { 0 }), color);
    }
    page.say("distance", far, TEXT);
    page.say("smallest step", format!("{:.5}", (far as f32).next_up() - far as f32), RED);
    page.say("× 3000 / 4000", far.wrapping_mul(3000) / 4000, RED);
    page.say("by mul_div", mul_div(far, 3000, 4000).unwrap_or_default(), GREEN);
}
