use super::{Aabb, Capsule, Circle, Polygon, Segment};
use crate::raw::{AsView, View};

/// A convex shape whose kind is chosen at run time, for keeping different kinds in one list.
///
/// ```
/// # use math101_core::prelude::*;
/// let shapes: [Shape; 2] = [
///     Segment::new(Vec2::ZERO, Vec2::X).into(),
///     Aabb::from_min_size(Vec2::ZERO, vec2(2.0, 3.0)).into(),
/// ];
/// assert_eq!(shapes.iter().map(Shape::area).sum::<f32>(), 6.0);
/// ```
#[doc(alias("SharedShape", "Shape2D"))]
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Shape {
    /// A disc.
    Circle(Circle),
    /// An axis-aligned box.
    Aabb(Aabb),
    /// A line between two points.
    Segment(Segment),
    /// A segment grown by a radius.
    Capsule(Capsule),
    /// A convex polygon.
    Polygon(Polygon),
}

macro_rules! kinds {
    ($($kind:ident),*) => {
        $(impl From<$kind> for Shape {
            #[inline]
            fn from(shape: $kind) -> Self {
                Self::$kind(shape)
            }
        })*

        impl AsView for Shape {
type Kind = crate::raw::Dynamic;

            #[inline]
            fn view(&self) -> View<'_> {
                match self {
                    $(Self::$kind(shape) => shape.view(),)*
                }
            }
        }
    };
}

kinds!(Circle, Aabb, Segment, Capsule, Polygon);
