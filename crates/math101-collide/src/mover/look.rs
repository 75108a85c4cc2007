//! The end of a slide.

use math101_core::Vec2;

use super::room::Demands;
use super::step::Surfaces;
use super::travel::Traveller;
use super::walk::UPRIGHT;
use super::{Footing, Step, Surface};

impl Traveller<'_> {
    /// The surfaces that the mover rests against.
    fn surroundings(&self) -> (Demands, Surfaces) {
        let (mut demands, mut beside) = (Demands::default(), Surfaces::NONE);
        self.scene.contacts(
            self.position,
            2.0 * self.scene.gap(self.position),
            |surface, depth| {
                demands.add(surface.normal, depth);
                beside.add(surface);
            },
        );
        (demands, beside)
    }

    /// Fills in what the mover ends beside, and widens any gap that has worn thin.
    pub(super) fn look_round(&mut self, start: Vec2, ground_gap: Option<f32>, step: &mut Step) {
        let (scene, footing, gap) = (self.scene, self.footing, self.scene.gap(self.position));
        let (mut demands, mut beside) = self.surroundings();
        // One-way ground is among no contacts.
        if let Some((ground, own_gap)) = self.ground.zip(ground_gap) {
            demands.add(ground.normal, -own_gap);
        }
        if demands.deepest() > -gap / 2.0 && !step.crushed {
            let push = demands.push(0.75 * gap, gap / 64.0, 1.75 * gap).unwrap_or_default();
            // Off a slope it rises straight up, or it would creep downhill by a gap each time.
            let push = match self.ground.zip(footing) {
                Some((Surface { normal, .. }, Footing { up, .. }))
                    if push.perp_dot(normal).abs() <= push.dot(normal) / 64.0 =>
                {
                    up * (push.dot(normal) / normal.dot(up))
                }
                _ => push,
            };
            // A sweep lets it graze into a corner by as much as rounding, which may leave no room.
            let widened = self.position + push;
            self.position = scene.pushed_out(widened).unwrap_or(start);
            if self.position != widened {
                beside = self.surroundings().1;
            }
        }

        let is_ground =
            |surface: &Surface| footing.is_some_and(|footing| footing.is_walkable(surface.normal));
        let is_ceiling =
            |surface: &Surface| footing.is_some_and(|footing| footing.is_ceiling(surface.normal));
        let is_underfoot =
            |surface: &Surface| self.ground.is_some() && self.support(surface).is_some();
        let beside = || beside.all().iter().copied();
        step.wall = beside()
            .find(|surface| !(is_ground(surface) || is_ceiling(surface) || is_underfoot(surface)));
        step.ceiling = beside().chain(self.hits.all().iter().copied()).find(is_ceiling);
        self.ground = self.ground.or_else(|| beside().find(is_ground)).or_else(|| {
            // Wedged between two steep slopes, it cannot fall, so it must be able to jump.
            let up = footing?.up;
            let side = |sign: f32| {
                beside()
                    .find(|own| sign * own.normal.dot(up.perp()) > 0.0 && own.normal.dot(up) >= 0.0)
            };
            let (left, right) = (side(1.0)?, side(-1.0)?);
            ((left.normal + right.normal).dot(up) > UPRIGHT)
                .then_some(Surface { normal: up, ..left })
        });
        (step.position, step.hits) = (self.position, self.hits);
    }
}
