use math101_collide::prelude::*;

use crate::lessons::page::{Lesson, Page};
use crate::palette::{BLUE, FAINT, GREEN, RED, YELLOW};
use crate::shapes::radial_outline;
use crate::ui;

pub(super) const LESSON: Lesson = Lesson {
    name: "booleans",
    title: "Boolean operations",
    formula: "\
split every edge where the two outlines cross,
then keep the pieces with the result on one side
area(A or B) = area(A) + area(B) - area(A and B)",
    handles: &[("B", -5.0, 0.6), ("radius", -4.1, 0.6)],
    start: || Box::new(draw),
};

/// Where the star stands. The results follow on its right.
const HOME: Vec2 = vec2(-6.0, 0.0);

fn draw(page: &mut Page<'_>) {
    let [center, rim] = page.handles();
    let star = radial_outline(10, |index| if index % 2 == 0 { 1.9 } else { 0.95 });
    let star = Compound::from_outline(&star, &[]).expect("a star does not cross itself");
    let ball = Circle::new(center - HOME, center.distance(rim).clamp(0.1, 3.0));
    ui::outlines(&mut page.world, &star.outlines(), HOME.into(), BLUE);
    page.shape(&ball.at(HOME), BLUE);
    page.label(HOME, "A", BLUE);
    page.number("area of A", star.area(), BLUE);
    page.number("area of B", ball.area(), BLUE);

    let results = [
        ("union", "A or B", Compound::union(&star, &ball), GREEN),
        ("intersection", "A and B", Compound::intersection(&star, &ball), YELLOW),
        ("difference", "A, not B", Compound::difference(&star, &ball), RED),
    ];
    for (x, (name, meaning, result, color)) in [-2.0, 2.0, 6.0].into_iter().zip(results) {
        let (result, pose) = (result.expect("the ball has an area"), Pose::from(vec2(x, 0.0)));
        result.parts().for_each(|part| page.world.outline(&part.at(pose), color.with_alpha(0.25)));
        ui::outlines(&mut page.world, &result.outlines(), pose, color);
        page.label(vec2(x, -2.6), name, color);
        page.label(vec2(x, -3.0), meaning, FAINT);
        page.number(name, result.area(), color);
    }
}
