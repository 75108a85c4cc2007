//! Tiles, and changing them.

use math101_collide::GridError;
use math101_collide::prelude::*;

use crate::common::{Rng, block};

fn one_row(tile: Tile) -> TileGrid {
    TileGrid::from_fn(8, 1, Vec2::ONE, |_, _| tile).unwrap()
}

#[test]
fn tiles_stretch_and_flip_with_their_cell() {
    let gem =
        Tile::convex(&[vec2(0.5, 0.0), vec2(0.0, 0.5), vec2(0.5, 1.0), vec2(1.0, 0.25)]).unwrap();
    let ramp = Tile::slope(0.0, 1.0);
    let tiles = [ramp, ramp.flip_x(), ramp.flip_y(), Tile::slope(0.5, 0.5).flip_y(), gem];
    let grid = TileGrid::from_fn(5, 1, vec2(6.0, 12.0), |x, _| tiles[x as usize]).unwrap();
    let shape = |column: u32| grid.shape(column, 0).unwrap();
    let centroids = [0, 1, 2, 3].map(|column| shape(column).centroid());
    assert_eq!(centroids, [vec2(4.0, 4.0), vec2(8.0, 4.0), vec2(16.0, 8.0), vec2(21.0, 9.0)]);
    assert_eq!(shape(4).area(), 36.0);
    assert_eq!((Tile::SOLID.flip_x(), gem.flip_y().flip_y()), (Tile::SOLID, gem));
}

#[test]
fn a_palette_gives_the_grid_that_setting_each_tile_gives() {
    // Two entries are the same tile, and the last is not valid but never used.
    let tiles =
        [Tile::EMPTY, Tile::SOLID, Tile::slope(0.0, 1.0), Tile::SOLID, Tile::slope(2.0, 0.0)];
    for (columns, rows) in [(0, 0), (0, 9), (1, 1), (4, 5), (17, 3), (70, 65)] {
        let index = |x: u32, y: u32| Some((x * x + 7 * y) as usize % 41).filter(|&at| at < 4);
        let index = |x: u32, y: u32| index(x, y).unwrap_or(0);
        let mut built = TileGrid::from_palette(columns, rows, Vec2::ONE, &tiles, index).unwrap();
        let mut edited = TileGrid::from_fn(columns, rows, Vec2::ONE, |_, _| Tile::EMPTY).unwrap();
        let cells = || (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y)));
        cells().for_each(|(x, y)| edited.set(x, y, tiles[index(x, y)]).unwrap());
        assert_eq!(built, edited);
        for (x, y) in cells().step_by(7) {
            let probe = Circle::new(vec2(x as f32, y as f32) + 0.25, 0.0);
            assert_eq!(separation(&probe, &built).distance, separation(&probe, &edited).distance);
        }
        cells().for_each(|(x, y)| built.set(x, y, Tile::EMPTY).unwrap());
        assert!(built.outlines().is_empty());
    }
    let only = |index: usize| TileGrid::from_palette(1, 1, Vec2::ONE, &tiles, |_, _| index);
    assert_eq!(only(4), Err(GridError::BadTile { column: 0, row: 0 }));
    assert_eq!(only(5), Err(GridError::NotInPalette { column: 0, row: 0 }));
}

#[test]
fn queries_see_each_change_and_kinds_are_reused() {
    let mut grid = TileGrid::from_fn(300, 200, Vec2::ONE, |_, _| Tile::EMPTY).unwrap();
    let probe = Circle::new(Vec2::ZERO, 0.0);
    assert_eq!(separation(&probe, &grid).distance, f32::INFINITY);
    grid.set(120, 50, Tile::SOLID.with_tag(7)).unwrap();
    let nearest = separation(&probe, &grid);
    assert_eq!((nearest.distance, grid.cell(nearest.part)), (130.0, Some((120, 50))));
    assert_eq!(grid.get(120, 50).unwrap().tag(), 7);
    for step in 1..200_000 {
        grid.set(120, 50, Tile::slope(0.0, step as f32 / 200_000.0)).unwrap();
    }
    grid.set(120, 50, Tile::EMPTY).unwrap();
    assert_eq!(separation(&probe, &grid).distance, f32::INFINITY);
}

#[test]
fn a_point_is_in_the_cell_that_its_shape_says() {
    let grid = TileGrid::from_fn(3000, 1, Vec2::splat(0.1), |_, _| Tile::SOLID).unwrap();
    for column in 1..3000 {
        let min = grid.shape(column, 0).unwrap().bounds().min();
        assert_eq!(grid.cell_at(min), Some((column, 0)));
        assert_eq!(grid.cell_at(vec2(min.x.next_down(), 0.0)), Some((column - 1, 0)));
    }
    for outside in [vec2(-0.01, 0.0), vec2(1.0, 0.1), Vec2::NAN, Vec2::INFINITY] {
        assert_eq!(grid.cell_at(outside), None);
    }
}

#[test]
fn bad_input_is_refused_and_changes_nothing() {
    let never = |_, _| -> Tile { panic!("asked for a tile") };
    for (columns, rows) in [(u32::MAX, u32::MAX), (TileGrid::MAX_SIDE + 1, 1), (20_000, 20_000)] {
        let error = TileGrid::from_fn(columns, rows, Vec2::ONE, never);
        assert_eq!(error, Err(GridError::TooLarge { columns, rows }));
    }
    for size in [Vec2::ZERO, vec2(1.0, -1.0), Vec2::NAN, Vec2::MAX] {
        assert!(matches!(TileGrid::from_fn(9, 9, size, never), Err(GridError::TileSize(_))));
    }
    let all_different = |x: u32, y: u32| Tile::slope(x as f32 / 300.0, y as f32 / 300.0);
    assert_eq!(TileGrid::from_fn(300, 300, Vec2::ONE, all_different), Err(GridError::TooManyKinds));
    assert_eq!(Tile::convex(&[Vec2::ZERO, Vec2::X, vec2(0.0, 2.0)]), Err(GridError::BadOutline));

    let mut grid = one_row(Tile::SOLID);
    assert_eq!(grid.set(8, 0, Tile::EMPTY), Err(GridError::OutOfRange { column: 8, row: 0 }));
    for tile in [
        Tile::slope(0.0, 1.5),
        Tile::slope(f32::NAN, 1.0).flip_y(),
        Tile::SOLID.one_way(Vec2::ZERO),
    ] {
        assert_eq!(grid.set(2, 0, tile), Err(GridError::BadTile { column: 2, row: 0 }));
    }
    assert_eq!(grid, one_row(Tile::SOLID));
}

#[test]
fn a_one_way_tile_blocks_only_entry_against_its_direction() {
    let mut rng = Rng::new(14);
    let platform = one_row(Tile::SOLID.one_way(Vec2::Y));
    for body in crate::common::bodies(1.0) {
        for _ in 0..500 {
            let (x, drift) = (rng.between(3.0, 5.0), rng.between(-2.0, 2.0));
            let landing = sweep(&body.at(vec2(x, 2.5)), vec2(drift, -2.0), &platform).unwrap();
            assert!(landing.normal == Vec2::Y && (landing.fraction - 0.5).abs() < 1e-5);
            assert_eq!(sweep(&body.at(vec2(x, -1.0)), vec2(drift, 4.0), &platform), None);
            let partway = body.at(vec2(x, rng.between(0.0, 1.49)));
            assert_eq!(sweep(&partway, vec2(drift, -0.3), &platform), None);
            assert!(overlaps(&partway, &platform));
        }
        assert_eq!(sweep(&body.at(vec2(-2.0, 0.5)), vec2(20.0, 0.0), &platform), None);
    }
    assert_eq!(
        raycast(&Ray::new(vec2(3.0, 5.0), Vec2::NEG_Y, 9.0), &platform).unwrap().distance,
        4.0
    );
    assert_eq!(raycast(&Ray::new(vec2(3.0, -5.0), Vec2::Y, 9.0), &platform), None);
    assert_eq!(raycast(&Ray::new(vec2(3.0, 0.5), Vec2::NEG_Y, 9.0), &platform), None);
}

#[test]
fn a_platform_hides_neither_the_wall_beside_it_nor_the_platform_below() {
    let tile = |x, _| if x == 2 { Tile::SOLID } else { Tile::SOLID.one_way(Vec2::Y) };
    let grid = TileGrid::from_fn(3, 3, Vec2::ONE, tile).unwrap();
    let within = block((0.5, 1.25), (1.0, 1.75));
    assert_eq!(sweep(&within, vec2(4.0, 0.0), &grid).unwrap().normal, Vec2::NEG_X);
    assert_eq!(sweep(&within, vec2(0.0, -1.0), &grid).unwrap().fraction, 0.25);
}
