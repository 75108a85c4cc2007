//! Runs the queries on the scene. All of the playground's collision code is here.

use math101_collide::prelude::*;

use super::scene::{Body, Scene};

const RAY_LENGTH: f32 = 40.0;
const MAX_BOUNCES: usize = 3;

/// An answer, and the body that it is about.
pub(super) type About<'a, T> = Option<(&'a Body, T)>;

pub(super) struct Answers<'a> {
    /// The manifold of every pair that touches.
    pub(super) manifolds: Vec<Manifold>,
    /// The selected body's deepest contact.
    pub(super) contact: About<'a, Manifold>,
    /// The separation from the nearest body that the selected one doesn't touch.
    pub(super) separation: About<'a, Separation>,
    /// The ray, and then its reflections.
    pub(super) rays: Vec<(Ray, About<'a, RayHit>)>,
    /// The first hit on a body that the selected one doesn't overlap already.
    pub(super) sweep: About<'a, SweepHit>,
}

impl<'a> Answers<'a> {
    pub(super) fn ask(scene: &'a Scene) -> Self {
        let bodies = &scene.bodies[..];
        let selected = bodies[scene.selected].posed();
        let others = || {
            let indexed = bodies.iter().enumerate();
            indexed.filter(|&(index, _)| index != scene.selected).map(|(_, body)| body)
        };
        let motion = scene.sweep_to - selected.pose().position;

        let contacts = others().filter_map(|body| Some((body, contact(&selected, &body.posed())?)));
        let gaps = others().map(|body| (body, separation(&selected, &body.posed())));
        let hits =
            others().filter_map(|body| Some((body, sweep(&selected, motion, &body.posed())?)));
        Self {
            manifolds: all_manifolds(bodies),
            contact: minimum(contacts, |manifold| -manifold.depth),
            separation: minimum(gaps.filter(|(_, gap)| gap.distance > 0.0), |gap| gap.distance),
            rays: bounce(
                Ray::new(scene.ray_from, scene.ray_through - scene.ray_from, RAY_LENGTH),
                bodies,
            ),
            sweep: minimum(hits.filter(|(_, hit)| !hit.started_inside), |hit| hit.fraction),
        }
    }
}

fn all_manifolds(bodies: &[Body]) -> Vec<Manifold> {
    let pairs = (0..bodies.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
    pairs.filter_map(|(a, b)| contact(&bodies[a].posed(), &bodies[b].posed())).collect()
}

fn bounce(mut ray: Ray, bodies: &[Body]) -> Vec<(Ray, About<'_, RayHit>)> {
    let mut rays = Vec::new();
    for _ in 0..=MAX_BOUNCES {
        let hits = bodies.iter().filter_map(|body| Some((body, raycast(&ray, &body.posed())?)));
        let first = minimum(hits, |hit| hit.distance);
        rays.push((ray, first));
        let Some((_, hit)) = first.filter(|(_, hit)| !hit.started_inside) else { break };
        ray = Ray::new(hit.point, ray.direction().reflect(hit.normal), RAY_LENGTH);
    }
    rays
}

fn minimum<'a, T>(
    answers: impl Iterator<Item = (&'a Body, T)>,
    measure: fn(&T) -> f32,
) -> About<'a, T> {
    answers.min_by(|a, b| measure(&a.1).total_cmp(&measure(&b.1)))
}
