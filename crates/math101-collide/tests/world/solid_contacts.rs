//! Regression cases for contacts with levels, in every form and placement.

use math101_collide::prelude::*;

use crate::common::{Rng, block, bodies, points};
use crate::forms::{Form, Placement, Tally, placements};

/// Where repeated `push_out` takes a body, in the level's coordinates.
fn pushed_out(place: &Placement, form: &Form, body: &Shape, from: Vec2) -> Vec2 {
    let (body, mut at) = (place.body(body.clone()), place.point(from));
    for _ in 0..100 {
        at += form.deepest(&body, at, 0.0).map_or(Vec2::ZERO, |own| own.push_out());
    }
    place.in_level(at)
}

#[test]
fn a_body_in_a_polylines_corner_is_pushed_back_into_the_room() {
    let [_, circle, capsule] = bodies(1.0);
    // Each ends against the wall at x = 8, and on the floor y = x / 4.
    let lift = 17.0_f32.sqrt() / 4.0;
    let cases = [
        (block((-0.5, -0.5), (0.5, 0.5)).into(), vec2(7.5, 2.5)),
        (circle, vec2(7.5, 7.5 / 4.0 + 0.5 * lift)),
        (capsule, vec2(7.75, 7.75 / 4.0 + 0.25 * lift + 0.25)),
    ];
    let mut tally = Tally::default();
    for place in placements(1.0) {
        for form in place.polyline(&points([(0, 0), (8, 2), (8, 8)])) {
            for (body, rest) in &cases {
                let end = pushed_out(&place, &form, body, rest + vec2(0.1, -0.1));
                tally
                    .check(&form, end.distance(*rest) < 0.03, || format!("{body:?} ends at {end}"));
            }
        }
    }
    tally.finish();
}

/// The last three points are in line, up to rounding.
const RAMP: [Vec2; 4] = [Vec2::ZERO, vec2(4.5, 0.0), vec2(4.5, 0.9), vec2(1.5, 0.3)];

#[test]
fn over_a_ramp_with_a_point_in_line_the_depth_is_minus_the_gap() {
    let (normal, mut tally) = (vec2(-0.2, 1.0).normalize(), Tally::default());
    let [square, circle, capsule] = bodies(0.5);
    let reaches = [
        (square, normal.abs().dot(vec2(0.1875, 0.25))),
        (circle, 0.25),
        (capsule, 0.125 + 0.125 * normal.y),
    ];
    for place in placements(1.0) {
        let mut forms = place.polyline(&[&RAMP[..], &RAMP[..1]].concat());
        forms.push(place.outline(&RAMP));
        for (form, (body, reach)) in
            forms.iter().flat_map(|form| reaches.iter().map(move |own| (form, own)))
        {
            for back in 0..38_u8 {
                let at =
                    vec2(4.224, 1.11) - vec2(0.1, 0.02) * f32::from(back) + normal * (reach - 0.25);
                let found =
                    form.deepest(&place.body(body.clone()), place.point(at), place.length(0.05));
                let is_right = found.is_some_and(|own| {
                    (own.depth / place.length(1.0) + 0.01005).abs() < 1e-4
                        && own.normal.distance(place.direction(-normal)) < 1e-3
                });
                tally.check(form, is_right, || format!("{body:?} at {at}: {found:?}"));
            }
        }
    }
    tally.finish();
}

#[test]
fn a_mover_meets_no_wall_on_a_ramp_with_a_point_in_line() {
    let mut tally = Tally::default();
    for place in placements(1.0) {
        let form = place.outline(&RAMP);
        for (body, (x, run)) in bodies(0.5)
            .into_iter()
            .flat_map(|own| [(0.5, 0.05), (4.1, -0.05)].map(|way| (own.clone(), way)))
        {
            let (body, mut mover) = (place.body(body), Mover::platformer(place.direction(Vec2::Y)));
            let mut at = place.point(vec2(x, 2.0));
            for frame in 0..=70 {
                let motion =
                    place.vector(if frame == 0 { vec2(0.0, -3.0) } else { vec2(run, -0.01) });
                let step = mover.slide(&form.world, &body, at, motion, Filter::SOLID);
                tally.check(&form, step.wall.is_none() && step.ground.is_some(), || {
                    format!("{body:?}: {step:?}")
                });
                at = step.position;
            }
        }
    }
    tally.finish();
}

#[test]
fn in_the_notch_between_two_sloped_tiles_a_contact_is_no_deeper_than_the_way_out() {
    let (mut rng, mut tally) = (Rng::new(160), Tally::default());
    for place in placements(1.0) {
        for _ in 0..60 {
            let (columns, rows) = rng.pick(&[(2, 1), (1, 2), (2, 2)]);
            let grid = TileGrid::from_fn(columns, rows, Vec2::ONE, |_, _| rng.tile()).unwrap();
            let forms = place.tiles(&grid);
            for body in bodies(rng.between(0.4, 1.6)) {
                // A mover that is pressed towards the middle comes to rest in the notch.
                let (middle, mut mover) = (grid.bounds().center(), Mover::top_down());
                let (placed, away) = (place.body(body.clone()), rng.rotation().direction());
                let mut at = place.point(middle + away * 3.0);
                for _ in 0..4 {
                    at = mover
                        .slide(
                            &forms[0].world,
                            &placed,
                            at,
                            place.point(middle) - at,
                            Filter::SOLID,
                        )
                        .position;
                }
                for nudge in [0.01, 0.05, 0.15].map(|length| (rng.point(1.0) - away) * length) {
                    for form in &forms {
                        let found = form.deepest(&placed, at + place.vector(nudge), 0.0);
                        let is_right = found
                            .is_none_or(|own| own.depth <= place.length(nudge.length() + 1e-4));
                        tally.check(form, is_right, || {
                            format!("{body:?} at {} + {nudge}: {found:?}", place.in_level(at))
                        });
                    }
                }
            }
        }
    }
    tally.finish();
}

/// Visits a box and a lying capsule that span x = 28 to 52 on 16-unit tiles, at several small tilts.
fn each_rocking_body(mut visit: impl FnMut(&Placement, &Form, &Shape, &[Pose])) {
    let row = TileGrid::from_fn(6, 1, Vec2::splat(16.0), |_, _| Tile::SOLID).unwrap();
    let bodies: [Shape; 2] = [
        block((-12.0, -12.0), (12.0, 12.0)).into(),
        Capsule::new(vec2(-12.0, 0.0), vec2(12.0, 0.0), 12.0).into(),
    ];
    for place in placements(16.0) {
        for form in place.tiles(&row) {
            for body in &bodies {
                let poses = [0.001, 0.0, -0.001, 0.01, -0.01]
                    .map(|angle| place.tilted(vec2(40.0, 27.8), angle));
                visit(&place, &form, &place.body(body.clone()), &poses);
            }
        }
    }
}

/// The outermost points, left first, each with its x in the level.
fn ends<T: Copy>(place: &Placement, all: &[(T, Manifold)]) -> [(f32, (T, u32, u32)); 2] {
    let points = all.iter().flat_map(|(owner, own)| {
        own.points()
            .iter()
            .map(|point| (place.in_level(point.position).x, (*owner, own.part, point.id)))
    });
    let mut points: Vec<_> = points.collect();
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    [points[0], points[points.len() - 1]]
}

fn are_both_ends<T>(ends: &[(f32, T); 2]) -> bool {
    (ends[0].0 - 28.0).abs() < 0.15 && (ends[1].0 - 52.0).abs() < 0.15
}

#[test]
fn a_rocking_body_has_a_manifold_for_each_tile_and_keeps_the_ids_at_its_ends() {
    let mut tally = Tally::default();
    each_rocking_body(|place, form, body, poses| {
        let names =
            |at: Pose| ends(place, &form.contacts(body, at, place.length(1.0))).map(|end| end.1);
        for &at in poses {
            let all = form.contacts(body, at, place.length(1.0));
            let column = |(id, own): &(_, Manifold)| {
                (place.in_level(form.middle(*id, own.part)).x / 16.0) as u8
            };
            let mut columns: Vec<u8> = all.iter().map(column).collect();
            columns.sort_unstable();
            let is_right = columns == [1, 2, 3]
                && are_both_ends(&ends(place, &all))
                && names(at) == names(poses[0]);
            tally.check(form, is_right, || {
                format!("{body:?}: {all:?}, after {:?}", names(poses[0]))
            });
        }
    });
    tally.finish();
}

#[test]
fn a_rocking_bodys_one_manifold_has_both_ends_and_the_tile_that_bears_most() {
    let mut tally = Tally::default();
    each_rocking_body(|place, form, body, poses| {
        let Some((id, _)) = form.lone_collider() else { return };
        let deepest = |at: Pose| form.deepest(body, at, place.length(1.0)).unwrap();
        let names = |at: Pose| ends(place, &[((), deepest(at))]).map(|end| end.1);
        for &at in poses {
            let found = deepest(at);
            let is_right = are_both_ends(&ends(place, &[((), found)]))
                && (place.in_level(form.middle(id, found.part)).x - 40.0).abs() < 1.0
                && names(at) == names(poses[0]);
            tally.check(form, is_right, || {
                format!("{body:?}: {found:?}, after {:?}", names(poses[0]))
            });
        }
    });
    tally.finish();
}
