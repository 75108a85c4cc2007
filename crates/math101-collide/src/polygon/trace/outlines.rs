//! Follows the cracks between solid and empty pixels, with the solid on the left.

use alloc::vec::Vec;

use math101_core::Vec2;
use math101_core::glam::IVec2;

use super::bitmap::Bitmap;
use super::{MAX_POINTS, TraceError, check_size};
use crate::polygon::simplify::simplify_outlines;

/// The outlines of a picture's solid pixels, such as those of a sprite whose alpha is over a half.
///
/// Pixel (0, 0) spans from 0 to 1. With y up, an island's outline runs counter-clockwise and a
/// hole's clockwise. Pixels that meet only at a corner are not joined.
///
/// With a `tolerance` of 0 the outlines follow every pixel's edge. From 1.5 up, stairs become
/// slopes. No outline moves by more than the tolerance, vanishes, or crosses another, and
/// `Compound::from_rings` takes them as they are. `is_solid(column, row)` is called once for each
/// pixel, row by row.
///
/// ```
/// # use math101_collide::{prelude::*, trace_outlines};
/// let sprite = [b"###", b"#.#", b"###"];
/// let rings = trace_outlines(3, 3, 0.0, |column, row| sprite[row as usize][column as usize] == b'#')?;
/// assert_eq!(rings[0], [vec2(0.0, 0.0), vec2(3.0, 0.0), vec2(3.0, 3.0), vec2(0.0, 3.0)]);
/// assert_eq!(rings.len(), 2);
/// # Ok::<(), math101_collide::TraceError>(())
/// ```
///
/// # Errors
///
/// If the picture is too large or too noisy, or the tolerance is negative or NaN.
#[doc(alias("marching_squares", "contours", "opaque_to_polygons", "bitmap"))]
pub fn trace_outlines(
    columns: u32,
    rows: u32,
    tolerance: f32,
    mut is_solid: impl FnMut(u32, u32) -> bool,
) -> Result<Vec<Vec<Vec2>>, TraceError> {
    check_size(columns, rows)?;
    if tolerance.is_nan() || tolerance < 0.0 {
        return Err(TraceError::BadTolerance);
    }
    let mut solid = Bitmap::new(columns, rows);
    for row in 0..rows {
        for column in 0..columns {
            solid.set_if(IVec2::new(column as i32, row as i32), is_solid(column, row));
        }
    }
    let rings = follow_all(&solid, Bitmap::new(columns, rows))?;
    Ok(if tolerance > 0.0 { simplify_outlines(&rings, tolerance) } else { rings })
}

/// Every ring has a step along +x. `is_traced` marks the pixels on the left of those that are done.
fn follow_all(solid: &Bitmap, mut is_traced: Bitmap) -> Result<Vec<Vec<Vec2>>, TraceError> {
    let (mut rings, mut count) = (Vec::new(), 0);
    for start in solid.first_in_columns() {
        if is_traced.get(start) {
            continue;
        }
        let (mut ring, mut at, mut way) = (Vec::new(), start, IVec2::X);
        while (at, way) != (start, IVec2::X) || ring.is_empty() {
            is_traced.set_if(at, way == IVec2::X);
            at += way;
            let is_solid_ahead = |side: IVec2| solid.get(at + (way + side - 1) / 2);
            // Turning left first keeps pixels apart that meet only at this corner.
            let next = match (is_solid_ahead(way.perp()), is_solid_ahead(-way.perp())) {
                (false, _) => way.perp(),
                (true, true) => -way.perp(),
                (true, false) => continue,
            };
            way = next;
            ring.push(at.as_vec2());
            count += 1;
            if count > MAX_POINTS {
                return Err(TraceError::TooManyPoints);
            }
        }
        ring.rotate_right(1);
        rings.push(ring);
    }
    Ok(rings)
}
