//! Poses, transformed shapes, hierarchies and limbs, against glam's matrices.

use std::f32::consts::PI;

use math101_core::prelude::*;
use math101_core::{HierarchyError, TransformError};
use proptest::prelude::*;

use crate::{point, seeded};

fn pose() -> impl Strategy<Value = Pose> {
    (point(9.0), -PI..PI).prop_map(|(position, angle)| Pose::new(position, Rot2::from_angle(angle)))
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_pose_goes_to_a_matrix_and_back(pose in pose(), scale in point(3.0), at in point(3.0)) {
        prop_assert!(
            pose.with_scale(scale)
                .transform_point2(at)
                .abs_diff_eq(pose.transform_point(at * scale), 1e-5)
        );
        let back = Pose::from_affine(pose.into()).unwrap();
        prop_assert!(back.transform_point(at).abs_diff_eq(pose.transform_point(at), 1e-5));
        prop_assert_eq!(Pose::from_affine(pose.with_scale(vec2(1.0, -1.0))), None);
    }

    #[test]
    fn blending_turns_at_even_speed(a in pose(), b in pose(), t in 0.0_f32..1.0) {
        let turn = |to: Pose| (a.inverse() * to).rotation.angle();
        prop_assert!((turn(a.lerp(b, t)) - turn(b) * t).abs() < 1e-5);
    }

    #[test]
    fn a_transform_scales_the_area_and_carries_the_centroid(pose in pose(), scale in point(3.0)) {
        let triangle = Polygon::new(&[Vec2::ZERO, Vec2::X, vec2(1.0, 2.0)])?;
        let block = Aabb::from_corners(Vec2::ONE, vec2(3.0, 2.0));
        let (non_uniform, uniform) =
            (pose.with_scale(scale), pose.with_scale(vec2(scale.x, -scale.x)));
        let shapes: [(Shape, Affine2); 5] = [
            (block.into(), non_uniform),
            (triangle.clone().into(), non_uniform),
            (triangle.rounded(0.5).into(), uniform),
            (Capsule::new(Vec2::X, Vec2::Y, 0.5).into(), uniform),
            (Circle::new(Vec2::X, 0.5).into(), uniform),
        ];
        for (shape, by) in shapes {
            let result = shape.transformed(by)?;
            prop_assert!(
                (result.area() - shape.area() * by.matrix2.determinant().abs()).abs() < 1e-4
            );
            prop_assert!(
                result.centroid().abs_diff_eq(by.transform_point2(shape.centroid()), 1e-3)
            );
        }
    }

    #[test]
    fn a_chain_matches_a_product_of_matrices(poses in proptest::collection::vec(pose(), 1..8)) {
        let (mut chain, mut tip, mut matrix) = (Hierarchy::new(), None, Affine2::IDENTITY);
        for pose in poses {
            (tip, matrix) = (Some(chain.add(tip, pose)?), matrix * Affine2::from(pose));
        }
        prop_assert!(
            Affine2::from(chain.world_pose(tip.unwrap()).unwrap()).abs_diff_eq(matrix, 1e-4)
        );
    }

    #[test]
    fn a_limb_keeps_its_bone_lengths_and_gets_as_near_as_it_can(
        root in point(3.0),
        target in point(6.0),
        upper in 0.0_f32..4.0,
        lower in 0.0_f32..4.0,
    ) {
        let distance = root.distance(target);
        let shortfall = (distance - upper - lower).max((upper - lower).abs() - distance).max(0.0);
        for (side, sign) in [(Side::Left, 1.0), (Side::Right, -1.0)] {
            let limb = two_bone_ik(root, upper, lower, target, side);
            prop_assert!((limb.joint.distance(root) - upper).abs() < 1e-5);
            prop_assert!((limb.joint.distance(limb.end) - lower).abs() < 1e-5);
            prop_assert!((limb.end.distance(target) - shortfall).abs() < 1e-5);
            prop_assert_eq!(limb.reached, shortfall == 0.0);
            prop_assert!((target - root).perp_dot(limb.joint - root) * sign > -1e-4);
        }
    }
}

#[test]
fn transformed_shapes_keep_their_kind_where_they_can() {
    let block = Aabb::from_corners(Vec2::ZERO, vec2(2.0, 1.0));
    let quarter_turn = Pose::new(Vec2::ZERO, Rot2::from_direction(Vec2::Y));
    assert_eq!(
        block.transformed(quarter_turn),
        Ok(Aabb::from_corners(vec2(-1.0, 0.0), vec2(0.0, 2.0)).into())
    );
    let flatten = Affine2::from_scale(Vec2::X);
    let flat = Polygon::new(&block.corners()).unwrap().transformed(flatten);
    assert_eq!(flat, Ok(Capsule::new(Vec2::ZERO, vec2(2.0, 0.0), 0.0).into()));
    assert_eq!(Circle::new(Vec2::ZERO, 1.0).transformed(flatten), Err(TransformError::UnevenScale));
    assert_eq!(block.transformed(Affine2::NAN), Err(TransformError::NotFinite));
}

#[test]
fn a_refused_change_leaves_a_hierarchy_as_it_was() {
    let mut chain = Hierarchy::new();
    let root = chain.add(None, Vec2::X).unwrap();
    let tip = (0..100_000).fold(root, |parent, _| chain.add(Some(parent), Vec2::X).unwrap());
    let before = chain.clone();
    let foreign_id = before.clone().add(None, Vec2::X).unwrap();
    let unknown = Err(HierarchyError::UnknownNode(foreign_id));
    assert_eq!(chain.set_parent(root, Some(tip)), Err(HierarchyError::Cycle));
    assert_eq!(chain.set_parent(tip, Some(tip)), Err(HierarchyError::Cycle));
    assert_eq!(chain.set_parent(tip, Some(foreign_id)), unknown);
    assert_eq!(chain.set_local_pose(foreign_id, Vec2::X), unknown);
    assert_eq!(chain.set_local_pose(tip, Vec2::NAN), Err(HierarchyError::NotFinite));
    assert!(chain == before);

    assert_eq!(chain.world_poses().last(), Some((tip, vec2(100_001.0, 0.0).into())));
    chain.set_parent(tip, None).unwrap();
    chain.set_parent(root, Some(tip)).unwrap();
    assert_eq!(chain.world_poses().next(), Some((root, vec2(2.0, 0.0).into())));
}
