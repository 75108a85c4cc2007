//! Edits a collider's component and its twin in the world together, without copying either.

use std::mem;
use std::sync::Arc;

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use math101_collide::{self as collide, ColliderId, Geometry, Tile, WorldError};

use crate::collider::{Cells, Collider, Revision, stretch_tile};
use crate::colliders::{Colliders, Entry, Link};
use crate::fault::Fault;

/// Its shapes are in world space.
pub(crate) enum Edit {
    Carve(collide::Collider),
    Fill(collide::Collider),
    TakeLoose { near: collide::Collider, anchor: Box<collide::Collider> },
}

type Editable<'w, 's> = Query<'w, 's, (&'static mut Collider, &'static Link), Allow<Disabled>>;

pub(crate) fn set_tile(
    In((entity, column, row, tile)): In<(Entity, u32, u32, Tile)>,
    mut colliders: ResMut<'_, Colliders>,
    mut editable: Editable<'_, '_>,
) -> Result<(), Fault> {
    let (mut component, link) = editable.get_mut(entity).map_err(|_| Fault::NoCollider)?;
    let (collider, world) = (component.bypass_change_detection(), &mut colliders.world);
    let Geometry::Grid(grid) = collider.geometry.as_mut().map_err(|fault| *fault)? else {
        return Err(Fault::NotAGrid);
    };
    let twin = link.id.and_then(|id| Some((id, world.get(id)?)));
    let edited = match twin
        .map(|(id, entry)| (id, entry.source.cells.clone(), entry.source.stretch.diagonal()))
    {
        Some((id, Cells::Same, _)) => {
            edit_shared(collider, world, id, |world| world.set_tile(id, column, row, tile))?;
            Some(id)
        }
        Some((id, cells @ Cells::Mirrored { .. }, scale)) => {
            Arc::make_mut(grid).set(column, row, tile)?;
            let (column, row) = cells.mirror(column, row);
            world.set_tile(id, column, row, stretch_tile(tile, scale)).ok().map(|()| id)
        }
        _ => Arc::make_mut(grid).set(column, row, tile).map(|()| None)?,
    };
    revise(&mut component, edited.and_then(|id| world.get_mut(id)));
    Ok(())
}

/// Returns the islands that it took out.
pub(crate) fn edit(
    In((entity, edit)): In<(Entity, Edit)>,
    mut colliders: ResMut<'_, Colliders>,
    mut editable: Editable<'_, '_>,
) -> Result<Vec<Collider>, Fault> {
    let (mut component, link) = editable.get_mut(entity).map_err(|_| Fault::NoCollider)?;
    let (collider, world) = (component.bypass_change_detection(), &mut colliders.world);
    if collider.grid_size().is_some() {
        return Err(Fault::IsAGrid);
    }
    let id = link.id.ok_or(Fault::LeftOut)?;
    let stretch = world.get(id).ok_or(Fault::LeftOut)?.source.stretch;
    let islands = edit_shared(collider, world, id, |world| match &edit {
        Edit::Carve(shape) => world.carve(id, shape).map(|()| Vec::new()),
        Edit::Fill(shape) => world.fill(id, shape).map(|()| Vec::new()),
        Edit::TakeLoose { near, anchor } => world.take_loose(id, near, &**anchor),
    })?;
    // An edit that misses a convex collider leaves it as it was.
    if let Some(compound @ Geometry::Compound(_)) = world.collider(id).map(|own| own.geometry()) {
        (collider.geometry, collider.baked) = (Ok(compound.clone()), stretch);
        revise(&mut component, world.get_mut(id));
    }
    Ok(islands.into_iter().map(|island| Collider::baked(island, stretch)).collect())
}

/// The world copies geometry that is shared before it edits it, so the component lets go meanwhile.
fn edit_shared<R>(
    collider: &mut Collider,
    world: &mut collide::World<Entry>,
    id: ColliderId,
    edit: impl FnOnce(&mut collide::World<Entry>) -> Result<R, WorldError>,
) -> Result<R, Fault> {
    let is_shared = world.get(id).is_some_and(|entry| entry.source.stretch == collider.baked);
    if !is_shared {
        return Ok(edit(world)?);
    }
    drop(mem::replace(&mut collider.geometry, Err(Fault::LeftOut)));
    let result = edit(world);
    collider.geometry = world.collider(id).map(|own| own.geometry().clone()).ok_or(Fault::LeftOut);
    Ok(result?)
}

/// Marks the component as changed. A twin that has had the same edit need not be built anew.
fn revise(collider: &mut Collider, twin: Option<&mut Entry>) {
    collider.revision = Revision::new();
    twin.into_iter().for_each(|entry| entry.source.revision = collider.revision);
}
