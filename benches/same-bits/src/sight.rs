//! Views among tiles, platforms and loose shapes, from the open and from where a ray has hit.

use math101_collide::prelude::*;
use math101_collide::triangle_fan;

use crate::Script;
use crate::collision::shape;

pub(crate) fn sight(script: &mut Script) {
    let mut world = World::new();
    let mut insert = |collider: Collider| _ = world.insert(collider, ()).expect("it is finite");
    let kinds = [Tile::SOLID, Tile::slope(0.0, 1.0), Tile::SOLID.one_way(Vec2::Y)];
    let tile = |_, _| kinds.get(usize::from(script.below(24))).copied().unwrap_or_default();
    let grid = TileGrid::from_fn(32, 32, Vec2::ONE, tile).expect("it is small");
    insert(Collider::new(grid).at(Vec2::splat(-16.0)));
    let heap = Compound::new([(); 3].map(|()| shape(script))).expect("they are finite");
    insert(Collider::new(heap).at(script.pose(8.0)));
    (0..16).for_each(|_| insert(Collider::new(shape(script)).at(script.pose(16.0))));

    for reach in [3.0, 12.0, f32::INFINITY].repeat(12) {
        let (eye, direction) = (script.point(12.0), script.point(1.0));
        let hit = world.raycast(&Ray::new(eye, direction, reach), Filter::SOLID);
        for eye in [eye, hit.map_or(eye.round(), |hit| hit.point)] {
            let area = world.visible_area(eye, reach, Filter::SOLID);
            script.record((triangle_fan(eye, &area).count(), area));
            let angle = 3.0 + 3.0 * script.number();
            script.record(world.visible_cone(eye, direction, angle, reach, Filter::SOLID));
        }
    }
}
