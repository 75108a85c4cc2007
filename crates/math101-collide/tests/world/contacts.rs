//! The contacts of a shape with a whole world.

use math101_collide::WorldContact;
use math101_collide::prelude::*;

use crate::common::{Rng, block, bodies, points};
use crate::forms::{Tally, placements};

/// Whether each of `some` has a manifold in `others` with its normal and depth.
fn are_among(some: &[Manifold], others: &[Manifold], tolerance: f32) -> bool {
    let is_like = |a: &Manifold, b: &Manifold| {
        a.normal.distance(b.normal) < 0.02 && (a.depth - b.depth).abs() < tolerance
    };
    some.iter().all(|own| others.iter().any(|other| is_like(own, other)))
}

/// Compares every form with one grid, for bodies that touch it with their middle outside.
fn compare(seed: u64, tile: fn(&mut Rng) -> Tile, shape: fn(&mut Rng) -> Vec<Shape>, margin: f32) {
    let (mut rng, mut tally) = (Rng::new(seed), Tally::default());
    for place in placements(1.0) {
        for _ in 0..12 {
            let tile = |_, _| if rng.0.bool() { tile(&mut rng) } else { Tile::EMPTY };
            let grid = TileGrid::from_fn(4, 4, Vec2::ONE, tile).unwrap();
            let (forms, margin) = (place.tiles(&grid), place.length(margin));
            for _ in 0..30 {
                let (own, at) = (shape(&mut rng), rng.point(2.4) + 2.0);
                if contains(&grid, at) {
                    continue;
                }
                let parts: Vec<Shape> = own.iter().map(|part| place.body(part.clone())).collect();
                let body = match &parts[..] {
                    [only] => Collider::new(only.clone()),
                    _ => Collider::new(Compound::new(parts).unwrap()),
                };
                let body = body.at(place.point(at));
                let expected = contacts_within(&body, forms[0].lone_collider().unwrap().1, margin);
                // Deep in, two solids with parts are promised only a depth that is not too great.
                let is_compound = own.len() > 1;
                if is_compound && expected.first().is_some_and(|own| own.depth > margin) {
                    continue;
                }
                let compared = if is_compound { 1 } else { usize::MAX };
                for form in &forms {
                    let all = form.world.contacts_within(&body, margin, Filter::SOLID);
                    let found: Vec<Manifold> = all.iter().map(|own| own.manifold).collect();
                    let first = |all: &[Manifold]| all[..compared.min(all.len())].to_vec();
                    let tolerance = place.length(5e-4);
                    let is_right = are_among(&first(&found), &expected, tolerance)
                        && are_among(&first(&expected), &found, tolerance)
                        && found.is_sorted_by(|a, b| a.depth >= b.depth);
                    tally.check(form, is_right, || {
                        let brief = |all: &[Manifold]| {
                            all.iter().map(|own| (own.normal, own.depth)).collect::<Vec<_>>()
                        };
                        let near = overlapping_parts(&Circle::new(at, 1.2), &grid).into_iter().map(
                            |part| grid.cell(part).and_then(|(x, y)| grid.shape(x, y)).unwrap(),
                        );
                        format!(
                            "{own:?} at {at} among {:?}: {:?}, not {:?}",
                            near.collect::<Vec<_>>(),
                            brief(&found),
                            brief(&expected)
                        )
                    });
                }
            }
        }
    }
    tally.finish();
}

fn convex(rng: &mut Rng) -> Vec<Shape> {
    let (height, turn) = (rng.between(0.4, 1.4), rng.rotation());
    let pose = Pose::new(Vec2::ZERO, rng.pick(&[Rot2::IDENTITY, turn]));
    vec![rng.pick(&bodies(height)).transformed(pose).unwrap()]
}

fn hammer(_: &mut Rng) -> Vec<Shape> {
    let head = Circle::new(vec2(0.0, 0.3), 0.2);
    vec![
        block((-0.3, -0.3), (0.0, -0.1)).into(),
        block((0.0, -0.3), (0.15, 0.3)).into(),
        head.into(),
    ]
}

#[test]
fn every_form_of_blocks_gives_the_contacts_of_one_grid() {
    compare(170, |_| Tile::SOLID, convex, 0.0);
}

#[test]
fn every_form_of_slopes_gives_the_contacts_of_one_grid() {
    compare(171, Rng::tile, convex, 0.0);
}

#[test]
fn every_form_gives_the_contacts_of_one_grid_within_a_margin() {
    compare(172, Rng::tile, convex, 0.2);
}

#[test]
fn every_form_gives_a_compound_the_contacts_of_one_grid() {
    compare(173, Rng::tile, hammer, 0.05);
}

fn pushes(all: &[WorldContact]) -> Vec<(ColliderId, Vec2)> {
    all.iter().map(|own| (own.collider, own.manifold.push_out())).collect()
}

/// It has sunk by a quarter into the top of the unit box, and overhangs its right by an eighth.
const SUNK: Aabb = Aabb::from_corners(vec2(0.125, 0.75), vec2(1.125, 1.75));

/// The unit box, and another on its right.
fn two_boxes(second: fn(Collider) -> Collider) -> (World<()>, [ColliderId; 2]) {
    let (mut world, unit) = (World::new(), Collider::new(block((0.0, 0.0), (1.0, 1.0))));
    let ids = [unit.clone(), second(unit.at(Vec2::X))].map(|own| world.insert(own, ()).unwrap());
    (world, ids)
}

#[test]
fn the_solid_filter_leaves_out_sensors_and_platforms() {
    for second in [Collider::sensor, |own: Collider| own.one_way(Vec2::Y)] {
        let (world, [solid, other]) = two_boxes(second);
        assert_eq!(pushes(&world.contacts(&SUNK, Filter::SOLID)), [(solid, vec2(0.0, 0.25))]);
        assert!(world.contacts(&SUNK, Filter::ALL).iter().any(|own| own.collider == other));
        // What is left out hides nothing.
        let beside = block((0.875, 0.25), (1.5, 0.75));
        assert_eq!(pushes(&world.contacts(&beside, Filter::SOLID)), [(solid, vec2(0.125, 0.0))]);
    }
}

#[test]
fn the_solid_filter_leaves_out_one_way_tiles() {
    let tile = |column: u32, _| [Tile::SOLID, Tile::SOLID.one_way(Vec2::Y)][column as usize];
    let mut world = World::new();
    let id =
        world.insert(Collider::new(TileGrid::from_fn(2, 1, Vec2::ONE, tile).unwrap()), ()).unwrap();
    let beside = block((0.875, 0.25), (1.5, 0.75));
    assert_eq!(pushes(&world.contacts(&beside, Filter::SOLID)), [(id, vec2(0.125, 0.0))]);
    assert_eq!(pushes(&world.contacts(&SUNK, Filter::ALL)), [(id, vec2(0.0, 0.25)); 2]);
}

#[test]
fn with_all_a_platform_is_solid_from_below() {
    let (world, [_, platform]) = two_boxes(|own| own.one_way(Vec2::Y));
    let below = Circle::new(vec2(1.5, -0.125), 0.25);
    assert_eq!(pushes(&world.contacts(&below, Filter::ALL)), [(platform, vec2(0.0, -0.125))]);
    assert_eq!(world.contacts_within(&below, 0.1, Filter::SOLID), []);
}

#[test]
fn a_collider_that_is_filtered_out_hides_nothing() {
    let (world, [first, second]) = two_boxes(|own| own.layers(2, u32::MAX));
    let is_second = |id: ColliderId, (): &()| id == second;
    for filter in [Filter::SOLID.without(first), Filter::SOLID.only(&is_second)] {
        assert_eq!(pushes(&world.contacts(&SUNK, filter)), [(second, vec2(-0.125, 0.0))]);
    }
    assert_eq!(pushes(&world.contacts(&SUNK, Filter::SOLID.mask(!2))), [(first, vec2(0.0, 0.25))]);
}

#[test]
fn with_all_a_shape_deep_in_a_sensor_has_a_contact_with_it_and_with_the_floor() {
    let mut world = World::new();
    let floor = world.insert(Collider::new(block((-9.0, -1.0), (9.0, 1.0))), ()).unwrap();
    let water = world.insert(Collider::new(block((-5.0, -5.0), (5.0, 5.0))).sensor(), ()).unwrap();
    let all = world.contacts(&SUNK, Filter::ALL);
    assert!(pushes(&all).contains(&(floor, vec2(0.0, 0.25))), "{all:?}");
    assert!(all.iter().any(|own| own.collider == water), "{all:?}");
}

#[test]
fn with_all_a_sensor_does_not_change_the_contacts_with_solids() {
    let (mut rng, floor) = (Rng::new(174), block((-9.0, -1.0), (9.0, 1.0)));
    for _ in 0..300 {
        let (mut world, sensor) =
            (World::new(), Aabb::from_center_size(rng.point(1.0) + Vec2::Y, rng.point(0.9) + 1.0));
        let id = world.insert(Collider::new(floor), ()).unwrap();
        let other = world.insert(Collider::new(sensor).sensor(), ()).unwrap();
        let all = world.contacts(&SUNK, Filter::ALL);
        assert!(pushes(&all).contains(&(id, vec2(0.0, 0.25))), "{sensor:?}: {all:?}");
        assert_eq!(
            all.iter().any(|own| own.collider == other),
            overlaps(&SUNK, &sensor),
            "{sensor:?}: {all:?}"
        );
    }
}

#[test]
fn a_lone_posed_collider_gives_its_own_contact() {
    let mut rng = Rng::new(175);
    for _ in 0..3000 {
        let pose = Pose::new(rng.point(50.0), rng.rotation());
        let (mut world, collider) = (World::new(), Collider::new(rng.shape(2.0)).at(pose));
        world.insert(collider.clone(), ()).unwrap();
        let (shape, at) =
            (rng.shape(1.0), Pose::new(pose.position + rng.point(2.0), rng.rotation()));
        let found = world
            .contacts_within(&shape.at(at), 0.1, Filter::SOLID)
            .first()
            .map(|own| own.manifold);
        let expected = contact_within(&shape.at(at), &collider, 0.1);
        let is_right = found
            .zip(expected)
            .map_or(found == expected, |(a, b)| (a.depth - b.depth).abs() < 1e-4);
        assert!(is_right, "{shape:?} at {at:?} on {collider:?}: {found:?}, not {expected:?}");
    }
}

#[test]
fn a_compound_is_not_pushed_into_the_next_collider() {
    let mut world = World::new();
    for x in [2.0, 3.0] {
        world.insert(Collider::new(block((x, 2.0), (x + 1.0, 3.0))), ()).unwrap();
    }
    let hammer = Compound::new(hammer(&mut Rng::new(0))).unwrap();
    let all = world.contacts(&hammer.at(vec2(2.533, 1.983)), Filter::SOLID);
    assert!(!all.is_empty() && all.iter().all(|own| own.manifold.normal == Vec2::Y), "{all:?}");
}

#[test]
fn bad_input_touches_nothing() {
    let grid = TileGrid::from_fn(4, 4, Vec2::ONE, |_, _| Tile::SOLID).unwrap();
    let bent = Compound::from_polyline(&points([(0, 0), (1, 0), (1, 1)])).unwrap();
    for form in placements(1.0)[0].tiles(&grid) {
        for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -1e38] {
            for margin in [0.0, 1.0, f32::INFINITY, f32::NAN] {
                let shapes: [Shape; 3] = [
                    Circle::new(vec2(bad, 1.0), 1.0).into(),
                    Aabb::from_corners(Vec2::ONE, Vec2::splat(bad)).into(),
                    Capsule::new(Vec2::ONE, vec2(1.0, bad), 1.0).into(),
                ];
                for shape in shapes {
                    let all = form.world.contacts_within(&shape, margin, Filter::ALL);
                    assert_eq!(all, [], "{}: {shape:?} within {margin}", form.name);
                }
                assert_eq!(
                    form.world.contacts_within(&bent.at(vec2(1.0, bad)), margin, Filter::ALL),
                    []
                );
            }
        }
        for radius in [f32::NAN, f32::INFINITY, f32::MAX] {
            assert_eq!(
                form.world.contacts(&Circle::new(Vec2::ONE, radius), Filter::ALL),
                [],
                "{radius}"
            );
        }
    }
}

#[test]
fn any_margin_and_any_finite_size_give_finite_contacts() {
    let grid = TileGrid::from_fn(4, 4, Vec2::ONE, |_, _| Tile::SOLID).unwrap();
    for form in placements(1.0)[0].tiles(&grid) {
        let within = |margin: f32| {
            form.world.contacts_within(&Circle::new(vec2(1.5, 7.0), 1.0), margin, Filter::SOLID)
        };
        assert!(within(f32::NAN).is_empty() && within(-5.0).is_empty());
        for huge in [1e6, 1e20, 1e30, f32::MAX, f32::INFINITY] {
            assert_eq!(within(huge)[0].manifold.depth, -2.0, "{} within {huge}", form.name);
        }
        for body in [1e-30, 1e6, 1e18, 1e30].into_iter().flat_map(bodies) {
            let all = form.world.contacts(&body.at(vec2(1.5, 3.5)), Filter::SOLID);
            let is_finite = |own: &WorldContact| {
                own.manifold.depth.is_finite() && own.manifold.normal.is_normalized()
            };
            assert!(
                !all.is_empty() && all.iter().all(is_finite),
                "{}: {body:?}: {all:?}",
                form.name
            );
        }
    }
}

#[test]
fn a_one_way_shape_has_the_contacts_of_a_solid_one() {
    let mut rng = Rng::new(174);
    for _ in 0..500 {
        let [a, b] = [(); 2].map(|()| Collider::new(rng.shape(1.0)).at(rng.point(1.0)));
        let [one_way_a, one_way_b] = [&a, &b].map(|own| own.clone().one_way(Vec2::Y));
        assert_eq!(contact(&a, &one_way_b), contact(&a, &b));
        assert_eq!(contacts(&one_way_a, &one_way_b), contacts(&a, &b));
    }
}
