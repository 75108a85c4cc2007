use math101_collide::prelude::*;
use math101_draw::prelude::*;

use crate::lessons::page::{Lesson, Page};
use crate::palette::{BLUE, FAINT, GREEN, YELLOW};
use crate::shapes::regular;

pub(super) const LESSON: Lesson = Lesson {
    name: "clipping",
    title: "Clipping",
    formula: "\
cut along each of the window's edges in turn
an edge from a to b is cut at t = da / (da - db),
where da and db are their distances from the cut",
    handles: &[("shape", -2.4, 0.9), ("a", -6.5, -2.6), ("b", 6.5, 0.6)],
    start: || Box::new(draw),
};

fn draw(page: &mut Page<'_>) {
    let [position, a, b] = page.handles();
    let window = regular(6, 2.9);
    let corners = regular(5, 2.4).vertices().map(|corner| corner + position).collect::<Vec<_>>();
    let shape = Polygon::new(&corners).expect("a pentagon is convex");
    page.world.outline(&window, Stroke::new(BLUE, 2.0));
    page.ghost(&shape);
    page.guide(a, b);

    let (piece, inside) = (clip(&shape, &window), clip_segment(&Segment::new(a, b), &window));
    if let Some(piece) = &piece {
        page.shape(piece, GREEN);
        piece.vertices().for_each(|corner| page.dot(corner, GREEN));
    }
    inside.iter().for_each(|inside| page.line(inside.a, inside.b, YELLOW));
    page.number("whole area", shape.area(), FAINT);
    page.number("area inside", piece.map_or(0.0, |piece| piece.area()), GREEN);
    page.number("length inside", inside.map_or(0.0, |own| own.a.distance(own.b)), YELLOW);
}
