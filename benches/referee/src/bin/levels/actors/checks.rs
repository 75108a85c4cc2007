//! Holds each frame of a game to exact geometry.

use math101_collide::prelude::*;
use math101_referee::exact::{Solid, wide};

use super::game::{Game, Input};
use super::gap::gap;
use super::room::has_room;
use super::stage::{Role, Stage};
use super::{Fault, MARGIN, SLOP};

/// Where all things are after one frame.
struct Snapshot {
    positions: Vec<Vec2>,
    solids: Vec<Solid>,
    bounds: Vec<Aabb>,
    crushed: Vec<bool>,
    grounds: Vec<Option<(usize, Vec2)>>,
}

impl Snapshot {
    fn new(game: &Game<'_>) -> Self {
        let (positions, things) = (game.positions(), &game.stage.things);
        let placed = || things.iter().zip(positions.clone());
        Self {
            solids: placed().map(|(thing, at)| thing.at(at)).collect(),
            bounds: placed().map(|(thing, at)| thing.shape.at(at).bounds()).collect(),
            crushed: (0..things.len()).map(|thing| game.is_crushed(thing)).collect(),
            grounds: (0..things.len()).map(|thing| game.ground(thing)).collect(),
            positions,
        }
    }

    /// The other things whose boxes come within `reach` of that of `thing`.
    fn near(&self, thing: usize, reach: f32) -> impl Iterator<Item = usize> {
        (0..self.bounds.len())
            .filter(move |&other| other != thing && self.gap_of_boxes(thing, other) < reach)
    }

    fn gap_of_boxes(&self, a: usize, b: usize) -> f32 {
        let (a, b) = (self.bounds[a], self.bounds[b]);
        (a.min() - b.max()).max(b.min() - a.max()).max_element()
    }
}

pub(crate) struct Judge<'a> {
    stage: &'a Stage,
    unit: f64,
    before: Snapshot,
    now: Snapshot,
    /// For each rider: its ground, and where it stood on that when nothing had disturbed it yet.
    seats: Vec<Option<(usize, Vec2)>>,
    /// For each actor: whether it has asked to drop since it last stood, and all its moves.
    has_dropped: Vec<bool>,
    moves: Vec<Vec<Vec2>>,
}

impl<'a> Judge<'a> {
    pub(crate) fn new(game: &Game<'a>) -> Self {
        let (stage, count) = (game.stage, game.stage.things.len());
        let (before, now) = (Snapshot::new(game), Snapshot::new(game));
        Self {
            stage,
            unit: stage.unit().into(),
            before,
            now,
            seats: vec![None; count],
            has_dropped: vec![false; count],
            moves: vec![vec![]; count],
        }
    }

    /// After a teleport, which is no move.
    pub(crate) fn start_anew(&mut self, game: &Game<'_>) {
        self.now = Snapshot::new(game);
    }

    pub(crate) fn fault(&mut self, game: &Game<'_>, input: &Input) -> Option<Fault> {
        self.before = std::mem::replace(&mut self.now, Snapshot::new(game));
        let moves: Vec<Vec2> = (0..self.moves.len()).map(|thing| self.moved(thing)).collect();
        self.stage.actors().find_map(|actor| {
            self.moves[actor].push(moves[actor]);
            let (fault, other) = (self.overlap(actor).map(|other| ("inside", other)))
                .or_else(|| Some(("on the far side", self.passed(actor)?)))
                .or_else(|| Some(("through a platform", self.fallen_through(actor, input)?)))
                .or_else(|| {
                    let (_, positions) = game.crushes.iter().find(|crush| crush.0 == actor)?;
                    has_room(self.stage, actor, positions, &moves)
                        .then_some(("crushed with room", actor))
                })
                .or_else(|| Some(("a rider has lost its place", self.slipped(actor, input)?)))?;
            Some((fault, format!("{actor} and {other}{}", self.describe(actor))))
        })
    }

    /// For a report: what is round an actor, in tiles.
    fn describe(&self, actor: usize) -> String {
        let line = |thing: usize| {
            let (own, stage) = (&self.stage.things[thing], self.stage);
            let bounds = self.now.bounds[thing];
            let [a, b] = [bounds.min(), bounds.max()].map(|corner| stage.in_tiles(corner));
            let moved = self.moved(thing) / stage.scale;
            let notes = [
                (own.is_actor(), " actor"),
                (own.exact.radius > 0.0, " round"),
                (own.exact.points.len() == 3, " ramp"),
                (own.exact.points.len() == 6, " hexagon"),
                (own.is_one_way, " one-way"),
                (self.before.crushed[thing], " was crushed"),
                (self.now.crushed[thing], " is crushed"),
            ];
            let notes: String = notes.iter().filter(|note| note.0).map(|note| note.1).collect();
            let ground =
                self.before.grounds[thing].map(|own| format!(" on {}", own.0)).unwrap_or_default();
            format!(
                "\n        {thing}{notes}{ground}: {:.4}..{:.4} after {moved:.4}",
                a.min(b),
                a.max(b)
            )
        };
        [actor].into_iter().chain(self.now.near(actor, self.stage.unit())).map(line).collect()
    }

    /// An actor that has gone back and forth in the last frames, which had no input.
    pub(crate) fn shiver(&self) -> Option<Fault> {
        self.stage.actors().find_map(|actor| {
            let moves = &self.moves[actor][self.moves[actor].len() - 12..];
            let made: Vec<&Vec2> = moves.iter().filter(|&&own| own != Vec2::ZERO).collect();
            let turns = made.windows(2).filter(|pair| pair[0].dot(*pair[1]) < 0.0).count();
            (turns > 3).then(|| {
                ("shivers at rest", format!("{actor} by {moves:?}{}", self.describe(actor)))
            })
        })
    }

    fn moved(&self, thing: usize) -> Vec2 {
        self.now.positions[thing] - self.before.positions[thing]
    }

    fn is_machine(&self, thing: usize) -> bool {
        matches!(self.stage.things[thing].role, Role::Machine { .. })
    }

    fn solids_near(&self, at: &Snapshot, actor: usize, reach: f64) -> impl Iterator<Item = usize> {
        let near = at.near(actor, (reach * self.unit) as f32);
        near.filter(|&other| !self.stage.things[other].is_one_way)
    }

    /// Only what has crushed an actor may be inside it.
    fn overlap(&self, actor: usize) -> Option<usize> {
        let mut near = self.solids_near(&self.now, actor, MARGIN);
        near.find(|&other| {
            !(self.now.crushed[actor] && self.is_machine(other))
                && gap(&self.now.solids[actor], &self.now.solids[other], 0.0) < -SLOP * self.unit
        })
    }

    /// A solid that the actor's centre has gone through, as seen from that solid. It may have gone
    /// round a corner, so the straight way must be blocked, and both ways along the axes too.
    fn passed(&self, actor: usize) -> Option<usize> {
        self.solids_near(&self.now, actor, 1.0).find(|&other| {
            let (end, bounds) = (self.now.positions[actor], self.now.bounds[other]);
            let start = end + self.moved(other) - self.moved(actor);
            let is_blocked = |[a, b]: [Vec2; 2]| {
                let points = vec![wide(a.to_array()), wide(b.to_array())];
                gap(&Solid { points, radius: 0.0 }, &self.now.solids[other], 0.0) < 0.0
            };
            let was_crushed = |own: usize| self.before.crushed[own] || self.now.crushed[own];
            // Where a crushed actor has pushed its way out, the two have taken turns.
            let is_tangled = (was_crushed(actor) || was_crushed(other))
                && [actor, other]
                    .iter()
                    .all(|&own| self.moved(own).length() > self.stage.unit() / 4.0);
            !(was_crushed(actor) && self.is_machine(other) || is_tangled)
                && (bounds.min() - end).max(end - bounds.max()).max_element() <= start.distance(end)
                && [end, vec2(start.x, end.y), vec2(end.x, start.y)]
                    .into_iter()
                    .all(|corner| is_blocked([start, corner]) || is_blocked([corner, end]))
        })
    }

    /// A one-way platform that the actor's centre was over and is now under, though nothing pressed
    /// it down and it has not dropped.
    fn fallen_through(&mut self, actor: usize, input: &Input) -> Option<usize> {
        let up = wide(self.stage.up().to_array());
        let has_dropped = self.before.grounds[actor].is_none() && self.has_dropped[actor]
            || input.dropper == Some(actor);
        self.has_dropped[actor] = has_dropped;
        let mut platforms = self.now.near(actor, self.stage.unit());
        let found = platforms.find(|&other| {
            let height =
                |at: &Snapshot| at.solids[other].gap_along(up, &at.solids[actor]) / self.unit;
            let is_over = |at: &Snapshot| {
                (at.bounds[other].min().x..at.bounds[other].max().x)
                    .contains(&at.positions[actor].x)
            };
            self.stage.things[other].is_one_way
                && is_over(&self.before)
                && is_over(&self.now)
                && height(&self.before) >= 0.0
                && height(&self.now) < -MARGIN
        });
        found.filter(|_| {
            !has_dropped
                && !self.is_pinned(actor, &self.before)
                && !self.is_pinned(actor, &self.now)
        })
    }

    /// Whether a chain of actors leads from this one to a solid overhead, within the way that the
    /// machines have moved in this frame.
    fn is_pinned(&self, actor: usize, at: &Snapshot) -> bool {
        let machines = (0..self.stage.things.len()).filter(|&thing| self.is_machine(thing));
        let reach = MARGIN * self.unit
            + f64::from(machines.map(|own| self.moved(own).length()).sum::<f32>());
        let up = wide(self.stage.up().to_array());
        let mut chain = vec![actor];
        for next in 0..self.stage.things.len() {
            let Some(&lower) = chain.get(next) else { break };
            let raised = at.solids[lower].swept(up, reach);
            for other in self.solids_near(at, lower, 1.0) {
                let is_touched = raised.gap(&at.solids[other]) < MARGIN * self.unit;
                let is_below = at.solids[other].gap_along(up, &at.solids[lower]) >= 0.0;
                if is_touched && !is_below && !chain.contains(&other) {
                    if !self.stage.things[other].is_actor() {
                        return true;
                    }
                    chain.push(other);
                }
            }
        }
        false
    }

    /// The ground that a rider has slipped on, though nothing was near to move it.
    fn slipped(&mut self, actor: usize, input: &Input) -> Option<usize> {
        let seat = self.seats[actor].take();
        let (ground, normal) = self.before.grounds[actor]?;
        let is_belt =
            matches!(self.stage.things[ground].role, Role::Machine { belt, .. } if belt != 0.0);
        let is_passive = input.steering[actor] == Vec2::ZERO && input.dropper != Some(actor);
        let offset = |at: &Snapshot| at.positions[actor] - at.positions[ground];
        if is_belt
            || !is_passive
            || normal != self.stage.up()
            || !self.is_left_alone(actor, ground, ground, input)
        {
            return None;
        }
        let seat = seat.filter(|seat| seat.0 == ground).unwrap_or((ground, offset(&self.before)));
        self.seats[actor] = Some(seat);
        (f64::from(offset(&self.now).distance(seat.1)) > MARGIN * self.unit).then_some(ground)
    }

    /// How far a thing can have been from its place in this frame. A hero may walk one way, and be
    /// carried back.
    fn wander(&self, thing: usize, input: &Input) -> f32 {
        let supports = std::iter::successors(Some(thing), |&own| Some(self.before.grounds[own]?.0));
        let steering: f32 =
            supports.take(self.stage.things.len()).map(|own| input.steering[own].length()).sum();
        self.moved(thing).length() + steering * self.stage.unit()
    }

    /// Whether only its own `ground` and its riders are near an actor's way, as `carrier` takes it
    /// along, and the same holds for those riders.
    fn is_left_alone(&self, actor: usize, ground: usize, carrier: usize, input: &Input) -> bool {
        let (before, margin) = (&self.before, 5.0 * MARGIN * self.unit);
        let is_clear = |other: usize| {
            if before.grounds[other].is_some_and(|own| own.0 == actor) {
                return other != carrier
                    && input.steering[other] == Vec2::ZERO
                    && self.is_left_alone(other, actor, carrier, input);
            }
            let reach = self.wander(carrier, input) + self.wander(other, input);
            f64::from(before.gap_of_boxes(actor, other) - reach) > margin
        };
        // It may have been scraped off since its last slide.
        let is_over_ground = [[1.0, 0.0], [-1.0, 0.0]]
            .iter()
            .all(|&side| before.solids[actor].gap_along(side, &before.solids[ground]) < 0.0);
        !before.crushed[actor]
            && (0..self.stage.things.len())
                .filter(|&other| other != actor && other != ground)
                .all(is_clear)
            && gap(&before.solids[actor], &before.solids[ground], margin).abs() < MARGIN * self.unit
            && is_over_ground
    }
}
