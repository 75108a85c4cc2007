//! The outlines of compounds whose parts overlap.

use math101_collide::prelude::*;

use crate::common::Rng;

/// How often `lines` wind round `point`, counter-clockwise.
fn winding(lines: &[Vec<Vec2>], point: Vec2) -> i32 {
    let crossing = |ends: &[Vec2]| {
        let [a, b] = [ends[0], ends[1]].map(|end| end.as_dvec2() - point.as_dvec2());
        i32::from(a.y <= 0.0 && b.y > 0.0 && a.perp_dot(b) > 0.0)
            - i32::from(b.y <= 0.0 && a.y > 0.0 && a.perp_dot(b) < 0.0)
    };
    lines.iter().flat_map(|line| line.windows(2)).map(crossing).sum()
}

fn fault(parts: &[Shape]) -> Option<String> {
    let compound = Compound::new(parts.iter().cloned()).ok()?;
    let (lines, bounds, mut rng) = (compound.outlines(), compound.bounds(), Rng::new(1));
    if let Some(open) = lines.iter().find(|line| line.first() != line.last()) {
        return Some(format!("a line is open from {} to {}", open[0], open[open.len() - 1]));
    }
    // Chords cut up to 0.12 % of the radius off a circle.
    let is_near_a_line = |point: Vec2| {
        let mut edges = lines.iter().flat_map(|line| line.windows(2));
        edges.any(|ends| overlaps(&Circle::new(point, 0.005), &Segment::new(ends[0], ends[1])))
    };
    let mut samples = (0..150).map(|_| bounds.center() + rng.point(0.55) * bounds.size());
    samples
        .find(|&at| {
            winding(&lines, at) != i32::from(contains(&compound, at)) && !is_near_a_line(at)
        })
        .map(|at| format!("the lines wind {} times round {at}", winding(&lines, at)))
}

/// Reports the fault with the fewest parts, after dropping those that it does not need.
fn judge(seed: u64, count: u32, part: fn(&mut Rng) -> Shape, pose: fn(&mut Rng) -> Pose) {
    let (mut rng, mut faults) = (Rng::new(seed), Vec::new());
    for _ in 0..count {
        let (pose, mut parts) = (pose(&mut rng), Vec::new());
        for _ in 0..rng.0.u8(2..10) {
            let is_duplicate = !parts.is_empty() && rng.0.u8(..6) == 0;
            let fresh = part(&mut rng).transformed(pose).unwrap();
            parts.push(if is_duplicate { rng.pick(&parts) } else { fresh });
        }
        if fault(&parts).is_some() {
            for index in (0..parts.len()).rev() {
                let fewer = [&parts[..index], &parts[index + 1..]].concat();
                parts = if fault(&fewer).is_some() { fewer } else { parts };
            }
            faults.push((parts.len(), format!("{}: {parts:?}", fault(&parts).unwrap())));
        }
    }
    faults.sort();
    assert!(faults.is_empty(), "{} of {count} are wrong: {}", faults.len(), faults[0].1);
}

fn whole_point(rng: &mut Rng, range: std::ops::Range<i8>) -> Vec2 {
    vec2(rng.0.i8(range.clone()).into(), rng.0.i8(range).into())
}

/// On whole numbers, so that many are flush or nested.
fn flush_box(rng: &mut Rng) -> Shape {
    Aabb::from_min_size(whole_point(rng, 0..4), whole_point(rng, 1..4)).into()
}

fn turned_box(rng: &mut Rng) -> Shape {
    let own = Aabb::from_center_size(Vec2::ZERO, rng.point(1.4) + 1.5);
    own.transformed(Pose::new(rng.point(2.0), rng.rotation())).unwrap()
}

fn box_or_circle(rng: &mut Rng) -> Shape {
    let circle = Circle::new(rng.point(2.0), rng.between(0.2, 2.0));
    if rng.0.bool() { circle.into() } else { turned_box(rng) }
}

fn tangent_part(rng: &mut Rng) -> Shape {
    let (a, b, radius) =
        (whole_point(rng, 0..4), whole_point(rng, 0..4), rng.pick(&[0.5, 1.0, 2.0]));
    let options =
        [Circle::new(a, radius).into(), Capsule::new(a, b, radius).into(), flush_box(rng)];
    rng.pick(&options)
}

fn unposed(_: &mut Rng) -> Pose {
    Pose::IDENTITY
}

fn turned(rng: &mut Rng) -> Pose {
    Pose::new(rng.point(10.0), rng.rotation())
}

fn far(rng: &mut Rng) -> Pose {
    Pose::new(rng.point(1000.0), rng.rotation())
}

#[test]
fn flush_and_nested_boxes_are_enclosed() {
    judge(150, 1500, flush_box, unposed);
}

#[test]
fn flush_and_nested_boxes_are_enclosed_when_turned_together() {
    judge(151, 1500, flush_box, turned);
}

#[test]
fn boxes_at_any_angles_are_enclosed() {
    judge(152, 1500, turned_box, unposed);
}

#[test]
fn boxes_and_circles_are_enclosed() {
    judge(153, 300, box_or_circle, unposed);
}

#[test]
fn boxes_and_circles_are_enclosed_far_from_the_origin() {
    judge(154, 150, box_or_circle, far);
}

#[test]
fn round_parts_that_are_tangent_are_enclosed() {
    judge(155, 200, tangent_part, unposed);
}

#[test]
fn round_parts_that_are_tangent_are_enclosed_when_turned_together() {
    judge(156, 150, tangent_part, turned);
}
