use bevy_app::{App, FixedPostUpdate, Plugin};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy_transform::TransformSystems;

use crate::character::{Character, run_conveyors, slide, write_transforms};
use crate::colliders::Colliders;
use crate::events::{CollisionEnd, CollisionStart, detect};
use crate::sync::{self, sync_colliders};

/// Runs collision, one step for each run of `FixedPostUpdate` or of the schedule that you choose.
///
/// So by default, your systems in `FixedUpdate` come just before a step, and see the results of
/// the one before.
#[doc(alias("PhysicsPlugins", "RapierPhysicsPlugin"))]
#[derive(Clone, Copy, Debug)]
pub struct CollisionPlugin {
    schedule: InternedScheduleLabel,
}

impl CollisionPlugin {
    /// Steps in this schedule. With `PostUpdate`, there is one step for each frame.
    #[must_use]
    pub fn new(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern() }
    }
}

impl Default for CollisionPlugin {
    fn default() -> Self {
        Self::new(FixedPostUpdate)
    }
}

/// The parts of a step, in their order. They come before Bevy propagates transforms.
#[doc(alias("PhysicsSystems", "PhysicsSet"))]
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CollisionSystems {
    /// Colliders follow their entities' transforms and components.
    Prepare,
    /// Characters move, and their `Transform`s are written.
    Move,
    /// Touches are found, messages are written, and observers run.
    Detect,
}

impl Plugin for CollisionPlugin {
    fn build(&self, app: &mut App) {
        use CollisionSystems::{Detect, Move, Prepare};

        sync::watch(app.world_mut());
        // The last one takes the characters' children along.
        let characters = (run_conveyors, slide.pipe(write_transforms), sync_colliders).chain();
        app.init_resource::<Colliders>()
            .add_message::<CollisionStart>()
            .add_message::<CollisionEnd>()
            .configure_sets(
                self.schedule,
                (Prepare, Move, Detect).chain().before(TransformSystems::Propagate),
            )
            .add_systems(
                self.schedule,
                (
                    sync_colliders.in_set(Prepare),
                    characters.run_if(any_with_component::<Character>).in_set(Move),
                    detect.in_set(Detect),
                ),
            );
    }
}
