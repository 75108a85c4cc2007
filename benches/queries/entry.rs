//! One library's way to answer one row's inputs.

use std::hint::black_box;

/// Inputs in a library's own types, and the query to run on each.
pub(crate) trait Entry {
    /// Answers every input, and consumes the whole of each answer.
    fn run(&mut self);

    /// Which inputs are hits.
    fn hits(&mut self) -> Vec<bool>;
}

struct Loop<I, Q, H> {
    inputs: Vec<I>,
    query: Q,
    is_hit: H,
}

pub(crate) fn entry<I: 'static, R>(
    inputs: impl Iterator<Item = I>,
    query: impl FnMut(&mut I) -> R + 'static,
    is_hit: impl Fn(&R) -> bool + 'static,
) -> Box<dyn Entry> {
    Box::new(Loop { inputs: inputs.collect(), query, is_hit })
}

impl<I, R, Q: FnMut(&mut I) -> R, H: Fn(&R) -> bool> Entry for Loop<I, Q, H> {
    fn run(&mut self) {
        for input in &mut self.inputs {
            black_box(&(self.query)(input));
        }
    }

    fn hits(&mut self) -> Vec<bool> {
        self.inputs.iter_mut().map(|input| (self.is_hit)(&(self.query)(input))).collect()
    }
}
