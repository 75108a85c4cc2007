//! Affine transforms of shapes.

use alloc::vec::Vec;
use core::fmt;

use glam::{Affine2, Vec2};

use super::hull::hull_polygon;
use super::round::inscribed;
use super::{Aabb, Capsule, Circle, Segment, Shape};
use crate::raw::AsView;
use crate::transform::uniform_scale;

/// Why a shape could not be transformed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TransformError {
    /// The shape has a radius, and a non-uniform scale would turn its arcs into ellipses.
    UnevenScale,
    /// The result would hold a NaN or an infinity.
    NotFinite,
}

impl fmt::Display for TransformError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::UnevenScale => {
                "an uneven scale would make an ellipse of this round shape: \
                 call `stretched` to get a polygon, or scale it evenly"
            }
            Self::NotFinite => "the transformed shape would hold a NaN or an infinity",
        })
    }
}

impl core::error::Error for TransformError {}

pub(super) fn transformed(shape: &Shape, by: Affine2) -> Result<Shape, TransformError> {
    let view = shape.view();
    let points: Vec<Vec2> = view.core.vertices().map(|v| by.transform_point2(v.point)).collect();
    let scale = if view.radius == 0.0 { Some(0.0) } else { uniform_scale(by.matrix2) };
    let radius = view.radius * scale.unwrap_or(1.0);
    if !(radius.is_finite() && points.iter().all(|point| point.is_finite())) {
        return Err(TransformError::NotFinite);
    }
    scale.ok_or(TransformError::UnevenScale)?;

    let [xx, xy, yx, yy] = by.matrix2.to_cols_array();
    Ok(match shape {
        Shape::Circle(_) => Circle::new(points[0], radius).into(),
        Shape::Segment(_) => Segment::new(points[0], points[1]).into(),
        Shape::Capsule(_) => Capsule::new(points[0], points[1], radius).into(),
        Shape::Aabb(_) if [xy, yx] == [0.0; 2] || [xx, yy] == [0.0; 2] => {
            Aabb::from_corners(points[0], points[2]).into()
        }
        Shape::Aabb(_) | Shape::Polygon(_) => around(&points, radius),
    })
}

pub(super) fn stretched(shape: &Shape, by: Affine2) -> Result<Shape, TransformError> {
    match transformed(shape, by) {
        Err(TransformError::UnevenScale) => {
            let points = inscribed(&shape.view(), by);
            let is_finite = points.iter().all(|point| point.is_finite());
            is_finite.then(|| around(&points, 0.0)).ok_or(TransformError::NotFinite)
        }
        exact => exact,
    }
}

/// The convex hull of finite `points`, grown by `radius`.
fn around(points: &[Vec2], radius: f32) -> Shape {
    match hull_polygon(points) {
        Ok(polygon) => polygon.rounded(radius).into(),
        Err(_) => {
            // The points are collinear. The one farthest from any of them is an end.
            let end = farthest(points, points[0]);
            Capsule::new(farthest(points, end), end, radius).into()
        }
    }
}

fn farthest(points: &[Vec2], from: Vec2) -> Vec2 {
    let distance = |point: &Vec2| (*point - from).abs().max_element();
    points.iter().copied().max_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(from)
}
