//! Times several ways to do one piece of work, and prints the table of ratios.

mod chart;

use std::fmt;
use std::hint::black_box;
use std::path::Path;
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode, Throughput};

/// One pass over the work.
pub(crate) type Pass<'a> = Box<dyn FnMut() + 'a>;

/// A pass of `work`, which handles `count` elements.
#[allow(dead_code, reason = "some benchmarks box their own")]
pub(crate) fn pass<'a, R>(
    count: usize,
    mut work: impl FnMut() -> R + 'a,
) -> Option<(usize, Pass<'a>)> {
    Some((count, Box::new(move || drop(black_box(work())))))
}

/// The ratio is the quickest of the other columns over the first.
pub(crate) struct Race<const N: usize> {
    criterion: Criterion,
    unit: &'static str,
    columns: [&'static str; N],
    /// Nanoseconds per element, for each column that was timed.
    rows: Vec<(String, [Option<f64>; N])>,
}

impl<const N: usize> Race<N> {
    #[allow(dead_code, reason = "a benchmark may have only brief races")]
    pub(crate) fn new(unit: &'static str, columns: [&'static str; N]) -> Self {
        let criterion = Criterion::default()
            .warm_up_time(Duration::from_millis(300))
            .measurement_time(Duration::from_secs(1));
        Self::with(criterion, unit, columns)
    }

    /// Takes a third of the time, for a benchmark with many rows.
    #[allow(dead_code, reason = "most benchmarks have few rows")]
    pub(crate) fn brief(unit: &'static str, columns: [&'static str; N]) -> Self {
        let criterion = Criterion::default()
            .warm_up_time(Duration::from_millis(100))
            .measurement_time(Duration::from_millis(300))
            .nresamples(2000);
        Self::with(criterion, unit, columns)
    }

    fn with(criterion: Criterion, unit: &'static str, columns: [&'static str; N]) -> Self {
        assert!(
            option_env!("CFLAGS").is_some_and(|flags| flags.contains("-DNDEBUG")),
            "Box2D would be timed with its assertions on: unset CFLAGS, or add -O3 -DNDEBUG to it"
        );
        let criterion = criterion.sample_size(10).configure_from_args();
        Self { criterion, unit, columns, rows: Vec::new() }
    }

    /// Each pass handles its number of elements.
    pub(crate) fn row(&mut self, work: &str, passes: [Option<(usize, Pass<'_>)>; N]) {
        let mut group = self.criterion.benchmark_group(work);
        group.sampling_mode(SamplingMode::Flat);
        let (start, mut passes) = (Instant::now(), passes);
        // The quickest pass: whatever else the machine is doing can only add time.
        let mut quickest: [Option<Duration>; N] = [None; N];
        let timed = |pass: &mut Pass<'_>, quickest: &mut Option<Duration>| {
            let start = Instant::now();
            pass();
            let elapsed = start.elapsed();
            *quickest = Some(quickest.map_or(elapsed, |quickest| quickest.min(elapsed)));
            elapsed
        };
        for (column, pass) in passes.iter_mut().enumerate() {
            let Some((count, pass)) = pass else { continue };
            group.throughput(Throughput::Elements(*count as u64));
            group.bench_function(self.columns[column], |bencher| {
                bencher.iter_custom(|runs| {
                    (0..runs).map(|_| timed(pass, &mut quickest[column])).sum()
                });
            });
        }
        group.finish();

        // Then alternate for as long again, so that other load on the machine affects all alike.
        let end = Instant::now() + start.elapsed();
        while Instant::now() < end {
            for (pass, quickest) in passes.iter_mut().zip(&mut quickest) {
                if let (Some((_, pass)), Some(_)) = (pass, *quickest) {
                    timed(pass, quickest);
                }
            }
        }
        let times: [Option<f64>; N] = std::array::from_fn(|column| {
            Some(quickest[column]?.as_nanos() as f64 / passes[column].as_ref()?.0 as f64)
        });
        if times.iter().any(Option::is_some) {
            self.rows.push((work.to_owned(), times));
        }
    }

    /// Writes a chart of the ratios into the folder that `MATH101_CHARTS` names, if it is set.
    #[allow(dead_code, reason = "not every benchmark has a chart")]
    pub(crate) fn draw(&self, file: &str) {
        let Some(folder) = std::env::var_os("MATH101_CHARTS") else { return };
        let rows = self.rows.iter().filter_map(|(work, times)| Some((&work[..], ratio(times)?)));
        // Cargo runs a benchmark in its package's folder.
        let path = Path::new("..").join(folder).join(file);
        chart::chart(&rows.collect::<Vec<_>>())
            .save_png(path)
            .expect("MATH101_CHARTS names a folder");
    }
}

/// Setting up takes seconds, so it is skipped for the rows that criterion will skip.
#[allow(dead_code, reason = "not every benchmark is slow to set up")]
pub(crate) fn is_skipped(name: &str) -> bool {
    let filter =
        std::env::args().skip(1).find(|argument| argument.starts_with(char::is_alphabetic));
    filter.is_some_and(|filter| !filter.contains(name) && !name.contains(&filter))
}

fn ratio(times: &[Option<f64>]) -> Option<f64> {
    Some(times[1..].iter().flatten().copied().reduce(f64::min)? / times[0]?)
}

impl<const N: usize> fmt::Display for Race<N> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = |first: &str, cells: [String; N], ratio: &str| {
            let cells: String = cells.iter().map(|cell| format!(" {cell:>9} |")).collect();
            writeln!(out, "| {first:44} |{cells} {ratio:>7} |")
        };
        line(self.unit, self.columns.map(String::from), "ratio")?;
        line("---", self.columns.map(|_| "--:".into()), "--:")?;
        self.rows.iter().try_for_each(|(work, times)| {
            let decimals = |ratio: f64| if ratio < 0.1 { 4 } else { 2 };
            let ratio = ratio(times).map(|ratio| format!("{ratio:.*}×", decimals(ratio)));
            let cells = times.map(|time| time.map_or("-".into(), |time| format!("{time:.1}")));
            line(work, cells, ratio.as_deref().unwrap_or("-"))
        })
    }
}
