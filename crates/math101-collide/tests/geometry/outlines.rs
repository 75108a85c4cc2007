//! The outlines of compounds and grids.

use std::f64::consts::PI;

use math101_collide::prelude::*;

use crate::common::{Rng, block, points};
use crate::signed_area;

fn length(line: &[Vec2]) -> f32 {
    line.windows(2).map(|ends| ends[0].distance(ends[1])).sum()
}

fn enclosed(lines: &[Vec<Vec2>]) -> f64 {
    assert!(lines.iter().all(|line| line.first() == line.last()), "{lines:?}");
    lines.iter().map(|line| signed_area(line)).sum()
}

#[test]
fn a_decomposed_outline_comes_back() {
    let mut rng = Rng::new(25);
    for _ in 0..300 {
        let (outer, hole) = (rng.star(40, 5.0, 10.0), rng.star(7, 1.0, 4.0));
        let lines = Compound::from_outline(&outer, std::slice::from_ref(&hole)).unwrap().outlines();
        assert!((enclosed(&lines) - signed_area(&outer) + signed_area(&hole)).abs() < 1e-6);
        assert_eq!((lines.len(), lines.concat().len()), (2, 49));
    }
}

#[test]
fn the_outlines_of_tiles_enclose_their_area() {
    let mut rng = Rng::new(26);
    for _ in 0..300 {
        let size = rng.pick(&[Vec2::ONE, vec2(0.1, 0.3)]);
        let tile = |_, _| if rng.0.u8(..3) > 0 { rng.tile() } else { Tile::EMPTY };
        let grid = TileGrid::from_fn(9, 9, size, tile).unwrap();
        let area: f32 = (0..81).filter_map(|i| Some(grid.shape(i % 9, i / 9)?.area())).sum();
        let lines = grid.outlines();
        assert!((enclosed(&lines) - f64::from(area)).abs() < 1e-4);
        for ends in lines.iter().flat_map(|line| line.windows(2)) {
            let (point, left) =
                (ends[0].lerp(ends[1], 0.37), (ends[1] - ends[0]).perp().normalize() * 1e-5);
            assert!(contains(&grid, point + left) && !contains(&grid, point - left));
        }
    }
}

#[test]
fn straight_runs_are_one_line_and_corner_neighbours_stay_apart() {
    let solid = TileGrid::from_fn(30, 20, Vec2::ONE, |_, _| Tile::SOLID).unwrap();
    assert_eq!(solid.outlines(), [points([(0, 0), (30, 0), (30, 20), (0, 20), (0, 0)])]);
    let checker = |x: u32, y: u32| [Tile::SOLID, Tile::EMPTY][(x + y) as usize % 2];
    assert_eq!(TileGrid::from_fn(4, 4, Vec2::ONE, checker).unwrap().outlines().len(), 8);
}

#[test]
fn overlapping_round_and_thin_parts_get_one_line() {
    let overlapping =
        Compound::new([block((0.0, 0.0), (3.0, 1.0)), block((2.0, 0.0), (5.0, 1.0))]).unwrap();
    assert_eq!(overlapping.outlines(), [points([(0, 0), (5, 0), (5, 1), (0, 1), (0, 0)])]);

    let discs =
        Compound::new([0.0, 1.0].map(|x| Circle::new(vec2(x, 0.0), 1.0))).unwrap().outlines();
    assert_eq!(discs.len(), 1);
    assert!((enclosed(&discs) - (4.0 * PI / 3.0 + 0.75_f64.sqrt())).abs() < 0.01);
    assert!((f64::from(length(&discs[0])) - 8.0 * PI / 3.0).abs() < 0.01);

    let hills = points([(0, 0), (2, 1), (3, -1), (7, 0)]);
    assert_eq!(Compound::from_polyline(&hills).unwrap().outlines(), [hills]);
}
