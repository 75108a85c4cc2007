//! The serde form of a vector: `[x, y]`.

use alloc::vec::Vec;
use core::fmt;

use glam::Vec2;
use serde::de::{self, IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};

/// A vector that must be finite. Saving checks that too, so that every saved file loads.
#[derive(Clone, Copy, Debug)]
pub struct Point(pub Vec2);

/// Unwraps loaded points, for a constructor.
pub fn vectors(points: Vec<Point>) -> Vec<Vec2> {
    points.into_iter().map(|point| point.0).collect()
}

fn finite(point: Vec2) -> Result<Vec2, &'static str> {
    let error = "a coordinate is not finite: it is a NaN, an infinity, or too large for `f32`";
    if point.is_finite() { Ok(point) } else { Err(error) }
}

impl Serialize for Point {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        finite(self.0).map_err(ser::Error::custom)?.to_array().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Point {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_tuple(2, PointVisitor)
    }
}

struct PointVisitor;

impl<'de> Visitor<'de> for PointVisitor {
    type Value = Point;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a point of two numbers, [x, y]")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Point, A::Error> {
        let wrong_length = |found: &str| {
            de::Error::custom(format_args!("a point has two numbers, [x, y], but this has {found}"))
        };
        let x = list.next_element()?.ok_or_else(|| wrong_length("none"))?;
        let y = list.next_element()?.ok_or_else(|| wrong_length("one"))?;
        if list.next_element::<IgnoredAny>()?.is_some() {
            return Err(wrong_length("more: write a fraction as 1.5, not 1,5"));
        }
        finite(Vec2::new(x, y)).map(Point).map_err(de::Error::custom)
    }
}
