//! Contacts with random solids, held to exact geometry.

use math101_collide::glam::DVec2;
use math101_collide::prelude::*;

use crate::common::{Rng, bodies};
use crate::exact::{Exact, gap, way_out};

/// Well above the rounding of coordinates up to 64.
const TOLERANCE: f64 = 1e-4;

#[derive(Clone)]
struct Level {
    collider: Collider,
    parts: Vec<Shape>,
    /// The closed polyline, if it is one.
    walls: Vec<Vec2>,
}

impl Level {
    fn of_compound(compound: Compound) -> Self {
        let parts = compound.parts().cloned().collect();
        Self { collider: Collider::new(compound), parts, walls: Vec::new() }
    }
}

fn tiles(rng: &mut Rng) -> Level {
    let tile = |_, _| if rng.0.u8(..5) < 2 { rng.tile() } else { Tile::EMPTY };
    let grid = TileGrid::from_fn(6, 6, Vec2::ONE, tile).unwrap();
    let parts = (0..36).filter_map(|index| grid.shape(index % 6, index / 6)).collect();
    Level { collider: Collider::new(grid), parts, walls: Vec::new() }
}

fn heap(rng: &mut Rng) -> Level {
    let count = rng.0.u8(2..8);
    let part = |_| rng.shape(1.5).transformed(Pose::from(rng.point(1.5))).unwrap();
    Level::of_compound(Compound::new((0..count).map(part)).unwrap())
}

fn outline(rng: &mut Rng) -> Level {
    let (outer, hole) = (rng.star(14, 3.5, 6.0), rng.star(7, 1.0, 2.8));
    Level::of_compound(Compound::from_outline(&outer, &[hole]).unwrap())
}

fn polyline(rng: &mut Rng) -> Level {
    let count = rng.0.usize(4..12);
    let mut walls = rng.star(count, 1.5, 4.0);
    walls.push(walls[0]);
    let level = Level::of_compound(Compound::from_polyline(&walls).unwrap());
    Level { walls, ..level }
}

/// A body at a level's surface.
struct Case {
    level: Level,
    /// Convex, unless it has several.
    body: Vec<Shape>,
    collider: Collider,
    pose: Pose,
    /// The body's least width.
    size: f64,
    parts: Vec<Exact>,
    /// Of the parts near the body.
    obstacles: Vec<Exact>,
}

impl Case {
    fn new(level: &Level, body: &[Shape], pose: Pose) -> Self {
        let frame = level.collider.pose();
        let parts: Vec<Exact> = level.parts.iter().map(|part| Exact::new(part, frame)).collect();
        let collider = match body {
            [only] => Collider::new(only.clone()),
            _ => Collider::new(Compound::new(body.to_vec()).unwrap()),
        };
        let size = collider.bounds().size().min_element().into();
        let near = parts.iter().filter(|part| part.distance(pose.position.as_dvec2()) < 4.0 * size);
        let obstacles = near
            .flat_map(|part| body.iter().map(|own| part.obstacle_to(&Exact::new(own, pose))))
            .collect();
        Self { level: level.clone(), body: body.to_vec(), collider, pose, size, parts, obstacles }
    }

    /// The same without one part, or without the level's pose if there is no such part.
    fn simpler(&self, without: usize) -> Option<Self> {
        let (Level { collider, parts, walls }, frame) = (&self.level, self.level.collider.pose());
        if without == parts.len() {
            let level =
                Level { collider: collider.clone().at(Pose::IDENTITY), ..self.level.clone() };
            return Some(Self::new(&level, &self.body, frame.inverse() * self.pose));
        }
        let parts = [&parts[..without], &parts[without + 1..]].concat();
        let collider = Collider::new(Compound::new(parts.clone()).ok()?).at(frame);
        Some(Self::new(&Level { collider, parts, walls: walls.clone() }, &self.body, self.pose))
    }

    fn contact(&self, push: Vec2, margin: f32) -> Option<Manifold> {
        let pose = Pose::from(push) * self.pose;
        contact_within(&self.collider.clone().at(pose), &self.level.collider, margin)
    }

    /// Where repeated `push_out` takes the body.
    fn pushed_out(&self) -> Vec2 {
        let mut push = Vec2::ZERO;
        for _ in 0..2000 {
            match self.contact(push, 0.0) {
                Some(own) if f64::from(own.depth) > TOLERANCE / 4.0 => push += own.push_out(),
                _ => break,
            }
        }
        push
    }

    fn is_in_room(&self, push: Vec2) -> bool {
        let local = self.level.collider.pose().inverse_transform_point(self.pose.position + push);
        outline_contains(&self.level.walls, local)
    }
}

/// A body is apart or sunk by up to half its size.
#[derive(Clone, Copy)]
enum Trial {
    Near,
    Sunk,
    SunkCompound,
}

fn random_case(rng: &mut Rng, level: &Level, trial: Trial) -> Option<Case> {
    let (bounds, height) = (level.collider.bounds(), rng.between(0.3, 1.6));
    let (body, turn) = (rng.pick(&bodies(height)), rng.rotation());
    let body = match trial {
        Trial::SunkCompound => {
            let foot = Aabb::from_corners(vec2(-0.7, -0.5) * height, vec2(0.1, -0.2) * height);
            vec![body, foot.into()]
        }
        _ => vec![body],
    };
    let rotation = rng.pick(&[level.collider.pose().rotation, turn]);
    let pose = Pose::new(bounds.center() + rng.point(0.6) * bounds.size(), rotation);
    let free = Case::new(level, &body, pose);
    (2.0 * TOLERANCE..free.size / 2.0).contains(&gap(&free.obstacles, DVec2::ZERO)).then_some(())?;
    if matches!(trial, Trial::Near) {
        return Some(free);
    }
    let mut nudges =
        (0..9).map(|_| rng.rotation().direction() * rng.between(0.0, free.size as f32 / 2.0));
    let nudge = nudges.find(|nudge| gap(&free.obstacles, nudge.as_dvec2()) < -TOLERANCE)?;
    Some(Case::new(level, &body, Pose::from(nudge) * pose))
}

type Fault = fn(&Case) -> Option<String>;

/// Of all faults, it reports the one that needs the fewest parts.
fn judge(seed: u64, make: fn(&mut Rng) -> Level, trial: Trial, fault: Fault) {
    let (mut rng, mut faults, mut count) = (Rng::new(seed), Vec::new(), 0);
    while count < 2000 {
        let (mut level, posed) = (make(&mut rng), Pose::new(rng.point(40.0), rng.rotation()));
        level.collider = level.collider.at(rng.pick(&[Pose::IDENTITY, posed]));
        for case in (0..30).filter_map(|_| random_case(&mut rng, &level, trial)) {
            count += 1;
            faults.extend(fault(&case).map(|_| reduced(case, fault)));
        }
    }
    faults.sort();
    assert!(faults.is_empty(), "{} of {count} are wrong: {}", faults.len(), faults[0].1);
}

/// The number of parts that the fault needs, and a text that lists them.
fn reduced(mut case: Case, fault: Fault) -> (usize, String) {
    // Sunk, near or out of reach: dropping a part must not change which.
    let reach =
        |own: &Case| [0.0, own.size / 2.0].map(|end| gap(&own.obstacles, DVec2::ZERO) < end);
    for index in (0..=case.level.parts.len()).rev() {
        let is_wrong = |own: &Case| reach(own) == reach(&case) && fault(own).is_some();
        case = case.simpler(index).filter(is_wrong).unwrap_or(case);
    }
    let (Case { level: Level { parts, collider, .. }, body, pose, .. }, text) =
        (&case, fault(&case).unwrap());
    (parts.len(), format!("{text}\n{body:?} at {pose:?}\namong {parts:?} at {:?}", collider.pose()))
}

fn too_deep(case: &Case) -> Option<String> {
    let (found, way) = (case.contact(Vec2::ZERO, 0.0), way_out(&case.obstacles));
    let is_right =
        found.is_some_and(|own| (0.0..=way.length() + TOLERANCE).contains(&f64::from(own.depth)));
    (!is_right).then(|| format!("{found:?}, but {way} is a way out"))
}

fn not_freed(case: &Case) -> Option<String> {
    let push = case.pushed_out();
    let left = gap(&case.obstacles, push.as_dvec2());
    // A round shape that is too wide for a slot is pushed from side to side, as the manual says.
    let is_in_slot = || {
        let own = case.contact(push, 0.0)?;
        let next = case.contact(push + own.push_out(), 0.0)?;
        let is_round = |shape: &Shape| Exact::new(shape, Pose::IDENTITY).radius > 0.0;
        let has_round = case.body.iter().chain(&case.level.parts).any(is_round);
        Some(has_round && own.normal.distance(-next.normal) < 1e-5)
    };
    (left < -10.0 * TOLERANCE && is_in_slot() != Some(true))
        .then(|| format!("{left} deep after pushes of {push}"))
}

/// Projections onto the planes round the nearest free place never lead away from that place. So
/// they end within twice its distance.
fn thrown(case: &Case) -> Option<String> {
    let (push, way) = (case.pushed_out(), way_out(&case.obstacles));
    (f64::from(push.length()) > 2.0 * way.length() + TOLERANCE)
        .then(|| format!("pushed by {push}, but {way} is a way out"))
}

fn through_the_wall(case: &Case) -> Option<String> {
    let (push, way) = (case.pushed_out(), way_out(&case.obstacles).as_vec2());
    let [start, end, best] = [Vec2::ZERO, push, way].map(|push| case.is_in_room(push));
    (end != start && best == start).then(|| format!("pushed by {push}, but {way} is a way out"))
}

fn not_the_gap(case: &Case) -> Option<String> {
    let gap = gap(&case.obstacles, DVec2::ZERO);
    let [wide, enough, short] = [case.size, gap + TOLERANCE, gap - TOLERANCE]
        .map(|margin| case.contact(Vec2::ZERO, margin as f32));
    let is_gap = |own: Manifold| (f64::from(own.depth) + gap).abs() < TOLERANCE;
    let is_right = wide.is_some_and(is_gap) && enough.is_some_and(is_gap) && short.is_none();
    (!is_right).then(|| format!("a gap of {gap}: {wide:?}, {enough:?}, {short:?}"))
}

/// A point midway between the surfaces is within half its depth of both solids.
fn stray_point(case: &Case) -> Option<String> {
    let (body, margin) = (Exact::new(&case.body[0], case.pose), case.size as f32 / 2.0);
    let is_stray = |point: &ContactPoint| {
        let at = point.position.as_dvec2();
        body.distance(at).max(gap(&case.parts, at)) > f64::from(point.depth.abs() / 2.0) + TOLERANCE
    };
    let all = contacts_within(&case.body[0].at(case.pose), &case.level.collider, margin);
    let mut all = case.contact(Vec2::ZERO, margin).into_iter().chain(all);
    all.find(|own| own.points().iter().any(is_stray)).map(|own| format!("{own:?}"))
}

macro_rules! judge_each {
    ($($level:ident: $seed:literal),*) => {$(
        mod $level {
            use super::*;

            #[test]
            fn a_contact_is_no_deeper_than_the_way_out() {
                judge($seed, $level, Trial::Sunk, too_deep);
            }

            #[test]
            fn a_compounds_contact_is_no_deeper_than_the_way_out() {
                judge($seed + 6, $level, Trial::SunkCompound, too_deep);
            }

            #[test]
            fn repeated_pushes_free_the_body() {
                judge($seed + 1, $level, Trial::Sunk, not_freed);
            }

            #[test]
            fn repeated_pushes_end_near_the_way_out() {
                judge($seed + 2, $level, Trial::Sunk, thrown);
            }

            #[test]
            fn before_contact_the_depth_is_minus_the_gap() {
                judge($seed + 3, $level, Trial::Near, not_the_gap);
            }

            #[test]
            fn the_points_of_a_sunk_body_lie_between_the_surfaces() {
                judge($seed + 4, $level, Trial::Sunk, stray_point);
            }

            #[test]
            fn the_points_of_a_near_body_lie_between_the_surfaces() {
                judge($seed + 5, $level, Trial::Near, stray_point);
            }
        }
    )*};
}

judge_each!(tiles: 100, heap: 110, outline: 120, polyline: 130);

#[test]
fn pushes_do_not_lead_through_a_thin_wall() {
    judge(140, polyline, Trial::Sunk, through_the_wall);
}
