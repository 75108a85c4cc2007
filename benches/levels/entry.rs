//! One library's way to answer one row's inputs.

use std::hint::black_box;

use math101_collide::Vec2;

use crate::common::Pass;
use crate::scene::inputs::Cast;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    /// The move after which the shapes just touch.
    pub(crate) offset: Vec2,
    /// Out of the level.
    pub(crate) normal: Vec2,
}

impl Hit {
    pub(crate) fn along(cast: &Cast, fraction: f32, normal: Vec2) -> Self {
        Self { offset: cast.motion * fraction, normal }
    }
}

pub(crate) struct Entry<'a> {
    pub(crate) answers: Vec<Option<Hit>>,
    /// From a slower call of the same library, where the timed one is known to make mistakes.
    pub(crate) careful_answers: Option<Vec<Option<Hit>>>,
    pub(crate) pass: (usize, Pass<'a>),
}

/// Runs `query` on every input, and consumes the whole of each result.
pub(crate) fn pass<'a, I, R>(
    inputs: &'a [I],
    mut query: impl FnMut(&I) -> R + 'a,
) -> (usize, Pass<'a>) {
    (inputs.len(), Box::new(move || inputs.iter().for_each(|input| _ = black_box(&query(input)))))
}

/// `answer` gets an input and the result of `query` for it, and is not timed.
pub(crate) fn entry<'a, I, R>(
    inputs: &'a [I],
    mut query: impl FnMut(&I) -> Option<R> + 'a,
    answer: impl Fn(&I, R) -> Hit,
) -> Entry<'a> {
    let answers = inputs.iter().map(|input| Some(answer(input, query(input)?))).collect();
    Entry { answers, careful_answers: None, pass: pass(inputs, query) }
}
