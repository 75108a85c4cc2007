use math101_draw::prelude::*;

use crate::lessons::page::{Lesson, Page};
use crate::palette::{BLUE, GREEN, RED};

pub(super) const LESSON: Lesson = Lesson {
    name: "intercept",
    title: "Closest approach, and leading a shot",
    formula: "\
with offset p and relative velocity v,
they are closest at t = -(p · v) / (v · v)
a shot meets it where |p + v × t| = speed × t",
    handles: &[("gun", -3.0, -2.6), ("target", -6.3, 2.6), ("its velocity", -4.0, 2.4)],
    start: || Box::new(draw),
};

const SHOT_SPEED: f32 = 3.2;

fn draw(page: &mut Page<'_>) {
    let [gun, target, tip] = page.handles();
    let (velocity, now) = (tip - target, page.cycle(4.5) * 4.5);
    page.guide(target, target + velocity * 30.0);
    page.arrow(target, tip, BLUE);
    page.shape(&Circle::new(target + velocity * now, 0.3), BLUE);

    // A shot at where the target is now.
    let straight = seek(gun, SHOT_SPEED, target);
    let pass = closest_approach(gun, straight, target, velocity);
    page.guide(gun, gun + straight * pass.time);
    page.line(gun + straight * pass.time, target + velocity * pass.time, RED);
    page.dot(gun + straight * now, RED);
    page.number("straight: misses by", pass.distance, RED);

    let Some(meeting) = intercept(gun, SHOT_SPEED, target, velocity) else {
        return page.say("leading", "too slow", GREEN);
    };
    page.guide(gun, meeting.point);
    page.circle(meeting.point, 0.3);
    page.dot(gun + meeting.velocity * now.min(meeting.time), GREEN);
    page.number("leading: hits after", meeting.time, GREEN);
}
