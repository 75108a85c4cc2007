//! Walk a tile map, and light its lamps with a beam that mirrors turn.

use math101_collide::prelude::*;
use math101_draw::prelude::*;

use super::{letter, places};
use crate::demo::{Bot, Demo, Extras, Program, axis};
use crate::lissajous::lissajous;
use crate::palette::{BACKGROUND, BLUE, FAINT, GREEN, RED, TEXT, VIOLET, YELLOW};
use crate::shapes::regular;
use crate::ui;

/// Fire a beam among walls and mirrors.
pub const BEAM: Program = Program::new(
    "beam",
    "Walk a tile map, and light the lamps with a beam that bounces off mirrors.",
    |seed, _| Box::new(Beam::new(seed)),
);

/// `=` is a mirror, and so are the corners `L`, `J`, `F` and `7`. `o` blocks, and `*` is a lamp.
const MAP: &[&str] = &[
    "##================##========##",
    "#F................##F.......7#",
    "=.................==.........=",
    "=...*.............==....*....=",
    "=......###...o....##.........=",
    "=......###...................=",
    "=............................=",
    "=...o...........JL......o....=",
    "=.........@.....7F...........=",
    "=............................#",
    "#....................####....#",
    "#####....o...........#..#....#",
    "#...#...........o....#.*.....#",
    "#.*..................#.......#",
    "#L.........======....#L.....J#",
    "#####======######====#########",
];
const MIRROR: u16 = 1;
const BODY: Circle = Circle::new(Vec2::ZERO, 0.4);
const BLOCKER: Circle = Circle::new(Vec2::ZERO, 0.9);
const MAX_BOUNCES: usize = 24;

#[derive(PartialEq)]
enum Thing {
    Map,
    Blocker,
    Lamp { is_lit: bool },
}

struct Beam {
    world: World<Thing>,
    walls: Vec<Vec<Vec2>>,
    mirrors: Vec<Vec<Vec2>>,
    mover: Mover,
    position: Vec2,
    aim: Vec2,
    /// Empty while it is off.
    beam: Vec<Vec2>,
    seconds: f32,
}

fn tile(column: u32, row: u32) -> Tile {
    let corner = Tile::slope(1.0, 0.0).with_tag(MIRROR);
    match letter(MAP, column, row) {
        b'#' => Tile::SOLID,
        b'=' => Tile::SOLID.with_tag(MIRROR),
        b'L' => corner,
        b'J' => corner.flip_x(),
        b'F' => corner.flip_y(),
        b'7' => corner.flip_x().flip_y(),
        _ => Tile::EMPTY,
    }
}

fn grid_of(wanted: impl Fn(&Tile) -> bool) -> TileGrid {
    let only = |column, row| Some(tile(column, row)).filter(&wanted).unwrap_or_default();
    TileGrid::from_fn(MAP[0].len() as u32, MAP.len() as u32, Vec2::ONE, only)
        .expect("the map is small")
}

impl Beam {
    fn new(seed: u64) -> Self {
        let mut world = World::new();
        let mut add =
            |collider, thing| _ = world.insert(collider, thing).expect("the map is finite");
        add(Collider::new(grid_of(|_| true)), Thing::Map);
        places(MAP, b'o').for_each(|at| add(Collider::new(BLOCKER).at(at), Thing::Blocker));
        places(MAP, b'*').for_each(|at| {
            add(Collider::new(regular(4, 0.55)).at(at), Thing::Lamp { is_lit: false })
        });
        Self {
            world,
            walls: grid_of(|tile| tile.tag() != MIRROR).outlines(),
            mirrors: grid_of(|tile| tile.tag() == MIRROR).outlines(),
            mover: Mover::top_down(),
            position: places(MAP, b'@').sum(),
            aim: Vec2::X,
            beam: Vec::new(),
            seconds: (seed % 60) as f32,
        }
    }

    fn fire(&mut self) {
        let mut ray = Ray::new(self.position, self.aim, f32::INFINITY);
        self.beam.push(self.position);
        while self.beam.len() <= MAX_BOUNCES
            && let Some(hit) = self.world.raycast(&ray, Filter::ALL)
        {
            self.beam.push(hit.point);
            if let Some(Thing::Lamp { is_lit }) = self.world.get_mut(hit.collider) {
                *is_lit = true;
            }
            let grid = self.world.collider(hit.collider).and_then(Collider::grid);
            let tile = grid.and_then(|grid| grid.cell(hit.part).and_then(|(x, y)| grid.get(x, y)));
            if tile.is_none_or(|tile| tile.tag() != MIRROR) {
                break;
            }
            ray = Ray::new(hit.point, ray.direction().reflect(hit.normal), f32::INFINITY);
        }
    }

    fn lamps(&self, is_lit: bool) -> usize {
        self.world.iter().filter(|(.., thing)| **thing == Thing::Lamp { is_lit }).count()
    }
}

impl Demo for Beam {
    fn update(&mut self, input: &Input, seconds: f32) {
        let x = axis(input, &[Button::A, Button::ArrowLeft], &[Button::D, Button::ArrowRight]);
        let y = axis(input, &[Button::S, Button::ArrowDown], &[Button::W, Button::ArrowUp]);
        let motion = vec2(x, y).normalize_or_zero() * 6.0 * seconds;
        self.position =
            self.mover.slide(&self.world, &BODY, self.position, motion, Filter::SOLID).position;
        self.aim = direction_to(self.position, input.mouse());
        self.seconds += seconds;
        self.beam.clear();
        if input.is_down(Button::MouseLeft) || input.is_down(Button::Space) {
            self.fire();
        }
    }

    fn autoplay(&self, bot: &mut Bot) -> bool {
        let to_goal = vec2(13.0, 8.0) + lissajous(0, self.seconds) * vec2(9.0, 2.0) - self.position;
        bot.steer([Button::A, Button::D], to_goal.x, 0.2);
        bot.steer([Button::S, Button::W], to_goal.y, 0.2);
        bot.point_at(self.position + Rot2::from_angle(0.35 * self.seconds) * Vec2::X);
        bot.hold(Button::MouseLeft, true);
        true
    }

    fn draw(&self, canvas: &mut Canvas, extras: Extras<'_>) {
        canvas.clear(BACKGROUND);
        let painter = &mut canvas.world();
        ui::outlines(painter, &self.walls, Pose::IDENTITY, FAINT.with_alpha(0.6));
        ui::outlines(painter, &self.mirrors, Pose::IDENTITY, BLUE);
        for (_, collider, thing) in self.world.iter() {
            let at = collider.pose();
            match thing {
                Thing::Map => {}
                Thing::Blocker => ui::shape(painter, &BLOCKER.at(at), VIOLET),
                Thing::Lamp { is_lit: false } => painter.outline(&regular(4, 0.55).at(at), YELLOW),
                Thing::Lamp { is_lit: true } => {
                    painter.fill(&BLOCKER.at(at), YELLOW.with_alpha(0.15));
                    painter.fill(&regular(4, 0.55).at(at), YELLOW);
                }
            }
        }
        painter.polyline(&self.beam, Stroke::new(RED, 2.0));
        self.beam.iter().skip(1).for_each(|&point| painter.point(point, 7.0, RED));
        ui::shape(painter, &BODY.at(self.position), GREEN);
        painter.line(self.position, self.position + self.aim * 0.7, Stroke::new(GREEN, 4.0));
        if extras.debug {
            ui::debug_world(canvas, &self.world);
        }
        let lamps = format!("{}/{}", self.lamps(true), self.lamps(true) + self.lamps(false));
        ui::scores(
            canvas,
            extras,
            &[
                ("lamps", lamps, YELLOW),
                ("bounces", self.beam.len().saturating_sub(2).to_string(), TEXT),
            ],
        );
        if self.lamps(false) == 0 {
            ui::banner(canvas, "All lit. R plays again.");
        }
    }

    fn camera(&self, screen_size: Vec2) -> Camera {
        ui::fit(
            screen_size,
            &ui::stage(screen_size),
            &Aabb::from_min_size(Vec2::ZERO, vec2(30.0, 16.0)),
        )
    }

    fn keys(&self) -> &'static [(&'static str, &'static str)] {
        &[("WASD", "walk"), ("mouse", "aim"), ("click", "fire")]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fired(from: Vec2, towards: Vec2) -> Beam {
        let (mut game, mut bot) = (Beam { position: from, ..Beam::new(0) }, Bot::default());
        bot.point_at(from + towards);
        bot.hold(Button::MouseLeft, true);
        bot.step(&mut game);
        game
    }

    #[test]
    fn the_beam_stops_at_walls_and_blockers() {
        assert_eq!(fired(vec2(8.5, 7.5), Vec2::Y).beam[1..], [vec2(8.5, 10.0)]);
        assert_eq!(fired(vec2(9.5, 7.5), Vec2::NEG_Y).beam[1..], [vec2(9.5, 5.4)]);
    }

    #[test]
    fn a_mirror_turns_the_beam_onto_a_lamp() {
        let game = fired(vec2(2.75, 5.5), vec2(-1.75, 7.0 / 3.0));
        assert_eq!((game.beam.len(), game.beam[1].x, game.lamps(true)), (3, 1.0, 1));
    }

    #[test]
    fn walls_stop_the_walker() {
        let (mut game, mut bot) =
            (Beam { position: vec2(8.5, 7.5), ..Beam::new(0) }, Bot::default());
        bot.hold(Button::W, true);
        (0..120).for_each(|_| bot.step(&mut game));
        assert!(approx_eq(game.position, vec2(8.5, 9.6), 0.001));
    }
}
