use glam::{IVec2, Vec2};

use crate::scalar::modulo;

/// Which tile holds `position`, and the offset within that tile: from 0 up to but not including the
/// tile's size. Tile (0, 0) starts at the origin, and negative positions are in negative tiles.
///
/// Along an axis where the size is not more than zero, every position is in tile 0. Tile indices
/// saturate at the limits of `i32`.
///
/// ```
/// # use math101_core::prelude::*;
/// let (tile, offset) = tile_and_offset(vec2(-1.0, 35.0), vec2(16.0, 16.0));
/// assert_eq!((tile, offset), (ivec2(-1, 2), vec2(15.0, 3.0)));
/// ```
#[doc(alias("local_to_map", "WorldToCell"))]
#[must_use]
pub fn tile_and_offset(position: Vec2, tile_size: Vec2) -> (IVec2, Vec2) {
    let split = |at: f32, size: f32| {
        if size <= 0.0 {
            return (0, at);
        }
        let (at_f64, size_f64) = (f64::from(at), f64::from(size));
        // Adding zero turns -0 into 0.
        let offset = modulo(at_f64, size_f64) + 0.0;
        // An offset just below the size can round up to it in `f32`, so clamp it.
        (libm::round((at_f64 - offset) / size_f64) as i32, (offset as f32).min(size.next_down()))
    };
    let ((column, x), (row, y)) = (split(position.x, tile_size.x), split(position.y, tile_size.y));
    (IVec2::new(column, row), Vec2::new(x, y))
}
