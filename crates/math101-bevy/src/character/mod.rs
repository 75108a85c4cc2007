//! A kinematic character controller, as a component.

mod movement;

use bevy_ecs::prelude::*;
use bevy_math::{Dir2, Vec2};
use bevy_transform::components::Transform;
use math101_collide::{self as collide, Mover};
pub(crate) use movement::{run_conveyors, slide, write_transforms};

use crate::convert::to_math;
use crate::layers::LayerMask;

/// Moves its entity through the colliders: along walls, up slopes and steps, and on platforms.
///
/// The same entity needs a convex [`Collider`](crate::Collider). Each step moves it by its
/// [`velocity`](Self::velocity) and writes its `Transform`. There is no gravity until you add it to
/// the velocity.
///
/// Characters block and stand on each other. Moving colliders carry and shove them, in whole stacks
/// and rows. A crate is a character that only falls.
///
/// ```
/// # use bevy::prelude::*;
/// # use math101_bevy::prelude::*;
/// fn walk(time: Res<Time>, keys: Res<ButtonInput<KeyCode>>, mut hero: Single<&mut Character>) {
///     hero.velocity.x = if keys.pressed(KeyCode::ArrowRight) { 120.0 } else { 0.0 };
///     hero.velocity.y -= 900.0 * time.delta_secs();
///     if hero.ground().is_some() && keys.pressed(KeyCode::Space) {
///         hero.velocity.y = 320.0;
///     }
/// }
/// ```
///
/// To respawn it, [`teleport`](crate::CollisionCommands::teleport) it. Writing its `Transform` is a
/// motion that walls do not stop, and takes its riders along. Its parent's moves take it along
/// only while it has no ground: on the ground, that alone carries it.
#[doc(alias("KinematicCharacterController", "MoveAndSlide", "CharacterBody2D", "move_and_slide"))]
#[derive(Component, Clone, Debug)]
#[require(Transform)]
pub struct Character {
    /// In world units a second. Each step takes away the part of it that presses into what was hit.
    pub velocity: Vec2,
    mover: Mover,
    motion: Vec2,
    is_in_horde: bool,
    has_warned: bool,
    last: LastStep,
}

#[derive(Clone, Debug, Default)]
struct LastStep {
    ground: Option<Ground>,
    wall: Option<Surface>,
    ceiling: Option<Surface>,
    is_on_one_way: bool,
    is_crushed: bool,
    hits: Vec<Surface>,
    pushed: Vec<Entity>,
}

/// A place where a [`Character`] met a collider, in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Surface {
    /// Whose collider it is.
    pub entity: Entity,
    /// Its piece or [tile](crate::SpatialQuery::tile), if it has parts. Otherwise 0.
    pub part: u32,
    /// On the collider.
    pub point: Vec2,
    /// The unit vector out of the collider.
    pub normal: Vec2,
}

/// What a [`Character`] stands on, in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ground {
    /// Whose collider it is.
    pub entity: Entity,
    /// Its piece or [tile](crate::SpatialQuery::tile), if it has parts. Otherwise 0.
    pub part: u32,
    /// On the collider.
    pub point: Vec2,
    /// The unit vector out of the ground. For a raft it is zero.
    pub normal: Vec2,
    /// How fast the ground there moves. Add it to a jump to keep a platform's speed.
    pub velocity: Vec2,
}

/// Makes a collider's surface carry characters at this velocity, in world space, while the collider
/// stays where it is: a belt, or a river that they [ride](Character::rides).
#[doc(alias("SurfaceEffector2D", "constant_linear_velocity", "tangent_velocity"))]
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Conveyor(pub Vec2);

/// Setting it up. Lengths are in world units, whatever the entity's scale.
///
/// To change a setting later, assign `character.clone().step_height(4.0)`, which keeps all else.
impl Character {
    /// One that stands, walks and falls, with y up. It walks on slopes of up to just over 45°.
    #[must_use]
    pub fn platformer() -> Self {
        Mover::platformer(collide::Vec2::Y).into()
    }

    /// One that is seen from above: it has no ground, and slides along everything alike.
    #[must_use]
    pub fn top_down() -> Self {
        Mover::top_down().into()
    }

    /// Sets the velocity that it starts with.
    #[must_use]
    pub fn with_velocity(self, velocity: Vec2) -> Self {
        Self { velocity, ..self }
    }

    /// Sets the steepest slope that it stands and walks on, up to 89°. It slides down steeper ones.
    #[must_use]
    pub fn max_slope(self, radians: f32) -> Self {
        Self { mover: self.mover.max_slope(radians), ..self }
    }

    /// Sets the highest step that it walks up and down. It is 0 by default.
    #[must_use]
    pub fn step_height(self, height: f32) -> Self {
        Self { mover: self.mover.step_height(height), ..self }
    }

    /// Sets whether a jump slides along a sloped ceiling, as it does by default, or ends there.
    #[must_use]
    pub fn slides_on_ceiling(self, slides: bool) -> Self {
        Self { mover: self.mover.slides_on_ceiling(slides), ..self }
    }

    /// Sets the layers of the characters that it pushes. Others block it. By default it pushes none.
    #[must_use]
    pub fn pushes(self, layers: impl Into<LayerMask>) -> Self {
        Self { mover: self.mover.pushes(layers.into().0), ..self }
    }

    /// Sets the layers of the sensors that carry a top-down character, as rafts do.
    #[must_use]
    pub fn rides(self, layers: impl Into<LayerMask>) -> Self {
        Self { mover: self.mover.rides(layers.into().0), ..self }
    }

    /// Sets how far it may be shifted sideways, past a corner that would stop it: a head past a
    /// ceiling, or a body into a door. It is 0 by default.
    #[must_use]
    pub fn corner_nudge(self, distance: f32) -> Self {
        Self { mover: self.mover.corner_nudge(distance), ..self }
    }

    /// Sets how far away a [`wall`](Self::wall) still counts, so that a wall jump is easier.
    #[must_use]
    pub fn wall_reach(self, distance: f32) -> Self {
        Self { mover: self.mover.wall_reach(distance), ..self }
    }

    /// Makes it one of the horde, whose members are softly pushed out of each other after each step.
    ///
    /// Leave their own layer out of their [filters](crate::CollisionLayers), so that they do not
    /// block each other. They then flow through a doorway.
    #[doc(alias("crowd", "push_apart"))]
    #[must_use]
    pub fn in_horde(self) -> Self {
        Self { is_in_horde: true, ..self }
    }
}

/// Steering it.
impl Character {
    /// Adds `motion`, in world space, to the next step alone. Calls before that step add up.
    pub fn move_by(&mut self, motion: Vec2) {
        self.motion += motion;
    }

    /// Makes the next step drop through the one-way platform that it stands on, if any.
    pub const fn drop_through(&mut self) {
        self.mover.drop_through();
    }

    /// Turns a platformer's up, for flipped gravity or a round planet.
    pub fn set_up(&mut self, up: Dir2) {
        self.mover.set_up(to_math(*up));
    }

    /// The normal of its ground, if that is one-way.
    pub(crate) fn platform_normal(&self) -> Option<collide::Vec2> {
        let ground =
            self.last.ground.filter(|own| self.last.is_on_one_way && own.normal != Vec2::ZERO);
        ground.map(|own| to_math(own.normal))
    }

    /// Forgets where it was.
    pub(crate) fn restart(&mut self) {
        self.mover.reset();
        self.last = LastStep::default();
    }
}

/// What the last step met. An entity that these name may have been despawned since.
impl Character {
    /// What it stands on. From above, that is only a raft that it [`rides`](Self::rides).
    #[doc(alias("is_grounded", "is_on_floor"))]
    #[must_use]
    pub const fn ground(&self) -> Option<Ground> {
        self.last.ground
    }

    /// A wall or a steep slope that it rests against, pressed or not.
    #[must_use]
    pub const fn wall(&self) -> Option<Surface> {
        self.last.wall
    }

    /// A ceiling that it bumped into or rests under.
    #[must_use]
    pub const fn ceiling(&self) -> Option<Surface> {
        self.last.ceiling
    }

    /// What blocked or turned its own motion, in order: up to 8 surfaces. What walked into it is not
    /// among them.
    #[must_use]
    pub fn hits(&self) -> &[Surface] {
        &self.last.hits
    }

    /// The characters that it pushed, the nearest first: up to 8.
    #[must_use]
    pub fn pushed(&self) -> &[Entity] {
        &self.last.pushed
    }

    /// Whether it is inside something, with no room to get out. It makes no move until there is.
    #[must_use]
    pub const fn is_crushed(&self) -> bool {
        self.last.is_crushed
    }
}

/// A [`platformer`](Self::platformer).
impl Default for Character {
    fn default() -> Self {
        Self::platformer()
    }
}

impl From<Mover> for Character {
    fn from(mover: Mover) -> Self {
        let (velocity, motion, last) = (Vec2::ZERO, Vec2::ZERO, LastStep::default());
        Self { velocity, mover, motion, is_in_horde: false, has_warned: false, last }
    }
}
