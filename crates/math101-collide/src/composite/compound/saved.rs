//! The serde form of a compound: the arguments of any of its constructors.

use alloc::vec::Vec;

use math101_core::raw::{Point, infallible, vectors};
use math101_core::{Shape, saved_as};
use serde::{Deserialize, Serialize};

use super::Compound;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Compound", rename_all = "snake_case", deny_unknown_fields)]
enum Form {
    Parts(Vec<Shape>),
    Polyline(Vec<Point>),
    Outline {
        outer: Vec<Point>,
        #[serde(default)]
        holes: Vec<Vec<Point>>,
    },
    /// An empty list of parts stays an error, since in a file it is most likely a mistake.
    Empty,
}

fn form(compound: &Compound) -> Form {
    if compound.is_empty() { Form::Empty } else { Form::Parts(compound.parts.clone()) }
}

saved_as!(Compound, Form, |compound| infallible(form(compound)), |form| {
    match form {
        Form::Parts(parts) => Compound::new(parts),
        Form::Polyline(points) => Compound::from_polyline(&vectors(points)),
        Form::Outline { outer, holes } => Compound::from_outline(
            &vectors(outer),
            &holes.into_iter().map(vectors).collect::<Vec<_>>(),
        ),
        Form::Empty => Ok(Compound::of_parts(Vec::new())),
    }
});
