//! Counts each library's gross faults on the referee's cases, and prints the table.
//!
//! The method is in `docs/performance.md`. With `--faults`, it also lists each kind of fault with
//! its first input.

mod box2d;
mod parry;
#[path = "../common/peers/mod.rs"]
mod peers;

use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};

use math101_collide::Vec2;
use math101_referee::cases::{Case, FAMILIES, Rng};
use math101_referee::exact::Solid;
use math101_referee::judge::{self, Tolerance, Verdict};
use math101_referee::subject::Math101;
use math101_referee::{Body, Point, Subject};

const CASES: u32 = 20_000;

/// An answer may be off by this many times what math101 promises, or by four of Box2D's slops.
const SLACK: f64 = 1000.0;
const LEAST_TOLERANCE: f64 = 0.02;

fn slack(a: &Body, b: &Body) -> f64 {
    SLACK.max(LEAST_TOLERANCE / Tolerance::of(a, b, 1.0).local.max(1e-30))
}

/// Box2D finds no depth or normal in its distances and casts, so they count only from well apart.
fn are_apart(a: &Body, b: &Body) -> bool {
    Solid::of(a).gap(&Solid::of(b)) > Tolerance::of(a, b, slack(a, b)).world
}

/// `None` where the case does not count for the query.
type Check = fn(&dyn Subject, &Case) -> Option<Verdict>;

const QUERIES: [(&str, Check); 5] = [
    ("overlap", |library, Case { a, b, .. }| Some(judge::overlaps(library, a, b, slack(a, b)))),
    ("contact", |library, Case { a, b, .. }| Some(judge::contact(library, a, b, slack(a, b)))),
    ("distance", |library, Case { a, b, .. }| {
        are_apart(a, b).then(|| judge::separation(library, a, b, slack(a, b)))
    }),
    ("ray", |library, Case { ray, b, .. }| {
        let start = &Body::circle(ray.origin, 0.0);
        let is_a_line = ray.length.is_finite() && ray.length > 0.0 && ray.direction != [0.0; 2];
        (is_a_line && are_apart(start, b))
            .then(|| judge::raycast(library, *ray, b, slack(start, b)))
    }),
    ("sweep", |library, Case { a, b, motion, .. }| {
        are_apart(a, b).then(|| judge::sweep(library, a, *motion, b, slack(a, b)))
    }),
];

fn main() {
    let lists_faults = match &std::env::args_os().skip(1).collect::<Vec<_>>()[..] {
        [] => false,
        [flag] if flag == "--faults" => true,
        _ => {
            eprintln!("error: the only argument is --faults");
            std::process::exit(2)
        }
    };
    let libraries: [(&str, &dyn Subject); 3] =
        [("math101", &Math101::default()), ("parry2d", &parry::Parry), ("Box2D", &box2d::Box2d)];
    let mut rng = Rng(1);
    let mut cases: Vec<(&str, Case)> = Vec::new();
    for &(family, make) in FAMILIES {
        cases.extend((0..CASES).map(|_| (family, make(&mut rng))));
    }
    cases.retain(|(_, case)| {
        [&case.a, &case.b].iter().all(|body| box2d::takes(body) && parry::takes(body))
    });

    // A panic counts as a fault.
    panic::set_hook(Box::new(|_| {}));
    let mut faults: BTreeMap<[&str; 4], (u32, &Case)> = BTreeMap::new();
    println!("| gross faults | answers | math101 | parry2d | Box2D |\n|---|--:|--:|--:|--:|");
    for (query, check) in QUERIES {
        let mut answers = 0;
        let counts = libraries.map(|(name, library)| {
            let mut count = 0;
            answers = 0;
            for (family, case) in &cases {
                let verdict = panic::catch_unwind(AssertUnwindSafe(|| check(library, case)));
                let Some(verdict) = verdict.unwrap_or(Some(Err("panicked"))) else { continue };
                answers += 1;
                if let Err(fault) = verdict {
                    faults.entry([name, query, fault, family]).or_insert((0, case)).0 += 1;
                    count += 1;
                }
            }
            count
        });
        println!("| {query} | {answers} | {} | {} | {} |", counts[0], counts[1], counts[2]);
    }
    if lists_faults {
        for (kind, (count, Case { a, b, motion, ray })) in &faults {
            println!("{count} × {}\n    {a:?} {b:?} {motion:?} {ray:?}", kind.join(" / "));
        }
    }
    std::process::exit(faults.keys().any(|[name, ..]| *name == "math101").into());
}

/// Normalizes a peer's normal if its length is nearly 1, since that is no gross fault.
fn unit(normal: impl Into<Point>) -> Point {
    let normal = Vec2::from(normal.into());
    if (normal.length() - 1.0).abs() < 0.05 { normal.normalize() } else { normal }.into()
}
