//! The shapes that editors draw, and their convex parts.

use std::f64::consts::{FRAC_PI_2, TAU};
use std::sync::Arc;

use math101_collide::glam::{DAffine2, DMat2, DVec2, dvec2};
use math101_collide::{Compound, CompoundError, Polygon, Shape, Tile, TileGrid, Vec2};

use super::part::Part;
use super::projection::box_round;
use crate::error::{ErrorKind, LevelError, Result};
use crate::limits::Budget;

/// In pixels: how far a chord may be from its curve. The promise is 0.25, and `f32` gets the rest.
const CHORD_ERROR: f64 = 0.2;

/// In the tile's pixels: a corner this near to its border is on it. The last digit is for rounding.
const SNAP_DISTANCE: f64 = 0.500_000_1;

/// Points are rounded to a multiple of this. That leaves an `f32` as it is, but takes out the noise
/// of `f64`, which could put a corner just outside its cell.
const QUANTUM: f64 = 1.0 / (1_u64 << 36) as f64;

/// A shape in its own coordinates. One with a size has a corner of its box at the origin.
#[derive(Clone)]
pub(crate) enum Outline {
    Ellipse(DVec2),
    Capsule(DVec2),
    Polygon(Arc<[DVec2]>),
    Polyline(Arc<[DVec2]>),
}

#[derive(Clone)]
pub(crate) struct Figure {
    pub(crate) outline: Outline,
    pub(crate) transform: DAffine2,
}

/// Why a figure has no parts.
pub(super) enum Flaw {
    Crossing(DVec2),
    NoArea,
    NoLength,
}

type Parts = std::result::Result<Vec<Part>, Flaw>;

impl Outline {
    pub(crate) const UNIT_SQUARE: [DVec2; 4] = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y];

    pub(crate) fn rectangle(size: DVec2) -> Self {
        Self::Polygon(Self::UNIT_SQUARE.map(|corner| corner * size).into())
    }

    /// `shape(size)`, or a line where one side is 0, or nothing for a point.
    pub(crate) fn sized(size: DVec2, shape: fn(DVec2) -> Self) -> Option<Self> {
        match (size.x == 0.0, size.y == 0.0) {
            (true, true) => None,
            (false, false) => Some(shape(size)),
            _ => Some(Self::Polyline([DVec2::ZERO, size].into())),
        }
    }

    /// A rule's tile in the unit square, with y down. `None` if it is empty.
    pub(super) fn of_tile(tile: Tile) -> Result<Option<Self>> {
        let grid = TileGrid::from_fn(1, 1, Vec2::ONE, |_, _| tile).map_err(|_| {
            let cause = "a rule's tile needs slope heights from 0 to 1, and a one-way direction \
                         that is finite and not zero";
            LevelError::new(ErrorKind::BadRules, cause)
        })?;
        let flip = |corner: DVec2| dvec2(corner.x, 1.0 - corner.y);
        Ok(grid
            .shape(0, 0)
            .map(|shape| Self::Polygon(corners(&shape).into_iter().map(flip).collect())))
    }
}

impl Figure {
    pub(crate) const fn new(outline: Outline) -> Self {
        Self { outline, transform: DAffine2::IDENTITY }
    }

    /// Its convex parts, once `outer` has moved it. `border` maps the unit square to the border of
    /// the tile that it was drawn on.
    pub(super) fn parts(
        &self,
        outer: DAffine2,
        border: Option<DAffine2>,
        budget: &mut Budget,
    ) -> Result<Parts> {
        let (points, split): (_, fn(Vec<DVec2>) -> Parts) = match &self.outline {
            Outline::Polygon(points) => (points, convex_parts),
            Outline::Polyline(points) => (points, segments),
            &Outline::Ellipse(size) => return Ok(Ok(vec![self.round(outer, size, size, budget)?])),
            &Outline::Capsule(size) => {
                let diameters = DVec2::splat(size.abs().min_element());
                return Ok(Ok(vec![self.round(outer, size, diameters, budget)?]));
            }
        };
        budget.spend(points.len() as u64 / 8)?;
        let place = |border: Option<DAffine2>| {
            let drawn = points.iter().map(|&point| self.transform.transform_point2(point));
            let snapped = drawn.map(|point| border.map_or(point, |border| snapped(point, border)));
            snapped.map(|point| quantized(outer.transform_point2(point))).collect()
        };
        // Snapping can flatten a thin shape, which then stays as it was drawn.
        Ok(split(place(border)).or_else(|flaw| border.map_or(Err(flaw), |_| split(place(None)))))
    }

    /// A box of `size` whose corners are quarters of an ellipse with these `diameters`.
    fn round(
        &self,
        outer: DAffine2,
        size: DVec2,
        diameters: DVec2,
        budget: &mut Budget,
    ) -> Result<Part> {
        let (transform, radii) = (outer * self.transform, diameters.abs() / 2.0);
        let (center, reach) = (size / 2.0, size.abs() / 2.0 - radii);
        let place = |point: DVec2| quantized(transform.transform_point2(center + point));
        let [longest, shortest] = semi_axes(transform.matrix2 * DMat2::from_diagonal(radii));
        if longest - shortest <= longest * 1e-9 {
            return Ok(Part::Capsule([place(-reach), place(reach)], longest));
        }
        // A chord over an angle a is at most r a² / 8 from its arc.
        let chords = (FRAC_PI_2 * (longest / (8.0 * CHORD_ERROR)).sqrt()).ceil().max(2.0);
        budget.spend(chords as u64 / 2)?;
        let mut points = Vec::new();
        for quarter in [0.0, 90.0, 180.0, 270.0] {
            let corner = turn(quarter) * DVec2::ONE * reach;
            let degrees = (0..=chords as u32).map(|step| quarter + 90.0 * f64::from(step) / chords);
            points.extend(degrees.map(|degrees| place(corner + turn(degrees).x_axis * radii)));
        }
        Ok(Part::Polygon(points))
    }

    /// The box round it, once `outer` has moved it.
    pub(crate) fn bounds(&self, outer: DAffine2) -> [DVec2; 2] {
        let transform = outer * self.transform;
        let (size, radii) = match &self.outline {
            Outline::Polygon(points) | Outline::Polyline(points) => {
                let start = points.is_empty().then_some(&DVec2::ZERO);
                return box_round(
                    points.iter().chain(start).map(|&at| transform.transform_point2(at)),
                );
            }
            &Outline::Ellipse(size) => (size, size.abs() / 2.0),
            &Outline::Capsule(size) => (size, DVec2::splat(size.abs().min_element() / 2.0)),
        };
        let reach = |row: DVec2| (row * radii).length() + row.abs().dot(size.abs() / 2.0 - radii);
        let reach = DVec2::from([0, 1].map(|axis| reach(transform.matrix2.row(axis))));
        [-reach, reach].map(|offset| transform.transform_point2(size / 2.0) + offset)
    }
}

/// A turn from x towards y, which is exact at right angles.
pub(crate) fn turn(degrees: f64) -> DMat2 {
    let degrees = degrees % 360.0;
    let (sin, cos) = libm::sincos(degrees / 360.0 * TAU);
    let x_axis = if degrees % 90.0 == 0.0 { dvec2(cos, sin).round() } else { dvec2(cos, sin) };
    DMat2::from_cols(x_axis, x_axis.perp())
}

/// Of the ellipse that `matrix` makes of the unit circle, the longer first: its singular values.
fn semi_axes(matrix: DMat2) -> [f64; 2] {
    let (x, y) = (matrix.x_axis, matrix.y_axis.perp());
    let (turning, mirroring) = ((x - y).length() / 2.0, (x + y).length() / 2.0);
    [turning + mirroring, (turning - mirroring).abs()]
}

fn quantized(point: DVec2) -> DVec2 {
    (point / QUANTUM).round() * QUANTUM + 0.0
}

fn snapped(point: DVec2, border: DAffine2) -> DVec2 {
    let mut unit = border.inverse().transform_point2(point);
    for axis in 0..2 {
        let width = border.matrix2.determinant().abs() / border.matrix2.col(1 - axis).length();
        let side = unit[axis].clamp(0.0, 1.0).round();
        if (unit[axis] - side).abs() * width <= SNAP_DISTANCE {
            unit[axis] = side;
        }
    }
    border.transform_point2(unit)
}

fn corners(shape: &Shape) -> Vec<DVec2> {
    match shape {
        Shape::Polygon(polygon) => polygon.vertices().map(|corner| corner.as_dvec2()).collect(),
        _ => shape.bounds().corners().map(|corner| corner.as_dvec2()).to_vec(),
    }
}

fn convex_parts(points: Vec<DVec2>) -> Parts {
    let rounded: Vec<Vec2> = points.iter().map(|point| point.as_vec2()).collect();
    if Polygon::new(&rounded).is_ok() {
        return Ok(vec![Part::Polygon(points)]);
    }
    match Compound::from_outline(&rounded, &[]) {
        Ok(compound) => Ok(compound.parts().map(|part| Part::Polygon(corners(part))).collect()),
        Err(CompoundError::SelfCrossing { point }) => Err(Flaw::Crossing(point.as_dvec2())),
        Err(_) => Err(Flaw::NoArea),
    }
}

fn segments(mut points: Vec<DVec2>) -> Parts {
    points.dedup();
    let parts = points.windows(2).map(|ends| Part::Capsule([ends[0], ends[1]], 0.0));
    if points.len() < 2 { Err(Flaw::NoLength) } else { Ok(parts.collect()) }
}
