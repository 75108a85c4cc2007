//! How closely a peer's answers must agree with math101's.

use crate::entry::{Entry, Hit};

/// Between two hits, across the surface. An `f32` steps by 0.0005 at the far end of the hills, and
/// parry2d's iterations stop some steps short.
const GAP: f32 = 0.01;

/// Between two normals, along each axis. parry2d finds most of them by iteration.
const TURN: f32 = 0.02;

/// One cast in this many may end elsewhere: rounding decides whether a grazed corner is hit.
const GRAZE_ODDS: usize = 10_000;

/// One in this many may end alike but with another normal: at a corner, two faces tie.
const TIE_ODDS: usize = 1000;

/// One in this many may differ for a call that makes mistakes. With more, it would be timed on
/// other work.
const MISTAKE_ODDS: usize = 30;

pub(crate) fn check(name: &str, ours: &Entry<'_>, peer: &str, theirs: &Entry<'_>) {
    let (count, hits) = (ours.answers.len(), ours.answers.iter().flatten().count());
    let trusted = theirs.careful_answers.as_ref().unwrap_or(&theirs.answers);
    let (elsewhere, turned) = differences(&ours.answers, trusted);
    let note = format!(
        "{name} ({peer}): {hits} of {count} hit, {} end elsewhere, {} have another normal",
        elsewhere.len(),
        turned.len()
    );
    assert!(hits > 0, "{note}");
    for (cases, odds) in [(elsewhere, GRAZE_ODDS), (turned, TIE_ODDS)] {
        let show = |index: usize| (index, ours.answers[index], trusted[index]);
        assert!(cases.len() <= count / odds, "{note}. The first: {:?}", show(cases[0]));
    }
    println!("{note}.");

    if theirs.careful_answers.is_some() {
        let (elsewhere, turned) = differences(trusted, &theirs.answers);
        let mistakes = elsewhere.len() + turned.len();
        let note = format!("{name}: the timed call of {peer} gets {mistakes} wrong");
        assert!(mistakes <= count / MISTAKE_ODDS, "{note}");
        println!("{note}.");
    }
}

/// The cases that end elsewhere, and those that differ only in their normal.
fn differences(a: &[Option<Hit>], b: &[Option<Hit>]) -> (Vec<usize>, Vec<usize>) {
    let (mut elsewhere, mut turned) = (Vec::new(), Vec::new());
    for (index, pair) in a.iter().zip(b).enumerate() {
        match pair {
            (None, None) => {}
            (Some(a), Some(b)) if (a.offset - b.offset).dot(a.normal).abs() <= GAP => {
                if !a.normal.abs_diff_eq(b.normal, TURN) {
                    turned.push(index);
                }
            }
            _ => elsewhere.push(index),
        }
    }
    (elsewhere, turned)
}
