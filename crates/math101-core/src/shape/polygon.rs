use alloc::boxed::Box;
use alloc::vec::Vec;
use core::{array, fmt};

use glam::Vec2;

use super::convexity::{PolygonError, convex_ring};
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
#[derive(Clone)]
pub struct Polygon {
    /// The first 8 vertices.
    block: Block,
    storage: Storage,
    radius: f32,
    size: f32,
}

#[derive(Clone)]
enum Storage {
    /// The block holds them all. See [`Core::reach`] and [`Core::clearance`].
    Small { count: u32, reach: f32, clearance: f32 },
    /// From edge `first_by_angle` on, the normals go once round the circle, starting at the x axis.
    Large { vertices: Box<[Vertex]>, first_by_angle: u32 },
}

impl Polygon {
    /// The polygon with this outline, which may run either way round.
    ///
    /// Repeated and collinear points are dropped. So is a dent no deeper than the rounding of the
    /// coordinates, so that a convex outline stays acceptable after it is turned or moved.
    ///
    /// # Errors
    ///
    /// If the outline is concave, crosses itself, has no area, or holds a NaN or an infinity.
    pub fn new(points: &[Vec2]) -> Result<Self, PolygonError> {
        convex_ring(points).map(|ring| Self::from_ring(&ring))
    }

    /// This polygon grown by `radius` on all sides, which rounds its corners.
    ///
    /// The radius replaces any earlier one. A negative radius counts as zero.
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

    /// The vertices, counter-clockwise and before rounding.
    pub fn vertices(
        &self,
    ) -> impl ExactSizeIterator<Item = Vec2> + DoubleEndedIterator + Clone + '_ {
        (0..self.count()).map(|index| self.vertex(index).point)
    }

    /// `ring` is strictly convex and counter-clockwise.
    pub(super) fn from_ring(ring: &[Vec2]) -> Self {
        let vertex = |index: usize| Vertex::of_edge(ring[index], ring[(index + 1) % ring.len()]);
        let lanes: [Vertex; LANES] =
            array::from_fn(|lane| vertex(if lane < ring.len() { lane } else { 0 }));
        let storage = if ring.len() <= LANES {
            let reach = ring.iter().map(|&point| point.as_dvec2().length()).fold(0.0, f64::max);
            let nearest =
                lanes.iter().map(|lane| dot(lane.point, lane.normal)).fold(reach, f64::min);
            // Less what the rounding of the normals, and of any turn, could take away.
            let clearance = (nearest - 64.0 * f64::from(f32::EPSILON) * reach) as f32;
            let clearance = if clearance > 0.0 { clearance } else { f32::NEG_INFINITY };
            Storage::Small { count: ring.len() as u32, reach: reach as f32, clearance }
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

    #[doc(hidden)]
    #[inline]
    pub const fn block(&self) -> &Block {
        &self.block
    }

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
    pub(crate) fn reach(&self) -> f32 {
        match self.storage {
            Storage::Small { reach, .. } => reach,
            Storage::Large { .. } => self.vertex(0).point.abs().element_sum() + self.size,
        }
    }

    #[inline]
    pub(crate) const fn clearance(&self) -> f32 {
        match self.storage {
            Storage::Small { clearance, .. } => clearance,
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
