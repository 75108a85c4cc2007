//! An app that the tests step by hand.

use std::sync::{Mutex, Once};
use std::time::Duration;

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use math101_bevy::prelude::*;

/// Bevy's default time step.
pub(crate) const SECONDS: f32 = 1.0 / 64.0;
pub(crate) const ALL: &SpatialQueryFilter = &SpatialQueryFilter::DEFAULT;

pub(crate) type Change = fn(&mut EntityWorldMut);

/// The messages so far: whether it is a start, and its two entities in order.
#[derive(Resource, Default)]
struct Heard(Vec<(bool, [Entity; 2])>);

pub(crate) fn sorted<const N: usize>(mut entities: [Entity; N]) -> [Entity; N] {
    entities.sort();
    entities
}

fn listen(
    mut ends: MessageReader<CollisionEnd>,
    mut starts: MessageReader<CollisionStart>,
    mut heard: ResMut<Heard>,
) {
    heard.0.extend(ends.read().map(|own| (false, sorted([own.collider1, own.collider2]))));
    heard.0.extend(starts.read().map(|own| (true, sorted([own.collider1, own.collider2]))));
}

pub(crate) struct Game(pub(crate) App);

impl Game {
    pub(crate) fn new() -> Self {
        Self::with(CollisionPlugin::default())
    }

    pub(crate) fn with<M>(plugins: impl bevy::app::Plugins<M>) -> Self {
        static LOGGER: Once = Once::new();
        LOGGER.call_once(|| {
            log::set_logger(&Log).unwrap();
            log::set_max_level(log::LevelFilter::Warn);
        });
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, TransformPlugin)).add_plugins(plugins);
        app.init_resource::<Heard>().add_systems(Last, listen).finish();
        let mut game = Self(app);
        // No time passes in the first frame.
        game.frame(0);
        game
    }

    pub(crate) fn world(&mut self) -> &mut World {
        self.0.world_mut()
    }

    pub(crate) fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world().spawn(bundle).id()
    }

    pub(crate) fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.world().entity_mut(entity)
    }

    pub(crate) fn get<C: Component>(&self, entity: Entity) -> &C {
        self.0.world().get(entity).unwrap()
    }

    pub(crate) fn transform(&mut self, entity: Entity) -> Mut<'_, Transform> {
        self.world().get_mut(entity).unwrap()
    }

    pub(crate) fn character(&mut self, entity: Entity) -> Mut<'_, Character> {
        self.world().get_mut(entity).unwrap()
    }

    /// By Bevy's own propagation, which ends each frame.
    pub(crate) fn position(&self, entity: Entity) -> Vec2 {
        self.get::<GlobalTransform>(entity).translation().xy()
    }

    /// One frame, with this many fixed steps in it.
    pub(crate) fn frame(&mut self, steps: u32) {
        let time = Duration::from_secs_f32(SECONDS) * steps;
        self.0.insert_resource(TimeUpdateStrategy::ManualDuration(time)).update();
    }

    pub(crate) fn run(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.frame(1));
    }

    /// Steps once, and returns the messages since the last call.
    pub(crate) fn step(&mut self) -> Vec<(bool, [Entity; 2])> {
        self.frame(1);
        self.heard()
    }

    pub(crate) fn heard(&mut self) -> Vec<(bool, [Entity; 2])> {
        std::mem::take(&mut self.world().resource_mut::<Heard>().0)
    }

    pub(crate) fn ask<R: 'static>(
        &mut self,
        question: impl Fn(&SpatialQuery) -> R + Send + Sync + 'static,
    ) -> R {
        self.world().run_system_once(move |spatial: SpatialQuery| question(&spatial)).unwrap()
    }

    pub(crate) fn at(&mut self, x: f32, y: f32) -> Vec<Entity> {
        self.ask(move |spatial| spatial.point_intersections(vec2(x, y), ALL))
    }

    #[track_caller]
    pub(crate) fn assert_at(&self, entity: Entity, x: f32, y: f32) {
        let position = self.position(entity);
        assert!(position.abs_diff_eq(vec2(x, y), 0.01), "it is at {position}");
    }
}

pub(crate) fn at(x: f32, y: f32) -> Transform {
    Transform::from_xyz(x, y, 0.0)
}

pub(crate) fn ball(x: f32, y: f32) -> (Collider, Transform) {
    (Collider::circle(1.0), at(x, y))
}

pub(crate) fn block(left: f32, bottom: f32, right: f32, top: f32) -> Collider {
    Rect::new(left, bottom, right, top).into()
}

static WARNINGS: Mutex<Vec<String>> = Mutex::new(Vec::new());

struct Log;

impl log::Log for Log {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        WARNINGS.lock().unwrap().push(record.args().to_string());
    }

    fn flush(&self) {}
}

/// Takes the warnings that hold `name`. All tests share the log, so each needs names of its own.
pub(crate) fn warnings(name: &str) -> Vec<String> {
    WARNINGS.lock().unwrap().extract_if(.., |line| line.contains(name)).collect()
}

#[track_caller]
pub(crate) fn assert_one_warning(name: &str, cause: &str) {
    let lines = warnings(name);
    assert!(lines.len() == 1 && lines[0].contains(cause), "not one about {cause:?}: {lines:?}");
}
