//! No ghost collisions: nothing catches on a seam between parts, and nothing slips through one.

use math101_collide::Collidable;
use math101_collide::prelude::*;

use crate::common::{Rng, block, bodies};

/// Slides and presses each body along a surface that runs from `start` for 1,000 tiles.
fn run_along(composite: &impl Collidable, start: Vec2, along: Vec2, out: Vec2, tile: f32) {
    let mut rng = Rng::new(19);
    for body in bodies(0.9 * tile) {
        let half = (body.bounds().max() * out.abs()).element_sum();
        let width = (body.bounds().max() * along.abs()).element_sum();
        for seam in 3..997_u16 {
            let jitter = rng.pick(&[0.0, 1e-6, 1e-4, 1e-2, 0.3]) * rng.pick(&[tile, -tile]);
            let beside = rng.pick(&[0.0, width, -width]) + jitter;
            let resting = start + along * (f32::from(seam) * tile + beside) + out * half;
            let forwards = along * rng.pick(&[2.0, -2.0]) * tile;
            assert_eq!(sweep(&body.at(resting), forwards, composite), None, "{body:?} {resting}");

            let assert_out =
                |normal: Vec2| assert!(normal.distance(out) < 1e-5, "{normal} {body:?} {resting}");
            for (height, press) in [(0.0, 0.1), (0.2, 0.4), (-0.01, 0.0), (-0.1, 0.1)] {
                let motion = forwards - out * press * tile;
                let from = resting + out * height * tile - forwards * height * 2.5;
                let hit = sweep(&body.at(from), motion, composite).unwrap();
                assert_out(hit.normal);
                assert_eq!(hit.started_inside, height < 0.0);
                assert_out(-sweep(composite, -motion, &body.at(from)).unwrap().normal);
            }
            for sunk in [0.0, 0.002, 0.02, 0.2] {
                let body = body.at(resting - out * sunk * tile);
                let manifolds = contacts_within(&body, composite, 0.01 * tile);
                manifolds.iter().for_each(|manifold| assert_out(-manifold.normal));
                assert!((manifolds[0].depth - sunk * tile).abs() < 1e-3 * tile);
                contacts(composite, &body).iter().for_each(|manifold| assert_out(manifold.normal));
            }
        }
    }
}

#[test]
fn floors_walls_and_ceilings_of_tiles_have_no_seams() {
    for tile in [0.1, 1.0, 16.0] {
        for thickness in [1, 3] {
            let grid = |columns, rows| {
                TileGrid::from_fn(columns, rows, Vec2::splat(tile), |_, _| Tile::SOLID)
            };
            let (floor, wall) = (grid(1000, thickness).unwrap(), grid(thickness, 1000).unwrap());
            let far_side = thickness as f32 * tile;
            run_along(&floor, Vec2::Y * far_side, Vec2::X, Vec2::Y, tile);
            run_along(&floor, Vec2::ZERO, Vec2::X, Vec2::NEG_Y, tile);
            run_along(&wall, Vec2::X * far_side, Vec2::Y, Vec2::X, tile);
            run_along(&wall, Vec2::ZERO, Vec2::Y, Vec2::NEG_X, tile);
        }
    }
}

#[test]
fn floors_of_any_parts_have_no_seams() {
    for tile in [0.1, 1.0, 16.0] {
        let marks = || (0..=1000_u16).map(|i| f32::from(i) * tile);
        let line = Compound::from_polyline(&marks().map(|x| vec2(x, 0.0)).collect::<Vec<_>>());
        let depths = || marks().zip([1.0_f32, 2.5, 1.5].iter().cycle().map(|depth| -depth * tile));
        let uneven = Compound::new(depths().map(|(x, y)| block((x, y), (x + tile, 0.0))));
        let overlapping =
            Compound::new(depths().map(|(x, y)| block((x, y), (x + 1.5 * tile, 0.0))));
        let capsules = marks().map(|x| Capsule::new(vec2(x, -tile), vec2(x + tile, -tile), tile));
        for floor in [line, uneven, overlapping, Compound::new(capsules)] {
            run_along(&floor.unwrap(), Vec2::ZERO, Vec2::X, Vec2::Y, tile);
        }
    }
}

#[test]
fn a_ramp_of_tiles_has_one_normal() {
    let tile = |x: u32, y: u32| match x.cmp(&y) {
        std::cmp::Ordering::Less => Tile::EMPTY,
        std::cmp::Ordering::Equal => Tile::slope(0.0, 1.0),
        std::cmp::Ordering::Greater => Tile::SOLID,
    };
    let (mut rng, out) = (Rng::new(20), vec2(-1.0, 1.0).normalize());
    for size in [0.1, 16.0] {
        let ramp = TileGrid::from_fn(40, 40, Vec2::splat(size), tile).unwrap();
        for body in bodies(size).into_iter().chain([Circle::new(Vec2::ZERO, 0.0).into()]) {
            for _ in 0..2000 {
                let along = rng.between(5.0, 35.0);
                let above = (Vec2::splat(rng.pick(&[along, along.round()])) + out * 2.0) * size;
                let motion = rng.pick(&[-out, Vec2::X, Vec2::NEG_Y]) * 4.0 * size;
                let hit = sweep(&body.at(above), motion, &ramp).unwrap();
                let sunk =
                    body.at(above + motion * hit.fraction - out * rng.between(0.001, 0.1) * size);
                let normals = contacts(&ramp, &sunk).into_iter().map(|manifold| manifold.normal);
                for normal in normals.chain([hit.normal]) {
                    assert!(normal.distance(out) < 1e-3, "{normal} {sunk:?}");
                }
            }
        }
    }
}

#[test]
fn a_body_pressed_into_a_corner_is_pushed_from_both_walls() {
    let tile = |x, y| if x == 0 || y == 0 { Tile::SOLID } else { Tile::EMPTY };
    let corner = TileGrid::from_fn(5, 5, Vec2::ONE, tile).unwrap();
    for body in bodies(1.5) {
        let sunk = 1.0 + body.bounds().max() - vec2(0.125, 0.0625);
        let mut pushes: Vec<Vec2> =
            contacts(&body.at(sunk), &corner).iter().map(Manifold::push_out).collect();
        pushes.dedup();
        assert_eq!(pushes, [vec2(0.125, 0.0), vec2(0.0, 0.0625)]);
    }
}

#[test]
fn a_compound_slides_on_a_grid() {
    let floor = TileGrid::from_fn(20, 1, Vec2::ONE, |_, _| Tile::SOLID).unwrap();
    let (sledge, mut rng) = (crate::cup(), Rng::new(21));
    for _ in 0..2000 {
        let x = rng.0.u8(4..12) as f32 + rng.pick(&[0.0, 0.001, -0.001, 0.4]);
        assert_eq!(sweep(&sledge.at(vec2(x, 1.0)), vec2(3.0, 0.0), &floor), None);
        let manifolds = contacts(&floor, &sledge.at(vec2(x, 0.95)));
        assert!(!manifolds.is_empty() && manifolds.iter().all(|m| m.normal == Vec2::Y));
    }
}

#[test]
fn thin_things_do_not_slip_down_a_seam() {
    let floor = TileGrid::from_fn(9, 2, Vec2::ONE, |_, _| Tile::SOLID).unwrap();
    for height in [2.0, 5.0] {
        let from = vec2(4.0, height);
        let hit = raycast(&Ray::new(from, Vec2::NEG_Y, 8.0), &floor).unwrap();
        assert_eq!((hit.distance, hit.normal, hit.started_inside), (height - 2.0, Vec2::Y, false));
        for thin in [Shape::from(Circle::new(from, 0.0)), Segment::new(from, from + Vec2::Y).into()]
        {
            let hit = sweep(&thin, vec2(0.0, -8.0), &floor).unwrap();
            assert_eq!((hit.fraction * 8.0, hit.normal), (height - 2.0, Vec2::Y));
            assert_eq!(sweep(&floor, vec2(0.0, 8.0), &thin).unwrap().normal, Vec2::NEG_Y);
        }
        for away in [Vec2::X, Vec2::NEG_X, Vec2::Y] {
            assert_eq!(raycast(&Ray::new(from, away, 9.0), &floor), None);
            assert_eq!(sweep(&Circle::new(from, 0.0), away * 9.0, &floor), None);
        }
    }
    let past_the_side = Circle::new(vec2(9.0, 5.0), 0.0);
    assert_eq!(sweep(&past_the_side, vec2(0.0, -9.0), &floor), None);
    let sunk = raycast(&Ray::new(vec2(4.001, 1.9), Vec2::X, 1.0), &floor).unwrap();
    assert_eq!((sunk.started_inside, sunk.normal), (true, Vec2::Y));
}

/// Half of the rays aim at a joint.
fn cast_rays(rng: &mut Rng, room: &impl Collidable, inside: &Circle, joints: &[Vec2], rays: u32) {
    for _ in 0..rays {
        let origin = inside.center + rng.point(0.7 * inside.radius);
        let (joint, anywhere) = (rng.pick(joints) - origin, rng.point(1.0));
        let ray = Ray::new(origin, rng.pick(&[joint, anywhere]), f32::INFINITY);
        let hit = raycast(&ray, room).unwrap_or_else(|| panic!("{ray:?} got out"));
        assert!(!hit.started_inside && hit.normal.dot(ray.direction()) < 0.0, "{ray:?} {hit:?}");
    }
}

#[test]
fn a_million_rays_stay_in_a_room_of_tiles() {
    let mut rng = Rng::new(22);
    let turned = Pose::new(vec2(-700.0, 90.0), Rot2::from_angle(0.4));
    for (size, pose) in
        [(0.1, Pose::IDENTITY), (1.0, Pose::IDENTITY), (16.0, Pose::IDENTITY), (1.0, turned)]
    {
        // A diamond, whose tiles meet only at their corners.
        let is_wall = |x: u32, y: u32| x.abs_diff(10) + y.abs_diff(10) == 10;
        let tile = |x, y| if is_wall(x, y) { Tile::SOLID } else { Tile::EMPTY };
        let room = TileGrid::from_fn(21, 21, Vec2::splat(size), tile).unwrap();
        let lattice = (0..22 * 22_u16).map(|i| vec2((i % 22).into(), (i / 22).into()) * size);
        let joints: Vec<Vec2> = lattice.map(|p| pose.transform_point(p)).collect();
        let inside = Circle::new(pose.transform_point(Vec2::splat(10.5 * size)), 6.0 * size);
        if pose == Pose::IDENTITY {
            cast_rays(&mut rng, &room, &inside, &joints, 250_000);
        } else {
            cast_rays(&mut rng, &room.at(pose), &inside, &joints, 250_000);
        }
    }
}

#[test]
fn a_million_rays_stay_in_a_room_of_polyline() {
    let mut rng = Rng::new(23);
    for (size, far) in [(0.1, 0.0), (1.0, 0.0), (16.0, 300.0), (1.0, 20_000.0)] {
        let mut joints: Vec<Vec2> =
            rng.star(60, 10.0, 30.0).iter().map(|&p| p * size + far).collect();
        joints.push(joints[0]);
        let room = Compound::from_polyline(&joints).unwrap();
        cast_rays(&mut rng, &room, &Circle::new(Vec2::splat(far), 9.0 * size), &joints, 250_000);
    }
}

#[test]
fn a_reflected_ray_stays_in_its_room() {
    let tile =
        |x, y| if x % 9 == 0 || y % 9 == 0 || (x, y) == (4, 4) { Tile::SOLID } else { Tile::EMPTY };
    let mut rng = Rng::new(24);
    for size in [0.1, 16.0] {
        let room = TileGrid::from_fn(10, 10, Vec2::splat(size), tile).unwrap();
        for _ in 0..1000 {
            // Such rays keep meeting seams and corners.
            let mut ray =
                Ray::new(vec2(2.0, 3.0) * size, rng.point(4.0).ceil() + 0.5, f32::INFINITY);
            for _ in 0..50 {
                let hit = raycast(&ray, &room).unwrap_or_else(|| panic!("{ray:?} got out"));
                assert!(!hit.started_inside, "{ray:?}");
                ray = Ray::new(hit.point, ray.direction().reflect(hit.normal), f32::INFINITY);
            }
        }
    }
}

#[test]
fn a_needle_does_not_pry_open_a_seam() {
    let tile = |x, y| if x == 15 || y == 14 { Tile::SOLID } else { Tile::EMPTY };
    let corner = TileGrid::from_fn(16, 16, Vec2::splat(32.0), tile).unwrap();
    let needle = Segment::new(vec2(-13.0, -0.0073), Vec2::ZERO);
    for height in [448.0_f32.next_down(), 448.0, 448.0_f32.next_up(), 448.000_1] {
        let hit = sweep(&needle.at(vec2(479.0, height)), vec2(16.0, 0.0), &corner).unwrap();
        assert!(hit.normal == Vec2::NEG_X && hit.fraction < 0.1, "{hit:?}");
    }
}

#[test]
fn a_long_floor_is_exposed_only_between_the_blocks_on_it() {
    let blocks = (0..5000_u16)
        .map(|index| Aabb::from_min_size(vec2(f32::from(index) * 2.0, 0.0), Vec2::ONE));
    let level = Compound::new(blocks.chain([block((0.0, -1.0), (10_000.0, 0.0))])).unwrap();
    for x in (0..10_000_u16).step_by(7).map(|x| f32::from(x) + 0.5) {
        let (ball, is_in_block) = (Circle::new(vec2(x, 0.125), 0.25), x % 2.0 < 1.0);
        let manifold = contact(&ball, &level).unwrap();
        assert_eq!(
            (manifold.normal == Vec2::NEG_Y, manifold.depth),
            (!is_in_block, if is_in_block { 0.75 } else { 0.125 }),
            "{x}"
        );
    }
}

#[test]
fn a_ray_in_the_rock_that_grazes_the_tip_of_a_cave_starts_inside() {
    let mut rng = Rng::new(31);
    for _ in 0..4000 {
        let tip = rng.pick(&[Vec2::ZERO, vec2(-8000.0, 3000.0)]) + rng.point(1.0);
        let way = rng.rotation();
        let cave =
            [Vec2::ZERO, vec2(rng.between(-1.0, 0.0), 1.0), vec2(rng.between(0.1, 1.0), 1.0)];
        let rock = Aabb::from_center_size(tip, Vec2::splat(20.0)).corners();
        let rock =
            Compound::from_outline(&rock, &[cave.map(|at| tip + way * at).to_vec()]).unwrap();
        let aside = rng.between(-9.0, 9.0) * f32::EPSILON * (tip.x.abs() + 4.0);
        let ray = Ray::new(tip + way * vec2(-2.0, aside), way.direction(), 5.0);
        assert!(raycast(&ray, &rock).is_some_and(|hit| hit.started_inside), "{ray:?} past {tip}");
    }
}
