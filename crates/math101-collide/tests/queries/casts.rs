//! Rays and sweeps.

use math101_collide::prelude::*;
use proptest::prelude::*;

use crate::brute_force::{Body, gap, gap_along, swept_gap, tolerances};
use crate::shapes::{body, point, rotation, scene, seeded};

/// The motion before the hit, the point, the normal, and whether it started inside.
type Stop = (Vec2, Vec2, Vec2, bool);

fn check(a: &Body, motion: Vec2, b: &Body, stop: Option<Stop>) -> Result<(), TestCaseError> {
    let (_, tolerance) = tolerances(a, b);
    let Some((free, point, normal, started_inside)) = stop else {
        prop_assert!(swept_gap(a, motion, b) >= -tolerance, "passed through");
        return Ok(());
    };
    let stopped = a.moved(free);
    prop_assert!((normal.length() - 1.0).abs() < 1e-6);
    prop_assert!(gap(&stopped, b) <= tolerance, "stopped short");
    prop_assert!(gap(&Body::point(point), b) <= tolerance);
    if started_inside {
        prop_assert!(free == Vec2::ZERO && gap_along(b, a, normal) >= gap(a, b) - tolerance);
    } else {
        prop_assert!(swept_gap(a, free, b) >= -tolerance, "stopped late");
        prop_assert!(gap_along(b, &stopped, normal) >= -2.0 * tolerance);
        prop_assert!(gap(&Body::point(point), &stopped) <= 2.0 * tolerance);
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn sweeps_match_brute_force((a, b, motion) in scene()) {
        let hit = sweep(&a.posed(), motion, &b.posed());
        let stop =
            hit.map(|hit| (motion * hit.fraction, hit.point, hit.normal, hit.started_inside));
        check(&a, motion, &b, stop)?;
        let depth = hit.map_or(0.0, |hit| hit.depth);
        prop_assert!((f64::from(depth) + gap(&a, &b).min(0.0)).abs() <= tolerances(&a, &b).1);
    }

    #[test]
    fn rays_match_brute_force((a, b, motion) in scene()) {
        let ray = Ray::between(a.pose.position, a.pose.position + motion);
        let stop = raycast(&ray, &b.posed())
            .map(|hit| (ray.direction() * hit.distance, hit.point, hit.normal, hit.started_inside));
        check(&Body::point(ray.origin()), ray.direction() * ray.length(), &b, stop)?;
    }

    #[test]
    fn a_reflected_ray_leaves(target in body(), from in point(3000.0), aim in point(0.5)) {
        let ray = Ray::new(from, target.pose.position + aim - from, f32::INFINITY);
        if let Some(hit) = raycast(&ray, &target.posed()) {
            let reflected = Ray::new(hit.point, ray.direction().reflect(hit.normal), f32::INFINITY);
            prop_assert_eq!(raycast(&reflected, &target.posed()), None);
        }
    }

    #[test]
    fn a_shape_that_has_landed_is_stopped_at_once_but_free_to_bounce(
        a in body(),
        b in body(),
        direction in rotation(),
    ) {
        let touching = separation(&a.posed(), &b.posed());
        let size = a.posed().bounds().size() + b.posed().bounds().size();
        let a = a.moved(touching.normal * (touching.distance - 0.1 * size.length()));
        let motion = (touching.normal + direction.direction() / 2.0) * size.length();
        if let Some(hit) = sweep(&a.posed(), motion, &b.posed()) {
            let landed = a.moved(motion * hit.fraction);
            let again = sweep(&landed.posed(), motion, &b.posed());
            prop_assert!(again.is_none_or(|hit| hit.fraction < 1e-3 && !hit.started_inside));
            prop_assert_eq!(sweep(&landed.posed(), motion.reflect(hit.normal), &b.posed()), None);
        }
    }

    #[test]
    fn no_ray_slips_through_a_joint(
        joint in point(500.0),
        turn in rotation(),
        from in point(30.0),
    ) {
        let wall = |x: f32| Segment::new(joint, joint + turn * vec2(x, 3.0));
        let origin = joint + turn * (from + vec2(0.0, 100.0));
        let ray = Ray::new(origin, joint - origin, f32::INFINITY);
        prop_assert!(raycast(&ray, &wall(-40.0)).or(raycast(&ray, &wall(40.0))).is_some());
    }

    #[test]
    fn nothing_snags_on_a_seam(position in point(1000.0), turn in rotation()) {
        let place = |x: f32, y: f32| Pose::new(position, turn) * Pose::from(vec2(x, y));
        let tile = Aabb::from_center_size(Vec2::ZERO, Vec2::splat(16.0));
        let walkers: [Shape; 3] = [
            tile.into(),
            Circle::new(Vec2::ZERO, 8.0).into(),
            Capsule::new(Vec2::ZERO, vec2(0.0, 9.0), 8.0).into(),
        ];
        for walker in walkers {
            let hit = sweep(
                &walker.at(place(-20.0, 16.0)),
                turn * vec2(40.0, 0.0),
                &tile.at(place(0.0, 0.0)),
            );
            prop_assert_eq!(hit, None);
        }
    }

    #[test]
    fn a_box_at_a_slope_s_foot_gets_its_normal(turn in rotation(), run in 0.0_f32..3.0) {
        let pose = Pose::new(Vec2::ZERO, turn);
        let slope = Polygon::new(&[Vec2::ZERO, vec2(4.0, 0.0), vec2(4.0, 3.0)]).unwrap();
        for run in [0.0, run] {
            let block = Aabb::from_corners(vec2(-run - 1.0, 0.0), vec2(-run, 2.0));
            let hit = sweep(&block.at(pose), turn * vec2(4.0, 0.0), &slope.at(pose)).unwrap();
            prop_assert!(hit.normal.abs_diff_eq(turn * vec2(-0.6, 0.8), 1e-6), "{hit:?}");
            prop_assert!((hit.fraction - run / 4.0).abs() < 1e-6);
        }
    }
}

#[test]
fn a_wide_floor_costs_no_precision_in_the_height_above_it() {
    let floor = Aabb::from_corners(vec2(-1e6, -1.0), vec2(1e6, 0.0));
    let down = Ray::new(vec2(0.0, 0.5), Vec2::NEG_Y, 9.0);
    assert_eq!(raycast(&down, &floor).unwrap().distance, 0.5);
}

#[test]
fn a_cast_that_ends_on_the_surface_hits() {
    let floor = Segment::new(vec2(-9.0, 0.0), vec2(9.0, 0.0));
    assert_eq!(raycast(&Ray::between(vec2(1.0, 7.0), Vec2::X), &floor).unwrap().distance, 7.0);
    let ball = Circle::new(vec2(0.0, 2.0), 1.0);
    assert_eq!(sweep(&ball, vec2(3.0, -1.0), &floor).unwrap().fraction, 1.0);
}

#[test]
fn a_ray_along_a_segment_hits_its_near_end() {
    for direction in [Vec2::X, Vec2::NEG_Y, vec2(3.0, 4.0), vec2(-1.0, 7.0)] {
        let hit = raycast(
            &Ray::new(Vec2::ZERO, direction, 99.0),
            &Segment::new(direction * 5.0, direction * 2.0),
        );
        assert_eq!(hit.unwrap().point, direction * 2.0);
    }
}

#[test]
fn without_motion_only_a_real_overlap_is_a_hit() {
    let block = Aabb::from_corners(Vec2::ZERO, Vec2::ONE);
    let still =
        |at: Vec2| raycast(&Ray::new(at, Vec2::ZERO, 5.0), &block).map(|hit| hit.started_inside);
    assert_eq!([-1.0, 0.0, 0.5].map(|x| still(vec2(x, 0.5))), [None, None, Some(true)]);
    let still = |x: f32| sweep(&block.at(vec2(x, 0.0)), Vec2::ZERO, &block).map(|hit| hit.depth);
    assert_eq!([-2.0, -1.0, -0.75].map(still), [None, None, Some(0.25)]);
}
