use alloc::boxed::Box;
use alloc::vec::Vec;
use core::{array, fmt};

use glam::Vec2;

use super::convexity::{PolygonError, convex_ring};
use crate::predicates::orientation;
use crate::raw::{AsView, Block, Core, Edges, LANES, Vertex, View, dot};

/// A convex polygon with any number of vertices, and sharp or rounded corners.
///
/// One of up to 8 vertices owns no heap memory, and is the fastest to query.
///
/// ```
/// # use math101_core::prelude::*;
/// let ramp = Polygon::new(&[vec2(0.0, 0.0), vec2(4.0, 0.0), vec2(4.0, 3.0)])?;
/// assert_eq!(ramp.area(), 6.0);
/// assert_eq!(ramp.rounded(0.5).bounds().max(), vec2(4.5, 3.5));
/// # Ok::<(), math101_core::PolygonError>(())
/// ```
#[doc(alias("ConvexPolygon", "b2Polygon", "ConvexPolygonShape2D"))]
#[derive(Clone)]
pub struct Polygon {
    /// The first 8 vertices.
    block: Block,
    storage: Storage,
    radius: f32,
    /// See [`Core::anchor_and_size`].
    size: f32,
}

#[derive(Clone)]
enum Storage {
    /// At most [`LANES`] vertices, all in the block. The radii are those of [`Core::outer_radius`]
    /// and [`Core::inner_radius`].
    Small { count: u32, outer_radius: f32, inner_radius: f32 },
    /// All the vertices. See [`Vertex::first_by_angle`].
    Large { vertices: Box<[Vertex]>, first_by_angle: u32 },
}

impl Polygon {
    /// The polygon with this outline, in either winding order.
    ///
    /// Repeated and collinear points are dropped. So is a concavity no deeper than the rounding
    /// error of the coordinates, so that a convex outline stays acceptable after it is turned or
    /// moved.
    ///
    /// # Errors
    ///
    /// If the outline is concave, crosses itself, has no area, or holds a NaN or an infinity.
    #[doc(alias("b2MakePolygon", "from_convex_polyline"))]
    pub fn new(points: &[Vec2]) -> Result<Self, PolygonError> {
        convex_ring(points).map(|ring| Self::from_ring(&ring))
    }

    /// This polygon grown by `radius` on all sides, which rounds its corners.
    ///
    /// The radius replaces any earlier one. A negative radius counts as zero.
    #[doc(alias("RoundConvexPolygon", "RoundShape"))]
    #[must_use]
    pub fn rounded(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// How far the polygon reaches beyond its vertices: zero, unless it was
    /// [`rounded`](Self::rounded).
    #[must_use]
    pub const fn radius(&self) -> f32 {
        self.radius
    }

    /// The vertices, counter-clockwise and without the radius.
    pub fn vertices(
        &self,
    ) -> impl ExactSizeIterator<Item = Vec2> + DoubleEndedIterator + Clone + '_ {
        (0..self.count()).map(|index| self.vertex(index).point)
    }

    /// `ring` is strictly convex and counter-clockwise.
    pub(super) fn from_ring(ring: &[Vec2]) -> Self {
        debug_assert!(is_strictly_convex(ring));
        let vertex = |index: usize| Vertex::of_edge(ring[index], ring[(index + 1) % ring.len()]);
        let lanes: [Vertex; LANES] =
            array::from_fn(|lane| vertex(if lane < ring.len() { lane } else { 0 }));
        let storage = if ring.len() <= LANES {
            let outer_radius =
                ring.iter().map(|&point| point.as_dvec2().length()).fold(0.0, f64::max);
            let nearest =
                lanes.iter().map(|lane| dot(lane.point, lane.normal)).fold(outer_radius, f64::min);
            // Subtract a margin for the rounding error of the normals and of any rotation.
            let inner_radius = (nearest - 64.0 * f64::from(f32::EPSILON) * outer_radius) as f32;
            let inner_radius = if inner_radius > 0.0 { inner_radius } else { f32::NEG_INFINITY };
            Storage::Small {
                count: ring.len() as u32,
                outer_radius: outer_radius as f32,
                inner_radius,
            }
        } else {
            let vertices: Box<[Vertex]> = (0..ring.len()).map(vertex).collect();
            Storage::Large { first_by_angle: Vertex::first_by_angle(&vertices) as u32, vertices }
        };
        Self {
            block: Block {
                x: lanes.map(|lane| lane.point.x),
                y: lanes.map(|lane| lane.point.y),
                normal_x: lanes.map(|lane| lane.normal.x),
                normal_y: lanes.map(|lane| lane.normal.y),
            },
            storage,
            radius: 0.0,
            size: ring.iter().map(|&p| (p - ring[0]).abs().element_sum()).fold(0.0, f32::max),
        }
    }

    /// The first [`LANES`] vertices, laid out for SIMD.
    #[doc(hidden)]
    #[inline]
    pub const fn block(&self) -> &Block {
        &self.block
    }

    /// For a polygon of over [`LANES`] vertices: all of them, and their [`Vertex::first_by_angle`].
    #[doc(hidden)]
    #[inline]
    pub fn large(&self) -> Option<(&[Vertex], usize)> {
        match &self.storage {
            Storage::Small { .. } => None,
            Storage::Large { vertices, first_by_angle } => {
                Some((vertices, *first_by_angle as usize))
            }
        }
    }

    #[inline]
    pub(crate) const fn count(&self) -> usize {
        match &self.storage {
            Storage::Small { count, .. } => *count as usize,
            Storage::Large { vertices, .. } => vertices.len(),
        }
    }

    #[inline]
    pub(crate) fn outer_radius(&self) -> f32 {
        match self.storage {
            Storage::Small { outer_radius, .. } => outer_radius,
            Storage::Large { .. } => self.vertex(0).point.abs().element_sum() + self.size,
        }
    }

    #[inline]
    pub(crate) const fn inner_radius(&self) -> f32 {
        match self.storage {
            Storage::Small { inner_radius, .. } => inner_radius,
            Storage::Large { .. } => f32::NEG_INFINITY,
        }
    }

    #[inline]
    pub(crate) const fn size(&self) -> f32 {
        self.size
    }

    #[inline]
    pub(crate) fn vertex(&self, index: usize) -> Vertex {
        if index >= LANES
            && let Some((vertices, _)) = self.large()
        {
            return vertices[index];
        }
        let Block { x, y, normal_x, normal_y } = &self.block;
        Vertex {
            point: Vec2::new(x[index], y[index]),
            normal: Vec2::new(normal_x[index], normal_y[index]),
        }
    }
}

/// Whether `ring` has at least three vertices, and turns left at each.
fn is_strictly_convex(ring: &[Vec2]) -> bool {
    let at = |index: usize| ring[index % ring.len()];
    ring.len() >= 3 && (0..ring.len()).all(|i| orientation(at(i), at(i + 1), at(i + 2)) > 0.0)
}

// Not derived: an edge too long for `f32` has a NaN for its normal.
impl PartialEq for Polygon {
    fn eq(&self, other: &Self) -> bool {
        self.radius == other.radius && self.vertices().eq(other.vertices())
    }
}

impl fmt::Debug for Polygon {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Polygon")
            .field("vertices", &self.vertices().collect::<Vec<_>>())
            .field("radius", &self.radius)
            .finish()
    }
}

impl AsView for Polygon {
    type Kind = Edges<LANES>;

    #[inline]
    fn view(&self) -> View<'_> {
        View::new(Core::Polygon(self), self.radius)
    }
}
