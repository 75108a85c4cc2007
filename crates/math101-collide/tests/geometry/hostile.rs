//! Nothing panics or hangs, and what is not finite touches nothing.

use math101_collide::prelude::*;
use math101_collide::{Collidable, CompoundError};

use crate::common::Rng;
use crate::cup;

const NUMBERS: [f32; 12] =
    [0.0, -0.0, 1.0, -1.0, 2.5, 1e-40, 1e-20, 1e20, -1e36, f32::MAX, f32::INFINITY, f32::NAN];

fn extreme_point(rng: &mut Rng) -> Vec2 {
    if rng.0.bool() { rng.point(3.0).round() } else { vec2(rng.pick(&NUMBERS), rng.pick(&NUMBERS)) }
}

fn run_all_queries(rng: &mut Rng, composite: &impl Collidable) {
    let [a, b, motion] = [0; 3].map(|_| extreme_point(rng));
    let number = rng.pick(&NUMBERS);
    let shape: Shape = rng.pick(&[
        Aabb::from_corners(a, b).into(),
        Capsule::new(a, b, number).into(),
        Circle::new(a, 0.0).into(),
    ]);
    let is_finite = shape.bounds().size().is_finite();
    assert_eq!(overlaps(&shape, composite), contact(&shape, composite).is_some(), "{shape:?}");
    assert!(is_finite || !overlaps(composite, &shape));
    assert!(separation(composite, &shape).normal.is_normalized());
    assert!(contacts_within(&shape, composite, number).iter().all(|m| m.normal.is_normalized()));
    for hit in
        [sweep(&shape, motion, composite), sweep(composite, motion, &shape)].into_iter().flatten()
    {
        assert!(
            is_finite && hit.normal.is_normalized() && (0.0..=1.0).contains(&hit.fraction),
            "{shape:?} {motion} {hit:?}"
        );
    }
    let hit = raycast(&Ray::new(a, motion, number), composite);
    assert!(hit.is_none_or(|hit| hit.normal.is_normalized() && hit.distance >= 0.0));
    let impact = time_of_impact(&shape, motion, number, &Circle::new(b, 1.0), a, 1.0);
    assert!(impact.is_none_or(|hit| is_finite && (0.0..=1.0).contains(&hit.fraction)));
}

#[test]
fn queries_survive_any_numbers() {
    let mut rng = Rng::new(28);
    let (cup, grid) = (cup(), TileGrid::from_fn(4, 3, Vec2::ONE, |_, _| rng.tile()).unwrap());
    let empty_grid = TileGrid::from_fn(0, 5, Vec2::ONE, |_, _| Tile::SOLID).unwrap();
    for _ in 0..8000 {
        let pose = Pose::new(extreme_point(&mut rng), Rot2::from_angle(rng.pick(&NUMBERS)));
        run_all_queries(&mut rng, &cup);
        run_all_queries(&mut rng, &grid);
        run_all_queries(&mut rng, &empty_grid);
        run_all_queries(&mut rng, &cup.at(pose));
        run_all_queries(&mut rng, &grid.at(pose));
    }
}

#[test]
fn builders_survive_any_numbers() {
    let mut rng = Rng::new(29);
    for _ in 0..20_000 {
        let outline: Vec<Vec2> = (0..rng.0.u8(..7)).map(|_| extreme_point(&mut rng)).collect();
        let (line, number) =
            (Halfspace::new(extreme_point(&mut rng), extreme_point(&mut rng)), rng.pick(&NUMBERS));
        assert!(simplify_outline(&outline, number).len() <= outline.len());
        assert!(simplify_polyline(&outline, number).len() <= outline.len());
        for compound in [Compound::from_outline(&outline, &[]), Compound::from_polyline(&outline)]
            .iter()
            .flatten()
        {
            let pieces = compound.split(&line);
            assert!(pieces.front.len() + pieces.back.len() > 0);
            assert!(compound.outlines().concat().iter().all(|point| point.is_finite()));
            run_all_queries(&mut rng, compound);
        }
        if let Ok(polygon) = convex_hull(&outline) {
            let Split { front, back } = split(&polygon, &line);
            assert!(front.is_some() || back.is_some());
            let made = [front, back, grow(&polygon, number), clip(&rng.polygon(5, 2.0), &polygon)];
            assert!(made.iter().flatten().flat_map(Polygon::vertices).all(Vec2::is_finite));
        }
    }
}

#[test]
fn a_compound_names_what_is_wrong() {
    let ball = Circle::new(Vec2::ZERO, 1.0);
    assert_eq!(Compound::new(std::iter::repeat(ball)), Err(CompoundError::TooLarge));
    assert_eq!(Compound::new([ball; 0]), Err(CompoundError::Empty));
    assert_eq!(Compound::from_polyline(&[Vec2::ONE; 3]), Err(CompoundError::Empty));
    let inverted = Compound::new([Capsule::new(Vec2::ZERO, Vec2::X, -1.0)]);
    assert_eq!(inverted, Err(CompoundError::NegativeRadius { index: 0 }));
    let broken = Compound::new([ball, Circle::new(Vec2::ZERO, f32::NAN)]);
    assert_eq!(broken, Err(CompoundError::NotFinite { index: 1, hole: None }));
}
