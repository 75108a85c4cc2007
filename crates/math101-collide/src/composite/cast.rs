//! Rays and sweeps where either shape has parts or is one-way.

use core::ops::ControlFlow::{Break, Continue};

use math101_core::raw::{Core, View};
use math101_core::{Pose, Ray, Vec2};

use super::contact::{overlapping, overlaps};
use super::grid::{Platforms, RayWalk};
use super::meeting::Meeting;
use super::part_set::{PartSet, Parts};
use super::pinch;
use super::solid::Solid;
use super::surface::body::{Body, Rounding};
use super::surface::cast::Cast;
use super::surface::edge::Edge;
use super::surface::hit::Hit;
use super::surface::path::Path;
use super::surface::touch::Contact;
use crate::convex::hit::SweepHit;
use crate::math::aabb::Bounds;
use crate::math::tolerance::{JOINT_OVERLAP, PARALLEL_TO_PATH};

/// Where `ray` first meets `solid`. The fraction is a distance.
pub(crate) fn raycast(ray: &Ray, solid: &PartSet<'_>) -> Option<SweepHit> {
    let (Parts::Grid(grid), Some(Platforms::OneWay)) = (&solid.parts, solid.platforms()) else {
        return cast_ray(ray, solid, None);
    };
    let (origin, direction) = (solid.local_point(ray.origin()), solid.turned_back(ray.direction()));
    let Some(mut walk) = RayWalk::new(grid, origin, direction, ray.length()) else {
        return cast_ray(ray, solid, None);
    };
    if !walk.starts_near && !walk.seek() {
        return None;
    }
    let Some((part, axis, place)) = walk.wall() else {
        return cast_ray(ray, solid, Some(&mut { walk }));
    };
    // The walk has found the edge itself, clear of its ends.
    let (across, closing) = ([Vec2::X, Vec2::Y][axis], direction.to_array()[axis]);
    let distance = (place - origin.to_array()[axis]) / closing;
    let point = (origin + direction * distance) * (1.0 - across) + across * place;
    let normal = across * -closing.signum();
    (distance <= ray.length()).then(|| placed_hit(distance, point, normal, part, solid.pose))
}

#[inline(never)]
fn cast_ray(ray: &Ray, solid: &PartSet<'_>, walk: Option<&mut RayWalk<'_>>) -> Option<SweepHit> {
    cast_convex::<true>(&View::new(Core::Point(&ray.origin()), 0.0), Path::of_ray(ray), solid, walk)
}

pub(crate) fn sweep(a: &PartSet<'_>, motion: Vec2, b: &PartSet<'_>) -> Option<SweepHit> {
    if let Some(view) = a.as_convex() {
        return cast_convex::<false>(&view, Path::of_sweep(motion), b, None);
    }
    if !b.has_parts() && (a.has_parts() || b.as_convex().is_some()) {
        let hit = sweep(b, -motion, a)?;
        let point = hit.point + motion * hit.fraction - hit.normal * hit.depth;
        return Some(SweepHit { point, normal: Vec2::ZERO - hit.normal, ..hit });
    }
    let path = Some(Path::of_sweep(motion)).filter(Path::is_valid)?;
    started_inside(a, b).or_else(|| Some(to_world(&first_hit(a, &path, b)?, b.pose)))
}

/// The hit of a cast that starts in a real overlap. What is one-way does not count.
#[inline(never)]
fn started_inside(a: &PartSet<'_>, b: &PartSet<'_>) -> Option<SweepHit> {
    let (a, b) = (&a.without_one_way(), &b.without_one_way());
    let meeting = overlaps(a, b).then(|| Meeting::new(a, b, Rounding::World))??;
    // The cast that led here may have grazed one tolerance deep, and was then rounded.
    let contact = meeting.deepest(0.0).filter(|it| it.depth > JOINT_OVERLAP * it.tolerance)?;
    // The way out may lead through another part than those that it starts in.
    let mut part = contact.part;
    let _ = overlapping(a, b, &mut |own| {
        part = own;
        if own == contact.part { Break(()) } else { Continue(()) }
    });
    let hit = to_world(&Hit::new(0.0, Contact { part, ..contact }), b.pose);
    Some(SweepHit { started_inside: true, depth: contact.depth, ..hit })
}

/// The search for edges also tells whether the start could be inside, which it seldom is.
#[inline(always)]
fn cast_convex<const IS_POINT: bool>(
    view: &View<'_>,
    path: Path,
    solid: &PartSet<'_>,
    walk: Option<&mut RayWalk<'_>>,
) -> Option<SweepHit> {
    let (body, path) =
        (Body::new(view, solid.pose, Rounding::World), path.turned(|way| solid.turned_back(way)));
    let (start, platforms) = (body.bounds(), solid.platforms()?);
    if !(path.is_valid() && start.is_in_range()) {
        return None;
    }
    let mut cast = Cast::new::<IS_POINT>(&body, &path);
    let may_be_inside = match (solid.parts, walk) {
        (Parts::Grid(grid), Some(walk)) => {
            grid.edges_on_ray(walk, path.motion, platforms, |edge| {
                cast.offer::<IS_POINT>(edge);
                cast.first.is_some()
            });
            walk.starts_near
        }
        (Parts::Grid(grid), None) if !IS_POINT => {
            grid.edges_along(&start, path.motion, path.limit, platforms, |edge| {
                cast.offer::<IS_POINT>(edge);
                cast.limit
            })
        }
        (Parts::Compound(compound), _) if !matches!(platforms, Platforms::All(_)) => {
            let (surface, mut is_near, mut leaves) = (compound.surface(), false, false);
            surface.edges_along(&start, path.motion, path.limit, |edge| {
                is_near |= (!IS_POINT || surface.has_area) && edge.bounds().intersects(&start);
                leaves |= surface.has_area && cast.may_leave_by(edge);
                cast.offer::<IS_POINT>(edge);
                cast.limit
            });
            // What enters the solid before it leaves it has started outside. A hit on a joint does
            // not show that: from inside, it may have only grazed the tip of a cave.
            let has_entered = !leaves && cast.first.is_some_and(|hit| !hit.is_on_joint());
            let is_open = || has_entered || !surface.may_hold(body.inner_point());
            is_near || surface.has_area && !is_open()
        }
        _ => {
            cast.first = cast_body(&body, &path, solid);
            true
        }
    };
    let inside = may_be_inside.then(|| started_inside(&PartSet::of_view(*view), solid)).flatten();
    inside
        .or_else(|| Some(to_world(&pinch::checked(cast.first?, &body, &path, solid)?, solid.pose)))
}

/// The first hit of `body` on the exposed edges of `solid`. All are in that one's frame.
#[inline(never)]
pub(crate) fn cast_body(body: &Body<'_>, path: &Path, solid: &dyn Solid) -> Option<Hit> {
    let mut cast = Cast::new::<false>(body, path);
    if path.is_valid() && body.is_finite() {
        solid.each_edge_along(&body.bounds(), path.motion, path.limit, &mut |edge| {
            cast.offer::<false>(edge);
            cast.limit
        });
    }
    cast.first
}

/// The first hit of any shape on the exposed edges of `solid`, in that one's frame.
pub(crate) fn first_hit(shape: &PartSet<'_>, path: &Path, solid: &dyn Solid) -> Option<Hit> {
    let frame = solid.frame();
    let back = frame.unwrap_or_default().rotation.inverse();
    let local = path.turned(|way| back * way);
    if let Some(view) = shape.as_convex() {
        let body = &Body::new(&view, frame, Rounding::World);
        return pinch::checked(cast_body(body, &local, solid)?, body, &local, solid);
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
        let exposed = |normal: Vec2| own.nearest_normal(normal, Vec2::ZERO);
        let body = Body::new(&view, frame, Rounding::World).of_solid(edge.part, &exposed);
        let mut all = Cast::new::<false>(&body, &local);
        first.into_iter().for_each(|hit| all.keep(hit));
        if body.is_finite() {
            solid.each_edge_along(&body.bounds(), local.motion, all.limit, &mut |edge| {
                let mut alone = Cast::new::<false>(&body, &local);
                alone.offer::<false>(edge);
                let hit = alone.first.and_then(|hit| fitted(hit, &own, &local));
                hit.into_iter().for_each(|hit| all.keep(hit));
                all.limit
            });
        }
        first = all.first;
        all.limit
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
        can_stand_in.then_some(hit.standing_in(contact))
    }
}

#[inline(always)]
pub(crate) fn to_world(hit: &Hit, frame: Option<Pose>) -> SweepHit {
    let Contact { point, normal, part, .. } = hit.contact;
    placed_hit(hit.toi, point, normal, part, frame)
}

#[inline(always)]
fn placed_hit(toi: f32, point: Vec2, normal: Vec2, part: u32, frame: Option<Pose>) -> SweepHit {
    let (point, normal) =
        frame.map_or((point, normal), |pose| (pose.transform_point(point), pose.rotation * normal));
    // Adding zero turns -0 into 0, which prints better.
    let (fraction, normal) = (toi + 0.0, normal + 0.0);
    SweepHit { fraction, point, normal, started_inside: false, depth: 0.0, part }
}
