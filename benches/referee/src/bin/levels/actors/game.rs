//! The loop of a game on a stage, and the random input that drives it.

use math101_collide::prelude::*;
use math101_referee::cases::Rng;

use super::stage::{Role, Stage};
use super::{Fault, shuffled};

/// In tiles a frame, for each frame.
const GRAVITY: f32 = 30.0 / 3600.0;

/// One frame's input. Lists go by the place in the stage's `things`.
#[derive(Clone)]
pub(crate) struct Input {
    pub(crate) is_busy: bool,
    /// How many frames the machines have run for.
    time: f32,
    /// In tiles a frame. A platformer jumps by the y, if it can.
    pub(crate) steering: Vec<Vec2>,
    pub(crate) dropper: Option<usize>,
    /// The order of the slides, among the actors.
    pub(crate) order: Vec<usize>,
    /// Whether each machine gets to its place by two calls.
    is_split: bool,
}

impl Input {
    pub(crate) fn new(stage: &Stage) -> Self {
        let steering = vec![Vec2::ZERO; stage.things.len()];
        Self {
            is_busy: false,
            time: 0.0,
            steering,
            dropper: None,
            order: Vec::new(),
            is_split: false,
        }
    }

    pub(crate) fn advance(&mut self, stage: &Stage, rng: &mut Rng, is_busy: bool) {
        (self.is_busy, self.is_split, self.dropper) = (is_busy, rng.below(4) == 0, None);
        self.time += f32::from(u8::from(is_busy));
        self.order = shuffled(stage.actors().count(), rng);
        for actor in stage.actors() {
            let steering = &mut self.steering[actor];
            if !is_busy || matches!(stage.things[actor].role, Role::Actor { is_crate: true, .. }) {
                *steering = Vec2::ZERO;
                continue;
            }
            if rng.below(40) == 0 {
                *steering = Vec2::from(rng.point(0.12)) * rng.pick(&[0.0, 0.002, 1.0, 1.0, 3.0]);
            }
            if !stage.is_top_down {
                steering.y = if rng.below(40) == 0 { rng.range(0.1, 0.25) } else { 0.0 };
                self.dropper = self.dropper.or((rng.below(150) == 0).then_some(actor));
            }
        }
    }
}

#[derive(Clone)]
pub(crate) struct Game<'a> {
    pub(crate) stage: &'a Stage,
    world: World<usize>,
    ids: Vec<ColliderId>,
    movers: Vec<Mover>,
    /// In tiles a frame.
    rises: Vec<f32>,
    crushed_frames: Vec<usize>,
    pub(crate) steps: Vec<Option<Step>>,
    /// For each actor that this frame has begun to crush: where all things were at its slide.
    pub(crate) crushes: Vec<(usize, Vec<Vec2>)>,
}

impl<'a> Game<'a> {
    /// Inserts the things in this `order`.
    pub(crate) fn new(stage: &'a Stage, order: &[usize]) -> Self {
        let mut world = World::new();
        let mut insert = |&place: &usize| {
            (place, world.insert(stage.things[place].collider(stage.up()), place).unwrap())
        };
        let mut ids: Vec<_> = order.iter().map(&mut insert).collect();
        ids.sort_unstable();
        let movers = stage.things.iter().map(|thing| match thing.role {
            Role::Actor { mover, .. } => mover,
            _ => Mover::top_down(),
        });
        let (ids, count) = (ids.into_iter().map(|(_, id)| id).collect(), order.len());
        Self {
            stage,
            world,
            ids,
            movers: movers.collect(),
            rises: vec![0.0; count],
            crushed_frames: vec![0; count],
            steps: vec![None; count],
            crushes: Vec::new(),
        }
    }

    /// Takes actors that have been crushed for a while to a free place where one has started.
    /// Returns whether there were any.
    pub(crate) fn respawn(&mut self) -> bool {
        let mut has_respawned = false;
        for actor in self.stage.actors() {
            let thing = &self.stage.things[actor];
            let is_free = |at: &Vec2| {
                self.world.overlapping(&thing.shape.at(*at), Filter::SOLID).next().is_none()
            };
            let mut places = self.stage.actors().map(|other| self.stage.things[other].home);
            if self.crushed_frames[actor] > 3 * (actor % 4)
                && let Some(place) = places.find(is_free)
            {
                self.world.teleport(self.ids[actor], place).unwrap();
                (self.crushed_frames[actor], self.steps[actor], has_respawned) = (0, None, true);
            }
        }
        has_respawned
    }

    pub(crate) fn play(&mut self, input: &Input) {
        while self.respawn() {}
        for (thing, &id) in self.stage.things.iter().zip(&self.ids) {
            let Role::Machine { stroke, speed, belt } = thing.role else { continue };
            let place =
                |time: f32| thing.home + stroke * (1.0 - ((time * speed) % 2.0 - 1.0).abs());
            if input.is_busy {
                if input.is_split {
                    self.world.set_pose(id, place(input.time - 0.5)).unwrap();
                }
                self.world.set_pose(id, place(input.time)).unwrap();
                self.world.move_surface(id, Vec2::X * belt * self.stage.scale).unwrap();
            }
        }
        self.crushes.clear();
        let actors: Vec<usize> = self.stage.actors().collect();
        input.order.iter().for_each(|&turn| self.slide(actors[turn], input));
    }

    fn slide(&mut self, actor: usize, input: &Input) {
        let (mut motion, scale) = (input.steering[actor], self.stage.scale);
        if !self.stage.is_top_down && (motion.y == 0.0 || self.ground(actor).is_none()) {
            motion.y = self.rises[actor] - GRAVITY;
        }
        if input.dropper == Some(actor) {
            self.movers[actor].drop_through();
        }
        let (id, motion) = (self.ids[actor], motion * scale);
        let step =
            self.movers[actor].slide_collider(&mut self.world, id, motion, Filter::SOLID).unwrap();
        self.rises[actor] = if step.crushed { 0.0 } else { step.clip_velocity(motion).y / scale.y };
        if step.crushed && !self.is_crushed(actor) {
            self.crushes.push((actor, self.positions()));
        }
        self.crushed_frames[actor] = if step.crushed { self.crushed_frames[actor] + 1 } else { 0 };
        self.steps[actor] = Some(step);
    }

    /// What an actor stood on at its last slide, and that ground's normal.
    pub(crate) fn ground(&self, actor: usize) -> Option<(usize, Vec2)> {
        let ground = self.steps[actor]?.ground?;
        Some((*self.world.get(ground.collider)?, ground.normal))
    }

    /// Whether no actor has a motion of its own to make, so that their order cannot matter.
    pub(crate) fn is_passive(&self, input: &Input) -> bool {
        let stands = |actor: usize| self.stage.is_top_down || self.ground(actor).is_some();
        input.dropper.is_none()
            && self.stage.actors().all(|actor| input.steering[actor] == Vec2::ZERO && stands(actor))
    }

    pub(crate) fn positions(&self) -> Vec<Vec2> {
        self.ids.iter().map(|&id| self.world.collider(id).unwrap().pose().position).collect()
    }

    pub(crate) fn is_crushed(&self, thing: usize) -> bool {
        self.steps[thing].is_some_and(|step| step.crushed)
    }

    /// `fault`, if a player could tell the two games apart.
    pub(crate) fn difference(&self, other: &Self, fault: &'static str) -> Option<Fault> {
        let (own, others) = (self.positions(), other.positions());
        let differs = |&actor: &usize| {
            own[actor].distance(others[actor]) > self.stage.unit() / 50.0
                || self.is_crushed(actor) != other.is_crushed(actor)
        };
        let actor = self.stage.actors().find(differs)?;
        let (step, other_step) = (self.steps[actor], other.steps[actor]);
        Some((
            fault,
            format!(
                "{actor} is at {} or {}: {step:?} or {other_step:?}",
                own[actor], others[actor]
            ),
        ))
    }
}
