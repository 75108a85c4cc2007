//! Draws the shapes and the answers.

use crate::palette::{BACKGROUND, BLUE, FAINT, GREEN, RED, TEXT, VIOLET, YELLOW};
use math101_collide::Manifold;
use math101_draw::prelude::*;

use super::answers::Answers;
use super::scene::Scene;

pub(super) fn draw(canvas: &mut Canvas, scene: &Scene, answers: &Answers<'_>) {
    canvas.clear(BACKGROUND);
    crate::ui::grid(canvas);
    let world = &mut canvas.world();
    bodies(world, scene);
    sweep(world, scene, answers);
    rays(world, scene, answers);
    if let Some((_, gap)) = answers.separation {
        world.line(gap.point_a, gap.point_b, Stroke::new(GREEN, 2.0));
        world.point(gap.point_a, 7.0, GREEN);
        world.point(gap.point_b, 7.0, GREEN);
        label(world, gap.point_a.midpoint(gap.point_b), gap.normal.perp(), gap.distance, GREEN);
    }
    answers.manifolds.iter().for_each(|manifold| contact(world, manifold));
}

fn bodies(world: &mut Painter<'_>, scene: &Scene) {
    for (index, body) in scene.bodies.iter().enumerate() {
        let color = if index == scene.selected { TEXT } else { BLUE };
        world.fill(&body.posed(), color.with_alpha(0.14));
        world.outline(&body.posed(), Stroke::new(color, 2.0));
        let anchor =
            if matches!(body.shape, Shape::Segment(_)) { vec2(0.5, -0.6) } else { vec2(0.5, 0.5) };
        world.text(body.pose.position, body.name, TextStyle::new(FAINT, 12.0).anchor(anchor));
    }
}

fn sweep(world: &mut Painter<'_>, scene: &Scene, answers: &Answers<'_>) {
    let body = &scene.bodies[scene.selected];
    let fraction = answers.sweep.map_or(1.0, |(_, hit)| hit.fraction);
    let stop = body.pose.position.lerp(scene.sweep_to, fraction);
    let ghost = body.shape.at(Pose::new(stop, body.pose.rotation));
    world.fill(&ghost, VIOLET.with_alpha(0.1));
    world.outline(&ghost, VIOLET);
    // The arrow starts clear of the name.
    world.arrow(body.pose.position.move_towards(stop, 0.7), stop, VIOLET);
    world.line(stop, scene.sweep_to, Stroke::new(VIOLET.with_alpha(0.4), 1.0));
    handle(world, scene.sweep_to, VIOLET);
    if let Some((_, hit)) = answers.sweep {
        normal(world, hit.point, hit.normal, VIOLET);
    }
}

fn rays(world: &mut Painter<'_>, scene: &Scene, answers: &Answers<'_>) {
    for (bounces, (ray, hit)) in answers.rays.iter().enumerate() {
        let end = hit.map_or(ray.at(ray.length()), |(_, hit)| hit.point);
        world.line(ray.origin(), end, YELLOW.with_alpha(1.0 / (1 + 2 * bounces) as f32));
    }
    if let Some((_, Some((_, hit)))) = answers.rays.first() {
        normal(world, hit.point, hit.normal, YELLOW);
    }
    handle(world, scene.ray_from, YELLOW);
    handle(world, scene.ray_through, YELLOW);
}

fn contact(world: &mut Painter<'_>, manifold: &Manifold) {
    for point in manifold.points() {
        let half = manifold.normal * point.depth / 2.0;
        world.line(
            point.position - half,
            point.position + half,
            Stroke::new(RED.with_alpha(0.5), 5.0),
        );
        normal(world, point.position, manifold.normal, RED);
    }
    let tip = manifold.points()[0].position + manifold.normal * NORMAL_LENGTH;
    label(world, tip, manifold.normal, manifold.depth, RED);
}

const NORMAL_LENGTH: f32 = 0.6;

fn normal(world: &mut Painter<'_>, at: Vec2, normal: Vec2, color: Color) {
    world.arrow(at, at + normal * NORMAL_LENGTH, Stroke::new(color, 2.0));
    world.point(at, 8.0, color);
}

fn handle(world: &mut Painter<'_>, at: Vec2, color: Color) {
    world.point(at, 15.0, color);
    world.point(at, 10.0, BACKGROUND);
}

/// Writes a length beside `at`, in the direction `side`.
fn label(world: &mut Painter<'_>, at: Vec2, side: Vec2, length: f32, color: Color) {
    let anchor = 0.5 + side * vec2(-0.75, 0.75);
    world.text(at, &format!("{length:.2}"), TextStyle::new(color, 13.0).anchor(anchor));
}
