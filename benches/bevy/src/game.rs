//! An app that plays a scene: a system moves the entities, and another counts the messages.

use bevy_app::Plugins;
use bevy_app::prelude::*;
use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use bevy_math::Quat;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::prelude::*;
use math101_collide::{Pose, Shape};

use crate::scene::{FRAMES, Scene};

/// Plays all frames of a scene, and returns how many pairs touch by the events so far.
pub(crate) type Pass<'a> = Box<dyn FnMut() -> i64 + 'a>;

#[derive(Clone, Copy)]
pub(crate) enum Layout {
    Alone,
    /// Each has a child, as for a sprite.
    Parents,
    /// All are children of one entity, as in a level.
    Children,
    /// Each collider is on a child of the entity that moves.
    Carried,
}

/// The component that a game moves an entity by.
pub(crate) trait Place: Component<Mutability = Mutable> {
    fn place(&mut self, position: [f32; 2]);
}

impl Place for Transform {
    fn place(&mut self, position: [f32; 2]) {
        [self.translation.x, self.translation.y] = position;
    }
}

/// Its place in the scene.
#[derive(Component)]
struct Moving(usize);

#[derive(Resource, Default)]
struct Touching(i64);

/// `collider` is told whether the shape moves.
pub(crate) fn app<P: Place, M>(
    scene: &Scene,
    layout: Layout,
    plugins: impl Plugins<M>,
    collider: fn(&mut EntityWorldMut, &Shape, bool),
) -> App {
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin, plugins));
    app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    let frames: Vec<Vec<[f32; 2]>> = scene
        .frames
        .iter()
        .map(|poses| poses.iter().map(|own| own.position.into()).collect())
        .collect();
    let moving = frames[0].len();
    app.add_systems(
        FixedUpdate,
        move |mut all: Query<(&mut P, &Moving)>, mut frame: Local<usize>| {
            let positions = &frames[*frame % FRAMES];
            all.iter_mut().for_each(|(mut own, &Moving(index))| own.place(positions[index]));
            *frame += 1;
        },
    );

    let (shapes, world) = (scene.shapes.iter().zip(&scene.start).enumerate(), app.world_mut());
    let root = world.spawn(Transform::IDENTITY).id();
    for (index, (shape, &Pose { position, rotation, .. })) in shapes {
        let transform = Transform::from_xyz(position.x, position.y, 0.0);
        let mut entity =
            world.spawn(transform.with_rotation(Quat::from_rotation_z(rotation.angle())));
        match layout {
            Layout::Alone | Layout::Carried => &mut entity,
            Layout::Parents => entity.with_child(Transform::IDENTITY),
            Layout::Children => entity.insert(ChildOf(root)),
        };
        if index < moving {
            entity.insert(Moving(index));
        }
        if let Layout::Carried = layout {
            let parent = entity.id();
            entity = world.spawn((Transform::IDENTITY, ChildOf(parent)));
        }
        collider(&mut entity, shape, index < moving);
    }
    app
}

pub(crate) fn play<Start: Message, End: Message>(mut app: App) -> Pass<'static> {
    let count = |mut starts: MessageReader<Start>,
                 mut ends: MessageReader<End>,
                 mut sum: ResMut<Touching>| {
        sum.0 += starts.read().count() as i64 - ends.read().count() as i64;
    };
    app.init_resource::<Touching>().add_systems(Update, count).finish();
    // No time passes in the first frame.
    app.update();
    Box::new(move || {
        (0..FRAMES).for_each(|_| app.update());
        app.world().resource::<Touching>().0
    })
}
