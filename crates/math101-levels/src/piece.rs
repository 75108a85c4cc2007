use std::fmt;
use std::sync::Arc;

use math101_collide::Collider;
use math101_collide::glam::IVec2;

use crate::build::Area;
use crate::names::are_same;
use crate::properties::Properties;

/// One collider of a level, with the game's data for it. Cloning it is cheap.
///
/// An object gives one piece, and a layer of tiles gives a grid, compounds or both. Either gives
/// more where its parts differ in meaning, such as a solid and a sensor.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Piece {
    /// Ready for a [`World`](math101_collide::World).
    pub collider: Collider,
    /// The object's name. For tiles, the layer's, unless they are [separate](crate::Meaning::separate).
    pub name: String,
    /// The object's class. For tiles, likewise.
    pub class: String,
    /// The name of its layer.
    pub layer: String,
    /// The object's properties. For tiles, likewise: each tile's own are in its
    /// [`cell`](Self::cell).
    pub properties: Properties,
    /// An index into [`Level::maps`](crate::Level::maps).
    pub map: usize,
    /// An index into [`Level::objects`](crate::Level::objects). `None` for tiles.
    pub object: Option<usize>,
    pub(crate) cells: Cells,
}

impl Piece {
    /// The layer bit of a layer's tiles, unless a rule gives them others. They meet every layer but
    /// this one, so that a world spends no time on touches between two maps of tiles.
    ///
    /// Objects are in layer 1 and meet all, as any new collider does.
    pub const TILE_BIT: u32 = 1 << 31;

    /// Whether this is its name or its class, in any letter case.
    #[must_use]
    pub fn is(&self, name: &str) -> bool {
        !name.is_empty() && (are_same(&self.name, name) || are_same(&self.class, name))
    }

    /// The cell that the `part` of a hit, a contact or the ground came from, and what the editor
    /// has there.
    ///
    /// It describes the file, whatever the game has changed since. `None` for an object, and for a
    /// cell that gave this piece nothing.
    #[must_use]
    pub fn cell(&self, part: u32) -> Option<Cell<'_>> {
        let (at, tile) = match &self.cells {
            Cells::None => return None,
            Cells::Parts(parts) => parts.get(part as usize).map(|(at, tile)| (*at, tile))?,
            Cells::Grid { area, is_upside_down, kinds, tiles } => {
                let part = Some(part).filter(|&part| (part as usize) < kinds.len())?;
                let (column, row) = (part % area.columns, part / area.columns);
                let index = area.index(column, row, *is_upside_down);
                (area.cell(index), tiles[kinds[index] as usize].as_ref()?)
            }
        };
        Some(Cell { column: at.x, row: at.y, tile })
    }
}

/// A cell of a layer, as the editor counts them: rows go down, whichever way y points.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cell<'p> {
    /// Its column, which may be negative in an infinite map.
    pub column: i32,
    /// Its row, likewise.
    pub row: i32,
    /// What is in it.
    pub tile: &'p EditorTile,
}

/// A tile or an IntGrid value, as the editor knows it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct EditorTile {
    /// The name of its tileset. Empty for an IntGrid value.
    pub tileset: String,
    /// Its id in the tileset, or the IntGrid value.
    pub id: u32,
    /// The IntGrid value's identifier. A tile has no name.
    pub name: String,
    /// The tile's class, or the IntGrid value's group.
    pub class: String,
    /// Of a Tiled tile's shapes, the name of the one that was hit.
    pub shape_name: String,
    /// That shape's class.
    pub shape_class: String,
    /// An LDtk tile's enum tags, and the lines of its custom data.
    pub tags: Vec<String>,
    /// Its properties, with that shape's and those that it inherits.
    pub properties: Properties,
    /// Whether left and right are swapped.
    pub flip_x: bool,
    /// Whether it is upside down.
    pub flip_y: bool,
    /// Whether x and y are swapped, before the other flips. On a hexagonal map: turned by 60°.
    pub flip_diagonal: bool,
}

/// How a piece's parts lead back to cells.
#[derive(Clone, PartialEq)]
pub(crate) enum Cells {
    None,
    /// One for each part of a compound.
    Parts(Arc<Vec<(IVec2, Arc<EditorTile>)>>),
    Grid {
        area: Area,
        is_upside_down: bool,
        /// Indices into `tiles`, in the editor's order. The grids of one layer share them.
        kinds: Arc<Vec<u32>>,
        tiles: Arc<[Option<Arc<EditorTile>>]>,
    },
}

/// Without the contents, which can be millions of cells.
impl fmt::Debug for Cells {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("..")
    }
}
