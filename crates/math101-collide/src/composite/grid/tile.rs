use core::fmt;

use math101_core::raw::{direction_and_length, hull_polygon, sort_key};
use math101_core::{Aabb, Polygon, Shape, Vec2};

use super::error::GridError;

/// What fills one cell of a [`TileGrid`](super::TileGrid).
///
/// It is described in a cell from (0, 0) to (1, 1), and stretched to the grid's tile size.
///
/// ```
/// # use math101_collide::prelude::*;
/// const ICE: u16 = 1;
/// let ramp = Tile::slope(0.0, 1.0).with_tag(ICE);
/// assert_eq!(ramp.flip_x(), Tile::slope(1.0, 0.0).with_tag(ICE));
/// assert_eq!(Tile::SOLID.one_way(Vec2::Y).flip_y().one_way_direction(), Some(Vec2::NEG_Y));
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct Tile {
    /// Sorted by x, then y, so that equal shapes compare equal. Spare ones are zero.
    corners: [Vec2; Self::MAX_CORNERS],
    pub(super) one_way: Option<Vec2>,
    count: u8,
    tag: u16,
}

impl Tile {
    /// The most corners that [`Tile::convex`] takes.
    pub const MAX_CORNERS: usize = 8;

    /// Nothing to collide with.
    pub const EMPTY: Self =
        Self { corners: [Vec2::ZERO; Self::MAX_CORNERS], one_way: None, count: 0, tag: 0 };

    /// The whole cell.
    pub const SOLID: Self = Self::slope(1.0, 1.0);

    /// Solid from the bottom of the cell up to these heights at its sides, each from 0 to 1.
    ///
    /// Equal heights make a slab, and two zeros an empty tile. A grid refuses other heights.
    #[must_use]
    pub const fn slope(left: f32, right: f32) -> Self {
        let (top_left, top_right) = (Vec2::new(0.0, left), Vec2::new(1.0, right));
        let ([a, b, c, d], count) = match (left == 0.0, right == 0.0) {
            (true, true) => return Self::EMPTY,
            (true, false) => ([Vec2::ZERO, Vec2::X, top_right, Vec2::ZERO], 3),
            (false, true) => ([Vec2::ZERO, top_left, Vec2::X, Vec2::ZERO], 3),
            (false, false) => ([Vec2::ZERO, top_left, Vec2::X, top_right], 4),
        };
        let spare = Vec2::ZERO;
        Self { corners: [a, b, c, d, spare, spare, spare, spare], count, ..Self::EMPTY }
    }

    /// A convex outline of your own, which may run either way round.
    ///
    /// # Errors
    ///
    /// The first of these that applies:
    ///
    /// - [`GridError::BadPolygon`] if it is not finite, is not convex, or has no area.
    /// - [`GridError::BadOutline`] if it has an x or y outside 0 to 1.
    /// - [`GridError::TooManyCorners`] if it has more than 8 corners.
    ///
    /// ```
    /// # use math101_collide::{GridError, prelude::*};
    /// let spike = [vec2(0.0, 0.0), vec2(16.0, 0.0), vec2(8.0, 16.0)];
    /// assert_eq!(Tile::convex(&spike), Err(GridError::BadOutline));
    /// assert!(Tile::convex(&spike.map(|pixels| pixels / 16.0)).is_ok());
    /// ```
    pub fn convex(outline: &[Vec2]) -> Result<Self, GridError> {
        let polygon = Polygon::new(outline).map_err(GridError::BadPolygon)?;
        if !polygon.vertices().all(is_in_cell) {
            return Err(GridError::BadOutline);
        }
        let count = polygon.vertices().len();
        if count > Self::MAX_CORNERS {
            return Err(GridError::TooManyCorners { count });
        }
        let mut tile = Self { count: count as u8, ..Self::EMPTY };
        tile.corners.iter_mut().zip(polygon.vertices()).for_each(|(slot, corner)| *slot = corner);
        Ok(tile.mirrored(Vec2::ONE))
    }

    /// This tile as a platform that faces `direction`: to casts and movers it is solid only from
    /// outside, and against that direction.
    #[doc(alias("one_way_collision", "jump_through"))]
    #[must_use]
    pub fn one_way(self, direction: Vec2) -> Self {
        Self { one_way: Some(direction_and_length(direction, Vec2::NAN).0), ..self }
    }

    /// This tile with left and right swapped, its one-way direction too.
    #[must_use]
    pub fn flip_x(self) -> Self {
        self.mirrored(Vec2::new(-1.0, 1.0))
    }

    /// This tile upside down, its one-way direction too.
    #[must_use]
    pub fn flip_y(self) -> Self {
        self.mirrored(Vec2::new(1.0, -1.0))
    }

    /// This tile with x and y swapped, its one-way direction too.
    ///
    /// This is Tiled's diagonal flip, which comes before its other two. Followed by
    /// [`flip_x`](Self::flip_x), it is a quarter turn from x towards y.
    ///
    /// ```
    /// # use math101_collide::prelude::*;
    /// let wall = Tile::slope(0.5, 0.5).one_way(Vec2::Y).flip_diagonal();
    /// let left_half = Aabb::from_corners(Vec2::ZERO, vec2(0.5, 1.0));
    /// assert_eq!(wall, Tile::convex(&left_half.corners())?.one_way(Vec2::X));
    /// # Ok::<(), math101_collide::GridError>(())
    /// ```
    #[doc(alias("transpose"))]
    #[must_use]
    pub fn flip_diagonal(self) -> Self {
        let swap = |vector: Vec2| Vec2::new(vector.y, vector.x);
        let swapped =
            Self { corners: self.corners.map(swap), one_way: self.one_way.map(swap), ..self };
        // To sort the corners again.
        swapped.mirrored(Vec2::ONE)
    }

    /// This tile with a number for the game's own use, such as ice or spikes.
    #[must_use]
    pub const fn with_tag(self, tag: u16) -> Self {
        Self { tag, ..self }
    }

    /// The number from [`with_tag`](Self::with_tag), or 0.
    #[must_use]
    pub const fn tag(&self) -> u16 {
        self.tag
    }

    /// The unit vector that a one-way tile faces.
    #[must_use]
    pub const fn one_way_direction(&self) -> Option<Vec2> {
        self.one_way
    }

    /// Whether there is nothing to collide with, whatever the tag.
    #[must_use]
    pub const fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub(super) fn corners(&self) -> &[Vec2] {
        &self.corners[..self.count.into()]
    }

    fn mirrored(mut self, signs: Vec2) -> Self {
        let corners = &mut self.corners[..self.count.into()];
        corners.iter_mut().for_each(|corner| *corner = *corner * signs + (1.0 - signs) / 2.0);
        corners.sort_unstable_by_key(|&corner| sort_key(corner));
        Self { one_way: self.one_way.map(|direction| direction * signs + 0.0), ..self }
    }

    pub(super) fn is_valid(&self) -> bool {
        self.corners().iter().copied().all(is_in_cell) && self.one_way.is_none_or(Vec2::is_finite)
    }

    /// Equal for equal tiles, and ordered.
    pub(super) fn key(&self) -> Key {
        (self.tag, self.count, self.one_way.map(sort_key), self.corners.map(sort_key))
    }

    /// The tile stretched over `cell`. Corners on the cell's sides land exactly on them, so that
    /// neighbours meet without a gap.
    #[inline]
    pub(super) fn shape(&self, cell: &Aabb) -> Option<Shape> {
        let place = |corner: Vec2| {
            let inside = (cell.min() + cell.size() * corner).min(cell.max());
            Vec2::select(corner.cmpeq(Vec2::ONE), cell.max(), inside)
        };
        match *self.corners() {
            [] => None,
            [min, b, c, max] if b == Vec2::new(min.x, max.y) && c == Vec2::new(max.x, min.y) => {
                Some(Aabb::from_corners(place(min), place(max)).into())
            }
            _ => Some(hull_polygon(&self.corners.map(place)[..self.count.into()]).ok()?.into()),
        }
    }
}

pub(super) type Key = (u16, u8, Option<u64>, [u64; Tile::MAX_CORNERS]);

fn is_in_cell(corner: Vec2) -> bool {
    corner.cmpge(Vec2::ZERO).all() && corner.cmple(Vec2::ONE).all()
}

impl Default for Tile {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Tile")
            .field("corners", &self.corners())
            .field("one_way", &self.one_way)
            .field("tag", &self.tag)
            .finish()
    }
}
