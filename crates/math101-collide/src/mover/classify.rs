//! The end of a slide: restores the skin width, and classifies the contacts.

use math101_core::Vec2;

use super::depenetrate::Planes;
use super::slide::SlideState;
use super::step::Surfaces;
use super::tuning::{
    CONTACT_RANGE, GROUND_PUSH_TAN, MAX_RESTORE, RESTORE_SLOP, RESTORED_SKIN, SLOP, THIN_SKIN,
    VERTICAL_SIN,
};
use crate::world::{GroundSettings, Ignoring, Surface};

impl SlideState<'_> {
    /// Restores the skin where the gap has shrunk, and returns the wall and the ceiling.
    #[inline]
    pub(super) fn classify_contacts(
        &mut self,
        start: Vec2,
        ground_gap: Option<f32>,
        is_crushed: bool,
        wall_reach: f32,
    ) -> (Option<Surface>, Option<Surface>) {
        let skin = self.nearby.skin_width(self.position);
        let beside = self.keep_skin(start, ground_gap, is_crushed);
        let beside = beside.as_ref().map_or(&[][..], Surfaces::all);
        let wall = beside.iter().find(|own| self.is_wall(own)).copied().or_else(|| {
            let is_blocked = self.hits.all().last().is_some_and(|own| self.is_wall(own));
            (is_blocked || wall_reach > 0.0).then(|| self.wall_within(wall_reach))?
        });
        let Some(settings) = self.settings else { return (wall, None) };

        let is_ground = |surface: &&Surface| settings.is_walkable(surface.normal);
        let is_ceiling = |surface: &&Surface| settings.is_ceiling(surface.normal);
        let ceiling = beside.iter().chain(self.hits.all()).find(is_ceiling).copied();
        if self.ground.is_none() {
            // What has stopped it dead also holds it up, though it may be among no contacts: a
            // platform, or ground that starts a little further down a steep slope.
            let is_stopped = self.position.abs_diff_eq(start, skin);
            let holding = beside.iter().chain(if is_stopped { self.hits.all() } else { &[] });
            self.ground =
                holding.clone().find(is_ground).copied().or_else(|| wedge(holding, settings.up));
        }
        (wall, ceiling)
    }

    #[inline]
    fn is_wall(&self, surface: &Surface) -> bool {
        self.settings.is_none_or(|settings| {
            !(settings.is_walkable(surface.normal)
                || settings.is_ceiling(surface.normal)
                || self.ground.is_some() && self.as_ground(surface).is_some())
        })
    }

    /// The nearest wall within `reach`, or a one-way wall that has stopped it: that is no contact.
    #[inline(never)]
    fn wall_within(&self, reach: f32) -> Option<Surface> {
        let (nearby, position) = (self.nearby, self.position);
        let range = reach + CONTACT_RANGE * nearby.skin_width(position);
        let pressed = self.hits.all().last().map(|hit| -hit.normal);
        // A platformer looks only sideways, or the corner of its own ledge would count.
        let sides =
            self.settings.filter(|_| reach > 0.0).map(|own| [own.up.perp(), -own.up.perp()]);
        let headings = sides.into_iter().flatten().chain(pressed);
        let hits = headings.filter_map(|way| nearby.cast(position, way, range, Ignoring::Nothing));
        let mut nearest = hits.filter(|hit| self.is_wall(&hit.1)).min_by_key(|hit| hit.0.to_bits());
        if self.settings.is_none() && reach > 0.0 {
            nearby.contacts(position, range, Vec2::ZERO, |surface, depth| {
                nearest = nearest.filter(|hit| hit.0 <= -depth).or(Some((-depth, surface)));
            });
        }
        nearest.map(|hit| hit.1)
    }

    /// The depth that counts for the skin. It is up to an actor that comes near to keep its own: a
    /// large crate would otherwise creep away from a small character, whose skin is thinner.
    #[inline]
    fn skin_depth(&self, surface: &Surface, depth: f32, skin: f32) -> f32 {
        let is_actor = || self.nearby.colliders.source.whole().is_actor(surface.collider);
        let is_thin = (-RESTORED_SKIN * skin..=SLOP * skin).contains(&depth);
        if is_thin && is_actor() { -RESTORED_SKIN * skin } else { depth }
    }

    /// Restores the skin where the gap has shrunk, and returns what the mover rests against besides
    /// its ground. Where that leaves no room, it goes back to `start`.
    #[inline(always)]
    pub(super) fn keep_skin(
        &mut self,
        start: Vec2,
        ground_gap: Option<f32>,
        is_crushed: bool,
    ) -> Option<Surfaces> {
        let skin = self.nearby.skin_width(self.position);
        // The ground has just been found, and if it is one-way then it is among no contacts.
        let ground = self.ground.zip(ground_gap).map(|(ground, gap)| (ground.normal, gap));
        let (known, mut gap) = ground.unwrap_or((Vec2::ZERO, skin));
        let mut beside: Option<Surfaces> = None;
        self.nearby.contacts(self.position, CONTACT_RANGE * skin, known, |surface, depth| {
            gap = gap.min(-self.skin_depth(&surface, depth, skin));
            beside.get_or_insert(Surfaces::NONE).add(surface);
        });
        if gap < THIN_SKIN * skin && !is_crushed {
            beside = Some(self.restore_skin(start, ground));
        }
        beside
    }

    /// Pushes the mover off what it is too near to, and returns the surfaces that it then rests
    /// against. `ground` is the ground's normal and the gap to it.
    #[inline(never)]
    fn restore_skin(&mut self, start: Vec2, ground: Option<(Vec2, f32)>) -> Surfaces {
        let (nearby, skin) = (self.nearby, self.nearby.skin_width(self.position));
        let (mut planes, mut beside) = (Planes::EMPTY, Surfaces::NONE);
        ground.into_iter().for_each(|(normal, gap)| planes.add(normal, -gap));
        nearby.contacts(self.position, CONTACT_RANGE * skin, Vec2::ZERO, |surface, depth| {
            planes.add(surface.normal, self.skin_depth(&surface, depth, skin));
            beside.add(surface);
        });
        let push = planes
            .shortest_push(RESTORED_SKIN * skin, RESTORE_SLOP * skin, MAX_RESTORE * skin)
            .unwrap_or_default();
        // Off a slope it rises straight up, or it would creep downhill by a gap each time.
        let push = match self.ground.zip(self.settings) {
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
            nearby.contacts(self.position, CONTACT_RANGE * skin, Vec2::ZERO, |own, _| {
                beside.add(own)
            });
        }
        beside
    }
}

/// The ground of a mover that is wedged between two steep faces. It cannot fall, so it must be able
/// to jump.
fn wedge<'a>(beside: impl Iterator<Item = &'a Surface> + Clone, up: Vec2) -> Option<Surface> {
    let side = |sign: f32| beside.clone().filter(move |own| sign * up.perp_dot(own.normal) > 0.0);
    let mut pairs = side(1.0).flat_map(|left| side(-1.0).map(move |right| (left, right)));
    let (left, right) = pairs.find(|(left, right)| {
        let (left, right) = (left.normal, right.normal);
        right.perp_dot(left) > VERTICAL_SIN || left.dot(up).min(right.dot(up)) > VERTICAL_SIN
    })?;
    let flatter = if right.normal.dot(up) > left.normal.dot(up) { right } else { left };
    Some(Surface { normal: up, ..*flatter })
}
