//! What one level may hold. `Level::load` and the manual state the same figures.

use math101_collide::Compound;

use crate::error::{ErrorKind, LevelError, Result};

/// Of groups in groups, properties in properties, and files that use files.
const MAX_NESTING: usize = 32;

/// Of any length or coordinate, so that no product of a few of them overflows `f32`.
pub(crate) const MAX_NUMBER: f64 = 1e9;

/// Of a column or a row, so that sums of a few fit `i32`.
pub(crate) const MAX_CELL: i32 = 100_000_000;

/// How many shapes a piece counts as besides its own, for the memory that it takes.
pub(crate) const PIECE_WEIGHT: u64 = 3;

/// What is left of one limit. Spend from it before allocating.
#[derive(Debug)]
pub(crate) struct Budget {
    limit: u64,
    spent: u64,
    unit: &'static str,
}

impl Budget {
    pub(crate) const BYTES: Self = Self::new(1 << 28, "bytes in its files");
    /// A parser keeps about 100 bytes for each.
    pub(crate) const MARKUP: Self =
        Self::new(1 << 23, "XML tags and attributes, or JSON objects, in one file");
    /// Compressed data may unpack to four bytes for each, and no more.
    pub(crate) const CELLS: Self = Self::new(1 << 26, "cells in its layers");
    pub(crate) const SHAPES: Self =
        Self::new(Compound::MAX_PARTS as u64, "objects and shapes outside tile grids");

    const fn new(limit: u64, unit: &'static str) -> Self {
        Self { limit, spent: 0, unit }
    }

    pub(crate) const fn left(&self) -> u64 {
        self.limit.saturating_sub(self.spent)
    }

    pub(crate) fn spend(&mut self, amount: u64) -> Result<()> {
        self.spent = self.spent.saturating_add(amount);
        if self.spent > self.limit { Err(too_large(self.limit, self.unit)) } else { Ok(()) }
    }
}

pub(crate) fn too_large(limit: u64, unit: &str) -> LevelError {
    let cause = format!("the level is too large: the limit is {limit} {unit}");
    LevelError::new(ErrorKind::TooLarge, cause)
}

/// `depth + 1`, if that is allowed.
pub(crate) fn deeper(depth: usize, of: &str) -> Result<usize> {
    if depth < MAX_NESTING {
        return Ok(depth + 1);
    }
    let cause = format!("the {of} are nested too deeply: the limit is {MAX_NESTING}");
    Err(LevelError::new(ErrorKind::TooLarge, cause))
}
