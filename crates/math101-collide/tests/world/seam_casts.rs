//! Rays and sweeps across the seams between colliders give what one grid gives.

use math101_collide::prelude::*;

use crate::common::{Rng, bodies};
use crate::forms::{Form, Placement, Tally, placements};

/// The distance in tiles, and the normal in the world.
type Hit = Option<(f32, Vec2)>;

/// A ray if there is no `body`.
fn cast(place: &Placement, form: &Form, body: Option<&Shape>, from: Vec2, motion: Vec2) -> Hit {
    let start = place.point(from);
    let Some(body) = body else {
        let hit =
            form.world.raycast(&Ray::between(start, place.point(from + motion)), Filter::SOLID)?;
        return Some((hit.distance / place.length(1.0), hit.normal));
    };
    let hit = form.world.sweep(
        &place.body(body.clone()).at(start),
        place.vector(motion),
        Filter::SOLID,
    )?;
    Some((hit.fraction * motion.length(), hit.normal))
}

fn is_like(a: Hit, b: Hit) -> bool {
    a.zip(b).map_or(a == b, |(a, b)| (a.0 - b.0).abs() < 2e-3 && a.1.distance(b.1) < 0.02)
}

/// Visits each joint of a floor whose top is at y = 2: of two rows of blocks, then of platforms.
fn each_joint(mut visit: impl FnMut(&Placement, &Form, Vec2)) {
    let platform = Tile::SOLID.one_way(Vec2::Y);
    for tiles in [[Tile::SOLID; 2], [Tile::EMPTY, platform]] {
        let grid = TileGrid::from_fn(8, 2, Vec2::ONE, |_, row| tiles[row as usize]).unwrap();
        for place in placements(1.0) {
            for form in place.tiles(&grid) {
                [3.0, 4.0, 5.0].into_iter().for_each(|x| visit(&place, &form, vec2(x, 2.0)));
            }
        }
    }
}

const SLANTS: [f32; 9] = [0.0, 0.001, -0.001, 0.3, -0.3, 1.0, -1.0, 2.5, -2.5];

#[test]
fn a_ray_that_is_aimed_at_a_joint_hits_the_floor() {
    let mut tally = Tally::default();
    each_joint(|place, form, joint| {
        for way in SLANTS.map(|x| vec2(x, -1.0)) {
            let found = cast(place, form, None, joint - way, way * 4.0);
            let expected = Some((way.length(), place.direction(Vec2::Y)));
            tally.check(form, is_like(found, expected), || {
                format!("at {joint} along {way}: {found:?}")
            });
        }
    });
    tally.finish();
}

#[test]
fn a_point_or_a_needle_does_not_slip_down_a_seam() {
    let mut tally = Tally::default();
    let shapes: [Shape; 2] =
        [Circle::new(Vec2::ZERO, 0.0).into(), Segment::new(Vec2::ZERO, Vec2::Y).into()];
    each_joint(|place, form, joint| {
        for shape in &shapes {
            let found = cast(place, form, Some(shape), joint + Vec2::Y, vec2(0.0, -5.0));
            let expected = Some((1.0, place.direction(Vec2::Y)));
            tally.check(form, is_like(found, expected), || {
                format!("{shape:?} at {joint}: {found:?}")
            });
        }
    });
    tally.finish();
}

#[test]
fn a_ray_along_the_floor_meets_no_seam() {
    let mut tally = Tally::default();
    each_joint(|place, form, joint| {
        for way in [Vec2::X, Vec2::NEG_X] {
            let found = cast(place, form, None, joint - way * 0.5, way * 2.0);
            // Where it is turned, rounding may put the ray's end below the floor.
            let is_floor =
                |(_, normal): (f32, Vec2)| normal.distance(place.direction(Vec2::Y)) < 0.02;
            let is_right = found.is_none_or(|hit| place.pose != Pose::IDENTITY && is_floor(hit));
            tally.check(form, is_right, || format!("over {joint} along {way}: {found:?}"));
        }
    });
    tally.finish();
}

#[test]
fn a_body_that_is_pressed_at_a_seam_meets_only_the_floor() {
    let mut tally = Tally::default();
    each_joint(|place, form, joint| {
        // Its leading corner or its lowest point arrives at the joint, or starts there.
        for (body, lead) in bodies(1.0).iter().zip([0.375, 0.0, 0.0]) {
            for (way, back) in
                SLANTS.into_iter().flat_map(|x| [0.0, 0.5].map(|back| (vec2(x, -1.0), back)))
            {
                let from = joint + vec2(-lead * way.x.signum(), 0.5) - way * back;
                let found = cast(place, form, Some(body), from, way);
                let expected = Some((way.length() * back, place.direction(Vec2::Y)));
                tally.check(form, is_like(found, expected), || {
                    format!("{body:?} from {from} by {way}: {found:?}")
                });
            }
        }
    });
    tally.finish();
}

#[test]
fn a_body_slides_along_the_floor_over_seams() {
    let mut tally = Tally::default();
    each_joint(|place, form, joint| {
        for (body, way) in
            bodies(1.0).iter().flat_map(|body| [(body, Vec2::X), (body, Vec2::NEG_X)])
        {
            let found =
                cast(place, form, Some(body), joint + vec2(0.0, 0.5) - way * 0.375, way * 2.0);
            tally.check(form, found.is_none(), || {
                format!("{body:?} over {joint} along {way}: {found:?}")
            });
        }
    });
    tally.finish();
}

#[test]
fn a_ball_does_not_fall_through_the_joint_of_turned_platforms() {
    for angle in (0..630_u16).map(|step| f32::from(step) / 100.0) {
        let (pose, mut world) = (Pose::new(vec2(3.0, -7.0), Rot2::from_angle(angle)), World::new());
        let platform = Collider::new(Aabb::from_min_size(Vec2::ZERO, Vec2::ONE)).one_way(Vec2::Y);
        for x in [3.0, 4.0] {
            world.insert(platform.clone().at(pose * Pose::from(Vec2::X * x)), ()).unwrap();
        }
        let ball = Circle::new(Vec2::ZERO, 0.25);
        let ball = ball.at(pose * Pose::from(vec2(4.0, 2.0)));
        assert!(
            world.sweep(&ball, pose.rotation * Vec2::NEG_Y, Filter::SOLID).is_some(),
            "{angle}"
        );
    }
}

/// Whether the surface has `normal` at `point`: on a face that passes through it or ends there, or
/// at a convex corner.
fn is_exposed(place: &Placement, grid: &TileGrid, point: Vec2, normal: Vec2) -> bool {
    let is_solid =
        |offset: Vec2| contains(grid, place.in_level(point + offset * place.length(0.01)));
    let sides = [normal.perp(), -normal.perp()];
    let is_open = |side: &Vec2| !is_solid(side + normal / 8.0);
    sides.iter().any(|side| is_open(side) && is_solid(side - normal / 8.0))
        || sides.iter().all(is_open) && !is_solid(normal)
}

/// Casts between points of a half-tile lattice, so that most meet a joint or run along a seam.
fn compare(seed: u64, tile: fn(&mut Rng) -> Tile, body: Option<&Shape>) {
    let (mut rng, mut tally) = (Rng::new(seed), Tally::default());
    // The placements that keep the lattice exact, since rounding decides a graze.
    for place in [0, 1, 2, 4, 7].map(|index| placements(1.0)[index]) {
        for _ in 0..20 {
            let tile = |_, _| if rng.0.bool() { tile(&mut rng) } else { Tile::EMPTY };
            let grid = TileGrid::from_fn(4, 4, Vec2::ONE, tile).unwrap();
            let (forms, point) = (place.tiles(&grid), Circle::new(Vec2::ZERO, 0.0).into());
            for _ in 0..60 {
                let [from, to] = [(); 2].map(|()| (rng.point(6.0) + 4.0).round() / 2.0);
                if overlaps(&body.unwrap_or(&point).at(from), &grid) {
                    continue;
                }
                // The odd length keeps its end off the lattice.
                let motion = (to - from) * 1.015625;
                let expected = cast(&place, &forms[0], body, from, motion);
                // At a corner, either edge's normal is right. Just to each side, only one is.
                let is_beside = |found: Hit| {
                    let aside = motion.perp().normalize_or_zero() * 0.002;
                    found.zip(expected).is_some_and(|(a, b)| (a.0 - b.0).abs() < 2e-3)
                        && [aside, -aside]
                            .iter()
                            .filter_map(|aside| cast(&place, &forms[0], body, from + aside, motion))
                            .any(|(_, normal)| normal.distance(found.unwrap().1) < 0.02)
                };
                // A box can meet two surfaces at once, and the world then names the older collider.
                let is_tie = |form: &Form, found: Hit| {
                    let (Some(body), Some(a), Some(b)) = (body, found, expected) else {
                        return false;
                    };
                    let (body, motion) = (place.body(body.clone()), place.vector(motion));
                    let hit = form
                        .world
                        .sweep(&body.at(place.point(from)), motion, Filter::SOLID)
                        .unwrap();
                    (a.0 - b.0).abs() < 2e-3 && is_exposed(&place, &grid, hit.point, hit.normal)
                };
                for form in &forms[1..] {
                    let found = cast(&place, form, body, from, motion);
                    tally.check(
                        form,
                        is_like(found, expected) || is_beside(found) || is_tie(form, found),
                        || {
                            let at = from + motion.normalize() * found.or(expected).unwrap().0;
                            let near = overlapping_parts(&Circle::new(at, 0.75), &grid)
                                .into_iter()
                                .map(|part| {
                                    grid.cell(part)
                                        .and_then(|(x, y)| {
                                            Some((
                                                grid.shape(x, y)?,
                                                grid.get(x, y)?.one_way_direction(),
                                            ))
                                        })
                                        .unwrap()
                                });
                            format!(
                                "from {from} by {motion} among {:?}: {found:?}, not {expected:?}",
                                near.collect::<Vec<_>>()
                            )
                        },
                    );
                }
            }
        }
    }
    tally.finish();
}

fn block_or_platform(rng: &mut Rng) -> Tile {
    rng.pick(&[Tile::SOLID, Tile::SOLID.one_way(Vec2::Y), Tile::slope(0.0, 1.0).one_way(Vec2::Y)])
}

#[test]
fn rays_meet_every_form_of_slopes_as_one_grid() {
    compare(180, Rng::tile, None);
}

#[test]
fn rays_meet_every_form_of_platforms_as_one_grid() {
    compare(181, block_or_platform, None);
}

#[test]
fn sweeps_meet_every_form_of_slopes_as_one_grid() {
    let square = Aabb::from_center_size(Vec2::ZERO, Vec2::ONE).into();
    bodies(1.0).iter().chain([&square]).for_each(|body| compare(182, Rng::tile, Some(body)));
}

#[test]
fn sweeps_meet_every_form_of_platforms_as_one_grid() {
    let square = Aabb::from_center_size(Vec2::ZERO, Vec2::ONE).into();
    bodies(1.0)
        .iter()
        .chain([&square])
        .for_each(|body| compare(183, block_or_platform, Some(body)));
}

#[test]
fn a_sweep_names_the_chunk_that_bears_most() {
    let chunk = TileGrid::from_fn(4, 1, Vec2::ONE, |_, _| Tile::SOLID).unwrap();
    let mut world = World::new();
    let ids = [0.0, 4.0].map(|x| world.insert(Collider::new(chunk.clone()).at(vec2(x, -1.0)), ()));
    for (x, chunk, part) in [(3.1, 0, 3), (3.9, 1, 0), (3.99, 1, 0)] {
        let body = Aabb::from_min_size(vec2(x, 1.0), Vec2::ONE);
        let hit = world.sweep(&body, vec2(0.0, -3.0), Filter::SOLID).unwrap();
        assert_eq!((Ok(hit.collider), hit.part), (ids[chunk], part), "{x}");
        let first = world.contacts(&body.at(vec2(0.0, -1.01)), Filter::SOLID)[0];
        assert_eq!((Ok(first.collider), first.manifold.part), (ids[chunk], part), "{x}");
    }
}

#[test]
fn a_point_leaves_the_corner_where_two_tiles_touch() {
    let tile = |column, row| if column == row { Tile::SOLID } else { Tile::EMPTY };
    let grid = TileGrid::from_fn(2, 2, Vec2::ONE, tile).unwrap();
    let (mut tally, point) = (Tally::default(), Circle::new(Vec2::ZERO, 0.0).into());
    for (place, body) in placements(1.0).iter().flat_map(|at| [(at, None), (at, Some(&point))]) {
        for form in place.tiles(&grid) {
            for way in
                (0..24_u8).map(|step| Rot2::from_angle(0.1 + f32::from(step) * 0.26).direction())
            {
                let found = cast(place, &form, body, Vec2::ONE, way);
                let is_right = found.map(|hit| hit.0) == (way.x * way.y > 0.0).then_some(0.0);
                tally.check(&form, is_right, || format!("{body:?} along {way}: {found:?}"));
            }
        }
    }
    tally.finish();
}
