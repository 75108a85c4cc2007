//! Shapes that several demos use.

use std::f32::consts::TAU;

use math101_draw::prelude::*;

/// An outline with vertices at equal angles around the origin, starting straight up. `radius` gives
/// each one's distance from its index.
pub(crate) fn radial_outline(corners: u8, mut radius: impl FnMut(u8) -> f32) -> Vec<Vec2> {
    let turn = |index: u8| Rot2::from_angle(TAU * f32::from(index) / f32::from(corners));
    (0..corners).map(|index| turn(index) * Vec2::Y * radius(index)).collect()
}

pub(crate) fn regular(sides: u8, radius: f32) -> Polygon {
    Polygon::new(&radial_outline(sides, |_| radius)).expect("a regular polygon is convex")
}
