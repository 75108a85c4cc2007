//! Every tolerance of the queries. The mover's own are in `mover/tuning.rs`.
//!
//! None is in metres or pixels. Each is a factor, and its first line says of what. One `f32`
//! operation errs by at most ε / 2 of its result, so the factors count operations. They are a
//! budget and not a proof: the referee in `benches/referee` checks the outcome.
//!
//! A pair's *extent* is the largest length that a query on it meets: a size, the offset between
//! the shapes, or their radii.

const EPSILON: f32 = f32::EPSILON;

// Ranges.

/// Lengths from here up count as infinite, so that a query can add a few without overflow.
pub(crate) const MAX_LENGTH: f32 = 1e37;

/// The largest overlap of two boxes on one axis for which the general path's sums, of their sizes
/// and their offset, stay under [`MAX_LENGTH`].
pub(crate) const MAX_BOX_OVERLAP: f32 = MAX_LENGTH / 8.0;

/// A larger margin is clamped to this, so that a box grown by it is still in range.
pub(crate) const MAX_MARGIN: f32 = 1e36;

/// The fast path squares lengths in `f32`. Below this, a square could underflow.
pub(crate) const FAST_MIN_LENGTH: f32 = 1e-15;

/// Above this, a square could overflow.
pub(crate) const FAST_MAX_LENGTH: f32 = 1e15;

const _: () = {
    assert!((32.0 * MAX_LENGTH).is_finite());
    assert!(2.0 * MAX_MARGIN < MAX_LENGTH);
    assert!((FAST_MIN_LENGTH * FAST_MIN_LENGTH).is_normal());
    assert!((FAST_MAX_LENGTH * FAST_MAX_LENGTH).is_normal());
};

// The general path.

/// × a coordinate: the error of a point that was posed or moved. That takes four operations.
pub(crate) const POINT_ERROR: f32 = 2.0 * EPSILON;

/// × the extent: the error of a distance within a query, which lies between two posed points.
pub(crate) const ROUNDING_ERROR: f32 = 2.0 * POINT_ERROR;

/// × both sizes plus the radii: the error of a gap along a rounded normal. It is
/// [`ROUNDING_ERROR`] for shapes that touch, whose offset is within their sizes.
pub(crate) const GAP_ERROR: f32 = ROUNDING_ERROR;

/// × the extent: how near to a surface a cast counts as touching it. It covers the cast that
/// stopped there, the move to there, and this cast. [`POINT_ERROR`] of the position comes on top.
pub(crate) const CONTACT_TOLERANCE: f32 = 3.0 * ROUNDING_ERROR;

/// The sine of the smallest angle between a path and an edge: two unit vectors, each with a
/// [`POINT_ERROR`].
pub(crate) const PARALLEL_TO_PATH: f32 = 2.0 * POINT_ERROR;

/// × both shapes' reach: the error of a distance in a time of impact, which first rounds both
/// poses from `f64`.
pub(crate) const TOI_ERROR: f32 = 2.0 * ROUNDING_ERROR;

/// × the shorter of two edges in contact: how far a feature id favours the second shape's vertex.
/// It is far above rounding, so that ids hold still while a stack settles.
pub(crate) const FEATURE_ID_BIAS: f32 = 1.0 / 64.0;

/// × the extent: what `docs/conventions.md` promises for depths and distances.
const PROMISED_ACCURACY: f32 = 32.0 * EPSILON;

const _: () = {
    // A gap that is snapped to zero, or a cast that stops at a touch, keeps the promise.
    assert!(ROUNDING_ERROR + GAP_ERROR <= PROMISED_ACCURACY);
    assert!(ROUNDING_ERROR + CONTACT_TOLERANCE <= PROMISED_ACCURACY);
    // A time of impact takes as touching whatever a sweep stopped at.
    assert!(2.0 * TOI_ERROR >= CONTACT_TOLERANCE);
};

// The fast path. It must give up wherever the general path could decide otherwise.

/// × the sum of all lengths in play: values that are closer count as a tie. It is the sum of the
/// errors asserted below, rounded up to a power of two.
pub(crate) const TIE_TOLERANCE: f32 = 32.0 * EPSILON;

/// × a ray's origin: added to the tie tolerance, since a ray touches from farther away where
/// coordinates are large. It is doubled because the general path measures at the shape.
pub(crate) const ORIGIN_ERROR: f32 = 2.0 * POINT_ERROR;

/// × a bounding circle's radius. Slack costs only a full query, so this is generous.
pub(crate) const OUTER_CIRCLE_SCALE: f32 = 1.001;

/// × an inscribed circle's radius, likewise.
pub(crate) const INNER_CIRCLE_SCALE: f32 = 0.999;

const _: () = {
    // Both paths round, and the general one also snaps small gaps and casts to a touch.
    assert!(TIE_TOLERANCE > 2.0 * ROUNDING_ERROR + GAP_ERROR);
    assert!(TIE_TOLERANCE > 2.0 * ROUNDING_ERROR + CONTACT_TOLERANCE);
    assert!(OUTER_CIRCLE_SCALE > 1.0 + TIE_TOLERANCE);
    assert!(INNER_CIRCLE_SCALE < 1.0 - TIE_TOLERANCE);
};

// The broad phase. It must keep every pair that the narrow phase could take as touching.

/// × a box's half perimeter plus its largest coordinate: what a box is grown by. It covers the
/// contact tolerance, and the rounding of the box itself.
pub(crate) const AABB_PADDING: f32 = CONTACT_TOLERANCE + ROUNDING_ERROR;

/// × a box's half sizes plus its centre: the same for batches. It is doubled for the half sizes.
pub(crate) const BATCH_PADDING: f32 = 2.0 * AABB_PADDING;

/// × a coordinate: what a grid's search is widened by. The far side of a cell and the searched
/// area may each be off by a padding.
pub(crate) const GRID_PADDING: f32 = 2.0 * AABB_PADDING;

/// × the time at which a cast leaves a box. Entry and exit each take three operations.
pub(crate) const SLAB_ERROR: f32 = 4.0 * EPSILON;

/// What a cast's box is grown by, so that the slab test never multiplies zero by its clamped
/// reciprocal. Times `f32::MAX`, it is far past the end of a sweep.
pub(crate) const MIN_SLAB_SIZE: f32 = 1e-30;

const _: () = {
    assert!(AABB_PADDING >= CONTACT_TOLERANCE + 2.0 * POINT_ERROR);
    assert!(SLAB_ERROR >= 6.0 * EPSILON / 2.0);
    assert!(MIN_SLAB_SIZE * f32::MAX > 1.0);
};

// Polygon operations.

/// × the size of a point set: how far inside the filter's polygon a point must be to be dropped
/// before the exact hull. It covers the edge's direction, both offsets and the dot product.
pub(crate) const HULL_FILTER_MARGIN: f32 = 4.0 * ROUNDING_ERROR;

/// × an edge's length: the error that earlier cuts leave in a vertex, which is kept in `f64`. It
/// allows for thousands of cuts.
pub(crate) const CLIP_ERROR: f64 = 1e-12;

/// × the largest coordinate of a boolean operation: what is thinner than this is welded shut. It is
/// the error between the two sides of a sliver, which are both posed.
#[cfg(feature = "booleans")]
pub(crate) const WELD_DISTANCE: f32 = ROUNDING_ERROR;

/// How many times as far from the origin one shape of a boolean operation may reach as the other.
/// The larger gets 60 bits of the grid, and the smaller needs more than the 24 of an `f32`.
#[cfg(feature = "booleans")]
pub(crate) const MAX_SCALE_RATIO: f32 = (1_u64 << 32) as f32;

/// × the terms of the in-circle determinant: how clearly a flip must improve a triangulation, so
/// that four points on one circle are not flipped back and forth.
pub(crate) const IN_CIRCLE_MARGIN: f64 = 1e-9;

const _: () = {
    // Far above the rounding of `f64`, and far below what an `f32` result can show.
    assert!(CLIP_ERROR > 1000.0 * f64::EPSILON);
    assert!(IN_CIRCLE_MARGIN > 1000.0 * f64::EPSILON);
    assert!(CLIP_ERROR < EPSILON as f64 / 100.0);
    assert!(IN_CIRCLE_MARGIN < EPSILON as f64 / 100.0);
};

// Composite shapes.

/// The sine of the smallest angle between two normals. Both come from rounded edges and may have
/// been rotated there and back, which doubles [`PARALLEL_TO_PATH`].
pub(crate) const PARALLEL_NORMALS: f32 = 2.0 * PARALLEL_TO_PATH;

/// The sine of the angle between a path and an edge below which the time of impact is kept to the
/// edge's own stretch. Above it, the quotient keeps the promised accuracy, and stays exact.
pub(crate) const SHALLOW_APPROACH: f32 = 0.25;

/// The cosine above which two edges are tested for lying on one line: 8°. Their ends decide.
pub(crate) const NEARLY_PARALLEL_COS: f32 = 0.99;

/// × the contact tolerance: how far an edge reaches past a straight or a concave joint, and how deep
/// a cast may start. A point that touches an edge may be off by one along it and by √2 across it.
pub(crate) const JOINT_OVERLAP: f32 = 2.0;

/// × a body's width: how deep it may lie in one edge, and still be stopped by the next. It is far
/// more than a mover ever sinks.
pub(crate) const MAX_SINK: f32 = 1.0 / 64.0;

/// × half a body's width: how deep it may be in both sides of a slot, and still count as fitting in
/// it. A mover is allowed less, so a contact never throws one out of a corridor.
pub(crate) const SNUG_FIT: f32 = 1.0 / 1024.0;

/// × a collider's position: how far that may be from where it was meant to be. Two of them make the
/// widest gap that counts as a seam, which must stay under the overlap that a mover allows.
pub(crate) const POSITION_ERROR: f32 = EPSILON / 2.0;

/// × a tile's size: how far apart two tiles' corners may be and still meet. Each may have been
/// flipped, which rounds it.
pub(crate) const TILE_CORNER_ERROR: f32 = POINT_ERROR;

// Sight.

/// A longer reach is clamped to this, so that an outline's area is finite in `f32`.
pub(crate) const MAX_REACH: f32 = FAST_MAX_LENGTH;

/// × an arc's radius, or the reach if that is less: how far inside the arc its chords may lie.
pub(crate) const CHORD_ERROR: f64 = 0.005;

/// The angle below which a wall is seen edge-on. It is far below what an `f32` result can show, and
/// leaves a wider wall's depth the digits of an `f32`.
pub(crate) const EDGE_ON: f64 = 1e-9;

/// × the terms of a triangle's area: twice what the rounding of its corners can give a flat one.
pub(crate) const FLAT_TRIANGLE: f64 = EPSILON as f64;

/// × the distance to the nearer end of a straight edge: a corner on it that is more exact than this
/// is kept. So a wall of several hundred tiles is one edge, but an endless reach loses nothing near.
pub(crate) const LONG_EDGE: f64 = POINT_ERROR as f64 / 64.0;
