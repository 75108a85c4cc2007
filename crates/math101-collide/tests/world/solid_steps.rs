//! Regression cases for what a mover meets at seams, in every form and placement.

use math101_collide::prelude::*;

use crate::common::{block, bodies};
use crate::forms::{Form, Placement, Tally, placements};
use crate::scene::standing;

fn slide(place: &Placement, form: &Form, body: &Shape, from: Vec2, motion: Vec2) -> Step {
    let (body, mut mover) = (place.body(body.clone()), Mover::platformer(place.direction(Vec2::Y)));
    mover.slide(&form.world, &body, place.point(from), place.vector(motion), Filter::SOLID)
}

#[test]
fn the_seam_of_a_wall_is_no_ground() {
    let halves = [0.0, 64.0].map(|y| block((0.0, y), (16.0, y + 64.0)).into());
    let (grid, mut tally) =
        (TileGrid::from_fn(1, 8, Vec2::splat(16.0), |_, _| Tile::SOLID).unwrap(), Tally::default());
    for place in placements(16.0) {
        for form in place.parts(&halves).into_iter().chain(place.tiles(&grid)) {
            for body in standing(12.0, 24.0) {
                // The second height brings a round foot's side to the seam.
                for y in [65.008, 59.008]
                    .into_iter()
                    .flat_map(|y| [0.0, -0.004, -0.008, -0.5, -1.0].map(|less| y + less))
                {
                    let step = slide(&place, &form, &body, vec2(-6.006, y), vec2(1.0, -1.0));
                    let is_right = step.ground.is_none()
                        && step.wall.is_some_and(|wall| {
                            wall.normal.distance(place.direction(Vec2::NEG_X)) < 1e-3
                        })
                        && place.in_level(step.position).distance(vec2(-6.0, y - 1.0)) < 0.03;
                    tally.check(&form, is_right, || format!("{body:?} from y = {y}: {step:?}"));
                }
            }
        }
    }
    tally.finish();
}

/// Where a body comes to rest under gravity, in the level's coordinates.
fn fall(place: &Placement, form: &Form, body: &Shape, from: Vec2) -> Vec2 {
    let (body, mut mover) = (place.body(body.clone()), Mover::platformer(place.direction(Vec2::Y)));
    let (mut at, mut velocity) = (place.point(from), Vec2::ZERO);
    for _ in 0..45 {
        velocity += place.vector(vec2(0.0, -30.0 / 60.0));
        let step = mover.slide(&form.world, &body, at, velocity / 60.0, Filter::SOLID);
        (at, velocity) = (step.position, step.clip_velocity(velocity));
    }
    place.in_level(at)
}

#[test]
fn a_body_that_is_in_a_one_way_slope_of_tiles_falls_to_the_floor() {
    let tile = |column: u32, row: u32| match row {
        0 => Tile::SOLID,
        _ if column == row + 2 => Tile::slope(0.0, 1.0).one_way(Vec2::Y),
        _ => Tile::EMPTY,
    };
    let (grid, mut tally) = (TileGrid::from_fn(8, 4, Vec2::ONE, tile).unwrap(), Tally::default());
    for place in placements(1.0) {
        let mut forms = place.tiles(&grid);
        let slope = place.one_way(place.collider(Segment::new(vec2(3.0, 1.0), vec2(6.0, 4.0))));
        forms.push(
            place.form("one segment", [place.collider(block((0.0, 0.0), (8.0, 1.0))), slope]),
        );
        for form in forms {
            for body in standing(0.8, 1.6) {
                for from in [vec2(5.2, 3.2), vec2(4.2, 2.2), vec2(5.05, 3.05), vec2(5.35, 3.1)] {
                    let end = fall(&place, &form, &body, from);
                    tally.check(&form, end.distance(vec2(from.x, 1.0)) < 0.005, || {
                        format!("{body:?} from {from} to {end}")
                    });
                }
            }
        }
    }
    tally.finish();
}

#[test]
fn ground_and_ceiling_name_the_part_that_bears_most() {
    let (row, mut tally) =
        (TileGrid::from_fn(4, 1, Vec2::splat(16.0), |_, _| Tile::SOLID).unwrap(), Tally::default());
    for place in placements(16.0) {
        for form in place.tiles(&row) {
            // The box is 12 wide. It starts from x = 15.5, and then lies across each kind of seam.
            for (body, x) in bodies(16.0)
                .iter()
                .flat_map(|own| [21.5, 16.5, 15.5, 10.5, 26.5, 31.5, 32.5, 37.5].map(|x| (own, x)))
            {
                for (y, rise, run) in
                    [(27.0, -9.0, 0.0), (-11.0, 9.0, 0.0), (27.0, -9.0, 0.3), (-11.0, 9.0, -0.3)]
                {
                    let step = slide(&place, &form, body, vec2(x - run, y), vec2(run, rise));
                    let named = step
                        .ground
                        .map(|own| (own.collider, own.part))
                        .or(step.ceiling.map(|own| (own.collider, own.part)));
                    let column = named
                        .map(|(id, part)| (place.in_level(form.middle(id, part)).x / 16.0) as u8);
                    tally.check(&form, column == Some((x / 16.0) as u8), || {
                        format!("{body:?} to x = {x} by ({run}, {rise}): column {column:?}")
                    });
                }
            }
        }
    }
    tally.finish();
}
