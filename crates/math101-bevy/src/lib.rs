//! 2D collision and a character controller for Bevy, without a physics engine.
//!
//! ```
//! use bevy::prelude::*;
//! use math101_bevy::prelude::*;
//!
//! fn setup(mut commands: Commands) {
//!     commands.spawn((Collider::rectangle(800.0, 20.0), Transform::from_xyz(0.0, -100.0, 0.0)));
//!     commands.spawn((Collider::capsule(8.0, 16.0), Character::platformer()));
//! }
//!
//! fn fall(time: Res<Time>, mut hero: Single<&mut Character>) {
//!     hero.velocity.y -= 900.0 * time.delta_secs();
//! }
//!
//! App::new()
//!     .add_plugins((MinimalPlugins, CollisionPlugin::default()))
//!     .add_systems(Startup, setup)
//!     .add_systems(FixedUpdate, fall)
//!     .update();
//! ```
//!
//! | to | see |
//! |---|---|
//! | add it to an app, and order systems against it | [`CollisionPlugin`], [`CollisionSystems`] |
//! | give an entity a shape | [`Collider`], [`Tile`] |
//! | say what it meets | [`Sensor`], [`CollisionLayers`], [`OneWay`], [`ColliderDisabled`] |
//! | learn what touches | [`CollisionStart`], [`CollisionEnd`], [`CollidingEntities`] |
//! | cast rays and shapes, look round, read tiles | [`SpatialQuery`] |
//! | walk, push, stack and ride | [`Character`], [`Conveyor`] |
//! | teleport, change a tile, carve terrain | [`CollisionCommands`] |
//! | spawn a Tiled or LDtk level | `LevelRoot`, with the `levels` feature |
//! | see the colliders | `CollisionDebugPlugin`, with the `debug-plugin` feature |
//!
//! All vectors and primitives are Bevy's own. Bad input never panics: it logs one warning with the
//! entity's name.

#![forbid(unsafe_code)]

mod character;
mod collider;
mod colliders;
mod commands;
mod convert;
#[cfg(feature = "debug-plugin")]
mod debug;
mod events;
mod fault;
mod layers;
#[cfg(feature = "levels")]
mod level;
mod modifiers;
mod plugin;
mod spatial;
mod sync;
mod terrain;
mod tile;

pub use character::{Character, Conveyor, Ground, Surface};
pub use collider::Collider;
pub use commands::CollisionCommands;
pub use convert::Rotation2d;
#[cfg(feature = "debug-plugin")]
pub use debug::{CollisionDebugPlugin, CollisionGizmos};
pub use events::{CollidingEntities, CollisionEnd, CollisionStart};
pub use fault::ColliderError;
pub use layers::{CollisionLayers, LayerMask};
#[cfg(feature = "levels")]
pub use level::{LevelItem, LevelProperties, LevelRoot};
pub use math101_collide as collide;
#[cfg(feature = "levels")]
pub use math101_levels as levels;
pub use modifiers::{ColliderDisabled, OneWay, Sensor};
pub use plugin::{CollisionPlugin, CollisionSystems};
pub use spatial::{Contact, Hit, SpatialQuery, SpatialQueryFilter, TileHit};
pub use sync::sync_colliders;
pub use tile::Tile;

/// What most games use. No name in it clashes with Bevy's prelude.
pub mod prelude {
    pub use crate::{
        Character, Collider, ColliderDisabled, CollidingEntities, CollisionCommands, CollisionEnd,
        CollisionLayers, CollisionPlugin, CollisionStart, CollisionSystems, Conveyor, LayerMask,
        OneWay, Sensor, SpatialQuery, SpatialQueryFilter, Tile,
    };
    #[cfg(feature = "debug-plugin")]
    pub use crate::{CollisionDebugPlugin, CollisionGizmos};
    #[cfg(feature = "levels")]
    pub use crate::{
        LevelItem, LevelProperties, LevelRoot,
        levels::{Meaning, Rules},
    };
}
