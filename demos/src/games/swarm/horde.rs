//! Chasers that flow through a doorway. Each walks as if it were alone, and one call parts them.

use math101_collide::prelude::*;
use math101_draw::prelude::*;

use super::smoothed;
use crate::demo::{Bot, Demo, Extras};
use crate::games::{FIELD, whole_field};
use crate::palette::{BACKGROUND, FAINT, GREEN, TEXT, YELLOW};
use crate::rng::Rng;
use crate::stopwatch::Stopwatch;
use crate::ui;

const WALL: u32 = 1;
const CHASER: u32 = 2;

const BODY: Circle = Circle::new(Vec2::ZERO, 0.11);
const SPEED: f32 = 4.0;
/// Half the doorway's width. It is at (0, 0), in a wall along the y axis.
const DOOR: f32 = 1.0;

struct Chaser {
    mover: Mover,
    /// Where it was before its last step.
    from: Vec2,
}

pub(super) struct Horde {
    world: World<()>,
    walls: Vec<Shape>,
    ids: Vec<ColliderId>,
    chasers: Vec<Chaser>,
    bait: Vec2,
    seconds: f32,
    pushing_time: f32,
}

fn walls() -> Vec<Shape> {
    let corners = FIELD.corners();
    let border = (0..4).map(|side| Segment::new(corners[side], corners[(side + 1) % 4]).into());
    let middle = [-1.0, 1.0]
        .map(|side| Capsule::new(vec2(0.0, side * (DOOR + 0.3)), vec2(0.0, side * 8.0), 0.3));
    let pillars = [vec2(3.5, 0.0), vec2(6.0, 2.2), vec2(6.0, -2.2)].map(|at| Circle::new(at, 0.8));
    border.chain(middle.map(Shape::from)).chain(pillars.map(Shape::from)).collect()
}

impl Horde {
    pub(super) fn new(seed: u64, count: usize) -> Self {
        let (mut world, mut rng, walls) = (World::new(), Rng::new(seed), walls());
        let mut insert = |collider: Collider| world.insert(collider, ()).expect("it is finite");
        for wall in &walls {
            insert(Collider::new(wall.clone()).layers(WALL, CHASER));
        }
        let room = Aabb::from_corners(FIELD.min() + 0.5, vec2(-1.0, 7.5));
        let chaser = |_| {
            let from = rng.point_in(&room);
            // Chasers that met their own layer would block each other, and jam in the doorway.
            let id = insert(Collider::new(BODY).at(from).layers(CHASER, WALL));
            (id, Chaser { mover: Mover::top_down(), from })
        };
        let (ids, chasers) = (0..count).map(chaser).unzip();
        Self { world, walls, ids, chasers, bait: vec2(10.0, 0.0), seconds: 0.0, pushing_time: 0.0 }
    }

    fn positions(&self) -> impl Iterator<Item = Vec2> {
        self.ids.iter().filter_map(|&id| Some(self.world.collider(id)?.pose().position))
    }

    fn chase(&mut self, seconds: f32) {
        for (&id, Chaser { mover, from }) in self.ids.iter().zip(&mut self.chasers) {
            let at = self.world.collider(id).expect("none is removed").pose().position;
            let is_behind_wall = at.x * self.bait.x < 0.0;
            let goal = if is_behind_wall { Vec2::X * self.bait.x.signum() } else { self.bait };
            // One that is held up slows down, so the crowd behind it does not squeeze it.
            let motion = (at - *from).lerp(direction_to(at, goal) * SPEED * seconds, 0.1);
            *from = at;
            let motion = motion.clamp_length_max(SPEED * seconds);
            mover.slide_collider(&mut self.world, id, motion, Filter::SOLID).expect("it is convex");
        }
    }
}

impl Demo for Horde {
    fn update(&mut self, input: &Input, seconds: f32) {
        self.seconds += seconds;
        if input.is_down(Button::MouseLeft) {
            self.bait = input.mouse().clamp(FIELD.min(), FIELD.max());
        }
        self.chase(seconds);
        let start = Stopwatch::start();
        if !input.is_down(Button::Space) {
            self.world.push_apart(&self.ids, Filter::SOLID).expect("they are convex");
        }
        self.pushing_time = smoothed(self.pushing_time, start);
    }

    fn autoplay(&self, bot: &mut Bot) -> bool {
        let side = if self.seconds % 48.0 < 24.0 { 1.0 } else { -1.0 };
        bot.point_at(vec2(10.0 * side, 0.0) + Rot2::from_angle(self.seconds / 2.0).direction());
        bot.hold(Button::MouseLeft, true);
        true
    }

    fn draw(&self, canvas: &mut Canvas, extras: Extras<'_>) {
        canvas.clear(BACKGROUND);
        let painter = &mut canvas.world();
        self.positions().for_each(|at| painter.fill(&BODY.at(at), GREEN));
        self.walls.iter().for_each(|wall| ui::shape(painter, wall, FAINT));
        painter.fill(&Circle::new(self.bait, 0.25), YELLOW);
        if extras.debug {
            ui::debug_world(canvas, &self.world);
        }
        ui::frame(canvas, &FIELD);
        let scores = [
            ("chasers", self.ids.len().to_string(), TEXT),
            ("push_apart", format!("{:4.1} ms", self.pushing_time), YELLOW),
        ];
        ui::scores(canvas, extras, &scores[..if extras.timings { 2 } else { 1 }]);
    }

    fn camera(&self, screen_size: Vec2) -> Camera {
        whole_field(screen_size)
    }

    fn keys(&self) -> &'static [(&'static str, &'static str)] {
        &[("drag", "bait"), ("Space", "let them overlap"), ("Tab", "swarm")]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_get_through_the_doorway_and_none_is_in_a_wall() {
        let (mut game, mut bot) = (Horde::new(0, 300), Bot::default());
        for _ in 0..600 {
            bot.step(&mut game);
            let is_in_wall = |at: Vec2| game.walls.iter().any(|wall| overlaps(&BODY.at(at), wall));
            assert!(!game.positions().any(is_in_wall));
        }
        assert!(game.positions().all(|at| at.x > 0.0));
    }

    #[test]
    fn they_overlap_only_while_space_is_held() {
        let (mut game, mut bot) = (Horde::new(0, 100), Bot::default());
        let [held, released] = [true, false].map(|is_held| {
            bot.hold(Button::Space, is_held);
            (0..300).for_each(|_| bot.step(&mut game));
            let all: Vec<Vec2> = game.positions().collect();
            let gaps = (0..all.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
            gaps.map(|(a, b)| all[a].distance(all[b])).fold(f32::MAX, f32::min) / BODY.radius
        });
        assert!(held < 0.5 && released > 1.9, "{held} {released}");
    }
}
