use math101_draw::prelude::*;

use crate::lessons::page::{Lesson, Page};
use crate::palette::{BLUE, GREEN, RED, TEXT, VIOLET};
use crate::shapes::regular;

pub(super) const LESSON: Lesson = Lesson {
    name: "axes",
    title: "Separating axes",
    formula: "\
cast both shapes' shadows along each edge's normal
one gap between shadows proves that they are apart
with no gap, the least overlap is the way out",
    handles: &[("a", -1.7, 0.3), ("b", 0.9, -0.1)],
    start: || Box::new(draw),
};

fn draw(page: &mut Page<'_>) {
    let [a, b] = page.handles();
    let shapes = [(regular(3, 1.2), a, 0.3), (regular(4, 1.1), b, 1.4)];
    let shapes = shapes.map(|(shape, at, turn)| {
        let pose = Pose::new(at, Rot2::from_angle(turn));
        shape.vertices().map(|point| pose.transform_point(point)).collect::<Vec<_>>()
    });
    for (corners, color) in shapes.iter().zip([BLUE, VIOLET]) {
        page.world.fill_points(corners, color.with_alpha(0.22));
        page.world.outline_points(corners, Stroke::new(color, 2.0));
    }

    // A square's other two edges give the same axes again.
    let edges = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1)];
    let mut is_apart = false;
    for (shape, edge) in edges {
        let corners = &shapes[shape];
        let along = direction_to(corners[edge], corners[(edge + 1) % corners.len()]);
        let (axis, base) = (along.perp(), along * (along.dot(a.midpoint(b)) + 3.0));
        let [(low_a, high_a), (low_b, high_b)] = shapes.each_ref().map(|corners| {
            let heights = corners.iter().map(|corner| corner.dot(axis));
            heights.fold((f32::MAX, f32::MIN), |(low, high), height| {
                (low.min(height), high.max(height))
            })
        });
        let (from, to) = (high_a.min(high_b), low_a.max(low_b));
        let color = if to > from { GREEN } else { RED };
        page.line(base + axis * low_a, base + axis * high_a, BLUE);
        page.line(base + axis * low_b, base + axis * high_b, VIOLET);
        page.world.line(base + axis * from, base + axis * to, Stroke::new(color, 5.0));
        page.number(&format!("gap along {:4.0}°", heading(axis).to_degrees()), to - from, color);
        is_apart |= to > from;
    }
    page.say("so they", if is_apart { "are apart" } else { "overlap" }, TEXT);
}
