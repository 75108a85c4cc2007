//! The convex shapes, and what they all can do.

mod aabb;
mod any;
pub(crate) mod hull;
mod measure;
mod outline;
mod polygon;
mod posed;
mod round;

pub use aabb::Aabb;
pub use any::Shape;
use glam::Vec2;
pub use outline::PolygonError;
pub use polygon::Polygon;
pub use posed::Posed;
pub use round::{Capsule, Circle, Segment};

use crate::Pose;
use crate::raw::{Lend, View};

/// Any convex shape: one of the five shape types, a [`Shape`], or either one `.at(pose)`.
///
/// Use it as a bound, to write a function that takes them all. It cannot be implemented outside
/// this crate.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a convex shape",
    note = "pass a `Circle`, `Aabb`, `Segment`, `Capsule`, `Polygon` or `Shape`, or one of them `.at(pose)`"
)]
pub trait Convex: Lend {}

impl<S: Convex + ?Sized> Convex for &S {}

impl<S: Lend + ?Sized> Lend for &S {
    #[inline]
    fn view(&self) -> View<'_> {
        S::view(self)
    }
}

// Inherent methods, so that no trait has to be imported to call them.
macro_rules! measures {
    () => {
        /// The area, rounding included.
        #[must_use]
        pub fn area(&self) -> f32 {
            measure::area(&self.view())
        }

        /// The centre of mass at even density; the middle, where there is no area.
        #[must_use]
        pub fn centroid(&self) -> Vec2 {
            measure::centroid(&self.view())
        }

        /// The smallest upright box that holds the shape.
        #[inline]
        #[must_use]
        pub fn bounds(&self) -> Aabb {
            measure::bounds(&self.view())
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

            measures!();
        }
    )*};
}

convex!(Circle, Aabb, Segment, Capsule, Polygon, Shape);

impl<S: Convex> Convex for Posed<'_, S> {}

impl<S: Convex> Posed<'_, S> {
    measures!();
}
