//! Long runs of edits, against point tests on their shapes and against a compound built afresh.

use math101_collide::glam::DVec2;
use math101_collide::prelude::*;

use crate::common::exact::Exact;
use crate::common::{Rng, block, points};
use crate::{SITES, Site, assert_matches, both, either, exposed_edges, not};

const OPEN: Option<bool> = Some(false);

/// Whatever an edit keeps up to date must answer as if it were built from the parts.
fn assert_like_fresh(edited: &Compound, site: &Site, rng: &mut Rng) {
    let Ok(fresh) = Compound::new(edited.parts().cloned()) else { return };
    let margin = site.margin() as f32;
    let [own, other] = [edited, &fresh].map(Compound::bounds);
    assert!((own.min() - other.min()).max(other.max() - own.max()).max_element() <= margin);
    assert!(contains(&other, own.min()) && contains(&other, own.max()), "{own:?} for {other:?}");
    for _ in 0..20 {
        let ball = Circle::new(site.point(rng.point(10.0)), rng.between(0.1, 1.0) * site.unit);
        let motion = rng.point(9.0) * site.unit;
        let answers = [edited, &fresh].map(|terrain| {
            let mut parts: Vec<u32> = overlapping_parts(&ball, terrain).into_iter().collect();
            parts.sort_unstable();
            let gap = separation(&ball, terrain);
            let named = separation(&ball, terrain.part(gap.part).unwrap()).distance;
            assert!(
                gap.distance <= 0.0 || (named - gap.distance).abs() <= margin,
                "{named} for {gap:?} at {site:?}"
            );
            let run =
                sweep(&ball, motion, terrain).map_or(1.0, |hit| hit.fraction) * motion.length();
            let ray = raycast(&Ray::between(ball.center, ball.center + motion), terrain);
            (parts, [gap.distance.max(0.0), run, ray.map_or(-1.0, |hit| hit.distance)])
        });
        assert_eq!(answers[0].0, answers[1].0);
        let mut lengths = answers[0].1.iter().zip(answers[1].1);
        assert!(lengths.all(|(a, b)| (a - b).abs() <= margin), "{answers:?} at {site:?}");
    }
}

#[test]
fn runs_of_edits_agree_with_point_tests_on_their_shapes() {
    let (mut rng, mut judged) = (Rng::new(8), 0);
    for round in 0..48 {
        let (site, is_whole) = (SITES[round / 2 % SITES.len()], round % 2 == 0);
        let mut edits = vec![];
        let rock = Aabb::from_corners(site.point(Vec2::splat(-9.0)), site.point(vec2(9.0, 5.0)));
        edits.push((true, Exact::new(&rock.into(), Pose::IDENTITY)));
        let mut terrain = Compound::new([rock]).unwrap();
        for edit in 0..80 {
            let ((shape, pose), adds) = (site.shape(&mut rng, 2.0, is_whole), rng.0.u8(..5) < 2);
            if adds { terrain.fill(&shape.at(pose)) } else { terrain.carve(&shape.at(pose)) }
                .unwrap();
            edits.push((adds, Exact::new(&shape, pose)));
            if edit % 8 == 7 {
                judged += assert_matches(&terrain, &site, &mut rng, |point| {
                    edits.iter().fold(OPEN, |so_far, (adds, shape)| match adds {
                        true => either(so_far, site.side(shape, point)),
                        false => both(so_far, not(site.side(shape, point))),
                    })
                });
                assert_like_fresh(&terrain, &site, &mut rng);
            }
        }
    }
    assert!(judged > 40_000, "{judged}");
}

#[test]
fn a_heap_of_any_shapes_can_be_carved() {
    let (mut rng, mut surface, mut stray) = (Rng::new(9), 0.0, 0.0);
    for round in 0..60 {
        let site = SITES[round % SITES.len()];
        let mut placed = |_| {
            let (shape, pose) = site.shape(&mut rng, 1.5, round % 4 == 0);
            shape.transformed(pose).unwrap()
        };
        let mut shapes: Vec<Shape> = (0..60).map(&mut placed).collect();
        let mut wall =
            |_| Segment::new(site.point(rng.point(9.0)), site.point(rng.point(9.0))).into();
        shapes.extend((0..9).map(&mut wall));
        let before: Vec<Exact> = shapes.iter().map(|own| Exact::new(own, Pose::IDENTITY)).collect();
        let (mut heap, mut holes) = (Compound::new(shapes).unwrap(), Vec::new());
        for _ in 0..12 {
            let (shape, pose) = site.shape(&mut rng, 2.0, false);
            heap.carve(&shape.at(pose)).unwrap();
            holes.push(Exact::new(&shape, pose));
            assert_like_fresh(&heap, &site, &mut rng);
        }
        // An edge may run on into another part by the rounding of both, as if twice as far out.
        let farther = Site { origin: 2.0 * site.origin, ..site };
        let side = |shapes: &[Exact], point: DVec2| {
            shapes.iter().map(|shape| farther.side(shape, point)).fold(Some(false), either)
        };
        let model = |point: DVec2| both(side(&before, point), not(side(&holes, point)));
        for point in (0..200).map(|_| site.point(rng.point(9.0))) {
            assert!(
                model(point.as_dvec2()).is_none_or(|it| it == contains(&heap, point)),
                "{point}"
            );
        }
        for [from, to] in exposed_edges(&heap) {
            let length = from.distance(to) / f64::from(site.unit);
            surface += length;
            stray += if model(from).is_some() && model(to).is_some() { length } else { 0.0 };
        }
    }
    // Where parts overlap, an edge that grazes a seam between two others may keep a scrap.
    assert!(stray < surface / 10_000.0, "{stray} of {surface}");
}

/// Rolling ground with `count` points, 0.1 apart.
pub(crate) fn hills(count: u16, rng: &mut Rng) -> Vec<Vec2> {
    let mut height =
        |x: f32| 20.0 + 4.0 * Rot2::from_angle(x / 7.0).direction().y + rng.between(0.0, 0.2);
    let top = (0..count).map(|index| f32::from(index) * 0.1).map(|x| vec2(x, height(x)));
    top.chain([vec2(f32::from(count) * 0.1, 0.3), vec2(0.0, 0.3)]).collect()
}

#[test]
fn what_lies_far_from_an_edit_keeps_its_bits() {
    let mut rng = Rng::new(10);
    let ring = hills(2000, &mut rng);
    let mut terrain = Compound::from_outline(&ring, &[]).unwrap();
    let far = |terrain: &Compound| {
        let points = terrain.outlines().into_iter().flatten();
        let mut far: Vec<[u32; 2]> = points
            .filter(|point| !(85.0..115.0).contains(&point.x))
            .map(|point| point.to_array().map(f32::to_bits))
            .collect();
        far.sort_unstable();
        far.dedup();
        far
    };
    let before = far(&terrain);
    for _ in 0..300 {
        let ball = Circle::new(vec2(100.0, 11.0) + rng.point(12.0), rng.between(0.2, 2.0));
        let untouched: Vec<Shape> = terrain
            .parts()
            .filter(|part| separation(&ball, *part).distance > 0.1)
            .cloned()
            .collect();
        let sample = rng.pick(&untouched);
        if rng.0.bool() { terrain.carve(&ball) } else { terrain.fill(&ball) }.unwrap();
        assert!(terrain.parts().any(|part| *part == sample));
    }
    assert_eq!(far(&terrain), before);
    // The long bottom edge was cut many times, and is still level.
    for x in [1.0, 60.0, 140.0] {
        let hit = raycast(&Ray::new(vec2(x, 0.0), Vec2::Y, 9.0), &terrain).unwrap();
        assert_eq!((hit.distance, hit.normal), (0.3, Vec2::NEG_Y));
    }
}

#[test]
fn the_same_edit_again_changes_nothing() {
    let mut rng = Rng::new(11);
    for site in SITES.iter().cycle().take(60) {
        let ring: Vec<Vec2> = rng.star(30, 5.0, 9.0).into_iter().map(|at| site.point(at)).collect();
        let mut terrain = Compound::from_outline(&ring, &[]).unwrap();
        let ((shape, pose), adds) = (site.shape(&mut rng, 3.0, false), rng.0.bool());
        let mut edit = || {
            if adds { terrain.fill(&shape.at(pose)) } else { terrain.carve(&shape.at(pose)) }
                .unwrap();
            let mut corners: Vec<_> = exposed_edges(&terrain).iter().map(|edge| edge[0]).collect();
            corners.sort_by(|a, b| a.to_array().partial_cmp(&b.to_array()).unwrap());
            corners
        };
        let [once, .., last] = [(); 4].map(|()| edit());
        assert_eq!(once, last, "{site:?}");
    }
}

#[test]
fn a_miss_changes_no_part() {
    let mut terrain = Compound::new([Circle::new(Vec2::ZERO, 1.0)]).unwrap();
    let before = terrain.clone();
    terrain.carve(&Circle::new(vec2(1.5, 1.5), 1.0)).unwrap();
    assert_eq!(terrain, before);
}

#[test]
fn a_hole_has_room_for_the_shape_that_made_it() {
    let mut rng = Rng::new(12);
    for _ in 0..200 {
        let mut rock = Compound::new([block((-30.0, -30.0), (30.0, 30.0))]).unwrap();
        let (shape, pose) = SITES[0].shape(&mut rng, 4.0, false);
        rock.carve(&shape.at(pose)).unwrap();
        assert!(separation(&shape.at(pose), &rock).distance.abs() < 1e-5);
    }
}

#[test]
fn a_crater_in_a_planet_leaves_only_small_parts() {
    let rim =
        (0..5000_u16).map(|step| Rot2::from_angle(f32::from(step) / 796.0) * vec2(500.0, 0.0));
    let mut planet = Compound::new([convex_hull(&rim.collect::<Vec<_>>()).unwrap()]).unwrap();
    planet.carve(&Circle::new(vec2(0.0, 500.0), 5.0)).unwrap();
    assert!(planet.parts().all(|part| crate::common::corners(part).len() <= 64));
    assert_eq!(planet.outlines().len(), 1);
}

#[test]
fn all_can_be_carved_away_and_filled_again() {
    let mut rng = Rng::new(13);
    let mut terrain = Compound::from_outline(&hills(500, &mut rng), &[]).unwrap();
    for step in 0..60_u8 {
        terrain.carve(&block((-1.0, -1.0), (step.into(), 1e9))).unwrap();
        let left = if step > 50 || terrain.is_empty() { 0.0 } else { step.into() };
        assert_eq!((terrain.is_empty(), terrain.bounds().min().x), (step >= 50, left));
    }
    let ball = Circle::new(Vec2::ZERO, 1.0);
    assert_eq!((terrain.area(), terrain.centroid(), terrain.inertia()), (0.0, Vec2::ZERO, 0.0));
    assert!(!overlaps(&ball, &terrain) && !contains(&terrain, Vec2::ZERO));
    assert!(
        contact_within(&terrain, &ball, 9.0).is_none() && contact(&terrain, &terrain).is_none()
    );
    assert!(sweep(&ball, Vec2::X, &terrain).is_none() && sweep(&terrain, Vec2::X, &ball).is_none());
    assert!(raycast(&Ray::new(Vec2::NEG_X, Vec2::X, 9.0), &terrain).is_none());
    assert_eq!(separation(&ball, &terrain).distance, f32::INFINITY);
    assert!(terrain.outlines().is_empty() && terrain.islands().is_empty());
    assert!(terrain.transformed(Pose::from(Vec2::ONE)).unwrap().is_empty());

    terrain.carve(&ball).unwrap();
    terrain.fill(&block((5.0, 5.0), (7.0, 8.0))).unwrap();
    assert_eq!((terrain.area(), terrain.bounds()), (6.0, block((5.0, 5.0), (7.0, 8.0))));
}

#[test]
fn parts_that_overlap_or_lie_in_each_other_come_loose_together() {
    let rock: [Shape; 5] = [
        block((0.0, 5.0), (9.0, 9.0)).into(),
        Circle::new(vec2(4.0, 7.0), 1.0).into(),
        Capsule::new(vec2(8.0, 8.0), vec2(20.0, 8.0), 0.5).into(),
        Segment::new(vec2(19.0, 8.0), vec2(19.0, 12.0)).into(),
        block((12.0, 5.0), (13.0, 6.0)).into(),
    ];
    for touched in &rock[..4] {
        let mut terrain = Compound::new(rock.clone()).unwrap();
        let [near, anchor] =
            [touched.centroid() + vec2(0.0, 0.1), Vec2::ZERO].map(|at| Circle::new(at, 0.0));
        assert_eq!(
            terrain.take_loose(&near, &anchor).unwrap(),
            [Compound::new(rock[..4].to_vec()).unwrap()]
        );
        assert_eq!(terrain.bounds(), rock[4].bounds());
    }
}

#[test]
fn only_islands_at_the_edit_come_loose() {
    let arch = points([(0, 0), (2, 0), (2, 8), (8, 8), (8, 0), (10, 0), (10, 10), (0, 10)]);
    let cloud = block((20.0, 20.0), (24.0, 21.0)).corners().to_vec();
    let mut terrain = Compound::from_rings(&[arch, cloud]).unwrap();
    let bedrock = Segment::new(vec2(-99.0, 0.0), vec2(99.0, 0.0));
    let mut blast = |x: f32| {
        let blast = block((x - 2.0, 3.0), (x + 2.0, 5.0));
        terrain.carve(&blast).unwrap();
        terrain.take_loose(&blast, &bedrock).unwrap().iter().map(Compound::area).collect::<Vec<_>>()
    };
    assert_eq!([blast(1.0), blast(9.0)], [vec![], vec![32.0]]);
    assert_eq!((terrain.area(), terrain.islands().len()), (16.0, 3));
}
