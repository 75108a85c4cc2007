//! Walks characters through random levels, and holds each step to exact geometry. However a level
//! was built, it must behave as the one solid that it looks like. Arguments: levels, then a seed.

mod level;

use std::collections::BTreeMap;
use std::process::ExitCode;

use level::Level;
use math101_collide::prelude::*;
use math101_referee::cases::Rng;
use math101_referee::count_and_seed;
use math101_referee::exact::{Solid, wide};

const FRAMES: u32 = 400;

struct Body {
    shape: Shape,
    exact: Solid,
    size: f32,
}

impl Body {
    fn random(rng: &mut Rng, unit: f32) -> Self {
        let half = Vec2::new(rng.range(0.2, 0.45), rng.range(0.46, 0.8)) * unit;
        let (block, spine) = (Aabb::from_corners(-half, half), Vec2::Y * (half.y - half.x));
        let (shape, points, radius): (Shape, _, _) = match rng.below(3) {
            0 => (block.into(), block.corners().to_vec(), 0.0),
            1 => (Circle::new(Vec2::ZERO, half.x).into(), vec![Vec2::ZERO], half.x),
            _ => (Capsule::new(-spine, spine, half.x).into(), vec![-spine, spine], half.x),
        };
        let points = points.iter().map(|p| wide(p.to_array())).collect();
        Self { shape, exact: Solid { points, radius: radius.into() }, size: 2.0 * half.x }
    }

    fn at(&self, position: Vec2) -> Solid {
        self.exact.moved(wide(position.to_array()), 1.0)
    }
}

/// One slide, and the level that it was made in.
struct Frame<'a> {
    level: &'a Level,
    body: &'a Body,
    up: Vec2,
    from: Vec2,
    motion: Vec2,
    was_grounded: bool,
    step: Step,
}

impl Frame<'_> {
    /// Well above the mover's resting gap and the rounding of its coordinates.
    fn margin(&self) -> f32 {
        self.body.size / 50.0
    }

    fn gap(&self, position: Vec2) -> f32 {
        self.level.gap(&self.body.at(position)) as f32
    }

    /// Whether a reported surface is out of reach, or its normal differs from the level's there.
    fn is_false(&self, point: Vec2, normal: Vec2) -> bool {
        let away = self.body.at(self.step.position).gap(&Solid::point(wide(point.to_array())));
        away as f32 > self.motion.length() * 2.0 + self.body.size / 2.0
            || self
                .level
                .flat_normal(point, self.margin())
                .is_some_and(|real| real.dot(normal) < 0.98)
    }

    fn fault_of_step(&self) -> Option<&'static str> {
        let (Self { step, from, motion, .. }, margin) = (self, self.margin());
        let gap = self.gap(step.position);
        let path = self.body.at(*from).swept(wide(motion.to_array()), 1.0);
        // A mover that is wedged between two steep faces reports a ground normal of neither face.
        let is_held_up = || self.gap(step.position - self.up * margin) < gap - margin / 1000.0;
        if step.crushed
            || gap < -margin / 4.0
            || self.level.is_solid(wide(step.position.to_array()))
        {
            Some("inside, or crushed with room")
        } else if step.ground.is_some_and(|at| self.is_false(at.point, at.normal) && !is_held_up())
        {
            Some("false ground")
        } else if [step.wall, step.ceiling]
            .iter()
            .flatten()
            .any(|at| self.is_false(at.point, at.normal))
        {
            Some("false wall or ceiling")
        } else if !self.was_grounded
            && self.level.gap(&path) as f32 > margin
            && step.position.distance(from + motion) > margin
        {
            Some("turned in free flight")
        } else {
            None
        }
    }

    /// Just off a surface, the depth must be minus the gap. After a small push into it, the depth
    /// must be no more than the push.
    fn fault_of_contact(&self, solid: &Collider, nudge: Vec2) -> Option<&'static str> {
        let (at, margin) = (self.step.position, self.margin());
        let (gap, shape) = (self.gap(at), &self.body.shape);
        if !(0.0..margin).contains(&gap) {
            return None;
        }
        let near = contact_within(&shape.at(at), solid, 2.0 * margin);
        if near.is_none_or(|near| (near.depth + gap).abs() > margin / 4.0) {
            return Some("a depth that is not the gap");
        }
        let sunk = contact(&shape.at(at + nudge), solid)?;
        (sunk.depth > nudge.length() + margin / 4.0).then_some("deeper than the way out")
    }
}

/// The first fault of one walk, with the frame that shows it.
fn walk(level: &Level, colliders: &[Collider], rng: &mut Rng) -> Option<(&'static str, String)> {
    let mut world = World::new();
    for collider in colliders {
        world.insert(collider.clone(), ()).unwrap();
    }
    let (body, unit, up) =
        (Body::random(rng, level.unit), level.unit, rng.pick(&[Vec2::Y, Vec2::NEG_Y]));
    let mut places = (0..99).map(|_| level.area.center() + Vec2::from(rng.point(5.0 * unit)));
    let is_free =
        |at: &Vec2| level.gap(&body.at(*at)) > 0.0 && !level.is_solid(wide(at.to_array()));
    let mut from = places.find(is_free)?;
    let mut mover = Mover::platformer(up).step_height(rng.pick(&[0.0, 0.3 * unit]));
    let (mut run, mut rise, mut was_grounded, mut hung) = (0.0, 0.0, false, 0);
    for number in 0..FRAMES {
        if rng.below(40) == 0 {
            run = rng.pick(&[0.0, 1.0, 1.0]) * rng.range(-9.0, 9.0);
        }
        rise = if was_grounded && rng.below(25) == 0 { rng.range(6.0, 16.0) } else { rise - 0.5 };
        let velocity = (Vec2::X * run + up * rise) * unit;
        let (motion, nudge) = (velocity / 60.0, Vec2::from(rng.point(body.size / 10.0)));
        let step = mover.slide(&world, &body.shape, from, motion, Filter::SOLID);
        let frame = Frame { level, body: &body, up, from, motion, was_grounded, step };
        let is_still = step.position.distance(from) < frame.margin() / 20.0;
        hung = if is_still && step.ground.is_none() { hung + 1 } else { 0 };
        let fault = frame.fault_of_step().or((hung > 20).then_some("at rest without ground"));
        let fault = fault.or_else(|| match colliders {
            [solid] => frame.fault_of_contact(solid, nudge),
            _ => None,
        });
        if let Some(fault) = fault {
            let shape = &body.shape;
            return Some((
                fault,
                format!(
                    "frame {number}: {shape:?} from {from} by {motion}, nudge {nudge}, up {up}: {step:?}"
                ),
            ));
        }
        (from, was_grounded) = (step.position, step.ground.is_some());
        rise = step.clip_velocity(velocity).dot(up) / unit;
    }
    None
}

fn main() -> ExitCode {
    let (levels, first_seed) = count_and_seed(500);
    let (mut faults, mut walks) = (BTreeMap::new(), 0);
    // Each level has a seed of its own, so `run-levels 1 SEED` repeats one.
    for seed in (0..levels).map(|index| first_seed.wrapping_add(index.into())) {
        let mut rng = Rng(seed);
        let level = Level::random(&mut rng);
        for (form, colliders) in &level.forms {
            walks += 1;
            if let Some((fault, details)) = walk(&level, colliders, &mut Rng(rng.0)) {
                faults.entry((fault, *form)).or_insert((0, seed, details)).0 += 1;
            }
        }
    }
    for ((fault, form), (count, seed, details)) in &faults {
        println!("{count} x {fault}, on {form}\n    seed {seed}, {details}");
    }
    let wrong: u32 = faults.values().map(|fault| fault.0).sum();
    println!("{wrong} wrong of {walks} walks");
    if wrong == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
