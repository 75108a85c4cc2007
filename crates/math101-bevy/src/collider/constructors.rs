//! Colliders from sizes and points.

use std::f32::consts::TAU;

use bevy_math::Vec2;
use math101_collide::{
    self as collide, Aabb, Capsule, Circle, Compound, Polygon, Segment, Shape, TileGrid,
    WorldError, convex_hull, trace_outlines,
};

use super::Collider;
use super::stretch::{convex_parts, has_one_way_tiles};
use crate::convert::{Rotation2d, all_to_math, to_math, to_pose};
use crate::fault::Fault;
use crate::tile::Tile;

/// Convex shapes, which a [`Character`](crate::Character) can have. Those that are given by sizes
/// are centred on the entity.
impl Collider {
    /// A circle.
    #[doc(alias = "ball")]
    #[must_use]
    pub fn circle(radius: f32) -> Self {
        Circle::new(collide::Vec2::ZERO, radius).into()
    }

    /// An ellipse, as a polygon within 1% of its radii.
    #[must_use]
    pub fn ellipse(half_width: f32, half_height: f32) -> Self {
        if half_width == half_height {
            return Self::circle(half_width);
        }
        let radii = collide::vec2(half_width, half_height);
        Self::sized(radii.to_array(), || Ok(Polygon::ellipse(collide::Vec2::ZERO, radii)?.into()))
    }

    /// A box, by its full width and height.
    #[doc(alias("cuboid", "aabb"))]
    #[must_use]
    pub fn rectangle(width: f32, height: f32) -> Self {
        Self::sized([width, height], || Ok(centred_box(width, height).into()))
    }

    /// A box that is grown by `radius` all round, which rounds its corners.
    #[must_use]
    pub fn round_rectangle(width: f32, height: f32, radius: f32) -> Self {
        Self::sized([width, height, radius], || {
            let core = centred_box(width, height);
            Ok(match width.min(height) == 0.0 {
                true => Capsule::new(core.min(), core.max(), radius).into(),
                false => Polygon::new(&core.corners())?.rounded(radius).into(),
            })
        })
    }

    /// An upright capsule. `length` leaves out its round ends, so it is `length + 2 * radius` high.
    #[must_use]
    pub fn capsule(radius: f32, length: f32) -> Self {
        let top = collide::vec2(0.0, length / 2.0);
        Self::sized([length], || Ok(Capsule::new(-top, top, radius).into()))
    }

    /// All within `radius` of the line from `a` to `b`.
    #[must_use]
    pub fn capsule_endpoints(radius: f32, a: Vec2, b: Vec2) -> Self {
        Capsule::new(to_math(a), to_math(b), radius).into()
    }

    /// A thin line from `a` to `b`.
    #[must_use]
    pub fn segment(a: Vec2, b: Vec2) -> Self {
        Segment::new(to_math(a), to_math(b)).into()
    }

    /// A triangle, whose corners may run either way round.
    #[must_use]
    pub fn triangle(a: Vec2, b: Vec2, c: Vec2) -> Self {
        Self::new(Polygon::new(&[a, b, c].map(to_math)))
    }

    /// A polygon with equal sides and a corner at the top.
    #[must_use]
    pub fn regular_polygon(circumradius: f32, sides: u32) -> Self {
        if sides as usize > Compound::MAX_PARTS {
            return Self::bad(Fault::TooManySides);
        }
        let corner = |index: u32| on_circle(circumradius, TAU * index as f32 / sides as f32);
        let corners: Vec<collide::Vec2> = (0..sides).map(corner).collect();
        Self::sized([circumradius], || Ok(convex_hull(&corners)?.into()))
    }

    /// The smallest convex polygon round these points.
    #[must_use]
    pub fn convex_hull(points: &[Vec2]) -> Self {
        Self::new(convex_hull(&all_to_math(points)))
    }

    pub(super) fn sized<const N: usize>(
        sizes: [f32; N],
        shape: impl FnOnce() -> Result<Shape, Fault>,
    ) -> Self {
        Self::new(check_sizes(&sizes).and_then(|()| shape()))
    }
}

/// Shapes of many parts. Each acts as one solid, with no seams to snag on.
impl Collider {
    /// A solid outline, which may be concave and may run either way round. It must not cross itself.
    #[doc(alias("convex_decomposition", "concave"))]
    #[must_use]
    pub fn polygon(outline: &[Vec2]) -> Self {
        let outline = all_to_math(outline);
        match Polygon::new(&outline) {
            Ok(convex) => convex.into(),
            Err(_) => Self::new(Compound::from_outline(&outline, &[])),
        }
    }

    /// A thin wall along these points. To close it, end with the first one.
    #[doc(alias = "chain")]
    #[must_use]
    pub fn polyline(points: &[Vec2]) -> Self {
        Self::new(Compound::from_polyline(&all_to_math(points)))
    }

    /// Terrain from the outlines of its islands and holes. A point is solid if an odd number of
    /// them go round it. They may cross.
    #[must_use]
    pub fn from_rings(rings: &[Vec<Vec2>]) -> Self {
        let rings: Vec<Vec<collide::Vec2>> = rings.iter().map(|ring| all_to_math(ring)).collect();
        Self::new(Compound::from_rings(&rings))
    }

    /// Terrain from a picture, traced to within `tolerance` pixels, such as 1.
    ///
    /// Pixel (0, 0) spans from the origin to (1, 1), and rows count upwards. An image's go down.
    #[must_use]
    pub fn from_bitmap(
        columns: u32,
        rows: u32,
        tolerance: f32,
        is_solid: impl FnMut(u32, u32) -> bool,
    ) -> Self {
        let rings = trace_outlines(columns, rows, tolerance, is_solid).map_err(Fault::from);
        Self::new(rings.and_then(|rings| Ok(Compound::from_rings(&rings)?)))
    }

    /// Several shapes as one, each with its position and its rotation.
    #[must_use]
    pub fn compound(
        shapes: impl IntoIterator<Item = (Vec2, impl Rotation2d, impl Into<Self>)>,
    ) -> Self {
        let mut parts: Vec<Shape> = Vec::new();
        let added = shapes.into_iter().try_for_each(|(position, rotation, shape)| {
            let shape = shape.into().posed(to_pose(position, rotation))?;
            if shape.grid().is_some_and(has_one_way_tiles) {
                return Err(Fault::OneWayTiles);
            }
            for (_, part) in convex_parts(shape.geometry()) {
                parts.push(part.transformed(shape.pose())?);
            }
            Ok(())
        });
        Self::new(added.and_then(|()| Ok(Compound::new(parts)?)))
    }

    /// A tile map, which asks `tile(column, row)` for each of its tiles.
    ///
    /// Tile (0, 0) spans from the entity's origin to `tile_size`, and rows count upwards.
    #[doc(alias("tilemap", "voxels"))]
    #[must_use]
    pub fn grid(
        columns: u32,
        rows: u32,
        tile_size: Vec2,
        mut tile: impl FnMut(u32, u32) -> Tile,
    ) -> Self {
        let tile = |column: u32, row: u32| tile(column, row).into();
        Self::new(TileGrid::from_fn(columns, rows, to_math(tile_size), tile))
    }
}

pub(super) fn check_sizes(sizes: &[f32]) -> Result<(), Fault> {
    if !sizes.iter().all(|size| size.is_finite()) {
        Err(WorldError::ShapeNotFinite.into())
    } else if sizes.iter().any(|&size| size < 0.0) {
        Err(Fault::NegativeSize)
    } else {
        Ok(())
    }
}

/// `angle` counts from the top, as it does in Bevy's primitives.
pub(super) fn on_circle(radius: f32, angle: f32) -> collide::Vec2 {
    collide::Rot2::from_angle(angle).direction().perp() * radius
}

const fn centred_box(width: f32, height: f32) -> Aabb {
    Aabb::from_center_size(collide::Vec2::ZERO, collide::vec2(width, height))
}
