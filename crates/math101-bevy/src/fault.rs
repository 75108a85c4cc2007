//! What can be wrong with an entity, and the warning that says so.

use std::fmt;

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use math101_collide::{
    Compound, CompoundError, GridError, PolygonError, TraceError, TransformError, WorldError,
};

/// Why a [`Collider`](crate::Collider) or a [`Tile`](crate::Tile) has no shape. Its text names the
/// cause.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ColliderError(pub(crate) Fault);

impl fmt::Display for ColliderError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl std::error::Error for ColliderError {}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fault {
    NegativeSize,
    TooManySides,
    TransformNotFinite,
    ZeroScale,
    Cycle,
    OneWayTiles,
    NoCollider,
    NoTransform,
    LeftOut,
    NotAGrid,
    IsAGrid,
    IsACharacter,
    PositionNotFinite,
    NotConvex,
    Compound(CompoundError),
    Grid(GridError),
    Polygon(PolygonError),
    Stretch(TransformError),
    Trace(TraceError),
    World(WorldError),
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text: &dyn fmt::Display = match self {
            Self::NegativeSize => &"the shape has a negative size or radius",
            Self::TooManySides => {
                &format_args!("the polygon has more than {} sides", Compound::MAX_PARTS)
            }
            Self::TransformNotFinite => {
                &"its transform, or an ancestor's, holds a NaN or an infinity"
            }
            Self::ZeroScale => &"its scale, or an ancestor's, is zero along x or y",
            Self::Cycle => &"its ancestors form a cycle",
            Self::OneWayTiles => {
                &"a grid with one-way tiles can be neither part of a compound nor sheared, \
                  as it is when it is turned under a parent with an uneven scale"
            }
            Self::NoCollider => &"it has no `Collider` of its own",
            Self::NoTransform => &"it has no `Transform`",
            Self::LeftOut => &"its collider is disabled or left out",
            Self::NotAGrid => &"its collider is not a grid, so it has no tiles",
            Self::IsAGrid => &"its collider is a grid: change its tiles with `set_tile`",
            Self::IsACharacter => &"it is a `Character`, whose collider must stay convex",
            Self::PositionNotFinite => &"the position holds a NaN or an infinity",
            Self::NotConvex => &"its collider is a compound or a grid, and must be convex",
            Self::Compound(error) => error,
            Self::Grid(error) => error,
            Self::Polygon(error) => error,
            Self::Stretch(error) => error,
            Self::Trace(error) => error,
            Self::World(error) => error,
        };
        text.fmt(formatter)
    }
}

macro_rules! fault_from {
    ($($variant:ident($error:ty)),*) => {$(
        impl From<$error> for Fault {
            fn from(error: $error) -> Self {
                Self::$variant(error)
            }
        }
    )*};
}

fault_from!(
    Compound(CompoundError),
    Grid(GridError),
    Polygon(PolygonError),
    Stretch(TransformError),
    Trace(TraceError)
);

/// The world's text for `NotConvex` names an id, which means nothing in Bevy.
impl From<WorldError> for Fault {
    fn from(error: WorldError) -> Self {
        match error {
            WorldError::NotConvex(_) => Self::NotConvex,
            _ => Self::World(error),
        }
    }
}

/// Logs faults with the names of their entities.
#[derive(SystemParam)]
pub(crate) struct Warnings<'w, 's> {
    names: Query<'w, 's, &'static Name, Allow<Disabled>>,
}

impl Warnings<'_, '_> {
    pub(crate) fn warn(&self, entity: Entity, outcome: &str, fault: Fault) {
        match self.names.get(entity) {
            Ok(name) => log::warn!("\"{name}\" (entity {entity}) {outcome}: {fault}"),
            Err(_) => log::warn!("entity {entity} {outcome}: {fault}"),
        }
    }
}
