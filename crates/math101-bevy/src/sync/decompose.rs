//! Splits a transform into a rotation, which is cheap to change, and a stretch, which needs a new
//! shape. This is a QR decomposition: the stretch keeps the x axis, and may shear the y axis.

use bevy_math::Affine3A;
use math101_collide::glam::{DMat2, DVec2, Mat2};
use math101_collide::{Rot2, vec2};

use crate::fault::Fault;

/// Stretches that differ by less than this share count as the same. It covers the rounding of a
/// chain of transforms, so that turning a parent rebuilds no shape.
const SAME_STRETCH: f64 = 32.0 * f32::EPSILON as f64;

/// What a transform does within the xy plane, as the camera of a 2D game sees it.
pub(super) fn flattened(transform: &Affine3A) -> Mat2 {
    let (x, y) = (transform.matrix3.x_axis, transform.matrix3.y_axis);
    Mat2::from_cols(vec2(x.x, x.y), vec2(y.x, y.y))
}

/// The first stretch of `preferred` that fits is kept to the bit.
///
/// A mirroring can be along either axis, with rotations that are half a turn apart. That nearest
/// to `last` is taken, so that flipping a platform does not swing its riders round.
pub(super) fn decompose(
    matrix: Mat2,
    preferred: [Mat2; 2],
    last: Rot2,
) -> Result<(Rot2, Mat2), Fault> {
    let (x_axis, y_axis) = (matrix.x_axis.as_dvec2(), matrix.y_axis.as_dvec2());
    let width = x_axis.length();
    let y_axis = DVec2::new(x_axis.dot(y_axis), x_axis.perp_dot(y_axis)) / width;
    if width == 0.0 || y_axis.y as f32 == 0.0 {
        return Err(Fault::ZeroScale);
    }
    let slack = SAME_STRETCH * y_axis.abs().max_element();
    let fits = |known: &Mat2| {
        let known = known.as_dmat2() * f64::from(known.x_axis.x.signum());
        (known.x_axis.x - width).abs() <= SAME_STRETCH * width
            && known.y_axis.abs_diff_eq(y_axis, slack)
    };
    let stretch = preferred.into_iter().find(fits).unwrap_or_else(|| {
        let shear = if y_axis.x.abs() <= slack { 0.0 } else { y_axis.x };
        let is_reversed = y_axis.y < 0.0 && matrix.x_axis.dot(last.direction()) < 0.0;
        let stretch = DMat2::from_cols(DVec2::X * width, y_axis.with_x(shear)).as_mat2();
        if is_reversed { -stretch } else { stretch }
    });
    Ok((Rot2::from_direction(matrix.x_axis * stretch.x_axis.x.signum() + 0.0), stretch))
}
