//! The rows for actors, and for a mover that starts deep in a solid.

use std::hint::black_box;

use math101_collide::Convex;
use math101_collide::prelude::*;

use crate::common::{Pass, Race, is_skipped};
use crate::entry::pass;
use crate::scene::crowd::{self, Crowd, Drive};
use crate::scene::replay::{FRAMES, Slide, record};
use crate::scene::{TILE, box_body, capsule_body, tiles, world_of};
use crate::slides::tile_starts;

/// How a player with a collider of its own is moved.
#[derive(Clone, Copy)]
enum Call {
    /// As one with no collider.
    Plain,
    /// `slide`, and then `set_pose`.
    AndPose,
    Actor,
}

/// One player after another makes all its recorded moves.
struct Lone<'a, B> {
    world: World<()>,
    id: Option<ColliderId>,
    body: B,
    call: Call,
    slides: &'a [Slide],
}

impl<'a, B: Convex + Into<Shape> + Copy> Lone<'a, B> {
    fn new(level: &World<()>, body: B, call: Call, slides: &'a [Slide]) -> Self {
        let mut world = level.clone();
        let has_collider = !matches!(call, Call::Plain);
        let id = has_collider.then(|| world.insert(Collider::new(body.into()), ()).unwrap());
        Self { world, id, body, call, slides }
    }

    fn play(&mut self, mut visit: impl FnMut(&Step)) {
        let (world, players) = (&mut self.world, self.slides.len() / FRAMES);
        let filter = self.id.map_or(Filter::SOLID, |id| Filter::SOLID.without(id));
        for player in 0..players {
            let (mut mover, mut position) = (Mover::platformer(Vec2::Y), self.slides[player].from);
            self.id.into_iter().for_each(|id| world.teleport(id, position).unwrap());
            for &Slide { motion, .. } in self.slides[player..].iter().step_by(players) {
                let step = match (self.call, self.id) {
                    (Call::Actor, Some(id)) => {
                        mover.slide_collider(world, id, motion, Filter::SOLID).unwrap()
                    }
                    _ => mover.slide(world, &self.body, position, motion, filter),
                };
                position = step.position;
                if let (Call::AndPose, Some(id)) = (self.call, self.id) {
                    world.set_pose(id, position).unwrap();
                }
                visit(&step);
            }
        }
    }

    fn positions(&mut self) -> Vec<Vec2> {
        let mut positions = Vec::new();
        self.play(|step| positions.push(step.position));
        positions
    }

    fn pass(&mut self) -> Option<(usize, Pass<'_>)> {
        Some((self.slides.len(), Box::new(|| self.play(|step| _ = black_box(step)))))
    }
}

pub(crate) fn alone() -> Race<2> {
    let mut race = Race::brief("ns per slide", ["slide", "actor"]);
    rows_alone(&mut race, "box", box_body());
    rows_alone(&mut race, "capsule", capsule_body());
    race
}

fn rows_alone(race: &mut Race<2>, kind: &str, body: impl Convex + Into<Shape> + Copy) {
    let grid = tiles::blocks();
    let (starts, level) = (tile_starts(&grid), world_of([Collider::new(grid)]));
    let slides = record(&level, &body, &starts);
    for (peer, call) in [("no collider", Call::Plain), ("and set_pose", Call::AndPose)] {
        let name = format!("lone {kind} actor: {peer}");
        if !is_skipped(&name) {
            let [mut plain, mut actor] =
                [call, Call::Actor].map(|call| Lone::new(&level, body, call, &slides));
            assert!(plain.positions() == actor.positions(), "{name}: they take other ways");
            race.row(&name, [plain.pass(), actor.pass()]);
        }
    }
}

pub(crate) fn in_crowds() -> Race<2> {
    let mut race = Race::brief("ns per frame", ["10 actors", "100"]);
    for (name, drive) in [
        ("actors: a stack on a lift", Drive::Lift),
        ("actors: a row between walls", Drive::Walls),
        ("actors: a pushed row", Drive::Push),
    ] {
        if !is_skipped(name) {
            let passes = [10, 100].map(|count| {
                let mut own = Crowd::new(drive, count);
                Some((crowd::FRAMES, Box::new(move || own.round_trip()) as Pass<'_>))
            });
            race.row(name, passes);
        }
    }
    race
}

/// A body of 20 × 42 in the middle of solid tiles: near enough to find the surface, and not.
pub(crate) fn buried() -> Race<2> {
    let worlds = [40, 400].map(|side| {
        let grid = TileGrid::from_fn(side, side, Vec2::splat(TILE), |_, _| Tile::SOLID).unwrap();
        [(world_of([Collider::new(grid)]), Vec2::splat(side as f32 * TILE / 2.0 + 3.0))]
    });
    let body = Aabb::from_center_size(Vec2::ZERO, vec2(20.0, 42.0));
    let first_slide = |(world, at): &(World<()>, Vec2)| {
        Mover::platformer(Vec2::Y).slide(world, &body, *at, Vec2::NEG_Y, Filter::SOLID)
    };
    let mut race = Race::brief("ns per slide", ["40 tiles", "400"]);
    race.row("buried: first slide", worlds.each_ref().map(|own| Some(pass(own, first_slide))));
    race
}
