//! The fast path against the general path, which the tests of the public API hold to brute force.

use alloc::vec::Vec;

use fastrand::Rng;
use math101_core::raw::AsView;

use super::BoxPair;
use super::dispatch::{Contact, PairQuery};
use super::manifold::ContactPoint;
use crate::prelude::*;

fn posed_shape(rng: &mut Rng) -> (Shape, Pose) {
    let mut point = || vec2(rng.f32(), rng.f32()) * 2.0 - 1.0;
    let points: Vec<Vec2> = (0..9).map(|_| point()).collect();
    let pose = Pose::new(point(), Rot2::from_direction(point()));
    let (a, b, radius) = (points[0], points[1], rng.f32() * f32::from(rng.bool()));
    let shape = match rng.u8(..4) {
        0 => Circle::new(a, radius).into(),
        1 => Aabb::from_corners(a, b).into(),
        2 => Capsule::new(a, b, radius).into(),
        _ => convex_hull(&points).unwrap().rounded(radius).into(),
    };
    (shape, pose)
}

/// Ids must not change as a pair moves from one path to the other.
#[test]
fn manifolds_have_the_general_path_s_points_and_ids() {
    let (mut rng, mut doubles, mut other_bits) = (Rng::with_seed(1), 0, 0);
    for _ in 0..20_000 {
        let ((a, pose_a), (b, pose_b)) = (posed_shape(&mut rng), posed_shape(&mut rng));
        let (a, b, margin) = (a.at(pose_a), b.at(pose_b), 0.3 * f32::from(rng.bool()));
        let fast = contact_within(&a, &b, margin);
        let general = Contact { margin }.general(&a.view(), &b.view());
        let [ours, theirs] =
            [&fast, &general].map(|found| found.as_ref().map_or(&[][..], Manifold::points));
        assert_eq!(ours.len(), theirs.len(), "{a:?} {b:?}");
        for (our, their) in ours.iter().zip(theirs) {
            let off = our.position.distance(their.position) + (our.depth - their.depth).abs();
            assert!(our.id == their.id && off < 1e-3, "{a:?} {b:?} {our:?} {their:?}");
        }
        doubles += usize::from(ours.len() == 2);
        other_bits += usize::from(fast != general);
    }
    assert!(doubles > 2000 && other_bits > 5000, "{doubles} {other_bits}");
}

/// On a coarse lattice, so that many touch exactly or have sides in line.
#[test]
fn upright_boxes_have_the_general_path_s_manifolds() {
    let (mut rng, mut direct) = (Rng::with_seed(2), 0);
    for _ in 0..40_000 {
        let (step, margin) = ([0.25, 0.1, 1e-3][rng.usize(..3)], 0.3 * f32::from(rng.bool()));
        let mut point = || ((vec2(rng.f32(), rng.f32()) * 2.0 - 1.0) / step).round() * step;
        let [a, b] = [(); 2].map(|()| Aabb::from_corners(point(), point()));
        let (posed_a, posed_b) = (a.at(point()), b.at(point()));
        let (a, b) = (
            [a.view(), posed_a.view()][rng.usize(..2)],
            [b.view(), posed_b.view()][rng.usize(..2)],
        );
        let Some(fast) = BoxPair::new(&a, &b).unwrap().contact(margin) else { continue };
        let general = Contact { margin }.general(&a, &b);
        assert_eq!(fast.is_some(), general.is_some(), "{a:?} {b:?}");
        let Some((ours, theirs)) = fast.zip(general) else { continue };
        assert_eq!(
            (ours.normal, ours.points().len()),
            (theirs.normal, theirs.points().len()),
            "{a:?} {b:?}"
        );
        for our in ours.points() {
            let is_same = |their: &ContactPoint| {
                our.id == their.id
                    && our.position.distance(their.position) + (our.depth - their.depth).abs()
                        < 1e-6
            };
            assert!(theirs.points().iter().any(is_same), "{a:?} {b:?} {ours:?} {theirs:?}");
        }
        direct += 1;
    }
    assert!(direct > 8000, "{direct}");
}
