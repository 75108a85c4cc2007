//! Any convex shape as a *core* (a point, segment, box or polygon) plus a radius, for the other
//! math101 crates.
//!
//! Not part of the public API: all of this may change in any release.

use glam::Vec2;

pub use crate::predicates::{distance_to_edge, orientation, zero_between};
#[cfg(feature = "serde")]
pub use crate::saved::{Point, as_unit, exact_length, infallible, vectors};
pub use crate::scalar::{sqrt, sqrt_f32};
pub use crate::shape::bounds::bounds;
pub use crate::shape::hull::hull_polygon;
pub use crate::shape::mass::Mass;
pub use crate::shape::round::arc;
pub use crate::vector_f64::{
    cross, direction_and_length, dot, offset_f64, unit_at_angle, unit_or_zero,
};
use crate::{Polygon, Pose};

/// How many vertices a [`Block`] holds.
pub const LANES: usize = 8;

/// Up to [`LANES`] vertices and their edge normals, as a structure of arrays for SIMD. Unused lanes
/// repeat lane 0.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C, align(16))]
pub struct Block {
    pub x: [f32; LANES],
    pub y: [f32; LANES],
    pub normal_x: [f32; LANES],
    pub normal_y: [f32; LANES],
}

/// A vertex of a counter-clockwise outline, and the outward normal of the edge that starts there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vertex {
    pub point: Vec2,
    pub normal: Vec2,
}

impl Vertex {
    /// The vertex at `from`, with the normal of the edge from there to `to`.
    #[inline]
    pub fn of_edge(from: Vec2, to: Vec2) -> Self {
        Self { point: from, normal: direction_and_length((from - to).perp(), Vec2::NEG_Y).0 }
    }

    /// The index of the edge whose normal has the smallest angle from the x axis. From there on,
    /// the normals of a convex ring are sorted by angle.
    pub fn first_by_angle(ring: &[Self]) -> usize {
        let in_second_half = |edge: usize| is_in_second_half(ring[edge % ring.len()].normal);
        (0..ring.len())
            .find(|&edge| in_second_half(edge + ring.len() - 1) && !in_second_half(edge))
            .unwrap_or(0)
    }

    /// A segment as a ring of two vertices, with one edge for each of its sides.
    #[inline]
    pub fn of_segment(a: Vec2, b: Vec2) -> [Self; 2] {
        let first = Self::of_edge(a, b);
        [first, Self { point: b, normal: -first.normal }]
    }
}

/// Whether the angle of `direction` is in [π, 2π). It tests only signs, so it is exact.
#[inline]
pub fn is_in_second_half(direction: Vec2) -> bool {
    (direction.y < 0.0) | ((direction.y == 0.0) & (direction.x < 0.0))
}

/// An integer key that sorts finite points by x, then y.
#[inline]
pub fn sort_key(point: Vec2) -> u64 {
    let ordered = |value: f32| {
        // Adding zero turns -0 into +0. Flipping the sign bit, and the other bits too if it was
        // set, makes floats sort as unsigned integers.
        let bits = (value + 0.0).to_bits();
        u64::from(bits ^ ((bits.cast_signed() >> 31).cast_unsigned() | 1 << 31))
    };
    ordered(point.x) << 32 | ordered(point.y)
}

/// Each item of a closed ring, paired with the next.
pub fn edges<T: Copy>(ring: &[T]) -> impl Iterator<Item = (T, T)> + Clone {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

/// The area of `ring`, by a triangle fan: positive where it runs counter-clockwise.
pub fn signed_area(ring: &[Vec2]) -> f64 {
    edges(ring).map(|(a, b)| orientation(ring[0], a, b)).sum::<f64>() / 2.0
}

/// A shape without its radius.
///
/// Every variant holds only references. Floats that overlapped the polygon's pointer in the enum
/// would be passed through memory, not in registers.
#[derive(Clone, Copy, Debug)]
pub enum Core<'a> {
    Point(&'a Vec2),
    Segment(&'a Vec2, &'a Vec2),
    Box { min: &'a Vec2, max: &'a Vec2 },
    Polygon(&'a Polygon),
}

impl Core<'_> {
    /// The same, with a point as a segment of no length. It then has two corners of half a turn each.
    #[inline]
    #[must_use]
    pub const fn with_edges(self) -> Self {
        if let Self::Point(point) = self { Self::Segment(point, point) } else { self }
    }

    /// The number of vertices.
    #[inline]
    pub fn count(&self) -> usize {
        match self {
            Self::Point(_) => 1,
            Self::Segment(..) => 2,
            Self::Box { .. } => 4,
            Self::Polygon(polygon) => polygon.count(),
        }
    }

    /// Vertex `index`, which is less than [`Self::count`]. A zero-length edge still has a unit
    /// normal.
    #[inline]
    pub fn vertex(&self, index: usize) -> Vertex {
        let (point, normal) = match *self {
            Self::Point(&point) => (point, Vec2::NEG_Y),
            Self::Segment(&a, &b) => return Vertex::of_segment(a, b)[index % 2],
            Self::Box { min: &min, max: &max } => [
                (min, Vec2::NEG_Y),
                (Vec2::new(max.x, min.y), Vec2::X),
                (max, Vec2::Y),
                (Vec2::new(min.x, max.y), Vec2::NEG_X),
            ][index % 4],
            Self::Polygon(polygon) => return polygon.vertex(index),
        };
        Vertex { point, normal }
    }

    /// The vertices, counter-clockwise.
    pub fn vertices(self) -> impl ExactSizeIterator<Item = Vertex> + Clone {
        (0..self.count()).map(move |index| self.vertex(index))
    }

    /// Each vertex, paired with the next.
    pub fn edges(self) -> impl Iterator<Item = (Vertex, Vertex)> + Clone {
        self.vertices().zip(self.vertices().cycle().skip(1))
    }

    /// The radius of a bounding circle of the vertices, centred on the local origin. It need not be
    /// the smallest.
    #[inline]
    pub fn outer_radius(&self) -> f32 {
        match *self {
            Self::Point(point) => point.abs().element_sum(),
            Self::Segment(a, b) | Self::Box { min: a, max: b } => {
                a.abs().max(b.abs()).element_sum()
            }
            Self::Polygon(polygon) => polygon.outer_radius(),
        }
    }

    /// The radius of a circle that is centred on the local origin and lies inside the core. Minus
    /// infinity where none is known.
    #[inline]
    pub const fn inner_radius(&self) -> f32 {
        match *self {
            Self::Polygon(polygon) => polygon.inner_radius(),
            _ => f32::NEG_INFINITY,
        }
    }

    /// The first vertex, and the greatest Manhattan distance from it to another. A NaN or an
    /// infinity in any vertex propagates to at least one of the two.
    #[inline]
    pub fn anchor_and_size(&self) -> (Vec2, f32) {
        match *self {
            Self::Point(&point) => (point, 0.0),
            Self::Segment(&a, &b) | Self::Box { min: &a, max: &b } => {
                (a, (b - a).abs().element_sum())
            }
            Self::Polygon(polygon) => (polygon.vertex(0).point, polygon.size()),
        }
    }
}

/// A borrowed convex shape with its pose: the form that every query takes.
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    pub core: Core<'a>,
    /// Never negative, but may be NaN.
    pub radius: f32,
    /// `None` where the points are in world space already.
    pub pose: Option<Pose>,
}

impl<'a> View<'a> {
    #[inline]
    pub fn new(core: Core<'a>, radius: f32) -> Self {
        Self { core, radius: if radius < 0.0 { 0.0 } else { radius }, pose: None }
    }
}

/// What is known about a shape's core at compile time, to specialize queries on.
pub trait CoreKind {
    /// An upper bound on the core's edge count, polygons of over [`LANES`] vertices aside. `None`
    /// where the kind of core is known only at run time.
    const EDGES: Option<usize>;
}

/// A core of a known kind, with at most `MAX` edges.
#[derive(Debug)]
pub struct Edges<const MAX: usize>;

impl<const MAX: usize> CoreKind for Edges<MAX> {
    const EDGES: Option<usize> = Some(MAX);
}

/// A core whose kind is known only at run time.
#[derive(Debug)]
pub struct Dynamic;

impl CoreKind for Dynamic {
    const EDGES: Option<usize> = None;
}

/// Converts a shape to a [`View`]. As a hidden supertrait, it also seals [`Convex`](crate::Convex).
pub trait AsView {
    // An associated type, since an associated constant would rule out `dyn Convex`.
    type Kind: CoreKind
    where
        Self: Sized;

    fn view(&self) -> View<'_>;
}
