use math101_draw::prelude::*;

use crate::lessons::page::{Lesson, Page, Scene};
use crate::palette::{BLUE, FAINT, GREEN, RED, TEXT};

pub(super) const LESSON: Lesson = Lesson {
    name: "aim",
    title: "Aiming by the shortest turn",
    formula: "\
wanted = heading(target - turret)
turn = wrap_angle(wanted - angle), within ±180°
without the wrap, it goes the long way past 0°",
    handles: &[("target", 5.0, -0.1)],
    start: || Box::new(Turret::default()),
};

const TURN_PER_SECOND: f32 = 2.0;

#[derive(Default)]
struct Turret {
    angle: f32,
    naive_angle: f32,
}

impl Scene for Turret {
    fn update(&mut self, handles: &[Vec2], seconds: f32) {
        let (wanted, max_turn) = (heading(handles[0]), TURN_PER_SECOND * seconds);
        self.angle = turn_towards(self.angle, wanted, max_turn);
        self.naive_angle = move_towards(self.naive_angle, wanted, max_turn);
    }

    fn draw(&self, page: &mut Page<'_>) {
        let [target] = page.handles();
        page.guide(Vec2::ZERO, target);
        page.circle(Vec2::ZERO, 3.0);
        page.label(vec2(3.5, 0.6), "0°", FAINT);
        page.label(vec2(3.5, -0.6), "360°", FAINT);
        page.arrow(Vec2::ZERO, Rot2::from_angle(self.naive_angle) * vec2(2.2, 0.0), RED);
        page.arrow(Vec2::ZERO, Rot2::from_angle(self.angle) * vec2(3.0, 0.0), GREEN);
        page.shape(&Circle::new(Vec2::ZERO, 0.5), BLUE);

        page.degrees("heading", heading(target), TEXT);
        page.degrees("shortest_turn", shortest_turn(self.angle, heading(target)), GREEN);
        page.degrees("plain difference", heading(target) - self.naive_angle, RED);
    }
}
