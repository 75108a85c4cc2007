use std::collections::VecDeque;

use math101_draw::prelude::*;

use crate::lessons::page::{Lesson, Page, Scene};
use crate::palette::{BLUE, FAINT, GREEN, RED, TEXT, VIOLET, YELLOW};

pub(super) const LESSON: Lesson = Lesson {
    name: "chasers",
    title: "Six ways to chase",
    formula: "\
naive: straight at it.  turning: at a limited rate
anticipating: to where it will be
accelerating: thrust at it, and overshoot
spring: pull by distance.  damped: and brake",
    handles: &[("centre", 0.0, 0.0)],
    start: || Box::new(Chase::default()),
};

const SPEED: f32 = 2.6;
const KINDS: [(&str, Color); 6] = [
    ("naive", TEXT),
    ("turning", BLUE),
    ("anticipating", GREEN),
    ("accelerating", RED),
    ("spring", VIOLET),
    ("damped", FAINT),
];

#[derive(Default)]
struct Chaser {
    position: Vec2,
    velocity: Vec2,
    trail: VecDeque<Vec2>,
}

#[derive(Default)]
struct Chase {
    chasers: [Chaser; 6],
    prey: Vec2,
    seconds: f32,
}

impl Scene for Chase {
    fn update(&mut self, handles: &[Vec2], seconds: f32) {
        self.seconds += seconds;
        let orbit = Rot2::from_angle(self.seconds).direction();
        let (prey, prey_velocity) =
            (handles[0] + orbit * vec2(4.0, 1.6), orbit.perp() * vec2(4.0, 1.6));
        for (kind, Chaser { position, velocity, trail }) in self.chasers.iter_mut().enumerate() {
            let (at, toward) = (*position, direction_to(*position, prey));
            let coast = |velocity: Vec2| (at + velocity * seconds, velocity);
            (*position, *velocity) = match kind {
                0 => coast(seek(at, SPEED, prey)),
                1 => coast(
                    Rot2::from_direction(*velocity)
                        .turn_towards(Rot2::from_direction(toward), 1.6 * seconds)
                        .direction()
                        * SPEED,
                ),
                2 => coast(pursue(at, SPEED, prey, prey_velocity / 2.0)),
                3 => accelerate(at, velocity.clamp_length_max(6.0), toward * 7.0, seconds),
                4 => Spring::new(0.5, 0.05).step(at, *velocity, prey, seconds),
                _ => Spring::new(0.5, 1.0).step(at, *velocity, prey, seconds),
            };
            trail.truncate(50);
            trail.push_front(*position);
        }
        self.prey = prey;
    }

    fn draw(&self, page: &mut Page<'_>) {
        for (chaser, (name, color)) in self.chasers.iter().zip(KINDS) {
            page.path(chaser.trail.iter().copied(), color.with_alpha(0.6));
            page.dot(chaser.position, color);
            page.number(name, chaser.position.distance(self.prey), color);
        }
        page.shape(&Circle::new(self.prey, 0.25), YELLOW);
    }
}
