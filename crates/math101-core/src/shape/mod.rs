//! The convex shapes, and the methods that they share.

mod aabb;
pub(crate) mod bounds;
mod capsule;
mod circle;
mod convexity;
mod dynamic;
pub(crate) mod hull;
pub(crate) mod mass;
mod polygon;
mod posed;
pub(crate) mod round;
mod segment;
mod transform;

pub use aabb::Aabb;
pub use capsule::Capsule;
pub use circle::Circle;
pub use convexity::PolygonError;
pub use dynamic::Shape;
pub use polygon::Polygon;
pub use posed::Posed;
pub use segment::Segment;
pub use transform::TransformError;

use glam::{Affine2, Vec2};

use crate::Pose;
use crate::raw::{AsView, Mass, View};

/// Any convex shape: one of the five shape types, a [`Shape`], or either one `.at(pose)`.
///
/// Use it as a bound, to write a function that takes them all. It cannot be implemented outside
/// this crate.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a convex shape",
    note = "pass a `Circle`, `Aabb`, `Segment`, `Capsule`, `Polygon` or `Shape`, or one of them `.at(pose)`"
)]
pub trait Convex: AsView {}

impl<S: Convex + ?Sized> Convex for &S {}

impl<S: AsView + ?Sized> AsView for &S {
    type Kind = crate::raw::Dynamic;

    #[inline]
    fn view(&self) -> View<'_> {
        S::view(self)
    }
}

// Inherent methods, so that no trait has to be imported to call them.
macro_rules! measures {
    () => {
        /// The area, including what the radius adds.
        #[must_use]
        pub fn area(&self) -> f32 {
            Mass::of(&self.view()).area as f32
        }

        /// The centre of mass at uniform density. For a shape with no area, its midpoint.
        #[doc(alias = "center_of_mass")]
        #[must_use]
        pub fn centroid(&self) -> Vec2 {
            mass::centroid(&self.view())
        }

        /// The moment of inertia about the centroid, at a density of 1.
        ///
        /// For a body of a given mass, multiply it by `mass / area`.
        #[doc(alias("moment_of_inertia", "angular_inertia"))]
        #[must_use]
        pub fn inertia(&self) -> f32 {
            Mass::of(&self.view()).inertia as f32
        }

        /// The smallest axis-aligned box that holds the shape.
        #[doc(alias("aabb", "compute_aabb", "bounding_box"))]
        #[inline]
        #[must_use]
        pub fn bounds(&self) -> Aabb {
            bounds::bounds(&self.view())
        }
    };
}

macro_rules! convex {
    ($($shape:ty),*) => {$(
        impl Convex for $shape {}

        impl $shape {
            /// This shape turned and moved by a [`Pose`], or just moved by a [`Vec2`].
            #[inline]
            #[must_use]
            pub fn at(&self, pose: impl Into<Pose>) -> Posed<'_, Self> {
                Posed::new(self, pose.into())
            }

            /// A copy of this shape that is scaled, sheared, mirrored, turned or moved.
            ///
            /// It keeps its kind where it can. A box that is no longer axis-aligned becomes a
            /// polygon, and a polygon that is squashed flat becomes a capsule.
            ///
            /// # Errors
            ///
            /// If the result is not finite, or the shape has a radius and the scale is non-uniform.
            /// [`stretched`](Self::stretched) takes that too.
            ///
            /// ```
            /// # use math101_core::prelude::*;
            /// let ball = Circle::new(Vec2::X, 1.0);
            /// let doubled = ball.transformed(Affine2::from_scale(vec2(-2.0, 2.0)));
            /// assert_eq!(doubled, Ok(Circle::new(vec2(-2.0, 0.0), 2.0).into()));
            /// assert!(ball.transformed(Affine2::from_scale(vec2(2.0, 1.0))).is_err());
            /// ```
            #[doc(alias = "scaled")]
            pub fn transformed(&self, transform: impl Into<Affine2>) -> Result<Shape, TransformError> {
                transform::transformed(&self.clone().into(), transform.into())
            }

            /// The same as [`transformed`](Self::transformed), but a round shape that is scaled
            /// unevenly or sheared becomes a polygon, within 1% of its longer radius.
            ///
            /// # Errors
            ///
            /// If the result is not finite.
            ///
            /// ```
            /// # use math101_core::prelude::*;
            /// let ball = Circle::new(Vec2::ZERO, 1.0);
            /// let squashed = ball.stretched(Affine2::from_scale(vec2(-2.0, 0.5)))?;
            /// assert_eq!(squashed.bounds().size(), vec2(4.0, 1.0));
            /// # Ok::<(), math101_core::TransformError>(())
            /// ```
            #[doc(alias("squash", "flip", "mirror"))]
            pub fn stretched(&self, transform: impl Into<Affine2>) -> Result<Shape, TransformError> {
                transform::stretched(&self.clone().into(), transform.into())
            }

            measures!();
        }
    )*};
}

convex!(Circle, Aabb, Segment, Capsule, Polygon, Shape);

impl<S: Convex> Convex for Posed<'_, S> {}

impl<S: Convex> Posed<'_, S> {
    measures!();
}
