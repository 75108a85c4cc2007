use math101_collide::prelude::*;

use crate::lessons::page::{AREA, Lesson, Page};
use crate::palette::{BLUE, RED, TEXT, YELLOW};
use crate::shapes::regular;

pub(super) const LESSON: Lesson = Lesson {
    name: "rays",
    title: "A ray that bounces",
    formula: "\
a ray is origin + direction × distance
mirrored = direction - 2 × (direction · n) × n
start the next ray right at the hit: no nudge",
    handles: &[("from", -7.0, -0.6), ("through", -5.0, -1.0), ("", 0.5, 2.0)],
    start: || Box::new(draw),
};

fn draw(page: &mut Page<'_>) {
    let [from, through, ball] = page.handles();
    let shapes: [Shape; 4] = [
        Circle::new(Vec2::ZERO, 1.2).into(),
        regular(5, 1.4).into(),
        regular(3, 1.6).into(),
        Circle::new(Vec2::ZERO, 0.9).into(),
    ];
    let places = [ball, vec2(-0.5, -2.0), vec2(5.0, -0.8), vec2(-3.6, 2.6)];
    let room = AREA.corners().map(|corner| corner * 0.98);
    let walls = Compound::from_polyline(&[&room[..], &room[..1]].concat()).expect("it is a box");
    let mut world = World::new();
    world.insert(Collider::new(walls), ()).expect("it is finite");
    page.world.outline_points(&room, BLUE);
    for (shape, place) in shapes.into_iter().zip(places) {
        page.shape(&shape.at(place), BLUE);
        world.insert(Collider::new(shape).at(place), ()).expect("it is finite");
    }

    let (mut ray, mut bounces) = (Ray::new(from, through - from, 30.0), 0);
    while let Some(hit) =
        world.raycast(&ray, Filter::ALL).filter(|hit| !hit.started_inside && bounces < 6)
    {
        page.line(ray.origin(), hit.point, YELLOW);
        page.arrow(hit.point, hit.point + hit.normal * 0.7, RED);
        if bounces == 0 {
            page.number("first distance", hit.distance, YELLOW);
            page.vector("first normal", hit.normal, RED);
        }
        ray = Ray::new(hit.point, ray.direction().reflect(hit.normal), 30.0);
        bounces += 1;
    }
    page.line(
        ray.origin(),
        ray.at(world.raycast(&ray, Filter::ALL).map_or(30.0, |hit| hit.distance)),
        YELLOW,
    );
    page.say("bounces", bounces, TEXT);
}
