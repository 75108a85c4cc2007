//! The intersection of two segments, against integer arithmetic.

use math101_collide::prelude::*;

fn is_on(segment: &Segment, point: Vec2) -> bool {
    let (to_a, to_b) = (segment.a - point, segment.b - point);
    to_a.perp_dot(to_b).abs() < 1e-5 && to_a.dot(to_b) <= 0.0
}

#[test]
fn every_pair_of_segments_on_a_small_lattice() {
    let points: Vec<Vec2> = (0..16_u8).map(|i| vec2((i % 4).into(), (i / 4).into())).collect();
    let segments: Vec<Segment> =
        points.iter().flat_map(|&a| points.iter().map(move |&b| Segment::new(a, b))).collect();
    for (a, b) in segments.iter().flat_map(|a| segments.iter().map(move |b| (a, b))) {
        let side = |of: &Segment, point: Vec2| (of.b - of.a).perp_dot(point - of.a);
        let is_proper = side(a, b.a) * side(a, b.b) < 0.0 && side(b, a.a) * side(b, a.b) < 0.0;
        let shared: Vec<Vec2> = [a.a, a.b, b.a, b.b]
            .into_iter()
            .filter(|&end| is_on(a, end) && is_on(b, end))
            .collect();
        match crossing(a, b) {
            None => assert!(!is_proper && shared.is_empty(), "{a:?} {b:?}"),
            Some(Crossing::Point(point)) => {
                assert!(is_on(a, point) && is_on(b, point), "{a:?} {b:?}");
                assert!(shared.iter().all(|&end| end == point), "{a:?} {b:?}");
            }
            Some(Crossing::Segment(overlap)) => {
                assert!(shared.contains(&overlap.a) && shared.contains(&overlap.b));
                assert!(shared.iter().all(|&end| is_on(&overlap, end)));
                assert!((overlap.b - overlap.a).dot(a.b - a.a) > 0.0);
            }
        }
    }
}

#[test]
fn one_ulp_decides() {
    let long = Segment::new(vec2(-1e6, -1e6), vec2(1e6, 1e6));
    let from = |y: f32| crossing(&long, &Segment::new(vec2(0.1, y), vec2(0.1, 5.0)));
    assert_eq!(from(0.1), Some(Crossing::Point(vec2(0.1, 0.1))));
    assert_eq!(from(0.1_f32.next_up()), None);
}
