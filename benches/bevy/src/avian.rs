//! avian2d with as little besides collision detection as it runs with.

use avian2d::dynamics::{ccd::CcdPlugin, integrator::IntegratorPlugin, solver::SolverPlugin};
use avian2d::physics_transform::PhysicsTransformConfig;
use avian2d::prelude::*;
use bevy::prelude::*;
use math101_collide::Shape;

use crate::SCENERY;
use crate::game::{self, Layout, Pass, Place};
use crate::scene::Scene;

fn collider(shape: &Shape) -> Collider {
    match shape {
        Shape::Circle(circle) => Collider::circle(circle.radius),
        Shape::Aabb(bounds) => Collider::rectangle(bounds.size().x, bounds.size().y),
        Shape::Polygon(polygon) => {
            let corners = polygon.vertices().map(|own| own.to_array().into());
            Collider::convex_polyline(corners.collect()).expect("it is convex")
        }
        _ => unreachable!("the scenes have no other shapes"),
    }
}

impl Place for Position {
    fn place(&mut self, position: [f32; 2]) {
        self.0 = position.into();
    }
}

/// Its fastest way: kinematic sensors that are moved by their `Position`, with no solver and no
/// transforms. Colliders without a body do not touch each other.
pub(crate) fn pass(scene: &Scene) -> Pass<'_> {
    let plugins = PhysicsPlugins::default()
        .build()
        .disable::<CcdPlugin>()
        .disable::<ForcePlugin>()
        .disable::<IntegratorPlugin>()
        .disable::<IslandPlugin>()
        .disable::<IslandSleepingPlugin>()
        .disable::<MassPropertyPlugin>()
        .disable::<PhysicsInterpolationPlugin>()
        .disable::<SolverPlugin>()
        .disable::<SpatialQueryPlugin>();
    let mut app =
        game::app::<Position, _>(scene, Layout::Alone, plugins, |entity, shape, moves| {
            let transform = entity.get::<Transform>().copied().unwrap_or_default();
            let pose = (Position(transform.translation.xy()), Rotation::from(transform.rotation));
            let body = if moves { RigidBody::Kinematic } else { RigidBody::Static };
            let layers = if moves {
                CollisionLayers::DEFAULT
            } else {
                CollisionLayers::new(SCENERY, !SCENERY)
            };
            entity.insert((collider(shape), pose, body, layers, Sensor, CollisionEventsEnabled));
        });
    // With a tolerance, or with recycled contacts, it also counts pairs that are slightly apart.
    let contacts = NarrowPhaseConfig {
        contact_tolerance: 0.0,
        recycle_distance: 0.0,
        match_contacts: false,
        ..default()
    };
    app.insert_resource(SubstepCount(1)).insert_resource(contacts);
    app.insert_resource(PhysicsTransformConfig {
        propagate_before_physics: false,
        transform_to_position: false,
        position_to_transform: false,
        transform_to_collider_scale: false,
    });
    app.init_resource::<StaticTransformOptimizations>();
    game::play::<CollisionStart, CollisionEnd>(app)
}
