use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::TileGrid;
use super::error::GridError;
use super::tile::{Key, Tile};

/// The different tiles of a grid, so that a cell needs only two bytes.
#[derive(Clone, Default)]
pub(super) struct Palette {
    /// Each with its reference count: the number of cells that hold it.
    kinds: Vec<(Tile, u32)>,
    by_key: BTreeMap<Key, u16>,
    /// The free list. Destructible terrain keeps making new kinds.
    unused: Vec<u16>,
}

impl Palette {
    #[inline]
    pub(super) fn tile(&self, kind: u16) -> &Tile {
        &self.kinds[usize::from(kind)].0
    }

    /// The kind of `tile`, with its reference count raised. Trying `guess` first saves most
    /// lookups.
    pub(super) fn acquire(&mut self, tile: &Tile, guess: u16) -> Result<u16, GridError> {
        let kind = match self.kinds.get(usize::from(guess)) {
            Some((known, 1..)) if known == tile => guess,
            _ => match self.by_key.get(&tile.key()) {
                Some(&kind) => kind,
                None => self.add(tile)?,
            },
        };
        self.kinds[usize::from(kind)].1 += 1;
        Ok(kind)
    }

    pub(super) fn release(&mut self, kind: u16) {
        let (tile, cells) = &mut self.kinds[usize::from(kind)];
        *cells -= 1;
        if *cells == 0 {
            self.by_key.remove(&tile.key());
            self.unused.push(kind);
        }
    }

    fn add(&mut self, tile: &Tile) -> Result<u16, GridError> {
        let kind = match self.unused.pop() {
            Some(kind) => kind,
            None if self.kinds.len() == TileGrid::MAX_KINDS => return Err(GridError::TooManyKinds),
            None => {
                self.kinds.push((Tile::EMPTY, 0));
                (self.kinds.len() - 1) as u16
            }
        };
        self.kinds[usize::from(kind)].0 = *tile;
        self.by_key.insert(tile.key(), kind);
        Ok(kind)
    }
}
