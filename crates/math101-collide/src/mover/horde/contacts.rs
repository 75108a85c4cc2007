//! Finds the members of a horde that overlap, or that a push could make overlap.

use alloc::vec::Vec;

use math101_core::raw::{Dynamic, View, bounds};
use math101_core::{Aabb, Pose, Rot2, Vec2};

use super::Member;
use super::solver::{Contact, Solver};
use crate::broad::bvh::Bvh;
use crate::convex;
use crate::math::aabb::Bounds;
use crate::mover::tuning::{HORDE_AT_REST, HORDE_GAP, HORDE_MARGIN, MAX_HORDE_NEIGHBORS};

/// Its multiples spread evenly round a circle.
const GOLDEN_ANGLE: f32 = 2.399_963;

pub(super) fn find(members: &[Member<'_>], solver: &mut Solver) {
    let reach = |own: &Member<'_>| bounds(&own.shape).moved(own.start).grown(margin(own));
    let boxes: Vec<Aabb> = members.iter().map(reach).collect();
    // The world's BVH also holds the walls, and its order depends on the world's past.
    let (bvh, mut near) = (Bvh::new(boxes.iter().copied()), Vec::new());
    for (a, area) in (0..).zip(&boxes) {
        near.clear();
        near.extend(bvh.overlapping(*area).take(MAX_HORDE_NEIGHBORS));
        // A pair belongs to the smaller one, which has fewer neighbours. In a pile each takes all
        // that it has seen, since the other may not see it.
        let is_piled = near.len() == MAX_HORDE_NEIGHBORS;
        let rank = |index: u32| (members[index as usize].size.element_sum(), index);
        for &b in near.iter().filter(|&&b| a != b && (is_piled || rank(a) < rank(b))) {
            between(members, a, b).into_iter().for_each(|contact| solver.add(contact));
        }
    }
}

fn margin(member: &Member<'_>) -> f32 {
    HORDE_MARGIN * member.size.min_element()
}

fn between(members: &[Member<'_>], a: u32, b: u32) -> Option<Contact> {
    let (first, second) = (&members[a as usize], &members[b as usize]);
    let size = first.size.max_element().min(second.size.max_element());
    // Those in one spot would all part along one line, so each pair gets a direction of its own.
    let jitter = match first.start == second.start {
        true => (direction(b) - direction(a)) * (HORDE_GAP * size),
        false => Vec2::ZERO,
    };
    let pose = Pose::new(second.start - first.start + jitter, second.collider.pose().rotation);
    let other = View { pose: Some(pose), ..second.shape };
    let manifold =
        convex::contact::<Dynamic, Dynamic>(&first.shape, &other, margin(first) + margin(second))?;
    let [area_a, area_b] = [first, second].map(|own| own.size.as_dvec2().element_product());
    let (depth, gap) = (manifold.depth + manifold.normal.dot(jitter), HORDE_GAP * size);
    Some(Contact {
        a,
        b,
        normal: manifold.normal,
        // Two that are apart need no push, however narrow their gap is.
        depth: if depth < 0.0 { (depth + gap).min(0.0) } else { depth + gap },
        share: if area_a == area_b { 0.5 } else { (area_b / (area_a + area_b)) as f32 },
        at_rest: HORDE_AT_REST * size,
    })
}

fn direction(index: u32) -> Vec2 {
    Rot2::from_angle(index as f32 * GOLDEN_ANGLE).direction()
}
