//! Seeded places in a level, sorted by whether they are in the open.

use std::f32::consts::TAU;
use std::iter::repeat_with;

use fastrand::Rng;
use math101_collide::Collidable;
use math101_collide::prelude::*;

use super::{TILE, box_body};

pub(crate) const RAY_LENGTH: f32 = 16.0 * TILE;
const SWEEP_LENGTH: f32 = 2.0 * TILE;

/// How far a start is from changing between open and inside, so that no peer's tolerance decides.
const CLEARANCE: f32 = 0.05;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cast {
    pub(crate) from: Vec2,
    pub(crate) motion: Vec2,
}

impl Cast {
    pub(crate) fn ray(&self) -> Ray {
        Ray::new(self.from, self.motion, RAY_LENGTH)
    }
}

/// A cast from inside also finds the way out, which is other work.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Start {
    Open,
    Inside,
}

/// Makes `count` inputs of each kind, at points of `level` that `place` draws.
pub(crate) struct Inputs<'a, L> {
    pub(crate) level: &'a L,
    pub(crate) place: fn(&mut Rng) -> Vec2,
    pub(crate) count: usize,
}

impl<L: Collidable> Inputs<'_, L> {
    pub(crate) fn rays(&self, start: Start) -> Vec<Cast> {
        self.casts(RAY_LENGTH, |at| match start {
            Start::Open => !overlaps(&Circle::new(at, CLEARANCE), self.level),
            Start::Inside => self.is_inside(at),
        })
    }

    /// A start inside has the body's centre inside, and so serves for any body.
    pub(crate) fn sweeps(&self, start: Start) -> Vec<Cast> {
        self.casts(SWEEP_LENGTH, |at| match start {
            Start::Open => contact_within(&box_body().at(at), self.level, CLEARANCE).is_none(),
            Start::Inside => self.is_inside(at),
        })
    }

    /// Where the box lands when it is dropped from the open, lowered by `depth`.
    pub(crate) fn on_floor(&self, depth: f32) -> Vec<Vec2> {
        let (mut rng, fall) = (Rng::with_seed(4), Vec2::NEG_Y * RAY_LENGTH);
        let land = |at: Vec2| {
            let hit = sweep(&box_body().at(at), fall, self.level)?;
            (!hit.started_inside).then(|| at + fall * hit.fraction - Vec2::Y * depth)
        };
        repeat_with(|| (self.place)(&mut rng)).filter_map(land).take(self.count).collect()
    }

    fn is_inside(&self, point: Vec2) -> bool {
        let around = Aabb::from_center_size(point, Vec2::splat(2.0 * CLEARANCE));
        around.corners().into_iter().all(|corner| contains(self.level, corner))
    }

    fn casts(&self, length: f32, is_wanted: impl Fn(Vec2) -> bool) -> Vec<Cast> {
        let mut rng = Rng::with_seed(3);
        let cast = || Cast {
            from: (self.place)(&mut rng),
            motion: Rot2::from_angle(rng.f32() * TAU).direction() * length,
        };
        repeat_with(cast).filter(|cast| is_wanted(cast.from)).take(self.count).collect()
    }
}
