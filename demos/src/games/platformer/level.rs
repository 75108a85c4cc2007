//! The platformer's level.

use std::f32::consts::TAU;

use math101_collide::prelude::*;

use crate::games::{letter, places};

/// `/` and `\` are slopes, `a` and `b` a gentle one, `1` to `3` stairs and `=` one-way. `H` is a
/// ladder and `T` its top. `o` is a coin, `F` the flag, `c` a crate and `>` a conveyor. `-`, `|` and
/// `!` are platforms that move.
const MAP: &[&str] = &[
    r"#............................................................................................................#.............#",
    r"#............................................................................................................#.............#",
    r"#..o.........................................................................................................#...........F.#",
    r"#............................................................................................................#.o...........#",
    r"#..c.....................................oo.....................................................o.o..........#...##...T#####",
    r"#..c....................................====.................................................................#...##...H#####",
    r"#..c.................................o.................................................o.....................#...##...H#####",
    r"#..................o................====....................o.o......................ab######T......####.....#.o.##...H#####",
    r"#..................##..........o..................o...........................o.....#########H......####.....#...##...H#####",
    r"#..!...............##........./##\.====.......123####......................#####....#########H......####.........##.o.H#####",
    r"#......@..c........##.....o../####\.........o########...##......-.......########.|..#########H......####.........##...H#####",
    r"#############>>>>>>##################################...##..............########....########################################",
    r"#####################################################...##..............########....########################################",
    r"#####################################################...##..............########....########################################",
];

/// Layers. All else is in the first.
pub(super) const CRATES: u32 = 2;
pub(super) const COINS: u32 = 4;

/// A tile's tag.
pub(super) const LADDER: u16 = 1;

pub(super) const BELT_SPEED: f32 = 2.0;

pub(super) const DECK: Aabb = Aabb::from_corners(vec2(-1.5, 0.1), vec2(1.5, 0.5));
const CRATE: Aabb = Aabb::from_corners(vec2(-0.5, -0.5), vec2(0.5, 0.5));
pub(super) const COIN: Circle = Circle::new(Vec2::ZERO, 0.28);
pub(super) const POLE: Segment = Segment::new(vec2(0.0, -1.5), vec2(0.0, 1.5));

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Thing {
    Tiles,
    Hero,
    Coin,
    Flag,
    Crate { home: Vec2 },
    Belt,
    Platform { home: Vec2, swing: Vec2 },
}

pub(super) fn start() -> Vec2 {
    places(MAP, b'@').sum::<Vec2>() - vec2(0.0, 0.5)
}

pub(super) fn bounds() -> Aabb {
    Aabb::from_min_size(Vec2::ZERO, vec2(MAP[0].len() as f32, MAP.len() as f32))
}

/// The level as a grid, with only the tiles that `wanted` accepts.
pub(super) fn grid(wanted: impl Fn(&Tile) -> bool) -> TileGrid {
    let tile = |column, row| match letter(MAP, column, row) {
        b'#' => Tile::SOLID,
        b'/' => Tile::slope(0.0, 1.0),
        b'\\' => Tile::slope(1.0, 0.0),
        b'a' => Tile::slope(0.0, 0.5),
        b'b' => Tile::slope(0.5, 1.0),
        stair @ b'1'..=b'3' => {
            let height = f32::from(stair - b'0') / 4.0;
            Tile::slope(height, height)
        }
        b'=' => Tile::slope(0.25, 0.25).flip_y().one_way(Vec2::Y),
        b'H' => Tile::EMPTY.with_tag(LADDER),
        b'T' => Tile::slope(0.1, 0.1).flip_y().one_way(Vec2::Y).with_tag(LADDER),
        _ => Tile::EMPTY,
    };
    let only = |column, row| Some(tile(column, row)).filter(&wanted).unwrap_or_default();
    TileGrid::from_fn(MAP[0].len() as u32, MAP.len() as u32, Vec2::ONE, only)
        .expect("the map is small")
}

pub(super) fn world() -> World<Thing> {
    let mut world = World::new();
    let mut add = |collider, thing| _ = world.insert(collider, thing).expect("the map is finite");
    add(Collider::new(grid(|_| true)), Thing::Tiles);
    places(MAP, b'o')
        .for_each(|at| add(Collider::new(COIN).at(at).sensor().layers(COINS, 0), Thing::Coin));
    places(MAP, b'F').for_each(|at| add(Collider::new(POLE).at(at).sensor(), Thing::Flag));
    for home in places(MAP, b'c') {
        add(Collider::new(CRATE).at(home).layers(CRATES, u32::MAX), Thing::Crate { home });
    }
    let corners = places(MAP, b'>').flat_map(|at| [at - 0.5, at + 0.5]);
    let [min, max] =
        [Vec2::min, Vec2::max].map(|pick| corners.clone().reduce(pick).unwrap_or_default());
    add(Collider::new(Aabb::from_corners(min, max)), Thing::Belt);
    for (mark, swing) in [(b'-', vec2(4.5, 0.0)), (b'|', vec2(0.0, 1.5)), (b'!', vec2(0.0, 1.5))] {
        for home in places(MAP, mark).map(|at| at + vec2(0.5, 0.0)) {
            add(Collider::new(DECK).at(home).one_way(Vec2::Y), Thing::Platform { home, swing });
        }
    }
    world
}

/// The centres of the ladders' tiles.
pub(super) fn ladders() -> impl Iterator<Item = Vec2> {
    places(MAP, b'H').chain(places(MAP, b'T'))
}

/// Where the platforms are at a `time`.
pub(super) fn platforms(world: &World<Thing>, time: f32) -> Vec<(ColliderId, Vec2)> {
    let phase = Rot2::from_angle(time * TAU / 6.0).direction().y;
    let place = |(id, _, thing): (ColliderId, _, &Thing)| match *thing {
        Thing::Platform { home, swing } => Some((id, home + swing * phase)),
        _ => None,
    };
    world.iter().filter_map(place).collect()
}
