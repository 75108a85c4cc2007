//! Boolean operations and offsets of whole shapes, and of the parts round an edit.

use alloc::vec::Vec;

use math101_core::raw::AsView;
use math101_core::{Aabb, Pose, Shape, Vec2};

use super::Edit;
use super::operand::{Operand, check_range};
use crate::composite::compound::{Compound, CompoundError, check_finite, check_size};
use crate::composite::part_set::PartSet;
use crate::math::aabb::Bounds;
use crate::math::tolerance::MAX_SCALE_RATIO;
use crate::polygon::boolean::flatten::flatten;
use crate::polygon::boolean::offset::{Corners, MITRE_LIMIT, grow, stroke};
use crate::polygon::boolean::{BooleanError, Operation, Region, Weld, even_odd_parts};

impl Compound {
    /// The solid that `rings` go round an odd number of times: any number of islands, holes, and
    /// islands in holes. Needs the `booleans` feature.
    ///
    /// The rings may come in any order, run either way, and cross themselves and each other. No
    /// rings give an [empty](Self::is_empty) compound.
    ///
    /// ```
    /// # use math101_collide::prelude::*;
    /// let bow_tie = vec![vec2(0.0, 0.0), vec2(0.0, 4.0), vec2(4.0, 0.0), vec2(4.0, 4.0)];
    /// assert_eq!(Compound::from_rings(&[bow_tie])?.area(), 8.0);
    /// # Ok::<(), math101_collide::CompoundError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there are rings but they enclose no area, a point is not finite, or there are too many
    /// points or crossings.
    #[doc(alias("make_valid", "even_odd", "multipolygon"))]
    pub fn from_rings(rings: &[Vec<Vec2>]) -> Result<Self, CompoundError> {
        check_size(rings.iter().map(Vec::len).sum())?;
        for (ring, points) in rings.iter().enumerate() {
            check_finite(points, |index| CompoundError::RingNotFinite { ring, index })?;
        }
        let compound = Self::of_result(even_odd_parts(rings))?;
        if compound.is_empty() && !rings.is_empty() {
            Err(CompoundError::Flat)
        } else {
            Ok(compound)
        }
    }

    /// A line through `points` that is `width` thick: a road, a tunnel or a brush stroke. Needs the
    /// `booleans` feature.
    ///
    /// It reaches half its width past each end. To close it, repeat the first point at the end.
    ///
    /// ```
    /// # use math101_collide::{Corners, prelude::*};
    /// let bend = [vec2(0.0, 0.0), vec2(4.0, 0.0), vec2(4.0, 4.0)];
    /// assert_eq!(Compound::from_thick_line(&bend, 2.0, Corners::Sharp)?.area(), 20.0);
    /// # Ok::<(), math101_collide::CompoundError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no point, the width is not positive, anything is not finite, or there are too
    /// many points or crossings.
    #[doc(alias("stroke", "offset_polyline", "buffer"))]
    pub fn from_thick_line(
        points: &[Vec2],
        width: f32,
        corners: Corners,
    ) -> Result<Self, CompoundError> {
        check_size(points.len())?;
        check_finite(points, |index| CompoundError::NotFinite { index, hole: None })?;
        let dots = points.iter().map(|&point| Aabb::from_ordered(point, point));
        let bounds = dots.reduce(|a, b| a.union(&b)).ok_or(CompoundError::Empty)?;
        check_distance(&bounds, width)?;
        if width <= 0.0 {
            return Err(CompoundError::NoArea);
        }
        Self::of_result(stroke(points, width / 2.0, corners))
    }

    /// A copy whose surface is moved outwards by `distance`, or inwards if that is negative. Needs
    /// the `booleans` feature.
    ///
    /// Holes may close, and thin places may part. The result may be [empty](Self::is_empty).
    ///
    /// ```
    /// # use math101_collide::{Corners, prelude::*};
    /// let arm = |x: f32, y: f32| Aabb::from_corners(Vec2::ZERO, vec2(x, y));
    /// let ell = Compound::new([arm(9.0, 4.0), arm(4.0, 9.0)])?;
    /// assert_eq!(ell.grown(-1.0, Corners::Sharp)?.area(), 24.0);
    /// assert!(ell.grown(-3.0, Corners::Round)?.is_empty());
    /// # Ok::<(), math101_collide::CompoundError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the distance is not finite, or there would be too many points or crossings.
    #[doc(alias("offset", "inflate", "deflate", "shrink", "buffer", "offset_polygon"))]
    pub fn grown(&self, distance: f32, corners: Corners) -> Result<Self, CompoundError> {
        check_distance(&self.bounds, distance)?;
        if distance == 0.0 {
            return Ok(self.clone());
        }
        let own = Operand::new(&PartSet::of_compound(self), None)?;
        Self::of_result(grow(&Region::of_parts(&own.parts), distance, corners))
    }

    /// The edit that adds `shape` or takes it away, where this compound stands at `pose`.
    ///
    /// It replaces the parts near the shape. Their edges with the other parts are out of its reach
    /// and keep their bits, so no seam opens.
    pub(crate) fn plan(
        &self,
        pose: Option<Pose>,
        operation: Operation,
        shape: &PartSet<'_>,
    ) -> Result<Edit, CompoundError> {
        let shape = Operand::new(shape, pose)?.solid()?;
        let mut removed = shape.parts_near(self);
        let flat = |&index: &u32| flatten(&self.parts[index as usize].view(), None);
        if operation == Operation::Union {
            removed.retain(|&index| !matches!(flat(&index), Some(Shape::Segment(_))));
        } else if removed.is_empty() {
            return Ok(Edit::default());
        }
        let old: Vec<Shape> = removed.iter().filter_map(flat).collect();
        let added = combine_parts(&old, &self.bounds, operation, &shape)?;
        check_size(self.parts.len() - removed.len() + added.len())?;
        Ok(Edit { removed, added })
    }

    fn of_result(parts: Result<Vec<Shape>, BooleanError>) -> Result<Self, CompoundError> {
        let parts = parts.map_err(CompoundError::of_boolean)?;
        check_size(parts.len()).map(|()| Self::of_parts(parts))
    }
}

/// A boolean operation on two whole shapes, in world space.
pub(crate) fn combine(
    a: &PartSet<'_>,
    operation: Operation,
    b: &PartSet<'_>,
) -> Result<Compound, CompoundError> {
    let (a, b) = (Operand::new(a, None)?, Operand::new(b, None)?);
    // The result of another operation may be empty, and can still go into this one.
    let b = if b.parts.is_empty() { b } else { b.solid()? };
    Compound::of_result(Ok(combine_parts(&a.parts, &a.bounds, operation, &b)?))
}

/// `parts` are flattened, and belong to a solid with these `bounds`.
fn combine_parts(
    parts: &[Shape],
    bounds: &Aabb,
    operation: Operation,
    shape: &Operand,
) -> Result<Vec<Shape>, CompoundError> {
    let (own, other) = (bounds.magnitude(), shape.bounds.magnitude());
    if !(parts.is_empty() || shape.parts.is_empty())
        && own.max(other) / MAX_SCALE_RATIO > own.min(other)
    {
        return Err(CompoundError::OutOfScale);
    }
    let distance = shape.weld_distance(bounds);
    let weld = Weld { distance, is_allowed: &shape.proximity(2.0 * distance) };
    Region::of_parts(parts)
        .combine(operation, &Region::of_parts(&shape.parts).rings, &weld)
        .map_err(CompoundError::of_boolean)
}

/// The longest mitre must be in range too.
fn check_distance(bounds: &Aabb, distance: f32) -> Result<(), CompoundError> {
    check_range(&bounds.grown(MITRE_LIMIT * distance.abs())).map_err(|_| CompoundError::BadDistance)
}
