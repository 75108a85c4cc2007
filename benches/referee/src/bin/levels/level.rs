//! Random levels, each built in every form that a game might choose, with exact geometry beside them.

use std::f32::consts::{FRAC_PI_4, TAU};

use math101_collide::prelude::*;
use math101_referee::cases::Rng;
use math101_referee::exact::{Solid, along, wide};

use crate::platform::Platform;
use crate::terrain::Terrain;
use crate::{cave, craters, one_way_level, tiles};

pub(crate) const COLUMNS: u32 = 16;
pub(crate) const ROWS: u32 = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Family {
    /// Solid, and aligned with the axes.
    Upright,
    /// Solid and rotated, with the mover's up rotated too.
    Turned,
    /// Solid and rotated, with the mover's up still along y.
    Tilted,
    /// Platforms among solid tiles.
    OneWay,
    /// Craters and heaps in rock, rotated or not.
    Carved,
}

impl Family {
    /// The upright family and one other, to keep a run short. Each has a generator of its own. A
    /// carved level is the slowest to judge, so only every third seed has one.
    pub(crate) fn of_seed(seed: u64) -> impl Iterator<Item = (Self, Rng)> {
        let mut other = Rng(!seed);
        let family = other.pick(&[Self::Turned, Self::Tilted, Self::OneWay]);
        let carved = seed.is_multiple_of(3).then_some((Self::Carved, Rng(seed.rotate_left(32))));
        [(Self::Upright, Rng(seed)), (family, other)].into_iter().chain(carved)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Upright => "upright",
            Self::Turned => "turned with up",
            Self::Tilted => "turned without up",
            Self::OneWay => "one-way",
            Self::Carved => "carved",
        }
    }
}

/// Where a level stands, and how large it is.
#[derive(Clone, Copy)]
pub(crate) struct Site {
    pub(crate) family: Family,
    /// The size of a tile.
    pub(crate) unit: f32,
    /// Before the pose is applied.
    pub(crate) area: Aabb,
    pub(crate) pose: Pose,
}

impl Site {
    fn random(family: Family, rng: &mut Rng) -> Self {
        let area = |origin, unit| {
            Aabb::from_min_size(origin, Vec2::new(COLUMNS as f32, ROWS as f32) * unit)
        };
        if family == Family::Upright || family == Family::Carved && rng.below(2) == 0 {
            let unit = rng.pick(&[1.0, 16.0]);
            let origin = Vec2::new(rng.pick(&[0.0, 0.0, -500.0]), rng.pick(&[0.0, 0.0, 200.0]));
            return Self { family, unit, area: area(origin * unit, unit), pose: Pose::IDENTITY };
        }
        let unit = rng.pick(&[1.0, 16.0, 0.3, 1.7, 24.0, 70.0]);
        let reach = rng.pick(&[0.0, 20.0, 20.0, 400.0]) * unit;
        let angle = match rng.below(6) {
            _ if family == Family::OneWay && rng.below(3) > 0 => 0.0,
            // These leave faces within rounding of level, upright, or the steepest walkable slope.
            0 => rng.whole(0, 7) * FRAC_PI_4,
            1 => rng.range(-0.02, 0.02),
            _ => rng.range(0.0, TAU),
        };
        let pose = Pose::new(rng.point(reach).into(), Rot2::from_angle(angle));
        Self { family, unit, area: area(Vec2::ZERO, unit), pose }
    }

    /// The hull of `points` in world space, posed in `f64`.
    pub(crate) fn exact(&self, points: &[Vec2]) -> Solid {
        let [origin, x_axis] = [self.pose.position, self.pose.rotation.direction()];
        let [origin, x_axis, y_axis] = [origin, x_axis, x_axis.perp()].map(|v| wide(v.to_array()));
        let place = |p: &Vec2| along(along(origin, x_axis, p.x.into()), y_axis, p.y.into());
        Solid { points: points.iter().map(place).collect(), radius: 0.0 }
    }

    /// A collider whose geometry is in the level's coordinates.
    pub(crate) fn collider(&self, geometry: impl Into<math101_collide::Geometry>) -> Collider {
        Collider::new(geometry).at(self.pose)
    }

    /// The rotation of the mover's right and up.
    pub(crate) fn gravity_turn(&self) -> Rot2 {
        if self.family == Family::Tilted { Rot2::IDENTITY } else { self.pose.rotation }
    }
}

pub(crate) struct Level {
    pub(crate) site: Site,
    pub(crate) forms: Vec<(&'static str, Vec<Collider>)>,
    /// All that is not one-way.
    pub(crate) terrain: Terrain,
    pub(crate) platforms: Vec<Platform>,
    /// The way that the platforms face, before the pose is applied.
    pub(crate) up: Option<Vec2>,
}

impl Level {
    pub(crate) fn random(family: Family, rng: &mut Rng) -> Self {
        let site = Site::random(family, rng);
        match family {
            Family::OneWay => one_way_level::random(site, rng),
            Family::Carved => craters::random(site, rng),
            _ if rng.below(2) == 0 => tiles::random(site, rng),
            _ => cave::random(site, rng),
        }
    }
}
