//! Eight vectors at once, as a structure of arrays.

use core::array::from_fn;
use core::ops::{Add, Sub};

use math101_core::{Pose, Rot2, Vec2};
use wide::f32x8;

#[derive(Clone, Copy)]
pub(crate) struct Vec2x8 {
    pub(crate) x: f32x8,
    pub(crate) y: f32x8,
}

impl Vec2x8 {
    #[inline(always)]
    pub(crate) fn new(x: [f32; 8], y: [f32; 8]) -> Self {
        Self { x: f32x8::from_array(x), y: f32x8::from_array(y) }
    }

    #[inline(always)]
    pub(crate) fn from_fn(vector: impl Fn(usize) -> Vec2) -> Self {
        Self::new(from_fn(|lane| vector(lane).x), from_fn(|lane| vector(lane).y))
    }

    /// Four vectors, with the first repeated in the spare lanes.
    #[inline(always)]
    pub(crate) fn spread([a, b, c, d]: [Vec2; 4]) -> Self {
        Self::new(
            [a.x, b.x, c.x, d.x, a.x, a.x, a.x, a.x],
            [a.y, b.y, c.y, d.y, a.y, a.y, a.y, a.y],
        )
    }

    #[inline(always)]
    pub(crate) fn splat(vector: Vec2) -> Self {
        Self { x: f32x8::splat(vector.x), y: f32x8::splat(vector.y) }
    }

    #[inline(always)]
    pub(crate) fn lane(&self, index: usize) -> Vec2 {
        Vec2::new(self.x.as_array()[index % 8], self.y.as_array()[index % 8])
    }

    #[inline(always)]
    pub(crate) fn dot(self, other: Self) -> f32x8 {
        self.x * other.x + self.y * other.y
    }

    #[inline(always)]
    pub(crate) fn along(self, axis: Vec2) -> f32x8 {
        self.dot(Self::splat(axis))
    }

    #[inline(always)]
    pub(crate) fn moved(self, by: Vec2) -> Self {
        Self { x: self.x + by.x, y: self.y + by.y }
    }

    #[inline(always)]
    pub(crate) fn rotated(self, by: Rot2) -> Self {
        self.rotated_to(by.direction())
    }

    /// Rotated by the rotation that takes the x axis to `direction`.
    #[inline(always)]
    pub(crate) fn rotated_to(self, direction: Vec2) -> Self {
        let Self { x: cos, y: sin } = Self::splat(direction);
        Self { x: cos * self.x - sin * self.y, y: sin * self.x + cos * self.y }
    }

    #[inline(always)]
    pub(crate) fn posed(self, pose: Pose) -> Self {
        self.rotated(pose.rotation).moved(pose.position)
    }

    #[inline(always)]
    pub(crate) fn scaled(self, by: f32) -> Self {
        Self { x: self.x * by, y: self.y * by }
    }

    #[inline(always)]
    pub(crate) fn abs(self) -> Self {
        Self { x: self.x.abs(), y: self.y.abs() }
    }

    /// Each x plus its y.
    #[inline(always)]
    pub(crate) fn sum(self) -> f32x8 {
        self.x + self.y
    }
}

impl Add for Vec2x8 {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Vec2x8 {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

/// A bit for each lane that holds `value`.
#[inline(always)]
pub(crate) fn lanes_with(values: f32x8, value: f32) -> u32 {
    values.simd_eq(f32x8::splat(value)).to_bitmask()
}
