//! The serde form of a collider. One that a world would refuse is neither saved nor loaded.

use alloc::boxed::Box;

use math101_core::raw::{Point, as_unit, infallible};
use math101_core::{Pose, Shape, Vec2, saved_as};
use serde::{Deserialize, Serialize};

use super::check;
use super::collider::{Collider, Geometry};
use super::error::WorldError;
use crate::composite::compound::Compound;
use crate::composite::grid::TileGrid;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Geometry", rename_all = "snake_case")]
enum GeometryForm {
    Shape(Shape),
    Compound(Box<Compound>),
    Grid(TileGrid),
}

saved_as!(
    Geometry,
    GeometryForm,
    |geometry| infallible(match geometry {
        Geometry::Shape(shape) => GeometryForm::Shape(shape.clone()),
        Geometry::Compound(compound) => GeometryForm::Compound(Compound::clone(compound).into()),
        Geometry::Grid(grid) => GeometryForm::Grid(TileGrid::clone(grid)),
    }),
    |form| infallible(match form {
        GeometryForm::Shape(shape) => shape.into(),
        GeometryForm::Compound(compound) => (*compound).into(),
        GeometryForm::Grid(grid) => grid.into(),
    })
);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Collider", expecting = "a collider", deny_unknown_fields)]
struct Form {
    geometry: Geometry,
    #[serde(default)]
    pose: Pose,
    #[serde(default = "first_layer")]
    member_bits: u32,
    #[serde(default = "all_layers")]
    mask_bits: u32,
    #[serde(default)]
    one_way: Option<Point>,
    #[serde(default)]
    sensor: bool,
    #[serde(default = "enabled")]
    enabled: bool,
}

const fn first_layer() -> u32 {
    1
}

const fn all_layers() -> u32 {
    u32::MAX
}

const fn enabled() -> bool {
    true
}

fn form(collider: &Collider) -> Result<Form, WorldError> {
    check(collider).map(|_| Form {
        geometry: collider.geometry.clone(),
        pose: collider.pose,
        member_bits: collider.member_bits(),
        mask_bits: collider.mask_bits(),
        one_way: collider.one_way.map(Point),
        sensor: collider.is_sensor,
        enabled: collider.is_enabled,
    })
}

fn collider(form: Form) -> Result<Collider, WorldError> {
    let mut collider =
        Collider::new(form.geometry).at(form.pose).layers(form.member_bits, form.mask_bits);
    collider.one_way = form.one_way.map(|direction| as_unit(direction.0, Vec2::NAN));
    (collider.is_sensor, collider.is_enabled) = (form.sensor, form.enabled);
    check(&collider).map(|_| collider)
}

saved_as!(Collider, Form, form, collider);
