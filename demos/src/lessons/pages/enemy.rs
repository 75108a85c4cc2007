use math101_draw::prelude::*;

use crate::lessons::page::{AREA, Lesson, Page, Scene};
use crate::palette::{GREEN, RED, TEXT, VIOLET, YELLOW};

pub(super) const LESSON: Lesson = Lesson {
    name: "enemy",
    title: "An enemy as a state machine",
    formula: "\
each state has a timer, and rules for leaving it
patrol → rest → patrol, until it sees you
aim for a moment → charge → recover",
    handles: &[("you", 3.5, 1.8)],
    start: || Box::new(Enemy::default()),
};

const POSTS: [Vec2; 2] = [vec2(5.0, -1.5), vec2(-5.0, -1.5)];
const SIGHT: f32 = 5.0;
const FIELD_OF_VIEW: f32 = 1.8;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum State {
    #[default]
    Patrol,
    Rest,
    Aim,
    Charge,
    Recover,
}

#[derive(Default)]
struct Enemy {
    state: State,
    seconds_in_state: f32,
    pose: Pose,
    post: usize,
}

impl Scene for Enemy {
    fn update(&mut self, handles: &[Vec2], seconds: f32) {
        let (position, facing) = (self.pose.position, self.pose.rotation.direction());
        let (to_you, to_post) = (handles[0] - position, POSTS[self.post] - position);
        let sees_you = to_you.length() < SIGHT && is_in_view(facing, to_you, FIELD_OF_VIEW);
        self.seconds_in_state += seconds;
        let next = match (self.state, self.seconds_in_state) {
            (State::Patrol | State::Rest, _) if sees_you => State::Aim,
            (State::Patrol, _) if to_post.length() < 0.5 => State::Rest,
            (State::Rest, 1.0..) | (State::Recover, 1.5..) => State::Patrol,
            (State::Aim, 0.8..) => State::Charge,
            (State::Charge, 0.7..) => State::Recover,
            (same, _) => same,
        };
        if next != self.state {
            (self.state, self.seconds_in_state) = (next, 0.0);
            self.post = (self.post + usize::from(matches!(next, State::Rest | State::Recover))) % 2;
        }

        let (wanted, speed) = match self.state {
            State::Patrol => (to_post, 2.0),
            State::Aim => (to_you, 0.0),
            State::Charge => (facing, 4.5),
            State::Rest | State::Recover => (to_post, 0.0),
        };
        self.pose.rotation =
            self.pose.rotation.turn_towards(Rot2::from_direction(wanted), 5.0 * seconds);
        self.pose.position =
            (position + facing * speed * seconds).clamp(AREA.min() + 0.5, AREA.max() - 0.5);
    }

    fn draw(&self, page: &mut Page<'_>) {
        let color = match self.state {
            State::Patrol | State::Rest => GREEN,
            State::Aim => YELLOW,
            State::Charge => RED,
            State::Recover => VIOLET,
        };
        POSTS.into_iter().for_each(|post| page.circle(post, 0.5));
        let arc = (-8..=8_i8).map(|step| {
            Rot2::from_angle(f32::from(step) / 16.0 * FIELD_OF_VIEW).direction() * SIGHT
        });
        let cone: Vec<Vec2> =
            arc.chain([Vec2::ZERO]).map(|point| self.pose.transform_point(point)).collect();
        page.world.fill_points(&cone, color.with_alpha(0.1));
        page.shape(&Circle::new(self.pose.position, 0.4), color);
        page.label(self.pose.position - vec2(0.0, 0.7), &format!("{:?}", self.state), color);
        page.say("state", format!("{:?}", self.state), color);
        page.number("seconds in it", self.seconds_in_state, TEXT);
    }
}
