use glam::{IVec2, Vec2};

use crate::scalar::modulo;

/// Which tile holds `position`, and how far into it that is: from 0 up to but not including the
/// tile's size. Tile (0, 0) starts at the origin, and negative positions are in negative tiles.
///
/// Along an axis where the size is not more than zero, all is tile 0. Tile numbers stop at the
/// ends of `i32`.
///
/// ```
/// # use math101_core::prelude::*;
/// let (tile, offset) = tile_and_offset(vec2(-1.0, 35.0), vec2(16.0, 16.0));
/// assert_eq!((tile, offset), (ivec2(-1, 2), vec2(15.0, 3.0)));
/// ```
#[must_use]
pub fn tile_and_offset(position: Vec2, tile_size: Vec2) -> (IVec2, Vec2) {
    let split = |at: f32, size: f32| {
        if size <= 0.0 {
            return (0, at);
        }
        let (wide_at, wide_size) = (f64::from(at), f64::from(size));
        // Adding zero turns -0 into 0.
        let offset = modulo(wide_at, wide_size) + 0.0;
        // Just short of the next tile can round onto it.
        (libm::round((wide_at - offset) / wide_size) as i32, (offset as f32).min(size.next_down()))
    };
    let ((column, x), (row, y)) = (split(position.x, tile_size.x), split(position.y, tile_size.y));
    (IVec2::new(column, row), Vec2::new(x, y))
}
