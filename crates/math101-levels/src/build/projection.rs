//! Where a map's cells and objects are drawn. It follows the renderers in Tiled's `libtiled`.

use math101_collide::glam::{DAffine2, DMat2, DVec2, IVec2, dvec2};

use super::area::Area;
use super::figure::{Outline, turn};
use crate::EditorTile;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Projection {
    /// The size of the box round one cell.
    pub(crate) cell: DVec2,
    /// From an object's coordinates to the picture's pixels.
    pub(crate) objects: DAffine2,
    layout: Layout,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Layout {
    Oblique,
    Isometric,
    Staggered(Stagger),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stagger {
    /// 0 where every other column is shifted, and 1 where every other row is.
    pub(crate) axis: usize,
    pub(crate) shifts_even: bool,
    /// The length of a hexagon's two sides along that axis. `None` for diamonds.
    pub(crate) hex_side: Option<f64>,
}

/// The four flags that Tiled keeps in the top bits of a tile's number.
#[derive(Clone, Copy, Default)]
pub(crate) struct Flips(pub(crate) u32);

impl Flips {
    pub(crate) const X: u32 = 1 << 31;
    pub(crate) const Y: u32 = 1 << 30;
    pub(crate) const DIAGONAL: u32 = 1 << 29;
    const HEX_120: u32 = 1 << 28;
    /// The bits that are left for the id.
    pub(crate) const ID: u32 = Self::HEX_120 - 1;

    pub(crate) const fn has(self, flag: u32) -> bool {
        self.0 & flag != 0
    }

    /// A tile with these flips.
    pub(crate) fn tile(self, tileset: &str, id: u32) -> EditorTile {
        let [flip_x, flip_y, flip_diagonal] =
            [Self::X, Self::Y, Self::DIAGONAL].map(|flag| self.has(flag));
        EditorTile {
            tileset: tileset.to_owned(),
            id,
            flip_x,
            flip_y,
            flip_diagonal,
            ..EditorTile::default()
        }
    }
}

impl Projection {
    pub(crate) fn orthogonal(cell: DVec2) -> Self {
        Self::oblique(cell, DVec2::ZERO)
    }

    /// Each row is shifted by `skew.x`, and each column by `skew.y`.
    pub(crate) fn oblique(cell: DVec2, skew: DVec2) -> Self {
        let shear = DMat2::from_cols(dvec2(1.0, skew.y / cell.x), dvec2(skew.x / cell.y, 1.0));
        Self { cell, objects: DAffine2::from_mat2(shear), layout: Layout::Oblique }
    }

    /// Both of an object's coordinates count in cell heights. The left corner of a map of `rows`
    /// is at x = 0.
    pub(crate) fn isometric(cell: DVec2, rows: f64) -> Self {
        let (along, origin) = (cell / cell.y / 2.0, dvec2((rows * cell.x / 2.0).trunc(), 0.0));
        let objects = DAffine2::from_cols(along, dvec2(-along.x, along.y), origin);
        Self { cell, objects, layout: Layout::Isometric }
    }

    pub(crate) fn staggered(cell: DVec2, stagger: Stagger) -> Self {
        // Tiled keeps the corners on whole pixels.
        let sides = stagger.sides();
        let cell = (((cell - sides) / 2.0).trunc() * 2.0 + sides).max(DVec2::ONE);
        Self { cell, objects: DAffine2::IDENTITY, layout: Layout::Staggered(stagger) }
    }

    /// Whether its cells are those of a `TileGrid`.
    pub(crate) fn is_orthogonal(&self) -> bool {
        *self == Self::orthogonal(self.cell)
    }

    pub(crate) fn is_isometric(&self) -> bool {
        self.layout == Layout::Isometric
    }

    pub(crate) const fn is_hexagonal(&self) -> bool {
        matches!(self.layout, Layout::Staggered(Stagger { hex_side: Some(_), .. }))
    }

    /// The top left corner of a picture that is the size of a cell, when it is drawn in `cell`.
    pub(crate) fn corner(&self, cell: IVec2) -> DVec2 {
        let (at, size) = (cell.as_dvec2(), self.cell);
        match self.layout {
            Layout::Oblique => {
                self.objects.transform_point2((at + DVec2::Y) * size) - dvec2(0.0, size.y)
            }
            Layout::Isometric => {
                self.objects.translation + dvec2(at.x - at.y - 1.0, at.x + at.y) * size / 2.0
            }
            Layout::Staggered(stagger @ Stagger { axis, shifts_even, .. }) => {
                let mut corner = at * size;
                corner[axis] = at[axis] * (size + stagger.sides())[axis] / 2.0;
                if (cell[axis] % 2 == 0) == shifts_even {
                    corner[1 - axis] += size[1 - axis] / 2.0;
                }
                corner
            }
        }
    }

    /// From the unit square to a cell, measured from its [`corner`](Self::corner). For a hexagon,
    /// to the box round it.
    fn frame(&self) -> DAffine2 {
        let (size, half) = (self.cell, self.cell / 2.0);
        match self.layout {
            Layout::Oblique => {
                let sides = self.objects.matrix2 * DMat2::from_diagonal(size);
                DAffine2::from_mat2_translation(sides, dvec2(-sides.y_axis.x, 0.0))
            }
            _ if self.is_hexagonal() => DAffine2::from_scale(size),
            _ => DAffine2::from_cols(half, dvec2(-half.x, half.y), dvec2(half.x, 0.0)),
        }
    }

    /// A hexagonal cell, measured from its corner.
    fn hexagon(&self) -> Option<Outline> {
        let Layout::Staggered(Stagger { axis, hex_side: Some(side), .. }) = self.layout else {
            return None;
        };
        let (length, width) = (self.cell[axis], self.cell[1 - axis]);
        let (near, far, middle) = ((length - side) / 2.0, (length + side) / 2.0, width / 2.0);
        let points =
            [[0.0, middle], [near, 0.0], [far, 0.0], [length, middle], [far, width], [near, width]];
        Some(Outline::Polygon(points.map(|point| dvec2(point[axis], point[1 - axis])).into()))
    }

    /// The frame that a rule's tile is stretched over, flipped so that it still covers the cell;
    /// and the whole cell, where that is not the whole frame.
    pub(crate) fn flipped_cell(&self, flips: Flips) -> (DAffine2, Option<Outline>) {
        let (frame, flipping) = (self.frame(), self.flipping(flips));
        // The flips are those of the picture, so a diamond's are about its diagonals.
        let is_diamond = self.layout != Layout::Oblique && !self.is_hexagonal();
        let diagonals = DMat2::from_cols(DVec2::ONE, dvec2(-1.0, 1.0));
        let linear = if is_diamond { diagonals.inverse() * flipping * diagonals } else { flipping };
        (frame * about(DVec2::splat(0.5), linear), self.hexagon())
    }

    /// What `flips` do to a tile's picture, about its centre.
    pub(crate) fn flipping(&self, flips: Flips) -> DMat2 {
        let amount = |flag: u32, amount: f64| if flips.has(flag) { amount } else { 0.0 };
        let mirror =
            DMat2::from_diagonal(1.0 - dvec2(amount(Flips::X, 2.0), amount(Flips::Y, 2.0)));
        if self.is_hexagonal() {
            turn(amount(Flips::DIAGONAL, 60.0) + amount(Flips::HEX_120, 120.0)) * mirror
        } else if flips.has(Flips::DIAGONAL) {
            mirror * DMat2::from_cols(DVec2::Y, DVec2::X)
        } else {
            mirror
        }
    }

    /// The corners of the box round the cells of `area`.
    pub(crate) fn bounds(&self, area: &Area) -> [DVec2; 2] {
        let (first, last) = (area.first, (area.end() - 1).max(area.first));
        // Of staggered cells, the second or the last but one may stick out the farthest.
        let ends = [first, (first + 1).min(last), (last - 1).max(first), last];
        let corners =
            ends.into_iter().flat_map(|x| ends.map(|y| self.corner(IVec2::new(x.x, y.y))));
        let [low, high] =
            box_round(Outline::UNIT_SQUARE.map(|at| self.frame().transform_point2(at)));
        box_round(corners.flat_map(|corner| [corner + low, corner + high]))
    }
}

impl Stagger {
    fn sides(&self) -> DVec2 {
        DVec2::AXES[self.axis] * self.hex_side.unwrap_or(0.0)
    }
}

/// `linear`, with `center` kept where it is.
pub(crate) fn about(center: DVec2, linear: DMat2) -> DAffine2 {
    DAffine2::from_mat2_translation(linear, center - linear * center)
}

/// The least and the greatest corner. There must be a point.
pub(super) fn box_round(points: impl IntoIterator<Item = DVec2>) -> [DVec2; 2] {
    let grow = |[low, high]: [DVec2; 2], point: DVec2| [low.min(point), high.max(point)];
    points.into_iter().fold([DVec2::INFINITY, DVec2::NEG_INFINITY], grow)
}
