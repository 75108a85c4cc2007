use math101_draw::prelude::*;

use crate::lessons::page::{Lesson, Page};
use crate::palette::{BLUE, GREEN, RED};

pub(super) const LESSON: Lesson = Lesson {
    name: "skeleton",
    title: "A skeleton, forwards and backwards",
    formula: "\
forwards: a bone's pose = its parent's × its own
backwards: the elbow is where two circles cross,
one round the shoulder and one round the hand",
    handles: &[("bend", -4.0, 2.0), ("hand", 5.2, 1.2)],
    start: || Box::new(draw),
};

const ROOT: Vec2 = vec2(-5.0, -3.0);
const SHOULDER: Vec2 = vec2(1.5, -1.0);
const BONE: Capsule = Capsule::new(Vec2::ZERO, vec2(1.1, 0.0), 0.18);

fn draw(page: &mut Page<'_>) {
    let [lean, target] = page.handles();
    // Each bone starts at the end of the one before, and turns by the same angle.
    let bend = angle_between(Vec2::Y, lean - ROOT) / 2.0;
    let own = Pose::new(BONE.b, Rot2::from_angle(bend));
    let root = Pose::new(ROOT, Rot2::from_direction(Vec2::Y));
    for pose in std::iter::successors(Some(root), |&parent| Some(parent * own)).take(5) {
        page.shape(&BONE.at(pose), GREEN);
    }

    let arm = two_bone_ik(SHOULDER, 2.8, 2.2, target, Side::Right);
    page.circle(SHOULDER, 2.8);
    page.circle(arm.end, 2.2);
    let color = if arm.reached { BLUE } else { RED };
    page.shape(&Capsule::new(SHOULDER, arm.joint, 0.25), color);
    page.shape(&Capsule::new(arm.joint, arm.end, 0.2), color);

    page.degrees("each joint", bend, GREEN);
    page.vector("elbow", arm.joint, color);
    page.say("reached", arm.reached, color);
}
