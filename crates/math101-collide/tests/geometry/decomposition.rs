//! Outlines with holes, decomposed into convex parts.

use math101_collide::CompoundError;
use math101_collide::prelude::*;

use crate::common::{Rng, block, points};
use crate::{corners, cup, signed_area};

/// The parts fill exactly the outline, and do not overlap.
fn check(outer: &[Vec2], holes: &[Vec<Vec2>]) -> Compound {
    let compound =
        Compound::from_outline(outer, holes).unwrap_or_else(|e| panic!("{e}: {outer:?} {holes:?}"));
    let expected =
        signed_area(outer).abs() - holes.iter().map(|h| signed_area(h).abs()).sum::<f64>();
    let areas: Vec<f64> = compound.parts().map(|part| signed_area(&corners(part))).collect();
    assert!(areas.iter().all(|&area| area > 0.0));
    assert!((areas.iter().sum::<f64>() / expected - 1.0).abs() < 1e-6, "{outer:?} {holes:?}");
    let rounding = 1e-5 * compound.bounds().size().length();
    for (index, part) in (0..).zip(compound.parts()) {
        for other in overlapping_parts(part, &compound).into_iter().filter(|&other| other != index)
        {
            assert!(separation(part, compound.part(other).unwrap()).distance > -rounding);
        }
    }
    let mut rng = Rng::new(9);
    for _ in 0..30 {
        let point = compound.bounds().center() + rng.point(0.5) * compound.bounds().size();
        let is_inside =
            outline_contains(outer, point) && !holes.iter().any(|h| outline_contains(h, point));
        assert_eq!(contains(&compound, point), is_inside, "{point} {outer:?} {holes:?}");
    }
    compound
}

#[test]
fn a_repeated_point_makes_no_flat_part() {
    let mut outline = points([(-3, 15), (8, -5), (28, 0), (36, 1), (23, 28), (23, 28)]);
    for _ in 0..outline.len() {
        outline.rotate_left(1);
        assert_eq!(check(&outline, &[]).area(), 738.5);
        let mirrored: Vec<Vec2> = outline.iter().map(|p| vec2(p.y, p.x)).collect();
        assert_eq!(check(&mirrored, &[]).area(), 738.5);
    }
}

#[test]
fn simple_letters_take_the_fewest_parts() {
    let ell = points([(0, 0), (2, 0), (2, 1), (1, 1), (1, 2), (0, 2)]);
    assert_eq!((check(&ell, &[]).parts().len(), cup().parts().len()), (2, 3));
    let frame = [block((0.0, 0.0), (3.0, 3.0)), block((1.0, 1.0), (2.0, 2.0))].map(|b| b.corners());
    assert_eq!(check(&frame[0], &[frame[1].to_vec()]).parts().len(), 4);
    let traced =
        points([(0, 0), (1, 0), (2, 0), (5, 0), (2, 0), (2, 2), (1, 2), (0, 2), (0, 1), (0, 0)]);
    assert_eq!(check(&traced, &[]).parts().map(corners).map(|c| c.len()).collect::<Vec<_>>(), [4]);
}

#[test]
fn jagged_outlines_with_holes_take_few_parts() {
    let mut rng = Rng::new(10);
    let (mut parts, mut reflex_vertices) = (0, 0);
    for _ in 0..150 {
        let (count, far) = (rng.pick(&[15, 100, 1400]), rng.pick(&[0.0, 5000.0]));
        let mut rings = vec![rng.star(count, 60.0, 100.0)];
        for hole in 0..rng.0.u8(..16) {
            let center = vec2((hole % 4).into(), (hole / 4).into()) * 16.0 - 24.0;
            rings.push(rng.star(9, 2.0, 7.0).iter().rev().map(|&p| p + center).collect());
        }
        let mut own_reflex = 0;
        for ring in &mut rings {
            let turn = |i: usize| signed_area(&[0, 1, 2].map(|step| ring[(i + step) % ring.len()]));
            own_reflex += (0..ring.len()).filter(|&i| turn(i) < 0.0).count();
            ring.iter_mut().for_each(|point| *point += far);
            if rng.0.bool() {
                ring.reverse();
                ring.push(ring[0]);
            }
        }
        let own_parts = check(&rings[0], &rings[1..]).parts().len();
        assert!(own_parts <= 2 * own_reflex + 1);
        (parts, reflex_vertices) = (parts + own_parts, reflex_vertices + own_reflex);
    }
    assert!(
        parts * 10 < reflex_vertices * 14,
        "{parts} parts for {reflex_vertices} reflex vertices"
    );
}

/// On a small lattice, rings touch, overlap and double back in every way there is.
#[test]
fn a_random_lattice_outline_is_refused_or_filled_exactly() {
    let mut rng = Rng::new(11);
    let mut accepted = 0;
    for _ in 0..60_000 {
        let mut ring = |most: usize, reach: f32| -> Vec<Vec2> {
            (0..rng.0.usize(3..most)).map(|_| rng.point(reach).round()).collect()
        };
        let (random_ring, holes) = (ring(9, 2.5), vec![ring(5, 2.5), ring(4, 2.5)]);
        let frame = block((-2.0, -2.0), (2.0, 2.0)).corners().to_vec();
        for (outer, holes) in [(random_ring, &holes[..0]), (frame, &holes[..])] {
            if Compound::from_outline(&outer, holes).is_ok() {
                check(&outer, holes);
                accepted += 1;
            }
        }
    }
    assert!(accepted > 20_000, "{accepted}");
}

#[test]
fn holes_cut_from_a_tile_map_may_touch_anywhere() {
    let mut rng = Rng::new(12);
    for _ in 0..300 {
        let cells = (0..64_u8).map(|i| vec2((i % 8).into(), (i / 8).into()));
        let holes = cells.filter(|_| rng.0.bool()).map(|min| Aabb::from_min_size(min, Vec2::ONE));
        let holes: Vec<Vec<Vec2>> = holes.map(|hole| hole.corners().to_vec()).collect();
        check(&block((0.0, 0.0), (8.0, 8.0)).corners(), &holes);
    }
}

#[test]
fn a_hole_may_touch_a_slanted_outer_edge_within_rounding_error() {
    let mut rng = Rng::new(13);
    for _ in 0..500 {
        let pose = Pose::new(rng.point(50.0), rng.rotation());
        let place =
            |ring: Vec<Vec2>| ring.iter().map(|&p| pose.transform_point(p)).collect::<Vec<_>>();
        let outer = place(points([(0, 0), (90, 0), (90, 90), (0, 90)]));
        let touch = outer[0].lerp(outer[1], 0.3);
        check(&outer, &[[place(points([(20, 30), (50, 30)])), vec![touch]].concat()]);
    }
}

#[test]
fn a_self_intersection_is_refused_with_its_position() {
    let error =
        |outer: &[Vec2], holes: &[Vec<Vec2>]| Compound::from_outline(outer, holes).unwrap_err();
    let middle = CompoundError::SelfCrossing { point: vec2(2.0, 2.0) };
    let mut bow_tie = points([(0, 0), (0, 4), (4, 0), (4, 4)]);
    let mut through_a_vertex = points([(0, 0), (0, 4), (2, 2), (5, 0), (5, 4), (2, 2)]);
    for _ in 0..6 {
        for outline in [&mut bow_tie, &mut through_a_vertex] {
            outline.rotate_left(1);
            assert_eq!(error(outline, &[]), middle);
            assert_eq!(
                error(&outline.iter().map(|p| vec2(p.y, p.x)).collect::<Vec<_>>(), &[]),
                middle
            );
        }
    }
    assert!(middle.to_string().contains("crosses itself") && middle.to_string().contains("(2, 2)"));

    let square = |min: f32, max: f32| block((min, min), (max, max)).corners().to_vec();
    let stray = |hole: usize, at: f32| CompoundError::StrayHole { hole, point: Vec2::splat(at) };
    assert_eq!(error(&square(0.0, 9.0), &[square(1.0, 2.0), square(10.0, 11.0)]), stray(1, 10.0));
    assert_eq!(error(&square(0.0, 9.0), &[square(3.0, 4.0), square(1.0, 8.0)]), stray(0, 3.0));
    assert!(matches!(
        error(&square(0.0, 9.0), &[square(8.0, 10.0)]),
        CompoundError::SelfCrossing { .. }
    ));
    assert_eq!(error(&points([(0, 0), (1, 1), (3, 3)]), &[]), CompoundError::Flat);
    assert_eq!(error(&[], &[]), CompoundError::Flat);
    let bad = CompoundError::NotFinite { index: 1, hole: Some(0) };
    assert_eq!(error(&square(0.0, 9.0), &[vec![Vec2::ONE, Vec2::NAN]]), bad);
}

#[test]
fn a_hole_subtracts_from_the_mass_properties_at_any_position() {
    for far in [Vec2::ZERO, vec2(-15_000.0, 800_000.0)] {
        let [outer, hole] =
            [8.0, 2.0].map(|side| Aabb::from_min_size(far + 4.0 - side / 2.0, Vec2::splat(side)));
        let frame = Compound::from_outline(&outer.corners(), &[hole.corners().to_vec()]).unwrap();
        assert_eq!((frame.area(), frame.centroid()), (60.0, far + 4.0));
        assert!((frame.inertia() - (4096.0 - 16.0) / 6.0).abs() < 1e-3);
    }
}
