use math101_draw::prelude::*;

use crate::lessons::page::{Lesson, Page, Scene};
use crate::palette::{BLUE, GREEN, YELLOW};

pub(super) const LESSON: Lesson = Lesson {
    name: "scrolling",
    title: "Smooth scrolling",
    formula: "\
move only once the hero leaves the dead zone
then close half of the way each half-life:
left to go × ½ ^ (dt / half_life), at any frame rate",
    handles: &[("hero", 0.0, 0.0)],
    start: || {
        Box::new(Scrolling { camera: Camera::new(vec2(6.4, 3.6)), hero: Vec2::ZERO, seconds: 0.0 })
    },
};

const DEAD_ZONE: Vec2 = vec2(2.0, 1.4);
const LEVEL: Aabb = Aabb::from_corners(vec2(-7.5, -3.5), vec2(7.5, 3.5));

struct Scrolling {
    camera: Camera,
    hero: Vec2,
    seconds: f32,
}

impl Scene for Scrolling {
    fn update(&mut self, handles: &[Vec2], seconds: f32) {
        self.seconds += seconds;
        let pacing = Rot2::from_angle(0.9 * self.seconds).direction().y * 5.5;
        self.hero = (handles[0] + Vec2::X * pacing).clamp(LEVEL.min(), LEVEL.max());
        self.camera.follow(self.hero, DEAD_ZONE, 0.2, seconds);
        self.camera.keep_inside(&LEVEL);
    }

    fn draw(&self, page: &mut Page<'_>) {
        page.ghost(&LEVEL);
        page.shape(&self.camera.visible_bounds(), BLUE);
        page.world.outline(&Aabb::from_center_size(self.camera.center, DEAD_ZONE), YELLOW);
        page.guide(page.handles[0], self.hero);
        page.shape(&Circle::new(self.hero, 0.25), GREEN);
        page.vector("hero", self.hero, GREEN);
        page.vector("camera", self.camera.center, BLUE);
    }
}
