//! Any convex shape as points plus a radius, for the sibling crates.
//!
//! Not part of the public API: all of this may change in any release.

use glam::Vec2;

pub use crate::predicates::{distance_to_edge, orientation, zero_between};
#[cfg(feature = "serde")]
pub use crate::saved::{Point, as_unit, sure, vectors};
pub use crate::scalar::{sqrt, sqrt_f32};
pub use crate::shape::bounds::bounds;
pub use crate::shape::hull::hull_polygon;
pub use crate::shape::mass::Mass;
pub use crate::vector_f64::{
    cross, direction_and_length, dot, offset_f64, unit_at_angle, unit_or_zero,
};
use crate::{Polygon, Pose};

/// How many vertices a [`Block`] holds.
pub const LANES: usize = 8;

/// A small polygon, laid out for SIMD. Spare lanes repeat lane 0.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C, align(16))]
pub struct Block {
    pub x: [f32; LANES],
    pub y: [f32; LANES],
    pub normal_x: [f32; LANES],
    pub normal_y: [f32; LANES],
}

/// A corner of a counter-clockwise outline, and the outward normal of the edge that starts there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vertex {
    pub point: Vec2,
    pub normal: Vec2,
}

impl Vertex {
    /// Where the edge from `from` to `to` starts.
    #[inline]
    pub fn of_edge(from: Vec2, to: Vec2) -> Self {
        Self { point: from, normal: direction_and_length((from - to).perp(), Vec2::NEG_Y).0 }
    }

    /// The edge from which the normals go once round the circle, starting at the x axis.
    pub fn first_by_angle(ring: &[Self]) -> usize {
        let is_late = |edge: usize| is_in_second_half(ring[edge % ring.len()].normal);
        (0..ring.len()).find(|&edge| is_late(edge + ring.len() - 1) && !is_late(edge)).unwrap_or(0)
    }

    /// A line is an outline with an edge for each side.
    #[inline]
    pub fn of_line(a: Vec2, b: Vec2) -> [Self; 2] {
        let first = Self::of_edge(a, b);
        [first, Self { point: b, normal: -first.normal }]
    }
}

/// Whether `direction` is half a turn or more from the x axis. Signs are exact, so this is too.
#[inline]
pub fn is_in_second_half(direction: Vec2) -> bool {
    (direction.y < 0.0) | ((direction.y == 0.0) & (direction.x < 0.0))
}

/// Orders finite points by x, then y.
#[inline]
pub fn sort_key(point: Vec2) -> u64 {
    let ordered = |value: f32| {
        // Adding zero turns -0 into 0.
        let bits = (value + 0.0).to_bits();
        u64::from(bits ^ ((bits.cast_signed() >> 31).cast_unsigned() | 1 << 31))
    };
    ordered(point.x) << 32 | ordered(point.y)
}

/// Each item of a closed ring with the one after it.
pub fn edges<T: Copy>(ring: &[T]) -> impl Iterator<Item = (T, T)> + Clone {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

/// Positive where `ring` runs counter-clockwise.
pub fn signed_area(ring: &[Vec2]) -> f64 {
    edges(ring).map(|(a, b)| orientation(ring[0], a, b)).sum::<f64>() / 2.0
}

/// A shape without its radius.
///
/// All references: floats that share their bytes with a pointer take a slow trip through memory.
#[derive(Clone, Copy, Debug)]
pub enum Core<'a> {
    Point(&'a Vec2),
    Line(&'a Vec2, &'a Vec2),
    Box { min: &'a Vec2, max: &'a Vec2 },
    Polygon(&'a Polygon),
}

impl Core<'_> {
    /// The number of vertices.
    #[inline]
    pub fn count(&self) -> usize {
        match self {
            Self::Point(_) => 1,
            Self::Line(..) => 2,
            Self::Box { .. } => 4,
            Self::Polygon(polygon) => polygon.count(),
        }
    }

    /// Vertex `index`, which is less than [`Self::count`]. Edges of no length have normals too.
    #[inline]
    pub fn vertex(&self, index: usize) -> Vertex {
        let (point, normal) = match *self {
            Self::Point(&point) => (point, Vec2::NEG_Y),
            Self::Line(&a, &b) => return Vertex::of_line(a, b)[index % 2],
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

    /// Each vertex with the one after it.
    pub fn edges(self) -> impl Iterator<Item = (Vertex, Vertex)> + Clone {
        self.vertices().zip(self.vertices().cycle().skip(1))
    }

    /// How far the vertices lie from the shape's own origin, at most.
    #[inline]
    pub fn reach(&self) -> f32 {
        match *self {
            Self::Point(point) => point.abs().element_sum(),
            Self::Line(a, b) | Self::Box { min: a, max: b } => a.abs().max(b.abs()).element_sum(),
            Self::Polygon(polygon) => polygon.reach(),
        }
    }

    /// The radius of a disc round the shape's own origin that lies inside it. Minus infinity where
    /// none is known.
    #[inline]
    pub const fn clearance(&self) -> f32 {
        match *self {
            Self::Polygon(polygon) => polygon.clearance(),
            _ => f32::NEG_INFINITY,
        }
    }

    /// The first vertex, and how far the others lie from it along x and y together, at most.
    /// A coordinate that is not finite shows in one of the two.
    #[inline]
    pub fn anchor_and_size(&self) -> (Vec2, f32) {
        match *self {
            Self::Point(&point) => (point, 0.0),
            Self::Line(&a, &b) | Self::Box { min: &a, max: &b } => (a, (b - a).abs().element_sum()),
            Self::Polygon(polygon) => (polygon.vertex(0).point, polygon.size()),
        }
    }
}

/// A convex shape where it stands.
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

/// What a shape's type says about its core.
pub trait CoreKind {
    /// The most edges that the core has, unless it is large. `None` where the kind of core varies.
    const EDGES: Option<usize>;
}

#[derive(Debug)]
pub struct Edges<const MOST: usize>;

impl<const MOST: usize> CoreKind for Edges<MOST> {
    const EDGES: Option<usize> = Some(MOST);
}

#[derive(Debug)]
pub struct Dynamic;

impl CoreKind for Dynamic {
    const EDGES: Option<usize> = None;
}

/// Seals [`Convex`](crate::Convex).
pub trait AsView {
    // A type, since a constant would rule out `dyn Convex`.
    type Kind: CoreKind
    where
        Self: Sized;

    fn view(&self) -> View<'_>;
}
