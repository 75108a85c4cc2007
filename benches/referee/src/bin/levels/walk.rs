//! One character's random run through one form of a level.

use math101_collide::prelude::*;
use math101_referee::cases::Rng;
use math101_referee::exact::wide;

use crate::Fault;
use crate::body::Body;
use crate::frame::Frame;
use crate::level::{Family, Level};

const FRAMES: u32 = 400;

/// The first fault of one walk, with the frame that shows it.
pub(crate) fn walk(level: &Level, colliders: &[Collider], rng: &mut Rng) -> Option<Fault> {
    let world = &mut World::new();
    for collider in colliders {
        world.insert(collider.clone(), ()).unwrap();
    }
    let (Level { site, terrain, .. }, unit) = (level, level.site.unit);
    let body = &Body::random(rng, site);
    let up = level.up.unwrap_or_else(|| rng.pick(&[Vec2::Y, Vec2::NEG_Y]));
    let [right, up] = [Vec2::X, up].map(|axis| site.gravity_turn() * axis);
    let places = (0..99).map(|_| site.area.center() + Vec2::from(rng.point(5.0 * unit)));
    let is_free =
        |at: &Vec2| terrain.gap(&body.at(*at)) > 0.0 && !terrain.is_solid(wide(at.to_array()));
    let mut from = places.map(|at| site.pose.transform_point(at)).find(is_free)?;
    let step_height = rng.pick(&[0.0, 0.3 * unit]);
    let mut mover = Mover::platformer(up).step_height(step_height);
    let (mut run, mut rise, mut was_grounded, mut hung) = (0.0, 0.0, false, 0);
    let mut is_above = vec![false; level.platforms.len()];
    for number in 0..FRAMES {
        if rng.below(40) == 0 {
            run = rng.pick(&[0.0, 1.0, 1.0]) * rng.range(-9.0, 9.0);
        }
        rise = if was_grounded && rng.below(25) == 0 { rng.range(6.0, 16.0) } else { rise - 0.5 };
        let velocity = (right * run + up * rise) * unit;
        let (motion, nudge) = (velocity / 60.0, Vec2::from(rng.point(body.size / 10.0)));
        let step = mover.slide(world, &body.shape, from, motion, Filter::SOLID);
        let frame = Frame { level, world, body, up, from, motion, was_grounded, step };
        let is_still = step.position.distance(from) < frame.margin() / 20.0;
        hung = if is_still && step.ground.is_none() { hung + 1 } else { 0 };
        let fault = frame.fault_of_step().or((hung > 20).then_some("at rest without ground"));
        let fault = fault.or_else(|| match colliders {
            // Contacts take platforms as solid, and the terrain leaves them out.
            _ if site.family == Family::OneWay => frame.fault_of_platforms(&mut is_above),
            [solid] => frame
                .fault_of_contact(solid, nudge)
                .or_else(|| frame.fault_of_world_contacts(nudge)),
            _ => frame.fault_of_world_contacts(nudge),
        });
        if let Some(fault) = fault {
            let (shape, Pose { position, rotation }) = (&body.shape, site.pose);
            let details = format!(
                "tiles of {unit} at {position} turned by {}, frame {number}: {shape:?} from {from} \
                 by {motion}, nudge {nudge}, up {up}, step height {step_height}: {step:?}",
                rotation.angle()
            );
            return Some((fault, details + &frame.tops_nearby()));
        }
        (from, was_grounded) = (step.position, step.ground.is_some());
        rise = step.clip_velocity(velocity).dot(up) / unit;
    }
    None
}
