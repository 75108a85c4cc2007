//! Property tests of the queries on two static shapes.

use math101_collide::prelude::*;
use proptest::prelude::*;

use crate::brute_force::{Body, gap, gap_along, tolerances};
use crate::shapes::{body, mapped, point, regular, rotation, scene, seeded};

fn is_on(body: &Body, point: Vec2, tolerance: f64) -> bool {
    gap(&Body::point(point), body) <= tolerance
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn separation_matches_brute_force((a, b, _) in scene()) {
        let (found, truth) = (separation(&a.posed(), &b.posed()), gap(&a, &b));
        let (local, world) = tolerances(&a, &b);
        prop_assert!((f64::from(found.distance) - truth).abs() <= local);
        prop_assert!((found.normal.length() - 1.0).abs() < 1e-6);
        prop_assert!(gap_along(&a, &b, found.normal) >= truth - local);
        prop_assert!(is_on(&a, found.point_a, world) && is_on(&b, found.point_b, world));
        let miss = found.point_a + found.normal * found.distance - found.point_b;
        prop_assert!(f64::from(miss.abs().max_element()) <= 2.0 * world);
    }

    #[test]
    fn contact_matches_brute_force_and_overlaps((a, b, _) in scene()) {
        let (found, truth) = (contact(&a.posed(), &b.posed()), gap(&a, &b));
        let (local, world) = tolerances(&a, &b);
        prop_assert_eq!(found.is_some(), overlaps(&a.posed(), &b.posed()));
        let Some(manifold) = found else {
            prop_assert!(truth >= -local);
            return Ok(());
        };
        prop_assert!(manifold.depth >= 0.0 && (f64::from(manifold.depth) + truth).abs() <= local);
        prop_assert!(gap_along(&a, &b, manifold.normal) >= truth - local);
        prop_assert_eq!(manifold.points()[0].depth, manifold.depth);
        for point in manifold.points() {
            let half = manifold.normal * point.depth / 2.0;
            prop_assert!((0.0..=manifold.depth).contains(&point.depth));
            prop_assert!(is_on(&a, point.position + half, world));
            prop_assert!(is_on(&b, point.position - half, world));
        }
    }

    #[test]
    fn pushing_out_leaves_them_touching((a, b, _) in scene()) {
        if let Some(manifold) = contact(&a.posed(), &b.posed()) {
            let separated = a.moved(manifold.push_out());
            prop_assert!(gap(&separated, &b).abs() <= 2.0 * tolerances(&a, &b).1);
        }
    }

    #[test]
    fn swapping_flips_the_normal((a, b, _) in scene()) {
        let (there, back) =
            (separation(&a.posed(), &b.posed()), separation(&b.posed(), &a.posed()));
        let (local, _) = tolerances(&a, &b);
        prop_assert!(f64::from(there.distance - back.distance).abs() <= local);
        // Where two axes tie for the least penetration, each order may pick a different one.
        prop_assert!(gap_along(&a, &b, -back.normal) >= gap_along(&a, &b, there.normal) - local);
    }

    #[test]
    fn moving_and_turning_both_changes_nothing(
        a in body(),
        b in body(),
        position in point(100.0),
        turn in rotation(),
    ) {
        let carry =
            |body: &Body| Body { pose: Pose::new(position, turn) * body.pose, ..body.clone() };
        let (carried_a, carried_b) = (carry(&a), carry(&b));
        let before = separation(&a.posed(), &b.posed());
        let after = separation(&carried_a.posed(), &carried_b.posed());
        let (_, world) = tolerances(&carried_a, &carried_b);
        prop_assert!(f64::from(before.distance - after.distance).abs() <= world);
        prop_assert!(gap_along(&a, &b, turn.inverse() * after.normal) >= gap(&a, &b) - 2.0 * world);
    }

    #[test]
    fn scaling_by_a_power_of_two_changes_no_digit(a in body(), b in body(), power in -40..90) {
        let scale = libm::ldexpf(1.0, power);
        let grow = |Body { shape, pose }: &Body| Body {
            shape: mapped(shape, scale, |p| p * scale),
            pose: Pose::new(pose.position * scale, pose.rotation),
        };
        let before = separation(&a.posed(), &b.posed());
        let after = separation(&grow(&a).posed(), &grow(&b).posed());
        prop_assert_eq!((after.distance, after.normal), (before.distance * scale, before.normal));
    }

    #[test]
    fn a_margin_finds_what_is_that_near(a in body(), b in body(), margin in 0.0_f32..1.0) {
        let (truth, (local, _)) = (gap(&a, &b), tolerances(&a, &b));
        match contact_within(&a.posed(), &b.posed(), margin) {
            None => prop_assert!(truth >= f64::from(margin) - local),
            Some(manifold) => {
                prop_assert!((f64::from(manifold.depth) + truth).abs() <= local);
                prop_assert!(manifold.points().iter().all(|point| point.depth >= -margin));
            }
        }
    }

    #[test]
    fn point_queries_match_brute_force(shape in body(), at in point(2.0)) {
        let truth = gap(&Body::point(at), &shape);
        let (_, world) = tolerances(&Body::point(at), &shape);
        prop_assert!(truth.abs() <= world || contains(&shape.posed(), at) == (truth < 0.0));
        let closest = closest_point(&shape.posed(), at);
        prop_assert!(is_on(&shape, closest, world));
        prop_assert!((f64::from(closest.distance(at)) - truth.max(0.0)).abs() <= world);
    }

    #[test]
    fn a_polygon_contains_its_vertices(points in proptest::collection::vec(point(50.0), 3..30)) {
        let hull = convex_hull(&points).unwrap();
        prop_assert!(points.iter().all(|&point| contains(&hull, point)));
    }
}

#[test]
fn polygons_of_thousands_of_sides_act_like_circles() {
    let wheel = regular(4000, 1.0);
    for step in 0..200_u8 {
        let (turn, apart) = (Rot2::from_angle(step.into()), 0.5 + f32::from(step) / 64.0);
        let other = wheel.at(Pose::new(turn.direction() * apart, turn * turn));
        let found = separation(&wheel, &other);
        assert!((found.distance - (apart - 2.0)).abs() < 3e-6, "{found:?}");
        assert!(found.normal.abs_diff_eq(turn.direction(), 4e-3), "{found:?}");
        let hit = sweep(&wheel, turn.direction() * 4.0, &other).unwrap();
        assert!((hit.fraction * 4.0 - (apart - 2.0).max(0.0)).abs() < 1e-5, "{hit:?}");
    }
}
