use math101_collide::prelude::*;
use math101_collide::triangle_fan;

use crate::lessons::page::{AREA, Lesson, Page};
use crate::palette::{BLUE, GREEN, RED, TEXT, YELLOW};
use crate::shapes::regular;

pub(super) const LESSON: Lesson = Lesson {
    name: "sight",
    title: "What an eye can see",
    formula: "\
sweep a ray once round the eye
keep the nearest wall: it changes only at corners
each stretch of wall and the eye make a triangle",
    handles: &[("eye", -3.4, 0.1), ("guard", 6.6, 2.4), ("looks at", 4.4, 0.9)],
    start: || Box::new(draw),
};

const REACH: f32 = 7.0;
const FIELD_OF_VIEW: f32 = 1.0;

fn draw(page: &mut Page<'_>) {
    let [eye, guard, target] = page.handles();
    let shapes: [(Shape, Vec2); 5] = [
        (Circle::new(Vec2::ZERO, 0.7).into(), vec2(-5.6, 1.6)),
        (regular(3, 0.9).into(), vec2(-5.4, -2.2)),
        (regular(5, 0.8).into(), vec2(3.4, -0.6)),
        (Aabb::from_center_size(Vec2::ZERO, vec2(0.5, 2.4)).into(), vec2(-0.6, 1.5)),
        (Aabb::from_center_size(Vec2::ZERO, vec2(1.6, 0.6)).into(), vec2(-1.2, -2.2)),
    ];
    let room = AREA.corners().map(|corner| corner * 0.98);
    let walls = Compound::from_polyline(&[&room[..], &room[..1]].concat()).expect("it is a box");
    let mut world = World::new();
    world.insert(Collider::new(walls), ()).expect("it is finite");
    page.world.outline_points(&room, BLUE);
    for (shape, place) in shapes {
        page.shape(&shape.at(place), BLUE);
        world.insert(Collider::new(shape).at(place), ()).expect("it is finite");
    }

    let area = world.visible_area(eye, REACH, Filter::SOLID);
    page.world.fill_points(&area, YELLOW.with_alpha(0.2));
    for [_, from, to] in triangle_fan(eye, &area) {
        page.guide(eye, from);
        page.line(from, to, YELLOW);
    }

    let cone = world.visible_cone(guard, target - guard, FIELD_OF_VIEW, 2.0 * REACH, Filter::SOLID);
    let is_seen = outline_contains(&cone, eye);
    let color = if is_seen { RED } else { GREEN };
    page.world.fill_points(&cone, color.with_alpha(0.2));
    page.say("corners", area.len(), TEXT);
    page.say("triangles", triangle_fan(eye, &area).count(), YELLOW);
    page.say("the guard sees the eye", if is_seen { "yes" } else { "no" }, color);
}
