//! Each stated answer.

use std::f32::consts::{PI, TAU};
use std::sync::atomic::{AtomicUsize, Ordering};

use math101_collide::prelude::*;
use math101_collide::triangle_fan;

use super::{area, edges, world_of};
use crate::common::{Rng, block, points};

/// Top row first: `#` is solid, and `-` a platform.
fn tiles(rows: &[&str]) -> World<()> {
    let tile = |column: u32, row: u32| match rows[rows.len() - 1 - row as usize].as_bytes()
        [column as usize]
    {
        b'#' => Tile::SOLID,
        b'-' => Tile::SOLID.one_way(Vec2::Y),
        _ => Tile::EMPTY,
    };
    let grid = TileGrid::from_fn(rows[0].len() as u32, rows.len() as u32, Vec2::ONE, tile);
    world_of([Collider::new(grid.unwrap())])
}

fn room() -> World<()> {
    tiles(&["######", "#....#", "#....#", "#....#", "######"])
}

/// From the corner with the least x, and then y.
fn sorted(mut outline: Vec<Vec2>) -> Vec<Vec2> {
    let order =
        |&a: &usize, &b: &usize| outline[a].to_array().partial_cmp(&outline[b].to_array()).unwrap();
    let first = (0..outline.len()).min_by(order).unwrap_or(0);
    outline.rotate_left(first);
    outline
}

fn seen(world: &World<()>, x: f32, y: f32) -> Vec<Vec2> {
    sorted(world.visible_area(vec2(x, y), 100.0, Filter::SOLID))
}

/// The share of the circle of reach that is seen.
fn share(world: &World<()>, eye: Vec2) -> f64 {
    area(&world.visible_area(eye, 100.0, Filter::SOLID)) / f64::from(PI * 1e4)
}

#[test]
fn a_room_has_four_corners_from_its_floor_its_walls_and_its_corners() {
    let (world, corners) = (room(), points([(1, 1), (5, 1), (5, 4), (1, 4)]));
    for (x, y) in (4..=20_u8).flat_map(|x| (4..=16_u8).map(move |y| (x, y))) {
        assert_eq!(seen(&world, f32::from(x) / 4.0, f32::from(y) / 4.0), corners, "{x}, {y}");
    }
}

#[test]
fn an_eye_a_hair_inside_a_wall_sees_the_open_side() {
    for y in [1_f32.next_down(), 1_f32.next_up()] {
        let outline = seen(&room(), 2.5, y);
        assert!(outline.len() == 4 && (area(&outline) - 12.0).abs() < 1e-5, "{outline:?}");
    }
}

#[test]
fn an_eye_where_a_ray_hit_sees_where_that_came_from() {
    let rng = &mut Rng::new(1);
    for _ in 0..2000 {
        let place = rng.point(1.0) * rng.pick(&[0.0, 10.0, 1000.0]);
        let world = world_of([Collider::new(rng.shape(2.0)).at(Pose::new(place, rng.rotation()))]);
        let from = place + rng.rotation().direction() * rng.pick(&[4.0, 50.0]);
        if let Some(hit) = world.raycast(&Ray::new(from, place - from, 99.0), Filter::SOLID) {
            let outline = world.visible_area(hit.point, 9.0, Filter::SOLID);
            assert!(outline_contains(&outline, hit.point + hit.normal), "{world:?} from {from}");
        }
    }
}

#[test]
fn an_eye_on_a_convex_corner_sees_three_quarters() {
    let world = tiles(&["#"]);
    assert!((share(&world, Vec2::ONE) - 0.75).abs() < 0.002);
    assert!(seen(&world, 1.0, 1.0).contains(&Vec2::ONE));
}

#[test]
fn an_eye_on_a_thin_wall_sees_both_sides() {
    let line = Compound::from_polyline(&points([(0, 0), (2, 0), (2, 2)])).unwrap();
    let world = world_of([Collider::new(line)]);
    assert_eq!(seen(&world, 2.0, 0.0).len(), 64);
    let outline = seen(&world, 1.0, 0.0);
    assert!(
        outline_contains(&outline, vec2(1.0, 5.0)) && outline_contains(&outline, vec2(1.0, -5.0))
    );
    assert!(!outline_contains(&outline, vec2(3.0, 1.0)));
}

#[test]
fn edges_in_line_with_the_eye_cast_no_shadow_of_their_own() {
    let world = tiles(&["#######", "#.....#", "#..#..#", "#.....#", "#######"]);
    let corners =
        [(1.0, 1.0), (4.0, 1.0), (3.0, 2.0), (3.0, 3.0), (6.0, 3.0), (6.0, 4.0), (1.0, 4.0)];
    assert_eq!(seen(&world, 2.0, 3.0), corners.map(Vec2::from));
    let edge_on = world_of([Collider::new(Segment::new(vec2(1.0, 2.0), vec2(3.0, 6.0)))]);
    assert_eq!(seen(&edge_on, 0.0, 0.0).len(), 64);
}

#[test]
fn an_eye_inside_a_solid_sees_nothing() {
    let world = tiles(&["##", "##"]);
    for (x, y) in [(0.5, 0.5), (1.0, 0.5), (1.0, 1.0)] {
        assert_eq!(seen(&world, x, y), []);
    }
    assert_eq!(seen(&world_of([Collider::new(Circle::new(Vec2::ZERO, 1.0))]), 0.0, 0.0), []);
}

#[test]
fn a_seam_is_solid_within_and_a_wall_at_its_mouth() {
    for angle in [0.0, 0.3, 1.0, 2.5] {
        let frame = Pose::new(vec2(7.3, -2.9), Rot2::from_angle(angle));
        let half = |x: f32| {
            Collider::new(block((0.0, 0.0), (1.1, 2.0))).at(frame * Pose::from(vec2(x, 0.0)))
        };
        let world = world_of([half(-1.1), half(0.0)]);
        assert_eq!(share(&world, frame.transform_point(Vec2::Y)), 0.0);
        assert!((share(&world, frame.position) - 0.5).abs() < 0.002);
    }
}

#[test]
fn no_light_gets_through_a_seam() {
    let wall = |left: f32, right: f32| Collider::new(block((left, 2.0), (right, 3.0)));
    let world = world_of([wall(-9.0, 1.0), wall(1_f32.next_up(), 9.0)]);
    let whole = world_of([wall(-9.0, 9.0)]);
    for x in [1.0, 1_f32.next_up(), 0.0] {
        assert_eq!(seen(&world, x, 0.0), seen(&whole, x, 0.0));
    }
}

#[test]
fn tiles_that_meet_at_a_corner_let_no_spike_through() {
    let world = tiles(&["#####", "##..#", "##..#", "#.###", "#####"]);
    assert_eq!(seen(&world, 3.0, 3.0), points([(2, 2), (4, 2), (4, 4), (2, 4)]));
    assert_eq!(seen(&world, 1.5, 1.5), points([(1, 1), (2, 1), (2, 2), (1, 2)]));
    let both = points([(1, 1), (2, 1), (2, 2), (4, 2), (4, 4), (2, 4), (2, 2), (1, 2)]);
    assert_eq!(seen(&world, 2.0, 2.0), both);
}

#[test]
fn a_platform_blocks_the_view_from_above_only() {
    let world = tiles(&["#####", "#...#", "#---#", "#...#", "#####"]);
    for (y, floor) in [(3.5, 3), (3.0, 3), (2.5, 1), (2.0, 1), (1.5, 1)] {
        assert_eq!(seen(&world, 2.0, y), points([(1, floor), (4, floor), (4, 4), (1, 4)]), "{y}");
    }
}

#[test]
fn the_filter_decides_what_blocks() {
    let mut world = World::new();
    let me = world.insert(Collider::new(Circle::new(Vec2::ZERO, 1.0)), ()).unwrap();
    let fog = world.insert(Collider::new(block((2.0, -1.0), (3.0, 1.0))).sensor(), ()).unwrap();
    let sees = |world: &World<()>, filter: Filter<'_, ()>| {
        outline_contains(&world.visible_area(Vec2::ZERO, 9.0, filter), vec2(5.0, 0.0))
    };
    assert!(!sees(&world, Filter::SOLID) && !sees(&world, Filter::ALL.without(me)));
    assert!(sees(&world, Filter::SOLID.without(me)));
    world.set_pose(fog, vec2(0.0, 5.0)).unwrap();
    assert!(sees(&world, Filter::ALL.without(me)));
}

#[test]
fn a_circle_has_its_true_tangents_and_close_chords() {
    let center = vec2(25.0, 0.0);
    let outline = seen(&world_of([Collider::new(Circle::new(center, 15.0))]), 0.0, 0.0);
    assert!(outline.contains(&vec2(16.0, 12.0)) && outline.contains(&vec2(16.0, -12.0)));
    let chords = edges(&outline).filter(|(a, b)| a.length().max(b.length()) < 21.0);
    let heights: Vec<f32> = chords.map(|(a, b)| a.midpoint(b).distance(center) / 15.0).collect();
    assert!(heights.len() > 4 && heights.iter().all(|height| (0.995..1.0).contains(height)));
}

#[test]
fn the_ground_of_a_planet_is_right_for_a_short_reach() {
    let world = world_of([Collider::new(Circle::new(vec2(0.0, -1001.0), 1000.0))]);
    let outline = world.visible_area(Vec2::ZERO, 10.0, Filter::SOLID);
    assert!(
        outline_contains(&outline, vec2(2.0, -0.95))
            && !outline_contains(&outline, vec2(2.0, -1.06))
    );
}

#[test]
fn walls_that_cross_meet_at_their_crossing() {
    let wall = |y: f32| Collider::new(Segment::new(vec2(1.0, y), vec2(5.0, -y)));
    assert!(seen(&world_of([wall(2.0), wall(-2.0)]), 0.0, 0.5).contains(&vec2(3.0, 0.0)));
}

#[test]
fn the_rim_is_a_circle_of_chords() {
    let outline = seen(&World::new(), 0.0, 0.0);
    assert_eq!(outline.len(), 64);
    assert!(
        edges(&outline)
            .all(|(a, b)| (a.length() - 100.0).abs() < 1e-4 && a.midpoint(b).length() > 99.87)
    );
}

#[test]
fn an_endless_reach_gives_a_finite_outline() {
    for reach in [1e9, 1e30, f32::MAX, f32::INFINITY] {
        let closed = room().visible_area(vec2(2.0, 2.0), reach, Filter::SOLID);
        assert_eq!(sorted(closed), points([(1, 1), (5, 1), (5, 4), (1, 4)]));

        let open = tiles(&["###", "#..", "###"]).visible_area(vec2(1.5, 1.5), reach, Filter::SOLID);
        assert!(open.contains(&vec2(1.0, 1.0)) && (area(&open) as f32).is_finite());
        assert!(
            outline_contains(&open, vec2(1e8, 3e7)) && !outline_contains(&open, vec2(1e8, 4e7))
        );
        assert!(
            outline_contains(&open, vec2(4.0, 2.3)) && !outline_contains(&open, vec2(4.0, 2.4))
        );
        assert!(
            outline_contains(&open, vec2(2.5, 1.99)) && !outline_contains(&open, vec2(2.5, 2.01))
        );
    }
}

#[test]
fn bad_input_sees_nothing() {
    let (world, eye) = (room(), vec2(2.0, 2.0));
    for bad in [f32::NAN, 0.0, -1.0, f32::NEG_INFINITY] {
        assert_eq!(world.visible_area(eye, bad, Filter::SOLID), []);
        assert_eq!(world.visible_cone(eye, Vec2::X, bad, 9.0, Filter::SOLID), []);
    }
    for bad in [Vec2::NAN, Vec2::INFINITY] {
        assert_eq!(world.visible_area(bad, 9.0, Filter::SOLID), []);
        assert_eq!(world.visible_cone(eye, bad, 1.0, 9.0, Filter::SOLID), []);
    }
    assert_eq!(world.visible_cone(eye, Vec2::ZERO, 1.0, 9.0, Filter::SOLID), []);
}

#[test]
fn extreme_input_gives_finite_points() {
    let rng = &mut Rng::new(2);
    let sizes = [1e-44, 1e-30, 1e-9, 1e-3, 1.0, 1.0, 1e4, 1e9, 1e15, 1e30, 1e36];
    for _ in 0..3000 {
        let mut world = World::new();
        for _ in 0..3 {
            let [a, b, at] = [(); 3].map(|()| rng.point(1.0) * rng.pick(&sizes));
            let radius = rng.pick(&sizes) * rng.pick(&[0.0, 1.0]);
            let shapes: [Shape; 3] = [
                Capsule::new(a, b, radius).into(),
                Aabb::from_corners(a, b).into(),
                Circle::new(a, radius).into(),
            ];
            let collider = Collider::new(rng.pick(&shapes)).at(Pose::new(at, rng.rotation()));
            world.insert(rng.pick(&[collider.clone(), collider.one_way(Vec2::Y)]), ()).unwrap();
        }
        let [eye, direction] = [(); 2].map(|()| rng.point(1.0) * rng.pick(&sizes));
        let outline =
            world.visible_cone(eye, direction, rng.pick(&sizes), rng.pick(&sizes), Filter::ALL);
        assert!(outline.iter().all(|point| point.is_finite()), "{world:?} from {eye}");
    }
}

#[test]
fn a_cone_is_the_area_within_its_angle() {
    let (world, eye) = (room(), vec2(3.0, 2.0));
    let cone =
        |angle: f32| sorted(world.visible_cone(eye, Vec2::Y * 3.0, angle, 100.0, Filter::SOLID));
    for (angle, size) in [(TAU / 4.0, 4.0), (PI, 8.0), (0.75 * TAU, 11.0), (TAU.next_down(), 12.0)]
    {
        assert!((area(&cone(angle)) - size).abs() < 1e-5, "{angle}");
    }
    assert!(cone(1.0).contains(&eye) && cone(1e-4).len() == 3);
    for angle in [TAU, 7.0, f32::INFINITY] {
        assert_eq!(cone(angle), seen(&world, eye.x, eye.y));
    }
}

#[test]
fn the_fan_leaves_out_the_edges_of_shadows() {
    let world = tiles(&["#######", "#.....#", "#..#..#", "#.....#", "#######"]);
    let eye = vec2(1.7, 2.4);
    let outline = seen(&world, eye.x, eye.y);
    assert_eq!(triangle_fan(eye, &outline).count(), outline.len() - 2);
    assert_eq!(triangle_fan(eye, &[]).count(), 0);
}

#[test]
fn colliders_that_are_hidden_or_out_of_reach_are_not_looked_at() {
    let asked = |half: i16, reach: f32| {
        let cells = (-half..=half).flat_map(|x| (-half..=half).map(move |y| (x, y)));
        let rock = cells.filter(|(x, y)| x.abs().max(y.abs()) > 3);
        let cell = Collider::new(block((-0.5, -0.5), (0.5, 0.5)));
        let world = world_of(rock.map(|(x, y)| cell.clone().at(vec2(x.into(), y.into()))));
        let count = AtomicUsize::new(0);
        let counted = |_, _: &()| count.fetch_add(1, Ordering::Relaxed) < usize::MAX;
        assert_eq!(world.visible_area(Vec2::ZERO, reach, Filter::SOLID.only(&counted)).len(), 4);
        count.into_inner()
    };
    assert!(asked(60, 6.0) < 200 && asked(60, f32::INFINITY) < 500);
}

/// Each fence overlaps all the others, and a sliver of each is seen.
#[test]
fn many_long_fences_behind_each_other_are_all_seen() {
    let fence = |index: u16| {
        let (shift, x) = (f32::from(index) / 20_000.0, 10.0 + f32::from(index) / 100.0);
        Segment::new(vec2(x, (shift - 1.0) * x), vec2(x, shift * x))
    };
    let world = world_of((0..20_000).map(|index| Collider::new(fence(index))));
    assert!(world.visible_area(Vec2::ZERO, f32::INFINITY, Filter::SOLID).len() > 39_000);
}
