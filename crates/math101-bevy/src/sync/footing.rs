//! Where a character stands, when that is not just where its transform says.

use math101_collide::{self as collide, Geometry, Pose, Rot2, Vec2};

use super::hierarchy::Frame;
use crate::character::Character;
use crate::colliders::Source;

/// Whether it stays where its last slide ended, although its global transform may say otherwise.
///
/// Under a parent the two differ by rounding, which must not count as a move. And on the ground, the
/// ground carries it: were it to follow its parent too, a level that moves would move it twice.
pub(super) fn stays(character: &Character, source: &Source, frame: &Frame) -> bool {
    let is_held = frame.origin() == source.seen || character.ground().is_some();
    frame.origin().local == source.seen.local && (source.is_adrift || frame.depth > 1 && is_held)
}

/// The move that keeps a new shape from sinking into a one-way platform, which would let it fall
/// through. Solid ground pushes it out by itself.
pub(super) fn lift(
    character: &Character,
    before: &collide::Collider,
    geometry: &Geometry,
    pose: Pose,
) -> Vec2 {
    let (Some(up), Geometry::Shape(old), Geometry::Shape(new)) =
        (character.platform_normal(), before.geometry(), geometry)
    else {
        return Vec2::ZERO;
    };
    // Turned so that up is along x.
    let level = Rot2::from_direction(up).inverse();
    let lowest = |shape: &collide::Shape, turn: Rot2| {
        shape.at(Pose::new(Vec2::ZERO, level * turn)).bounds().min().x
    };
    let growth = lowest(old, before.pose().rotation) - lowest(new, pose.rotation);
    let raised = (pose.position - before.pose().position).dot(up).max(0.0);
    up * (growth - raised).max(0.0)
}
