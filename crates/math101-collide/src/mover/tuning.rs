//! The mover's factors. None is in metres or pixels: each one's first words say what it scales.
//!
//! The *skin width* is the gap that a mover keeps to surfaces, so that rounding never puts it
//! inside one. The *size* is the larger of its width and height.

use crate::math::tolerance::{CONTACT_TOLERANCE, PARALLEL_NORMALS, POINT_ERROR, ROUNDING_ERROR};

// The skin width.

/// The shape's smaller side over its skin width, which is then too thin to see.
pub(super) const SIDE_PER_SKIN: f32 = 2000.0;

/// A thinner shape gets the skin of one with this ratio of sides, so that a segment has one too.
pub(super) const MAX_ASPECT_RATIO: f32 = 8.0;

/// × the largest coordinate: the least skin width, which is twice the error of a move there.
pub(super) const MIN_SKIN: f32 = 2.0 * POINT_ERROR;

/// × the skin: how deep in a surface the mover still only touches it, as in an exact opening.
pub(super) const SLOP: f32 = 0.25;

/// × the skin: a mover that is this close to a surface stays put, or rounding would make it jitter.
pub(super) const AT_REST: f32 = 1.25;

/// × the skin: how far away a surface still counts as the ground, a wall or a ceiling.
pub(super) const CONTACT_RANGE: f32 = 2.0;

/// × the skin: a gap that has shrunk to less than this is restored after the slide.
pub(super) const THIN_SKIN: f32 = 0.5;

/// × the skin: the gap that it is restored to.
pub(super) const RESTORED_SKIN: f32 = 0.75;

/// × the skin: how far short of that the push may leave any one surface.
pub(super) const RESTORE_SLOP: f32 = 1.0 / 64.0;

/// × the skin: the longest push that restores it.
pub(super) const MAX_RESTORE: f32 = 1.75;

/// The tangent of the angle within which such a push counts as coming from the ground alone.
pub(super) const GROUND_PUSH_TAN: f32 = 1.0 / 64.0;

/// × the skin: the overlap that the skin alone can explain, in an opening of the mover's own size.
pub(super) const SQUEEZE: f32 = 1.5;

/// The size over the overlap that `fits` always allows.
pub(super) const SIZE_PER_FIT: f32 = 1000.0;

const _: () = {
    // A restored gap is neither thin again nor too wide to rest at.
    assert!(SLOP < THIN_SKIN);
    assert!(THIN_SKIN < RESTORED_SKIN - RESTORE_SLOP);
    assert!(RESTORED_SKIN <= 1.0);
    // A mover at rest finds the surface that it rests on, and can still squeeze past it.
    assert!(1.0 < AT_REST);
    assert!(AT_REST < SQUEEZE);
    assert!(SQUEEZE < CONTACT_RANGE);
    assert!(MAX_RESTORE >= RESTORED_SKIN + SLOP);
    // A query that is as large as the mover resolves even the slop of the thinnest skin.
    assert!(SLOP / (SIDE_PER_SKIN * MAX_ASPECT_RATIO) > CONTACT_TOLERANCE);
};

// Sliding.

/// × the skin: how far a cast looks past the end of a move, so that short moves keep the skin.
pub(super) const LOOKAHEAD: f32 = 4.0;

/// × the skin: added to the area whose edges are gathered for a slide.
pub(super) const CACHE_MARGIN: f32 = 16.0;

/// × the motion: how far a deflection is expected to take a mover out of its way. Beyond that, a
/// cast gathers its own edges.
pub(super) const CACHE_STRAY: f32 = 0.5;

/// × the mover's width plus height: the same of the largest area that is gathered at once.
pub(super) const MAX_GATHERED: f32 = 8.0;

/// × the distance to a hit: its error. Where that is more than the skin, the cast is repeated.
pub(super) const CAST_ERROR: f32 = CONTACT_TOLERANCE + ROUNDING_ERROR;

/// × the distance to a hit: where the repeated cast starts.
pub(super) const RECAST_AT: f32 = 0.99;

/// The least cosine between a move and what it hits, since the skin is divided by it.
pub(super) const MIN_APPROACH_COS: f32 = f32::EPSILON;

/// The sine of the angle above which a motion presses into a surface.
pub(super) const PRESSING_SIN: f32 = 1e-4;

const _: () = {
    assert!(LOOKAHEAD > AT_REST);
    assert!(CACHE_MARGIN > LOOKAHEAD + CONTACT_RANGE + MAX_RESTORE);
    assert!(RECAST_AT < 1.0 - CAST_ERROR);
    assert!(PRESSING_SIN > PARALLEL_NORMALS);
};

// Depenetration.

/// × the deepest penetration: the longest push, on top of the size. Surfaces that are nearly
/// parallel would push the mover far away.
pub(super) const MAX_PUSH: f32 = 2.0;

/// × the size: the step between the distances at which a stuck mover looks for a free position.
pub(super) const SEARCH_STEP: f32 = 0.25;

/// How many such steps it tries, and how many if its centre is inside a solid.
pub(super) const SEARCH_STEPS: u8 = 8;
pub(super) const SEARCH_STEPS_INSIDE: u8 = 64;

// Crushing.

/// × its width: how far a mover steps aside. What covers its centre crushes it.
pub(super) const MAX_SIDESTEP: f32 = 0.5;

/// How many lengths up to that it tries, to either side.
pub(super) const SIDESTEPS: u8 = 4;

/// × the way that it is pressed: how far a wedge may also squeeze it sideways.
pub(super) const MAX_WEDGE_TAN: f32 = 8.0;

// Corner correction.

/// The least cosine between a nudge and the side of the corner that it leads past. A surface that
/// slants more is a slope, which the mover slides along.
pub(super) const CORNER_SIDE_COS: f32 = 0.9;

/// × the motion ahead: the most that the mover may be moving against a nudge, and along with it.
/// Beyond that, it is not heading for the opening.
pub(super) const NUDGE_AGAINST: f32 = 0.5;
pub(super) const NUDGE_ALONG: f32 = 2.0;

// Pushing.

/// × the skin: the gap that a push leaves, so that rounding does not stop the pusher short.
pub(super) const PUSHED_GAP: f32 = AT_REST;

/// × the skin: what a squeezed actor may fall short by. Half a unit in the last place is no more.
pub(super) const ROUNDED_REST: f32 = SLOP / 2.0;

/// × the motion: a push that is tried where the gap at the end of a move does not ask for any.
pub(super) const BLIND_PUSH: f32 = 0.25;

/// × its width: how far a walker may be under an actor and still push it on, in place of lifting it.
pub(super) const CORNER_OVERLAP: f32 = 1.0 / 16.0;

/// The least cosine between a push and the way that a surface turns it. An actor is pushed along a
/// wall at up to twice the pusher's speed, and a collider shoves it at up to four times its own.
pub(super) const MIN_PUSH_COS: f32 = 0.5;
pub(super) const MIN_SHOVE_COS: f32 = 0.25;

/// The same where the actor would otherwise be crushed.
pub(super) const MIN_SQUEEZE_COS: f32 = VERTICAL_SIN;

/// The cosine above which a push is the same as one that has found no room.
pub(super) const SAME_PUSH_COS: f32 = 0.9;

// Walking.

/// The default steepest slope in radians. It is just over 45°, which many tiles have.
pub(super) const DEFAULT_SLOPE: f32 = core::f32::consts::FRAC_PI_4 + 0.02;

/// The steepest slope that can be set: 89°. Walking divides by its cosine.
pub(super) const MAX_SLOPE: f32 = 1.553;

/// Radians added to the steepest slope, so that rounding cannot put just that angle over it.
pub(super) const SLOPE_MARGIN: f32 = 0.001;

/// A longer step height or reach is clamped to this, so that casts by it stay in range.
pub(super) const MAX_REACH: f32 = 1e30;

/// The sine of the angle within which a surface counts as a vertical wall.
pub(super) const VERTICAL_SIN: f32 = 0.01;

/// × the sideways motion: the upward part that rounding gives a level move where `up` is slanted.
pub(super) const JUMP_THRESHOLD: f32 = PARALLEL_NORMALS;

/// Into how many strides a move as long as the size is split, to find each tread of a stair.
pub(super) const STRIDES_PER_SIZE: f32 = 4.0;

/// × the size: the longest move forwards while climbing a step.
pub(super) const MAX_STEP_ADVANCE: f32 = 1.0 / 16.0;

/// × the skin: the shortest one, which gets a flat foot over the step however slowly it walks.
pub(super) const MIN_STEP_ADVANCE: f32 = 3.0;

/// × the skin: how far in from a step's edge its top is probed. The probe starts twice as far up.
pub(super) const LEDGE_INSET: f32 = 2.0;

/// × the skin: the length of that probe.
pub(super) const LEDGE_PROBE: f32 = 8.0;

/// × the skin: how far from a platform's plane a hit is still on that platform.
pub(super) const PLATFORM_THICKNESS: f32 = 4.0;

/// × a member's size: how far round it a horde looks for neighbours that a push could reach.
pub(super) const HORDE_MARGIN: f32 = 1.0 / 8.0;

/// × the smaller one's size: the gap that two members are pushed to, so that they do not touch.
pub(super) const HORDE_GAP: f32 = 1.0 / 1024.0;

/// × the size: a smaller push is left out, so that a horde with room comes to rest.
pub(super) const HORDE_AT_REST: f32 = HORDE_GAP / 8.0;

/// × a member's size: the longest push in one call, unless its own overlap is deeper. Along a chain
/// the pushes add up, and a wave that spawns in one spot would fling those at its rim.
pub(super) const MAX_HORDE_PUSH: f32 = 0.5;

/// A member is pushed by at most this many at once, so that a pile takes linear time.
pub(super) const MAX_HORDE_NEIGHBORS: usize = 24;

/// How often a horde is solved and slid. The first round only finds the walls.
pub(super) const HORDE_ROUNDS: usize = 2;

/// The most passes over a horde's contacts in a round.
pub(super) const HORDE_ITERATIONS: usize = 16;

/// Each contact corrects this many times its overlap, which spreads a push faster. At 2 the solver
/// would not converge.
pub(super) const HORDE_RELAXATION: f32 = 1.5;

const _: () = {
    assert!(MAX_SLOPE + SLOPE_MARGIN + VERTICAL_SIN < core::f32::consts::FRAC_PI_2);
    // Each must get past the gap that the mover rests at.
    assert!(MIN_STEP_ADVANCE > SQUEEZE);
    assert!(PLATFORM_THICKNESS > CONTACT_RANGE);
    assert!(LEDGE_PROBE > 2.0 * LEDGE_INSET);
};
