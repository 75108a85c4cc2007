//! What a game would write for itself: only whole blocks within a solid border, and no ties.

use std::ops::Range;

use math101_collide::glam::IVec2;
use math101_collide::prelude::*;

use crate::scene::tiles::{SIDE, filled_cells};
use crate::scene::{BODY_SIZE, TILE};

const HALF: Vec2 = vec2(BODY_SIZE.x / 2.0, BODY_SIZE.y / 2.0);

/// The gap that the mover keeps, so that a floor is no wall.
const SKIN: f32 = 1.0 / 128.0;

/// The fraction of the motion that is free, and the normal.
pub(crate) type Hit = Option<(f32, Vec2)>;

pub(crate) struct Blocks(Vec<bool>);

impl Blocks {
    pub(crate) fn new(grid: &TileGrid) -> Self {
        let mut blocks = vec![false; (SIDE * SIDE) as usize];
        filled_cells(grid).for_each(|(x, y)| blocks[(y * SIDE + x) as usize] = true);
        Self(blocks)
    }

    fn is_solid(&self, x: i32, y: i32) -> bool {
        self.0[(y * SIDE as i32 + x) as usize]
    }

    /// Steps into whichever next cell the ray reaches first.
    pub(crate) fn ray(&self, from: Vec2, motion: Vec2) -> Hit {
        let (mut cell, sign) = ((from / TILE).as_ivec2(), motion.signum());
        let (step, per_cell) = (sign.as_ivec2(), TILE / motion.abs());
        let mut next = ((cell.as_vec2() + sign.max(Vec2::ZERO)) * TILE - from) / motion;
        loop {
            let (fraction, normal);
            if next.x < next.y {
                (fraction, normal) = (next.x, vec2(-sign.x, 0.0));
                cell.x += step.x;
                next.x += per_cell.x;
            } else {
                (fraction, normal) = (next.y, vec2(0.0, -sign.y));
                cell.y += step.y;
                next.y += per_cell.y;
            }
            if fraction > 1.0 {
                return None;
            }
            if self.is_solid(cell.x, cell.y) {
                return Some((fraction, normal));
            }
        }
    }

    /// The slab test against each block in the box round the whole move.
    pub(crate) fn sweep(&self, from: Vec2, motion: Vec2) -> Hit {
        let to = from + motion;
        let (low, high) = (from.min(to) - HALF, from.max(to) + HALF);
        let (inverse, sign) = (motion.recip(), motion.signum());
        let reach = (HALF + TILE / 2.0) * sign;
        let (mut hit, mut first) = (None, 1.0);
        for y in cells(low.y, high.y) {
            for x in cells(low.x, high.x).filter(|&x| self.is_solid(x, y)) {
                let offset = (IVec2::new(x, y).as_vec2() + 0.5) * TILE - from;
                let (enter, leave) = ((offset - reach) * inverse, (offset + reach) * inverse);
                let fraction = enter.max_element();
                if fraction >= 0.0 && fraction < first && fraction < leave.min_element() {
                    let axis = if enter.x > enter.y { Vec2::X } else { Vec2::Y };
                    (hit, first) = (Some((fraction, -sign * axis)), fraction);
                }
            }
        }
        hit
    }

    /// Moves along x and then along y, by under a tile. Also says whether it landed.
    pub(crate) fn slide(&self, from: Vec2, motion: Vec2) -> (Vec2, bool) {
        let (x, _) = advance(from.x, motion.x, HALF.x, |x| {
            cells(from.y - HALF.y, from.y + HALF.y).any(|y| self.is_solid(x, y))
        });
        let (y, is_blocked) = advance(from.y, motion.y, HALF.y, |y| {
            cells(x - HALF.x, x + HALF.x).any(|x| self.is_solid(x, y))
        });
        (vec2(x, y), is_blocked && motion.y < 0.0)
    }
}

fn cells(low: f32, high: f32) -> Range<i32> {
    ((low / TILE) as i32).max(0)..((high / TILE) as i32 + 1).min(SIDE as i32)
}

/// Along one axis. `is_blocked` gets the line of cells that the leading side would end in.
fn advance(from: f32, motion: f32, half: f32, is_blocked: impl Fn(i32) -> bool) -> (f32, bool) {
    let line = ((from + motion + half.copysign(motion)) / TILE) as i32;
    if is_blocked(line) {
        ((line as f32 + 0.5) * TILE - (TILE / 2.0 + half + SKIN).copysign(motion), true)
    } else {
        (from + motion, false)
    }
}
