//! Draws the colliders that the cameras see, with gizmos.

use bevy_app::{App, Plugin, PostUpdate};
use bevy_camera::{Camera, CameraUpdateSystems};
use bevy_color::Color;
use bevy_ecs::prelude::*;
use bevy_gizmos::GizmoPlugin;
use bevy_gizmos::prelude::*;
use bevy_math::{Rect, Vec2, Vec3, Vec3Swizzles};
use bevy_reflect::Reflect;
use bevy_transform::prelude::*;
use math101_collide::LineKind;

use crate::colliders::Colliders;
use crate::convert::{to_aabb, to_bevy};
use crate::plugin::CollisionPlugin;

/// Draws the colliders as the last step left them, with their contact points and normals. It needs
/// the `debug-plugin` feature, and Bevy's gizmos.
///
/// Only what a camera sees is drawn, so a large level costs little. [`CollisionGizmos`] has the
/// settings.
#[doc(alias("PhysicsDebugPlugin", "RapierDebugRenderPlugin"))]
#[derive(Clone, Copy, Debug, Default)]
pub struct CollisionDebugPlugin;

/// The colours of the [`CollisionDebugPlugin`], as a gizmo group. `None` hides those lines.
///
/// ```
/// # use bevy::prelude::*;
/// # use math101_bevy::prelude::*;
/// fn toggle(keys: Res<ButtonInput<KeyCode>>, mut store: ResMut<GizmoConfigStore>) {
///     store.config_mut::<CollisionGizmos>().0.enabled ^= keys.just_pressed(KeyCode::F1);
/// }
/// ```
#[doc(alias = "PhysicsGizmos")]
#[derive(GizmoConfigGroup, Reflect, Clone, Debug)]
#[non_exhaustive]
pub struct CollisionGizmos {
    /// Solid colliders: light grey.
    pub solid: Option<Color>,
    /// The colliders of characters, unless they are sensors or one-way: green.
    pub character: Option<Color>,
    /// Sensors: yellow.
    pub sensor: Option<Color>,
    /// One-way colliders and tiles: blue.
    pub one_way: Option<Color>,
    /// Contact points and normals: red.
    pub contact: Option<Color>,
}

impl Default for CollisionGizmos {
    fn default() -> Self {
        Self {
            solid: Some(Color::srgb(0.85, 0.85, 0.85)),
            character: Some(Color::srgb(0.3, 0.9, 0.4)),
            sensor: Some(Color::srgb(1.0, 0.8, 0.2)),
            one_way: Some(Color::srgb(0.3, 0.7, 1.0)),
            contact: Some(Color::srgb(1.0, 0.3, 0.3)),
        }
    }
}

impl Plugin for CollisionDebugPlugin {
    fn build(&self, _: &mut App) {}

    /// Bevy's gizmo plug-in may be added after this one, or in a headless app not at all.
    fn finish(&self, app: &mut App) {
        if !(app.is_plugin_added::<GizmoPlugin>() && app.is_plugin_added::<CollisionPlugin>()) {
            log::warn!(
                "`CollisionDebugPlugin` draws nothing without `GizmoPlugin` and `CollisionPlugin`"
            );
            return;
        }
        let draw = draw.after(TransformSystems::Propagate).after(CameraUpdateSystems);
        app.init_gizmo_group::<CollisionGizmos>().add_systems(PostUpdate, draw);
    }
}

fn draw(
    mut gizmos: Gizmos<'_, '_, CollisionGizmos>,
    colliders: Res<'_, Colliders>,
    cameras: Query<'_, '_, (&Camera, &GlobalTransform)>,
) {
    let (colors, is_on) = (gizmos.config_ext, gizmos.config.enabled);
    let cameras = cameras.iter().filter(|(camera, _)| camera.is_active && is_on);
    for area in cameras.filter_map(|(camera, transform)| view(camera, transform)) {
        for line in colliders.world.debug_lines(&to_aabb(area)) {
            let is_character =
                || colliders.holder(line.collider).is_some_and(|own| own.body.is_some());
            let color = match line.kind {
                LineKind::Solid if is_character() => colors.character,
                LineKind::Solid => colors.solid,
                LineKind::Sensor => colors.sensor,
                LineKind::OneWay => colors.one_way,
                _ => colors.contact,
            };
            if let Some(color) = color {
                gizmos.line_2d(to_bevy(line.from), to_bevy(line.to), color);
            }
        }
    }
}

/// The box round what a camera sees of the plane z = 0.
fn view(camera: &Camera, transform: &GlobalTransform) -> Option<Rect> {
    let corners = [Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::ONE, Vec2::new(-1.0, 1.0)];
    corners.into_iter().try_fold(Rect::EMPTY, |area, corner| {
        // Depth runs from 1 at the near plane to 0, which is infinitely far for a perspective.
        let [near, far] = [1.0, f32::EPSILON].map(|depth| corner.extend(depth));
        let near: Vec3 = camera.ndc_to_world(transform, near)?;
        let far: Vec3 = camera.ndc_to_world(transform, far)?;
        // A corner that looks past the plane counts as far as it sees.
        let share = Some(near.z / (near.z - far.z)).filter(|share| (0.0..1.0).contains(share));
        Some(area.union_point(near.xy() + (far - near).xy() * share.unwrap_or(1.0)))
    })
}
