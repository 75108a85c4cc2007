use math101_core::FixedVec2;
use math101_core::fixed::types::I16F16;
use math101_draw::prelude::*;

use crate::lessons::page::{Lesson, Page};
use crate::palette::{BLUE, RED, YELLOW};

pub(super) const LESSON: Lesson = Lesson {
    name: "fixed",
    title: "Fixed point and table angles",
    formula: "\
16.16 fixed point: a whole number of 1/65,536ths
a byte angle: 256 steps a turn, and it wraps itself
coarser than floats, but the same step everywhere",
    handles: &[("aim", 5.5, 1.6)],
    start: || Box::new(draw),
};

const HUB: Vec2 = vec2(-7.0, -2.0);

fn draw(page: &mut Page<'_>) {
    let offset = page.handles[0] - HUB;
    let exact = FixedVec2::from_vec2(offset).unwrap_or(FixedVec2::from_whole(0, 0));
    let angle = exact.angle();
    for step in 0..=u8::MAX {
        let spoke = ByteAngle(step).direction().as_vec2() / ByteAngle::ONE as f32;
        page.guide(HUB + spoke * (offset.length() - 0.3), HUB + spoke * (offset.length() + 0.3));
    }
    let by_table = FixedVec2::new(exact.length(), I16F16::ZERO).rotate(angle).to_vec2();
    page.line(HUB, HUB + offset, BLUE);
    page.line(HUB, HUB + by_table, YELLOW);
    page.dot(HUB + by_table, YELLOW);

    page.say("x as a float", format!("{:.7}", offset.x), BLUE);
    page.say("x in 65,536ths", exact.x.to_bits(), YELLOW);
    page.say("heading", format!("{:.2}°", heading(offset).to_degrees()), BLUE);
    page.say("ByteAngle", angle.0, YELLOW);
    page.say("its cosine", format!("{}/{}", angle.cos(), ByteAngle::ONE), YELLOW);
    page.number("off by", offset.distance(by_table), RED);
}
