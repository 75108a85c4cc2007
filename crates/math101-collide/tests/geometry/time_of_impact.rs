//! Time of impact, against small steps in time.

use math101_collide::prelude::*;

use crate::common::{Rng, block};

#[test]
fn an_impact_is_never_late_and_never_far_from_touching() {
    let mut rng = Rng::new(27);
    let mut hits = 0;
    for _ in 0..4000 {
        let (scale, far) = rng.pick(&[(1.0, 0.0), (1e-3, 0.0), (40.0, 900.0)]);
        let [a, b] = [0, 1].map(|_| {
            let pose = Pose::new(rng.point(3.0) * scale + far, rng.rotation());
            let turn = rng.between(-1.0, 1.0) * rng.pick(&[0.0, 0.1, 3.0, 20.0]);
            (rng.shape(1.5 * scale), pose, rng.point(4.0) * scale, turn)
        });
        let gap_at = |time: f32| {
            let [p, q] = [&a, &b].map(|(_, pose, motion, turn)| {
                Pose::new(
                    pose.position + *motion * time,
                    Rot2::from_angle(turn * time) * pose.rotation,
                )
            });
            separation(&a.0.at(p), &b.0.at(q)).distance / scale
        };
        let hit = time_of_impact(&a.0.at(a.1), a.2, a.3, &b.0.at(b.1), b.2, b.3);
        if gap_at(0.0) < 1e-3 {
            assert!(gap_at(0.0) > -1e-3 || hit.unwrap().started_inside);
            continue;
        }
        let end = hit.map_or(1.0, |hit| hit.fraction);
        assert!((0..=400_u16).all(|step| gap_at(end * f32::from(step) / 400.0) > -2e-5));
        assert!(hit.is_none() || gap_at(end) < 1e-4, "{}", gap_at(end));
        hits += u32::from(hit.is_some());
    }
    assert!(hits > 500);
}

#[test]
fn a_full_turn_hits_although_it_ends_where_it_began() {
    let (blade, post) = (block((0.0, -0.01), (9.0, 0.01)), Circle::new(vec2(-5.0, 0.0), 0.01));
    let hit =
        time_of_impact(&blade, Vec2::ZERO, std::f32::consts::TAU, &post, Vec2::ZERO, 0.0).unwrap();
    assert!((hit.fraction - (0.5 - 0.004 / std::f32::consts::TAU)).abs() < 1e-6);
    assert!(hit.normal.distance(Vec2::Y) < 0.01 && hit.point.distance(vec2(-5.0, 0.01)) < 1e-3);
}

#[test]
fn near_misses_and_separating_shapes_do_not_hit() {
    let floor = block((-50.0, -1.0), (50.0, 0.0));
    let on_floor = |shape: &Shape, height: f32, motion: Vec2, turn: f32| {
        time_of_impact(&shape.at(vec2(0.0, height)), motion, turn, &floor, Vec2::ZERO, 0.0)
    };
    let (wheel, plank) =
        (Circle::new(Vec2::ZERO, 1.0).into(), Segment::new(-Vec2::X, Vec2::X).into());
    assert_eq!(on_floor(&wheel, 1.0, vec2(30.0, 0.0), -30.0), None);
    assert_eq!(on_floor(&plank, 1.001, vec2(9.0, 0.0), 100.0), None);
    assert_eq!(on_floor(&plank, 0.0, vec2(0.0, 2.0), 1.0), None);
    let pressed = on_floor(&plank, 0.0, Vec2::ZERO, 1.0).unwrap();
    assert_eq!((pressed.fraction, pressed.normal, pressed.started_inside), (0.0, Vec2::Y, false));
}
