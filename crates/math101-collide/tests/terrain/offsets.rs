//! Growing, shrinking and thick lines, against distances to the edges of their inputs.

use math101_collide::Corners;
use math101_collide::glam::DVec2;
use math101_collide::prelude::*;

use crate::booleans::even_odd;
use crate::common::exact::Exact;
use crate::common::{Rng, block, points};
use crate::{SITES, Site, assert_matches};

fn distance_to_line(line: &[Vec2], point: DVec2) -> f64 {
    let edge = |ends: &[Vec2]| Exact::new(&Segment::new(ends[0], ends[1]).into(), Pose::IDENTITY);
    line.windows(2).map(|ends| edge(ends).distance(point)).fold(f64::INFINITY, f64::min)
}

/// Whether an offset by `distance` reaches a point that is `gap` away, where that is sure.
fn is_reached(site: &Site, gap: f64, distance: f32, corners: Corners) -> Option<bool> {
    let (distance, most) =
        (f64::from(distance), if corners == Corners::Round { 1.01 } else { 4.0 });
    let doubt = distance - site.margin()..=distance * most + site.margin();
    (!doubt.contains(&gap)).then_some(gap < distance)
}

#[test]
fn a_concave_shape_grows_and_shrinks_by_the_distance() {
    let (mut rng, mut judged) = (Rng::new(4), 0);
    for round in 0..400 {
        let (site, corners) = (rng.pick(&SITES), rng.pick(&[Corners::Round, Corners::Sharp]));
        let fit = |point: Vec2| if round % 2 == 0 { point.round() } else { point };
        let rings = [rng.star(12, 5.0, 9.0), rng.star(5, 1.5, 3.0)]
            .map(|ring| ring.into_iter().map(|point| site.point(fit(point))).collect::<Vec<_>>());
        let size = (fit(rng.point(5.0)).x + 0.5 * rng.pick(&[1.0, 2.0])).abs().max(0.5) / 2.0;
        let distance = size * site.unit * rng.pick(&[1.0, -1.0]);
        let grown = Compound::from_rings(&rings).unwrap().grown(distance, corners).unwrap();
        let closed = rings.clone().map(|ring| [&ring[..], &ring[..1]].concat());
        judged += assert_matches(&grown, &site, &mut rng, |point| {
            let gap =
                closed.iter().map(|ring| distance_to_line(ring, point)).fold(f64::MAX, f64::min);
            let grows = distance > 0.0;
            match even_odd(&rings, point, 0.0) {
                Some(is_inside) if is_inside == grows => Some(grows),
                _ => is_reached(&site, gap, distance.abs(), corners).map(|it| it == grows),
            }
        });
    }
    assert!(judged > 25_000, "{judged}");
}

#[test]
fn a_thick_line_holds_what_is_near_its_points() {
    let (mut rng, mut judged) = (Rng::new(5), 0);
    for round in 0..400 {
        let (site, corners) = (rng.pick(&SITES), rng.pick(&[Corners::Round, Corners::Sharp]));
        let fit = |point: Vec2| if round % 2 == 0 { (point / 4.0).round() * 4.0 } else { point };
        let mut line: Vec<Vec2> =
            (0..rng.0.usize(1..7)).map(|_| site.point(fit(rng.point(8.0)))).collect();
        line.push(line[rng.0.usize(..line.len())]);
        let radius = rng.pick(&[0.3, 1.0, 2.0]) * site.unit;
        let thick = Compound::from_thick_line(&line, 2.0 * radius, corners).unwrap();
        judged += assert_matches(&thick, &site, &mut rng, |point| {
            is_reached(&site, distance_to_line(&line, point), radius, corners)
        });
    }
    assert!(judged > 25_000, "{judged}");
}

#[test]
fn sharp_corners_are_mitres_up_to_a_limit() {
    let cross = Compound::new([block((-3.0, -1.0), (3.0, 1.0)), block((-1.0, -3.0), (1.0, 3.0))]);
    let areas = [1.0, -0.5, -1.0].map(|by| cross.as_ref().unwrap().grown(by, Corners::Sharp));
    assert_eq!(areas.map(|own| own.unwrap().area()), [48.0, 9.0, 0.0]);

    let spike = Compound::from_rings(&[points([(0, -1), (100, 0), (0, 1)])]).unwrap();
    assert_eq!(spike.grown(2.0, Corners::Sharp).unwrap().bounds().max().x, 102.0);
    let frame = points([(0, 0), (6, 0), (6, 6), (0, 6), (0, 0)]);
    assert_eq!(Compound::from_thick_line(&frame, 2.0, Corners::Sharp).unwrap().area(), 48.0);
    assert_eq!(Compound::from_thick_line(&frame[..1], 2.0, Corners::Sharp).unwrap().area(), 4.0);
}

#[test]
fn shrinking_opens_no_seam_between_turned_parts() {
    let mut rng = Rng::new(6);
    for _ in 0..100 {
        let pose = Pose::new(rng.point(50.0), rng.rotation());
        let bricks = [((0.0, 0.0), (9.0, 3.0)), ((0.0, 3.0), (4.0, 6.0)), ((4.0, 3.0), (9.0, 6.0))];
        let wall = Compound::new(bricks.map(|(min, max)| block(min, max))).unwrap();
        let core = wall.transformed(pose).unwrap().grown(-1.0, Corners::Round).unwrap();
        assert!((core.area() - 28.0).abs() < 0.01, "{} at {pose:?}", core.area());
    }
}

#[test]
fn thin_walls_and_round_parts_grow() {
    let wall = Compound::from_polyline(&points([(0, 0), (10, 0)])).unwrap();
    let ball = Compound::new([Circle::new(Vec2::ZERO, 1.0)]).unwrap();
    assert_eq!(wall.grown(1.0, Corners::Round).unwrap().bounds(), block((-1.0, -1.0), (11.0, 1.0)));
    assert!(wall.grown(-1.0, Corners::Round).unwrap().is_empty());
    let area = ball.grown(1.0, Corners::Round).unwrap().area();
    assert!((1.0..1.01).contains(&(area / Circle::new(Vec2::ZERO, 2.0).area())), "{area}");
}
