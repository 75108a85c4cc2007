use math101_collide::prelude::*;
use math101_draw::prelude::*;

use crate::lessons::page::{Lesson, Page};
use crate::palette::{BLUE, GREEN, VIOLET, YELLOW};

pub(super) const LESSON: Lesson = Lesson {
    name: "screen",
    title: "The world and the screen",
    formula: "\
screen = (world - camera) × zoom, with y flipped
and half the screen added
the mouse takes the same steps backwards",
    handles: &[("camera", -4.2, 0.2), ("zoom", -1.8, 1.7), ("point", -5.2, 1.0)],
    start: || Box::new(draw),
};

/// A small screen, and where it is drawn.
const PIXELS: Vec2 = vec2(320.0, 200.0);
const MONITOR: Aabb = Aabb::from_corners(vec2(1.0, -2.0), vec2(7.4, 2.0));

fn draw(page: &mut Page<'_>) {
    let [center, corner, point] = page.handles();
    let camera = Camera::fit(
        PIXELS,
        &Aabb::from_center_size(center, (corner - center).abs().max(Vec2::ONE) * 2.0),
    );
    let show = |world: Vec2| {
        let pixel = camera.world_to_screen(world);
        vec2(MONITOR.min().x, MONITOR.max().y) + vec2(pixel.x, -pixel.y) * 0.02
    };
    page.world.outline(&camera.visible_bounds(), Stroke::new(BLUE, 2.0));
    page.shape(&MONITOR, BLUE);
    page.label(vec2(1.0, 2.3), "0, 0", BLUE);
    page.label(vec2(7.0, -2.3), "320, 200", BLUE);

    for (place, color) in [(vec2(-3.0, -0.5), GREEN), (vec2(-5.5, -0.8), VIOLET), (point, YELLOW)] {
        page.dot(place, color);
        if contains(&camera.visible_bounds(), place) {
            page.dot(show(place), color);
        }
    }
    page.vector("in the world", point, YELLOW);
    page.vector("on the screen", camera.world_to_screen(point), YELLOW);
    page.number("zoom", camera.zoom, BLUE);
}
