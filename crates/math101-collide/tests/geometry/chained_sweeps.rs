//! Sweeps that each start where the last one stopped, with no skin width.

use math101_collide::glam::DVec2;
use math101_collide::prelude::*;

use crate::common::Rng;
use crate::exact::{Exact, gap};

/// Bodies with sharp tips, down to needles.
fn body(rng: &mut Rng) -> Shape {
    let (tip, aside) = (rng.rotation().direction() * 0.4, rng.pick(&[0.001, 0.05, 1.0]));
    let triangle = convex_hull(&[tip, -tip, tip.perp() * aside]).unwrap();
    let any = rng.shape(0.4);
    rng.pick(&[triangle.into(), Segment::new(tip, -tip).into(), any])
}

/// The room is round `middle`, and made of `parts`.
fn bounce(rng: &mut Rng, room: Collider, parts: &[Shape], middle: Vec2) {
    let posed = Pose::new(rng.point(40.0), rng.rotation());
    let pose = rng.pick(&[Pose::IDENTITY, posed]);
    let (room, body, mut at) = (room.at(pose), body(rng), pose.transform_point(middle));
    let parts: Vec<Exact> = parts.iter().map(|part| Exact::new(part, pose)).collect();
    let mut way = Vec2::X;
    for _ in 0..100 {
        // Half of the moves slide on along the wall, and so lead into a corner.
        let anywhere = rng.rotation().direction();
        let motion = rng.pick(&[way, anywhere]) * 40.0;
        let hit = sweep(&body.at(at), motion, &room);
        let hit = hit.unwrap_or_else(|| panic!("{body:?} got out from {at} by {motion}"));
        assert!(!hit.started_inside, "{body:?} at {at}: {hit:?}");
        at += motion * hit.fraction;
        way = (hit.normal.perp() + hit.normal * 1e-3).normalize();

        let own = Exact::new(&body, at.into());
        let near = parts.iter().filter(|part| part.distance(at.as_dvec2()) < 1.0);
        let left = gap(&near.map(|part| part.obstacle_to(&own)).collect::<Vec<_>>(), DVec2::ZERO);
        assert!(left.abs() < 2e-4, "{body:?} by {motion} stops at {at}, with a gap of {left}");
    }
}

#[test]
fn they_end_on_the_walls_of_a_room_of_tiles() {
    let mut rng = Rng::new(150);
    for _ in 0..200 {
        let tile = |x: u32, y: u32| match x.abs_diff(4).max(y.abs_diff(4)) {
            4 => Tile::SOLID,
            2 | 3 if rng.0.bool() => rng.tile(),
            _ => Tile::EMPTY,
        };
        let grid = TileGrid::from_fn(9, 9, Vec2::ONE, tile).unwrap();
        let parts: Vec<Shape> = (0..81).filter_map(|part| grid.shape(part % 9, part / 9)).collect();
        bounce(&mut rng, Collider::new(grid), &parts, Vec2::splat(4.5));
    }
}

#[test]
fn they_end_on_the_walls_of_a_cave() {
    let mut rng = Rng::new(151);
    for _ in 0..200 {
        let (outer, hole) = (rng.star(8, 10.0, 11.0), rng.star(14, 1.5, 6.0));
        let cave = Compound::from_outline(&outer, &[hole]).unwrap();
        let parts: Vec<Shape> = cave.parts().cloned().collect();
        bounce(&mut rng, Collider::new(cave), &parts, Vec2::ZERO);
    }
}
