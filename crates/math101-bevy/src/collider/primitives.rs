//! Colliders from Bevy's 2D primitives.

use std::f32::consts::{PI, TAU};

use bevy_math::Rect;
use bevy_shape::prelude::*;
use math101_collide::{self as collide, Compound, convex_hull};

use super::Collider;
use super::constructors::{check_sizes, on_circle};
use crate::convert::{to_aabb, to_bevy, to_math};
use crate::fault::Fault;

/// This many chords follow a whole circle within 0.5% of its radius.
const CHORDS: f32 = 32.0;

macro_rules! from_primitives {
    ($($primitive:ty: |$name:ident| $collider:expr;)*) => {$(
        impl From<$primitive> for Collider {
            fn from($name: $primitive) -> Self {
                $collider
            }
        }
    )*};
}

from_primitives! {
    Aabb2d: |bounds| Rect { min: bounds.min, max: bounds.max }.into();
    Annulus: |ring| Self::new(annulus(ring));
    Arc2d: |arc| Self::new(along(arc).and_then(|points| Ok(Compound::from_polyline(&points)?)));
    BoundingCircle: |bounds| collide::Circle::new(to_math(bounds.center), bounds.radius()).into();
    Capsule2d: |capsule| Self::capsule(capsule.radius, 2.0 * capsule.half_length);
    Circle: |circle| Self::circle(circle.radius);
    CircularSector: |sector| along(sector.arc).map_or_else(Self::bad, |arc| slice(sector, arc));
    CircularSegment: |cap| Self::new(along(cap.arc).and_then(|arc| Ok(convex_hull(&arc)?)));
    ConvexPolygon: |polygon| Self::convex_hull(polygon.vertices());
    Ellipse: |ellipse| Self::ellipse(ellipse.half_size.x, ellipse.half_size.y);
    Polygon: |polygon| Self::polygon(&polygon.vertices);
    Polyline2d: |line| Self::polyline(&line.vertices);
    Rect: |rect| Self::sized(rect.size().to_array(), || Ok(to_aabb(rect).into()));
    Rectangle: |rectangle| Self::rectangle(rectangle.size().x, rectangle.size().y);
    RegularPolygon: |polygon| Self::regular_polygon(polygon.circumradius(), polygon.sides);
    Rhombus: |rhombus| diamond(to_math(rhombus.half_diagonals));
    Segment2d: |segment| Self::segment(segment.point1(), segment.point2());
    Triangle2d: |triangle| Self::convex_hull(&triangle.vertices);
}

/// Points along an arc, which is symmetric about the y axis.
fn along(Arc2d { radius, half_angle }: Arc2d) -> Result<Vec<collide::Vec2>, Fault> {
    check_sizes(&[radius, half_angle])?;
    // On each side. A short arc has several too, so that it still looks round.
    let chords = (half_angle.min(PI) / TAU * CHORDS).ceil().max(4.0) as i32;
    let point = |index: i32| on_circle(radius, half_angle.min(PI) * index as f32 / chords as f32);
    let mut points: Vec<collide::Vec2> = (-chords..=chords).map(point).collect();
    if half_angle >= PI {
        // Rounding would leave the two ends crossed.
        points[0] = points[points.len() - 1];
    }
    Ok(points)
}

fn slice(sector: CircularSector, arc: Vec<collide::Vec2>) -> Collider {
    if sector.half_angle() >= PI {
        return Collider::circle(sector.radius());
    }
    let outline = arc.into_iter().chain([collide::Vec2::ZERO]);
    Collider::polygon(&outline.map(to_bevy).collect::<Vec<_>>())
}

fn annulus(ring: Annulus) -> Result<Compound, Fault> {
    let (inner, outer) = (ring.inner_circle.radius, ring.outer_circle.radius);
    check_sizes(&[outer - inner])?;
    let circle = |radius: f32| along(Arc2d { radius, half_angle: PI });
    Ok(Compound::from_rings(&[circle(outer)?, circle(inner)?])?)
}

fn diamond(half_size: collide::Vec2) -> Collider {
    let (right, top) = (half_size * collide::Vec2::X, half_size * collide::Vec2::Y);
    Collider::sized(half_size.to_array(), || Ok(convex_hull(&[right, top, -right, -top])?.into()))
}
