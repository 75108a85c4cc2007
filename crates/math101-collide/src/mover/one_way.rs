//! The one-way platforms that a platformer passes, though they face it: the one that it is
//! dropping through, and a corner that it could not stand on.

use math101_core::{Pose, Vec2};

use super::neighborhood::Neighborhood;
use super::slide::SlideState;
use super::tuning::PLATFORM_THICKNESS;
use crate::composite::solid::Solid;
use crate::composite::surface::body::{Body, Rounding};
use crate::composite::surface::cast::Cast;
use crate::composite::surface::edge::Edge;
use crate::composite::surface::hit::Hit;
use crate::composite::surface::path::Path;
use crate::world::{GroundSettings, Ignoring, Surface, Union};

impl Neighborhood<'_> {
    /// Whether a hit with this normal could be on a platform that the mover passes.
    #[inline(always)]
    pub(super) fn may_pass(&self, normal: Vec2) -> bool {
        self.settings.is_some_and(|settings| {
            self.dropping.get().is_some()
                || !settings.is_walkable(normal) && normal.dot(settings.up) > 0.0
        })
    }

    /// [`Self::cast`], given its first `hit` on anything.
    #[inline(never)]
    pub(super) fn cast_past_platforms(
        &self,
        origin: Vec2,
        path: &Path,
        hit: (f32, Surface),
    ) -> Option<(f32, Surface)> {
        let area = self.swept(origin, path.direction * path.limit);
        if self.edges.within(area).is_some_and(|mut edges| !edges.any(Edge::is_one_way)) {
            return Some(hit);
        }
        let body = Body::new(&self.shape, None, Rounding::World).placed(origin);
        let union = Union { nearby: &self.colliders, ignoring: Ignoring::Nothing, origin };
        let mut all = Cast::new::<false>(&body, path);
        union.each_edge_along(&body.bounds(), path.motion, path.limit, &mut |edge| {
            let mut alone = Cast::new::<false>(&body, path);
            alone.offer::<false>(edge);
            if let Some(hit) = alone.first.filter(|hit| !self.passes(edge, hit, origin)) {
                all.keep(hit);
            }
            all.limit
        });
        all.first.map(|hit| (hit.toi, self.surface(&hit.contact, origin)))
    }

    fn passes(&self, edge: &Edge, hit: &Hit, origin: Vec2) -> bool {
        let Some(settings) = self.settings.filter(|_| edge.is_one_way()) else { return false };
        let (point, normal) = (hit.contact.point, hit.contact.normal);
        let skin = self.skin_width(origin);
        let is_dropped_through = self.dropping.get().is_some_and(|platform| {
            let height = (point - (platform.point - origin)).dot(platform.normal);
            // A bridge may curve up from there, and a platform may go on in another collider.
            height > -PLATFORM_THICKNESS * skin
                && (edge.owner == platform.collider.index() || height < PLATFORM_THICKNESS * skin)
        });
        // A round foot meets a platform's corner as a wall, where a box passes through its side.
        let is_steep_corner = !settings.is_walkable(normal)
            && settings.is_walkable(edge.one_way)
            && (normal != edge.normal || edge.radius > 0.0 && edge.from == edge.to);
        let height = point.dot(settings.up) + self.reach(-settings.up);
        let is_step = settings.step_height > 0.0 && height <= settings.step_height + skin;
        is_dropped_through || is_steep_corner && !is_step
    }

    /// Takes up a drop through `platform`, which is given in its collider's own coordinates.
    #[inline(never)]
    pub(super) fn go_on_dropping(&self, platform: Surface) {
        let pose = self.colliders.source.whole().pose(platform.collider);
        self.dropping.set(pose.map(|pose| platform.posed(pose)));
    }
}

impl SlideState<'_> {
    /// Lets go of the ground, if that is one-way.
    #[inline(never)]
    pub(super) fn start_dropping(&mut self, settings: GroundSettings) {
        if self.ground.is_some() {
            self.nearby.dropping.set(self.ground);
            self.snap_to_ground(settings, Vec2::ZERO, 0.0);
        }
        if self.ground.is_some() {
            self.nearby.dropping.set(None);
        }
    }

    /// The platform in its own coordinates, until the mover lands, rises or is halfway through.
    #[inline]
    pub(super) fn still_dropping(&self, motion: Vec2) -> Option<Surface> {
        let (platform, settings) = self.nearby.dropping.get().zip(self.settings)?;
        let center = self.position + self.nearby.local_bounds.center();
        let is_past = (center - platform.point).dot(platform.normal)
            < -PLATFORM_THICKNESS * self.nearby.skin_width(self.position);
        if self.ground.is_some() || is_past || settings.is_upwards(motion) {
            return None;
        }
        let pose: Pose = self.nearby.colliders.pose(platform.collider)?;
        let point = pose.inverse_transform_point(platform.point);
        Some(Surface { point, normal: pose.rotation.inverse() * platform.normal, ..platform })
    }
}
