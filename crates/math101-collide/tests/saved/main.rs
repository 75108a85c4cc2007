//! The serde forms. The files in `format-1` were saved by the first release: never change them.

#[path = "../common/mod.rs"]
mod common;
mod edited;
mod lengths;

use std::fmt::Debug;

use common::{Rng, block, points};
use math101_collide::{Geometry, prelude::*};
use serde::Serialize;
use serde::de::DeserializeOwned;

trait Saved: Serialize + DeserializeOwned + PartialEq + Debug {}

impl<T: Serialize + DeserializeOwned + PartialEq + Debug> Saved for T {}

fn assert_round_trip<T: Saved>(value: &T) {
    let json = serde_json::to_string(value).unwrap();
    assert_eq!(&serde_json::from_str::<T>(&json).expect(&json), value);
    assert_eq!(&postcard::from_bytes::<T>(&postcard::to_allocvec(value).unwrap()).unwrap(), value);
}

/// Postcard identifies fields by position, so its files also pin the order of fields and variants.
fn assert_opens<T: Saved>(name: &str, value: &T) {
    let path = format!("{}/tests/saved/format-1/{name}", env!("CARGO_MANIFEST_DIR"));
    let read = |extension: &str| std::fs::read(format!("{path}.{extension}")).unwrap();
    assert_eq!(&serde_json::from_slice::<T>(&read("json")).unwrap(), value);
    assert_eq!(&postcard::from_bytes::<T>(&read("postcard")).unwrap(), value);
}

#[test]
fn the_files_of_format_1_open_whole() {
    let (circle, aabb) = (Circle::new(vec2(1.5, -2.0), 0.1), block((-1.0, 0.0), (4.0, 2.5)));
    let segment = Segment::new(vec2(0.0, 1.0), vec2(3.0, 1e-7));
    let capsule = Capsule::new(vec2(0.0, 8.0), vec2(0.0, 24.0), 8.0);
    let polygon = Polygon::new(&points([(0, 0), (4, 0), (4, 3)])).unwrap().rounded(0.25);
    let shapes: Vec<Shape> =
        vec![circle.into(), aabb.into(), segment.into(), capsule.into(), polygon.clone().into()];
    let pose = Pose::new(vec2(20_000.5, -3.0), Rot2::from_angle(1.0));
    let compound = Compound::new(shapes.clone()).unwrap();
    let tiles = vec![
        Tile::SOLID,
        Tile::EMPTY.with_tag(7),
        Tile::slope(0.0, 0.5),
        Tile::slope(0.25, 0.25).flip_y().one_way(vec2(1.0, 2.0)).with_tag(u16::MAX),
    ];
    let grid =
        TileGrid::from_fn(3, 2, vec2(16.0, 8.0), |x, y| tiles[(x + 3 * y) as usize % 4]).unwrap();
    let geometries: Vec<Geometry> =
        vec![circle.into(), compound.clone().into(), grid.clone().into()];
    let mut world = World::new();
    let id = world
        .insert(Collider::new(aabb).at(pose).layers(6, 9).sensor().one_way(Vec2::NEG_Y), ())
        .unwrap();
    world.set_enabled(id, false).unwrap();

    assert_opens("circle", &circle);
    assert_opens("aabb", &aabb);
    assert_opens("segment", &segment);
    assert_opens("capsule", &capsule);
    assert_opens("polygon", &polygon);
    assert_opens("shapes", &shapes);
    assert_opens("rot2", &pose.rotation);
    assert_opens("pose", &pose);
    assert_opens("compound", &compound);
    assert_opens("tiles", &tiles);
    assert_opens("grid", &grid);
    assert_opens("geometries", &geometries);
    assert_opens("colliders", &vec![Collider::new(capsule), world.collider(id).unwrap().clone()]);
}

#[test]
fn every_value_comes_back_with_the_same_bits() {
    let (mut rng, mut turn) = (Rng::new(1), Rot2::IDENTITY);
    for _ in 0..2000 {
        let size = rng.pick(&[1e-12, 1e-3, 1.0, 1e6, 1e25]);
        let shape = rng.shape(size);
        turn *= rng.rotation();
        let pose = Pose::new(rng.point(1e4), turn);
        assert_round_trip(&shape.transformed(pose).unwrap());
        assert_round_trip(&Collider::new(shape).at(pose).one_way(rng.point(9.0)));

        let scale = rng.pick(&[0.5, 0.1]);
        let outline: Vec<Vec2> =
            rng.polygon(8, 1.0).vertices().map(|p| (p + 1.0) * scale).collect();
        let Ok(tile) = Tile::convex(&outline) else { continue };
        let tiles =
            [tile, tile.flip_x().one_way(rng.point(1.0)), tile.flip_y().flip_y(), rng.tile()];
        let mut grid = TileGrid::from_fn(3, 3, Vec2::ONE, |_, _| rng.pick(&tiles)).unwrap();
        grid.set(1, 1, Tile::SOLID.with_tag(3)).unwrap();
        assert_round_trip(&grid);
    }
    for _ in 0..100 {
        let rock =
            Compound::from_outline(&rng.star(40, 1.0, 9.0), &[rng.star(5, 0.2, 0.5)]).unwrap();
        assert_round_trip(&rock);
        let polygon = rng.polygon(200, 5.0);
        assert_round_trip(&split(&polygon, &Halfspace::new(rng.point(1.0), rng.point(1.0))).front);
    }
    assert_round_trip(&TileGrid::from_fn(5, 0, Vec2::ONE, |_, _| Tile::SOLID).unwrap());
}

#[cfg(feature = "booleans")]
#[test]
fn carved_terrain_comes_back_until_nothing_is_left() {
    let mut rng = Rng::new(4);
    let mut terrain = Compound::from_outline(&rng.star(60, 5.0, 9.0), &[]).unwrap();
    while !terrain.is_empty() {
        let crater = Circle::new(terrain.part(0).unwrap().centroid(), rng.between(1.0, 3.0));
        terrain.carve(&crater).unwrap();
        assert_round_trip(&terrain);
    }
    assert_round_trip(&Collider::new(terrain.clone()));
    assert_eq!(serde_json::to_string(&terrain).unwrap(), r#""empty""#);
}

#[test]
fn a_tile_that_is_flipped_diagonally_comes_back() {
    let mut rng = Rng::new(3);
    for _ in 0..500 {
        let outline: Vec<Vec2> = rng.polygon(8, 0.5).vertices().map(|p| p + 0.5).collect();
        for tile in [Tile::convex(&outline).unwrap(), rng.tile(), Tile::slope(0.25, 0.25)] {
            assert_round_trip(&tile.flip_diagonal());
            assert_round_trip(&tile.one_way(rng.point(1.0)).with_tag(9).flip_diagonal());
        }
    }
}

#[test]
fn a_tile_that_flipping_has_dented_or_flattened_still_loads() {
    let (mut rng, mut solid) = (Rng::new(2), 0);
    for _ in 0..2000 {
        let scale = rng.pick(&[1e-6, 3e-8, 1e-9]);
        let speck: Vec<Vec2> = rng.polygon(8, 1.0).vertices().map(|p| (p + 1.0) * scale).collect();
        let Ok(tile) = Tile::convex(&speck).map(Tile::flip_y) else { continue };
        let loaded: Tile = serde_json::from_str(&serde_json::to_string(&tile).unwrap()).unwrap();
        let area = |tile: Tile| {
            let grid = TileGrid::from_fn(1, 1, Vec2::ONE, |_, _| tile).unwrap();
            grid.shape(0, 0).map(|shape| shape.area())
        };
        assert_eq!(area(loaded), area(tile));
        solid += usize::from(!loaded.is_empty());
    }
    assert!((900..1900).contains(&solid), "{solid}");
}

#[test]
fn a_polygon_wider_than_the_largest_number_equals_its_copy() {
    assert_round_trip(
        &Polygon::new(&[vec2(-3e38, 0.0), vec2(3e38, 0.0), vec2(0.0, 1e37)]).unwrap(),
    );
}

#[test]
fn what_would_not_load_is_not_saved() {
    fn save_error(value: impl Serialize) -> String {
        serde_json::to_string(&value).unwrap_err().to_string()
    }
    let ball = Circle::new(Vec2::ZERO, 1.0);
    assert!(save_error(Circle::new(Vec2::NAN, 1.0)).contains("coordinate is not finite"));
    assert!(save_error(Circle::new(Vec2::ZERO, -1.0)).contains("radius is negative"));
    assert!(save_error(Rot2::from_angle(f32::INFINITY)).contains("not finite"));
    assert!(save_error(Tile::slope(2.0, 1.0)).contains("from 0 to 1"));
    assert!(save_error(Collider::new(ball).one_way(Vec2::ZERO)).contains("one-way direction"));
}
