//! Rays and sweeps where either shape has parts or is one-way.

use math101_core::raw::{Core, View};
use math101_core::{Pose, Ray, Vec2};

use super::contact::{Meeting, overlaps};
use super::part_set::PartSet;
use super::solid::Solid;
use super::surface::body::Body;
use super::surface::cast::{Cast, Hit, Path};
use super::surface::edge::Edge;
use super::surface::touch::Contact;
use crate::convex::hit::SweepHit;
use crate::math::aabb::Bounds;
use crate::math::tolerance::PARALLEL_TO_PATH;

/// Where `ray` first meets `solid`. The fraction is a distance.
pub(crate) fn raycast(ray: &Ray, solid: &PartSet<'_>) -> Option<SweepHit> {
    let origin = ray.origin();
    let (tip, path) = (View::new(Core::Point(&origin), 0.0), Path::of_ray(ray));
    if solid.has_area()
        && let Some(inside) = started_inside(&PartSet::of_view(tip), &path, solid)
    {
        return Some(inside);
    }
    cast_convex(&tip, &path, solid)
}

pub(crate) fn sweep(a: &PartSet<'_>, motion: Vec2, b: &PartSet<'_>) -> Option<SweepHit> {
    if a.as_convex().is_none() && !b.has_parts() && (a.has_parts() || b.as_convex().is_some()) {
        let hit = sweep(b, -motion, a)?;
        let point = hit.point + motion * hit.fraction - hit.normal * hit.depth;
        return Some(SweepHit { point, normal: Vec2::ZERO - hit.normal, ..hit });
    }
    let path = Path::of_sweep(motion);
    started_inside(a, &path, b).or_else(|| match a.as_convex() {
        Some(view) => cast_convex(&view, &path, b),
        None => Some(to_world(&first_hit(a, &path, b)?, b.pose)),
    })
}

/// The hit of a cast that starts in a real overlap. What is one-way does not count.
#[inline(always)]
fn started_inside(a: &PartSet<'_>, path: &Path, b: &PartSet<'_>) -> Option<SweepHit> {
    #[inline(never)]
    fn way_out(a: &PartSet<'_>, b: &PartSet<'_>) -> Option<SweepHit> {
        let contact = Meeting::new(a, b)?.deepest(0.0).filter(|it| it.depth > it.tolerance)?;
        let hit = to_world(&Hit { toi: 0.0, contact, is_real: true }, b.pose);
        Some(SweepHit { started_inside: true, depth: contact.depth, ..hit })
    }
    let (a, b) = (a.without_one_way(), b.without_one_way());
    (path.is_valid() && overlaps(&a, &b)).then(|| way_out(&a, &b)).flatten()
}

#[inline(always)]
fn cast_convex(view: &View<'_>, path: &Path, solid: &PartSet<'_>) -> Option<SweepHit> {
    let (body, path) = (Body::new(view, solid.pose), path.turned(|way| solid.turned_back(way)));
    if !(path.is_valid() && body.is_finite()) {
        return None;
    }
    let mut cast = Cast::new(&body, &path);
    solid.edges_along(&body.bounds(), path.motion, path.limit, &mut |edge| {
        cast.offer(edge);
        cast.limit()
    });
    Some(to_world(cast.first.as_ref()?, solid.pose))
}

/// The first hit of any shape on the exposed edges of `solid`, in that one's frame.
pub(crate) fn first_hit(shape: &PartSet<'_>, path: &Path, solid: &dyn Solid) -> Option<Hit> {
    let frame = solid.frame();
    let back = frame.unwrap_or_default().rotation.inverse();
    let local = path.turned(|way| back * way);
    let cast_body = |body: &Body<'_>, path: &Path, fit: &dyn Fn(Hit) -> Option<Hit>, first| {
        let mut all = Cast::new(body, path);
        all.first = first;
        if path.is_valid() && body.is_finite() {
            solid.each_edge_along(&body.bounds(), path.motion, all.limit(), &mut |edge| {
                let mut cast = Cast::new(body, path);
                cast.offer(edge);
                cast.first.and_then(fit).into_iter().for_each(|hit| all.keep(hit));
                all.limit()
            });
        }
        all.first
    };
    if let Some(view) = shape.as_convex() {
        return cast_body(&Body::new(&view, frame), &local, &Some, None);
    }

    // Each of the shape's own exposed edges is a body, which has only that edge's normals.
    let start = solid.world_bounds().unwrap_or_else(|| shape.bounds());
    let (start, mut first) = (start.padded().to_local(shape.pose), None);
    if !(path.is_valid() && start.is_in_range()) {
        return None;
    }
    shape.edges_along(&start, -shape.turned_back(path.motion), path.limit, &mut |edge| {
        let view = View {
            core: Core::Segment(&edge.from, &edge.to),
            radius: edge.radius,
            pose: shape.pose,
        };
        let own = edge.posed(Pose::new(Vec2::ZERO, back * shape.pose.unwrap_or_default().rotation));
        let is_exposed = |normal: Vec2| own.has(normal);
        let body = Body::new(&view, frame).of_solid(edge.part, &is_exposed);
        first = cast_body(&body, &local, &|hit| fitted(hit, &own, &local), first);
        first.map_or(path.limit, |first| first.toi)
    });
    first
}

/// `hit` with a normal that the moving `edge` has. `None` if that lets it pass.
fn fitted(hit: Hit, edge: &Edge, path: &Path) -> Option<Hit> {
    let can_stand_in =
        hit.toi > 0.0 && !edge.is_one_way() && edge.normal.dot(path.direction) > PARALLEL_TO_PATH;
    if edge.has(-hit.contact.normal) {
        edge.stops(-hit.contact.normal, -path.motion).then_some(hit)
    } else {
        let contact = Contact { normal: -edge.normal, ..hit.contact };
        can_stand_in.then_some(Hit { contact, is_real: false, ..hit })
    }
}

#[inline(always)]
pub(crate) fn to_world(hit: &Hit, frame: Option<Pose>) -> SweepHit {
    let Contact { point, normal, part, .. } = hit.contact;
    let (point, normal) =
        frame.map_or((point, normal), |pose| (pose.transform_point(point), pose.rotation * normal));
    // Adding zero turns -0 into 0, which prints better.
    let (fraction, normal) = (hit.toi + 0.0, normal + 0.0);
    SweepHit { fraction, point, normal, started_inside: false, depth: 0.0, part }
}
