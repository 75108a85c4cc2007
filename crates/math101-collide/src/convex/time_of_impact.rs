//! The time of impact of rotating shapes, by conservative advancement (Mirtich).
//!
//! Each step finds the nearest features, and advances by a time for which their axis is sure to
//! keep the shapes apart. The bound is quadratic in time, so it also makes progress from a touch.

use math101_core::glam::DVec2;
use math101_core::raw::{Core, View, sqrt, unit_at_angle};
use math101_core::{Pose, Rot2, Vec2};

use super::cast::sweep;
use super::general::separation;
use super::hit::SweepHit;
use crate::math::tolerance::{POINT_ERROR, TOI_ERROR};

/// Shapes that nearly touch all the while they rotate use these up, and count as a hit there.
const MAX_STEPS: u32 = 4096;

#[inline]
pub(crate) fn time_of_impact(
    a: &View<'_>,
    motion_a: Vec2,
    turn_a: f32,
    b: &View<'_>,
    motion_b: Vec2,
    turn_b: f32,
) -> Option<SweepHit> {
    if turn_a == 0.0 && turn_b == 0.0 {
        let hit = sweep(a, motion_a - motion_b, b)?;
        return Some(SweepHit { point: hit.point + motion_b * hit.fraction, ..hit });
    }
    first_contact(&Body::new(a, motion_a, turn_a), &Body::new(b, motion_b, turn_b))
}

#[derive(Clone, Copy)]
struct Body<'a> {
    core: Core<'a>,
    radius: f32,
    position: DVec2,
    /// Its rotation, as the direction of its x axis.
    x_axis: DVec2,
    motion: DVec2,
    turn: f64,
    /// How far its vertices lie from its origin, at most.
    reach: f64,
}

impl<'a> Body<'a> {
    fn new(view: &View<'a>, motion: Vec2, turn: f32) -> Self {
        let Pose { position, rotation } = view.pose.unwrap_or_default();
        let reach = view.core.vertices().map(|v| v.point.as_dvec2().length()).fold(0.0, f64::max);
        Self {
            core: view.core,
            radius: view.radius,
            position: position.as_dvec2(),
            x_axis: rotation.direction().as_dvec2(),
            motion: motion.as_dvec2(),
            turn: turn.into(),
            reach,
        }
    }

    fn rotated(&self, local: DVec2) -> DVec2 {
        self.x_axis * local.x + self.x_axis.perp() * local.y
    }

    fn after(&self, time: f64) -> Self {
        let x_axis = self.rotated(unit_at_angle(self.turn * time));
        Self { position: self.position + self.motion * time, x_axis, ..*self }
    }

    fn view_from(&self, origin: DVec2) -> View<'a> {
        let rotation = Rot2::from_direction(self.x_axis.as_vec2());
        let pose = Pose::new((self.position - origin).as_vec2(), rotation);
        View { core: self.core, radius: self.radius, pose: Some(pose) }
    }

    /// From its origin to each vertex.
    fn arms(&self) -> impl Iterator<Item = DVec2> {
        self.core.vertices().map(|vertex| self.rotated(vertex.point.as_dvec2()))
    }

    /// A lower bound on the time for which all vertices of `other` stay more than `clearance`
    /// beyond this core's support point along `axis`. The axis rotates with this body.
    fn time_clear_of(&self, other: &Self, axis: DVec2, clearance: f64) -> f64 {
        let plane = self.arms().map(|arm| arm.dot(axis)).fold(f64::MIN, f64::max) + clearance;
        let (offset, motion) = (other.position - self.position, other.motion - self.motion);
        let (spin, turn) = (self.turn, other.turn - self.turn);
        let speed = motion.length();
        let relative_velocity = motion - offset.perp() * spin;
        let frame_acceleration = spin * spin * (offset.length() + speed) + 2.0 * spin.abs() * speed;
        let time = |arm: DVec2| {
            let gap = ((offset + arm).dot(axis) - plane).max(0.0);
            let rate = (relative_velocity + arm.perp() * turn).dot(axis);
            // The gap stays above a parabola with the vertex's greatest acceleration.
            let acceleration = frame_acceleration + turn * turn * arm.length();
            let root = sqrt(rate * rate + 2.0 * acceleration * gap);
            if rate < 0.0 { 2.0 * gap / (root - rate) } else { (root + rate) / acceleration }
        };
        // `min` drops the NaN of a vertex that neither approaches nor accelerates.
        other.arms().map(time).fold(f64::INFINITY, f64::min)
    }
}

fn first_contact(start_a: &Body<'_>, start_b: &Body<'_>) -> Option<SweepHit> {
    let radius = f64::from(start_a.radius) + f64::from(start_b.radius);
    let reach = start_a.reach + start_b.reach + radius;
    let speed = (start_b.motion - start_a.motion).length();
    if !(reach + speed + start_a.turn + start_b.turn).is_finite() {
        return None;
    }
    let error = f64::from(TOI_ERROR) * reach;
    // Shapes that start in contact were placed in world coordinates, with their error.
    let tolerance = 2.0 * error + f64::from(POINT_ERROR) * start_b.position.length();
    let (mut time, mut has_separated, mut steps) = (0.0, false, 0);
    loop {
        let (a, b) = (start_a.after(time), start_b.after(time));
        let nearest = separation(&a.view_from(b.position), &b.view_from(b.position));
        let (gap, axis) = (f64::from(nearest.distance), nearest.normal.as_dvec2());
        if gap.is_nan() {
            return None;
        }
        has_separated |= gap > tolerance;
        // Stop just before contact. Shapes that start in contact must really penetrate.
        let stop = if has_separated { error } else { -tolerance - 2.0 * error };
        steps += 1;
        if gap <= stop + error || steps == MAX_STEPS {
            let started_inside = time == 0.0 && gap < 0.0;
            let rounded = time as f32;
            let fraction = if f64::from(rounded) > time { rounded.next_down() } else { rounded };
            let is_at_start = !has_separated && steps < MAX_STEPS;
            let (fraction, nearest, origin) = if is_at_start {
                let origin = start_b.position;
                (0.0, separation(&start_a.view_from(origin), &start_b.view_from(origin)), origin)
            } else {
                (fraction, nearest, b.position)
            };
            return Some(SweepHit {
                fraction,
                point: (origin + nearest.point_b.as_dvec2()).as_vec2(),
                normal: Vec2::ZERO - nearest.normal,
                started_inside,
                depth: if started_inside { -nearest.distance } else { 0.0 },
                part: 0,
            });
        }
        // Three safe steps, so take the longest: by an axis fixed to either body, and by their
        // bounding circles.
        let by_circles = ((b.position - a.position).length() - reach - 2.0 * error) / speed;
        time += a
            .time_clear_of(&b, axis, radius + stop)
            .max(b.time_clear_of(&a, axis * -1.0, radius + stop))
            .max(by_circles);
        if time > 1.0 {
            return None;
        }
    }
}
