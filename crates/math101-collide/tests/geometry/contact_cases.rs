//! The smallest inputs of faults that the judges of contacts found.

use math101_collide::prelude::*;

use crate::common::block;

#[test]
fn a_wide_margin_does_not_hide_the_nearest_part() {
    let wall = Segment::new(vec2(0.177, 2.425), vec2(-0.368, 2.252));
    let ball = Circle::new(vec2(0.933, 0.449), 0.681);
    let level = Compound::new([Shape::from(wall), ball.into()]).unwrap();
    let body = block((-0.447, -0.596), (0.447, 0.596));
    let body = body.at(Pose::new(vec2(0.86, 1.773), Rot2::from_angle(-0.0976)));
    for margin in [0.1, 0.3, 0.5, 0.9, 2.0] {
        let found = contact_within(&body, &level, margin).unwrap();
        let gap = separation(&body, &ball).distance;
        assert!((found.depth + gap).abs() < 1e-5, "{found:?} within {margin}, at a gap of {gap}");
    }
}

#[test]
fn a_box_leaves_the_mouth_of_a_slot_that_is_too_narrow() {
    let slot =
        Compound::new([block((0.0, -1.0), (2.0, 0.0)), block((0.0, 1.0), (2.0, 2.0))]).unwrap();
    let (body, mut at) = (block((-0.5, -0.51), (0.5, 0.51)), vec2(-0.4, 0.5));
    for _ in 0..100 {
        at += contact(&body.at(at), &slot).map_or(Vec2::ZERO, |own| own.push_out());
    }
    assert!((at.x + 0.5).abs() < 1e-3, "it ends at {at}");
}

#[test]
fn a_face_does_not_take_the_normal_of_another_parts_corner() {
    let wall =
        Compound::new([block((-1.0, 0.2), (0.0, 0.6)), block((-1.0, 1.05), (0.0, 2.0))]).unwrap();
    let capsule = Capsule::new(vec2(0.251, 0.0), vec2(0.251, 1.0), 0.25);
    let all = contacts_within(&capsule, &wall, 0.02);
    assert!(all.iter().all(|own| own.part == 1 || own.normal == Vec2::NEG_X), "{all:?}");
}

#[test]
fn a_compound_is_no_deeper_in_a_polygon_than_its_way_out() {
    let rock = [(-2.12, -0.028), (-2.267, -0.943), (0.267, -1.651), (-0.614, 0.292)];
    let rock = Polygon::new(&rock.map(Vec2::from)).unwrap();
    let leg = Capsule::new(vec2(0.0, -0.157), vec2(0.0, 0.157), 0.157);
    let body =
        Compound::new([Shape::from(leg), block((-0.439, -0.314), (0.063, -0.125)).into()]).unwrap();
    let (at, way) = (vec2(-2.092, 0.127), vec2(-0.094, 0.146));
    assert!(!overlaps(&body.at(at + way), &rock));
    let found = contact(&body.at(at), &Compound::new([rock]).unwrap()).unwrap();
    assert!(found.depth <= way.length(), "{found:?}");
}

#[test]
fn a_shallow_overlap_keeps_its_depth_far_from_the_origin() {
    let floor = TileGrid::from_fn(4, 1, Vec2::ONE, |_, _| Tile::SOLID).unwrap();
    let far = Vec2::splat(16_384.0);
    // The step between two floats there is 1/512.
    for depth in [-1.0 / 512.0, 1.0 / 512.0, 1.0 / 256.0] {
        let body = block((-0.5, 0.0), (0.5, 1.0));
        let found = contact(&body.at(far + vec2(2.0, 1.0 - depth)), &floor.at(far));
        assert_eq!(found.map(|own| own.depth), (depth > 0.0).then_some(depth));
    }
}

#[test]
fn a_cast_from_inside_names_a_part_that_it_is_in() {
    let layers =
        Compound::new([block((0.0, 0.0), (9.0, 4.0)), block((0.0, 4.0), (9.0, 4.5))]).unwrap();
    let hit = sweep(&Circle::new(vec2(4.5, 3.5), 0.25), Vec2::X, &layers).unwrap();
    assert_eq!((hit.started_inside, hit.part), (true, 0));
}
