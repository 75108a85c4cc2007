//! Components that change how an entity's own collider acts. Children do not inherit them.

use bevy_ecs::prelude::*;
use bevy_math::Dir2;

/// Makes a collider a trigger: it has collision events, and stops no character.
#[doc(alias("trigger", "Area2D"))]
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sensor;

/// Switches a collider off, so that nothing meets it. Its touches end at the next step.
///
/// A [`Character`](crate::Character) with this moves through everything.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ColliderDisabled;

/// Makes a collider a platform that faces this way, by default up. To characters and casts it is
/// solid only from outside, and against that direction.
///
/// The direction turns and mirrors with the entity.
#[doc(alias("one_way_collision", "jump_through"))]
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(summary_tick)]
pub struct OneWay(pub Dir2);

impl OneWay {
    /// A platform to jump up through, and to land on.
    pub const UP: Self = Self(Dir2::Y);
}

impl Default for OneWay {
    fn default() -> Self {
        Self::UP
    }
}
