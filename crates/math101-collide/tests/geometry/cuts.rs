//! Splitting, clipping and growing.

use std::f32::consts::TAU;

use math101_collide::prelude::*;

use crate::common::{Rng, block, points};
use crate::cup;

fn square(min: f32, max: f32) -> Polygon {
    Polygon::new(&block((min, min), (max, max)).corners()).unwrap()
}

fn shortest_edge(polygon: &Polygon) -> f32 {
    let next = polygon.vertices().cycle().skip(1);
    polygon.vertices().zip(next).map(|(a, b)| a.distance(b)).fold(f32::MAX, f32::min)
}

#[test]
fn a_square_splits_along_its_diagonal_into_two_triangles() {
    for (scale, turn, far) in [(1.0, 0.0, 0.0), (0.1, 0.7, 0.0), (16.0, 2.0, 3000.0)] {
        let pose = Pose::new(Vec2::splat(far), Rot2::from_angle(turn));
        let ring = square(0.0, 4.0 * scale)
            .vertices()
            .map(|p| pose.transform_point(p))
            .collect::<Vec<_>>();
        for (from, to) in [(0, 2), (2, 0), (1, 3)] {
            let line = Halfspace::new((ring[to] - ring[from]).perp(), ring[from]);
            let Split { front, back } = split(&Polygon::new(&ring).unwrap(), &line);
            for half in [front.unwrap(), back.unwrap()] {
                assert_eq!(half.vertices().len(), 3);
                assert!((half.area() / (scale * scale) - 8.0).abs() < 1e-3);
            }
        }
    }
}

#[test]
fn splits_keep_the_area_and_leave_no_slivers() {
    let mut rng = Rng::new(4);
    for _ in 0..5000 {
        let count = rng.pick(&[3, 6, 200]);
        let polygon = rng.polygon(count, 1.0);
        let ring: Vec<Vec2> = polygon.vertices().collect();
        let [a, b] = [0, 1].map(|_| {
            let (vertex, anywhere) = (rng.pick(&ring), rng.point(1.0));
            rng.pick(&[vertex, anywhere])
        });
        let line = Halfspace::new((b - a).perp(), a);
        let Split { front, back } = split(&polygon, &line);
        let area = |piece: &Option<Polygon>| piece.as_ref().map_or(0.0, Polygon::area);
        assert!((area(&front) + area(&back) - polygon.area()).abs() < 2e-6);
        for (piece, sign) in [(front, 1.0), (back, -1.0)] {
            let Some(piece) = piece else { continue };
            assert!(piece.vertices().all(|p| sign * line.signed_distance(p) > -2e-6));
            assert!(shortest_edge(&piece) > 1e-6);
        }

        let along_edge = Halfspace::new((ring[1] - ring[0]).perp(), ring[0].midpoint(ring[1]));
        assert_eq!(split(&polygon, &along_edge), Split { front: Some(polygon), back: None });
    }
}

#[test]
fn a_clip_is_the_hull_of_shared_corners_and_crossings() {
    let mut rng = Rng::new(5);
    let edges = |polygon: &Polygon| -> Vec<Segment> {
        polygon
            .vertices()
            .zip(polygon.vertices().cycle().skip(1))
            .map(|(a, b)| Segment::new(a, b))
            .collect()
    };
    for round in 0..6000 {
        let [a, b] = [0, 1].map(|_| {
            let (count, offset) = (rng.pick(&[3, 6, 60]), rng.point(2.0));
            let snap = |p: Vec2| if round % 2 == 0 { p.round() } else { p };
            convex_hull(
                &rng.polygon(count, 3.0).vertices().map(|p| snap(p + offset)).collect::<Vec<_>>(),
            )
        });
        let (Ok(a), Ok(b)) = (a, b) else { continue };
        let mut shared: Vec<Vec2> = a.vertices().filter(|&p| contains(&b, p)).collect();
        shared.extend(b.vertices().filter(|&p| contains(&a, p)));
        for (one, other) in
            edges(&a).iter().flat_map(|e| edges(&b).into_iter().map(move |f| (e, f)))
        {
            if let Some(Crossing::Point(point)) = crossing(one, &other) {
                shared.push(point);
            }
        }
        let expected = convex_hull(&shared).map_or(0.0, |hull| hull.area());
        let clipped = clip(&a, &b);
        assert!(
            (clipped.as_ref().map_or(0.0, Polygon::area) - expected).abs() < 2e-5,
            "{a:?} {b:?}"
        );
        assert!(round % 2 == 1 || clipped.is_none_or(|piece| shortest_edge(&piece) > 1e-4));
        assert_eq!(clip(&a, &a), Some(a));
    }
}

#[test]
fn two_discs_of_many_vertices_share_a_lens() {
    let disc = |x: f32| {
        let circle =
            (0..20_000_u16).map(|i| Rot2::from_angle(f32::from(i) / 20_000.0 * TAU).direction());
        convex_hull(&circle.map(|p| p + Vec2::X * x).collect::<Vec<_>>()).unwrap()
    };
    let lens = clip(&disc(-0.5), &disc(0.5)).unwrap();
    assert!(lens.vertices().len() > 1000);
    assert!((lens.area() - (TAU / 3.0 - 0.75_f32.sqrt())).abs() < 1e-5);
}

#[test]
fn a_clipped_segment_is_all_of_it_that_is_inside() {
    let mut rng = Rng::new(6);
    for _ in 0..3000 {
        let (shape, line) = (rng.shape(2.0), Segment::new(rng.point(3.0), rng.point(3.0)));
        let clipped = clip_segment(&line, &shape);
        assert_eq!(clipped.is_some(), overlaps(&line, &shape));
        let Some(clipped) = clipped else { continue };
        assert!((clipped.b - clipped.a).dot(line.b - line.a) > -1e-4);
        for point in (0..=20_u8).map(|i| line.a.lerp(line.b, f32::from(i) / 20.0)) {
            let is_kept = closest_point(&clipped, point).distance(point) < 1e-4;
            let depth = -separation(&Circle::new(point, 0.0), &shape).distance;
            assert!(is_kept == (depth > 0.0) || depth.abs() < 1e-4);
        }
    }
    let along_edge = Segment::new(vec2(-3.0, 2.0), vec2(9.0, 2.0));
    let expected = Segment::new(vec2(0.0, 2.0), vec2(2.0, 2.0));
    assert_eq!(clip_segment(&along_edge, &square(0.0, 2.0)), Some(expected));
}

#[test]
fn growing_moves_every_edge_by_the_distance() {
    let mut rng = Rng::new(7);
    for _ in 0..1000 {
        let (polygon, distance) = (rng.polygon(12, 1.0), rng.between(-0.8, 0.8));
        let grown = grow(&polygon, distance);
        for _ in 0..20 {
            let point = rng.point(2.0);
            let edges = polygon.vertices().zip(polygon.vertices().cycle().skip(1));
            let heights = edges.map(|(a, b)| (a - b).perp().normalize().dot(point - a));
            let beyond = heights.fold(f32::MIN, f32::max) - distance;
            let is_inside = grown.as_ref().is_some_and(|grown| contains(grown, point));
            assert!(is_inside == (beyond < 0.0) || beyond.abs() < 1e-4);
        }
    }
}

#[test]
fn a_cup_falls_into_its_separate_pieces() {
    let areas = |pieces: &[Compound]| pieces.iter().map(Compound::area).collect::<Vec<_>>();
    let across = cup().split(&Halfspace::new(Vec2::Y, vec2(0.0, 2.0)));
    assert_eq!((areas(&across.front), areas(&across.back)), (vec![1.0, 1.0], vec![5.0]));
    let along_bottom = cup().split(&Halfspace::new(Vec2::Y, vec2(0.0, 1.0)));
    assert_eq!(
        (areas(&along_bottom.front), areas(&along_bottom.back)),
        (vec![2.0, 2.0], vec![3.0])
    );
    let miss = cup().split(&Halfspace::new(Vec2::Y, vec2(0.0, 3.0)));
    assert_eq!((miss.front.len(), areas(&miss.back)), (0, vec![7.0]));

    let notch = Compound::from_outline(&points([(0, 0), (4, 0), (4, 4), (2, 2), (0, 4)]), &[]);
    assert_eq!(notch.unwrap().split(&Halfspace::new(Vec2::Y, vec2(0.0, 2.0))).front.len(), 2);
    let zigzag =
        Compound::from_polyline(&points([(0, 0), (1, 2), (2, 0), (3, 2), (4, 0)])).unwrap();
    let pieces = zigzag.split(&Halfspace::new(Vec2::Y, Vec2::ONE));
    assert_eq!((pieces.front.len(), pieces.back.len()), (2, 3));
}

#[test]
fn slices_keep_the_area_and_make_a_piece_for_each_chord() {
    let mut rng = Rng::new(8);
    for _ in 0..1500 {
        let far = rng.pick(&[0.0, 300.0]);
        let mut rock = rng.star(20, 2.0, 10.0).iter().map(|&p| p + far).collect::<Vec<_>>();
        let whole = Compound::from_outline(&rock, &[]).unwrap();
        let line = Halfspace::new(rng.point(1.0), rng.point(6.0) + far);
        if rock.iter().any(|&p| line.signed_distance(p).abs() < 0.02) {
            continue;
        }
        let Split { front, back } = whole.split(&line);
        let area: f32 = front.iter().chain(&back).map(Compound::area).sum();
        assert!((area / whole.area() - 1.0).abs() < 1e-4);
        rock.push(rock[0]);
        let crossings = rock.windows(2).filter_map(|e| line.crossing(&Segment::new(e[0], e[1])));
        assert_eq!(front.len() + back.len(), crossings.count() / 2 + 1, "{rock:?} {line:?}");
    }
}
