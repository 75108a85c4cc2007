//! The platformer's level.

use std::f32::consts::TAU;

use math101_collide::prelude::*;

use crate::games::{letter, places};

/// `/` and `\` are slopes, `a` and `b` a gentle one, `1` to `3` stairs and `=` one-way. `o` is a
/// coin, `F` the flag, and `-` and `|` are platforms that move.
const MAP: &[&str] = &[
    r"#..........................................................................#",
    r"#..........................................................................#",
    r"#..........................................................................#",
    r"#..........................................................................#",
    r"#...................oo.....................................................#",
    r"#..................====.................................................F..#",
    r"#...............o.................................................o........#",
    r"#..............====....................o.o......................ab##########",
    r"#.........o..................o...........................o.....#############",
    r"#......../##\.====.......123####......................#####....#############",
    r"#.@..o../####\.........o########...##......-.......########.|..#############",
    r"################################...##..............########....#############",
    r"################################...##..............########....#############",
    r"################################...##..............########....#############",
];

pub(super) const DECK: Aabb = Aabb::from_corners(vec2(-1.5, 0.1), vec2(1.5, 0.5));
pub(super) const COIN: Circle = Circle::new(Vec2::ZERO, 0.28);
pub(super) const POLE: Segment = Segment::new(vec2(0.0, -1.5), vec2(0.0, 1.5));

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Thing {
    Tiles,
    Hero,
    Coin,
    Flag,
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
    places(MAP, b'o').for_each(|at| add(Collider::new(COIN).at(at).sensor(), Thing::Coin));
    places(MAP, b'F').for_each(|at| add(Collider::new(POLE).at(at).sensor(), Thing::Flag));
    for (mark, swing) in [(b'-', vec2(4.5, 0.0)), (b'|', vec2(0.0, 1.5))] {
        for home in places(MAP, mark).map(|at| at + vec2(0.5, 0.0)) {
            add(Collider::new(DECK).at(home).one_way(Vec2::Y), Thing::Platform { home, swing });
        }
    }
    world
}

pub(super) fn move_platforms(world: &mut World<Thing>, seconds: f32) {
    let phase = Rot2::from_angle(seconds * TAU / 6.0).direction().y;
    let place = |(id, _, thing): (ColliderId, _, &Thing)| match *thing {
        Thing::Platform { home, swing } => Some((id, home + swing * phase)),
        _ => None,
    };
    for (id, position) in world.iter().filter_map(place).collect::<Vec<_>>() {
        world.set_pose(id, position).expect("the id is fresh");
    }
}
