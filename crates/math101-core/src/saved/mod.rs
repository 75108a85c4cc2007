//! The serde forms of shapes and poses: their constructors' arguments.
//!
//! Users keep these in files, so a form may only gain a variant at its end. Binary formats identify
//! fields by position, so even a field with a default would break them.

mod exact_length;
mod point;

use alloc::vec::Vec;

pub use exact_length::exact_length;
use glam::Vec2;
pub use point::{Point, vectors};
use serde::{Deserialize, Serialize};

use crate::vector_f64::direction_and_length;
use crate::{Aabb, Capsule, Circle, Polygon, Pose, Rot2, Segment};

/// Implements serde's traits for `$type` by converting it to and from `$form`. Both conversions
/// give a `Result`.
#[doc(hidden)]
#[macro_export]
macro_rules! saved_as {
    ($type:ty, $form:ty, $to_form:expr, $from_form:expr) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let to_form: fn(&Self) -> Result<$form, _> = $to_form;
                to_form(self)
                    .map_err(<S::Error as serde::ser::Error>::custom)?
                    .serialize(serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let from_form: fn($form) -> Result<Self, _> = $from_form;
                from_form($crate::raw::exact_length(deserializer)?)
                    .map_err(serde::de::Error::custom)
            }
        }
    };
}

#[derive(Default)]
struct Radius(f32);

fn valid_radius(radius: f32) -> Result<f32, &'static str> {
    match radius {
        _ if !radius.is_finite() => {
            Err("a radius is not finite: it is a NaN, an infinity, or too large for `f32`")
        }
        ..0.0 => Err("a radius is negative"),
        _ => Ok(radius),
    }
}

saved_as!(Radius, f32, |radius| valid_radius(radius.0), |radius| valid_radius(radius).map(Radius));

/// `direction` as a unit vector. One that is already of unit length is returned as it is, since
/// normalizing it again could change its bits.
pub fn as_unit(direction: Vec2, fallback: Vec2) -> Vec2 {
    let (unit, length) = direction_and_length(direction, fallback);
    if (length - 1.0).abs() <= 2.0 * f32::EPSILON { direction } else { unit }
}

/// `Ok` with the error type filled in, for a conversion that cannot fail.
pub const fn infallible<T>(value: T) -> Result<T, &'static str> {
    Ok(value)
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Circle", expecting = "a circle", deny_unknown_fields)]
struct CircleForm {
    center: Point,
    radius: Radius,
}

saved_as!(
    Circle,
    CircleForm,
    |circle| infallible(CircleForm { center: Point(circle.center), radius: Radius(circle.radius) }),
    |form| infallible(Circle::new(form.center.0, form.radius.0))
);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Aabb", expecting = "a box", deny_unknown_fields)]
struct AabbForm {
    min: Point,
    max: Point,
}

saved_as!(
    Aabb,
    AabbForm,
    |aabb| infallible(AabbForm { min: Point(aabb.min()), max: Point(aabb.max()) }),
    |form| infallible(Aabb::from_corners(form.min.0, form.max.0))
);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Segment", expecting = "a segment", deny_unknown_fields)]
struct SegmentForm {
    a: Point,
    b: Point,
}

saved_as!(
    Segment,
    SegmentForm,
    |segment| infallible(SegmentForm { a: Point(segment.a), b: Point(segment.b) }),
    |form| infallible(Segment::new(form.a.0, form.b.0))
);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Capsule", expecting = "a capsule", deny_unknown_fields)]
struct CapsuleForm {
    a: Point,
    b: Point,
    radius: Radius,
}

saved_as!(
    Capsule,
    CapsuleForm,
    |&Capsule { a, b, radius }| infallible(CapsuleForm {
        a: Point(a),
        b: Point(b),
        radius: Radius(radius)
    }),
    |form| infallible(Capsule::new(form.a.0, form.b.0, form.radius.0))
);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Polygon", expecting = "a polygon", deny_unknown_fields)]
struct PolygonForm {
    points: Vec<Point>,
    #[serde(default)]
    radius: Radius,
}

saved_as!(
    Polygon,
    PolygonForm,
    |polygon| infallible(PolygonForm {
        points: polygon.vertices().map(Point).collect(),
        radius: Radius(polygon.radius())
    }),
    |form| Polygon::new(&vectors(form.points)).map(|polygon| polygon.rounded(form.radius.0))
);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Rot2", rename_all = "snake_case")]
enum Rot2Form {
    Direction(Point),
    Radians(f32),
}

saved_as!(
    Rot2,
    Rot2Form,
    |rotation| infallible(Rot2Form::Direction(Point(rotation.direction))),
    |form| match form {
        Rot2Form::Direction(Point(direction)) =>
            Ok(Rot2 { direction: as_unit(direction, Vec2::X) }),
        Rot2Form::Radians(radians) if radians.is_finite() => Ok(Rot2::from_angle(radians)),
        Rot2Form::Radians(_) => Err("an angle is not finite"),
    }
);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Pose", expecting = "a pose", deny_unknown_fields)]
struct PoseForm {
    position: Point,
    #[serde(default)]
    rotation: Rot2,
}

saved_as!(
    Pose,
    PoseForm,
    |pose| infallible(PoseForm { position: Point(pose.position), rotation: pose.rotation }),
    |form| infallible(Pose::new(form.position.0, form.rotation))
);
