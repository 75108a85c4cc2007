//! Small levels of our own, against values that are worked out from the editors' rules.

#[path = "../common/mod.rs"]
mod common;

mod bad_input;
mod folder;
mod forms;
mod ldtk;
mod objects;
mod rules;
mod tiles;
mod worlds;
