//! Random changes and queries, against a plain list of colliders.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use math101_collide::prelude::*;

use crate::common::Rng;

type Pair = (ColliderId, ColliderId);

#[derive(Default)]
struct Model {
    colliders: BTreeMap<ColliderId, Collider>,
    disabled: BTreeSet<ColliderId>,
    removed: Vec<ColliderId>,
    /// The pairs in contact, with the member bits of both colliders.
    touching: BTreeMap<Pair, (u32, u32)>,
}

fn any_pose(rng: &mut Rng) -> Pose {
    let (turned, level) = (Pose::new(rng.point(12.0), rng.rotation()), rng.point(12.0).round());
    rng.pick(&[turned, level.into()])
}

fn any_collider(rng: &mut Rng) -> Collider {
    let reach = rng.pick(&[0.3, 1.0, 1.0, 1.0, 8.0]);
    let collider = match rng.0.u8(..12) {
        0 => Collider::new(Compound::from_outline(&rng.star(9, 0.5, 3.0), &[]).unwrap()),
        1 => Collider::new(TileGrid::from_fn(3, 2, Vec2::ONE, |_, _| rng.tile()).unwrap()),
        _ => Collider::new(rng.shape(reach)),
    };
    let collider = collider.at(any_pose(rng)).layers(rng.0.u32(1..4), rng.0.u32(1..4));
    rng.pick(&[
        collider.clone(),
        collider.clone(),
        collider.clone().sensor(),
        collider.one_way(Vec2::Y),
    ])
}

impl Model {
    fn active(&self) -> impl Iterator<Item = (ColliderId, &Collider)> + Clone {
        self.colliders
            .iter()
            .filter(|own| !self.disabled.contains(own.0))
            .map(|(id, own)| (*id, own))
    }

    fn change(&mut self, world: &mut World<u8>, rng: &mut Rng) {
        let ids: Vec<ColliderId> = self.colliders.keys().copied().collect();
        if ids.len() < rng.0.usize(1..120) && rng.0.bool() || ids.is_empty() {
            let collider = any_collider(rng);
            let id = world.insert(collider.clone(), rng.0.u8(..)).unwrap();
            assert!(self.colliders.insert(id, collider).is_none() && !self.removed.contains(&id));
            return;
        }
        let id = rng.pick(&ids);
        let own = self.colliders.get_mut(&id).unwrap();
        match rng.0.u8(..16) {
            0 | 1 => {
                assert!(world.remove(id).is_some());
                self.colliders.remove(&id);
                self.removed.push(id);
            }
            2 => {
                let is_on = self.disabled.remove(&id) || !self.disabled.insert(id);
                world.set_enabled(id, is_on).unwrap();
            }
            3 => {
                *own = any_collider(rng);
                self.disabled.remove(&id);
                world.set_collider(id, own.clone()).unwrap();
            }
            4 => {
                *own = own.clone().layers(rng.0.u32(1..4), rng.0.u32(..4));
                world.set_layers(id, own.member_bits(), own.mask_bits()).unwrap();
            }
            5 | 6 if own.grid().is_some() => {
                let (mut grid, column) = (own.grid().unwrap().clone(), rng.0.u32(..3));
                grid.set(column, 0, Tile::EMPTY).unwrap();
                world.set_tile(id, column, 0, Tile::EMPTY).unwrap();
                assert_eq!(world.collider(id).unwrap().grid(), Some(&grid));
                *own = world.collider(id).unwrap().clone();
            }
            _ => {
                let (far, near) = (any_pose(rng), Pose::from(rng.point(0.3)) * own.pose());
                *own = own.clone().at(rng.pick(&[far, near, near]));
                world.set_pose(id, own.pose()).unwrap();
            }
        }
    }

    fn check_update(&mut self, world: &mut World<u8>) -> usize {
        let events = world.update();
        let (mut now, mut manifolds) = (BTreeMap::new(), BTreeMap::new());
        for ((a, of_a), (b, of_b)) in self.active().flat_map(|a| self.active().map(move |b| (a, b)))
        {
            let layers_match = of_a.mask_bits() & of_b.member_bits() != 0
                && of_b.mask_bits() & of_a.member_bits() != 0;
            if let Some(manifold) = (a < b && layers_match).then(|| contact(of_a, of_b)).flatten() {
                now.insert((a, b), (of_a.member_bits(), of_b.member_bits()));
                manifolds.insert((a, b), manifold);
            }
        }
        let ended = self
            .touching
            .iter()
            .filter(|own| !now.contains_key(own.0))
            .map(|own| (EventKind::Ended, own));
        let began = now
            .iter()
            .filter(|own| !self.touching.contains_key(own.0))
            .map(|own| (EventKind::Began, own));
        let expected: Vec<_> =
            ended.chain(began).map(|(kind, (pair, bits))| (kind, *pair, *bits)).collect();
        let ours = events.iter().map(|e| (e.kind, (e.a, e.b), (e.member_bits_a, e.member_bits_b)));
        assert_eq!(ours.collect::<Vec<_>>(), expected);
        assert_eq!(world.touching().count(), manifolds.len());
        assert!(world.touching().all(|touch| manifolds[&(touch.a, touch.b)] == touch.manifold));
        for (id, _) in self.active() {
            let own = manifolds.iter().filter(|(pair, _)| pair.0 == id || pair.1 == id);
            assert_eq!(world.touches_of(id).count(), own.count());
            assert!(world.touches_of(id).all(|Touch { a, b, manifold, .. }| {
                let sign = if a < b { 1.0 } else { -1.0 };
                a == id && manifold.normal == manifolds[&(a.min(b), a.max(b))].normal * sign
            }));
        }
        self.touching = now;
        events.len()
    }

    fn check_queries(&self, world: &World<u8>, rng: &mut Rng) {
        let (is_solid, mask) = (rng.0.bool(), rng.0.u32(1..4));
        let filter = if is_solid { Filter::SOLID } else { Filter::ALL };
        let left_out = self.active().next().map(|own| own.0);
        let filter =
            left_out.map_or(filter, |id| filter.without(id)).mask(mask).only(&|_, data| *data > 20);
        let filtered = || {
            self.active().skip(1).filter(|(id, own)| {
                !(is_solid && own.is_sensor())
                    && own.member_bits() & mask != 0
                    && world.get(*id) > Some(&20)
            })
        };
        let at_rest = || filtered().filter(|own| !is_solid || own.1.one_way_direction().is_none());
        let (shape, pose, motion) = (rng.shape(1.0), any_pose(rng), rng.point(15.0));
        let shape = shape.at(pose);

        let expected = at_rest().filter(|own| overlaps(&shape, own.1)).map(|own| own.0);
        assert_eq!(world.overlapping(&shape, filter).collect::<BTreeSet<_>>(), expected.collect());
        let expected = at_rest().filter(|own| contains(own.1, motion)).map(|own| own.0);
        assert_eq!(world.containing(motion, filter).collect::<BTreeSet<_>>(), expected.collect());
        let reach = rng.pick(&[0.0, 1.0, f32::INFINITY]);
        let gaps =
            at_rest().map(|own| separation(&shape, own.1).distance).filter(|&gap| gap <= reach);
        assert_eq!(
            world.nearest(&shape, reach, filter).map(|own| own.distance),
            gaps.reduce(f32::min)
        );

        let ray = Ray::new(pose.position, motion, rng.pick(&[5.0, f32::INFINITY]));
        let all = world.raycast_all(&ray, filter);
        let expected = filtered().filter_map(|(id, own)| Some((id, raycast(&ray, own)?.distance)));
        assert_eq!(
            all.iter().map(|hit| (hit.collider, hit.distance)).collect::<BTreeMap<_, _>>(),
            expected.collect()
        );
        assert!(all.is_sorted_by_key(|hit| hit.distance));
        // Where two colliders meet, the closest hit is that of their union.
        let is_shared = |point: Vec2| {
            filtered()
                .filter(|own| separation(&Circle::new(point, 0.0), own.1).distance.abs() < 1e-4)
                .count()
                > 1
        };
        if !all.first().is_some_and(|hit| is_shared(hit.point)) {
            assert_eq!(world.raycast(&ray, filter), all.first().copied());
        }

        let all = world.sweep_all(&shape, motion, filter);
        let expected =
            filtered().filter_map(|(id, own)| Some((id, sweep(&shape, motion, own)?.fraction)));
        assert_eq!(
            all.iter().map(|hit| (hit.collider, hit.fraction)).collect::<BTreeMap<_, _>>(),
            expected.collect()
        );
        assert!(
            all.is_sorted_by_key(|hit| hit.fraction)
                && world.sweep(&shape, motion, filter) == all.first().copied()
        );
    }
}

/// Mostly circles and upright boxes, which an update tests without reading their colliders.
fn any_member(rng: &mut Rng, layers: &[(u32, u32)]) -> Collider {
    let half = rng.pick(&[Vec2::splat(0.5), Vec2::splat(0.5), vec2(0.3, 0.7), Vec2::ZERO]);
    let half = if rng.0.u8(..50) == 0 { rng.point(9.0).abs() } else { half };
    let shape: Shape = match rng.0.u8(..8) {
        0 => rng.shape(0.5),
        1 => Aabb::from_min_size(Vec2::ZERO, half).into(),
        2..5 => Aabb::from_corners(-half, half).into(),
        _ => Circle::new(Vec2::ZERO, half.x).into(),
    };
    let (member_bits, mask_bits) = rng.pick(layers);
    Collider::new(shape).layers(member_bits, mask_bits)
}

#[test]
fn a_crowd_agrees_with_a_list() {
    let mut rng = Rng::new(33);
    let (all, shots) =
        (&[(1, u32::MAX)][..], &[(1, 2), (1, 2), (1, 2), (4, 2), (4, 2), (2, 5)][..]);
    let strangers = &[[(1, 2); 99].as_slice(), &[(2, 1)]].concat()[..];
    for (extent, layers, origin) in [(20.0, all, 0.0), (20.0, shots, 1e4), (0.3, strangers, 0.0)] {
        let (mut world, mut model) = (World::new(), Model::default());
        for _ in 0..600 {
            let collider = any_member(&mut rng, layers).at(rng.point(extent) + origin);
            model.colliders.insert(world.insert(collider.clone(), 99).unwrap(), collider);
        }
        for one_in in [1, 1, 1, 2, 20, 100, 1, 20, 5, 6, 8, 10] {
            for (&id, own) in &mut model.colliders {
                let at = own.pose().position + rng.point(extent / 40.0);
                let turn = if rng.0.u8(..8) == 0 { rng.rotation() } else { Rot2::IDENTITY };
                if rng.0.u8(..one_in) == 0 {
                    // On whole numbers, many just touch.
                    *own = own.clone().at(Pose::new(rng.pick(&[at, at.round()]), turn));
                    world.set_pose(id, own.pose()).unwrap();
                }
            }
            model.change(&mut world, &mut rng);
            model.check_queries(&world, &mut rng);
            model.check_update(&mut world);
        }
        assert!(model.touching.len() > 50);
    }
}

/// Only a large world leaves out the still colliders that are far from all that moved.
#[test]
fn a_large_world_of_which_some_move_agrees_with_a_new_one() {
    let mut rng = Rng::new(34);
    let pairs = |world: &World<()>| {
        let mut pairs: Vec<_> = world.touching().map(|touch| (touch.a, touch.b)).collect();
        pairs.sort_unstable();
        pairs
    };
    // The last has two islands, so far apart that cells at the second are wider than at the first.
    for (origin, apart) in [(0.0, 0.0), (-1e5, 0.0), (0.0, 7e6)] {
        let mut world = World::new();
        for index in 0..5000_u16 {
            let at = rng.point(90.0) + origin + apart * f32::from(index % 2);
            world.insert(any_member(&mut rng, &[(1, 3), (2, 1)]).at(at), ()).unwrap();
        }
        world.update();
        for one_in in [5, 7, 9, 11] {
            let all: Vec<_> = world.iter().map(|(id, own, ())| (id, own.pose().position)).collect();
            for (id, at) in all {
                let at = at + rng.point(1.0);
                if rng.0.u8(..one_in) == 0 {
                    world.set_pose(id, rng.pick(&[at, at.round()])).unwrap();
                }
            }
            let mut new = World::new();
            world.iter().for_each(|(_, own, ())| _ = new.insert(own.clone(), ()).unwrap());
            assert!(world.update().len() > 20 && new.update().len() > 500);
            assert_eq!(pairs(&world), pairs(&new));
        }
    }
}

#[test]
fn a_world_agrees_with_a_list() {
    let (mut rng, mut events) = (Rng::new(32), 0);
    for _ in 0..6 {
        let (mut world, mut model) = (World::new(), Model::default());
        for _ in 0..250 {
            // After few changes `update` queries the tree, and after many it runs the pair finder.
            for _ in 0..rng.pick(&[0, 1, 3, 8, 60]) {
                model.change(&mut world, &mut rng);
                model.check_queries(&world, &mut rng);
            }
            events += model.check_update(&mut world);
            assert!(world.iter().map(|own| own.0).eq(model.colliders.keys().copied()));
            assert_eq!(world.len(), model.colliders.len());
            assert!(model.removed.iter().all(|&id| world.get(id).is_none()));
        }
    }
    assert!(events > 10_000, "{events}");
}

#[test]
fn a_clone_replays_to_the_same_bits() {
    let play = |world: &mut World<u8>, hero: &mut Mover, seed: u64| {
        let (mut rng, mut log, mut position) = (Rng::new(seed), String::new(), Vec2::ZERO);
        let colliders = world.iter().map(|(id, own, _)| (id, own.clone())).collect();
        let mut model = Model { colliders, ..Model::default() };
        for _ in 0..200 {
            (0..rng.pick(&[2, 40])).for_each(|_| model.change(world, &mut rng));
            let (events, body) = (world.update(), Circle::new(Vec2::ZERO, 0.4));
            let step =
                hero.slide(world, &body, position, rng.point(1.0) - position / 9.0, Filter::SOLID);
            position = step.position;
            let near: Vec<ColliderId> =
                world.overlapping(&Circle::new(position, 5.0), Filter::ALL).collect();
            write!(log, "{events:?} {step:?} {near:?} {:?}", world.touching().collect::<Vec<_>>())
                .unwrap();
        }
        log
    };
    let (mut world, mut hero) = (World::new(), Mover::platformer(Vec2::Y).step_height(0.2));
    play(&mut world, &mut hero, 33);
    let (mut saved, mut saved_hero) = (world.clone(), hero);
    let first = play(&mut world, &mut hero, 34);
    assert!(first.len() > 100_000 && first == play(&mut saved, &mut saved_hero, 34));
}
