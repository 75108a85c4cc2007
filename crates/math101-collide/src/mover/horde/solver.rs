//! Finds the least pushes that resolve all contacts, by projected Gauss-Seidel with
//! over-relaxation.
//!
//! Each contact keeps the sum of its pushes, and takes some back if it has pushed too far. So
//! over-relaxation leaves no gaps.

use alloc::vec::Vec;

use math101_core::Vec2;
use math101_core::raw::direction_and_length;

use crate::math::scalar::max;
use crate::mover::tuning::{HORDE_ITERATIONS, HORDE_RELAXATION};

/// Member `b` must move away from `a` by at least `depth` along `normal`.
pub(super) struct Contact {
    pub(super) a: u32,
    pub(super) b: u32,
    pub(super) normal: Vec2,
    pub(super) depth: f32,
    /// The part of the way that `a` goes.
    pub(super) share: f32,
    /// A smaller correction is not worth another iteration.
    pub(super) at_rest: f32,
}

pub(super) struct Solver {
    /// Each with how far it has parted its two.
    contacts: Vec<(Contact, f32)>,
    /// For each member, and last for the walls, where it stays zero.
    pushes: Vec<Vec2>,
    /// The longest push that each member may take.
    limits: Vec<f32>,
}

impl Solver {
    pub(super) fn new(limits: Vec<f32>) -> Self {
        Self {
            contacts: Vec::with_capacity(3 * limits.len()),
            pushes: alloc::vec![Vec2::ZERO; limits.len() + 1],
            limits,
        }
    }

    pub(super) fn add(&mut self, contact: Contact) {
        for member in [contact.a as usize, contact.b as usize] {
            self.limits[member] = max(self.limits[member], contact.depth);
        }
        self.contacts.push((contact, 0.0));
    }

    /// `normal` points into the wall.
    pub(super) fn add_wall(&mut self, member: usize, normal: Vec2, depth: f32, at_rest: f32) {
        let (a, b) = (member as u32, self.pushes.len() as u32 - 1);
        self.contacts.push((Contact { a, b, normal, depth, share: 1.0, at_rest }, 0.0));
    }

    pub(super) fn push(&self, member: usize) -> Vec2 {
        let (push, limit) = (self.pushes[member], self.limits[member]);
        let (direction, length) = direction_and_length(push, Vec2::ZERO);
        if length > limit { direction * limit } else { push }
    }

    pub(super) fn solve(&mut self) {
        let pushes = &mut self.pushes[..];
        for _ in 0..HORDE_ITERATIONS {
            let mut is_moving = false;
            for (Contact { a, b, normal, depth, share, at_rest }, sum) in &mut self.contacts {
                let (a, b) = (*a as usize, *b as usize);
                let overlap = *depth - normal.dot(pushes[b] - pushes[a]);
                let step = max(HORDE_RELAXATION * overlap, -*sum);
                *sum += step;
                pushes[a] -= *normal * (step * *share);
                pushes[b] += *normal * (step * (1.0 - *share));
                is_moving |= step.abs() > *at_rest;
            }
            if !is_moving {
                return;
            }
        }
    }
}
