use math101_draw::prelude::*;

use crate::lessons::page::{Lesson, Page};
use crate::palette::{BLUE, FAINT, GREEN, TEXT};

pub(super) const LESSON: Lesson = Lesson {
    name: "matrices",
    title: "Matrices, and the order of transforms",
    formula: "\
a matrix's columns are where the x and y axes land
A × B does B first, and then A
move × turn spins in place; turn × move orbits",
    handles: &[("move", 2.0, -1.6), ("turn", 0.2, 1.0)],
    start: || Box::new(draw),
};

const FLAG: [Vec2; 5] =
    [Vec2::ZERO, vec2(1.4, 0.0), vec2(1.4, 0.3), vec2(0.3, 0.3), vec2(0.0, 0.9)];

fn draw(page: &mut Page<'_>) {
    let [offset, axis] = page.handles();
    let (shift, turn) =
        (Affine2::from_translation(offset), Affine2::from_cols(axis, axis.perp(), Vec2::ZERO));
    page.circle(Vec2::ZERO, offset.length() * axis.length());
    page.world.outline_points(&FLAG, FAINT);
    for (name, matrix, color) in
        [("move × turn", shift * turn, BLUE), ("turn × move", turn * shift, GREEN)]
    {
        let flag = FLAG.map(|point| matrix.transform_point2(point));
        page.guide(Vec2::ZERO, matrix.translation);
        page.world.fill_points(&flag, color.with_alpha(0.22));
        page.world.outline_points(&flag, Stroke::new(color, 2.0));
        page.label(matrix.translation - vec2(0.0, 0.45), name, color);
        page.vector(name, matrix.translation, color);
    }
    page.vector("x axis of both", turn.matrix2.x_axis, TEXT);
    page.vector("y axis of both", turn.matrix2.y_axis, TEXT);
}
