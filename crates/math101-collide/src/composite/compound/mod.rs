#[cfg(feature = "booleans")]
mod edit;
mod error;
#[cfg(feature = "serde")]
mod saved;
mod split;
mod surface;

use alloc::vec::Vec;
use core::fmt;

#[cfg(feature = "booleans")]
pub(crate) use edit::{Edit, combine};
pub use error::CompoundError;
use math101_core::glam::DVec2;
use math101_core::raw::{AsView, Mass};
use math101_core::{Aabb, Affine2, Segment, Shape, TransformError, Vec2};
use surface::Surface;

use crate::broad::obb_tree::{self, Obb};
use crate::math::aabb::Bounds;
use crate::polygon::decompose::decompose;

#[cfg(feature = "booleans")]
type PartTree = obb_tree::EditableObbTree;
#[cfg(not(feature = "booleans"))]
type PartTree = obb_tree::ObbTree;

/// A concave shape, made of convex parts. It goes into every query, and acts as one solid.
///
/// ```
/// # use math101_collide::prelude::*;
/// let corners = [(0, 0), (3, 0), (3, 3), (2, 3), (2, 1), (1, 1), (1, 3), (0, 3)];
/// let cup = Compound::from_outline(&corners.map(|(x, y)| vec2(x as f32, y as f32)), &[])?;
/// assert_eq!((cup.parts().len(), cup.area()), (3, 7.0));
///
/// let drop = raycast(&Ray::new(vec2(1.5, 9.0), Vec2::NEG_Y, 99.0), &cup).unwrap();
/// assert_eq!(drop.point, vec2(1.5, 1.0));
/// # Ok::<(), math101_collide::CompoundError>(())
/// ```
#[doc(alias("concave", "CompositeCollider2D", "PolygonCollider2D", "CollisionPolygon2D"))]
#[derive(Clone)]
pub struct Compound {
    parts: Vec<Shape>,
    tree: PartTree,
    surface: Surface,
    bounds: Aabb,
}

impl Compound {
    /// The most shapes, or points, that one compound can be made from.
    pub const MAX_PARTS: usize = 1 << 22;

    /// The most pairs of edges that may cross or touch in one boolean operation.
    pub const MAX_CROSSINGS: usize = crate::polygon::MAX_CROSSINGS;

    /// The union of convex shapes, which may touch, overlap or lie apart. They keep their order.
    ///
    /// # Errors
    ///
    /// If there are none or too many, or one has a negative radius, a NaN or an infinity.
    pub fn new(shapes: impl IntoIterator<Item = impl Into<Shape>>) -> Result<Self, CompoundError> {
        let shapes = shapes.into_iter();
        check_size(shapes.size_hint().0)?;
        let parts: Vec<Shape> = shapes.take(Self::MAX_PARTS + 1).map(Into::into).collect();
        check_size(parts.len())?;
        if let Some(index) = parts.iter().position(has_negative_radius) {
            return Err(CompoundError::NegativeRadius { index });
        }
        if let Some(index) = parts.iter().position(|part| !part.bounds().is_in_range()) {
            return Err(CompoundError::NotFinite { index, hole: None });
        }
        if parts.is_empty() { Err(CompoundError::Empty) } else { Ok(Self::of_parts(parts)) }
    }

    /// `parts` have been checked. There may be none.
    pub(crate) fn of_parts(mut parts: Vec<Shape>) -> Self {
        parts.shrink_to_fit();
        let tree = PartTree::new(parts.iter().map(|part| Obb::of_view(&part.view())));
        Self { surface: Surface::new(&parts, &tree), bounds: bounds_of(&parts), parts, tree }
    }

    /// A thin wall through `points`, solid from both sides. To close it, repeat the first point at
    /// the end; what it encloses stays empty.
    ///
    /// Part `i` is the segment that starts at point `i`, once repeated points are left out.
    ///
    /// # Errors
    ///
    /// If there are fewer than two different points or too many, or one is not finite.
    #[doc(alias("Polyline", "chain", "b2CreateChain", "EdgeCollider2D", "ConcavePolygonShape2D"))]
    pub fn from_polyline(points: &[Vec2]) -> Result<Self, CompoundError> {
        check_size(points.len())?;
        check_finite(points, |index| CompoundError::NotFinite { index, hole: None })?;
        let steps = points.windows(2).filter(|ends| ends[0] != ends[1]);
        Self::new(steps.map(|ends| Segment::new(ends[0], ends[1])))
    }

    /// The solid inside `outer` and outside `holes`, broken into few convex polygons.
    ///
    /// Each ring may run either way, repeat points and have collinear ones. Rings may touch
    /// themselves and each other, at points or along edges.
    ///
    /// # Errors
    ///
    /// If a ring crosses itself or another, or a hole is not inside; the error says where. Also if
    /// there is no area, there are too many points, or one is not finite.
    #[doc(alias("convex_decomposition", "decompose_polygon_in_convex"))]
    pub fn from_outline(outer: &[Vec2], holes: &[Vec<Vec2>]) -> Result<Self, CompoundError> {
        check_size(outer.len() + holes.iter().map(Vec::len).sum::<usize>())?;
        check_finite(outer, |index| CompoundError::NotFinite { index, hole: None })?;
        for (hole, points) in holes.iter().enumerate() {
            check_finite(points, |index| CompoundError::NotFinite { index, hole: Some(hole) })?;
        }
        Self::new(decompose(outer, holes).map_err(CompoundError::of_outline)?)
    }

    /// A copy that is scaled, sheared, mirrored, turned or moved, as by [`Shape::transformed`].
    ///
    /// # Errors
    ///
    /// If a part has a radius and the scale is uneven, or the result is not finite.
    pub fn transformed(&self, transform: impl Into<Affine2>) -> Result<Self, TransformError> {
        let transform = transform.into();
        self.mapped(&|part| part.transformed(transform))
    }

    /// The same as [`transformed`](Self::transformed), but round parts that are scaled unevenly
    /// become polygons, as by [`Shape::stretched`].
    ///
    /// # Errors
    ///
    /// If the result is not finite.
    pub fn stretched(&self, transform: impl Into<Affine2>) -> Result<Self, TransformError> {
        let transform = transform.into();
        self.mapped(&|part| part.stretched(transform))
    }

    fn mapped(
        &self,
        map: &dyn Fn(&Shape) -> Result<Shape, TransformError>,
    ) -> Result<Self, TransformError> {
        let parts: Vec<Shape> = self.parts().map(map).collect::<Result<_, _>>()?;
        let is_finite = parts.iter().all(|part| part.bounds().is_in_range());
        is_finite.then(|| Self::of_parts(parts)).ok_or(TransformError::NotFinite)
    }

    /// Whether it has no parts, as when all of it was carved away. It then touches nothing.
    #[must_use]
    pub const fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    /// The convex parts. A result's `.part` counts in this order.
    pub fn parts(&self) -> impl ExactSizeIterator<Item = &Shape> + DoubleEndedIterator + Clone {
        self.parts.iter()
    }

    /// The part that a result's `.part` names.
    #[must_use]
    pub fn part(&self, part: u32) -> Option<&Shape> {
        self.parts.get(part as usize)
    }

    /// The smallest axis-aligned box that holds all parts. With none, it is the origin.
    #[must_use]
    pub const fn bounds(&self) -> Aabb {
        self.bounds
    }

    /// The area of all parts. Where parts overlap, it counts twice, here and in the other measures.
    #[must_use]
    pub fn area(&self) -> f32 {
        self.mass().area as f32
    }

    /// The centre of mass at even density; the middle, where there is no area.
    #[must_use]
    pub fn centroid(&self) -> Vec2 {
        self.mass().centroid.as_vec2()
    }

    /// The moment of inertia about the centroid, at a density of 1.
    #[must_use]
    pub fn inertia(&self) -> f32 {
        self.mass().inertia as f32
    }

    /// Over the parts.
    #[inline]
    pub(super) const fn tree(&self) -> &PartTree {
        &self.tree
    }

    #[inline]
    pub(super) const fn surface(&self) -> &Surface {
        &self.surface
    }

    fn mass(&self) -> Mass {
        let masses = || self.parts.iter().map(|part| Mass::of(&part.view()));
        let middle = self.bounds.center().as_dvec2();
        let (area, moment) = masses().fold((0.0, DVec2::ZERO), |(area, moment), part| {
            (area + part.area, moment + (part.centroid - middle) * part.area)
        });
        let centroid = if area == 0.0 { middle } else { middle + moment / area };
        let about_centroid = |part: Mass| {
            let lever = part.centroid - centroid;
            part.inertia + part.area * lever.dot(lever)
        };
        Mass { area, centroid, inertia: masses().map(about_centroid).sum() }
    }
}

/// Queries clamp a negative radius to 0. `Compound` and `World` reject it.
pub(crate) fn has_negative_radius(shape: &Shape) -> bool {
    match shape {
        Shape::Circle(circle) => circle.radius < 0.0,
        Shape::Capsule(capsule) => capsule.radius < 0.0,
        Shape::Polygon(polygon) => polygon.radius() < 0.0,
        _ => false,
    }
}

fn check_size(count: usize) -> Result<(), CompoundError> {
    if count > Compound::MAX_PARTS { Err(CompoundError::TooLarge) } else { Ok(()) }
}

/// `error` takes the index of the first point that is not finite.
fn check_finite(
    points: &[Vec2],
    error: impl FnOnce(usize) -> CompoundError,
) -> Result<(), CompoundError> {
    let index = points.iter().position(|&point| !Aabb::from_corners(point, point).is_in_range());
    index.map(error).map_or(Ok(()), Err)
}

fn bounds_of(parts: &[Shape]) -> Aabb {
    let bounds = parts.iter().map(Shape::bounds).reduce(|a, b| a.union(&b));
    bounds.unwrap_or(Aabb::from_ordered(Vec2::ZERO, Vec2::ZERO))
}

impl PartialEq for Compound {
    fn eq(&self, other: &Self) -> bool {
        self.parts == other.parts
    }
}

impl fmt::Debug for Compound {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Compound").field("parts", &self.parts).finish()
    }
}
