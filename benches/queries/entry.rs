//! One library's way to answer one row's inputs.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// What the libraries must agree on. A hit carries its depth, its fraction of a cast, or zero
/// where the query has neither. A distance query gives the gap, or `None` for an overlap.
pub(crate) type Answer = Option<f32>;

/// Inputs in a library's own types, and the query to run on each.
pub(crate) trait Entry {
    /// Answers every input, and consumes the whole of each result.
    fn run(&mut self);

    /// The same queries, for comparison. This is not timed.
    fn answers(&mut self) -> Vec<Answer>;
}

struct Loop<I, Q, A> {
    inputs: Vec<I>,
    query: Q,
    answer: A,
}

/// `answer` gets an input and the result of `query` for it.
pub(crate) fn entry<I: 'static, R>(
    inputs: impl Iterator<Item = I>,
    query: impl FnMut(&mut I) -> R + 'static,
    answer: impl Fn(&I, R) -> Answer + 'static,
) -> Box<dyn Entry> {
    Box::new(Loop { inputs: inputs.collect(), query, answer })
}

impl<I, R, Q: FnMut(&mut I) -> R, A: Fn(&I, R) -> Answer> Entry for Loop<I, Q, A> {
    fn run(&mut self) {
        for input in &mut self.inputs {
            black_box(&(self.query)(input));
        }
    }

    fn answers(&mut self) -> Vec<Answer> {
        let answer = |input: &mut I| {
            let result = (self.query)(input);
            (self.answer)(input, result)
        };
        self.inputs.iter_mut().map(answer).collect()
    }
}

/// The answer of a query that says only yes or no.
pub(crate) fn yes_or_no<I>(_: &I, is_hit: bool) -> Answer {
    is_hit.then_some(0.0)
}

/// The answer of a distance query. The peers find no depth, so none is compared.
pub(crate) fn gap(distance: f32) -> Answer {
    // Box2D's own test for an overlap.
    (distance >= 10.0 * f32::EPSILON).then_some(distance)
}

/// Of two calls that a peer has for the same work, the one that is faster in this build.
pub(crate) fn faster(mut entries: [Box<dyn Entry>; 2]) -> Box<dyn Entry> {
    let mut least = [Duration::MAX; 2];
    for _ in 0..5 {
        for (entry, least) in entries.iter_mut().zip(&mut least) {
            let start = Instant::now();
            entry.run();
            *least = start.elapsed().min(*least);
        }
    }
    let [first, second] = entries;
    if least[0] <= least[1] { first } else { second }
}
