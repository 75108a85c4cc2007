//! Compounds of thousands of parts, on which some queries once took quadratic time.

use math101_collide::glam::Affine2;
use math101_collide::prelude::*;

use crate::common::block;
use crate::signed_area;

/// As it is, mirrored, with y down and scaled, turned, and far from the origin.
fn transforms() -> [Affine2; 5] {
    [
        Affine2::IDENTITY,
        Affine2::from_scale(vec2(-1.0, 1.0)),
        Affine2::from_scale(vec2(32.0, -32.0)),
        Pose::new(Vec2::ZERO, Rot2::from_direction(Vec2::ONE)).into(),
        Affine2::from_translation(vec2(3000.0, -2000.0)),
    ]
}

/// y = 10 + x² / 200, filled down to y = 0.
fn valley(points: u16, transform: Affine2) -> Compound {
    let xs = (0..points).map(|index| 200.0 * f32::from(index) / f32::from(points - 1) - 100.0);
    let top = xs.map(|x| vec2(x, 10.0 + x * x / 200.0));
    let outline = top.chain([vec2(100.0, 0.0), vec2(-100.0, 0.0)]);
    let outline: Vec<Vec2> = outline.map(|point| transform.transform_point2(point)).collect();
    Compound::from_outline(&outline, &[]).unwrap()
}

const VALLEY_AREA: f64 = 2000.0 + 10_000.0 / 3.0;

#[track_caller]
fn assert_area(found: f64, expected: f64, transform: Affine2) {
    let found = found / f64::from(transform.matrix2.determinant().abs());
    assert!((found / expected - 1.0).abs() < 1e-4, "{found}, not {expected}, under {transform}");
}

#[track_caller]
fn assert_one_ring(solid: &Compound, area: f64, transform: Affine2) {
    let lines = solid.outlines();
    assert_eq!(lines.len(), 1, "under {transform}");
    assert_eq!(lines[0].first(), lines[0].last(), "under {transform}");
    assert_area(signed_area(&lines[0]), area, transform);
}

#[test]
fn a_valley_of_2000_points_has_one_outline() {
    for transform in transforms() {
        assert_one_ring(&valley(2000, transform), VALLEY_AREA, transform);
    }
}

#[test]
fn a_valley_of_2000_points_splits_into_its_base_and_two_peaks() {
    // The line y = 22.5 meets the valley at x = ±50.
    let peak = 875_000.0 / 600.0 - 12.5 * 50.0;
    for transform in transforms() {
        let (up, at) =
            (transform.transform_vector2(Vec2::Y), transform.transform_point2(Vec2::Y * 22.5));
        let Split { front, back, .. } = valley(2000, transform).split(&Halfspace::new(up, at));
        assert_eq!((front.len(), back.len()), (2, 1), "under {transform}");
        front.iter().for_each(|own| assert_area(own.area().into(), peak, transform));
        assert_area(back[0].area().into(), VALLEY_AREA - 2.0 * peak, transform);
    }
}

#[test]
fn a_valley_of_200_points_sinks_into_its_copy_by_the_shift() {
    for transform in transforms() {
        let (valley, up) = (valley(200, transform), transform.transform_vector2(Vec2::Y));
        // The copy's base rests on a peak, or its side against the other's side.
        for (shift, push) in
            [(vec2(50.0, 59.5), vec2(0.0, 0.5)), (vec2(199.5, 3.0), vec2(0.5, 0.0))]
        {
            let found = contact(&valley.at(transform.transform_vector2(shift)), &valley).unwrap();
            let error = found.push_out().distance(transform.transform_vector2(push));
            assert!(error < 0.002 * up.length(), "{found:?} at {shift}, under {transform}");
        }
        let deep =
            contact(&valley.at(transform.transform_vector2(vec2(0.3, 0.4))), &valley).unwrap();
        assert!((0.0..=59.6).contains(&(deep.depth / up.length())), "{deep:?} under {transform}");
    }
}

#[test]
fn a_floor_with_4000_boxes_has_one_outline() {
    let boxes =
        (0..4000_u16).map(|index| f32::from(index) * 2.0).map(|x| block((x, 0.0), (x + 1.0, 1.0)));
    let level = Compound::new(boxes.chain([block((-1.0, -1.0), (8000.0, 0.0))])).unwrap();
    assert_eq!(level.outlines()[0].len(), 4 * 4001 + 1);
    for transform in transforms() {
        assert_one_ring(&level.transformed(transform).unwrap(), 12_001.0, transform);
    }
}
