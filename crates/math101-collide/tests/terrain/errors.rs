//! Bad input gets an error that names the cause, and changes nothing.

use math101_collide::prelude::*;
use math101_collide::{CompoundError, Corners, WorldError};

use crate::common::{Rng, block, points};

#[test]
fn a_bad_shape_leaves_the_terrain_as_it_was() {
    let ball = |x: f32, radius: f32| Collider::new(Circle::new(vec2(x, 0.0), radius));
    let bad = [
        (ball(f32::NAN, 1.0), "NaN"),
        (ball(0.0, f32::NAN), "NaN"),
        (ball(0.0, f32::INFINITY), "infinity"),
        (ball(0.0, 1.0).at(Pose::new(Vec2::ZERO, Rot2::from_angle(f32::NAN))), "pose"),
        (ball(0.0, 1.0).at(Vec2::INFINITY), "pose"),
        (ball(0.0, 0.0), "no area"),
        (ball(0.0, -1.0), "no area"),
        (ball(0.0, 1e-9).at(Vec2::ONE), "too small"),
        (Collider::new(Segment::new(Vec2::ZERO, Vec2::ONE)), "no area"),
        (Collider::new(block((0.0, -9.0), (0.0, 9.0))), "no area"),
        (ball(0.0, 1e20), "too large"),
        (ball(0.0, 1e-20), "too large"),
    ];
    let mut terrain = Compound::new([block((-5.0, -5.0), (5.0, 5.0))]).unwrap();
    let (before, mut world) = (terrain.clone(), World::new());
    let id = world.insert(Collider::new(terrain.clone()), ()).unwrap();
    for (shape, cause) in bad {
        let own = [
            terrain.carve(&shape),
            terrain.fill(&shape),
            Compound::union(&before, &shape).map(drop),
        ];
        let in_world = [world.carve(id, &shape), world.fill(id, &shape)];
        for error in own.map(|own| own.map_err(WorldError::Compound)).into_iter().chain(in_world) {
            assert!(
                error.is_err_and(|own| own.to_string().contains(cause)),
                "{error:?} for {shape:?}"
            );
        }
    }
    let empty = Compound::from_rings(&[]).unwrap();
    assert_eq!([terrain.carve(&empty), terrain.fill(&empty)], [Err(CompoundError::NoArea); 2]);
    let [good, nan] = [0.0, f32::NAN].map(|x| ball(x, 1.0));
    assert_eq!(terrain.take_loose(&good, &nan), Err(CompoundError::ShapeNotFinite));
    assert_eq!(terrain.take_loose(&nan, &good), Err(CompoundError::ShapeNotFinite));
    assert_eq!(terrain, before);
    assert_eq!(world.collider(id), Some(&Collider::new(before)));
}

#[test]
fn bad_rings_lines_and_distances_are_named() {
    let (ring, round) = (points([(0, 0), (4, 0), (0, 4)]), Corners::Round);
    let broken = vec![Vec2::ZERO, Vec2::ONE, Vec2::NAN];
    let solid = Compound::from_outline(&ring, &[]).unwrap();
    let refusals = [
        (Compound::from_rings(&[ring.clone(), broken.clone()]), "point 2 of ring 1"),
        (Compound::from_rings(&[ring[..2].to_vec()]), "no area"),
        (Compound::from_rings(&[ring.clone(), ring.clone()]), "no area"),
        (Compound::from_rings(&[vec![Vec2::ZERO; Compound::MAX_PARTS + 1]]), "more than 4194304"),
        (Compound::from_thick_line(&broken, 1.0, round), "point 2"),
        (Compound::from_thick_line(&[], 1.0, round), "nothing to build from"),
        (Compound::from_thick_line(&ring, 0.0, round), "no area"),
        (Compound::from_thick_line(&ring, f32::NAN, round), "width"),
        (solid.grown(f32::NEG_INFINITY, round), "distance"),
        (solid.grown(9e36, round), "distance"),
    ];
    for (result, cause) in refusals {
        assert!(result.as_ref().is_err_and(|own| own.to_string().contains(cause)), "{result:?}");
    }
}

#[test]
fn a_scribble_with_a_billion_crossings_is_refused() {
    let mut rng = Rng::new(14);
    let scribble: Vec<Vec2> = (0..100_000).map(|_| rng.point(1000.0)).collect();
    assert_eq!(Compound::from_rings(&[scribble]), Err(CompoundError::TooManyCrossings));
}

#[test]
fn a_world_refuses_grids_stale_ids_and_endless_terrain() {
    let (mut world, ball) = (World::new(), Circle::new(Vec2::ZERO, 1.0));
    let grid = TileGrid::from_fn(2, 2, Vec2::ONE, |_, _| Tile::SOLID).unwrap();
    let id = world.insert(Collider::new(grid), ()).unwrap();
    assert_eq!(world.carve(id, &ball), Err(WorldError::IsAGrid(id)));
    world.remove(id);
    assert_eq!(world.fill(id, &ball), Err(WorldError::StaleId(id)));

    // Each part is in range, but not the corners of the turned box round them.
    let turned = Collider::new(ball).at(Pose::new(Vec2::ZERO, Rot2::from_angle(0.8)));
    let id = world.insert(turned.clone(), ()).unwrap();
    let ends = Compound::new([-9e36, 9e36].map(|x| Circle::new(vec2(x, 0.0), 9e35))).unwrap();
    assert_eq!(world.fill(id, &ends), Err(WorldError::ShapeNotFinite));
    assert_eq!(world.collider(id), Some(&turned));
}

#[test]
fn extreme_numbers_never_panic() {
    let mut rng = Rng::new(15);
    let numbers = [0.0, 1e-45, 1e-38, 1e-20, 1e-7, 1.0, 1.000_000_1, 3.0, 2e7, 1e19, 2e36, 9e36];
    let mut done = 0;
    for _ in 0..3000 {
        let few = [(); 3].map(|()| rng.pick(&numbers));
        let mut number = || rng.pick(&few) * rng.pick(&[1.0, -1.0, 0.7]);
        let ring: Vec<Vec2> = (0..7).map(|_| vec2(number(), number())).collect();
        let (shape, by) = (Capsule::new(ring[0], ring[3], number()), number());
        let _ = Compound::from_thick_line(&ring, by, Corners::Sharp);
        let Ok(mut terrain) = Compound::from_rings(&[ring]) else { continue };
        let _ = (terrain.grown(by, Corners::Round), terrain.take_loose(&shape, &shape));
        done += usize::from(
            if by < 0.0 { terrain.carve(&shape) } else { terrain.fill(&shape) }.is_ok(),
        );
        assert!(terrain.bounds().size().is_finite());
    }
    assert!(done > 500, "{done}");
}
