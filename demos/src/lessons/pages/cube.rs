use math101_draw::prelude::*;

use crate::lessons::page::{Lesson, Page};
use crate::palette::{BLUE, GREEN, RED, TEXT};

pub(super) const LESSON: Lesson = Lesson {
    name: "cube",
    title: "Turning in 3D: three angles, or a quaternion",
    formula: "\
both cubes turn between the same two attitudes
three lerped angles wander, and take a longer way
slerp turns about one axis, at an even speed",
    handles: &[("yaw, pitch", 2.6, 2.9)],
    start: || Box::new(draw),
};

fn orientation(angles: Vec3) -> Quat {
    turn_about_axis(Vec3::Y, angles.x)
        * turn_about_axis(Vec3::X, angles.y)
        * turn_about_axis(Vec3::Z, angles.z)
}

fn draw(page: &mut Page<'_>) {
    let end = (page.handles[0] * 0.8).extend(2.4);
    let t = Ease::Smoothstep.at(1.0 - (2.0 * page.cycle(6.0) - 1.0).abs());
    let by_angles = |t: f32| orientation(end * t);
    let by_slerp = |t: f32| slerp(Quat::IDENTITY, orientation(end), t);
    let methods: [(_, f32, _, &dyn Fn(f32) -> Quat); 2] =
        [("three angles", -4.0, RED, &by_angles), ("slerp", 4.0, GREEN, &by_slerp)];
    for (name, x, color, turn) in methods {
        let project = |t: f32, corner: Vec3| {
            let point = turn(t) * corner * 1.3;
            vec2(x, -0.3) + point.truncate() * 9.0 / (9.0 - point.z)
        };
        let corner =
            |bits: u8| Vec3::from([1, 2, 4].map(|bit| if bits & bit == 0 { -1.0 } else { 1.0 }));
        for (bits, bit) in (0..8)
            .flat_map(|bits| [1, 2, 4].map(|bit| (bits, bit)))
            .filter(|(bits, bit)| bits & bit == 0)
        {
            page.line(project(t, corner(bits)), project(t, corner(bits | bit)), BLUE);
        }
        page.plot(color, |t| project(t, Vec3::ONE));
        page.dot(project(t, Vec3::ONE), color);
        page.label(vec2(x, -3.4), name, color);
        let corner_at = |step: u8| turn(f32::from(step) / 32.0) * Vec3::ONE;
        let length = (0..32).map(|step| corner_at(step).distance(corner_at(step + 1))).sum();
        page.number(&format!("path by {name}"), length, color);
    }
    page.number("t", t, TEXT);
}
