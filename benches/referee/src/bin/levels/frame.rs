//! What the checks are given.

use math101_collide::prelude::*;
use math101_referee::exact::{Solid, wide};

use crate::body::Body;
use crate::level::Level;

/// One slide, and the level that it was made in.
pub(crate) struct Frame<'a> {
    pub(crate) level: &'a Level,
    pub(crate) world: &'a World<()>,
    pub(crate) body: &'a Body,
    pub(crate) up: Vec2,
    pub(crate) from: Vec2,
    pub(crate) motion: Vec2,
    pub(crate) was_grounded: bool,
    pub(crate) step: Step,
}

impl Frame<'_> {
    /// Well above the mover's resting gap and the rounding of its coordinates.
    pub(crate) fn margin(&self) -> f32 {
        self.body.size / 50.0
    }

    /// To what is not one-way.
    pub(crate) fn gap(&self, position: Vec2) -> f32 {
        self.level.terrain.gap(&self.body.at(position)) as f32
    }

    /// All that the body would cover if nothing stopped it.
    pub(crate) fn path(&self) -> Solid {
        self.body.at(self.from).swept(wide(self.motion.to_array()), 1.0)
    }

    /// Whether it ended elsewhere than its motion would take it, with only platforms near its path.
    pub(crate) fn is_turned_clear_of_solids(&self) -> bool {
        self.step.position.distance(self.from + self.motion) > self.margin()
            && self.level.terrain.gap(&self.path()) as f32 > self.margin()
    }

    pub(crate) fn is_out_of_reach(&self, point: Vec2) -> bool {
        let away = self.body.at(self.step.position).gap(&Solid::point(wide(point.to_array())));
        away as f32 > self.motion.length() * 2.0 + self.body.size / 2.0
    }

    /// For a report: the ends of the platforms that it could have met.
    pub(crate) fn tops_nearby(&self) -> String {
        let (path, reach) = (self.path(), f64::from(self.body.size / 2.0));
        let platforms = self.level.platforms.iter();
        let near = platforms.filter(|own| own.tiles.iter().any(|tile| path.gap(tile) < reach));
        near.map(|platform| format!(", a platform's top {:.3?}", platform.ends)).collect()
    }

    pub(crate) fn is_one_way(&self, collider: ColliderId, part: u32) -> bool {
        let collider = self.world.collider(collider).expect("a step names a collider");
        let of_tile = collider.grid().and_then(|grid| {
            let (column, row) = grid.cell(part)?;
            grid.get(column, row)?.one_way_direction()
        });
        collider.one_way_direction().or(of_tile).is_some()
    }
}
