//! A small rigid-body solver, by sequential impulses. Each substep:
//!
//! 1. finds the contacts, and applies gravity;
//! 2. warm starts: reapplies each contact point's last impulse, which it finds by the point's id.
//!    Without that, a stack would never settle;
//! 3. corrects the impulses one contact at a time, several times over;
//! 4. moves the bodies by their new velocities (semi-implicit Euler).

use std::collections::BTreeMap;

use math101_collide::prelude::*;

const GRAVITY: Vec2 = vec2(0.0, -20.0);
const SUBSTEPS: u8 = 4;
const ITERATIONS: u8 = 10;
const FRICTION: f32 = 0.6;
/// Shapes this close already get speculative contacts.
const MARGIN: f32 = 0.15;
/// Overlap that is left alone, so that resting contacts do not flicker.
const SLOP: f32 = 0.002;
/// Baumgarte stabilization: the fraction of any deeper overlap that each substep removes.
const BAUMGARTE: f32 = 0.1;

pub(super) struct Body {
    /// Centred on its centroid.
    pub(super) shape: Shape,
    pub(super) pose: Pose,
    pub(super) velocity: Vec2,
    pub(super) angular_velocity: f32,
    inverse_mass: f32,
    inverse_inertia: f32,
}

impl Body {
    pub(super) fn new(shape: impl Into<Shape>, position: Vec2, density: f32) -> Self {
        let shape = shape.into();
        let [inverse_mass, inverse_inertia] =
            [shape.area(), shape.inertia()].map(|own| 1.0 / (own * density));
        Self {
            shape,
            pose: position.into(),
            velocity: Vec2::ZERO,
            angular_velocity: 0.0,
            inverse_mass,
            inverse_inertia,
        }
    }

    pub(super) fn is_static(&self) -> bool {
        self.inverse_mass == 0.0
    }

    fn velocity_at(&self, point: Vec2) -> Vec2 {
        self.velocity + (point - self.pose.position).perp() * self.angular_velocity
    }

    /// The change in the point's speed along `direction`, for a unit impulse in that direction.
    fn inverse_effective_mass(&self, point: Vec2, direction: Vec2) -> f32 {
        let lever = (point - self.pose.position).perp_dot(direction);
        self.inverse_mass + self.inverse_inertia * lever * lever
    }

    fn apply_impulse(&mut self, point: Vec2, impulse: Vec2) {
        self.velocity += impulse * self.inverse_mass;
        self.angular_velocity +=
            (point - self.pose.position).perp_dot(impulse) * self.inverse_inertia;
    }
}

pub(super) struct Contact {
    pub(super) point: ContactPoint,
    pub(super) normal: Vec2,
    /// The accumulated impulse: x along the normal, and y along the tangent.
    pub(super) impulse: Vec2,
}

#[derive(Default)]
pub(super) struct Solver {
    pub(super) bodies: Vec<Body>,
    /// Keyed by the two bodies and the point's id.
    pub(super) contacts: BTreeMap<(usize, usize, u32), Contact>,
    finder: PairFinder,
}

impl Solver {
    pub(super) fn step(&mut self, seconds: f32) {
        let seconds = seconds / f32::from(SUBSTEPS);
        for _ in 0..SUBSTEPS {
            self.find_contacts();
            for body in self.bodies.iter_mut().filter(|body| !body.is_static()) {
                body.velocity += GRAVITY * seconds;
            }
            for (&(a, b, _), contact) in &self.contacts {
                apply(&mut self.bodies, [a, b], contact, contact.impulse);
            }
            (0..ITERATIONS).for_each(|_| self.solve_contacts(seconds));
            for body in &mut self.bodies {
                body.pose.position += body.velocity * seconds;
                body.pose.rotation *= Rot2::from_angle(body.angular_velocity * seconds);
            }
        }
    }

    fn find_contacts(&mut self) {
        let grown_bounds = |body: &Body| {
            let bounds = body.shape.at(body.pose).bounds();
            Aabb::from_center_size(bounds.center(), bounds.size() + MARGIN)
        };
        let (boxes, before): (Vec<Aabb>, _) =
            (self.bodies.iter().map(grown_bounds).collect(), std::mem::take(&mut self.contacts));
        for (a, b) in self.finder.find(&boxes).iter().map(|&(a, b)| (a as usize, b as usize)) {
            let (first, second) = (&self.bodies[a], &self.bodies[b]);
            let found =
                contact_within(&first.shape.at(first.pose), &second.shape.at(second.pose), MARGIN);
            let Some(manifold) = found.filter(|_| !(first.is_static() && second.is_static()))
            else {
                continue;
            };
            for &point in manifold.points() {
                let impulse = before.get(&(a, b, point.id)).map_or(Vec2::ZERO, |old| old.impulse);
                self.contacts
                    .insert((a, b, point.id), Contact { point, normal: manifold.normal, impulse });
            }
        }
    }

    /// One Gauss-Seidel iteration: corrects each contact's impulse as if it were the only one.
    fn solve_contacts(&mut self, seconds: f32) {
        for (&(a, b, _), contact) in &mut self.contacts {
            let (ContactPoint { position, depth, .. }, normal) = (contact.point, contact.normal);
            // A speculative contact may close its gap in this step. An overlap is pushed apart
            // slowly.
            let separating_speed = if depth < 0.0 {
                depth / seconds
            } else {
                (BAUMGARTE * (depth - SLOP).max(0.0) / seconds).min(3.0)
            };
            for (axis, direction, wanted) in
                [(0, normal, separating_speed), (1, normal.perp(), 0.0)]
            {
                let (first, second) = (&self.bodies[a], &self.bodies[b]);
                let speed =
                    (second.velocity_at(position) - first.velocity_at(position)).dot(direction);
                let mut total = contact.impulse;
                total[axis] += (wanted - speed)
                    / (first.inverse_effective_mass(position, direction)
                        + second.inverse_effective_mass(position, direction));
                // Clamp the accumulated impulse: contacts never pull, and friction obeys Coulomb's
                // law.
                let max_friction = FRICTION * total.x.max(0.0);
                let total = vec2(total.x.max(0.0), total.y.clamp(-max_friction, max_friction));
                apply(&mut self.bodies, [a, b], contact, total - contact.impulse);
                contact.impulse = total;
            }
        }
    }
}

fn apply(bodies: &mut [Body], [a, b]: [usize; 2], contact: &Contact, impulse: Vec2) {
    let impulse = contact.normal * impulse.x + contact.normal.perp() * impulse.y;
    bodies[a].apply_impulse(contact.point.position, -impulse);
    bodies[b].apply_impulse(contact.point.position, impulse);
}
