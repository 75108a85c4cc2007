//! Random hierarchies under random edits. The judge takes Bevy's own `GlobalTransform`s, and tests
//! points against each shape in its own coordinates, in `f64`.

use std::collections::BTreeSet;
use std::f32::consts::{PI, TAU};

use bevy::ecs::entity_disabling::Disabled;
use bevy::math::{DAffine2, DVec2};
use bevy::prelude::*;
use fastrand::Rng;
use math101_bevy::collide::{overlaps, separation};
use math101_bevy::prelude::*;

use crate::game::{ALL, Game, sorted};

/// Round shapes become polygons under an uneven scale, so points this near a surface are not judged.
const DOUBT: f64 = 0.02;

#[derive(Component, Clone, Debug)]
enum Figure {
    Circle,
    Box,
    Capsule,
    Corner,
    /// 3 × 2 cells from (-1, -1), each empty, solid, or a slope that rises to the right.
    Grid([u8; 6]),
}

fn tile(kind: u8) -> Tile {
    [Tile::EMPTY, Tile::SOLID, Tile::slope(0.0, 1.0)][usize::from(kind)]
}

impl Figure {
    fn random(rng: &mut Rng) -> Self {
        let grid = Self::Grid([0; 6].map(|_| rng.u8(..3)));
        rng.choice([Self::Circle, Self::Box, Self::Capsule, Self::Corner, grid]).unwrap()
    }

    fn collider(&self) -> Collider {
        let corner = [(0, 0), (2, 0), (2, 1), (1, 1), (1, 2), (0, 2)];
        match self {
            Self::Circle => Collider::circle(1.0).translated(Vec2::X),
            Self::Box => Rect::new(-0.5, 0.0, 2.0, 1.0).into(),
            Self::Capsule => Capsule2d::new(0.5, 2.0).into(),
            Self::Corner => Collider::polygon(&corner.map(|own| IVec2::from(own).as_vec2())),
            Self::Grid(kinds) => {
                Collider::grid(3, 2, Vec2::ONE, |x, y| tile(kinds[(3 * y + x) as usize]))
                    .translated(Vec2::NEG_ONE)
            }
        }
    }

    fn holds(&self, point: DVec2) -> bool {
        let is_in = |min: [f64; 2], max: [f64; 2]| {
            point.cmpge(min.into()).all() && point.cmplt(max.into()).all()
        };
        match self {
            Self::Circle => point.distance(DVec2::X) < 1.0,
            Self::Box => is_in([-0.5, 0.0], [2.0, 1.0]),
            Self::Capsule => point.distance(DVec2::Y * point.y.clamp(-1.0, 1.0)) < 0.5,
            Self::Corner => is_in([0.0, 0.0], [2.0, 2.0]) && point.min_element() < 1.0,
            Self::Grid(kinds) => {
                let (cell, within) = (point.floor() + 1.0, point - point.floor());
                is_in([-1.0, -1.0], [2.0, 1.0])
                    && [false, true, within.y < within.x]
                        [usize::from(kinds[(3.0 * cell.y + cell.x) as usize])]
            }
        }
    }

    fn surely_holds(&self, point: DVec2) -> Option<bool> {
        let mut round = (0..9).map(|own| DVec2::new(f64::from(own % 3), f64::from(own / 3)) - 1.0);
        let holds = self.holds(point);
        round.all(|way| self.holds(point + way * DOUBT) == holds).then_some(holds)
    }
}

fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.f32()
}

fn edit_transform(rng: &mut Rng, transform: &mut Transform) {
    let factor = |rng: &mut Rng| between(rng, 0.6, 1.6) * if rng.u8(..3) == 0 { -1.0 } else { 1.0 };
    match rng.u8(..8) {
        0 => transform.scale = vec3(factor(rng), factor(rng), 1.0),
        1 => transform.scale = Vec3::splat(factor(rng)),
        2 => transform.scale.x *= -1.0,
        3 => transform.rotation = Quat::from_rotation_z(between(rng, 0.0, TAU)),
        4 => transform.rotate_y(PI),
        5 => *transform = Transform::from_translation(transform.translation),
        _ => transform.translation = Vec3::from([0; 3].map(|_| between(rng, -4.0, 4.0))),
    }
}

fn edit(game: &mut Game, rng: &mut Rng, all: &mut Vec<Entity>) {
    all.retain(|&own| game.0.world().get_entity(own).is_ok());
    let Some((entity, other)) = rng.choice(all.clone()).zip(rng.choice(all.clone())) else {
        return all.push(game.spawn(Transform::IDENTITY));
    };
    let figure = Figure::random(rng);
    match rng.u8(..20) {
        0..=2 => {
            let mut transform = Transform::IDENTITY;
            (0..4).for_each(|_| edit_transform(rng, &mut transform));
            let new = game.spawn((figure.collider(), figure, transform));
            all.push(new);
            if rng.bool() {
                game.entity(new).insert(ChildOf(other));
            }
        }
        3 if all.len() > 12 => game.entity(entity).despawn(),
        4 => {
            let world = game.0.world();
            let parent = |&own: &Entity| world.get::<ChildOf>(own).map(ChildOf::parent);
            if std::iter::successors(Some(other), parent).all(|own| own != entity) {
                game.entity(entity).insert(ChildOf(other));
            }
        }
        5 | 6 => _ = game.entity(entity).remove::<ChildOf>(),
        7 => _ = game.entity(entity).insert((figure.collider(), figure)),
        8 => _ = game.entity(entity).remove::<(Collider, Figure)>(),
        9 => _ = game.entity(entity).insert(ColliderDisabled),
        10 | 11 => _ = game.entity(entity).remove::<ColliderDisabled>(),
        12 => _ = game.entity(entity).insert(CollidingEntities::default()),
        13 => {
            let mut entity = game.entity(entity);
            if let Some(mut collider) = entity.get_mut::<Collider>() {
                *collider = figure.collider();
                entity.insert(figure);
            }
        }
        14 => {
            let (mut entity, cell, kind) = (game.entity(entity), rng.u32(..6), rng.u8(..3));
            if let Some(Figure::Grid(kinds)) = entity.get_mut::<Figure>().as_deref_mut() {
                kinds[cell as usize] = kind;
                entity.set_tile(cell % 3, cell / 3, tile(kind));
            }
        }
        _ => edit_transform(rng, &mut game.transform(entity)),
    }
}

fn placed(game: &mut Game) -> Vec<(Entity, Figure, DAffine2)> {
    let mut query = game.world().query_filtered::<(Entity, &Figure, &GlobalTransform), (
        Without<ColliderDisabled>,
        Without<Disabled>,
    )>();
    let flat = |(entity, figure, global): (Entity, &Figure, &GlobalTransform)| {
        let [x, y, _, origin] = global.affine().to_cols_array_2d().map(|own| vec2(own[0], own[1]));
        (entity, figure.clone(), DAffine2::from_cols(x.into(), y.into(), origin.into()))
    };
    query.iter(game.world()).map(flat).collect()
}

/// Returns how many points lay in two figures.
fn judge(game: &mut Game, rng: &mut Rng, touching: &BTreeSet<[Entity; 2]>) -> usize {
    let figures = placed(game);
    let mut near = |to_world: &DAffine2| {
        let local = DVec2::new(rng.f64(), rng.f64()) * 4.0 - 1.5;
        to_world.transform_point2(local).as_vec2()
    };
    let points: Vec<Vec2> = figures.iter().flat_map(|own| [0; 4].map(|_| near(&own.2))).collect();
    let asked = points.clone();
    let answers = game.ask(move |spatial| {
        let answer = |&point: &Vec2| {
            let hits = spatial.ray_hits(point, Dir2::X, 0.0, ALL);
            let cells: Vec<_> =
                hits.iter().filter_map(|hit| spatial.tile(hit.entity, hit.part)).collect();
            (spatial.point_intersections(point, ALL), cells)
        };
        asked.iter().map(answer).collect::<Vec<_>>()
    });

    let mut shared = 0;
    for (point, (found, cells)) in points.into_iter().zip(answers) {
        assert!(found.iter().all(|entity| figures.iter().any(|own| own.0 == *entity)));
        let mut holders = Vec::new();
        for (entity, figure, to_world) in &figures {
            let local = to_world.inverse().transform_point2(point.into());
            let Some(holds) = figure.surely_holds(local) else { continue };
            assert_eq!(found.contains(entity), holds, "{figure:?} at {local} of {to_world}");
            holders.extend(holds.then_some(*entity));
            if let (Figure::Grid(kinds), true) = (figure, holds) {
                let cell = cells.iter().find(|cell| cell.entity == *entity).unwrap();
                let (column, row) = (f64::from(cell.column), f64::from(cell.row));
                let off_centre = (local + 0.5 - DVec2::new(column, row)).abs().max_element();
                assert!(off_centre < 0.5 + DOUBT, "{cell:?} at {local} of {to_world}");
                assert_eq!(cell.tile, tile(kinds[(3 * cell.row + cell.column) as usize]));
            }
        }
        for pair in holders.windows(2) {
            assert!(touching.contains(&sorted([pair[0], pair[1]])));
            shared += 1;
        }
    }
    shared
}

/// The pairs that `touching` has wrong, by a test of every pair in the collision world. The contract
/// lets those that touch within rounding go either way.
fn misjudged(game: &mut Game, touching: BTreeSet<[Entity; 2]>) -> Vec<[Entity; 2]> {
    game.ask(move |spatial| {
        let all = spatial.world().iter().map(|(_, collider, data)| (data.entity(), collider));
        let pairs = all.clone().flat_map(|a| all.clone().map(move |b| ([a.0, b.0], a.1, b.1)));
        let mut unseen = touching.clone();
        let wrong = pairs.filter(|(pair, a, b)| {
            let extent = (a.bounds().size() + b.bounds().size()).max_element();
            pair[0] < pair[1]
                && unseen.remove(pair) != overlaps(a, b)
                && separation(a, b).distance.abs() > 32.0 * f32::EPSILON * extent
        });
        let wrong: Vec<_> = wrong.map(|own| own.0).collect();
        wrong.into_iter().chain(unseen).collect()
    })
}

#[test]
fn colliders_and_events_follow_random_hierarchies() {
    let first: u64 = std::env::var("MATH101_SEED").map_or(0, |seed| seed.parse().unwrap());
    let mut shared = 0;
    for seed in 100 * first..100 * first + 12 {
        let (mut game, mut rng) = (Game::new(), Rng::with_seed(seed));
        let (mut all, mut touching) = (Vec::new(), BTreeSet::new());
        for frame in 0..150 {
            (0..rng.u8(..6)).for_each(|_| edit(&mut game, &mut rng, &mut all));
            let steps = rng.u32(..3);
            game.frame(steps);
            let (heard, before) = (game.heard(), touching.clone());
            for &(is_start, pair) in &heard {
                let is_news = if is_start { touching.insert(pair) } else { touching.remove(&pair) };
                assert!(is_news, "seed {seed}, frame {frame}");
            }
            assert_eq!(heard.len(), touching.symmetric_difference(&before).count());
            if steps == 0 {
                assert_eq!(heard, []);
                continue;
            }
            let wrong = misjudged(&mut game, touching.clone());
            assert!(wrong.is_empty(), "seed {seed}, frame {frame}");
            shared += judge(&mut game, &mut rng, &touching);
            let mut lists = game.world().query::<(Entity, &CollidingEntities)>();
            for (entity, list) in lists.iter(game.world()) {
                let listed: BTreeSet<_> = list.iter().map(|&own| sorted([entity, own])).collect();
                assert!(listed.iter().eq(touching.iter().filter(|pair| pair.contains(&entity))));
            }
        }
    }
    assert!(shared > 1000, "only {shared} points told of a touch");
}
