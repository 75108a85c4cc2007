//! Hulls, simplification, and points in outlines.

use math101_collide::PolygonError;
use math101_collide::prelude::*;

use crate::common::{Rng, points};
use crate::signed_area;

#[test]
fn a_hull_is_strictly_convex_made_of_the_points_and_holds_them_all() {
    let mut rng = Rng::new(1);
    for round in 0..1500 {
        let (count, extent) = (rng.pick(&[3, 5, 8, 9, 70, 700]), rng.pick(&[1.5, 4.0, 300.0]));
        // Integer coordinates, so that many points repeat or are collinear, and the check below is
        // exact.
        let (far, shear) = (rng.pick(&[0.0, 1e6]), rng.pick(&[0.0, 0.0, 50.0]));
        let lattice = (0..count).map(|_| rng.point(extent).round());
        let cloud: Vec<Vec2> = lattice.map(|p| p + Vec2::X * p.y * shear + far).collect();
        let Ok(hull) = convex_hull(&cloud) else {
            let mut pairs = cloud.iter().flat_map(|&a| cloud.iter().map(move |&b| (a, b)));
            assert!(pairs.all(|(a, b)| signed_area(&[cloud[0], a, b]) == 0.0), "round {round}");
            continue;
        };
        let ring: Vec<Vec2> = hull.vertices().collect();
        for (index, &a) in ring.iter().enumerate() {
            let [b, c] = [1, 2].map(|step| ring[(index + step) % ring.len()]);
            assert!(cloud.contains(&a) && signed_area(&[a, b, c]) > 0.0, "round {round}");
            assert!(cloud.iter().all(|&p| signed_area(&[a, b, p]) >= 0.0), "round {round}");
        }
    }
}

#[test]
fn a_large_hull_reports_flat_and_non_finite_input() {
    let mut line: Vec<Vec2> = (0..500_u16).map(|i| vec2(3.0, 7.0) * f32::from(i)).collect();
    assert_eq!(convex_hull(&line), Err(PolygonError::Flat));
    assert_eq!(convex_hull(&[Vec2::ONE; 500]), Err(PolygonError::Flat));
    for (index, bad) in [(0, f32::NAN), (321, f32::NAN), (77, f32::NEG_INFINITY)] {
        let mut rng = Rng::new(2);
        line.fill_with(|| rng.point(1.0));
        line[index].y = bad;
        assert_eq!(convex_hull(&line), Err(PolygonError::NotFinite { index }));
    }
}

#[test]
fn a_simplified_outline_stays_near_and_does_not_cross_itself() {
    let mut rng = Rng::new(3);
    let (mut before, mut after) = (0, 0);
    for _ in 0..300 {
        // Bent, so that arms come close to each other.
        let bend = |p: Vec2| Rot2::from_angle(p.length() / 8.0) * p;
        let star = rng.star(24, 1.0, 10.0);
        let edges = star.iter().zip(star.iter().cycle().skip(1));
        let steps = edges.flat_map(|(a, b)| (0..30_u8).map(|i| a.lerp(*b, f32::from(i) / 30.0)));
        let outline: Vec<Vec2> = steps.map(bend).collect();
        if Compound::from_outline(&outline, &[]).is_err() {
            continue;
        }
        let tolerance = rng.pick(&[0.01, 0.5, 3.0, 99.0]);
        let mut simple = simplify_outline(&outline, tolerance);
        assert!(Compound::from_outline(&simple, &[]).is_ok());
        (before, after) = (before + outline.len(), after + simple.len());
        simple.push(simple[0]);
        let boundary = Compound::from_polyline(&simple).unwrap();
        assert!(
            outline.iter().all(|&p| closest_point(&boundary, p).distance(p) <= tolerance + 1e-5)
        );
    }
    assert!(before > 100_000 && after < before / 5, "{after} of {before}");
}

#[test]
fn zero_tolerance_drops_only_repeated_and_collinear_points() {
    let square = points([(1, 0), (2, 0), (2, 0), (2, 2), (0, 2), (0, 1), (0, 0), (1, 0)]);
    assert_eq!(simplify_outline(&square, 0.0), points([(2, 0), (2, 2), (0, 2), (0, 0)]));
    assert_eq!(simplify_polyline(&square[..6], f32::NAN).len(), 5);
}

#[test]
fn points_on_an_outline_are_in_it() {
    let comb = points([(0, 0), (4, 0), (4, 2), (3, 1), (2, 2), (1, 1), (0, 2)]);
    assert!(
        points([(0, 0), (2, 0), (2, 2), (3, 1), (2, 1), (0, 1)])
            .iter()
            .all(|&p| outline_contains(&comb, p))
    );
    assert!(
        !points([(-1, 0), (-1, 1), (-1, 2), (1, 2), (5, 0)])
            .iter()
            .any(|&p| outline_contains(&comb, p))
    );
    assert!(!outline_contains(&[], Vec2::ZERO));
}
