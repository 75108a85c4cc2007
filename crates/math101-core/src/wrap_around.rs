use glam::{DVec2, Vec2};

use crate::Aabb;
use crate::scalar::modulo;
use crate::vector_f64::offset_f64;

/// A world where leaving by one edge enters by the opposite one.
///
/// An axis along which its size is zero or infinite does not wrap.
///
/// ```
/// # use math101_core::prelude::*;
/// let screen = WrapAround::new(Aabb::from_min_size(Vec2::ZERO, vec2(100.0, 0.0)));
/// assert_eq!(screen.wrap(vec2(130.0, 130.0)), vec2(30.0, 130.0));
/// ```
#[doc(alias("torus", "screen_wrap"))]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WrapAround {
    bounds: Aabb,
}

impl WrapAround {
    /// A world that fills `bounds`.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// let arena = WrapAround::new(Aabb::from_center_size(Vec2::ZERO, vec2(8.0, 6.0)));
    /// assert_eq!(arena.wrap(vec2(5.0, -4.0)), vec2(-3.0, 2.0));
    /// ```
    #[must_use]
    pub const fn new(bounds: Aabb) -> Self {
        Self { bounds }
    }

    /// The equivalent position within the bounds, which include their `min` edges but not their
    /// `max`.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// let screen = WrapAround::new(Aabb::from_min_size(Vec2::ZERO, vec2(100.0, 50.0)));
    /// assert_eq!(screen.wrap(vec2(-1.0, 50.0)), vec2(99.0, 0.0));
    /// ```
    #[must_use]
    pub fn wrap(&self, position: Vec2) -> Vec2 {
        let wrap = |at: f32, min: f32, max: f32, size: f64| {
            if !wraps(size) || (min..max).contains(&at) {
                return at;
            }
            let wrapped = (f64::from(min) + modulo(f64::from(at) - f64::from(min), size)) as f32;
            // A value just below `max` can round up to it in `f32`.
            if wrapped >= max { min } else { wrapped }
        };
        let (min, max, size) = (self.bounds.min(), self.bounds.max(), self.size());
        Vec2::new(wrap(position.x, min.x, max.x, size.x), wrap(position.y, min.y, max.y, size.y))
    }

    /// The shortest move from one place to another, which may cross an edge. Neither has to be
    /// within the bounds.
    ///
    /// To collide across an edge, place the second shape at `from + offset`.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// let screen = WrapAround::new(Aabb::from_min_size(Vec2::ZERO, vec2(100.0, 50.0)));
    /// assert_eq!(screen.offset(vec2(95.0, 10.0), vec2(5.0, 20.0)), vec2(10.0, 10.0));
    /// ```
    #[must_use]
    pub fn offset(&self, from: Vec2, to: Vec2) -> Vec2 {
        let shortest =
            |delta: f64, size: f64| if wraps(size) { libm::remainder(delta, size) } else { delta };
        let (delta, size) = (to.as_dvec2() - from.as_dvec2(), self.size());
        DVec2 { x: shortest(delta.x, size.x), y: shortest(delta.y, size.y) }.as_vec2()
    }

    fn size(&self) -> DVec2 {
        offset_f64(self.bounds.min(), self.bounds.max())
    }
}

fn wraps(size: f64) -> bool {
    size > 0.0 && size.is_finite()
}
