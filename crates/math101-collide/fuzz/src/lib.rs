//! What the fuzz targets share.

use libfuzzer_sys::arbitrary::Unstructured;
use math101_collide::{Collidable, prelude::*};

/// Mostly small whole numbers, which make the ties, and otherwise any bits at all.
pub fn number(bytes: &mut Unstructured<'_>) -> f32 {
    match bytes.arbitrary().unwrap_or(0_u8) {
        small @ ..160 => f32::from(small % 16),
        tenths @ ..240 => f32::from(tenths - 160) / 10.0,
        _ => bytes.arbitrary().unwrap_or(0.0),
    }
}

pub fn point(bytes: &mut Unstructured<'_>) -> Vec2 {
    vec2(number(bytes), number(bytes))
}

pub fn points(bytes: &mut Unstructured<'_>, most: u8) -> Vec<Vec2> {
    (0..bytes.int_in_range(0..=most).unwrap_or(0)).map(|_| point(bytes)).collect()
}

/// Asks every query, and checks what holds for any input.
pub fn probe(a: &impl Collidable, b: &impl Collidable, motion: Vec2) {
    let touch = contact(a, b);
    assert_eq!(overlaps(a, b), touch.is_some());
    let (gap, cast) = (separation(a, b), sweep(a, motion, b));
    let ray = raycast(&Ray::new(-motion, motion, f32::INFINITY), b);
    let normals =
        [touch.map(|t| t.normal), Some(gap.normal), cast.map(|c| c.normal), ray.map(|r| r.normal)];
    assert!(
        normals.iter().flatten().all(|normal| (normal.length() - 1.0).abs() < 1e-4),
        "{normals:?}"
    );
}
