use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use math101_core::Vec2;

use super::TileGrid;
use super::error::GridError;
use super::kind::Kind;
use super::tile::{Key, Tile};

/// The different tiles of a grid, so that a cell needs only two bytes.
#[derive(Clone)]
pub(super) struct Palette {
    /// Each with its reference count: the number of cells that hold it.
    kinds: Vec<(Kind, u32)>,
    by_key: BTreeMap<Key, u16>,
    /// The free list. Destructible terrain keeps making new kinds.
    unused: Vec<u16>,
    /// The kind of [`Tile::EMPTY`], or a number that no kind has. Searches skip its cells without
    /// looking them up.
    pub(super) empty: u32,
}

impl Palette {
    pub(super) const fn new() -> Self {
        Self { kinds: Vec::new(), by_key: BTreeMap::new(), unused: Vec::new(), empty: u32::MAX }
    }

    #[inline]
    pub(super) fn tile(&self, kind: u16) -> &Tile {
        &self.kinds[usize::from(kind)].0.tile
    }

    #[inline]
    pub(super) fn kind(&self, kind: u16) -> &Kind {
        &self.kinds[usize::from(kind)].0
    }

    /// The kind of `tile`, with its reference count raised. Trying `guess` first saves most
    /// lookups.
    pub(super) fn acquire(
        &mut self,
        tile: &Tile,
        size: Vec2,
        guess: u16,
    ) -> Result<u16, GridError> {
        let kind = match self.kinds.get(usize::from(guess)) {
            Some((known, 1..)) if known.tile == *tile => guess,
            _ => match self.by_key.get(&tile.key()) {
                Some(&kind) => kind,
                None => self.add(tile, size)?,
            },
        };
        self.kinds[usize::from(kind)].1 += 1;
        Ok(kind)
    }

    pub(super) fn tiles(&self) -> impl Iterator<Item = &Tile> {
        self.kinds.iter().map(|(kind, _)| &kind.tile)
    }

    /// Sets each reference count to the number of `cells` that hold that kind.
    pub(super) fn recount(&mut self, cells: &[u16]) {
        // Four counters for each, so that in a run of one kind no increment waits for the last.
        let mut counts = alloc::vec![[0_u32; 4]; self.kinds.len()];
        let mut count = |four: &[u16]| {
            four.iter().enumerate().for_each(|(lane, &kind)| counts[usize::from(kind)][lane] += 1);
        };
        let (fours, rest) = cells.as_chunks::<4>();
        fours.iter().for_each(|four| count(four));
        count(rest);
        self.kinds.iter_mut().zip(counts).for_each(|(kind, lanes)| kind.1 = lanes.iter().sum());
    }

    pub(super) fn release(&mut self, kind: u16) {
        let (Kind { tile, .. }, cells) = &mut self.kinds[usize::from(kind)];
        *cells -= 1;
        if *cells == 0 {
            self.by_key.remove(&tile.key());
            self.unused.push(kind);
            if self.empty == u32::from(kind) {
                self.empty = u32::MAX;
            }
        }
    }

    fn add(&mut self, tile: &Tile, size: Vec2) -> Result<u16, GridError> {
        let kind = match self.unused.pop() {
            Some(kind) => kind,
            None if self.kinds.len() == TileGrid::MAX_KINDS => return Err(GridError::TooManyKinds),
            None => {
                self.kinds.push((Kind::EMPTY, 0));
                (self.kinds.len() - 1) as u16
            }
        };
        self.kinds[usize::from(kind)].0 = Kind::new(tile, size);
        if *tile == Tile::EMPTY {
            self.empty = kind.into();
        }
        self.by_key.insert(tile.key(), kind);
        Ok(kind)
    }
}
