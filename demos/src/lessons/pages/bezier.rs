use math101_draw::prelude::*;

use crate::lessons::page::{Lesson, Page};
use crate::palette::{BLUE, FAINT, GREEN, RED, VIOLET, YELLOW};

pub(super) const LESSON: Lesson = Lesson {
    name: "bezier",
    title: "Bézier curves: lerps of lerps",
    formula: "\
lerp along the three legs, then between the results,
until one point is left
even steps of t are not even steps of distance",
    handles: &[("a", -6.0, -2.5), ("b", -4.5, 2.8), ("c", -1.0, 2.8), ("d", 6.0, -2.0)],
    start: || Box::new(draw),
};

fn draw(page: &mut Page<'_>) {
    let [a, b, c, d] = page.handles();
    let (curve, t) = (CubicBezier::new(a, b, c, d), page.cycle(5.0));
    let mut points = vec![a, b, c, d];
    for color in [FAINT.with_alpha(0.55), GREEN, VIOLET] {
        page.world.polyline(&points, color);
        points = points.windows(2).map(|leg| leg[0].lerp(leg[1], t)).collect();
    }
    page.path(curve.flatten(0.005), BLUE);
    curve.steps(12).for_each(|point| page.world.point(point, 6.0, BLUE));
    page.dot(curve.at(t), YELLOW);
    page.dot(curve.track().at(t * curve.length()), RED);

    page.number("t", t, YELLOW);
    page.vector("curve.at(t)", curve.at(t), YELLOW);
    page.number("speed", curve.velocity(t).length(), YELLOW);
    page.vector("at even speed", curve.track().at(t * curve.length()), RED);
    page.number("length", curve.length(), BLUE);
}
