use math101_draw::prelude::*;

use crate::lessons::page::{Lesson, Page};
use crate::palette::{BLUE, GREEN, RED, TEXT, VIOLET, YELLOW};

pub(super) const LESSON: Lesson = Lesson {
    name: "easing",
    title: "Lerp and easing",
    formula: "\
lerp(a, b, t) = a + (b - a) × t
an ease bends time: lerp(a, b, ease(t))
smoothstep = t² × (3 - 2t)",
    handles: &[("from", -1.5, 3.0), ("to", 6.0, 3.0)],
    start: || Box::new(draw),
};

const EASES: [(Ease, Color); 5] = [
    (Ease::Linear, TEXT),
    (Ease::Smoothstep, BLUE),
    (Ease::CubicIn, GREEN),
    (Ease::BackOut, VIOLET),
    (Ease::BounceOut, RED),
];

fn draw(page: &mut Page<'_>) {
    let [from, to] = page.handles();
    // It rests for a moment at each end.
    let t = (page.cycle(3.0) * 1.4 - 0.2).clamp(0.0, 1.0);
    let graph = |x: f32, y: f32| vec2(-7.3, -2.4) + vec2(x, y) * 4.6;
    page.ghost(&Aabb::from_corners(graph(0.0, 0.0), graph(1.0, 1.0)));
    page.guide(graph(t, 0.0), graph(t, 1.0));
    page.number("t", t, YELLOW);
    for (row, (ease, color)) in (0_u8..).zip(EASES) {
        page.plot(color, |t| graph(t, ease.at(t)));
        page.dot(graph(t, ease.at(t)), color);
        let y = 2.0 - 1.1 * f32::from(row);
        page.guide(vec2(from.x, y), vec2(to.x, y));
        page.shape(&Circle::new(from.lerp(to, ease.at(t)).with_y(y), 0.3), color);
        page.number(&format!("{ease:?}"), ease.at(t), color);
    }
}
