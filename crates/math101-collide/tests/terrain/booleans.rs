//! Each boolean operation, against point tests on its inputs.

use math101_collide::glam::DVec2;
use math101_collide::prelude::*;

use crate::common::exact::Exact;
use crate::common::{Rng, block, points};
use crate::{SITES, Site, assert_matches, both, either, not};

/// One to three shapes that may overlap.
fn heap(site: &Site, rng: &mut Rng, is_whole: bool) -> (Compound, Vec<Exact>) {
    let mut placed = || {
        let (shape, pose) = site.shape(rng, 5.0, is_whole);
        (rng.0.bool(), shape.transformed(pose).unwrap())
    };
    let mut shapes = vec![placed().1];
    shapes.extend([placed(), placed()].into_iter().filter(|own| own.0).map(|own| own.1));
    let exact = shapes.iter().map(|shape| Exact::new(shape, Pose::IDENTITY)).collect();
    (Compound::new(shapes).unwrap(), exact)
}

#[test]
fn each_operation_agrees_with_point_tests_on_its_inputs() {
    let (mut rng, mut judged) = (Rng::new(1), 0);
    for round in 0..600 {
        let (site, is_whole) = (rng.pick(&SITES), round % 2 == 0);
        let ((a, in_a), (b, in_b)) =
            (heap(&site, &mut rng, is_whole), heap(&site, &mut rng, is_whole));
        let side = |heap: &[Exact], point: DVec2| {
            heap.iter().map(|shape| site.side(shape, point)).fold(Some(false), either)
        };
        type Logic = fn(Option<bool>, Option<bool>) -> Option<bool>;
        let results: [(_, Logic); 3] = [
            (Compound::union(&a, &b), either),
            (Compound::intersection(&a, &b), both),
            (Compound::difference(&a, &b), |a, b| both(a, not(b))),
        ];
        for (result, logic) in results {
            let model = |point| logic(side(&in_a, point), side(&in_b, point));
            judged += assert_matches(&result.unwrap(), &site, &mut rng, model);
        }
    }
    assert!(judged > 170_000, "{judged}");
}

/// By the crossing number. `None` within `margin` of an edge.
pub(crate) fn even_odd(rings: &[Vec<Vec2>], point: DVec2, margin: f64) -> Option<bool> {
    let mut is_inside = false;
    for ring in rings {
        let corners = ring.iter().map(|corner| corner.as_dvec2());
        for (a, b) in corners.clone().zip(corners.cycle().skip(1)).filter(|(a, b)| a != b) {
            let along = ((point - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0);
            if point.distance(a.lerp(b, along)) <= margin {
                return None;
            }
            is_inside ^= (a.y > point.y) != (b.y > point.y)
                && ((b - a).perp_dot(point - a) > 0.0) == (b.y > a.y);
        }
    }
    Some(is_inside)
}

#[test]
fn scribbles_are_filled_by_the_even_odd_rule() {
    let (mut rng, mut judged) = (Rng::new(2), 0);
    for round in 0..600 {
        let site = rng.pick(&SITES);
        let mut corner = || match round % 3 {
            0 => site.point(rng.point(9.0)),
            1 => site.point(rng.point(9.0).round()),
            // Many edges cross in nearly one point, or lie on nearly one line.
            _ => site.point(Rot2::from_angle(round as f32) * (rng.point(2.4).round() * 3.0)),
        };
        let rings = [5, 9, 17].map(|count| (0..count).map(|_| corner()).collect::<Vec<_>>());
        let compound = Compound::from_rings(&rings).unwrap();
        let model = |point| even_odd(&rings, point, site.margin());
        judged += assert_matches(&compound, &site, &mut rng, model);
    }
    assert!(judged > 50_000, "{judged}");
}

#[test]
fn rings_nest_in_any_order_and_winding() {
    let square =
        |side: f32| Aabb::from_center_size(Vec2::ZERO, Vec2::splat(side)).corners().to_vec();
    let backwards = |ring: Vec<Vec2>| ring.into_iter().rev().collect();
    let rings = [square(2.0), backwards(square(8.0)), vec![], square(4.0), vec![Vec2::ONE; 3]];
    let target = Compound::from_rings(&rings).unwrap();
    assert_eq!((target.area(), target.islands().len()), (52.0, 2));
}

#[test]
fn a_clean_outline_keeps_every_point_to_the_bit() {
    let mut rng = Rng::new(3);
    for _ in 0..50 {
        let mut ring = rng.star(40, 100.0, 900.0);
        // Far below the step of any grid that also holds 900.
        ring[0].y = rng.pick(&[1e-14, -3e-30]);
        let mut found = Compound::from_rings(&[ring.clone()]).unwrap().outlines().remove(0);
        found.pop();
        let first = found.iter().position(|&point| point == ring[0]).unwrap();
        found.rotate_left(first);
        assert_eq!(found, ring);
    }
}

#[test]
fn grids_and_colliders_are_shapes_too() {
    let tiles = [Tile::SOLID, Tile::slope(1.0, 0.0), Tile::EMPTY, Tile::SOLID.one_way(Vec2::Y)];
    let grid = TileGrid::from_fn(4, 1, Vec2::splat(2.0), |x, _| tiles[x as usize]).unwrap();
    let cover = Collider::new(block((0.0, 0.0), (9.0, 1.0))).at(vec2(10.0, 0.0)).one_way(Vec2::Y);
    let shared = Compound::intersection(&grid.at(vec2(10.0, 0.0)), &cover).unwrap();
    assert_eq!((shared.area(), shared.bounds()), (5.5, block((10.0, 0.0), (18.0, 1.0))));
}

#[test]
fn thin_walls_are_cut_as_the_area_is() {
    let wall = Compound::from_polyline(&points([(0, 0), (10, 0), (10, 10)])).unwrap();
    let door = block((8.0, -1.0), (11.0, 3.0));
    let length = |compound: Compound| -> f32 {
        let thin = compound.parts().filter(|part| part.area() == 0.0);
        thin.map(|part| part.bounds().size().element_sum()).sum()
    };
    assert_eq!(length(Compound::difference(&wall, &door).unwrap()), 15.0);
    assert_eq!(length(Compound::intersection(&wall, &door).unwrap()), 5.0);
    assert_eq!(length(Compound::union(&wall, &door).unwrap()), 20.0);
}

#[test]
fn an_empty_result_goes_into_the_next_operation() {
    let ground = block((10.0, 10.0), (14.0, 12.0));
    let empty = Compound::difference(&ground, &ground).unwrap();
    let results = [
        Compound::union(&ground, &empty),
        Compound::union(&empty, &ground),
        Compound::difference(&ground, &empty),
        Compound::intersection(&ground, &empty),
    ];
    assert_eq!(results.map(|own| own.unwrap().area()), [8.0, 8.0, 8.0, 0.0]);
}
