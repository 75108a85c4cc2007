//! The end of a slide: restores the skin width, and classifies the contacts.

use math101_core::Vec2;

use super::depenetrate::Planes;
use super::ground_settings::GroundSettings;
use super::slide::SlideState;
use super::step::{Step, Surface, Surfaces};
use super::tuning::{
    CONTACT_RANGE, GROUND_PUSH_TAN, MAX_RESTORE, RESTORE_SLOP, RESTORED_SKIN, THIN_SKIN,
    VERTICAL_SIN,
};

impl SlideState<'_> {
    /// Adds the surfaces that the mover rests against. It may leave out those with the normal `known`.
    #[inline(always)]
    fn surroundings(&self, known: Vec2, planes: &mut Planes, beside: &mut Surfaces) {
        let range = CONTACT_RANGE * self.nearby.skin_width(self.position);
        self.nearby.contacts(self.position, range, known, |surface, depth| {
            planes.add(surface.normal, depth);
            beside.add(surface);
        });
    }

    /// Fills in the step's wall and ceiling, and restores the skin where the gap has shrunk.
    pub(super) fn classify_contacts(
        &mut self,
        start: Vec2,
        ground_gap: Option<f32>,
        step: &mut Step,
    ) {
        let (nearby, settings, skin) =
            (self.nearby, self.settings, self.nearby.skin_width(self.position));
        let (mut planes, mut beside, mut known) = (Planes::EMPTY, Surfaces::NONE, Vec2::ZERO);
        // The ground has just been found, and if it is one-way then it is among no contacts.
        if let Some((ground, own_gap)) = self.ground.zip(ground_gap) {
            planes.add(ground.normal, -own_gap);
            known = ground.normal;
        }
        self.surroundings(known, &mut planes, &mut beside);
        if planes.deepest() > -THIN_SKIN * skin && !step.crushed {
            let push = planes
                .shortest_push(RESTORED_SKIN * skin, RESTORE_SLOP * skin, MAX_RESTORE * skin)
                .unwrap_or_default();
            // Off a slope it rises straight up, or it would creep downhill by a gap each time.
            let push = match self.ground.zip(settings) {
                Some((Surface { normal, .. }, GroundSettings { up, .. }))
                    if push.perp_dot(normal).abs() <= GROUND_PUSH_TAN * push.dot(normal) =>
                {
                    up * (push.dot(normal) / normal.dot(up))
                }
                _ => push,
            };
            // A sweep lets it graze into a corner by as much as rounding, which may leave no room.
            let widened = self.position + push;
            self.position = nearby.pushed_out(widened, false).unwrap_or(start);
            if self.position != widened {
                beside = Surfaces::NONE;
                self.surroundings(Vec2::ZERO, &mut planes, &mut beside);
            }
        }

        let is_ground = |surface: &Surface| {
            settings.is_some_and(|settings| settings.is_walkable(surface.normal))
        };
        let is_ceiling = |surface: &Surface| {
            settings.is_some_and(|settings| settings.is_ceiling(surface.normal))
        };
        let is_underfoot =
            |surface: &Surface| self.ground.is_some() && self.as_ground(surface).is_some();
        let beside = || beside.all().iter().copied();
        step.wall = beside()
            .find(|surface| !(is_ground(surface) || is_ceiling(surface) || is_underfoot(surface)));
        step.ceiling = beside().chain(self.hits.all().iter().copied()).find(is_ceiling);
        self.ground = self.ground.or_else(|| beside().find(is_ground)).or_else(|| {
            // Wedged between two steep faces, it cannot fall, so it must be able to jump.
            let up = settings?.up;
            let side = |sign: f32| beside().filter(move |own| sign * up.perp_dot(own.normal) > 0.0);
            let mut pairs = side(1.0).flat_map(|left| side(-1.0).map(move |right| (left, right)));
            let (left, right) = pairs.find(|(left, right)| {
                let (left, right) = (left.normal, right.normal);
                right.perp_dot(left) > VERTICAL_SIN
                    || left.dot(up).min(right.dot(up)) > VERTICAL_SIN
            })?;
            let lower = if right.normal.dot(up) > left.normal.dot(up) { right } else { left };
            Some(Surface { normal: up, ..lower })
        });
        (step.position, step.hits) = (self.position, self.hits);
    }
}
