//! What a solver needs of contact points.

use math101_collide::prelude::*;

use crate::shapes::regular;

fn block(width: f32, height: f32) -> Aabb {
    Aabb::from_center_size(Vec2::ZERO, vec2(width, height))
}

fn pose(x: f32, y: f32, angle: f32) -> Pose {
    Pose::new(vec2(x, y), Rot2::from_angle(angle))
}

fn left_to_right(manifold: Option<Manifold>) -> Vec<ContactPoint> {
    let mut points = manifold.unwrap().points().to_vec();
    points.sort_by(|a, b| a.position.x.total_cmp(&b.position.x));
    points
}

fn ids(manifold: Option<Manifold>) -> Vec<u32> {
    left_to_right(manifold).iter().map(|point| point.id).collect()
}

const TILTS: [f32; 7] = [0.0, 1e-7, -1e-7, 1e-4, -1e-4, 0.01, -0.01];

#[test]
fn flat_faces_get_two_points_that_span_the_shared_part() {
    let square = Polygon::new(&block(2.0, 0.5).corners()).unwrap();
    let planks: [Shape; 3] = [
        block(2.0, 1.0).into(),
        Capsule::new(Vec2::NEG_X, Vec2::X, 0.5).into(),
        square.rounded(0.25).into(),
    ];
    for (a, b) in planks.iter().flat_map(|a| planks.iter().map(move |b| (a, b))) {
        for (tilt, x) in TILTS.iter().flat_map(|&tilt| [0.0, 0.5, -1.5].map(|x| (tilt, x))) {
            let points = left_to_right(contact(&a.at(pose(x, 0.95, tilt)), b));
            let expected = [x.max(0.0) - 1.0, x.min(0.0) + 1.0];
            assert_eq!(points.len(), 2, "{a:?} {b:?} {tilt} {x}");
            assert!(
                points.iter().zip(expected).all(|(point, x)| (point.position.x - x).abs() < 0.02)
            );
        }
    }
}

#[test]
fn ids_persist_while_a_box_slides_and_rocks() {
    let (floor, body) = (block(20.0, 1.0), block(1.0, 1.0));
    let first = ids(contact(&body.at(pose(0.0, 0.95, 0.0)), &floor));
    assert_ne!(first[0], first[1]);
    for (tilt, x) in TILTS.iter().flat_map(|&tilt| [-6.0, 0.0, 6.0].map(|x| (tilt, x))) {
        assert_eq!(ids(contact(&body.at(pose(x, 0.95, tilt)), &floor)), first);
    }
    assert_eq!(ids(contact(&body.at(pose(0.0, 1.1, 0.4)), &floor)), first[..1]);
    assert_eq!(ids(contact(&body.at(pose(0.0, 1.1, -0.4)), &floor)), first[1..]);
}

#[test]
fn ids_persist_in_an_aligned_stack() {
    let body = block(1.0, 1.0);
    let first = ids(contact(&body.at(pose(0.0, 0.98, 0.0)), &body));
    for (tilt, x) in TILTS.iter().flat_map(|&tilt| [-0.003, 0.0, 0.003].map(|x| (tilt, x))) {
        assert_eq!(ids(contact(&body.at(pose(x, 0.98, tilt)), &body)), first, "{tilt} {x}");
    }
}

#[test]
fn an_id_persists_while_a_corner_rocks_and_changes_with_the_corner() {
    let (floor, diamond) = (block(20.0, 1.0), regular(4, 1.0));
    let id = |angle: f32| ids(contact(&diamond.at(pose(0.0, 1.4, angle)), &floor));
    assert_eq!(id(-0.2), id(0.2));
    assert_ne!(id(0.0), id(1.6));
}

#[test]
fn a_margin_keeps_the_lifted_corner() {
    let (floor, body) = (block(20.0, 1.0), block(2.0, 1.0));
    let tipped = body.at(pose(0.0, 1.0, 0.02));
    assert_eq!(contact(&tipped, &floor).unwrap().points().len(), 1);
    let points = left_to_right(contact_within(&tipped, &floor, 0.05));
    assert!((points[0].depth - 0.0199).abs() < 1e-4 && (points[1].depth + 0.0201).abs() < 1e-4);
}

#[test]
fn integer_coordinates_touch_exactly_on_a_slant() {
    for rise in 1..60_u8 {
        let edge = vec2(7.0, rise.into());
        let ramp = Polygon::new(&[Vec2::ZERO, vec2(21.0, 0.0), edge * 3.0]).unwrap();
        let pole = Segment::new(edge, edge + Vec2::Y);
        assert_eq!(contact(&pole, &ramp).map(|manifold| manifold.depth), Some(0.0));
    }
}
