//! The checks against a level's solid parts.

use math101_collide::WorldContact;
use math101_collide::prelude::*;
use math101_referee::exact::wide;

use crate::frame::Frame;
use crate::level::Family;

impl Frame<'_> {
    /// Whether a reported surface is out of reach, or its normal differs from the level's there.
    fn is_false(&self, point: Vec2, normal: Vec2) -> bool {
        let real = || self.level.terrain.flat_normal(point, self.margin());
        // Craters leave facets that are far smaller than the stretch that looks flat.
        let is_facet = || {
            self.level.site.family == Family::Carved
                && self.level.terrain.has_facet(point, normal, self.margin() / 4.0)
        };
        self.is_out_of_reach(point)
            || real().is_some_and(|real| real.dot(normal) < 0.98) && !is_facet()
    }

    pub(crate) fn fault_of_step(&self) -> Option<&'static str> {
        let (step, terrain, margin) = (&self.step, &self.level.terrain, self.margin());
        let gap = self.gap(step.position);
        let ground = step.ground.filter(|at| !self.is_one_way(at.collider, at.part));
        let others = [step.wall, step.ceiling].into_iter().flatten();
        let others = others.filter(|at| !self.is_one_way(at.collider, at.part));
        // A mover that is wedged between two steep faces reports a ground normal of neither face.
        let is_held_up = || self.gap(step.position - self.up * margin) < gap - margin / 1000.0;
        let is_wedged = |normal: Vec2| normal.dot(self.up) > 0.9999 && is_held_up();
        let is_real = |point, normal| terrain.is_surface(point, normal, margin);
        if step.crushed || gap < -margin / 4.0 || terrain.is_solid(wide(step.position.to_array())) {
            Some("inside, or crushed with room")
        } else if ground.is_some_and(|at| self.is_false(at.point, at.normal) && !is_held_up()) {
            Some("false ground")
        } else if others.clone().any(|at| self.is_false(at.point, at.normal)) {
            Some("false wall or ceiling")
        } else if !self.was_grounded && self.is_turned_clear_of_solids() && !self.may_land() {
            Some("turned in free flight")
        } else if ground.is_some_and(|at| !is_real(at.point, at.normal) && !is_wedged(at.normal))
            || others.clone().any(|at| !is_real(at.point, at.normal))
        {
            Some("a point off the surface, or a normal outside its corner's cone")
        } else {
            None
        }
    }

    pub(crate) fn fault_of_contact(&self, solid: &Collider, nudge: Vec2) -> Option<&'static str> {
        let faults = ["a depth that is not the gap", "deeper than the way out"];
        self.fault_of_depth(nudge, faults, |at, margin| {
            contact_within(&self.body.shape.at(at), solid, margin)
        })
    }

    pub(crate) fn fault_of_world_contacts(&self, nudge: Vec2) -> Option<&'static str> {
        let all = |at: Vec2, margin: f32| {
            self.world.contacts_within(&self.body.shape.at(at), margin, Filter::SOLID)
        };
        let is_ghost = |contact: &WorldContact| {
            // Only the deepest point: at a corner, the other lies on a face with another normal.
            let Manifold { normal, depth, .. } = contact.manifold;
            let on_level = contact.manifold.points()[0].position - normal * (depth / 2.0);
            !self.level.terrain.is_surface(on_level, -normal, self.margin())
        };
        let faults = ["a world's depth that is not the gap", "a world's depth beyond the way out"];
        self.fault_of_depth(nudge, faults, |at, margin| Some(all(at, margin).first()?.manifold))
            .or_else(|| {
                let near = all(self.step.position, 2.0 * self.margin());
                near.iter().any(is_ghost).then_some("a world's contact off the surface")
            })
    }

    /// Just off a surface, the depth must be minus the gap. After a small push into it, the depth
    /// must be no more than the push. `deepest` takes a position and a margin.
    fn fault_of_depth(
        &self,
        nudge: Vec2,
        [not_the_gap, too_deep]: [&'static str; 2],
        deepest: impl Fn(Vec2, f32) -> Option<Manifold>,
    ) -> Option<&'static str> {
        let (at, margin) = (self.step.position, self.margin());
        let gap = self.gap(at);
        if !(0.0..margin).contains(&gap) {
            return None;
        }
        if deepest(at, 2.0 * margin).is_none_or(|near| (near.depth + gap).abs() > margin / 4.0) {
            return Some(not_the_gap);
        }
        (deepest(at + nudge, 0.0)?.depth > nudge.length() + margin / 4.0).then_some(too_deep)
    }
}
