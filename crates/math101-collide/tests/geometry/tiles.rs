//! Making tiles, and reading them from a grid or a world.

use math101_collide::prelude::*;
use math101_collide::{GridError, PolygonError};

use crate::common::{Rng, block, points};

const EVERYWHERE: Aabb = Aabb::from_corners(Vec2::NEG_INFINITY, Vec2::INFINITY);

fn all_cells(grid: &TileGrid) -> impl Iterator<Item = (u32, u32, Tile)> {
    let row = move |y| (0..grid.columns()).map(move |x| (x, y, grid.get(x, y).unwrap()));
    (0..grid.rows()).flat_map(row)
}

/// Mostly empty, so that a search that skips empty cells is caught.
fn random_grid(rng: &mut Rng) -> TileGrid {
    let size = vec2(rng.pick(&[1.0, 0.1, 1.7]), rng.pick(&[1.0, 0.3, 2.0]));
    let tile = |x: u32, y: u32, rng: &mut Rng| {
        let tile = if rng.0.u8(..8) == 0 { rng.tile().one_way(Vec2::Y) } else { Tile::EMPTY };
        tile.with_tag((x + 16 * y) as u16)
    };
    TileGrid::from_fn(rng.0.u32(1..12), rng.0.u32(1..12), size, |x, y| tile(x, y, rng)).unwrap()
}

#[test]
fn a_diagonal_flip_swaps_x_and_y() {
    let mut rng = Rng::new(1);
    for _ in 0..500 {
        let outline: Vec<Vec2> = rng.polygon(8, 0.5).vertices().map(|p| p + 0.5).collect();
        let swap = |point: &Vec2| vec2(point.y, point.x);
        let (swapped, way) = (outline.iter().map(swap).collect::<Vec<_>>(), rng.point(1.0));
        let tile = Tile::convex(&outline).unwrap().one_way(way).with_tag(7);
        let expected = Tile::convex(&swapped).unwrap().one_way(swap(&way)).with_tag(7);
        assert_eq!(tile.flip_diagonal(), expected);
        assert_eq!(tile.flip_diagonal().flip_diagonal(), tile);
    }
    for tile in [Tile::EMPTY, Tile::SOLID, Tile::slope(1.0, 0.0)] {
        assert_eq!(tile.flip_diagonal(), tile);
    }
}

#[test]
fn a_diagonal_flip_leaves_a_bad_tile_bad() {
    for tile in [Tile::slope(0.0, 1.5), Tile::slope(f32::NAN, 1.0), Tile::SOLID.one_way(Vec2::ZERO)]
    {
        let grid = TileGrid::from_fn(1, 1, Vec2::ONE, |_, _| tile.flip_diagonal());
        assert_eq!(grid, Err(GridError::BadTile { column: 0, row: 0 }));
    }
}

#[test]
fn a_bad_outline_is_told_which_rule_it_broke() {
    let refused = |outline: &[Vec2], error: GridError, cause: &str| {
        assert_eq!(Tile::convex(outline), Err(error));
        assert!(error.to_string().contains(cause), "{error}");
    };
    let not_polygon = GridError::BadPolygon;
    let dented = [Vec2::ZERO, Vec2::X, vec2(0.2, 0.2), Vec2::Y];
    refused(&dented, not_polygon(PolygonError::Concave { index: 2 }), "concave at point 2");
    let bow_tie = points([(0, 0), (1, 1), (1, 0), (0, 1)]);
    refused(&bow_tie, not_polygon(PolygonError::SelfCrossing), "crosses itself");
    refused(&[Vec2::ZERO, Vec2::ONE], not_polygon(PolygonError::Flat), "no area");
    refused(&[], not_polygon(PolygonError::Flat), "no area");
    let broken = [Vec2::ZERO, Vec2::NAN, Vec2::Y];
    refused(&broken, not_polygon(PolygonError::NotFinite { index: 1 }), "point 1");
    refused(&points([(0, 0), (16, 0), (0, 16)]), GridError::BadOutline, "divide");

    let round = |count: u8| -> Vec<Vec2> {
        let angle = |index| f32::from(index) / f32::from(count) * std::f32::consts::TAU;
        (0..count).map(|index| Rot2::from_angle(angle(index)).direction() * 0.4 + 0.5).collect()
    };
    refused(&round(9), GridError::TooManyCorners { count: 9 }, "9 corners");
    assert!(Tile::convex(&round(8)).is_ok());
}

#[test]
fn the_cells_in_an_area_are_those_whose_bounds_it_touches() {
    let mut rng = Rng::new(2);
    for _ in 0..5000 {
        let grid = random_grid(&mut rng);
        let mut coordinate = |size: f32| {
            let side = rng.0.i32(-1..13) as f32 * size;
            let within = side + rng.between(0.0, size);
            let infinite = rng.pick(&[f32::INFINITY, f32::NEG_INFINITY, f32::MAX]);
            rng.pick(&[side, side, side.next_up(), side.next_down(), within, within, infinite])
        };
        let [a, b] = [grid.tile_size(); 2].map(|size| size.to_array().map(&mut coordinate).into());
        let area = Aabb::from_corners(a, b);
        let touches = |&(column, row, _): &(u32, u32, Tile)| {
            let cell = grid.cell_bounds(column, row).unwrap();
            cell.min().cmple(area.max()).all() && area.min().cmple(cell.max()).all()
        };
        let expected: Vec<_> = all_cells(&grid).filter(touches).collect();
        assert_eq!(grid.cells_in(&area).collect::<Vec<_>>(), expected, "{area:?} in {grid:?}");

        let mut world = World::new();
        world.insert(Collider::new(grid), ()).unwrap();
        let in_world = world.tiles_in(&area, Filter::SOLID).map(|(_, x, y, tile)| (x, y, tile));
        assert_eq!(in_world.collect::<Vec<_>>(), expected, "{area:?}");
    }
}

#[test]
fn the_farthest_cells_are_found_by_their_own_bounds() {
    let last = TileGrid::MAX_SIDE - 1;
    let grid = TileGrid::from_fn(last + 1, 1, Vec2::splat(0.1), |_, _| Tile::EMPTY).unwrap();
    for column in last - 500..last {
        let found = grid.cells_in(&grid.cell_bounds(column, 0).unwrap()).map(|cell| cell.0);
        assert!(found.eq(column - 1..=column + 1), "{column}");
    }
}

#[test]
fn an_infinite_area_has_all_cells_and_a_nan_has_none() {
    let grid = TileGrid::from_fn(3, 2, Vec2::ONE, |_, _| Tile::EMPTY).unwrap();
    let mut world = World::new();
    let pose = Pose::new(vec2(5.0, 5.0), Rot2::from_angle(1.0));
    world.insert(Collider::new(grid.clone()).at(pose), ()).unwrap();
    let counts =
        |area: Aabb| (grid.cells_in(&area).count(), world.tiles_in(&area, Filter::ALL).count());
    assert_eq!(counts(EVERYWHERE), (6, 6));
    assert_eq!(counts(Aabb::from_corners(Vec2::MIN, Vec2::MAX)), (6, 6));
    assert_eq!(counts(Aabb::from_corners(Vec2::NEG_INFINITY, vec2(0.5, f32::INFINITY))), (2, 0));
    for index in 0..4 {
        let mut sides = [-99.0, -99.0, 99.0, 99.0];
        sides[index] = f32::NAN;
        assert_eq!(counts(block((sides[0], sides[1]), (sides[2], sides[3]))), (0, 0));
    }
    let no_rows = TileGrid::from_fn(5, 0, Vec2::ONE, |_, _| Tile::SOLID).unwrap();
    assert_eq!(no_rows.cells_in(&EVERYWHERE).count(), 0);
}

/// The widest gap on any of the four axes, in `f64`. It is negative where they overlap.
fn widest_gap(area: &Aabb, cell: &Aabb, pose: Pose) -> f64 {
    let turn = pose.rotation.direction().as_dvec2();
    let cell = cell.corners().map(|p| pose.position.as_dvec2() + turn.rotate(p.as_dvec2()));
    let area = area.corners().map(|p| p.as_dvec2());
    let axes = [turn, turn.perp(), Vec2::X.as_dvec2(), Vec2::Y.as_dvec2()];
    let gaps = axes.into_iter().flat_map(|axis| [axis, -axis]).map(|axis| {
        let pairs = area.iter().flat_map(|&a| cell.map(|b| (b - a).dot(axis)));
        pairs.fold(f64::MAX, f64::min)
    });
    gaps.fold(f64::MIN, f64::max)
}

#[test]
fn the_world_finds_the_cells_of_posed_and_turned_grids() {
    let (mut rng, mut total) = (Rng::new(3), 0);
    for _ in 0..500 {
        let (mut world, centre) = (World::new(), rng.pick(&[Vec2::ZERO, vec2(900.0, -700.0)]));
        for _ in 0..4 {
            let rotation = if rng.0.bool() { rng.rotation() } else { Rot2::IDENTITY };
            let pose = Pose::new(centre + rng.point(6.0), rotation);
            world.insert(Collider::new(random_grid(&mut rng)).at(pose), ()).unwrap();
        }
        let area = Aabb::from_corners(centre + rng.point(9.0), centre + rng.point(9.0));
        let found: Vec<_> = world.tiles_in(&area, Filter::SOLID).collect();
        total += found.len();
        for (id, collider, ()) in world.iter() {
            let grid = collider.grid().unwrap();
            for (x, y, tile) in all_cells(grid) {
                let gap = widest_gap(&area, &grid.cell_bounds(x, y).unwrap(), collider.pose());
                let times = found.iter().filter(|&&cell| cell == (id, x, y, tile)).count();
                assert!(times == usize::from(gap < 0.0) || gap.abs() < 1e-3, "{times} at {gap}");
            }
        }
    }
    assert!(total > 5000, "{total}");
}

#[test]
fn touching_a_moved_grid_counts() {
    let grid = TileGrid::from_fn(2, 1, Vec2::splat(16.0), |_, _| Tile::EMPTY).unwrap();
    let mut world = World::new();
    let id = world.insert(Collider::new(grid).at(vec2(160.0, 32.0)), ()).unwrap();
    let found: Vec<_> = world.tiles_in(&block((150.0, 20.0), (160.0, 32.0)), Filter::ALL).collect();
    assert_eq!(found, [(id, 0, 0, Tile::EMPTY)]);
}

#[test]
fn the_filter_chooses_the_grids() {
    let grid = Collider::new(TileGrid::from_fn(1, 1, Vec2::ONE, |_, _| Tile::SOLID).unwrap());
    let mut world = World::new();
    let ball = Collider::new(Circle::new(Vec2::ZERO, 1.0));
    let [solid, sensor, off, _] =
        [grid.clone(), grid.clone().sensor(), grid, ball].map(|own| world.insert(own, ()).unwrap());
    world.set_enabled(off, false).unwrap();
    let ids = |filter| world.tiles_in(&EVERYWHERE, filter).map(|cell| cell.0).collect::<Vec<_>>();
    assert_eq!(ids(Filter::SOLID), [solid]);
    assert_eq!(ids(Filter::ALL.without(solid)), [sensor]);
}

#[test]
fn the_world_names_the_tile_underfoot() {
    let floor = |x, y| if y == 1 { Tile::SOLID.with_tag(x as u16) } else { Tile::EMPTY };
    let grid = TileGrid::from_fn(5, 3, Vec2::ONE, floor).unwrap();
    let (mut world, ball) = (World::new(), Circle::new(Vec2::ZERO, 0.4));
    let level = world.insert(Collider::new(grid).at(vec2(10.0, 0.0)), ()).unwrap();
    let other = world.insert(Collider::new(ball), ()).unwrap();
    let (mut hero, fall) = (Mover::platformer(Vec2::Y), vec2(0.0, -9.0));
    let ground = hero.slide(&world, &ball, vec2(13.5, 5.0), fall, Filter::SOLID).ground.unwrap();
    assert_eq!(world.tile(ground.collider, ground.part), Some((3, 1, Tile::SOLID.with_tag(3))));

    assert_eq!(world.tile(level, 14), Some((4, 2, Tile::EMPTY)));
    assert_eq!((world.tile(level, 15), world.tile(other, 0)), (None, None));
    world.remove(level);
    assert_eq!(world.tile(level, ground.part), None);
}
