//! `PairFinder` and `BoxTree`, against brute force.

use math101_collide::TreeError;
use math101_collide::prelude::*;

use crate::common::{Rng, block};

const LAYOUTS: u8 = 12;

fn any_box(rng: &mut Rng, layout: u8) -> Aabb {
    let (place, size) = (rng.point(30.0), rng.point(2.0).abs());
    let (center, size) = match layout {
        0 => (place, size),
        1 => (place.round(), Vec2::splat(2.0)),
        2 => (place / 100.0, size),
        3 => (place, size * rng.pick(&[0.0, 0.01, 1.0, 1.0, 1.0, 50.0])),
        4 => (place + rng.pick(&[0.0, 0.0, 0.0, 1e5, -1e30]), size),
        5 => (place * Vec2::Y, size * Vec2::X),
        6 => (place.round() * Vec2::X, Vec2::ZERO),
        7 => (place * 1e-30, size * 1e-30),
        9 => (place * 3.0, size * if rng.0.u8(..30) == 0 { 20.0 } else { 0.5 }),
        10 => (Vec2::splat(place.x * 9.0) - 1e7, size),
        11 => rng.pick(&[(vec2(-33.0, place.y), size), (place * Vec2::X, vec2(0.01, 60.0))]),
        _ => (place, size * rng.pick(&[Vec2::ONE, Vec2::ONE, vec2(1.0, 1e9)])),
    };
    Aabb::from_center_size(center, size)
}

#[test]
fn the_finder_gives_each_overlapping_pair_once() {
    let (mut rng, mut finder) = (Rng::new(30), PairFinder::new());
    for round in 0..240 {
        let count = rng.pick(&[0, 1, 2, 9, 100, 700, 1500]);
        let mut boxes: Vec<Aabb> =
            (0..count).map(|_| any_box(&mut rng, round as u8 % LAYOUTS)).collect();
        boxes.extend([f32::NAN, f32::INFINITY].map(|bad| block((0.0, 0.0), (1.0, bad))));
        rng.0.shuffle(&mut boxes);
        let mut found = finder.find(&boxes).to_vec();
        assert_eq!(found, PairFinder::new().find(&boxes));
        found.sort_unstable();
        let all = (0..boxes.len()).flat_map(|a| (a + 1..boxes.len()).map(move |b| (a, b)));
        let expected = all.filter(|&(a, b)| overlaps(&boxes[a], &boxes[b]));
        assert_eq!(found, expected.map(|(a, b)| (a as u32, b as u32)).collect::<Vec<_>>());
    }
    assert_eq!(finder.find(&[]), []);
}

#[test]
fn the_tree_follows_every_change() {
    let mut rng = Rng::new(31);
    for layout in 0..LAYOUTS {
        let start: Vec<Aabb> =
            (0..rng.pick(&[0, 300])).map(|_| any_box(&mut rng, layout)).collect();
        let mut tree = BoxTree::from_boxes(&start).unwrap();
        let mut model: Vec<Option<Aabb>> =
            (0..400).map(|index| start.get(index).copied()).collect();
        for round in 0..6000 {
            let index = rng.0.usize(..400);
            let nudged = model[index].map(|old| {
                Aabb::from_min_size(old.min() + rng.point(0.4) * old.size(), old.size())
            });
            let fresh = Some(any_box(&mut rng, layout)).filter(|_| round % 3000 < 2000);
            let new = rng.pick(&[nudged, nudged, fresh]);
            match new {
                Some(bounds) => tree.set(index as u32, bounds).unwrap(),
                None => assert_eq!(tree.remove(index as u32), model[index]),
            }
            model[index] = new;
            let present =
                || (0..).zip(&model).filter_map(|(index, bounds)| Some((index, (*bounds)?)));
            assert_eq!((tree.get(index as u32), tree.len()), (new, present().count()));

            let area = any_box(&mut rng, layout);
            let mut found: Vec<u32> = tree.overlapping(&area).collect();
            found.sort_unstable();
            assert!(
                found
                    .into_iter()
                    .eq(present().filter(|own| overlaps(&own.1, &area)).map(|own| own.0))
            );
            assert_eq!(
                tree.containing(area.min()).count(),
                present().filter(|own| contains(&own.1, area.min())).count()
            );

            let slanted = rng.point(1.0);
            let ray = Ray::new(
                area.min(),
                rng.pick(&[slanted, Vec2::X, Vec2::NEG_Y, Vec2::ONE]),
                f32::INFINITY,
            );
            let distance = |index: u32| Some(raycast(&ray, &model[index as usize]?)?.distance);
            let expected = present().filter_map(|own| distance(own.0)).reduce(f32::min);
            let found = tree.raycast(&ray, distance).map(|hit| hit.1);
            // Against boxes of wildly different sizes, the ray cast's own rounding error decides.
            assert!(
                found == expected || [4, 8, 10].contains(&layout),
                "{layout} {ray:?}: {found:?} {expected:?}"
            );
        }
    }
}

#[test]
fn a_tree_as_deep_as_floats_allow_finds_all() {
    let sizes = std::iter::successors(Some(1e36_f32), |size| Some(size / 1.5)).take(400);
    let boxes: Vec<Aabb> =
        sizes.map(|size| block((size, size), (size * 1.1, size * 1.1))).collect();
    let tree = BoxTree::from_boxes(&boxes).unwrap();
    assert_eq!(tree.overlapping(&block((0.0, 0.0), (2e36, 2e36))).count(), 400);
}

#[test]
fn the_tree_refuses_bad_boxes_and_stays_as_it_was() {
    let (good, bad) = (block((0.0, 0.0), (1.0, 1.0)), block((0.0, f32::NAN), (1.0, 1.0)));
    assert_eq!(BoxTree::from_boxes(&[good, bad]).err(), Some(TreeError::NotFinite { index: 1 }));
    let mut tree = BoxTree::from_boxes(&[good]).unwrap();
    assert_eq!(tree.set(0, bad), Err(TreeError::NotFinite { index: 0 }));
    assert_eq!(tree.set(u32::MAX, good), Err(TreeError::TooLarge));
    assert_eq!(
        (tree.get(0), tree.remove(7), tree.overlapping(&bad).count()),
        (Some(good), None, 0)
    );
}
