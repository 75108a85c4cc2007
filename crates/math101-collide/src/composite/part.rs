use math101_core::raw::{Core, Vertex, View, bounds, dot, offset_f64};
use math101_core::{Aabb, Vec2};

use crate::convex;
use crate::math::aabb::Bounds;
use crate::math::tolerance::POINT_ERROR;

/// One convex part of a solid. Its core is in the solid's coordinates, and has the solid's pose.
#[derive(Clone, Copy)]
pub(crate) struct Part<'a> {
    pub(crate) view: View<'a>,
    pub(crate) index: u32,
    /// In the solid's coordinates.
    pub(crate) one_way: Option<Vec2>,
}

impl<'a> Part<'a> {
    /// In world space.
    #[inline]
    pub(super) fn bounds(&self) -> Aabb {
        bounds(&self.view)
    }

    /// In the solid's coordinates.
    #[inline]
    pub(super) fn local(&self) -> View<'a> {
        View { pose: None, ..self.view }
    }

    /// How far rounding can put it off from where it should meet its neighbours.
    pub(super) fn rounding(&self) -> f32 {
        let bounds = bounds(&self.local());
        POINT_ERROR * (bounds.magnitude() + bounds.size().element_sum())
    }

    /// How far rounding can put a point on it off in world space.
    pub(super) fn world_rounding(&self) -> f32 {
        let place = self.view.pose.map_or(0.0, |pose| pose.position.abs().max_element());
        self.rounding() + POINT_ERROR * place
    }

    /// The edges that have a length.
    pub(super) fn edges(&self) -> impl Iterator<Item = (Vertex, Vertex)> + use<'a> {
        self.view.core.edges().filter(|(from, to)| from.point != to.point)
    }

    /// The vertex that lies farthest along `direction`.
    pub(super) fn support(&self, direction: Vec2) -> Vec2 {
        let first = self.view.core.vertex(0).point;
        let points = self.view.core.vertices().map(|vertex| vertex.point);
        points.fold(
            first,
            |best, point| if dot(point - best, direction) > 0.0 { point } else { best },
        )
    }

    /// How far it reaches beyond `point` along the unit vector `direction`.
    pub(super) fn reach_past(&self, point: Vec2, direction: Vec2) -> f32 {
        let farthest = offset_f64(point, self.support(direction));
        (farthest.dot(direction.as_dvec2()) + f64::from(self.view.radius)) as f32
    }

    /// The distance to `point`, negative inside, and the way there.
    pub(super) fn distance_to(&self, point: Vec2) -> (f32, Vec2) {
        let gap = convex::separation(&self.local(), &View::new(Core::Point(&point), 0.0));
        (gap.distance, gap.normal)
    }

    /// Whether this part hides the edges of `other` that it lies against.
    ///
    /// A platform hides nothing but its own row: one can stand in it, on what lies below.
    pub(super) fn can_hide(&self, other: &Part<'_>) -> bool {
        self.index != other.index
            && self.one_way.is_none_or(|up| {
                other.one_way == Some(up)
                    && self.reach_past(other.support(up), -up) > other.rounding()
            })
    }
}
